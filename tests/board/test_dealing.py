"""Shuffling and turning the regions into a map."""

from collections import Counter

import networkx as nx
import pytest
from support.table import LAKE, MOUNTAIN

from cityscape import CityscapeError
from cityscape.board.graph import board_graph, grid_of
from cityscape.play.luck import Luck
from cityscape.rules import Ruleset
from cityscape.table.grid import deal, deal_once

RULES = Ruleset.load()
LEGEND = RULES._legend
REGIONS = [list(region.hexes) for region in RULES.regions]
# The shipped regions hardly ever cut a map apart. With a Lake in two centres they often do.
ROCKY = [[LAKE, *region[1:]] for region in REGIONS[:2]] + REGIONS[2:]
STRIP = grid_of(RULES.layout("strip"))


def turnings(region):
    return [[region[0], *region[1 + turn :], *region[1 : 1 + turn]] for turn in range(6)]


def tiles(board):
    """Which region lies in each place, and how far it is turned."""
    known = {tuple(t): (n, k) for n, r in enumerate(REGIONS) for k, t in enumerate(turnings(r))}
    return [known[tuple(board.shows[start : start + 7])] for start in range(0, 49, 7)]


def test_a_region_has_a_mountain_and_a_lake_apart_and_five_different_numbers():
    for region in REGIONS:
        assert STRIP.distance(region.index(MOUNTAIN), region.index(LAKE)) == 2
        assert len(set(region) & {1, 2, 3, 4, 5, 6}) == 5
    shown = Counter(number for region in REGIONS for number in region if number > 0)
    assert sorted(shown.values()) == [5, 6, 6, 6, 6, 6]


def test_each_region_is_dealt_once_and_lands_anywhere_turned_any_way():
    rng, seen = Luck(0).deal(0), set()
    for _ in range(600):
        dealt = tiles(deal_once(STRIP, REGIONS, LEGEND, rng))
        assert sorted(region for region, _ in dealt) == list(range(7))
        seen.update(enumerate(dealt))
    assert len(seen) == 7 * 7 * 6


def walkable(board):
    graph = board_graph(board)
    return nx.is_connected(graph.subgraph(board.grid.names[at] for at in board.open_hexes))


def test_connectedness_agrees_with_networkx():
    rng = Luck(0).deal(0)
    boards = [deal_once(STRIP, ROCKY, LEGEND, rng) for _ in range(200)]
    assert {(board.is_connected(), walkable(board)) for board in boards} == {
        (True, True),
        (False, False),
    }


@pytest.mark.parametrize("layout", RULES.layouts)
def test_a_map_whose_open_hexes_are_cut_apart_is_dealt_again(layout):
    grid = grid_of(RULES.layout(layout))
    assert all(walkable(deal(grid, ROCKY, LEGEND, Luck(0, index).deal(0))) for index in range(100))


def test_regions_that_can_never_connect_are_refused():
    with pytest.raises(CityscapeError, match="fewer obstacles"):
        deal(STRIP, [[1, *[LAKE] * 6]] * 7, LEGEND, Luck(0).deal(0))
