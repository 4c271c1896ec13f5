"""Giving up an order of the City Phase, as the price in "Instead of Moving, Charge 2"."""

from dataclasses import dataclass

from cityscape.effects.parts.clause import Effect
from cityscape.effects.parts.profile import Guess, Profile
from cityscape.table.actions import DO, Action, Offer, make
from cityscape.table.position import City, Position


@dataclass(frozen=True)
class Forgo(Effect):
    order: str  # "Move", "Develop" or "Upgrade"

    def explanation(self) -> str:
        return f"give up this turn's {self.order} of the City Phase"

    def profile(self, guess: Guess) -> Profile:
        return Profile(limit=1)

    def is_payable(self, position: Position, city: City) -> bool:
        if self.order == "Move":
            return not city.has_moved
        return not (city.has_developed if self.order == "Develop" else city.has_upgraded)

    def choices(self, position: Position, city: City) -> list[Action]:
        return [make(DO, city.index)] if self.is_payable(position, city) else []

    def resolve(self, position: Position, city: City, action: Action) -> None:
        city.has_moved = city.has_moved or self.order == "Move"
        city.has_developed = city.has_developed or self.order == "Develop"
        city.has_upgraded = city.has_upgraded or self.order == "Upgrade"

    def offer(self, position: Position, city: City, action: Action) -> Offer:
        return Offer(f"give up the {self.order}")
