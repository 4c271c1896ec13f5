"""What a game used and how it went, counted from outside the rules."""

from mypy_extensions import i64

from cityscape.effects.develop import DEVELOPED
from cityscape.effects.lay_track import TRACK_LAID
from cityscape.engine.scoring import scores
from cityscape.engine.upgrading import UPGRADED
from cityscape.engine.uses import Uses
from cityscape.play.protocol import NOBODY
from cityscape.table import events, generator
from cityscape.table.events import Event, Watcher
from cityscape.table.position import City, Position


class Tally(Watcher):
    """Watches one game from its set-up. A peak is the most in use at one time."""

    def __init__(self, position: Position) -> None:
        faces = len(position.rules.faces)
        self.uses = Uses(position)
        self.upgrades: list[i64] = [0] * len(position.cities)
        self.bought: list[list[i64]] = [[0] * faces for _ in position.order]
        self.peak_tokens: i64 = 0
        self.peak_tracks: i64 = 0
        self.lowest_pile = position.pile
        self._mounted: list[i64] = [0] * faces
        for city in position.cities:
            for mount in city.sides:
                self._mounted[mount.face.index] += 1
        self.peak_faces = self._mounted.copy()
        self._scores: list[list[int]] = []  # as each round began
        self._pips: list[list[int]] = []
        position.watcher = self

    def notice(self, position: Position, event: Event, city: City, a: i64, b: i64) -> None:
        self.lowest_pile = min(self.lowest_pile, position.pile)
        self.uses.notice(position, event, city, a, b)
        if event is TRACK_LAID:
            self.peak_tracks = max(self.peak_tracks, i64(position.tracks.count(True)))
        elif event is events.TURN_BEGAN:
            if position.seat == position.order[0]:
                self._scores.append(scores(position))
                self._pips.append(_pips(position))
        elif event is DEVELOPED:
            tokens: i64 = 1 if b == NOBODY else 0
            for other in position.cities:
                tokens += other.developments
            self.peak_tokens = max(self.peak_tokens, tokens)
        elif event is UPGRADED:
            face = city.sides[a - 1].face.index
            self.upgrades[city.index] += 1
            self.bought[city.seat][face] += 1
            self._mounted[b] -= 1
            self._mounted[face] += 1
            self.peak_faces[face] = max(self.peak_faces[face], self._mounted[face])

    def halfway(self) -> list[int]:
        """The scores after half of the game's rounds, rounded down."""
        return self._scores[len(self._scores) // 2]

    def pips_at_halfway(self) -> list[int]:
        """The pips in each seat's Generators at that same moment."""
        return self._pips[len(self._pips) // 2]


def _pips(position: Position) -> list[int]:
    totals = [0] * len(position.order)
    for city in position.cities:
        totals[city.seat] += generator.total(city.dice)
    return totals
