"""Putting pips into a Generator: Charge, and gaining dice."""

from typing import Final

from mypy_extensions import i64

from cityscape.effects.clauses import Charge, GainDie, Recipient
from cityscape.engine.effect import HALF_X, Effect, X, only_on, worked_out
from cityscape.engine.ranges import Reach
from cityscape.table import events, generator
from cityscape.table.actions import (
    CHARGE,
    CHARGE_ONE,
    COLLECT,
    GAIN_DIE,
    GIVE_CHARGE,
    Action,
    details,
    first,
    make,
    second,
    verb_of,
)
from cityscape.table.position import City, Position, Task


def gain_die(position: Position, city: City, pips: i64) -> None:
    """Take a die from the pile. At the cap it stays there, and the lowest die gains its pips."""
    full = generator.count(city.dice) >= city.rules.dice_cap
    position.tell(events.PICKED_UP, city, pips, 1 if full else 0)
    if full:
        city.dice = generator.raise_one(city.dice, generator.lowest(city.dice), pips)
    else:
        position.set_dice(city, city.dice + generator.one(pips))


def pick_up(position: Position, city: City) -> None:
    """Take the die that lies on the City's hex, if there is one."""
    pips = position.pips[city.hex]
    if pips:
        position.pips[city.hex] = 0
        position.pile += 1
        gain_die(position, city, pips)


class PickDice(Task):
    """A City picks where a Charge of ``value`` goes."""

    def __init__(self, one_die: bool) -> None:
        super().__init__()
        self.one_die = one_die

    def options(self, position: Position, city: City, value: i64) -> list[Action]:
        if value == 0 or city.dice == generator.EMPTY:
            return []
        if self.one_die:
            return [
                make(CHARGE_ONE, city.index, pips, value)
                for pips in range(i64(1), generator.HIGHEST + 1)
                if generator.showing(city.dice, pips)
            ]
        return [make(CHARGE, city.index, dice) for dice in generator.selections(city.dice, value)]

    def apply(self, position: Position, city: City, value: i64, action: Action) -> None:
        city.dice = charged(city.dice, action)


def charged(dice: generator.Dice, action: Action) -> generator.Dice:
    """A Generator after a CHARGE or a CHARGE_ONE."""
    if verb_of(action) == CHARGE_ONE:
        return generator.raise_one(dice, first(action), second(action))
    return generator.charge(dice, details(action))


_DIFFERENT_DICE: Final = PickDice(one_die=False)
_ONE_DIE: Final = PickDice(one_die=True)


class Charging(Effect):
    """Charge for the City, for another in Range, or for both. Each recipient picks its dice."""

    def __init__(self, clause: Charge, amount: i64) -> None:
        super().__init__(clause)
        self.amount = amount
        self.picking = _ONE_DIE if clause.one_die else _DIFFERENT_DICE
        self.for_self = clause.recipient is not Recipient.OTHER
        self.reach = None if clause.range is None else Reach(clause.range, False, clause.whom)

    def possible(self, position: Position, city: City) -> bool:
        if self.for_self and (self.amount == X or self.amount == HALF_X):
            return city.dice != generator.EMPTY  # X is not chosen yet
        return super().possible(position, city)

    def choices(self, position: Position, city: City) -> list[Action]:
        amount = worked_out(self.amount, city)
        found = self.picking.options(position, city, amount if self.for_self else 0)
        reach = self.reach
        if reach is not None:
            reach.add_gifts(position, city, GIVE_CHARGE, amount, found)
        return found

    def choices_on(self, position: Position, city: City, target: City) -> list[Action]:
        amount = worked_out(self.amount, city)
        if target is city:
            return self.picking.options(position, city, amount if self.for_self else 0)
        return [make(GIVE_CHARGE, city.index, target.index, amount)]

    def may_decline(self, position: Position, city: City, choices: list[Action]) -> bool:
        return self.optional or only_on(position, city, choices, allies=False)

    def resolve(self, position: Position, city: City, action: Action) -> None:
        if verb_of(action) != GIVE_CHARGE:
            city.dice = charged(city.dice, action)
            return
        position.schedule(self.picking, position.cities[first(action)], second(action))
        if self.for_self:
            position.schedule(self.picking, city, second(action))


class Dig(Effect):
    """Take the die on the City's hex at once."""

    def choices(self, position: Position, city: City) -> list[Action]:
        return [make(COLLECT, city.index)] if position.pips[city.hex] else []

    def resolve(self, position: Position, city: City, action: Action) -> None:
        pick_up(position, city)


class Convert(Effect):
    """Take a die from the pile, if it has one."""

    def __init__(self, clause: GainDie) -> None:
        super().__init__(clause)
        self.pips: i64 = clause.pips

    def choices(self, position: Position, city: City) -> list[Action]:
        return [make(GAIN_DIE, city.index, self.pips)] if position.pile else []

    def resolve(self, position: Position, city: City, action: Action) -> None:
        gain_die(position, city, self.pips)
