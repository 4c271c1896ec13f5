"""A map's figures, quick enough for thousands of deals.

A set of hexes is one number with a bit for each, so a step from all of them is six shifts.
The tests hold each figure equal to what networkx finds on the graph.
"""

from collections.abc import Iterable
from itertools import combinations
from typing import NamedTuple

import networkx as nx

from cityscape.board.dealer import MapDealer
from cityscape.table.grid import Board


class MapFigures(NamedTuple):
    """One map in numbers. Between three starts, each is that of the pair where it is least."""

    seed: int
    thrown_out: int
    chokepoints: int
    narrowest_cut: int
    walk: int
    straight: int
    mean_walk: float
    mean_straight: float
    # For each start: the open hexes nearer to it than to any other, and those in 1, 2, ... moves.
    nearer: tuple[int, ...]
    within: tuple[tuple[int, ...], ...]
    # Only where terrain costs pips, or changes what a hex is worth: the fewest pips from start to
    # start, and the points that are nearer to each start.
    toll: int | None = None
    points: tuple[int, ...] = ()

    @property
    def nearer_gap(self) -> int:
        return max(self.nearer) - min(self.nearer)

    def row(self) -> dict[str, float]:
        """The figures by their columns' names."""
        row: dict[str, float] = self._asdict()
        del row["nearer"], row["within"], row["points"]
        if self.toll is None:
            del row["toll"]
        if self.points:
            row["points_gap"] = max(self.points) - min(self.points)
        row["detour"] = self.walk - self.straight
        row["mean_detour"] = self.mean_walk - self.mean_straight
        row["nearer_gap"] = self.nearer_gap
        for start, (nearer, within) in enumerate(zip(self.nearer, self.within, strict=True), 1):
            row[f"start_{start}_nearer"] = nearer
            row |= {f"start_{start}_within_{n}": count for n, count in enumerate(within, 1)}
        return row


class Gauge:
    """Measures the maps of one dealer."""

    def __init__(self, dealer: MapDealer) -> None:
        self._dealer, self._grid = dealer, dealer.grid
        qs, rs = zip(*self._grid.coordinates, strict=True)
        # A spare column keeps a step off one edge from coming in at the other.
        self._row: int = max(qs) - min(qs) + 2
        left, top = min(qs), min(rs)
        self._bits: list[int] = [
            1 << ((r - top) * self._row + q - left) for q, r in self._grid.coordinates
        ]
        places = range(self._grid.size)
        self._straight = [[self._grid.distance(a, b) for b in places] for a in places]
        self._all_straight = [sum(row) for row in self._straight]
        self._touching = self._beside = [self._set(self._grid.neighbours[at]) for at in places]
        # Of the map being measured: each hex that terrain joins to far ones, and those.
        self._joins: list[tuple[int, int]] = []
        kinds = dealer.legend.grounds
        self._tolls = any(it.enter_cost or it.leave_cost for it in kinds)
        self._worths = any(
            it.worth_beside or it.developed != it.passable or it.worth != 1 for it in kinds
        )

    def measure(self, seed: int) -> MapFigures:
        return self.figures(seed, *self._dealer.deal(seed))

    def figures(self, seed: int, board: Board, thrown_out: int) -> MapFigures:
        if board.legend.rough:
            self._beside = [self._set(beside) for beside in board.neighbours]
            steps = zip(self._bits, self._beside, self._touching, strict=True)
            self._joins = [(bit, all_ ^ near) for bit, all_, near in steps if all_ != near]
        ground, starts = self._set(board.open_hexes), self._dealer.starts(board)
        sets = [self._set(start) for start in starts]
        spreads = [self._spread(start, ground) for start in sets]
        pairs = list(combinations(range(len(starts)), 2))
        homes = self._dealer.homes(board)
        count = len(board.open_hexes)
        walks = 0
        for at in board.open_hexes:
            # A hex that is n moves away is missing from n of the sets.
            spread = self._spread(self._bits[at], ground)
            walks += count * len(spread) - sum(map(int.bit_count, spread))
        nearer = _nearer(spreads)
        moves = range(1, self._dealer.moves + 1)
        return MapFigures(
            seed,
            thrown_out,
            sum(self._splits(at, ground) for at in board.open_hexes),
            min(_routes(board, homes[a], homes[b]) for a, b in pairs),
            min(sum(not reached & sets[b] for reached in spreads[a]) for a, b in pairs),
            min(self._straight[x][y] for a, b in pairs for x in starts[a] for y in starts[b]),
            walks / (count * (count - 1)),
            self._sum_straight(board) / (count * (count - 1)),
            tuple(map(int.bit_count, nearer)),
            tuple(tuple(_after(s, n).bit_count() for n in moves) for s in spreads),
            min(_toll(board, starts[a], starts[b]) for a, b in pairs) if self._tolls else None,
            tuple(self._points(board, hexes) for hexes in nearer) if self._worths else (),
        )

    def _points(self, board: Board, hexes: int) -> int:
        return sum(board.worth(at) for at, bit in enumerate(self._bits) if bit & hexes)

    def _set(self, places: Iterable[int]) -> int:
        return sum(map(self._bits.__getitem__, places))

    def _spread(self, reached: int, ground: int) -> list[int]:
        """The hexes within 0, 1, 2, ... moves, until no more can be reached."""
        row, spread, before = self._row, [], 0
        while reached != before:
            spread.append(before := reached)
            west, east = reached | reached >> 1, reached | reached << 1
            reached = (west | east | west << row | east >> row) & ground
            for bit, far in self._joins:
                if before & bit:
                    reached |= far & ground
        return spread

    def _splits(self, at: int, ground: int) -> bool:
        """Whether the ground falls apart without this hex."""
        beside, rest = self._beside[at] & ground, ground ^ self._bits[at]
        first = beside & -beside
        return self._spread(first, beside)[-1:] not in ([], [beside]) and (
            self._spread(first, rest)[-1] != rest
        )

    def _sum_straight(self, board: Board) -> int:
        """Over all ordered pairs of open hexes: all pairs, less those with an obstacle."""
        closed = [at for at, ground in enumerate(board.grounds) if not ground.passable]
        among = sum(self._straight[a][b] for a in closed for b in closed)
        return sum(self._all_straight) - 2 * sum(self._all_straight[at] for at in closed) + among


