"""Charge: adding pips to the dice of a Generator."""

from dataclasses import dataclass, field
from typing import Final

from mypy_extensions import i64

from cityscape.effects.parts.gifts import Gift
from cityscape.effects.parts.profile import MID_GAME, Guess, Profile
from cityscape.effects.parts.quantities import (
    ALL_DICE,
    explained,
    guessed,
    in_play,
    printed,
    uses_x,
)
from cityscape.effects.parts.rates import Rates
from cityscape.table import generator
from cityscape.table.actions import (
    CHARGE,
    CHARGE_ONE,
    HELP,
    Action,
    Offer,
    details,
    first,
    make,
    second,
    verb_of,
)
from cityscape.table.generator import Dice
from cityscape.table.position import City, Position, Task


@dataclass(frozen=True)
class Charge(Gift):
    """+1 on that many different dice, or all of it on ``one_die``. Each recipient picks."""

    one_die: bool = field(default=False, kw_only=True)

    def gift_text(self) -> str:
        return printed(self.amount, "Charge {}") + " to one die" * self.one_die

    def explanation(self) -> str:
        amount = self.amount
        if amount == 1:
            return self.giving("1 pip on one die")
        if self.one_die:
            return self.giving(f"{explained(amount, 'pips')} on one die")
        if isinstance(amount, int):
            return self.giving(f"1 pip on each of {amount} different dice")
        if amount == ALL_DICE:
            return self.giving("1 pip on every die")
        return self.giving(f"1 pip on as many different dice as {amount.explanation()}")

    def profile(self, guess: Guess) -> Profile:
        charge = guessed(self.amount, guess) * self.receivers()
        return Profile(
            charge=charge,
            reach=self.reach(),
            needs_target=self.receivers() == 0,
            idle=charge == 0 and self.range is None,
            bounded=True,
        )

    def is_possible(self, position: Position, city: City) -> bool:
        if not self.is_for_self() or city.dice == generator.EMPTY:
            return False
        return uses_x(self.amount) or in_play(self.amount, position, city) > 0

    def choices(self, position: Position, city: City) -> list[Action]:
        amount = in_play(self.amount, position, city) if self.is_for_self() else 0
        return picking(self.one_die).options(position, city, amount)

    def resolve(self, position: Position, city: City, action: Action) -> None:
        if verb_of(action) != HELP:
            city.dice = charged(city.dice, action)
            return
        position.schedule(picking(self.one_die), position.cities[first(action)], second(action))
        if self.is_for_self():
            position.schedule(picking(self.one_die), city, second(action))

    def offer(self, position: Position, city: City, action: Action) -> Offer:
        if verb_of(action) == HELP:
            return self.offer_to_give(position, action, f"Charge {second(action)}")
        return picking(self.one_die).offer(position, city, action)

    def why_skipped(self) -> str:
        return "has nothing to Charge" if self.is_for_self() else super().why_skipped()

    def worth(self, rates: Rates, profile: Profile) -> i64:
        return self.shared(rates, rates.charge * min(guessed(self.amount, MID_GAME), i64(5)))


class PickDice(Task):
    """A City picks where a Charge of ``value`` goes."""

    def __init__(self, one_die: bool) -> None:
        super().__init__()
        self.one_die = one_die
        self.may_add_pips = True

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

    def offer(self, position: Position, city: City, action: Action) -> Offer:
        if self.one_die:
            words = f"Charge [{first(action)}] by {second(action)}"
            return Offer(words, "choose the die to Charge")
        return Offer(f"Charge {generator.text(details(action))}", "choose the dice to Charge")


_DIFFERENT_DICE: Final = PickDice(one_die=False)
_ONE_DIE: Final = PickDice(one_die=True)


def picking(one_die: bool) -> PickDice:
    return _ONE_DIE if one_die else _DIFFERENT_DICE


def charged(dice: Dice, action: Action) -> Dice:
    """A Generator after a CHARGE or a CHARGE_ONE."""
    if verb_of(action) == CHARGE_ONE:
        return generator.raise_one(dice, first(action), second(action))
    return generator.charge(dice, details(action))
