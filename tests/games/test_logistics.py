import pytest
from support.conformance import check_game, check_spots

from cityscape import CityscapeError, Design, Match, simulate
from cityscape.games.logistics.grid import grid_of
from cityscape.play.luck import Luck

GAME = Design.load("logistics")
FIELD = ["gggggggg"] * 5
RIVAL = "pedestrian of player 2 on h5"


def table(*pieces, rows=FIELD, **changes):
    world = {"world.made": "written", "world.map": rows}
    rival = [RIVAL] * all("player 2" not in it or "gate" in it or "air" in it for it in pieces)
    return Match(GAME.change(world | changes, pieces=[*pieces, *rival]))


def play(match, moves):
    for move in moves.split("; "):
        match.play(move)
    return match


def can(match, words):
    return any(words in it for it in match.legal())


def next_round(match):
    now = match.round
    while match.round == now and not match.over:
        match.play(match.legal()[0])  # selects a unit, or ends its turn
    return match


def walkers(player, squares):
    return [f"pedestrian of player {player} on {it}" for it in squares.split()]


def group(match, squares):
    first, *rest = squares.split()
    return play(match, "; ".join([f"select {first}", *(f"add {it}" for it in rest)]))


def run_east(match, start="a"):
    columns, steps = "abcdefgh"["abcdefgh".index(start) :], 0
    while can(match, move := f"{columns[steps]}1 moves to {columns[steps + 1]}1"):
        match.play(move)
        steps += 1
    return steps


@pytest.mark.parametrize(
    ("kind", "tiles"), [("pedestrian", [2, 1, 1]), ("car", [4, 2, 1]), ("train", [5, 5, 5])]
)
def test_units_go_as_far_as_the_text_says(kind, tiles):
    pieces = [f"{kind} of player 1 on a1", *(f"track on {it}1" for it in "abcdefgh")]
    tables = [table(*pieces, rows=[letter * 8] * 5).play("select a1") for letter in "gmd"]
    assert list(map(run_east, tables)) == tiles


def test_the_tile_that_is_left_sets_the_cost():
    match = table("car of player 1 on a1", rows=["gdgggggg"] * 5)
    assert play(match, "select a1; a1 moves to b1").position()["power"]["b1"] == 7
    assert match.play("b1 moves to c1").position()["power"]["c1"] == 1


def test_a_train_keeps_to_the_track():
    match = table("train of player 1 on a1", "track on a1", "track on b2").play("select a1")
    assert [it for it in match.legal() if "moves" in it] == ["Player 1: a1 moves to b2"]


@pytest.mark.parametrize(
    ("doubles", "lost"), [(False, [1, 1, 2, 2, 3, 3]), (True, [1, 1, 2, 2, 4, 4])]
)
def test_a_load_takes_power_at_once_and_dropping_gives_it_back(doubles, lost):
    match = table(*walkers(1, "a1"), "30 stone on b1", load_doubles=doubles).play("select a1")
    assert [5 - match.play("picks up 1 stone").position()["power"]["a1"] for _ in lost] == lost
    assert match.play("drops 6 stone on a2").position()["power"]["a1"] == 5


def test_no_unit_takes_on_more_than_its_power_left():
    match = table(*walkers(1, "a1"), "30 stone on b1").play("select a1")
    assert can(match, "picks up 10 stone")
    play(match, "moves to a2; picks up 6 stone")
    assert not can(match, "picks up")
    assert not can(match, "moves")


def test_gathering_is_a_pedestrians_whole_turn():
    match = table(*walkers(1, "a1"), "car of player 1 on a3", rows=["mmmmmmmm"] * 5)
    assert play(match, "select a1; gathers stone").position()["loads"] == {"a1": "1 stone"}
    assert not can(match, "moves")
    assert not can(match, "gathers")
    assert not can(match.back().play("moves to b1"), "gathers")
    assert not can(match.go_to(0).play("select a3"), "gathers")


def test_a_gatherer_stockpiles_for_anybody():
    match = table(*walkers(1, "f5"), "3 wood on g5", "1 stone on g5")
    next_round(next_round(play(match, "select f5; builds gatherer on g5")))
    assert match.position()["piles"] == {"g5": "3 wood"}
    play(match, "select f5; end; select h5; picks up 3 wood")
    assert match.position()["loads"] == {"h5": "3 wood"}


