"""What networkx says about one dealt map."""

from __future__ import annotations

from functools import cached_property
from itertools import combinations, product
from typing import TYPE_CHECKING

import networkx as nx

from cityscape.board.dealer import MapDealer
from cityscape.board.figures import Gauge, MapFigures
from cityscape.board.graph import board_graph
from cityscape.names import either, literally, one_of
from cityscape.rules import hexes
from cityscape.table.grid import Board

if TYPE_CHECKING:
    import pandas as pd

VIEWS = ("chokepoints", "walk", "access")

# A start's own hex costs a little more to cut, so that a cut lies between the starts if it can.
_CUT_COST, _HOME_COST = 100, 101


class MapReport:
    """One map, for a City that ignores no terrain. Hexes go by name, such as C4.

    graph: every hex, as a networkx graph; ``open_graph`` has only the open ones.
    starts: for each seat, the hexes that its Cities may start on.
    thrown_out: how many unconnected deals came before this one.
    """

    def __init__(self, dealer: MapDealer, seed: int, board: Board, thrown_out: int) -> None:
        self._dealer, self._board = dealer, board
        self.seed, self.thrown_out = seed, thrown_out
        self.graph = board_graph(board)
        self.open_graph = self.graph.copy()
        self.open_graph.remove_nodes_from(
            name for name, facts in self.graph.nodes.items() if not facts["open"]
        )
        self.starts = self._named(dealer.starts(board))

    def _named(self, groups: list[list[int]]) -> tuple[tuple[str, ...], ...]:
        return tuple(tuple(self._board.grid.names[at] for at in group) for group in groups)

    def _in_order(self, names: set[str]) -> tuple[str, ...]:
        return tuple(sorted(names, key=lambda name: self.graph.nodes[name]["axial"][::-1]))

    @cached_property
    def chokepoints(self) -> dict[str, int]:
        """The articulation points, each with how many hexes it cuts off from the rest."""
        found = {}
        for name in self._in_order(set(nx.articulation_points(self.open_graph))):
            rest = self.open_graph.subgraph(set(self.open_graph) - {name})
            found[name] = len(rest) - max(map(len, nx.connected_components(rest)))
        return found

    @cached_property
    def cut(self) -> tuple[str, ...]:
        """The fewest hexes that, blocked, leave no walk between two of the starting regions."""
        homes = self._named(self._dealer.homes(self._board))
        return min((self._cut_between(*pair) for pair in combinations(homes, 2)), key=len)

    def _cut_between(self, one: tuple[str, ...], other: tuple[str, ...]) -> tuple[str, ...]:
        flow: nx.DiGraph[str] = nx.DiGraph()
        for name, beside in self.open_graph.adjacency():
            cost = _HOME_COST if name in one + other else _CUT_COST
            flow.add_edge(f"into {name}", name, capacity=cost)
            flow.add_edges_from((name, f"into {next_}") for next_ in beside)
        flow.add_edges_from(("source", f"into {name}") for name in one)
        flow.add_edges_from((name, "sink") for name in other)
        _, (near, far) = nx.minimum_cut(flow, "source", "sink")
        return self._in_order({name for name in far if f"into {name}" in near})

    @cached_property
    def walk(self) -> tuple[str, ...]:
        """A shortest walk between two starts, with both its ends."""
        ends = min(self._ends(), key=lambda ends: self._walks[ends[0]][ends[1]])
        return tuple(nx.shortest_path(self.open_graph, *ends))

    def _ends(self) -> list[tuple[str, str]]:
        return [ends for one, other in combinations(self.starts, 2) for ends in product(one, other)]

    @property
    def _nearest_ends(self) -> tuple[str, str]:
        """The hexes of two starts that are nearest in a straight line."""
        axial = {name: facts["axial"] for name, facts in self.graph.nodes.items()}
        return min(self._ends(), key=lambda ends: hexes.distance(axial[ends[0]], axial[ends[1]]))

    @cached_property
    def _walks(self) -> dict[str, dict[str, int]]:
        return dict(nx.all_pairs_shortest_path_length(self.open_graph))

    @cached_property
    def _moves(self) -> dict[str, list[int]]:
        """The moves to each open hex from each start."""
        return {
            name: [min(self._walks[name][at] for at in start) for start in self.starts]
            for name in self._in_order(set(self.open_graph))
        }

    def _nearest(self, name: str) -> int | None:
        """The start that is nearest to a hex, from 1, or None if two are as near."""
        moves = self._moves[name]
        return moves.index(min(moves)) + 1 if moves.count(min(moves)) == 1 else None

    @cached_property
    def _figures(self) -> MapFigures:
        return Gauge(self._dealer).figures(self.seed, self._board, self.thrown_out)

    @property
    def figures(self) -> dict[str, float]:
        """The map in numbers, named as the columns of many deals' ``to_frame``."""
        return self._figures.row()

    def to_frame(self) -> pd.DataFrame:
        """A row for each open hex: the moves to it from each start, and what it blocks."""
        import pandas as pd

        marked = any(
            shows < 0 for shows in map(self._board.shows.__getitem__, self._board.open_hexes)
        )
        rows = {
            name: {
                **({"terrain": self.graph.nodes[name]["terrain"]} if marked else {}),
                "number": self.graph.nodes[name]["number"],
                **{f"from_start_{seat}": count for seat, count in enumerate(moves, 1)},
                "nearer_start": self._nearest(name),
                "cuts_off": self.chokepoints.get(name, 0),
                "in_cut": name in self.cut,
            }
            for name, moves in self._moves.items()
        }
        frame = pd.DataFrame.from_dict(rows, orient="index").rename_axis("hex")
        return frame.astype({"nearer_start": "Int64"} | ({"number": "Int64"} if marked else {}))

    def _title(self) -> str:
        return f"Seed {self.seed} on the layout {self._dealer.layout.name}"

    def _facts(self) -> list[tuple[str, str]]:
        """The report in words, for a table."""
        figures = self._figures
        chokepoints = ", ".join(f"{name} ({n})" for name, n in self.chokepoints.items())
        tied = len(self.open_graph) - sum(figures.nearer)
        reach = f"1–{self._dealer.moves} moves" if self._dealer.moves > 1 else "1 move"
        starts = "the starts" if len(self.starts) == 2 else "the nearest starts"
        toll = f", Spend at least {figures.toll}" if figures.toll else ""
        points = " : ".join(map(str, figures.points))
        return [
            ("Narrowest cut", f"{len(self.cut)} wide: {either(self.cut, 'and')}"),
            ("Chokepoints (hexes cut off)", chokepoints or "none"),
            (f"Between {starts}", f"walk {figures.walk}, straight {figures.straight}{toll}"),
            (
                "Between all open hexes",
                f"walk {figures.mean_walk:.2f}, straight {figures.mean_straight:.2f}",
            ),
            *(
                (f"Start {seat}: hexes in {reach}", ", ".join(map(str, within)))
                for seat, within in enumerate(figures.within, 1)
            ),
            ("Hexes nearer each start", f"{' : '.join(map(str, figures.nearer))}, {tied} tied"),
            *([("Points nearer each start", points)] if points else []),
            ("Deals thrown out first", str(self.thrown_out)),
        ]

    def picture(self, view: str = "chokepoints") -> str:
        """The map as SVG, marked with its ``chokepoints``, ``walk`` or ``access``."""
        from cityscape.board.drawing.maps import map_svg

        return map_svg(self, one_of("view", view, VIEWS))

    def __repr__(self) -> str:
        return "\n".join([self._title(), *(f"  {name}: {text}" for name, text in self._facts())])

    def _repr_html_(self) -> str:
        from cityscape.board.drawing.maps import report_html

        return literally(report_html(self))
