"""Where a City can move, and ramming."""

from typing import Final

from mypy_extensions import i64

from cityscape.engine.pushing import directions_away, push
from cityscape.table.actions import MOVE, RAM, Action, first, make, second, third, verb_of
from cityscape.table.grid import NO_DIRECTION, NOWHERE, Hex
from cityscape.table.position import City, Position


class Gait:
    """How one move differs from a plain one."""

    def __init__(
        self, ignore_terrain: bool = False, pushing: bool = False, on_track: bool = False
    ) -> None:
        self.ignore_terrain = ignore_terrain
        self.pushing = pushing
        self.on_track = on_track

    def enter(
        self, position: Position, city: City, source: Hex, place: Hex, found: list[Action]
    ) -> bool:
        """Whether the City can step onto a free ``place``. If a City is there, add any rams."""
        if not (self.ignore_terrain or position.can_enter(city, place)):
            return False
        if self.on_track and not position.tracks[place]:
            return False
        target = position.city_at(place)
        if target is None:
            return True
        rules = city.rules
        rams = self.pushing or rules.rams or (rules.rams_on_track and position.tracks[place])
        if rams and target is not city:
            for direction in directions_away(position, source, target) or [NO_DIRECTION]:
                found.append(make(RAM, city.index, target.index, direction, source))
        return False

    def add_walks(self, position: Position, city: City, hexes: i64, found: list[Action]) -> None:
        """Add every move of 1 to ``hexes`` hexes. A ram ends a move."""
        neighbours = position.grid.neighbours
        if hexes == 1:
            for place in neighbours[city.hex]:
                if self.enter(position, city, city.hex, place, found):
                    found.append(make(MOVE, city.index, place))
            return
        reached = [city.hex]
        start = 0
        for _ in range(hexes):
            frontier = reached[start:]
            start = len(reached)
            for source in frontier:
                for place in neighbours[source]:
                    if self.enter(position, city, source, place, found) and place not in reached:
                        reached.append(place)
                        found.append(make(MOVE, city.index, place))

    def add_lines(self, position: Position, city: City, hexes: i64, found: list[Action]) -> None:
        """Add every straight move of 1 to ``hexes`` hexes."""
        for direction in range(i64(6)):
            source = city.hex
            for _ in range(hexes):
                place = position.grid.step(source, direction)
                if place == NOWHERE or not self.enter(position, city, source, place, found):
                    break
                found.append(make(MOVE, city.index, place))
                source = place


_PLAIN: Final = Gait()
_ON_TRACK: Final = Gait(on_track=True)


def add_city_moves(position: Position, city: City, found: list[Action]) -> None:
    """Add the ways to make the City Phase Move."""
    _PLAIN.add_walks(position, city, city.rules.move, found)
    if city.rules.track_move > city.rules.move and _is_beside_track(position, city):
        by_rail: list[Action] = []
        _ON_TRACK.add_walks(position, city, city.rules.track_move, by_rail)
        found += [action for action in by_rail if action not in found]


def _is_beside_track(position: Position, city: City) -> bool:
    return any(position.tracks[place] for place in position.grid.neighbours[city.hex])


def move(position: Position, city: City, action: Action) -> None:
    """Make a MOVE or a RAM. A rammer whose target stays also stays."""
    if verb_of(action) == MOVE:
        city.hex = first(action)
        return
    target, direction = position.cities[first(action)], second(action)
    city.hex = third(action)
    if direction != NO_DIRECTION:
        place = target.hex
        push(position, target, direction)
        if target.hex != place:
            city.hex = place
