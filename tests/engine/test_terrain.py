"""Terrain in play. The map is that of `support.table`."""

from fractions import Fraction
from functools import cache

import pytest
from support.table import GRID, Table, at, rules

from cityscape import CityscapeError, Playtest
from cityscape.bots.heuristic import HeuristicBot
from cityscape.effects.survey import survey_sites
from cityscape.play.luck import Luck
from cityscape.playtest.danger.search import DangerSearch
from cityscape.playtest.overlays import danger_by_hex, range_by_hex
from cityscape.table.score import scores
from cityscape.table.terrain import shown

FOREST = "A City here has +1 Armor against attacks"
RUINS = "A Development here is worth 2"
SWAMP = "Spend 1 to leave"
LAVA = "If you end your turn here, take 2 Damage"
TUNNEL = "Zones are adjacent to each other"
RIDGE = "Blocks attacks passing through it"
THORNS = "When a City enters, it takes 1 Damage"
ICE = "A City that enters slides 1 more tile in the same direction"
RAMPART = "Spend 1: Place a Wall on an adjacent tile. Walls count as Mountains"


@cache
def zoned(text, face, ability):
    ruleset = rules().with_terrain("Zone", "Z", text).with_face("New", face)
    return ruleset.with_city("Red", abilities=ability)


def on(text, hexes, red="E4", blue="G8", face="No effect", ability="", number=6, **more):
    """Red and Blue, with these hexes of a terrain called Zone."""
    ruleset, zones = zoned(text, face, ability), {shown("Z", number): hexes}
    return Table(f"Red {red}", f"Blue {blue}", ruleset=ruleset, numbers=zones, **more)


def test_a_forest_covers_a_city_only_while_it_stands_there():
    for hexes, left in (("E6", "[4]"), ("E5", "[3]")):
        table = on(FOREST, hexes, blue="E6 [6]", face="Range 1-3, 3 Damage")
        assert table.roll("New").dice("Blue") == left


def test_the_score_counts_what_each_development_is_worth():
    table = on(RUINS, "E4 E6", developed={"Red": "E4 E5", "Blue": "E6"})
    assert scores(table.position) == [3, 2]
    table["Red"].perished = True
    assert scores(table.position) == [2, 2]


def test_a_hex_s_worth_can_depend_on_what_is_beside_it():
    text = "A Development here is worth 3 if it is adjacent to a Lake"
    table = on(text, "E4 G4", lakes="E5", developed={"Red": "E4", "Blue": "G4"})
    assert scores(table.position) == [3, 1]
    table = on("Adjacent Developments are worth +1", "E4 E6", developed={"Red": "E5 E4"})
    assert scores(table.position) == [4, 0]


def test_a_city_pays_to_leave_and_stays_if_it_cannot():
    table = on(SWAMP, "E4", "E4 [4]").city_phase()
    assert "move to E5 (Spend 1)" in table.legal()
    assert table.play("move to E5").dice("Red") == "[3]"
    assert on(SWAMP, "E4", "E4 no dice").city_phase().legal("move") == []


def test_a_long_move_halts_on_a_costly_hex_and_goes_on_in_its_line():
    table = on(SWAMP, "E4", "E3 [4]", face="Move 3 in a line").roll("New")
    assert not table.can("move to E5")
    assert table.play("move to E4").legal() == [
        "decline to go on",
        "move to E5 (Spend 1)",
        "move to E6 (Spend 1)",
    ]
    assert table.play("move to E6").dice("Red") == "[3]"


def test_a_long_move_goes_round_a_costly_hex_for_nothing():
    table = on("Spend 2 to enter", "E4", "E3 [4]", face="Move 3").roll("New")
    assert table.play("move to E5").dice("Red") == "[4]"


@pytest.mark.parametrize(
    ("text", "after"), [("Ends your move", False), ("Costs 2 Move to enter", False), (THORNS, True)]
)
def test_terrain_can_end_a_move_or_use_it_up(text, after):
    table = on(text, "E5", face="Move 2").roll("New").play("move to E5")
    assert table.can("decline to go on") is after
    assert on(text, "E5").city_phase().can("move to E5") is ("Costs" not in text)


