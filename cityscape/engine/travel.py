"""The clauses that move a City or lay track."""

from mypy_extensions import i64

from cityscape.effects.clauses import FlyOver, Move
from cityscape.engine.combat import take_damage
from cityscape.engine.effect import Effect, worked_out
from cityscape.engine.movement import Gait, move
from cityscape.engine.pushing import all_push_allies
from cityscape.engine.spending import PAYMENT
from cityscape.table.actions import DECLINE, FLY, LAY_TRACK, MOVE, Action, first, make, verb_of
from cityscape.table.grid import Hex
from cityscape.table.position import City, Position, Task


def _takes_track(position: Position, place: Hex) -> bool:
    return position.board.is_open(place) and not position.tracks[place]


class Drive(Effect):
    """Move N, on top of the City Phase Move. It picks up nothing."""

    def __init__(self, clause: Move) -> None:
        super().__init__(clause)
        self.hexes: i64 = clause.hexes
        self.line: bool = clause.line
        self.gait = Gait(clause.ignore_terrain, clause.pushing)

    def choices(self, position: Position, city: City) -> list[Action]:
        found: list[Action] = []
        if self.line:
            self.gait.add_lines(position, city, self.hexes, found)
        else:
            self.gait.add_walks(position, city, self.hexes, found)
        return found

    def may_decline(self, position: Position, city: City, choices: list[Action]) -> bool:
        return self.optional or all_push_allies(position, city, choices)

    def resolve(self, position: Position, city: City, action: Action) -> None:
        move(position, city, action)


class TrackBehind(Task):
    """The City may pay to lay track on the hex ``value``, which it has just entered."""

    def __init__(self, cost: i64) -> None:
        super().__init__()
        self.cost = cost

    def options(self, position: Position, city: City, value: i64) -> list[Action]:
        if _takes_track(position, value) and city.can_pay(self.cost):
            return [make(LAY_TRACK, city.index, value), make(DECLINE, city.index)]
        return []

    def apply(self, position: Position, city: City, value: i64, action: Action) -> None:
        if verb_of(action) == LAY_TRACK:
            position.tracks[value] = True
            position.schedule(PAYMENT, city, self.cost)


class Onward(Task):
    """The next hex of a move that lays track, with ``value`` hexes left. The City may stop."""

    def __init__(self, gait: Gait, track_cost: i64) -> None:
        super().__init__()
        self.gait = gait
        self.laying = TrackBehind(track_cost)

    def options(self, position: Position, city: City, value: i64) -> list[Action]:
        found: list[Action] = []
        if value > 0:
            self.gait.add_walks(position, city, 1, found)
        if found:
            found.append(make(DECLINE, city.index))
        return found

    def apply(self, position: Position, city: City, value: i64, action: Action) -> None:
        if verb_of(action) == DECLINE:
            return
        grid, start = position.grid, city.hex
        if verb_of(action) == MOVE:
            position.schedule(self, city, value - 1)
        move(position, city, action)
        entered = city.hex
        while entered != start:
            position.schedule(self.laying, city, entered)
            entered = grid.step(entered, grid.direction(entered, start))


class Blaze(Drive):
    """A move that may lay track. The path matters, so unless it is straight it goes hex by hex."""

    def __init__(self, clause: Move, track_cost: i64) -> None:
        super().__init__(clause)
        self.onward = Onward(self.gait, track_cost)
        self.legs: i64 = 1 if clause.line else clause.hexes
        self.hexes = clause.hexes if clause.line else 1

    def resolve(self, position: Position, city: City, action: Action) -> None:
        self.onward.apply(position, city, self.legs, action)


class Flight(Effect):
    """Exactly N hexes in a line, over anything, with Damage to each opponent flown over."""

    def __init__(self, clause: FlyOver, damage: i64) -> None:
        super().__init__(clause)
        self.hexes: i64 = clause.hexes
        self.damage = damage
        self.ignore_armor: bool = clause.ignore_armor

    def choices(self, position: Position, city: City) -> list[Action]:
        grid = position.grid
        return [
            make(FLY, city.index, place)
            for place in range(grid.size)
            if grid.distance(city.hex, place) == self.hexes
            and grid.in_line(city.hex, place)
            and position.can_enter(city, place)
            and position.city_at(place) is None
        ]

    def resolve(self, position: Position, city: City, action: Action) -> None:
        victims = flown_over(position, city, first(action))
        city.hex = first(action)
        for victim in victims:
            take_damage(position, victim, worked_out(self.damage, city), self.ignore_armor)


def flown_over(position: Position, city: City, landing: Hex) -> list[City]:
    """The opponents between a City and its landing."""
    grid = position.grid
    return [
        other
        for other in position.cities
        if other.seat != city.seat
        and grid.direction(city.hex, other.hex) == grid.direction(city.hex, landing)
        and grid.distance(city.hex, other.hex) < grid.distance(city.hex, landing)
    ]


def _may_lay(position: Position, place: Hex) -> bool:
    return _takes_track(position, place) and position.city_at(place) is None


class Lay(Effect):
    """Lay track on an adjacent open hex with no City."""

    def possible(self, position: Position, city: City) -> bool:
        return any(_may_lay(position, place) for place in position.grid.neighbours[city.hex])

    def choices(self, position: Position, city: City) -> list[Action]:
        return [
            make(LAY_TRACK, city.index, place)
            for place in position.grid.neighbours[city.hex]
            if _may_lay(position, place)
        ]

    def resolve(self, position: Position, city: City, action: Action) -> None:
        position.tracks[first(action)] = True