def test_a_unit_is_built_from_a_pile_and_waits_for_the_next_round():
    match = table(*walkers(1, "a1"), "3 wood on b1", "2 stone on a2").play("select a1")
    assert not can(match, "builds pedestrian")
    play(match, "picks up 2 stone; drops 2 stone on b1; builds pedestrian on b1")
    assert (match.position()["piles"], match.scores["Player 1"]) == ({}, 2)
    assert not can(match, "add b1")
    assert play(match, "end; select h5; end").round == 2
    assert can(match, "select b1")


@pytest.mark.parametrize(("letter", "left"), [("g", 8), ("m", 7), ("d", 5)])
def test_track_costs_more_off_the_grass_and_airports_need_grass(letter, left):
    match = table(*walkers(1, "a1"), "9 wood on b1", "9 stone on b1", rows=[letter * 8] * 5)
    assert can(match.play("select a1"), "builds airport") == (letter == "g")
    next_round(match.play("builds track on b1")).play("select a1")
    assert match.position()["piles"] == {"b1": f"{left} wood, 9 stone"}
    assert not can(match, "builds fence")
    assert can(match, "builds pedestrian")


@pytest.mark.parametrize(("kind", "steps"), [("pedestrian", [1, 2, 2]), ("car", [1, 1, 4])])
def test_a_fence_breaks_progress(kind, steps):
    match, column = table(f"{kind} of player 1 on a1", "fence on b1"), 0
    for expected in steps:
        here = "abcdefgh"[column]
        assert run_east(match.play(f"select {here}1"), here) == expected
        column += expected
        next_round(match)


def test_a_gate_is_a_fence_unless_its_owner_opens_it():
    assert run_east(table("car of player 1 on a1", "gate of player 1 on b1").play("select")) == 4
    match = table("car of player 1 on a1", "gate of player 2 on b1")
    assert play(match, "select; moves to b1").legal() == ["Player 2: allow", "Player 2: refuse"]
    assert run_east(match.play("allow"), "b") == 3
    assert run_east(match.go_to(2).play("refuse"), "b") == 0


def test_another_players_unit_gives_and_takes_only_by_consent():
    match = table(*walkers(1, "g5"), "2 oil on g5")
    play(match, "select; picks up 2; gives 1 oil to h5; allow; takes 1 oil from h5; refuse")
    assert match.position()["loads"] == {"g5": "1 oil", "h5": "1 oil"}
    assert not can(match, "takes")


AIRLINE = ["plane of player 1 on a1", "airport of player 1 on a1"]


def test_a_plane_burns_fuel_for_the_shortest_way_and_refuels_to_fly_on():
    stops = ["airport of player 1 on e3", "4 oil on e4", "fence on c2"]
    match = table(*AIRLINE, *stops, "4 oil on a2").play("select a1")
    assert not can(match, "flies")
    play(match, "picks up 4 oil; flies to e3")
    assert not can(match, "flies")
    assert play(match, "picks up 4 oil; flies to a1").position()["fuel burnt"] == 8


def test_a_plane_lands_only_by_leave_of_the_airports_owner():
    match = table(*AIRLINE, "airport of player 2 on c1", "9 oil on a2")
    play(match, "select a1; picks up 9 oil; flies to c1; refuse")
    assert match.position()["group"] == ["a1"]
    assert not can(match, "flies")
    assert match.back().play("allow").position()["group"] == ["c1"]


def test_a_plane_that_is_not_fed_unloads():
    match = table(*AIRLINE, "3 oil on a2", "11 stone on a2")
    play(match, "select a1; picks up 3 oil; picks up 11 stone")
    assert match.position()["loads"] == {"a1": "11 stone, 1 oil"}
    assert next_round(match).position()["loads"] == {"a1": "6 stone"}
    assert next_round(match).position()["piles"]["a1"] == "11 stone"


def test_a_single_file_must_zigzag():
    match = group(table(*walkers(1, "a2 a3 a4")), "a2 a3 a4")
    assert not can(match, "a2 moves to a1")
    play(match, "a4 moves to b3; a3 moves to b2; a2 moves to b1")
    assert match.position()["group"] == ["b1", "b2", "b3"]