def test_a_push_pays_nothing_but_sets_off_what_entering_does():
    table = on(f"{SWAMP}. Spend 2 to enter. {THORNS}", "E5 E6", blue="E5 [4]").roll("Evict")
    assert table.play("Push Blue to E6").dice("Blue") == "[3]"


def test_a_rammer_pays_for_the_hexes_that_it_leaves_and_takes():
    table = on(f"{SWAMP}. Spend 2 to enter", "E4 E5", "E4 [4]", "E5", "Move 1, Pushing Cities")
    table.roll("New").play("ram Blue to E6")
    assert (table.where("Red", "Blue"), table.dice("Red")) == ("E5 E6", "[1]")


def test_a_fly_over_pays_to_take_off_and_for_nothing_that_it_passes():
    face = "Move 3 in a line, 1 Damage"
    table = on(f"{SWAMP}. {THORNS}", "E4 E5 E6", "E4 [4]", face=face).roll("New")
    assert table.play("fly to E7").dice("Red") == "[3]"
    assert not on("Cannot be flown over", "E5", face=face).roll("New").can("fly to E7")


@pytest.mark.parametrize(
    ("face", "ability"),
    [("Move 1, Ignoring terrain", ""), ("Move 1, ignoring Zones", ""), ("Move 1", "Ignores Zones")],
)
def test_what_ignores_a_terrain_neither_pays_nor_suffers(face, ability):
    table = on(f"Impassable. {SWAMP}. {THORNS}", "E4 E5", "E4 [4]", face=face, ability=ability)
    assert table.roll("New").play("move to E5").dice("Red") == "[4]"


def test_ignoring_one_kind_opens_no_other_but_those_that_count_as_it():
    table = on("Counts as a Lake", "E5", ability="Ignores Lakes", mountains="E3").city_phase()
    assert (table.can("move to E5"), table.can("move to E3")) == (True, False)
    table = on(SWAMP, "E5", face="Move 1, ignoring Zones", mountains="E3").roll("New")
    assert not table.can("move to E3")


def test_the_end_of_a_turn_on_lava_hurts_and_can_kill():
    table = on(LAVA, "E5", "E4 [4]").city_phase().play("move to E5", "End turn")
    assert table.dice("Red") == "[2]"
    assert any(line.startswith("The Zone acts on Red") for line in table.log)
    assert on(LAVA, "E4", "E4 [4]").city_phase().play("move to E5", "End turn").dice("Red") == "[4]"
    assert on(LAVA, "E4", "E4 [1]").city_phase().play("End turn").over


def test_a_city_can_be_barred_from_a_terrain_or_unharmed_by_it():
    assert (
        not on(RUINS, "E5", ability="You cannot enter Zones or Lakes")
        .city_phase()
        .can("move to E5")
    )
    text, ability = f"{LAVA}. {SWAMP}", "You take no Damage from Zones"
    table = on(text, "E4 E5", "E4 [4]", ability=ability).city_phase()
    assert table.play("move to E5", "End turn").dice("Red") == "[3]"


def test_terrain_can_act_on_its_neighbours_and_on_its_owner():
    text = "A City that ends its turn next to it takes 1 Damage"
    assert on(text, "E3 E5", "E4 [4]").city_phase().play("End turn").dice("Red") == "[2]"
    text = "The owner of a Development here Charges 1 at the end of its turn"
    table = on(text, "C3 C5", "E4 [4]", developed={"Red": "C3", "Blue": "C5"})
    assert table.city_phase().play("End turn").dice("Red") == "[5]"


def test_tunnels_join_for_a_move_but_not_for_range_or_a_ram():
    assert on(TUNNEL, "E4 A4").city_phase().play("move to A4").where("Red") == "A4"
    assert on(TUNNEL, "E4 A4", "E3", face="Move 3").roll("New").can("move to A5")
    table = on(TUNNEL, "E4 A4", blue="A4 [4]", face="Range 1, 2 Damage, Move 1, Pushing Cities")
    assert (table.roll("New").legal("A4"), table.legal("ram")) == ([], [])
    assert table.dice("Blue") == "[4]"


