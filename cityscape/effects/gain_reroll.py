"""Gaining, losing and stealing Rerolls of the City die."""

from dataclasses import dataclass
from typing import Final

from mypy_extensions import i64

from cityscape.effects.parts.gifts import Gift, recipient
from cityscape.effects.parts.phrases import Aim, Phrases
from cityscape.effects.parts.profile import Guess, Profile
from cityscape.effects.parts.quantities import explained, in_play
from cityscape.effects.parts.rates import Rates
from cityscape.effects.parts.taking import Taking, Way, range_of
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


@dataclass(frozen=True)
class TakeReroll(Taking):
    def unit(self, amount: i64) -> str:
        return "Reroll" if amount == 1 else "Rerolls"

    def deed(self, whose: str) -> str:
        verb = "lose" if self.range is None else "remove"
        return f"{verb} {self.share(whose)}" + ", and gain as many" * (self.way is Way.STOLEN)

    def profile(self, guess: Guess) -> Profile:
        return Profile(reach=self.reach(), needs_target=self.range is not None)

    def held(self, city: City, holder: City) -> i64:
        return holder.rerolls

    def resolve(self, position: Position, city: City, action: Action) -> None:
        target = position.cities[first(action)]
        target.rerolls -= second(action)
        if self.way is Way.STOLEN:
            city.rerolls += second(action)
        self.stole(position, city, target, second(action))

    def why_skipped(self) -> str:
        return "finds no Reroll"


_ONE: Final = "({n} | your|{it:its} | a) reroll token?"
LOSE: Final = Phrases(
    "lose_reroll",
    [f"lose|loses|discard|discards|sacrifice {_ONE}"],
    "Discard a Reroll: Move 3",
    lambda said: TakeReroll(said.quantity(), range=range_of(said)),
    Aim.EITHER,
    lead="({you} | {it}) must?",
    cue="reroll",
    is_a_price=True,
)
STEAL: Final = Phrases(
    "steal_reroll",
    [f"steal {_ONE} (from {{target}})?", "steal {city} reroll token?"],
    "Range 1-2, Steal a Reroll from an opponent",
    lambda said: TakeReroll(said.quantity(), range=said.reach(), way=Way.STOLEN),
    Aim.CITY,
    cue="reroll",
)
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