def test_a_double_file_goes_straight():
    match = group(table(*walkers(1, "a2 b2 a3 b3 a4 b4")), "a2 b2 a3 b3 a4 b4")
    for step in ("b2 b1", "b3 b2", "b4 b3", "a2 a1", "a3 a2", "a4 a3"):
        match.play(step.replace(" ", " moves to "))
    assert match.position()["group"] == ["a1", "b1", "a2", "b2", "a3", "b3"]


def test_a_group_cannot_pass_a_single_gate():
    wall = ["fence on c1", "gate of player 1 on c2", "fence on c3"]
    match = group(table("car of player 1 on b2", "car of player 1 on b1", *wall), "b2 b1")
    assert not can(match.play("b2 moves to c2"), "c2 moves to d")


def test_capture_needs_a_majority_over_all_who_stand_together():
    match = table(*walkers(1, "a1 a2 a3"), *walkers(2, "b2 c2"))
    assert not can(group(match, "a1 a2"), "capture")
    assert play(match, "add a3; capture b2").scores == {"Player 1": 3, "Player 2": 0}


def test_a_prison_holds_its_captives_until_they_are_released():
    match = table(*walkers(1, "a1 a2 c1 c3 e1 e3"), *walkers(2, "b2 d2"))
    play(match, "select a1; add a2; capture b2; a2 moves to a3; add c1; add c3; capture d2")
    assert play(match, "add e1; add e3; end").round == 2
    assert len(match.play("select e3").position()["group"]) == 8
    assert not can(match, "release b2")  # the chain would break
    assert match.play("disband").scores == {"Player 1": 6, "Player 2": 2}


def test_a_captive_is_escorted_and_then_released():
    match = group(table(*walkers(1, "a1 a2"), *walkers(2, "b2")), "a1 a2")
    play(match, "capture b2; b2 moves to b3; release b3")
    assert "pedestrian of player 2 on b3" in match.position()["units"]


def test_a_captive_is_not_robbed():
    match = table(*walkers(1, "a1 a2"), *walkers(2, "b2"), "1 oil on a1")
    play(match, "select a1; picks up 1; gives 1 oil to b2; allow; add a2; capture b2")
    for theft in ("a1 takes 1 oil from b2", "b2 drops 1 oil on a1", "b2 gives 1 oil to a2"):
        assert play(match, f"{theft}; refuse").position()["loads"] == {"b2": "1 oil"}
        match.back().back()


def test_the_captors_become_the_captives():
    match = table(*walkers(1, "a1 a2 a3 a4 a5 c2 c3"), *walkers(2, "d1 d2 d3"))
    group(play(match, "select a1; end"), "d1 d2 d3")
    next_round(play(match, "capture c2; end"))
    assert match.scores == {"Player 1": 5, "Player 2": 3}
    play(group(match, "a1 a2 a3 a4 a5"), "a1 moves to b2; capture c2")
    assert match.scores == {"Player 1": 7, "Player 2": 0}
    assert len(match.position()["group"]) == 10


def test_allies_act_on_one_turn_and_share_freely():
    match = play(table(*walkers(1, "g5")), "select; ally with h5; allow")
    play(match, "h5 gathers wood; g5 takes 1 wood from h5; end")
    assert (match.round, match.position()["loads"]) == (2, {"g5": "1 wood"})
    assert match.scores == {"Player 1": 1, "Player 2": 1}


def test_players_take_turns_a_unit_at_a_time():
    match = table(*walkers(1, "a1 a3 a5"), *walkers(2, "d1"), *walkers(3, "g1 g3"), players=3)
    next_round(match)
    assert [it.action[7] for it in match.log if "select" in it.action] == list("123131")


def lay(match, tiles):
    for terrain, square in map(str.split, tiles.split(", ")):
        play(match, f"tile is {terrain}; lay {terrain} on {square}")
    return match


def test_a_tile_gains_by_its_like_and_loses_by_others_but_never_under_0():
    match = lay(Match(GAME), "grass a1, grass b1, grass a2").play("tile is desert")
    assert match.position()["world points"] == [2, 1]
    assert not can(match, "on b2")
    assert can(match, "on i7")
    assert match.play("lay desert on c1").position()["world points"] == [2, 0]


def test_a_player_who_cannot_lay_draws_until_they_can():
    match = lay(Match(GAME.change({"world.width": 2, "world.height": 2})), "grass a1")
    play(match, "tile is desert; tile is grass")
    assert not can(match, "desert")
    assert match.play("lay grass on b1").position()["hands"] == [[], ["desert"]]


