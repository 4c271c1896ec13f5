"""Who is in Range of whom."""

from mypy_extensions import i64

from cityscape.effects.clauses import Range, Whom
from cityscape.table.actions import Action, make
from cityscape.table.grid import NO_DIRECTION
from cityscape.table.position import City, Position


class Reach:
    """A printed Range and ``whom`` it is for. An ``attack`` deals Damage or Pushes."""

    def __init__(self, printed: Range, attack: bool, whom: Whom) -> None:
        self.low: i64 = printed.low
        self.high: i64 = printed.high
        self.line: bool = printed.line
        self.attack = attack
        self.allies_only = whom is Whom.ALLY
        self.opponents_only = whom is Whom.OPPONENT

    def bounds(self, position: Position, city: City, target: City) -> tuple[i64, i64]:
        """The nearest and the farthest distance, after both Cities' modifiers are summed."""
        change = city.rules.range_bonus
        if self.attack:
            change = city.rules.attack_range_bonus + target.rules.incoming_range
        return self.changed_by(position, change)

    def changed_by(self, position: Position, change: i64) -> tuple[i64, i64]:
        if change < 0 and self.low > 1 and position.rules.penalty_raises_minimum:
            return self.low - change, self.high
        return self.low, self.high + change

    def admits(self, city: City, target: City) -> bool:
        """Whether it is a City of the kind that the card names."""
        if target.seat == city.seat:
            return target is not city and not self.opponents_only
        return not self.allies_only

    def covers(self, position: Position, city: City, target: City) -> bool:
        if not self.admits(city, target):
            return False
        distance = position.grid.distance(city.hex, target.hex)
        low, high = self.bounds(position, city, target)
        if not low <= distance <= high:
            return False
        return not self.line or _is_first_in_line(position, city, target, self.opponents_only)

    def add_gifts(
        self, position: Position, city: City, verb: i64, amount: i64, found: list[Action]
    ) -> None:
        """Add an action that gives ``amount`` to each City that it covers."""
        for target in position.cities:
            if self.covers(position, city, target):
                found.append(make(verb, city.index, target.index, amount))


def _is_first_in_line(position: Position, city: City, target: City, opponents_only: bool) -> bool:
    grid = position.grid
    direction = grid.direction(city.hex, target.hex)
    if direction == NO_DIRECTION:
        return False
    for other in position.cities:
        if (
            grid.direction(city.hex, other.hex) == direction
            and grid.distance(city.hex, other.hex) < grid.distance(city.hex, target.hex)
            and not (opponents_only and other.seat == city.seat)
        ):
            return False
    return True
