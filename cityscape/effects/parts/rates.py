"""What a bot that plays by rules of thumb would give for each thing that a card can do."""

from typing import Final

from mypy_extensions import i64

from cityscape.effects.parts.profile import Profile
from cityscape.effects.parts.targets import Reach
from cityscape.table.position import City

# A guess at the percent of turns in which a City stands at each distance.
_AT_DISTANCE: Final = [0, 18, 20, 20, 16, 10, 6, 4, 2]


class Rates:
    """For one City, in hundredths of a Development. The bot sets the numbers."""

    def __init__(self, city: City) -> None:
        self.city = city
        self.damage: i64 = 0
        self.armor: i64 = 0
        self.charge: i64 = 0
        self.pip: i64 = 0
        self.move: i64 = 0
        self.push: i64 = 0
        self.die: i64 = 0
        self.dig: i64 = 0
        self.track: i64 = 0
        self.development: i64 = 0
        self.gift: i64 = 0  # percent: Armor or Charge for an ally, against its own

    def percent_in(self, reach: Reach, amount: i64 = 1) -> i64:
        """The amount, with any bonus for distance, times the percent of turns with a target."""
        total: i64 = 0
        farthest = min(reach.high + reach.bonus(self.city), i64(len(_AT_DISTANCE) - 1))
        for distance in range(reach.low, farthest + 1):
            extra = self.city.rules.damage_bonus(distance) if amount > 1 else 0
            total += _AT_DISTANCE[distance] * (amount + extra)
        return total // 2 if reach.line else total

    def of(self, profile: Profile) -> i64:
        """Each thing that it does at its rate, as often as it has a target."""
        worth = (
            profile.damage * self.damage
            + profile.armor * self.armor
            + profile.charge * self.charge
            - profile.spend * self.pip
            + profile.move * self.move
            + profile.push * self.push
            + (self.dig if profile.digs else self.die if profile.takes_die else 0)
            + (self.development * 3 // 4 if profile.develops else 0)
            + (self.track if profile.lays_track else 0)
            + (2 * (self.move + self.pip) if profile.rolls_again else 0)
        )
        reach = profile.reach
        return worth if reach is None else worth * self.percent_in(reach) // 100