def _after(spread: list[int], moves: int) -> int:
    return spread[min(moves, len(spread) - 1)]


def _nearer(spreads: list[list[int]]) -> list[int]:
    """For each start, the hexes that it reaches before any other does."""
    nearer, taken = [0] * len(spreads), 0
    for moves in range(max(map(len, spreads))):
        seen = shared = 0
        for spread in spreads:
            shared |= seen & _after(spread, moves)
            seen |= _after(spread, moves)
        for start, spread in enumerate(spreads):
            nearer[start] |= _after(spread, moves) & ~taken & ~shared
        taken = seen
    return nearer


def _toll(board: Board, sources: list[int], goals: list[int]) -> int:
    """The fewest pips that a walk from one set to the other must Spend."""
    grounds = board.grounds
    steps: nx.DiGraph[int] = nx.DiGraph()
    steps.add_weighted_edges_from(
        (at, to, grounds[at].leave_cost + grounds[to].enter_cost)
        for at in board.open_hexes
        for to in board.neighbours[at]
        if grounds[to].passable
    )
    costs = nx.multi_source_dijkstra_path_length(steps, set(sources))
    return int(min(costs[goal] for goal in goals))


def _routes(board: Board, sources: list[int], goals: list[int]) -> int:
    """The most walks between two sets that share no hex: by Menger, the narrowest cut's size."""
    neighbours, closed = board.neighbours, [not ground.passable for ground in board.grounds]
    # The hex that a walk enters each of its hexes from, or -1 where it begins.
    entered: dict[int, int] = {}
    free_goals = set(goals)

    def augment() -> bool:
        # A search over hexes being left. Entering a taken hex turns its walk aside a step earlier.
        queue, seen = [-1], set()
        came: dict[int, tuple[int, int]] = {}
        for left in queue:
            onward = sources if left < 0 else [*neighbours[left], left]
            for at in onward:
                if closed[at] or at in seen or (at == left and at not in entered):
                    continue
                seen.add(at)
                following = entered.get(at, at)
                if following < 0 or following in came:
                    continue
                came[following] = left, at
                if following in free_goals:
                    free_goals.remove(following)
                    while following >= 0:
                        following, at = came[following]
                        if following == at:
                            del entered[at]
                        else:
                            entered[at] = following
                    return True
                queue.append(following)
        return False

    while augment():
        pass
    return len(goals) - len(free_goals)
