"""The Council: rolling the City die and following its arrows."""

from typing import Final

from mypy_extensions import i64

from cityscape.effects.clauses import Either
from cityscape.engine.effect import Effect, any_possible
from cityscape.engine.spending import PAYMENT
from cityscape.table.actions import (
    CHOOSE,
    REROLL,
    RESOLVE,
    ROLL,
    ROLL_AGAIN,
    SHIFT,
    Action,
    first,
    make,
)
from cityscape.table.position import CITY_DIE, REPEAT_LIMIT, City, Position, Task

COUNCIL: Final = "Council"

_TWENTY_SIDES: Final = (1 << 57) - 1


class Roll(Task):
    """A die's six equal outcomes, as actions with the given verb."""

    def __init__(self, phase: str, stream: i64, verb: i64) -> None:
        super().__init__(phase, stream)
        # Built once, since rolls are a large share of all steps.
        self.outcomes = [[make(verb, city, pips) for pips in range(1, 7)] for city in range(8)]

    def options(self, position: Position, city: City, value: i64) -> list[Action]:
        return self.outcomes[city.index]


class CityDieRoll(Roll):
    def apply(self, position: Position, city: City, value: i64, action: Action) -> None:
        city.waiting = i64(1) << first(action)


CITY_DIE_ROLL: Final = CityDieRoll(COUNCIL, CITY_DIE, ROLL)

# Lies under a face's clauses, so that whatever they set off belongs to the Council too.
_END_OF_FACE: Final = Task(COUNCIL)


def add_council_orders(position: Position, city: City, found: list[Action]) -> None:
    """Add what a City can do while a side of its die waits to resolve."""
    may_shift = city.may_shift and city.can_pay(position.rules.shift_cost)
    waiting = city.waiting
    for side in range(i64(1), 7):
        if waiting >> side & 1:
            found.append(make(RESOLVE, city.index, side))
        elif may_shift and not waiting >> (7 - side) & 1:
            found.append(make(SHIFT, city.index, side))
    if city.may_reroll and city.rerolls:
        found.append(make(REROLL, city.index))


def reroll(position: Position, city: City) -> None:
    city.rerolls -= 1
    city.waiting = 0
    position.schedule(CITY_DIE_ROLL, city)


def shift(position: Position, city: City, side: i64) -> None:
    city.waiting = i64(1) << side
    city.may_shift = False
    position.schedule(PAYMENT, city, position.rules.shift_cost)


def resolve_side(position: Position, city: City, side: i64) -> None:
    """Mark the side, and resolve its face. The sides that its arrows can still reach then wait."""
    mount = city.sides[side - 1]
    city.may_reroll = city.may_shift = False
    city.used += i64(1) << (2 * side)
    city.chain = (city.chain & _TWENTY_SIDES) << 3 | side
    city.waiting = 0
    if mount.arrows:
        for target in range(i64(1), 7):
            if mount.arrows >> target & 1 and can_resolve(city, target):
                city.waiting |= i64(1) << target
    effect = mount.face.effect
    if effect is not None and city.rules.may_use(mount.face.index):
        position.schedule(_END_OF_FACE, city)
        position.schedule(effect, city)


def can_resolve(city: City, side: i64) -> bool:
    return (city.used >> (2 * side) & 3) < city.sides[side - 1].face.times


class Refresh(Effect):
    """Clear every used mark, this side's too, and roll again."""

    def choices(self, position: Position, city: City) -> list[Action]:
        return [make(ROLL_AGAIN, city.index)] if city.repeats < REPEAT_LIMIT else []

    def resolve(self, position: Position, city: City, action: Action) -> None:
        city.repeats += 1
        city.used = city.waiting = 0
        position.schedule(CITY_DIE_ROLL, city)


class Fork(Effect):
    """The owner picks one of the runs of clauses that can do something."""

    def __init__(self, clause: Either, runs: list[Effect]) -> None:
        super().__init__(clause)
        self.printed = clause.options
        self.runs = runs

    def choices(self, position: Position, city: City) -> list[Action]:
        return [
            make(CHOOSE, city.index, number)
            for number, run in enumerate(self.runs)
            if any_possible(run, position, city)
        ]

    def resolve(self, position: Position, city: City, action: Action) -> None:
        position.schedule(self.runs[first(action)], city)
