"""Damage, from an attack or from anything else."""

from dataclasses import dataclass, field
from typing import Final

from mypy_extensions import i64

from cityscape.effects.parts.clause import Aimed
from cityscape.effects.parts.profile import Guess, Profile
from cityscape.effects.parts.quantities import (
    Amount,
    explained,
    guessed,
    in_play,
    printed,
)
from cityscape.effects.parts.rates import Rates
from cityscape.effects.parts.steps import fire
from cityscape.effects.parts.targets import Range, Reach, Whom
from cityscape.effects.spend import Drain, perish
from cityscape.table import generator
from cityscape.table.actions import ATTACK, SUFFER, Action, Offer, first, make, second
from cityscape.table.events import Event
from cityscape.table.position import City, Position


@dataclass(frozen=True)
class Damage(Aimed):
    """Damage to one opponent in Range."""

    amount: Amount
    range: Range
    ignore_armor: bool = False
    whom: Whom = field(default=Whom.OPPONENT, kw_only=True)

    def text(self) -> str:
        return damage_text(self.amount, self.ignore_armor) + " to it" * self.same

    def optional_text(self) -> str:
        return f"You may deal {self.text()}"

    def explanation(self) -> str:
        return dealing(self.amount, self.target_explanation(self.range), self.ignore_armor)

    def profile(self, guess: Guess) -> Profile:
        hostile = self.whom is not Whom.ALLY
        return Profile(
            damage=guessed(self.amount, guess) if hostile else 0,
            reach=Reach(self.range, self.whom, attack=True),
            needs_target=True,
            attack=hostile,
            ignores_armor=self.ignore_armor,
            # "To it" is not held to a Range.
            bounded=hostile and isinstance(self.amount, int) and not self.same,
        )

    def choices_on(self, position: Position, city: City, target: City) -> list[Action]:
        bonus = city.rules.damage_bonus(position.grid.distance(city.hex, target.hex))
        damage = max(i64(0), in_play(self.amount, position, city) + bonus)
        return [make(ATTACK, city.index, target.index, damage)]

    def resolve(self, position: Position, city: City, action: Action) -> None:
        take_damage(position, position.cities[first(action)], second(action), self.ignore_armor)

    def offer(self, position: Position, city: City, action: Action) -> Offer:
        target = position.cities[first(action)]
        words = f"attack {target.name} for {damage_text(second(action), self.ignore_armor)}"
        return Offer(words, "choose a target", target.hex, "Attack")

    def is_move_or_attack(self) -> bool:
        return True

    def declined(self) -> str:
        return "decline to attack"

    def worth(self, rates: Rates, profile: Profile) -> i64:
        assert profile.reach is not None
        each = rates.damage + (rates.armor if self.ignore_armor else 0)
        return each * rates.percent_in(profile.reach, profile.damage) // 100


def damage_text(amount: Amount, ignore_armor: bool) -> str:
    return printed(amount, "{} Damage") + " ignoring Armor" * ignore_armor


def dealing(amount: Amount, whom: str, ignore_armor: bool) -> str:
    return f"deal {explained(amount, 'Damage')} to {whom}" + ", ignoring Armor" * ignore_armor


def _damaged(position: Position, city: City, taken: i64, absorbed: i64) -> str:
    if not absorbed:
        return f"{city.name} takes {taken} Damage."
    rest = f", and it takes {taken} Damage" if taken else ""
    return f"{city.name}'s Armor absorbs {absorbed}{rest}."


DAMAGED: Final = Event(_damaged)
_SUFFERING: Final = Drain(SUFFER, "take {} Damage", "choose where the Damage falls")


def take_damage(position: Position, city: City, amount: i64, ignore_armor: bool) -> None:
    """Armor absorbs first, then the lowest dice. Damage beyond them is fatal."""
    absorbed: i64 = 0 if ignore_armor else min(amount, city.armor)
    city.armor -= absorbed
    amount -= absorbed
    position.tell(DAMAGED, city, amount, absorbed)
    if amount == 0:
        return
    if amount + _unassigned(position, city) > generator.total(city.dice):
        position.set_dice(city, generator.EMPTY)
        perish(position, city)
        return
    fire(position, city, city.rules.when_damaged)
    if position.rules.defender_picks:
        position.schedule(_SUFFERING, city, amount)
    else:
        position.set_dice(city, generator.drain_lowest(city.dice, amount))


def _unassigned(position: Position, city: City) -> i64:
    """Earlier Damage of this effect for which the defender has yet to pick a die."""
    amount: i64 = 0
    job = position.agenda if position.rules.defender_picks else None
    while job is not None:
        if job.task is _SUFFERING and job.city == city.index:
            amount += job.value
        job = job.later
    return amount
