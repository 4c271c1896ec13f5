"""Charge: adding pips to the dice of a Generator."""

from dataclasses import dataclass, field
from typing import Final

from mypy_extensions import i64

from cityscape.effects.parts.gifts import Gift, recipient
from cityscape.effects.parts.phrases import Aim, Phrases, Term
from cityscape.effects.parts.profile import MID_GAME, Guess, Profile
from cityscape.effects.parts.quantities import (
    ALL_DICE,
    HALF_DICE,
    explained,
    guessed,
    in_play,
    printed,
)
from cityscape.effects.parts.rates import Rates
from cityscape.table import generator
from cityscape.table.abilities import Trait, When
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
from cityscape.table.powers import happen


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
        if amount.text():
            return self.giving(f"1 pip on as many different dice as {amount.explanation()}")
        return self.giving(f"1 pip on each of N different dice, where N is {amount.explanation()}")

    def profile(self, guess: Guess) -> Profile:
        charge = guessed(self.amount, guess) * self.receivers()
        return Profile(
            charge=charge,
            reach=self.reach(),
            needs_target=self.receivers() == 0,
            shared=self.is_for_self(),
            idle=charge == 0 and self.range is None,
            bounded=True,
        )

    def is_possible(self, position: Position, city: City) -> bool:
        if not self.is_for_self() or city.dice == generator.EMPTY:
            return False
        counted = not isinstance(self.amount, int) and self.amount not in (ALL_DICE, HALF_DICE)
        return counted or in_play(self.amount, position, city) > 0

    def choices(self, position: Position, city: City) -> list[Action]:
        amount = in_play(self.amount, position, city) if self.is_for_self() else 0
        return picking(self.one_die).options(position, city, amount)

    def resolve(self, position: Position, city: City, action: Action) -> None:
        if verb_of(action) != HELP:
            picking(self.one_die).apply(position, city, 0, action)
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
        if value == 0 or city.dice == generator.EMPTY or city.rules.has(Trait.NO_CHARGE):
            return []
        value += city.rules.amount(Trait.CHARGE)
        if value <= 0:
            return []
        if self.one_die:
            return [
                make(CHARGE_ONE, city.index, pips, value)
                for pips in range(i64(1), generator.HIGHEST + 1)
                if generator.showing(city.dice, pips)
            ]
        return [make(CHARGE, city.index, dice) for dice in generator.selections(city.dice, value)]

    def apply(self, position: Position, city: City, value: i64, action: Action) -> None:
        before, city.dice = city.dice, charged(city.dice, action)
        if position.rules.lively:
            gained = generator.total(city.dice) - generator.total(before)
            happen(position, When.CHARGES, city, amount=gained)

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


def _read(said: Term) -> Charge:
    one = said.marks.get("one_die")
    if one and (
        one.amount not in {None, 1}
        or (said.says("die") and not one.bound and not said.says("half", "1"))
    ):
        raise one.refuse("cannot be played: a Charge is on different dice or on one.")
    which = (one and one.says("same")) or (said.says("different") and said.amount == 1)
    earlier = any(term.kind in {"charge", "gain_die", "collect"} for term in said.before)
    if which and earlier and not said.in_a_choice:
        raise said.refuse(
            "cannot depend on an earlier die. Write 'Charge 2' or 'Charge 2 to one die'."
        )
    return Charge(said.quantity(of_dice=True), recipient(said), said.range, one_die=one is not None)


_TO_ONE_DIE: Final = Phrases(
    "one_die",
    ["(to|on|onto|into|in? your? {n} single? | to|on|in? your? single|same) of? {own} die"],
    "Charge 2 to one die",
    lead="",
)
PHRASES: Final = Phrases(
    "charge",
    [
        "charge (up | you)? by|for|with|of? {value} {points}",
        "charge {once:1} to|on? a resource? die",
        "charge {value} to|on a resource? {one_die:die}",
        "charge (up | you|your)? by|for|with|of? {value} of|on|to? {own} different? die"
        " (by 1 each?)?",
        "charge to|on? {own} {all:everything}",
        "charge to|on {own} {all:all} .. die",
        "charge (1 .. single? | a) {one_die:die} by {amount}",
        "charge (1? {city} | {self:self|yourself}) by|for? {n}",
        "{amount} x? {points} worth? of|on|to? {own} charge {points}",
        "gain a charge | charge a die",
        "^|{after_colon} ({signed} | gain {n}|{signed}) to|on (1 | a) {one_die:die}",
        "^|{after_colon} (+1 | gain 1|+1) to|on {all:all|each} of? your? die",
    ],
    "Charge 2",
    _read,
    Aim.GIFT,
    [_TO_ONE_DIE],
    words={"charge": "charges chg chrg recharge"},
    lead="{gain}",
    tells=[When.CHARGES],
    after={"city": "{you} for|has|is (charge {value} | {amount} charge)"},
)
