"""The square grid. A square is a number, counted along the rows from a1 at the top left."""

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from string import ascii_lowercase
from typing import Any

import networkx as nx


class Grid:
    """``graph`` joins squares that touch by a side or a corner, and ``sides`` by a side alone."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.squares = range(width * height)
        self.names = [f"{ascii_lowercase[it % width]}{it // width + 1}" for it in self.squares]
        rows, columns = nx.path_graph(height), nx.path_graph(width)
        self.sides = self._numbered(nx.grid_2d_graph(height, width).edges)
        self.graph = self._numbered(nx.strong_product(rows, columns).edges)
        self.around = [sorted(self.graph[it]) for it in self.squares]
        self.beside = [sorted(self.sides[it]) for it in self.squares]
        self.reach = [[it, *self.around[it]] for it in self.squares]
        lengths = dict(nx.all_pairs_shortest_path_length(self.graph))
        self.distance = [[int(lengths[a][b]) for b in self.squares] for a in self.squares]

    def _numbered(self, edges: Iterable[Any]) -> "nx.Graph[int]":
        return nx.Graph([(a * self.width + b, c * self.width + d) for (a, b), (c, d) in edges])

    def chain(self, start: int, among: Collection[int]) -> set[int]:
        """The squares of ``among`` that hang together with one. A subgraph is too slow here."""
        found, edge = {start}, [start]
        while edge:
            new = [it for it in self.around[edge.pop()] if it in among and it not in found]
            found.update(new)
            edge += new
        return found

    def is_chain(self, squares: Collection[int]) -> bool:
        return len(self.chain(next(iter(squares)), squares)) == len(squares)

    def regions(self, tiles: Sequence[str]) -> list[int]:
        """The size of each stretch of one terrain, joined by sides, largest first."""
        alike: nx.Graph[int] = nx.Graph()
        alike.add_nodes_from(it for it in self.squares if tiles[it])
        alike.add_edges_from((a, b) for a, b in self.sides.edges if tiles[a] == tiles[b] != "")
        return sorted(map(len, nx.connected_components(alike)), reverse=True)


@lru_cache(maxsize=32)
def grid_of(width: int, height: int) -> Grid:
    return Grid(width, height)
