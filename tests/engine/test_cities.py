"""The six City cards."""

from collections import Counter

import pytest
from support.table import Table, damage_by_distance

from cityscape.engine.game import Cityscape
from cityscape.play.luck import Luck


@pytest.mark.parametrize(
    ("name", "counts", "unique"),
    [
        ("Ericston", [2, 2, 2], ["Double Time", "Pathfind"]),
        ("Biome 6", [1, 2, 3], ["Forcefield", "Fusion"]),
        ("Sangfroid", [3, 1, 2], ["Cloud Breaker", "Tracking Shot"]),
        ("Nautingham", [2, 2, 2], ["Omni", "Sunder"]),
        ("Aeres", [2, 3, 1], ["Burners", "Carpet Bomb"]),
        ("The Cassandra", [3, 2, 1], ["Express", "Trail Blaze"]),
    ],
)
def test_each_city_has_its_starting_die_and_its_two_unique_faces(name, counts, unique):
    other = "Aeres" if name == "Ericston" else "Ericston"
    city = Cityscape(teams=[name, other]).start(Luck(0)).position.cities[0]
    faces = Counter(side.face.name for side in city.sides)
    assert [faces["Open Fire"], faces["Barriers"], faces["Stockpile"]] == counts
    assert sorted(face.name for face in city.rules.unique_faces) == unique


@pytest.mark.parametrize(
    ("name", "owner", "left"),
    [
        ("Ericston", {}, "[4]"),
        ("Ericston", {"Blue": "E4"}, "[2]"),
        ("Nautingham", {}, "[3]"),
        ("Nautingham", {"Blue": "E4"}, "[3]"),
    ],
)
def test_ericston_and_nautingham_have_their_own_prices_for_developing(name, owner, left):
    table = Table(f"{name} E4 [6]", "Blue E8", developed=owner).city_phase()
    assert table.play("Develop").dice(name) == left


def developing(them):
    return Table("Ericston E4 [6]", them).city_phase().play("Develop")


def test_ericston_picks_brawl_or_armor_after_developing():
    brawl, armor = (
        developing("Blue E6").play("choose option 1"),
        developing("Blue E6").play("choose option 2"),
    )
    assert (brawl.dice("Blue"), brawl["Ericston"].armor) == ("[4][3]", 0)
    assert (armor.dice("Blue"), armor["Ericston"].armor) == ("[4][3][1]", 1)


@pytest.mark.parametrize("them", ["Blue E7", "Aeres E6"])
def test_ericston_takes_the_armor_when_brawl_is_out_of_range(them):
    assert developing(them)["Ericston"].armor == 1


def test_ericston_need_not_develop():
    assert Table("Ericston E4", "Blue E8").city_phase().can("End turn")


@pytest.mark.parametrize(("cap", "after"), [(6, "[6]" * 6 + "[2]"), (5, "[6]" * 6)])
def test_biome_7_holds_one_die_more_than_the_cap(cap, after):
    table = Table("Biome 7 E4 " + "[6]" * 6, "Blue E8", loose={"E4": 2}, dice_cap=cap)
    assert table.city_phase().play("End turn").dice("Biome 7") == after


@pytest.mark.parametrize(
    ("dice", "after"), [("[1]", "[1]"), ("[1][1][1]", "[2][1][1]"), ("[1]" * 4, "[2][2][1][1]")]
)
def test_biome_7_charges_half_its_dice_rounded_down_at_the_end_of_its_turn(dice, after):
    table = Table(f"Biome 7 E4 {dice}", "Blue E8", phases=()).city_phase().play("End turn")
    assert table.dice("Biome 7") == after
    assert table.play("End turn").dice("Biome 7") == after


def test_biome_7_counts_the_die_that_it_has_just_picked_up():
    table = Table("Biome 7 E4 [1]", "Blue E8", loose={"E4": 1}).city_phase().play("End turn")
    assert table.dice("Biome 7") == "[2][1]"


@pytest.mark.parametrize(
    ("face", "dealt"),
    [
        ("Open Fire", {1: 3, 2: 3, 3: 4, 4: 4}),
        ("Broadside", {1: 5, 2: 5, 3: 6}),
        ("Cloud Breaker", {1: 4, 2: 4, 3: 5, 4: 5, 5: 5}),
    ],
)
def test_sangfroid_has_1_more_range_and_1_more_damage_from_distance_3(face, dealt):
    assert damage_by_distance("Sangfroid", face) == dealt