def test_face_down_tiles_turn_up_around_a_unit():
    match = Match(GAME.change({"world.made": "hidden"})).play("start on a1")
    for terrain in ("desert", "grass", "grass", "mountain"):
        match.play(terrain)
    assert match.position()["map"][:3] == ["dg???????", "gm???????", "?????????"]


def test_bases_lie_apart():
    match = Match(GAME.change({"world.made": "dealt"})).play("start on a1")
    assert (can(match, "on d4"), can(match, "on e1")) == (False, True)


def test_regions_join_by_sides():
    assert grid_of(3, 2).regions("ggdmdg") == [2, 1, 1, 1, 1]


@pytest.mark.parametrize(
    ("goal", "pieces", "moves"),
    [
        ({"kind": "units", "units": 2}, ["3 wood on b1", "2 stone on b1"], "builds pedestrian"),
        ({"kind": "value", "value": 6}, [], "gathers"),
        ({"kind": "resource"}, ["99 oil on a1", "1 oil on b1"], "picks up 1 oil from b1"),
        ({"kind": "flag"}, walkers(2, "b1"), "picks up 1 flag 2; drops 1 flag 2 on a1"),
        ({"kind": "king"}, [*walkers(1, "a2"), *walkers(2, "b1")], "add a2; capture b1"),
    ],
)
def test_each_goal_ends_the_game(goal, pieces, moves):
    match = play(table(*walkers(1, "a1"), *pieces, goal=goal), f"select a1; {moves}")
    assert match.result.winner == "Player 1"


def test_the_last_round_decides_only_a_sandbox():
    for kind, winner in (("sandbox", "Player 1"), ("units", None)):
        match = table("car of player 1 on a1", rounds=1, goal={"kind": kind})
        assert next_round(match).result.winner == winner


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"world.width": 500}, "width"),
        ({"world.map": ["gg", "gg"]}, "together"),
        ({"world.made": "written", "world.map": ["gg", "gx"]}, "Row 2"),
        ({"world.made": "written", "world.map": ["gg", "g"]}, "needs 2 letters"),
        ({"units": {"car": {"cost": {"gold": 1}}}}, "Choose from wood, stone, oil"),
        ({"buildings.fence.cost.wood": 0}, "at least one"),
        ({"first_unit": "plane"}, "on land"),
        ({"terrain.desert.letter": "g"}, "letter of its own"),
        ({"pieces": ["fence on a1"]}, "known map"),
    ],
)
def test_bad_settings_are_refused(changes, message):
    with pytest.raises(CityscapeError, match=message):
        GAME.change(changes)


@pytest.mark.parametrize(
    ("piece", "message"),
    [
        ("car at a1", "Write it as"),
        ("tank of player 1 on a1", "Choose from"),
        ("car on a1", "takes a player"),
        ("car of player 3 on a1", "1 to 2"),
        ("fence on z9", "a1 to h5"),
        ("train of player 1 on a1", "track"),
        ("car of player 1 on h5", "room for one"),
    ],
)
def test_bad_pieces_are_refused(piece, message):
    with pytest.raises(CityscapeError, match=message):
        table(piece)


SMALL = {"world.width": 4, "world.height": 3, "rounds": 3, "actions": 6}
CROWD = [*walkers(1, "a1 a2 b1"), *walkers(2, "b2"), *walkers(3, "c2 c3"), "9 oil on b2"]
CROWD += ["plane of player 2 on c1", "airport of player 2 on c1", "airport of player 1 on a3"]
CROWD += ["gate of player 3 on b3", "9 wood on d2", "9 stone on d2"]
WRITTEN = {"world.made": "written", "world.map": ["gggm", "gdgm", "ggdd"], "players": 3}


@pytest.mark.parametrize(
    "changes",
    [
        {"players": 4},
        {"world.made": "hidden", "goal.kind": "flag"},
        {"world.made": "dealt", "goal.kind": "sandbox"},
        WRITTEN | {"pieces": CROWD},
    ],
)
def test_variants_keep_the_protocol(changes):
    check_game(GAME.change(SMALL | changes), Luck(3))
    check_spots(GAME.change(SMALL | changes), Luck(1))


def test_the_heuristic_bot_beats_random():
    assert simulate(bots=["heuristic", "random"], games=10, rules=GAME, jobs=1).wins[0] >= 9
