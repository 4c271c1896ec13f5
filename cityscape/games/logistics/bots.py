"""The heuristic bot: it lays tiles for points, settles on a border and keeps its units at work."""

from collections.abc import Sequence
from operator import ge

from cityscape.games import MoveBot
from cityscape.games.logistics import actions
from cityscape.games.logistics import pieces as p
from cityscape.games.logistics.board import Board
from cityscape.games.logistics.kit import Kit
from cityscape.games.logistics.pieces import Goods, Move
from cityscape.games.logistics.state import LogisticsState
from cityscape.play.luck import Rng

_FAR = 9
_POINTLESS = -1.0
_MOST_GATHERERS = 6
_CREW = 5  # the units that it raises before it turns to hauling or hunting
_ARMFUL = 4


class Foreman(MoveBot[LogisticsState]):
    def ratings(self, view: LogisticsState, moves: Sequence[Move], rng: Rng) -> Sequence[float]:
        if view.request or not view.group:
            return [self.rate(view, move, rng) for move in moves]
        errands = {at: Errand(view.board, at, view.group) for at in view.group}
        return [
            errands[it.at].rate(it) if it.at != p.NOWHERE else _regrouping(view, it) for it in moves
        ]

    def rate(self, view: LogisticsState, move: Move, rng: Rng) -> float:
        if move.verb == p.LAY:
            return view.world.gain(view.board.tiles, move.to, move.what)
        if move.verb == p.START:
            return _as_a_base(view, move.to)
        if move.verb == p.SELECT:
            return sum(view.board.units[move.to].load)
        # It accepts gifts, and does a rival no favour.
        gift = view.request is not None and view.request.verb == p.GIVE
        return (move.verb == p.ALLOW) == gift


def _as_a_base(view: LogisticsState, square: int) -> float:
    """The nearer to three tiles of each resource that it needs, the better."""
    board, kit = view.board, view.board.kit
    distance, terrain, rating = kit.grid.distance[square], kit.settings.terrain, 0.0
    for name in _wanted_goods(kit):
        found = (at for at, it in enumerate(board.tiles) if it and name in terrain[it].yields)
        nearest = sorted(distance[at] for at in found)
        rating -= sum([*nearest, _FAR, _FAR, _FAR][:3])
    return rating


def _regrouping(view: LogisticsState, move: Move) -> float:
    """It forms a group only to seize a king."""
    board = view.board
    if move.verb == p.END:
        return 0
    if board.kit.settings.goal.kind != "king":
        return _POINTLESS
    if move.verb == p.CAPTURE and board.units[move.to].king:
        return 100
    near = (it for at in view.group for it in board.kit.grid.around[at] if it not in view.group)
    met = (board.units[it] for it in near if it in board.units)
    at_hand = any(it.king and it.leader != view.seat for it in met)
    return 90 if move.verb == p.ADD and at_hand else _POINTLESS


def _wanted_goods(kit: Kit) -> list[str]:
    goal, cost = kit.settings.goal, kit.kinds[kit.settings.first_unit].cost
    return [it for it in cost if cost[it]] + [goal.resource] * (goal.kind == "resource")


