"""`Route`: what it takes to haul a load by pipeline or by plane, by formula and by playing it."""

from typing import NamedTuple

from cityscape.errors import CityscapeError, IllegalActionError
from cityscape.games import Canvas, Design
from cityscape.games.logistics import pieces as p
from cityscape.games.logistics.kit import Kit
from cityscape.games.logistics.pieces import Move
from cityscape.games.logistics.settings import WIDEST
from cityscape.games.logistics.state import LogisticsState
from cityscape.names import one_of, quote
from cityscape.play.luck import Luck

_SHORTEST, _HEAVIEST, _MOST_TRIPS = 4, 200, 20


class Plan(NamedTuple):
    """A way to haul. ``setup`` is what it costs to build, counting every resource as 1."""

    kind: str
    units: int
    setup: int
    fuel: int = 0  # for each trip
    every: int = 1  # rounds from one trip to the next
    by_ground: bool = False

    def cost(self, trips: int) -> int:
        return self.setup + self.fuel * trips


class Haul(NamedTuple):
    """What came of playing a plan. ``stuck`` is the move that the rules refused, if any."""

    delivered: int
    fuel: int
    rounds: int
    stuck: str
    picture: Canvas


class Route:
    """A pile and a depot, ``distance`` tiles apart on one terrain, and a ``load`` for each trip."""

    def __init__(self, design: Design, distance: int, load: int, terrain: str = "grass") -> None:
        state = design.start(Luck(0)) if isinstance(design, Design) else None
        if not isinstance(state, LogisticsState):
            raise CityscapeError('A route needs Design.load("logistics"), or a variant of it.')
        self._design, self._kit = design, state.board.kit
        self.distance = _whole("distance", distance, _SHORTEST, WIDEST - 1)
        self.load = _whole("load", load, 1, _HEAVIEST)
        self.terrain = one_of("terrain", terrain, self._kit.settings.terrain)

    def pipeline(self, kind: str, every: int = 1, *, by_ground: bool = False) -> Plan | None:
        """The fewest units in a line, or None if the load is too heavy for one.

        They hand the load on, or leave it ``by_ground`` on a tile between them.
        With ``every=2`` they take a round of its own to go back.
        """
        kit, kind = self._kit, self._kind(kind, "land")
        power, leave = kit.kinds[kind].power, kit.kinds[kind].leave.get(self.terrain)
        laden = power - kit.burden(kind, self.load)
        if _whole("every", every, 1, 2) == 1 and leave:
            laden = min(laden, power // (2 * leave) * leave)
        if laden < 0 or leave is None:
            return None
        span = laden // leave + 1 + by_ground
        units = -(-(self.distance - 1 + by_ground) // span)
        return Plan(kind, units, units * kit.value[kind], 0, every, by_ground)

    def plane(self, kind: str = "plane") -> Plan:
        """Out and back in one turn, between airports next to the pile and the depot."""
        kit, kind = self._kit, self._kind(kind, "air")
        leg = (self.distance - 2) * kit.settings.flight
        # The power that the load takes comes back at the depot, and helps pay for the way home.
        fuel = max(0, leg + max(leg, kit.burden(kind, self.load)) - kit.kinds[kind].power)
        airport = sum(kit.costs[_airfield(kit)][p.AIRPORT])
        return Plan(kind, 1, kit.value[kind] + 2 * airport, fuel)

    def cheapest_pipeline(self) -> Plan | None:
        """Of those that hand the load on every round."""
        kinds = (name for name, it in self._kit.kinds.items() if it.travels == "land")
        return min(filter(None, map(self.pipeline, kinds)), key=lambda it: it.setup, default=None)

    def break_even(self) -> int | None:
        """The first trip by which the cheapest pipeline has cost less than the plane, if ever."""
        line, plane = self.cheapest_pipeline(), self.plane()
        if line is None or (not plane.fuel and line.setup >= plane.setup):
            return None
        return max(1, (line.setup - plane.setup) // max(1, plane.fuel) + 1)

    def play(self, plan: Plan, trips: int = 2) -> Haul:
        """Set the plan up in a real game, and make its moves one by one."""
        if not isinstance(plan, Plan):
            raise CityscapeError(f"Play a plan from pipeline() or plane(), not {quote(plan)}.")
        kit, trips = self._kit, _whole("trips", trips, 1, _MOST_TRIPS)
        cargo = next((it for it in kit.resources[::-1] if it != kit.settings.fuel), "")
        if not cargo:
            raise CityscapeError("A haul needs a resource other than the fuel.")
        flies = kit.kinds[plan.kind].travels == "air"
        pieces, turns = self._flight(plan, cargo, trips) if flies else self._relay(plan, cargo)
        state = self._table([*pieces, f"{self.load * trips} {cargo} on a1"], flies)
        try:
            for turn in turns * trips:
                _take_turn(state, turn)
            stuck = ""
        except IllegalActionError as refusal:
            stuck = str(refusal)
        delivered = state.board.pile(self.distance)[state.board.kit.index[cargo]]
        return Haul(delivered, state.board.burnt, state.round - 1, stuck, state.draw(None))

    def _table(self, pieces: list[str], flies: bool) -> LogisticsState:
        settings = self._kit.settings
        row = [settings.terrain[self.terrain].letter] * (self.distance + 1)
        if flies:
            row[1] = row[-2] = settings.terrain[_airfield(self._kit)].letter
        # The rival is a bystander, on a row where it is sure to be able to stand.
        footing = next(iter(settings.units[settings.first_unit].leave), self.terrain)
        rows = ["".join(row)] * 2 + [settings.terrain[footing].letter * len(row)]
        design = self._design.forbidding([]).change(
            {"goal.kind": "sandbox", "world.made": "written", "world.map": rows},
            pieces=[*pieces, f"{settings.first_unit} of player 2 on a3"],
            players=2,
            rounds=500,
            actions=1000,
        )
        state = design.start(Luck(0))
        assert isinstance(state, LogisticsState)
        return state

    def _flight(self, plan: Plan, cargo: str, trips: int) -> tuple[list[str], list[list[Move]]]:
        fuel, far = self._kit.settings.fuel, self.distance - 1
        pieces = [f"airport of player 1 on {_name(it)}" for it in (1, far)]
        pieces += [f"{plan.kind} of player 1 on b1", f"{plan.fuel * trips} {fuel} on a1"]
        turn = [Move(p.SELECT, to=1), *[Move(p.PICK_UP, 1, 0, fuel, 1)] * plan.fuel]
        turn += [*[Move(p.PICK_UP, 1, 0, cargo, 1)] * self.load, Move(p.FLY, 1, far)]
        turn += [Move(p.DROP, far, self.distance, cargo, self.load), Move(p.FLY, far, 1)]
        return pieces, [turn]

    def _relay(self, plan: Plan, cargo: str) -> tuple[list[str], list[list[Move]]]:
        """The units share the steps evenly, whether or not they have the power for them."""
        gap, units = 1 + plan.by_ground, _whole("units", plan.units, 1, self.distance - 1)
        steps, home = max(0, self.distance - 2 + gap - units * gap), 1
        pieces, outward, homeward, source = [], [], [], 0
        for place in range(units):
            end = home + (steps + place) // units
            pieces.append(f"{plan.kind} of player 1 on {_name(home)}")
            out = [Move(p.SELECT, to=home)]
            if place == 0 or plan.by_ground:
                out += [Move(p.PICK_UP, home, source, cargo, 1)] * self.load
            out += [Move(p.STEP, it, it + 1) for it in range(home, end)]
            source = min(end + 1, self.distance)
            verb = p.DROP if plan.by_ground or place == units - 1 else p.GIVE
            out.append(Move(verb, end, source, cargo, self.load))
            back = [Move(p.STEP, it, it - 1) for it in range(end, home, -1)]
            outward.append(out + back if plan.every == 1 else out)
            homeward.append([Move(p.SELECT, to=end), *back])
            home = min(end + gap, self.distance)
        return pieces, outward if plan.every == 1 else outward + homeward

    def _kind(self, name: str, travels: str) -> str:
        kinds = (kind for kind, it in self._kit.kinds.items() if it.travels == travels)
        return one_of(f"{travels} unit", name, kinds)


def _take_turn(state: LogisticsState, turn: list[Move]) -> None:
    for move in [*turn, Move(p.END)]:
        _let_the_rival_wait(state)
        if move not in state.legal_moves():
            raise IllegalActionError(state.words(move))
        state.make(move)
    _let_the_rival_wait(state)


def _let_the_rival_wait(state: LogisticsState) -> None:
    while state.to_move == 1:
        state.make(Move(p.END) if state.group else state.legal_moves()[0])


def _airfield(kit: Kit) -> str:
    for terrain, costs in kit.costs.items():
        if p.AIRPORT in costs:
            return terrain
    raise CityscapeError("No terrain takes an airport. See buildings.airport.on.")


def _name(column: int) -> str:
    return f"{chr(ord('a') + column)}1"


def _whole(name: str, value: int, least: int, most: int) -> int:
    if isinstance(value, bool) or not isinstance(value, int) or not least <= value <= most:
        raise CityscapeError(
            f"{name} is a whole number from {least} to {most}, not {quote(value)}."
        )
    return value
