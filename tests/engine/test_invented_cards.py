"""Cards that the rulebook does not have, written in the same words."""

import pytest
from support.table import Table, damage_by_distance, rules

from cityscape.table.position import REPEAT_LIMIT


def test_push_2_goes_hex_by_hex():
    table = Table("Red E3", "Blue E4", face="Range 1, Push 2").roll("New")
    assert table.play("Push Blue to E5").reach("Push") == "D5 E6 F5"
    assert table.play("Push Blue to F5").can("End turn")


def test_a_crash_ends_a_longer_push():
    table = Table("Red E3", "Blue E4 [6]", lakes="E5", face="Range 1, Push 2").roll("New")
    table.play("Push Blue to E5")
    assert (table.dice("Blue"), table.can("End turn")) == ("[4]", True)


def test_move_3_is_1_to_3_hexes_around_obstacles_and_cities():
    table = Table("Red A4", "Blue B4", lakes="A5 C3 D3", face="Move 3").roll("New")
    assert table.reach() == "B3 C4 C5 D4"


def test_a_straight_move_lays_track_on_each_hex_in_order():
    face = "Move 3 in a line, You may lay tracks along the way spending 2 each"
    table = Table("Red E2 [5]", "Blue E8", face=face).roll("New")
    table.play("move to E5", "lay track on E3", "decline", "lay track on E5")
    assert (table.tracks, table.dice("Red")) == ("E3 E5", "[1]")


def test_spend_x_can_set_the_damage():
    table = Table("Red E4 [6]", "Blue E5 [6]", face="Spend X: Range 1-2, X Damage").roll("New")
    table.play("set X to 4")
    assert (table.dice("Red"), table.dice("Blue")) == ("[2]", "[2]")


def test_spend_x_can_set_a_charge():
    table = Table("Red E4 [6][1][1]", "Blue E8", face="Spend X: Charge X").roll("New")
    assert table.play("set X to 3", "Spend 3 from [6]").dice("Red") == "[4][2][2]"


def test_either_on_a_face_resolves_one_option_and_then_its_arrow():
    table = Table("Red E4 [1]", "Blue E8", face="+2 Armor or Charge 1, (→)").roll("New")
    table.play("choose option 2")
    assert (table.dice("Red"), table["Red"].armor, table.can("resolve")) == ("[2]", 0, True)


def test_a_die_gained_from_the_pile_needs_one_there():
    table = Table("Red E4 [6]", "Blue E8", face="Spend 3: Gain a [1]").roll("New").play("Spend 3")
    assert (table.dice("Red"), table.position.pile) == ("[3][1]", 36 - 3 - 2)
    empty = Table("Red E4 [6]", "Blue E8", face="Spend 3: Gain a [1]")
    empty.position.pile = 0
    assert not empty.roll("New").can("Spend")


def test_a_clause_skipped_after_a_refresh_does_not_cost_the_new_roll():
    face = "Refresh your City die and roll again, Range 1, 1 Damage"
    table = Table("Red E2", "Blue E8", face=face, arrow_after_skip=False).roll("New")
    assert table.play("roll 2").can("resolve side 2")


@pytest.mark.parametrize(("armor", "dice", "gained"), [(0, "[6]", 2), (3, "[6]", 0), (0, "[1]", 0)])
def test_when_damaged_acts_if_damage_passes_the_armor_and_the_city_lives(armor, dice, gained):
    table = Table("Blue E4", f"Red E5 {dice}", ability="When damaged: +2 Armor")
    table["Red"].armor = armor
    assert table.roll("Open Fire")["Red"].armor == gained


def test_a_damaged_city_decides_outside_its_turn_before_the_chain_goes_on():
    table = Table("Blue E4", "Red E5", ability="When damaged: Move 1").roll("Secondaries")
    assert table.state.actor() == 1
    assert table.play("Red: move to E6").can("Blue: resolve")


def test_start_of_turn_acts_after_armor_expires_and_before_generate():
    table = Table("Red E4", "Blue E8", ability="Start of turn: +2 Armor", phases=("generate",))
    table["Red"].armor = 5
    table.begin().play("gain 2 Armor")
    assert (table["Red"].armor, table.legal()) == (2, ["Generate"])


def test_abilities_act_and_are_reported_in_the_order_of_the_card():
    ability = "End of turn: +1 Armor / End of turn: +2 Armor"
    table = Table("Red E4", "Blue E8", ability=ability).city_phase().play("End turn")
    assert table.log[1:] == [
        "Red's ability acts (End of turn: +1 Armor).",
        "Red: gain 1 Armor",
        "Red's ability acts (End of turn: +2 Armor).",
        "Red: gain 2 Armor",
    ]


def test_a_city_that_must_develop_cannot_end_its_turn_while_it_can():
    table = Table("Red E4 [3]", "Blue E8", ability="Must Develop").city_phase()
    assert (table.can("End turn"), table.state.must_act(0)) == (False, True)
    assert table.play("Develop").can("End turn")
    assert Table("Red E4 [2]", "Blue E8", ability="Must Develop").city_phase().can("End turn")


def test_modifiers_change_the_move_the_upgrade_and_the_rerolls():
    ability = "Its Move is 2 / Upgrade costs 1 / +1 Reroll"
    table = Table("Red E4 [1]", "Blue E8", ability=ability).city_phase()
    assert (table.can("move to E6"), table.can("Upgrade"), table["Red"].rerolls) == (True, True, 2)


def test_a_range_bonus_for_attacks_leaves_support_alone():
    ability = "Attacks have +1 Range"
    assert list(damage_by_distance("Red", "Open Fire", ability=ability)) == [1, 2, 3, 4]
    assert not Table("Red E2", "Blue E6", ability=ability).roll("Support").can("Charge")


def test_a_damage_penalty_never_heals():
    assert damage_by_distance("Red", "Secondaries", ability="-3 Damage") == {}


def test_a_die_that_would_roll_for_ever_stops():
    table = Table("Red E4", "Blue E8", face="Refresh your City die and roll again").roll("New")
    table.play(*["roll 1", "resolve"] * REPEAT_LIMIT)
    assert table.can("End turn")


def test_cities_that_would_strike_back_for_ever_stop():
    ability = ["When damaged: Charge 1, Range 1, 1 Damage"]
    ruleset = rules().with_city("Red", abilities=ability).with_city("Blue", abilities=ability)
    table = Table("Red E4 [6]", "Blue E5 [6]", ruleset=ruleset).roll("Open Fire")
    assert table.can("End turn")
    assert table.log.count("Blue: attack Red for 1 Damage") == REPEAT_LIMIT


def test_an_ability_that_pays_for_itself_stops():
    table = Table("Red E4 [5]", "Blue E8", ability="City Phase: Spend 1: Charge 1").city_phase()
    assert not table.play(*["use ability"] * REPEAT_LIMIT).can("use ability")