class Errand:
    """What the bot wants of one unit. Ending the turn is rated 0.

    It builds on ``site``, or else fetches ``need``, or else walks to ``aim`` to ``deliver`` there.
    """

    def __init__(self, board: Board, at: int, group: tuple[int, ...]) -> None:
        self.board, self.kit, self.at, self.unit = board, board.kit, at, board.units[at]
        self.seat, self.base = self.unit.leader, board.bases[self.unit.leader]
        self.site = self.aim = p.NOWHERE
        self.project = self.deliver = ""
        self.need: dict[str, int] = {}
        self.distance = self.kit.grid.distance[at]
        self.crew = sum(it.owner == self.seat for it in board.units.values())
        goal = self.kit.settings.goal
        if goal.kind == "king" and any(_is_prize(board.units[it]) for it in group):
            self.aim = self.base
        elif self.unit.captive or (goal.kind == "flag" and self._raid()):
            return
        elif goal.kind == "king" and self.crew >= _CREW:
            self._hunt()
        elif goal.kind == "resource" and self.crew >= _CREW:
            self._haul(goal.resource)
        else:
            self._build()

    def _raid(self) -> bool:
        for name in self.kit.flags:
            if name != self.kit.flags[self.seat] and self.unit.load[self.kit.index[name]]:
                self.aim, self.deliver = self.base, name
                return True
        self._fetch({it: 1 for it in self.kit.flags if it != self.kit.flags[self.seat]})
        return self.aim != p.NOWHERE

    def _hunt(self) -> None:
        """Close in on a king. Its own king keeps out of the way, as do all once one is caught."""
        board, distance = self.board, self.kit.grid.distance
        kings = (at for at, it in board.units.items() if it.king and it.owner != self.seat)
        self.aim = prey = min(kings, key=self.distance.__getitem__)
        if self.unit.king or (board.units[prey].captive and board.units[prey].leader == self.seat):
            away = list(map(min, distance[prey], distance[self.base]))
            self.aim = away.index(max(away))

    def _haul(self, name: str) -> None:
        held = self.unit.load[self.kit.index[name]]
        if held and (sum(self.unit.load) >= _ARMFUL or self.distance[self.base] <= 1):
            self.aim, self.deliver = self.base, name
        else:
            self._fetch({name: _ARMFUL - held})

    def _build(self) -> None:
        board, kit = self.board, self.kit
        reach, covered = kit.grid.reach[self.at], self._gatherers()
        self.project = kit.settings.first_unit
        sites = [it for it in reach if actions.is_site(board, self.at, it, self.project)]
        cost = kit.costs[board.tiles[self.at]][self.project]
        if sum(covered.values()) < min(_MOST_GATHERERS, 2 * self.crew):
            scarce = [name for name in covered if covered[name] == min(covered.values())]
            plots = [it for it in reach if self._yields(it, scarce)]
            if plots := [it for it in plots if actions.is_site(board, self.at, it, p.GATHERER)]:
                self.project, sites = p.GATHERER, plots
                cost = kit.costs[board.tiles[plots[0]]][p.GATHERER]
        piles = (board.piles[it] for it in reach if it in board.piles)
        at_hand = list(map(sum, zip(self.unit.load, *piles, strict=True)))
        if not all(map(ge, at_hand, cost)):
            self._fetch(self._lack(cost, self.unit.load))
        elif not sites:
            empty = (it for it in kit.grid.squares if it not in board.units and it not in reach)
            self.aim = min(empty, key=self.distance.__getitem__, default=p.NOWHERE)
        elif self.unit.stage == p.FRESH:
            self.site = max(sites, key=lambda it: sum(map(min, board.pile(it), cost)))
            cost = kit.costs[board.tiles[self.site]][self.project]
            self.need = self._lack(cost, board.pile(self.site))

    def _gatherers(self) -> dict[str, int]:
        """How many on its side of the map yield each resource that it wants."""
        distance, bases = self.kit.grid.distance, self.board.bases
        ours = [
            at
            for at, it in self.board.buildings.items()
            if it.kind == p.GATHERER
            and distance[at][self.base] == min(distance[at][base] for base in bases)
        ]
        return {it: sum(self._yields(at, [it]) for at in ours) for it in _wanted_goods(self.kit)}

    def _yields(self, square: int, names: list[str]) -> bool:
        tile = self.board.tiles[square]
        return bool(tile) and any(it in names for it in self.kit.settings.terrain[tile].yields)

    def _lack(self, cost: Goods, held: Goods) -> dict[str, int]:
        return {it: a - b for it, a, b in zip(self.kit.goods, cost, held, strict=True) if a > b}

    def _fetch(self, need: dict[str, int]) -> None:
        """Head for the nearest pile or tile that has any of it, or else for the unknown."""
        board, kit, self.need = self.board, self.kit, need
        rich = {name for name, it in kit.settings.terrain.items() if need.keys() & it.yields}
        if board.tiles[self.at] in rich and kit.kinds[self.unit.kind].works:
            return
        free = [(at, it) for at, it in enumerate(board.tiles) if at not in board.units]
        sources = [at for at, it in free if it in rich]
        sources += [
            at
            for at, pile in sorted(board.piles.items())
            if any(pile[kit.index[it]] and not self._is_banked(at, it) for it in need)
        ]
        sources = sources or [at for at, it in free if not it]
        self.aim = min(sources, key=self.distance.__getitem__, default=p.NOWHERE)

    def _is_banked(self, square: int, name: str) -> bool:
        goal = self.kit.settings.goal
        hauling = goal.kind == "resource" and self.crew >= _CREW
        return hauling and square == self.base and name == goal.resource

    def rate(self, move: Move) -> float:
        verb, _, to, what, amount = move
        need = self.need.get(what, 0)
        if verb == p.BUILD:
            return 50 if (to, what) == (self.site, self.project) else _POINTLESS
        if verb == p.DROP:
            if (to == self.site and amount <= need) or (to, what) == (self.aim, self.deliver):
                return 30 + amount
        elif verb == p.PICK_UP:
            if amount <= need and to != self.site and not self._is_banked(to, what):
                return 20 + amount / (amount + 1)
        elif verb == p.GATHER:
            return 10 if need and self.site == p.NOWHERE else _POINTLESS
        elif verb == p.STEP and self.aim != p.NOWHERE:
            return self._step(to)
        return _POINTLESS

    def _step(self, to: int) -> float:
        distance = self.kit.grid.distance[self.aim]
        if distance[to] < distance[self.at]:
            return 5 - self.kit.kinds[self.unit.kind].leave[self.board.tiles[to]] / 100
        # A step aside gets round whoever is in the way.
        blocked = distance[to] == distance[self.at] > 1 and self.unit.stage == p.FRESH
        return 1 if blocked else _POINTLESS


def _is_prize(unit: p.Unit) -> bool:
    return unit.king and unit.captive
