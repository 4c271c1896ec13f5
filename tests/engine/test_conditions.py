"""Conditions, counts, and what a City remembers."""

import pytest
from support.turns import Turns

RETALIATE = "Range 1-3, 2 Damage. If you took Damage last turn, deal 4 instead"
THREE = ("Red E4 [6][6]", "Blue E6 [6][6]", "Gold E2 [6][6]")


@pytest.mark.parametrize(("dice", "armor"), [("[6][6]", 5), ("[1][1][1]", 2)])
def test_otherwise_happens_only_when_the_condition_fails(dice, armor):
    text = "If you have 2 or fewer resource dice, +5 Armor. Otherwise +2 Armor"
    assert Turns(f"Red E4 {dice}", "Blue E6", face=text).resolve()["Red"].armor == armor


def test_a_condition_about_the_target_is_judged_for_each_target():
    text = "Range 1-3, 2 Damage. If the target has no Armor, +2 Damage"
    table = Turns("Red E4", "Blue E6 + Teal E2", face=text)
    table["Teal"].armor = 1
    assert table.resolve().legal() == ["attack Blue for 4 Damage", "attack Teal for 2 Damage"]


@pytest.mark.parametrize(("dice", "own"), [("[6][3]", "[6][1]"), ("[6][4]", "[6]")])
def test_a_card_knows_what_its_own_effect_did(dice, own):
    text = "Range 1-2, 3 Damage. If this destroys a resource die, gain a [1]"
    assert Turns("Red E4 [6]", f"Blue E6 {dice}", face=text).resolve().dice("Red") == own


def test_a_count_is_taken_when_its_clause_resolves():
    text = "Develop, Range 1-2, 1 Damage per Development you own"
    table = Turns(face=text, developed={"Red": "A4 A5", "Blue": "B3"})
    assert table.resolve().pips("Blue") == 9


def test_damage_last_turn_counts_for_one_turn():
    table = Turns(face=RETALIATE).next_turn().resolve("Open Fire").next_turn()
    assert table.resolve().pips("Blue") == 8
    assert table.next_turn(2).resolve().pips("Blue") == 6


def test_damage_that_armor_absorbs_was_not_taken():
    table = Turns(face=RETALIATE).resolve("Barriers").next_turn().resolve("Open Fire")
    assert table.next_turn().resolve().pips("Blue") == 10


@pytest.mark.parametrize("waits", [1, 2])
def test_with_three_seats_last_turn_is_all_since_the_citys_own(waits):
    table = Turns(*THREE, face=RETALIATE).next_turn(waits).resolve("Open Fire")
    assert table.next_turn(3 - waits).resolve("New", "attack Blue").pips("Blue") == 8


@pytest.mark.parametrize("seats", [2, 3])
def test_a_target_too_remembers_the_damage_of_last_turn(seats):
    text = "Range 2, 1 Damage. If the target took Damage last turn, deal 3 instead"
    table = Turns(*(*THREE[:2], "Gold A4")[:seats], face=text).resolve()
    assert table.next_turn(seats).resolve().pips("Blue") == 8
    assert table.next_turn(2 * seats).resolve().pips("Blue") == 7


def test_a_die_lost_to_an_attack_was_lost_last_turn():
    table = Turns("Red E4 [6][1]", "Blue E6", face="If you lost a die last turn, +3 Armor")
    assert table.next_turn().resolve("Open Fire").next_turn().resolve()["Red"].armor == 3


@pytest.mark.parametrize("seats", [2, 3])
def test_what_a_city_did_last_turn_is_of_its_own_last_turn(seats):
    table = Turns(*THREE[:seats], face="+2 Armor. If you did not Move last turn, +4 Armor instead")
    assert table.play("move to D4").next_turn(seats).resolve()["Red"].armor == 2
    assert table.next_turn(seats).resolve()["Red"].armor == 4


def test_this_turn_begins_afresh():
    table = Turns(red="At the end of your turn, if you Moved this turn, +2 Armor")
    assert table.play("move to D4").next_turn()["Red"].armor == 2
    assert table.next_turn(2)["Red"].armor == 0


def test_a_price_is_paid_first_or_nothing_happens():
    text = "Take 2 Damage: +5 Armor"
    paid, kept = (Turns(face=text).resolve("New", it) for it in ("take 2 Damage", "decline"))
    assert [(it.pips("Red"), it["Red"].armor) for it in (paid, kept)] == [(10, 5), (12, 0)]


def test_a_price_that_buys_nothing_is_not_asked():
    table = Turns(face="Take 2 Damage: Range 1, 4 Damage").resolve()
    assert (table.pips("Red"), table.can("end turn")) == (12, True)


def test_once_a_game_is_kept_until_it_is_used():
    table = Turns("Red E2", "Blue E8 [6][6]", face="Once per game: Range 1-5, 8 Damage").resolve()
    table.play("move to E3").next_turn(2).resolve("New", "keep it").next_turn(2)
    assert table.resolve("New", "use it").pips("Blue") == 4
    assert table.next_turn(2).resolve().pips("Blue") == 4


def test_once_a_turn_comes_back_each_turn():
    table = Turns(red="Once per turn, you may gain 2 Armor").play("use")
    assert (table["Red"].armor, table.legal("use")) == (2, [])
    assert table.next_turn(2).legal("use")
