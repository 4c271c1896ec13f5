"""Pull is one file. Everything else learns of it from there."""

from fractions import Fraction

import pytest
from support.manual import ROOT, read
from support.table import Table, at, rules

from cityscape import Die, Playtest
from cityscape.die import roles, yields
from cityscape.playtest.choices import choices_of
from cityscape.playtest.overlays import danger_by_hex
from cityscape.rules import explain, parse_face

HARPOON = "Range 2-4, Pull a City 2 hexes"


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("Range 2-4, Pull a City 1, (→)", "Range 2-4, Pull a City, (→)"),
        ("pull a city 2 r2-4 cost 1", "Spend 1: Range 2-4, Pull a City 2 hexes"),
        ("Range 3 in a line, you may pull an ally", "Range 1-3 in a line, You may Pull an ally"),
        ("Range 1-3, 2 Damage, Pull it", "Range 1-3, 2 Damage, Pull it"),
    ],
)
def test_pull_is_read_and_prints_what_reads_back_the_same(typed, printed):
    face = parse_face("Harpoon", typed)
    assert face.text == printed
    assert parse_face("Harpoon", printed) == face


def test_pull_is_explained():
    assert explain(parse_face("Harpoon", HARPOON)) == [
        "Choose another City 2 to 4 hexes away, and Pull it 2 hexes towards you."
    ]


def test_the_puller_picks_each_nearer_hex():
    table = Table("Red E2", "Blue D5", face=HARPOON).roll("New")
    assert table.legal() == ["Pull Blue to D4", "Pull Blue to E5"]
    table.play("Pull Blue to D4")
    assert table.log[-1] == "Blue is Pulled to D4."
    assert table.legal() == ["Pull Blue to D3", "Pull Blue to E4"]
    assert table.play("Pull Blue to E4").where("Red", "Blue") == "E2 E4"


def test_a_pull_stops_beside_the_puller():
    table = Table("Red E2", "Blue E4", face=HARPOON).roll("New")
    assert (table.where("Red", "Blue"), table.dice("Blue")) == ("E2 E3", "[4][3][1]")


def test_a_pull_into_an_obstacle_is_a_crash_that_ends_it():
    table = Table("Red E2", "Blue E6", mountains="E5", face=HARPOON).roll("New")
    assert "Blue crashes into the Mountain on E5." in table.log
    assert (table.where("Blue"), table.dice("Blue")) == ("E6", "[4][2]")


def test_a_city_in_the_way_is_pushed_on_and_both_crash():
    table = Table("Red E2", "Blue E6 + Teal E5", face=HARPOON).roll("New").play("Pull Blue")
    assert (table.where("Blue", "Teal"), table.dice("Teal")) == ("E5 E4", "[4][2]")
    assert {"Blue is Pulled to E5.", "Teal is Pushed to E4."} <= set(table.log)


def test_nobody_is_forced_to_pull_an_ally():
    table = Table("Red E2 + Pink E5", "Blue E8", face=HARPOON).roll("New")
    assert table.legal() == ["Pull Pink to E4", "decline"]


def test_pull_has_the_range_modifiers_of_an_attack():
    assert Table("Red E2", "Aeres E4", face=HARPOON).roll("New").where("Aeres") == "E4"
    assert Table("Sangfroid E2", "Blue E7", face=HARPOON).roll("New").where("Blue") == "E5"


def test_the_board_offers_a_pull_on_the_hex_where_it_ends():
    table = Table("Red E2", "Blue D5", face=HARPOON).roll("New")
    offered = choices_of(table.state, table.state.legal_actions())
    names = table.position.grid.names
    assert {(names[it.hex], it.mark) for it in offered} == {("D4", "Pull"), ("E5", "Pull")}


def test_the_odds_count_the_hexes_pulled_as_push():
    face = parse_face("Harpoon", HARPOON)
    assert roles(face) == ("push",)
    assert [yields(face, distance=at)["push"] for at in range(1, 6)] == [0, 1, 2, 2, 0]
    die = Die.parse("New" + " | Barriers" * 5, rules(HARPOON))
    assert die.odds().totals["push"].exactly(2) == Fraction(1, 6)


def test_danger_sees_the_crash_that_a_pull_can_cause():
    table = Table("Blue E6", "Red E2", mountains="E5", face=HARPOON)
    table.fit("Red", "New" + " | Barriers" * 5).city_phase()
    assert dict(danger_by_hex(table.position, 0, 2, False))[at("E6")] == Fraction(1, 6)


def test_bots_buy_and_play_it():
    ruleset = rules("Range 1-6, Pull an opponent 3 hexes, (→)")
    games = (Playtest(seed=seed, rules=ruleset, bots="heuristic") for seed in range(20))
    logs = (game.forward("game").log for game in games)
    assert any(": Pull " in line.action for log in logs for line in log)


def test_the_manual_shows_the_file_and_no_other_source_imports_it():
    file = ROOT / "cityscape" / "effects" / "pull.py"
    assert f"```py\n{read(file)}```" in read(ROOT / "docs" / "architecture.md")
    sources = [it for top in ("cityscape", "widgets") for it in (ROOT / top).rglob("*.py")]
    assert [it for it in sources if "effects.pull" in read(it)] == []
