"""Clearing an adjacent hex of all but its terrain."""

from dataclasses import dataclass

from mypy_extensions import i64

from cityscape.effects.damage import damage_text, dealing, take_damage
from cityscape.effects.develop import remove_development
from cityscape.effects.parts.clause import Effect
from cityscape.effects.parts.profile import Guess, Profile
from cityscape.effects.parts.rates import Rates
from cityscape.effects.push import directions, push, whither
from cityscape.table.actions import AT_HEX, Action, Offer, first, make, second
from cityscape.table.grid import NO_DIRECTION
from cityscape.table.position import City, Position


@dataclass(frozen=True)
class Demolish(Effect):
    """A City there is Pushed, and then takes the Damage."""

    damage: int = 0
    ignore_armor: bool = False

    def text(self) -> str:
        text = "Remove everything from an adjacent tile. If there was a City, Push it"
        return text + f" and deal {damage_text(self.damage, self.ignore_armor)}" * (self.damage > 0)

    def explanation(self) -> str:
        text = "clear an adjacent hex of its Development, die and track, and Push a City there"
        return text + f" and {dealing(self.damage, 'it', self.ignore_armor)}" * (self.damage > 0)

    def profile(self, guess: Guess) -> Profile:
        return Profile(
            damage=self.damage, push=1, distances=(1, 1), needs_target=True, bounded=True
        )

    def choices(self, position: Position, city: City) -> list[Action]:
        found: list[Action] = []
        for place in position.grid.neighbours[city.hex]:
            target = position.city_at(place)
            if target is not None:
                for direction in directions(position, city.hex, target) or [NO_DIRECTION]:
                    found.append(make(AT_HEX, city.index, place, direction))
            elif position.tracks[place] or not position.is_empty(place):
                found.append(make(AT_HEX, city.index, place, NO_DIRECTION))
        return found

    def is_unwelcome(self, position: Position, city: City, action: Action) -> bool:
        target = position.city_at(first(action))
        return target is not None and target.seat == city.seat

    def resolve(self, position: Position, city: City, action: Action) -> None:
        place, direction = first(action), second(action)
        remove_development(position, place)
        position.tracks[place] = False
        position.return_die(place)
        target = position.city_at(place)
        if target is not None:
            if direction != NO_DIRECTION:
                push(position, target, direction)
            if self.damage and not target.perished:
                take_damage(position, target, self.damage, self.ignore_armor)

    def offer(self, position: Position, city: City, action: Action) -> Offer:
        place = first(action)
        words, target = f"clear {position.grid.names[place]}", position.city_at(place)
        if target is not None:
            words += f" and Push {whither(position, target, second(action))}"
        return Offer(words, hex=place, mark="Clear")

    def is_move_or_attack(self) -> bool:
        return True

    def worth(self, rates: Rates, profile: Profile) -> i64:
        """There is a Development beside it on half of all turns, and a City on a quarter."""
        return rates.development // 2 + rates.of(profile) // 4
