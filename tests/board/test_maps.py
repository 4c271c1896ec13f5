import statistics
from itertools import combinations, product

import networkx as nx
import pytest

from cityscape import CityscapeError, Maps, Playtest, Ruleset
from cityscape.board.dealer import MapDealer
from cityscape.board.deals import mean, share
from cityscape.board.figures import MapFigures
from cityscape.board.report import MapReport
from cityscape.play.luck import Luck
from cityscape.rules import Layout, Region, hexes
from cityscape.table.grid import Board, deal_once

RULES = Ruleset.load()
CROWDED = RULES.with_regions(["1 M L 2 3 4 M", "M 1 2 3 L 4 5", "L 1 M 2 3 4 5"] + ["1234561"] * 4)
OPEN = RULES.with_regions(["1 2 3 4 5 6 1"] * 7)


def by_hand(west, east):
    """Two unturned regions, centred on (0, 0) and (3, -1), and each hex's name by its place."""
    regions = (Region.parse(west), Region.parse(east))
    dealer = MapDealer(regions, Layout("pair", ((0, 0), (3, -1)), (0, 1)), 2, 2)
    report = MapReport(
        dealer, 0, Board(dealer.grid, [n for r in regions for n in r.hexes], dealer.legend), 0
    )
    return report, {facts["axial"]: name for name, facts in report.graph.nodes.items()}


def by_networkx(report, most_moves=4):
    """A map's figures, found slowly on its graph."""
    graph = report.open_graph
    walks, axial = dict(nx.all_pairs_shortest_path_length(graph)), graph.nodes("axial")
    straight = {(a, b): hexes.distance(axial[a], axial[b]) for a, b in product(graph, graph)}
    ends = [it for pair in combinations(report.starts, 2) for it in product(*pair)]
    moves = [[min(walks[name][at] for at in start) for start in report.starts] for name in graph]
    nearest = [it.index(min(it)) for it in moves if it.count(min(it)) == 1]
    seats, reaches = range(len(report.starts)), range(1, most_moves + 1)
    return MapFigures(
        report.seed,
        report.thrown_out,
        len(report.chokepoints),
        len(report.cut),
        len(report.walk) - 1,
        min(straight[it] for it in ends),
        nx.average_shortest_path_length(graph),
        statistics.fmean(straight[it] for it in combinations(graph, 2)),
        [nearest.count(seat) for seat in seats],
        [[sum(it[seat] <= n for it in moves) for n in reaches] for seat in seats],
    ).row()


def test_two_open_regions_meet_at_two_hexes_each():
    report, _ = by_hand("1111111", "2222222")
    assert report.chokepoints == {}
    assert len(report.cut) == 2
    figures = report.figures
    assert (figures["walk"], figures["straight"]) == (1, 1)
    # Its own 7, the 2 across the border, then the centre and 2 more of the ring.
    assert (figures["start_1_within_1"], figures["start_1_within_2"]) == (9, 12)
    assert (figures["start_1_nearer"], figures["start_2_nearer"]) == (7, 7)


def test_a_lone_bridge_is_the_cut_and_both_its_ends_are_chokepoints():
    # The regions touch at (1,0)-(2,0), (1,0)-(2,-1) and (1,-1)-(2,-1). Only the first stays open.
    report, name = by_hand("1 1 1 1 1 1 M", "2 2 2 2 L 2 2")
    assert report.chokepoints == {name[1, 0]: 5, name[2, 0]: 5}
    assert report.cut in [(name[1, 0],), (name[2, 0],)]
    assert report.walk == (name[1, 0], name[2, 0])
    assert report.to_frame().loc[name[3, -2], "from_start_1"] == 3


def test_walking_round_an_obstacle_is_longer_than_the_straight_line():
    ring, _ = by_hand("M 1 1 1 1 1 1", "M M M M 2 M M")
    # A ring of six has 6 pairs at 1, 6 at 2 and 3 at 3, which are 2 apart as the crow flies.
    # The hex outside is 1, 1, 2, 2, 3 and 3 from them either way.
    assert ring.figures["mean_walk"] == pytest.approx((27 + 12) / 21)
    assert ring.figures["mean_straight"] == pytest.approx((24 + 12) / 21)


@pytest.mark.parametrize("rules", [RULES, CROWDED], ids=["rulebook", "crowded"])
@pytest.mark.parametrize("teams", [None, ["Aeres", "Ericston", "Sangfroid"]])
def test_a_seed_gives_the_map_of_the_playtest_with_that_seed(rules, teams):
    maps = Maps(rules, seats=3 if teams else 2)
    for seed in range(8):
        played = Playtest(teams, seed=seed, rules=rules).graph()
        for name, facts in maps.one(seed).graph.nodes.items():
            assert (facts["terrain"], facts["number"]) == (
                played.nodes[name]["terrain"],
                played.nodes[name]["number"],
            )