def test_sangfroids_range_bonus_is_not_only_for_attacks():
    assert Table("Sangfroid E2 + Pink E6", "Blue E8").roll("Support").can("Pink: Charge")


def test_sangfroids_damage_bonus_leaves_crashes_alone():
    table = Table("Sangfroid E2", "Blue E5 [6]", lakes="E6").roll("Evict")
    assert table.play("Push Blue to E6").dice("Blue") == "[4]"


@pytest.mark.parametrize(
    ("name", "hexes"), [("Red", "A5"), ("Sangfroid", "A5 B3"), ("Aeres", "A5 B3 B4")]
)
def test_sangfroid_enters_lakes_and_aeres_mountains_too(name, hexes):
    assert Table(f"{name} A4", "Blue E8", lakes="B3", mountains="B4").city_phase().reach() == hexes


def test_any_of_nautinghams_moves_may_ram():
    assert Table("Nautingham E4", "Blue E5").roll("Raze").can("ram")
    assert not Table("Red E4", "Blue E5").roll("Raze").can("ram")


def test_evict_is_an_attack_on_aeres_and_support_is_not():
    assert not Table("Red E4", "Aeres E6").roll("Evict").can("Push")
    assert Table("Red E4 + Aeres E7", "Blue A4").roll("Support").can("Aeres: Charge")


def test_not_even_aeres_shares_a_hex_or_develops_an_obstacle():
    table = Table("Aeres E4", "Blue E5", mountains="E4").city_phase()
    assert not table.can("move to E5")
    assert not table.can("Develop")


def test_aeres_spends_1_at_the_end_of_its_turn():
    table = Table("Aeres E4 [1]", "Blue E8").city_phase().play("End turn")
    assert (table.dice("Aeres"), table.over) == ("no dice", False)


def test_aeres_perishes_when_it_cannot_pay_whatever_its_armor():
    table = Table("Aeres E4 no dice", "Blue E8").roll("Barriers").play("End turn")
    assert table["Aeres"].perished


@pytest.mark.parametrize("optional", [False, True])
def test_aeres_may_decline_its_upkeep_only_under_the_switch(optional):
    table = Table("Aeres E4", "Blue E8", optional_upkeep=optional).city_phase().play("End turn")
    assert table.can("perish") == optional


@pytest.mark.parametrize(
    ("tracks", "far"), [("", ""), ("E5", ""), ("E4 E6", ""), ("E5 E6 E7 F5", "E6 F5")]
)
def test_the_cassandra_moves_2_only_when_both_entered_hexes_have_track(tracks, far):
    table = Table("The Cassandra E4", "Blue E8", tracks=tracks).city_phase()
    assert table.reach().split() == sorted(f"D3 D4 E3 E5 F3 F4 {far}".split())


def test_tracks_do_nothing_for_other_cities():
    assert not Table("Red E4", "Blue E8", tracks="E5 E6").city_phase().can("move to E6")


def test_the_cassandra_cannot_move_develop_and_move():
    table = Table("The Cassandra E4 [6]", "Blue E8", tracks="E5 E6").city_phase()
    assert not table.play("move to E5", "Develop").can("move")


def test_the_cassandra_lays_track_for_1_any_number_of_times():
    table = Table("The Cassandra E4 [2]", "Blue E3", lakes="D3", developed={"Blue": "F3"})
    table.city_phase().play("use ability")
    assert table.reach("lay track") == "D4 E5 F3 F4"
    table.play("lay track on E5", "use ability")
    assert table.reach("lay track") == "D4 F3 F4"
    table.play("lay track on F3")
    assert (table.tracks, table.dice("The Cassandra")) == ("E5 F3", "no dice")
    assert not table.can("use ability")


def test_the_cassandra_rams_only_a_city_that_stands_on_track():
    table = Table("The Cassandra E4", "Blue E5 + Teal E3", tracks="E5 E6").city_phase()
    assert (table.can("ram Teal"), table.can("move to E6")) == (False, False)
    table.play("ram Blue to D5")
    assert (table.where("The Cassandra", "Blue"), table.can("move")) == ("E5 D5", False)


def test_the_cassandra_rams_on_its_second_hex_away_from_the_first():
    table = Table("The Cassandra E4", "Blue F5", tracks="E5 F5", lakes="F6").city_phase()
    assert [text.split()[3] for text in table.legal("ram")] == ["F6", "G5", "G6"]
    assert table.play("ram Blue to F6 by way of E5").where("The Cassandra", "Blue") == "E5 F5"
