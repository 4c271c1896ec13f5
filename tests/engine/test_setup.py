"""Line-ups and the set-up."""

import pickle

import pytest
from support.table import rules

from cityscape import CityscapeError
from cityscape.bots.random_bot import RandomBot
from cityscape.engine.game import Cityscape
from cityscape.play.luck import Luck
from cityscape.play.timeline import Timeline
from cityscape.table import generator
from cityscape.table.actions import first

FOUR = ["Ericston+Aeres", "Sangfroid+Nautingham"]


def set_up(game, index=0):
    timeline = Timeline(game, Luck(1, index))
    timeline.forward("phase", RandomBot())
    return timeline


def regions(timeline):
    return [city.hex // 7 for city in timeline.state.position.cities]


def test_four_cities_start_with_4_3_1_and_leave_20_dice_in_the_pile():
    position = set_up(Cityscape(teams=FOUR)).state.position
    assert {generator.text(city.dice) for city in position.cities} == {"[4][3][1]"}
    assert (position.pile, sorted(filter(None, position.pips))) == (20, [1, 1, 1, 1])


def test_the_starting_dice_the_pickups_and_the_box_are_settings():
    ruleset = rules(starting_dice=(6, 3), starting_pickups=0, resource_dice=30)
    position = set_up(Cityscape(ruleset, FOUR)).state.position
    assert {generator.text(city.dice) for city in position.cities} == {"[6][3]"}
    assert (position.pile, any(position.pips)) == (22, False)


def test_each_city_picks_a_free_open_hex_of_its_region_and_a_hex_beside_it_for_its_1():
    for step in set_up(Cityscape(teams=FOUR)).past()[:-1]:
        state, position = step.state, step.state.position
        city = position.cities[state.player(state.legal_actions()[0])]
        if "start on" in step.onward.text:
            near = range(21 * city.seat, 21 * city.seat + 7)
        else:
            near = [at for at in range(49) if position.grid.distance(at, city.hex) == 1]
        taken = [other.hex for other in position.cities]
        free = [at for at in near if position.board.shows[at] > 0 and at not in taken]
        offered = [first(action) for action in state.legal_actions()]
        assert offered == [at for at in free if not position.pips[at]]


@pytest.mark.parametrize(
    ("index", "starter", "ends"),
    [(0, 0, [0, 0, 3, 3]), (1, 1, [0, 0, 3, 3]), (2, 0, [3, 3, 0, 0]), (3, 1, [3, 3, 0, 0])],
)
def test_the_seat_that_plays_first_places_first_and_a_run_swaps_ends(index, starter, ends):
    timeline = set_up(Cityscape(teams=FOUR), index)
    assert (timeline.root.state.actor(), timeline.state.actor()) == (starter, starter)
    assert regions(timeline) == ends


def test_three_players_start_on_the_centres_of_alternate_outer_regions_of_the_flower():
    position = set_up(Cityscape(seats=3)).state.position
    a, b, c = (city.hex for city in position.cities)
    assert (position.grid.layout, [a % 7, b % 7, c % 7]) == ("flower", [0, 0, 0])
    assert {position.grid.distance(*pair) for pair in ((a, b), (b, c), (a, c))} == {5}


def test_three_players_cycle_through_all_six_orders():
    game = Cityscape(seats=3)
    assert len({tuple(game.start(Luck(0, index)).position.order) for index in range(6)}) == 6


@pytest.mark.parametrize(
    ("settings", "seats", "layout"),
    [
        ({}, [0, 0, 1, 1], "strip"),
        ({"cities_per_seat": 1, "layout": "flower"}, [0, 1], "flower"),
        ({"cities_per_seat": 3}, [0, 0, 0, 1, 1, 1], "strip"),
        ({"seats": 3}, [0, 1, 2], "flower"),
    ],
)
def test_the_settings_give_the_seats_their_cities_and_the_layout(settings, seats, layout):
    position = Cityscape(rules(**settings)).start(Luck(0)).position
    assert ([city.seat for city in position.cities], position.grid.layout) == (seats, layout)


def test_three_players_use_their_own_layout_setting():
    data = rules().to_data()
    data["layouts"]["other"] = {**data["layouts"]["flower"], "three_starts": [2, 4, 6]}
    ruleset = type(rules()).from_data(data).change(three_player_layout="other")
    assert regions(set_up(Cityscape(ruleset, seats=3))) == [2, 4, 6]


def test_cities_are_dealt_at_random_with_no_city_twice():
    game = Cityscape()
    dealt = [[name for name, _ in game.players(game.start(Luck(0, i)))] for i in range(40)]
    assert all(len(set(names)) == 4 for names in dealt)
    assert {names[0] for names in dealt} == set(game.rules.cities)


def test_the_map_does_not_depend_on_the_line_up():
    games = Cityscape(), Cityscape(rules(dice_cap=5), FOUR)
    assert games[0].deal_map(Luck(7)).shows == games[1].deal_map(Luck(7)).shows


@pytest.mark.parametrize(
    "teams",
    [
        "ericston + biome 6 vs Aeres",
        [["Ericston", "Biome 7"], "AERES"],
        ["Ericston&Biome7", "Aeres"],
    ],
)
def test_teams_are_read_as_people_write_them(teams):
    assert Cityscape(teams=teams).teams == (("Ericston", "Biome 7"), ("Aeres",))


@pytest.mark.parametrize(
    ("line_up", "message"),
    [
        ({"teams": ["Ericstn", "Aeres"]}, "Did you mean 'Ericston'"),
        ({"teams": ["Aeres", "aeres"]}, "Aeres is named twice"),
        ({"teams": ["Aeres+", "Ericston"]}, "lacks a City's name"),
        ({"teams": ["Aeres"]}, "2 seats or 3, not 1"),
        ({"teams": ["Aeres+Ericston", "Sangfroid", "Biome 7"]}, "no alliances"),
        ({"teams": FOUR, "seats": 3}, "3 seats but 2 teams"),
        ({"seats": 4}, "Four players form two alliances"),
        ({"seats": -1}, "not -1"),
        ({"seats": 10**12}, "2 seats or 3"),
        ({"dice": {"Aeres": "Open Fire"}}, "six|6"),
    ],
)
def test_a_wrong_line_up_is_refused(line_up, message):
    with pytest.raises(CityscapeError, match=message):
        Cityscape(**line_up)


def test_a_city_can_start_with_another_die_and_the_game_survives_pickling():
    game = Cityscape(teams=FOUR, dice={"aeres": "Highrise>3" + " | Broadside" * 5})
    sides = pickle.loads(pickle.dumps(game)).start(Luck(0)).position.cities[1].sides
    assert [(side.face.name, side.towards) for side in sides[:2]] == [
        ("Highrise", (3,)),
        ("Broadside", ()),
    ]