@pytest.mark.parametrize("rules", [RULES, CROWDED, OPEN], ids=["rulebook", "crowded", "open"])
@pytest.mark.parametrize(("layout", "seats"), [("strip", 2), ("flower", 2), ("flower", 3)])
def test_the_quick_figures_are_those_of_networkx(rules, layout, seats):
    maps = Maps(rules, layout, seats=seats, moves=12)
    for seed, row in maps.many(20).to_frame().iterrows():
        report = maps.one(seed)
        assert {"seed": seed, **row} == report.figures == pytest.approx(by_networkx(report, 12))


@pytest.mark.parametrize("seed", range(12))
def test_a_report_agrees_with_plain_networkx_calls(seed):
    report = Maps(CROWDED if seed % 2 else RULES, "flower").one(seed)
    graph = report.open_graph.copy()
    assert set(report.chokepoints) == set(nx.articulation_points(graph))
    assert report.figures["mean_walk"] == pytest.approx(nx.average_shortest_path_length(graph))
    for seat, start in enumerate(report.starts, 1):
        near = nx.multi_source_dijkstra_path_length(graph, set(start), cutoff=3)
        assert report.figures[f"start_{seat}_within_3"] == len(near)
    graph.add_edges_from((seat, at) for seat, start in enumerate(report.starts) for at in start)
    assert len(report.cut) == nx.node_connectivity(graph, 0, 1)
    assert report.figures["walk"] == nx.shortest_path_length(graph, 0, 1) - 2
    graph.remove_nodes_from(report.cut)
    assert not nx.has_path(graph, 0, 1)


def test_three_seats_start_on_centres_and_report_their_nearest_pair():
    report = Maps(seats=3).one(4)
    assert [len(start) for start in report.starts] == [1, 1, 1]
    walks = [
        nx.shortest_path_length(report.open_graph, a, b)
        for (a,), (b,) in combinations(report.starts, 2)
    ]
    assert report.figures["walk"] == min(walks)


def test_thrown_out_deals_are_counted():
    maps, thrown = Maps(CROWDED), []
    tiles = [list(region.hexes) for region in CROWDED.regions]
    for seed in range(1, 61):
        rng, count = Luck(seed).deal(0), 0
        while not deal_once(maps._dealer.grid, tiles, maps._dealer.legend, rng).is_connected():
            count += 1
        thrown.append(count)
    deals = maps.many(60)
    assert list(deals.to_frame()["thrown_out"]) == thrown
    assert sum(thrown) > 0
    assert deals.estimates["thrown_out"] == share(sum(thrown), 60 + sum(thrown))


def test_intervals_have_their_textbook_values():
    assert share(81, 263)[:3] == pytest.approx((0.3080, 0.2552, 0.3663), abs=1e-4)
    values = [1, 2, 2, 3, 7]
    half = 1.959964 * statistics.stdev(values) / 5**0.5
    assert mean(values) == pytest.approx((3, 3 - half, 3 + half, 5))
    assert mean([4]) == (4, None, None, 1)


def test_the_worst_map_is_the_worst_of_the_run():
    deals = Maps().many(100, seed=50)
    frame = deals.to_frame()
    assert list(frame.index) == list(range(50, 150))
    assert len(deals.worst().cut) == frame["narrowest_cut"].min()
    assert len(deals.worst("Chokepoints").chokepoints) == frame["chokepoints"].max()
    assert deals.worst("detour").figures["detour"] == frame["detour"].max()
    assert deals.worst("access").figures["nearer_gap"] == frame["nearer_gap"].max()
    assert deals.summary().loc["walk", "value"] == pytest.approx(frame["walk"].mean())


def test_a_long_layout_does_not_wrap_round():
    rules = OPEN.with_layout("line", [(3 * n, -n) for n in range(7)], two_starts=[0, 6])
    maps = Maps(rules, "line")
    assert maps.one(1).figures == pytest.approx(by_networkx(maps.one(1)))
    assert maps.one(1).figures["walk"] == 16


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Maps(layout="strop"), "Did you mean 'strip'"),
        (lambda: Maps(layout="strip", seats=3), "no three_starts"),
        (lambda: Maps(seats=4), "from 2 to 3"),
        (lambda: Maps(moves=0), "from 1 to 20"),
        (lambda: Maps().many(10**9), "from 1 to 100,000"),
        (lambda: Maps().one("x"), "seed must be a whole number"),
        (lambda: Maps().many(2).worst("size"), "Choose cut"),
        (lambda: Maps().one().picture("size"), "Choose chokepoints"),
        (lambda: Maps(RULES.with_regions(["M 1 M M 2 M M"] * 7)).one(), "never all connected"),
    ],
)
def test_bad_input_is_refused_with_its_cause(call, cause):
    with pytest.raises(CityscapeError, match=cause):
        call()


def test_a_layouts_name_stays_text_in_every_display():
    name = "<b & co"
    maps = Maps(RULES.with_layout(name, [(0, 0), (3, -1)], two_starts=[0, 1]), name)
    shown = [thing._repr_html_() for thing in (maps, maps.one(), maps.many(3))]
    for text in (*shown, *map(maps.one().picture, ("chokepoints", "walk", "access"))):
        assert "&lt;b &amp; co" in text
        assert name not in text