@pytest.mark.parametrize(
    ("ridges", "blue", "hit"),
    [("E5", "E6", False), ("E4 E6", "E6", True), ("E5", "F5", True), ("E5 F4", "F5", False)],
)
def test_a_ridge_blocks_an_attack_unless_an_equally_straight_way_is_clear(ridges, blue, hit):
    assert GRID.distance(at("E4"), at(blue)) == 2
    table = on(RIDGE, ridges, blue=f"{blue} [4]", face="Range 1-3, 1 Damage").roll("New")
    assert (table.dice("Blue") == "[3]") is hit
    assert (at(blue) in range_by_hex(table.position, 0)) is hit


def test_sight_is_the_same_from_both_ends():
    for a in range(0, GRID.size, 3):
        for b in range(a):
            there, back = GRID.sight_lines(a, b), GRID.sight_lines(b, a)
            assert sorted(map(sorted, there)) == sorted(map(sorted, back))


@pytest.mark.parametrize(
    ("text", "where", "left"),
    [
        ("Counts as a Mountain", "E5", "[4]"),
        ("Impassable. Crashing into it deals 4 Damage", "E5", "[2]"),
        ("Counts as a Lake. Crashing into it deals no Damage", "E5", "[6]"),
        ("A City Pushed into it takes 3 Damage", "E6", "[3]"),
        (ICE, "E7", "[6]"),
    ],
)
def test_what_a_push_into_it_does(text, where, left):
    table = on(text, "E6", blue="E5 [6]").roll("Evict").play("Push Blue to E6")
    assert (table.where("Blue"), table.dice("Blue")) == (where, left)


def test_a_push_into_a_chasm_kills():
    table = on("Impassable. A City Pushed into it perishes", "E6", blue="E5").roll("Evict")
    assert table.play("Push Blue to E6").over


def test_a_city_slides_until_it_leaves_the_ice_or_is_blocked():
    assert on(ICE, "E5 E6").city_phase().play("move to E5").where("Red") == "E7"
    assert on(ICE, "E5 E6", mountains="E7").city_phase().play("move to E5").where("Red") == "E6"


def test_only_a_city_that_meets_the_condition_enters():
    text = "Only Cities with at least 3 dice may enter"
    assert on(text, "E5").city_phase().can("move to E5")
    assert not on(text, "E5", "E4 [6][6]").city_phase().can("move to E5")


def test_a_condition_makes_a_hex_differ_from_city_to_city():
    text = "Spend 2 to enter, unless you are coming from another Zone"
    assert on(text, "E5", "E4 [4]").city_phase().play("move to E5").dice("Red") == "[2]"
    assert on(text, "E4 E5", "E4 [4]").city_phase().play("move to E5").dice("Red") == "[4]"
    text = "Cannot be Developed unless you own an adjacent Development"
    assert not on(text, "E4").city_phase().can("Develop E4")
    assert on(text, "E4", developed={"Red": "E5"}).city_phase().can("Develop E4")


def test_a_push_off_a_hex_is_no_push_onto_it():
    for hexes, left in (("E5", "[4]"), ("E6", "[6]")):
        table = on("A City Pushed off it takes 2 Damage", hexes, blue="E5 [6]").roll("Evict")
        assert table.play("Push Blue to E6").dice("Blue") == left


def test_terrain_bars_or_prices_a_development():
    assert not on("Cannot be Developed", "E4").city_phase().can("Develop E4")
    table = on("Developing here costs 1 less", "E4", "E4 [6]").city_phase()
    assert table.play("Develop E4").dice("Red") == "[4]"


def test_a_survey_goes_by_a_hex_s_number_unless_its_terrain_bars_it():
    def sites(text, number):
        position = on(text, "E5", number=number).position
        return [GRID.names[it] for it in survey_sites(position, position.cities[0], 3)]

    assert sites(SWAMP, 3) == ["E5"]
    assert "E5" not in sites(SWAMP, 0) + sites("Cannot be Surveyed", 3)


def test_a_card_s_wall_is_a_mountain_in_this_game_alone():
    table = on(SWAMP, "E3", "E4 [4]", "D3", RAMPART, loose={"F4": 1}, developed={"Blue": "F3"})
    before = table.roll("New").state.clone()
    table.play("Spend 1 from [4]")
    assert table.reach("place Wall") == "D4 E5"
    other = table.state.clone()
    table.play("place Wall on E5")
    other.apply(next(it for it in other.legal_actions() if "D4" in other.describe(it)))
    assert not table.can("move to E5")
    assert other.key() != table.state.key()
    assert before.position.board.terrain(at("E5")) == "open"


