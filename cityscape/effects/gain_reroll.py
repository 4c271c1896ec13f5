"""Gaining a Reroll of the City die."""

from dataclasses import dataclass
from typing import Final

from mypy_extensions import i64

from cityscape.effects.parts.gifts import Gift, recipient
from cityscape.effects.parts.phrases import Aim, Phrases
from cityscape.effects.parts.profile import Guess, Profile
from cityscape.effects.parts.quantities import explained, in_play
from cityscape.effects.parts.rates import Rates
from cityscape.table.actions import DO, HELP, Action, Offer, first, make, second, verb_of
from cityscape.table.position import City, Position


@dataclass(frozen=True)
class GainReroll(Gift):
    def text(self) -> str:
        return ""

    def gift_text(self) -> str:
        return explained(self.amount, "Reroll" if self.amount == 1 else "Rerolls")

    def explanation(self) -> str:
        return self.giving(f"{self.gift_text()} of the City die, kept until used")

    def profile(self, guess: Guess) -> Profile:
        return Profile(reach=self.reach(), needs_target=self.receivers() == 0)

    def choices(self, position: Position, city: City) -> list[Action]:
        amount = in_play(self.amount, position, city)
        return [make(DO, city.index, city.index, amount)] if self.is_for_self() else []

    def resolve(self, position: Position, city: City, action: Action) -> None:
        if self.is_for_self():
            city.rerolls += second(action)
        if verb_of(action) == HELP:
            position.cities[first(action)].rerolls += second(action)

    def offer(self, position: Position, city: City, action: Action) -> Offer:
        gift = explained(second(action), "Reroll" if second(action) == 1 else "Rerolls")
        if verb_of(action) == HELP:
            return self.offer_to_give(position, action, gift)
        return Offer(f"gain {gift}")

    def worth(self, rates: Rates, profile: Profile) -> i64:
        return self.shared(rates, 2 * rates.pip)


PHRASES: Final = Phrases(
    "gain_reroll",
    [
        "({n}|{positive} | a | another) more? reroll token|tokens?",
        "regain|recover|restore (your | 1)? resolve? reroll token?",
    ],
    "Gain a Reroll",
    lambda said: GainReroll(said.quantity(), recipient(said), said.range),
    Aim.GIFT,
    lead="{gain}",
    cue="reroll",
)
