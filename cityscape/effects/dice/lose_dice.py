"""Taking whole dice away: discarding them, stealing them and handing them over."""

import re
from dataclasses import dataclass
from typing import Final

from mypy_extensions import i64

from cityscape.effects.dice.chosen import (
    DICE,
    THEIRS,
    OnDice,
    chosen,
    on_dice,
    on_that_die,
    whose_dice,
)
from cityscape.effects.gain_die import gain_die
from cityscape.effects.parts.phrases import Aim, Phrases, Term
from cityscape.effects.parts.profile import Guess, Profile
from cityscape.effects.parts.rates import Rates
from cityscape.effects.parts.taking import Way, note, range_of
from cityscape.effects.spend import lose_pips
from cityscape.table import generator
from cityscape.table.abilities import When
from cityscape.table.generator import Dice
from cityscape.table.position import City, Position


@dataclass(frozen=True)
class LoseDice(OnDice):
    """It is never fatal. A City that receives a die picks it up, by the usual rule at its cap."""

    def deed(self, whose: str) -> str:
        dice = self.dice.explanation(whose)
        if self.way is Way.LOST:
            return f"return {dice} to the pile"
        return (
            f"move {dice} to "
            + ("your" if self.way is Way.STOLEN else "that City's")
            + " Generator"
        )

    def profile(self, guess: Guess) -> Profile:
        aimed = self.range is not None
        return Profile(takes_die=self.way is Way.STOLEN, reach=self.reach(), needs_target=aimed)

    def act(self, position: Position, city: City, target: City, dice: Dice, number: i64) -> None:
        holder, receiver = self.holder(city, target), self.receiver(city, target)
        note(city, When.SETS_DIE, generator.total(dice))
        self.stole(position, city, target, generator.total(dice))
        lose_pips(position, holder, holder.dice - dice)
        if receiver is not None:
            for pips in generator.listed(dice):
                gain_die(position, receiver, pips)

    def words(self, dice: str, number: i64) -> str:
        return f"{'discard' if self.way is Way.LOST else self.way.value} {dice}"

    def worth(self, rates: Rates, profile: Profile) -> i64:
        die = rates.die + 2 * rates.pip
        if profile.reach is None or self.is_own():
            return -die if self.way is Way.LOST else 0
        return die * rates.percent_in(profile.reach) // (50 if profile.takes_die else 100)


def _read(said: Term) -> LoseDice:
    if said.says("spend") and not said.is_price:
        raise said.refuse("needs a colon, to be a price: 'Discard a die: Move 3'.")
    if said.range is None and re.search(r"\b(its|their) pips", said.text[said.end :], re.I):
        raise said.refuse("leaves 'its pips' open, after it. Write 'its value'.")
    way = {"steal_dice": Way.STOLEN, "give_dice": Way.GIVEN}.get(said.kind, Way.LOST)
    return LoseDice(dice=chosen(said), range=range_of(said), way=way)


_DISCARD: Final = "discard|discards|lose|loses|sacrifice|sacrifices|remove|removes|destroy|destroys"
PHRASES: Final = Phrases(
    "discard",
    [
        *on_dice(_DISCARD),
        on_that_die("discard|lose|sacrifice"),
        *on_dice("return|returns", "to pile|supply"),
        *on_dice("spend|expend", whose="your own?"),
    ],
    "Discard your lowest die: Move 3",
    _read,
    whose_dice,
    lead="({you} | {it}) must?",
    tells=[When.SETS_DIE, When.LOSES_DIE],
    rules=DICE,
    cue=f"{_DISCARD.replace('|', ' ')} return returns spend expend",
    is_a_price=True,
)
STEAL: Final = Phrases(
    "steal_dice",
    [*on_dice("steal"), *on_dice("<=take|takes>", whose=THEIRS)],
    "Range 1, Steal a City's lowest die",
    _read,
    Aim.CITY,
    tells=[When.STEALS, When.SETS_DIE],
    rules=DICE,
    cue="steal gain",
)
GIVE: Final = Phrases(
    "give_dice",
    [
        *on_dice("give|transfer|pass", "to 1? {target}", "your own?"),
        *on_dice("give {target} {placed}?", whose="your own?"),
    ],
    "Range 1-3, Give one of your dice to an ally",
    _read,
    Aim.CITY,
    lead="{you}",
    tells=[When.SETS_DIE],
    rules=DICE,
    cue="give transfer pass",
)