def test_removed_terrain_leaves_an_open_hex_with_its_number():
    table = on(SWAMP, "E3", face="Remove an adjacent Mountain", mountains="E5").roll("New")
    assert table.play("move to E5").can("Develop E5")
    table = on(SWAMP, "E3", face="Turn an adjacent Zone into a Lake").roll("New")
    assert (table.position.board.terrain(at("E3")), table.position.board.number(at("E3"))) == (
        "Lake",
        6,
    )


def test_thin_ice_breaks_where_the_city_stood():
    table = on("When you leave this tile, it becomes a Lake", "E4").city_phase().play("move to E5")
    assert [table.position.board.terrain(at(it)) for it in ("E4", "E5")] == ["Lake", "open"]


def test_danger_counts_the_lava_that_the_turn_ends_on():
    table = on(LAVA, "E5", "E4 [1]").city_phase()
    chances = dict(danger_by_hex(table.position, 0, rerolls=False))
    assert (chances[at("E5")], chances[at("E3")]) == (1, 0)


@pytest.mark.parametrize(
    ("text", "hexes", "blue", "chance"),
    [(TUNNEL, "E5 I6", "I6", 1), (RIDGE, "E5", "E6", 1), (FOREST, "E4", "E6", Fraction(1, 3))],
)
def test_danger_s_shortcuts_hold_on_terrain(text, hexes, blue, chance):
    """Ericston's Brawl deals 1 after a Move and a Develop."""
    ruleset = zoned(text, "No effect", "").change(upgrade_cost="never")
    table = Table("Red E4", f"Ericston {blue} [2]", ruleset=ruleset, numbers={shown("Z", 6): hexes})
    position = table.city_phase().position
    for shortcuts in (True, False):
        search = DangerSearch(position, 0, 1, False, lambda: False, shortcuts)
        assert search.chance(position.clone()) == chance


def played_turn(table):
    bot, rng = HeuristicBot(), Luck(0).bot(0)
    while table.position.turn == 0 and not table.over:
        table.state.apply(bot.choose(table.state, table.state.legal_actions(), rng))
    return table


def test_the_heuristic_bot_seeks_worth_and_shuns_harm():
    usual = played_turn(on("No effect", "A4", "E4 [6][6]").city_phase()).where("Red")
    assert played_turn(on(LAVA, usual, "E4 [6][6]").city_phase()).where("Red") != usual
    assert (
        played_turn(on("Spend 6 to enter", usual, "E4 [6][6]").city_phase()).where("Red") != usual
    )
    assert usual != "E3"
    assert played_turn(on(RUINS, "E3", "E4 [6][6]").city_phase()).owner("E3") == "Red"


def test_a_correction_puts_no_obstacle_under_a_city():
    game = Playtest(["Red", "Blue"], rules=rules(), position={"round": 1})
    with pytest.raises(CityscapeError, match="Red cannot stand on the Lake"):
        game.correct({"terrain": {game.city("Red").hex: "lake"}})


def test_a_game_on_every_kind_of_terrain_is_saved_and_replayed(tmp_path):
    ruleset = rules().with_face("Rampart", RAMPART)
    for letter, text in zip(
        "ABCDEFGH", (FOREST, RUINS, SWAMP, LAVA, TUNNEL, RIDGE, THORNS, ICE), strict=True
    ):
        ruleset = ruleset.with_terrain("Zone" if text == TUNNEL else f"Kind{letter}", letter, text)
    ruleset = ruleset.with_regions(["5 M A1 B2 L C3 D4", "3 M E6 L F2 G4 H1"] * 4)
    dice = {"Red": " | ".join(["Rampart"] * 4 + ["Open Fire"] * 2)}
    ruleset = ruleset.change(round_limit=4)
    game = Playtest(["Red", "Nautingham"], rules=ruleset, dice=dice, bots="random", seed=2).forward(
        "game"
    )
    assert "Wall" in game.position()["terrain"].values()
    game.save(tmp_path / "game.toml")
    again = Playtest.load(tmp_path / "game.toml")
    assert (again.position(), again.map) == (game.position(), game.map)
    resumed = Playtest(
        ["Red", "Nautingham"], rules=ruleset, dice=dice, map=game.map, position=game.position()
    )
    assert resumed.position()["terrain"] == game.position()["terrain"]
