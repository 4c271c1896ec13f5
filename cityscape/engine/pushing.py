"""Pushes, crashes, and the clauses that Push from afar."""

from mypy_extensions import i64

from cityscape.effects.clauses import Demolish, Push
from cityscape.engine.combat import take_damage
from cityscape.engine.developing import remove_development
from cityscape.engine.effect import Effect
from cityscape.engine.ranges import Reach
from cityscape.play.protocol import NOBODY
from cityscape.table import events
from cityscape.table.actions import DEMOLISH, PUSH, RAM, Action, first, make, second, verb_of
from cityscape.table.grid import NO_DIRECTION, NOWHERE, Hex
from cityscape.table.position import City, Position, Task


def directions_away(position: Position, source: Hex, target: City) -> list[i64]:
    """Where a City can be Pushed: to a hex on the map that is strictly farther from ``source``."""
    grid = position.grid
    now = grid.distance(source, target.hex)
    found: list[i64] = []
    for direction in range(i64(6)):
        ahead = grid.step(target.hex, direction)
        if (
            ahead != NOWHERE
            and grid.distance(source, ahead) > now
            and (position.rules.city_collisions or position.city_at(ahead) is None)
        ):
            found.append(direction)
    return found


def push(position: Position, target: City, direction: i64) -> bool:
    """Push a City one hex, and any in its way. Returns whether it moved with no crash.

    If the last City in the row cannot move, none does. In a crash each is Damaged once.
    """
    row = [target]
    while True:
        ahead = position.grid.step(row[-1].hex, direction)
        blocked = ahead == NOWHERE or not position.can_enter(row[-1], ahead)
        struck = None if blocked else position.city_at(ahead)
        if struck is None:
            break
        row.append(struck)
    if not blocked:
        for city in row:
            city.hex = position.grid.step(city.hex, direction)
            position.tell(events.PUSHED, city, city.hex)
    if not blocked and len(row) == 1:
        return True
    in_play = position.rules
    last = len(row) - 1
    for number, city in enumerate(row):
        if number < last:
            position.tell(events.CRASHED, city, NOWHERE, row[number + 1].index)
        else:
            position.tell(events.CRASHED, city, ahead if blocked else NOWHERE, NOBODY)
        take_damage(position, city, in_play.crash_damage, in_play.crash_ignores_armor)
    return False


def all_push_allies(position: Position, city: City, choices: list[Action]) -> bool:
    """Nobody is forced to Push an ally, so such a clause may be declined."""
    for action in choices:
        verb = verb_of(action)
        if (verb != PUSH and verb != RAM) or position.cities[first(action)].seat != city.seat:
            return False
    return True


def _pushes(position: Position, city: City, target: City) -> list[Action]:
    return [
        make(PUSH, city.index, target.index, direction)
        for direction in directions_away(position, city.hex, target)
    ]


class PushOn(Task):
    """A further hex of a longer Push, whose target is ``value``. A crash ends the Push."""

    def __init__(self, hexes: i64) -> None:
        super().__init__()
        self.hexes = hexes
        self.further: PushOn | None = PushOn(hexes - 1) if hexes > 1 else None

    def options(self, position: Position, city: City, value: i64) -> list[Action]:
        return _pushes(position, city, position.cities[value])

    def apply(self, position: Position, city: City, value: i64, action: Action) -> None:
        further = self.further
        if push(position, position.cities[value], second(action)) and further is not None:
            position.schedule(further, city, value)


class Shove(Effect):
    """Push another City in Range."""

    def __init__(self, clause: Push) -> None:
        super().__init__(clause)
        self.reach = Reach(clause.range, True, clause.whom)
        self.whole_push = PushOn(clause.hexes)

    def choices(self, position: Position, city: City) -> list[Action]:
        found: list[Action] = []
        for target in position.cities:
            if self.reach.covers(position, city, target):
                found += _pushes(position, city, target)
        return found

    def choices_on(self, position: Position, city: City, target: City) -> list[Action]:
        return _pushes(position, city, target) if self.reach.admits(city, target) else []

    def may_decline(self, position: Position, city: City, choices: list[Action]) -> bool:
        return self.optional or all_push_allies(position, city, choices)

    def resolve(self, position: Position, city: City, action: Action) -> None:
        self.whole_push.apply(position, city, first(action), action)


class Wreck(Effect):
    """Clear an adjacent hex of all but its terrain. A City there is Pushed, then Damaged."""

    def __init__(self, clause: Demolish) -> None:
        super().__init__(clause)
        self.damage: i64 = clause.damage
        self.ignore_armor: bool = clause.ignore_armor

    def choices(self, position: Position, city: City) -> list[Action]:
        found: list[Action] = []
        for place in position.grid.neighbours[city.hex]:
            target = position.city_at(place)
            if target is not None:
                for direction in directions_away(position, city.hex, target) or [NO_DIRECTION]:
                    found.append(make(DEMOLISH, city.index, place, direction))
            elif position.tracks[place] or not position.is_empty(place):
                found.append(make(DEMOLISH, city.index, place, NO_DIRECTION))
        return found

    def may_decline(self, position: Position, city: City, choices: list[Action]) -> bool:
        for action in choices:
            target = position.city_at(first(action))
            if target is None or target.seat != city.seat:
                return self.optional
        return True

    def resolve(self, position: Position, city: City, action: Action) -> None:
        place, direction = first(action), second(action)
        remove_development(position, place)
        position.tracks[place] = False
        if position.pips[place]:
            position.pips[place] = 0
            position.pile += 1
        target = position.city_at(place)
        if target is not None:
            if direction != NO_DIRECTION:
                push(position, target, direction)
            if self.damage and not target.perished:
                take_damage(position, target, self.damage, self.ignore_armor)
