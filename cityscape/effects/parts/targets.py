"""Whom an effect is for, and who is in Range of whom."""

from dataclasses import dataclass
from enum import Enum
from typing import Final

from mypy_extensions import i64

from cityscape.table.abilities import Trait
from cityscape.table.footing import is_hidden
from cityscape.table.grid import NO_DIRECTION
from cityscape.table.position import City, Position


class Whom(Enum):
    """Which of the other Cities a card names."""

    ANY = "another City"
    ALLY = "an ally"
    OPPONENT = "an opponent"


@dataclass(frozen=True)
class Range:
    """Hex distances from ``low`` to ``high``. In a line, only the first City along it counts."""

    low: int
    high: int
    line: bool = False

    def text(self) -> str:
        span = "1" if self.high == 1 else f"{self.low}-{self.high}"
        return f"Range {span}{' in a line' * self.line}"


# For an effect on another City that has no Range. It is no attack.
ANYWHERE: Final = Range(1, 999)


class Reach:
    """A printed Range and ``whom`` it is for. An ``attack`` has the modifiers of attacks."""

    def __init__(self, printed: Range, whom: Whom, attack: bool) -> None:
        self.low: i64 = printed.low
        self.high: i64 = printed.high
        self.line: bool = printed.line
        self.hostile = attack
        self.attack = attack and printed.high < ANYWHERE.high
        self.allies_only = whom is Whom.ALLY
        self.opponents_only = whom is Whom.OPPONENT

    def bonus(self, city: City) -> i64:
        """What the City's own abilities add to this Range."""
        return city.rules.attack_range_bonus if self.attack else city.rules.range_bonus

    def bounds(self, position: Position, city: City, target: City) -> tuple[i64, i64]:
        """The nearest and the farthest distance, after both Cities' modifiers are summed."""
        exposure = target.rules.incoming_range if self.attack else 0
        low, high = self.changed_by(position, self.bonus(city) + exposure)
        return 1 if self.attack and city.rules.has(Trait.POINT_BLANK) else low, high

    def changed_by(self, position: Position, change: i64) -> tuple[i64, i64]:
        if change < 0 and self.low > 1 and position.rules.penalty_raises_minimum:
            return self.low - change, self.high
        return self.low, self.high + change

    def admits(self, city: City, target: City) -> bool:
        """Whether it is a City of the kind that the card names."""
        if target.seat == city.seat:
            return target is not city and not self.opponents_only
        return not self.allies_only

    def allows(self, position: Position, city: City, target: City) -> bool:
        """Whether it admits the target, and no ability bars an attack on it."""
        unusual = self.attack and (city.rules.unusual or target.rules.unusual)
        return self.admits(city, target) and not (unusual and _is_barred(position, city, target))

    def covers(self, position: Position, city: City, target: City) -> bool:
        if not self.allows(position, city, target):
            return False
        distance = position.grid.distance(city.hex, target.hex)
        low, high = self.bounds(position, city, target)
        if not low <= distance <= high:
            return False
        if self.high < ANYWHERE.high and is_hidden(
            position, city, city.hex, target.hex, self.attack
        ):
            return False
        return not self.line or self._is_first_in_line(position, city, target)

    def _is_first_in_line(self, position: Position, city: City, target: City) -> bool:
        if position.grid.direction(city.hex, target.hex) == NO_DIRECTION:
            return False
        for other in position.cities:
            if position.grid.is_between(city.hex, other.hex, target.hex) and not (
                self.opponents_only and other.seat == city.seat
            ):
                return False
        return True


def _is_barred(position: Position, city: City, target: City) -> bool:
    hidden = target.rules.towards(Trait.UNTARGETABLE, position, target, city)
    barred = city.rules.towards(Trait.NO_ATTACK, position, city, target)
    return bool(barred or (hidden and target.seat != city.seat))
