"""The flat tables agree with networkx and with axial arithmetic."""

import math
from itertools import product

import networkx as nx
import pytest

from cityscape.board.graph import board_graph, find_hex, grid_of
from cityscape.engine.game import Cityscape
from cityscape.errors import UnknownNameError
from cityscape.play.luck import Luck
from cityscape.rules import Layout, Ruleset, hexes
from cityscape.table.grid import NO_DIRECTION, NOWHERE, Board

RING = Layout("ring", ((2, 1), (-1, 3), (-3, 2), (-2, -1), (1, -3), (3, -2)))
LAYOUTS = {**Ruleset.load().layouts, "ring": RING}


@pytest.fixture(params=LAYOUTS)
def grid(request):
    return grid_of(LAYOUTS[request.param])


def bare_graph(grid):
    return board_graph(Board(grid, [1] * grid.size, Ruleset.load()._legend))


def test_distance_is_axial_distance(grid):
    for a, b in product(range(grid.size), repeat=2):
        (q, r), (s, t) = grid.coordinates[a], grid.coordinates[b]
        expected = max(abs(q - s), abs(r - t), abs(q + r - s - t))
        assert grid.distance(a, b) == hexes.distance((q, r), (s, t)) == expected


def test_the_graph_joins_exactly_the_hexes_at_distance_1(grid):
    graph = bare_graph(grid)
    assert list(graph) == grid.names
    for place, name in enumerate(grid.names):
        beside = [other for other in range(grid.size) if grid.distance(place, other) == 1]
        assert grid.neighbours[place] == beside == sorted(map(grid.names.index, graph[name]))
        assert sorted({grid.step(place, way) for way in range(6)} - {NOWHERE}) == beside


def test_a_walk_is_never_shorter_than_the_distance_and_sight_crosses_gaps(grid):
    walks = dict(nx.all_pairs_shortest_path_length(bare_graph(grid)))
    detours = {
        walks[grid.names[a]][grid.names[b]] - grid.distance(a, b)
        for a, b in product(range(grid.size), repeat=2)
    }
    assert min(detours) == 0
    assert grid.layout != "ring" or max(detours) > 0


def test_a_line_is_a_multiple_of_one_step(grid):
    for a, b in product(range(grid.size), repeat=2):
        (q, r), far = grid.coordinates[a], grid.distance(a, b)
        ends = [(q + far * dq, r + far * dr) for dq, dr in hexes.DIRECTIONS] if far else []
        way = ends.index(grid.coordinates[b]) if grid.coordinates[b] in ends else NO_DIRECTION
        assert (grid.direction(a, b), grid.in_line(a, b)) == (way, way != NO_DIRECTION)
        assert far != 1 or grid.step(a, way) == b


def test_touching_hexes_are_drawn_equally_far_apart(grid):
    graph = bare_graph(grid)
    gaps = [math.dist(graph.nodes[a]["pos"], graph.nodes[b]["pos"]) for a, b in graph.edges]
    assert gaps == pytest.approx([math.sqrt(3)] * len(gaps))


def test_each_hex_is_found_by_its_own_name(grid):
    assert [find_hex(grid, f" {name.lower()}") for name in grid.names] == list(range(grid.size))


@pytest.mark.parametrize(("name", "hint"), [("A99", "That row has A"), ("Z1", "Its rows are A, B")])
def test_a_wrong_hex_is_answered_with_those_that_exist(name, hint):
    with pytest.raises(UnknownNameError, match=hint):
        find_hex(grid_of(RING), name)


def test_the_graph_carries_terrain_numbers_and_regions():
    nodes = board_graph(Cityscape().deal_map(Luck(0))).nodes.values()
    for region in range(7):
        here = [node for node in nodes if node["region"] == region]
        assert sorted(node["terrain"] for node in here) == ["Lake", "Mountain", *["open"] * 5]
        assert all((node["number"] is None) == (node["terrain"] != "open") for node in here)
