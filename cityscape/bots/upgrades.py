"""Choosing an Upgrade."""

from mypy_extensions import i64

from cityscape.bots.faces import die_worth, run_worth
from cityscape.bots.style import Style
from cityscape.engine.design import CityRules, FaceRules
from cityscape.engine.position import City, Position


class Appraiser:
    """Each face's worth to each City, worked out once."""

    def __init__(self, style: Style) -> None:
        self._style = style
        self._worths: dict[CityRules, list[i64]] = {}

    def face_worths(self, position: Position, city: City) -> list[i64]:
        worths = self._worths.get(city.rules)
        if worths is None:
            worths = [run_worth(self._style, city, face.effect) for face in position.design.faces]
            self._worths[city.rules] = worths
        return worths

    def side_worths(self, position: Position, city: City) -> list[i64]:
        worths = self.face_worths(position, city)
        return [worths[mount.face.index] for mount in city.sides]


class Workshop:
    """Tries faces on a City's die. A gain is six times that of one roll."""

    def __init__(self, appraiser: Appraiser, position: Position, city: City) -> None:
        self._faces = appraiser.face_worths(position, city)
        self._sides = city.sides.copy()
        self._worths = appraiser.side_worths(position, city)
        self.present = die_worth(self._sides, self._worths)

    def gain(self, face: FaceRules, side: i64, rotation: i64) -> i64:
        sides, worths = self._sides, self._worths
        mount, worth = sides[side - 1], worths[side - 1]
        sides[side - 1] = face.mounts[side - 1][rotation]
        worths[side - 1] = self._faces[face.index]
        gain = die_worth(sides, worths) - self.present
        sides[side - 1], worths[side - 1] = mount, worth
        return gain

    def best_gain(self, face: FaceRules) -> i64:
        best: i64 = -1_000_000
        for side in range(i64(1), 7):
            for rotation in range(len(face.mounts[side - 1])):
                best = max(best, self.gain(face, side, rotation))
        return best
