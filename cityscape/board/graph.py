"""The board as a networkx graph, and the engine's tables derived from it."""

from __future__ import annotations

from functools import lru_cache
from string import ascii_uppercase

import networkx as nx

from cityscape.errors import UnknownNameError
from cityscape.names import fold, quote
from cityscape.rules import hexes
from cityscape.rules.hexes import FLOWER, Axial
from cityscape.rules.tiles import Layout
from cityscape.table.grid import NO_DIRECTION, NOWHERE, Board, Grid


def _lattice(places: list[Axial]) -> nx.Graph[Axial]:
    """Every hex of a parallelogram around the map, since sight crosses gaps in its edge."""
    qs, rs = zip(*places, strict=True)
    lattice: nx.Graph[Axial] = nx.Graph()
    lattice.add_nodes_from(
        (q, r) for q in range(min(qs), max(qs) + 1) for r in range(min(rs), max(rs) + 1)
    )
    ahead = [(at, hexes.add(at, step)) for at in lattice for step in hexes.DIRECTIONS[:3]]
    lattice.add_edges_from((at, beside) for at, beside in ahead if beside in lattice)
    return lattice


def _names(places: list[Axial]) -> list[str]:
    """A letter for the row, from the top, and a number for the column, from the left."""
    top = min(r for _, r in places)
    left = min(map(hexes.column, places))
    names = []
    for at in places:
        laps, letter = divmod(at[1] - top, len(ascii_uppercase))
        names.append(f"{ascii_uppercase[letter] * (laps + 1)}{hexes.column(at) - left + 1}")
    return names


def _lines(lattice: nx.Graph[Axial], start: Axial) -> dict[Axial, int]:
    """The direction of each hex that lies on a straight line from ``start``."""
    found = {}
    for direction, step in enumerate(hexes.DIRECTIONS):
        at = start
        while (at := hexes.add(at, step)) in lattice:
            found[at] = direction
    return found


@lru_cache(maxsize=32)
def grid_of(layout: Layout) -> Grid:
    """A layout's neighbours, distances and lines, read off its graph once."""
    places = [hexes.add(centre, offset) for centre in layout.centres for offset in FLOWER]
    index = {at: number for number, at in enumerate(places)}
    lattice = _lattice(places)
    distances, directions = bytearray(), bytearray()
    for at in places:
        away = nx.single_source_shortest_path_length(lattice, at)
        lines = _lines(lattice, at)
        distances.extend(away[other] for other in places)
        directions.extend(lines.get(other, NO_DIRECTION) for other in places)
    return Grid(
        layout.name,
        _names(places),
        places,
        [sorted(index[beside] for beside in lattice[at] if beside in index) for at in places],
        [index.get(hexes.add(at, step), NOWHERE) for at in places for step in hexes.DIRECTIONS],
        bytes(distances),
        bytes(directions),
    )


def board_graph(board: Board) -> nx.Graph[str]:
    """Hexes by name, joined where they touch or their terrain joins them.

    Each has ``terrain``, ``number`` (or None), ``region``, ``axial``, and ``pos`` for networkx's
    drawing functions. Its terrain gives it ``open``, ``worth``, ``enter_cost``, ``leave_cost`` and
    ``blocks_attacks``. An edge is ``joined`` if its hexes do not touch. Its ``weight`` is the hexes
    of a move and the pips that it takes to cross, as the mean of both ways.
    """
    grid = board.grid
    graph: nx.Graph[str] = nx.Graph()
    for place, name in enumerate(grid.names):
        x, y = hexes.centre(grid.coordinates[place])
        ground = board.grounds[place]
        graph.add_node(
            name,
            terrain=ground.name,
            number=board.number(place) or None,
            region=place // len(FLOWER),
            axial=grid.coordinates[place],
            pos=(x, -y),
            open=ground.passable,
            worth=board.worth(place),
            enter_cost=ground.enter_cost,
            leave_cost=ground.leave_cost,
            blocks_attacks=ground.blocks_attacks,
        )
    dues = [it.enter_cost + it.leave_cost + it.enter_moves + it.leave_moves for it in board.grounds]
    for place, name in enumerate(grid.names):
        for other in board.neighbours[place]:
            due, joined = dues[place] + dues[other], grid.distance(place, other) > 1
            graph.add_edge(name, grid.names[other], weight=1 + due / 2 if due else 1, joined=joined)
    return graph


def find_hex(grid: Grid, name: str) -> int:
    """The hex with a name such as ``C4``."""
    typed = fold(name).upper()
    if typed in grid.names:
        return grid.names.index(typed)
    rows: dict[str, list[str]] = {}
    for _, known in sorted(zip((at[::-1] for at in grid.coordinates), grid.names, strict=True)):
        rows.setdefault(known.rstrip("0123456789"), []).append(known)
    row = rows.get(typed.rstrip("0123456789"))
    hint = f"That row has {', '.join(row)}" if row else f"Its rows are {', '.join(rows)}"
    raise UnknownNameError(f"The layout {grid.layout!r} has no hex {quote(name)}. {hint}.")
