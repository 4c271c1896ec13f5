"""Gaining a die from the pile."""

from dataclasses import dataclass
from typing import Final

from mypy_extensions import i64

from cityscape.effects.parts.clause import Effect
from cityscape.effects.parts.phrases import Phrases, Term
from cityscape.effects.parts.profile import Guess, Profile
from cityscape.effects.parts.rates import Rates
from cityscape.table import generator
from cityscape.table.abilities import Trait, When
from cityscape.table.actions import DO, Action, Offer, make
from cityscape.table.events import Event
from cityscape.table.memory import LATEST
from cityscape.table.position import City, Position
from cityscape.table.powers import happen


@dataclass(frozen=True)
class GainDie(Effect):
    """Take a die showing ``pips``, if the pile has one."""

    pips: int

    def text(self) -> str:
        return f"Gain a [{self.pips}]"

    def explanation(self) -> str:
        return f"take a die showing {self.pips} from the pile"

    def profile(self, guess: Guess) -> Profile:
        return Profile(takes_die=True, bounded=True)

    def choices(self, position: Position, city: City) -> list[Action]:
        return [make(DO, city.index)] if position.pile else []

    def resolve(self, position: Position, city: City, action: Action) -> None:
        gain_die(position, city, self.pips)

    def offer(self, position: Position, city: City, action: Action) -> Offer:
        return Offer(f"gain a [{self.pips}]")

    def why_skipped(self) -> str:
        return "finds no die to take"

    def worth(self, rates: Rates, profile: Profile) -> i64:
        return rates.die + rates.pip * self.pips


def _picked_up(position: Position, city: City, pips: i64, at_cap: i64) -> str:
    ending = " at its cap: its lowest die gains the pips" if at_cap else ""
    return f"{city.name} picks up a [{pips}]{ending}."


PICKED_UP: Final = Event(_picked_up)


def as_gained(city: City, pips: i64) -> i64:
    """What a die shows once the City has it."""
    if city.rules.has(Trait.PICKUP_AS):
        pips = city.rules.at_most(Trait.PICKUP_AS, generator.HIGHEST)
    return max(i64(1), min(pips + city.rules.amount(Trait.PICKUP), i64(generator.HIGHEST)))


def gain_die(position: Position, city: City, pips: i64) -> None:
    """At the cap the die stays in the pile, and the lowest die gains its pips."""
    pips = as_gained(city, pips)
    full = generator.count(city.dice) >= city.rules.dice_cap
    position.tell(PICKED_UP, city, pips, 1 if full else 0)
    if full:
        city.dice = generator.raise_one(city.dice, generator.lowest(city.dice), pips)
    else:
        position.set_dice(city, city.dice + generator.one(pips))
    if position.rules.lively:
        city.deeds = {**city.deeds, (When.PICKS_UP, LATEST): 0 if full else pips}
    happen(position, When.PICKS_UP, city)


def _read(said: Term) -> GainDie:
    if said.amount is None:
        raise said.refuse(
            "needs to say which: 'Gain a [1]' or 'Gain a resource die on current tile'."
        )
    if not said.led_by("gain", "give"):
        if [it.kind for it in said.before[-2:]] in (["set_die", "or"], ["turn_loose", "or"]):
            raise said.refuse("could be a second number to set the die to. Write 'Gain a [1]'.")
        priced = said.text[said.end :].lstrip().startswith(":")
        beside = not said.joint and any(it.acts and it.kind != said.kind for it in said.before[-1:])
        if priced or beside or (said.later and not said.before and not said.says("die")):
            raise said.refuse(
                "could be a cost, a die that you have, or a new one. Write 'Spend 1:' or "
                "'Gain a [1]'."
            )
    return GainDie(said.count(1, 6))


PHRASES: Final = Phrases(
    "gain_die",
    [
        "{you} gain 1? new? resource? die (showing? at|on|with|of|worth? {n}|{pips}"
        " | set to {n}|{pips})?",
        "{you} (gain | give you?)? more? resource? {pips} resource? die?",
    ],
    "Gain a [1]",
    _read,
    lead="",
    tells=[When.PICKS_UP],
)
