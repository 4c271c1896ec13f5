"""What all clauses share as they resolve, on a face or in a City's ability."""

from typing import Final

from mypy_extensions import i64

from cityscape.effects.clauses import Aimed, Clause
from cityscape.table import events, generator
from cityscape.table.actions import (
    ATTACK,
    CUSTOM,
    DECLINE,
    GIVE_ARMOR,
    GIVE_CHARGE,
    PUSH,
    Action,
    city_of,
    first,
    make,
    verb_of,
)
from cityscape.table.position import REPEAT_LIMIT, City, Position, Task
from cityscape.table.rules import Power

# Amounts that are known only in play. A printed number stands for itself.
X: Final = -1
HALF_X: Final = -2
ALL_DICE: Final = -3
HALF_DICE: Final = -4


def worked_out(amount: i64, city: City) -> i64:
    if amount >= 0:
        return amount
    if amount == X:
        return city.x
    if amount == HALF_X:
        return (city.x + 1) // 2
    dice = generator.count(city.dice)
    return dice if amount == ALL_DICE else dice // 2


class Effect(Task):
    """One clause, linked to the next. A kind of clause writes `choices` and `resolve`.

    A clause on the ``same`` City as the one before it is told that City by its job's value: the
    City's index plus 1, or 0 when that clause reached nobody. Its kind writes `choices_on`.
    """

    def __init__(self, clause: Clause) -> None:
        super().__init__()
        self.clause = clause
        self.optional: bool = clause.optional
        self.same: bool = isinstance(clause, Aimed) and clause.same
        self.then: Effect | None = None
        self.on_face = False
        self.number: i64 = 0

    def choices(self, position: Position, city: City) -> list[Action]:
        """A new list of the ways to resolve the clause; empty if it has no target."""
        raise NotImplementedError

    def choices_on(self, position: Position, city: City, target: City) -> list[Action]:
        """A new list of the ways to resolve it on this City, in Range or not."""
        raise NotImplementedError

    def resolve(self, position: Position, city: City, action: Action) -> None:
        raise NotImplementedError

    def possible(self, position: Position, city: City) -> bool:
        return len(self.choices(position, city)) > 0

    def may_decline(self, position: Position, city: City, choices: list[Action]) -> bool:
        return self.optional

    def options(self, position: Position, city: City, value: i64) -> list[Action]:
        if self.same:
            choices = self.choices_on(position, city, position.cities[value - 1]) if value else []
        else:
            choices = self.choices(position, city)
        if choices and self.may_decline(position, city, choices):
            choices.append(make(DECLINE, city.index))
        return choices

    def apply(self, position: Position, city: City, value: i64, action: Action) -> None:
        if verb_of(action) == DECLINE:
            self.skip(position, city, value)
        else:
            self.go_on(position, city, _reached(action) + 1)
            self.resolve(position, city, action)

    def lapse(self, position: Position, city: City, value: i64) -> None:
        position.tell(events.SKIPPED, city, self.number)
        self.skip(position, city, value)

    def go_on(self, position: Position, city: City, reached: i64) -> None:
        then = self.then
        if then is not None:
            position.schedule(then, city, reached if then.same else 0)

    def skip(self, position: Position, city: City, value: i64) -> None:
        self.go_on(position, city, value)
        self.forfeit_arrow(position, city)

    def forfeit_arrow(self, position: Position, city: City) -> None:
        # After a refresh no side is used, and what waits is the new roll, not an arrow.
        if self.on_face and not position.rules.arrow_after_skip and city.used:
            city.waiting = 0


def _reached(action: Action) -> i64:
    """The City that an action is aimed at, or else the one that acts."""
    verb = verb_of(action)
    aimed = verb in (ATTACK, PUSH, GIVE_ARMOR, GIVE_CHARGE, CUSTOM)
    return first(action) if aimed else city_of(action)


def only_on(position: Position, city: City, choices: list[Action], allies: bool) -> bool:
    """Whether every choice is aimed at an ally, or with ``allies`` false at an opponent."""
    for action in choices:
        if (position.cities[_reached(action)].seat == city.seat) != allies:
            return False
    return True


def any_possible(effect: Effect | None, position: Position, city: City) -> bool:
    """Whether this clause, or one after it, can do something. A cost answers for all it gates."""
    while effect is not None:
        if not effect.same and effect.possible(position, city):
            return True
        effect = None if isinstance(effect, Gate) else effect.then
    return False


class Gate(Effect):
    """A clause without which the clauses after it do not happen."""

    def skip(self, position: Position, city: City, value: i64) -> None:
        self.forfeit_arrow(position, city)


class Announcement(Task):
    """Reports the ability ``value`` when its moment comes, so that a log reads in order."""

    def lapse(self, position: Position, city: City, value: i64) -> None:
        position.tell(events.ABILITY_FIRED, city, value)


_ANNOUNCEMENT: Final = Announcement()


def fire(position: Position, city: City, powers: list[Power]) -> None:
    """Schedule a City's abilities, to resolve in the order of its card."""
    for power in reversed(powers):
        if city.repeats < REPEAT_LIMIT:
            city.repeats += 1
            position.schedule(power.effect, city)
            position.schedule(_ANNOUNCEMENT, city, power.number)
