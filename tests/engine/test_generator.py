"""Spending, Damage, Armor, Charge and pickups, with the rulebook's own examples."""

from itertools import combinations, combinations_with_replacement

import pytest
from support.table import Table

from cityscape.table import generator


def paying(dice, cost, **settings):
    table = Table(f"Red E4 {dice}", "Blue E8", develop_cost=cost, **settings)
    return table.city_phase().play("Develop")


def hit(dice, damage, armor=0, **settings):
    table = Table("Red E4", f"Blue E5 {dice}", face=f"Range 1, {damage} Damage", **settings)
    table["Blue"].armor = armor
    return table.roll("New")


def test_spending_3_from_4_2_1_leaves_2_1_1_or_4():
    assert paying("[4][2][1]", 3).outcomes("Red") == ["[2][1][1]", "[4]"]


def test_spending_2_from_4_3_1_1_takes_from_the_4_the_3_or_both_1s():
    assert paying("[4][3][1][1]", 2).outcomes("Red") == ["[3][2][1][1]", "[4][1][1][1]", "[4][3]"]


def test_a_shortfall_drains_the_lowest_dice():
    assert paying("[4][3][2]", 5).play("Spend 5 from [4]").dice("Red") == "[3][1]"


def test_the_payer_may_pick_each_die_under_the_switch():
    table = paying("[4][3][2]", 5, shortfall="chosen").play("Spend 5 from [4] first")
    assert table.outcomes("Red") == ["[2][2]", "[3][1]"]


@pytest.mark.parametrize("text", ["Spend 3 from [2][1]", "Spend 3 from [2]", "Red: spend 3 from 1"])
def test_a_payment_may_be_named_by_any_die_that_it_can_start_from(text):
    assert paying("[4][2][1]", 3).play(text).dice("Red") == "[4]"


def test_a_payment_names_every_die_that_it_touches():
    assert paying("[4][2][1]", 3).legal() == ["Spend 3 from [2][1]", "Spend 3 from [4]"]


def test_expended_dice_return_to_the_pile():
    table = paying("[4][1][1]", 2)
    before = table.position.pile
    assert table.play("Spend 2 from [1][1]").position.pile == before + 2


def test_a_city_may_spend_all_it_has_and_live():
    table = paying("[2][1]", 3)
    assert (table.dice("Red"), table.over) == ("no dice", False)


def test_a_city_with_no_dice_cannot_spend_or_charge():
    table = Table("Red E4 no dice", "Blue E8").roll("Stockpile")
    assert table.dice("Red") == "no dice"
    assert not table.can("Develop")
    assert not table.can("Upgrade")


def test_3_damage_turns_4_3_1_1_into_4_2():
    table = hit("[4][3][1][1]", 3)
    assert table.dice("Blue") == "[4][2]"
    assert table.position.pile == 36 - 3 - 2


def test_the_defender_picks_the_die_under_the_switch():
    table = hit("[4][3][1][1]", 3, damage_order="chosen")
    assert table.state.actor() == 1
    assert table.outcomes("Blue") == ["[3][1][1][1]", "[4][1][1]", "[4][2]"]


@pytest.mark.parametrize("order", ["lowest", "chosen"])
def test_a_city_lives_at_exactly_nothing_and_perishes_beyond_it(order):
    exact = hit("[2][1]", 3, damage_order=order)
    assert (exact.dice("Blue"), exact.over) == ("no dice", False)
    assert hit("[2][1]", 4, damage_order=order)["Blue"].perished


def test_a_city_with_no_dice_perishes_of_any_damage_that_passes_its_armor():
    assert hit("no dice", 1).over
    assert not hit("no dice", 1, armor=1).over


@pytest.mark.parametrize(("armor", "left", "dice"), [(5, 2, "[6]"), (3, 0, "[6]"), (2, 0, "[5]")])
def test_armor_absorbs_damage_first(armor, left, dice):
    table = hit("[6]", 3, armor)
    assert (table["Blue"].armor, table.dice("Blue")) == (left, dice)


def test_damage_that_ignores_armor_leaves_it_whole():
    table = Table("Red E4", "Blue E5 [6]", face="Range 1, 2 Damage ignoring Armor")
    table["Blue"].armor = 3
    table.roll("New")
    assert (table["Blue"].armor, table.dice("Blue")) == (3, "[4]")


def test_armor_stacks():
    assert Table("Red E4", "Blue E8").roll("Highrise").play("resolve")["Red"].armor == 2 + 3


def test_armor_lasts_until_the_start_of_its_owners_next_turn():
    table = Table("Red E4", "Blue E8", phases=()).roll("Barriers").play("End turn")
    assert table["Red"].armor == 3
    assert table.play("End turn")["Red"].armor == 0


def test_charge_2_raises_two_different_dice():
    table = Table("Red E4 [4][3][1]", "Blue E8").roll("Stockpile")
    assert table.outcomes("Red") == ["[4][4][2]", "[5][3][2]", "[5][4][1]"]


def test_charge_beyond_the_number_of_dice_is_lost():
    assert Table("Red E4 [2]", "Blue E8").roll("Stockpile").dice("Red") == "[3]"


def test_no_die_goes_above_6():
    table = Table("Red E4 [6][5][1]", "Blue E8").begin().play("Generate")
    assert table.dice("Red") == "[6][6][2]"


def test_a_die_is_picked_up_only_at_the_end_of_the_turn():
    table = Table("Red E4", "Blue E8", loose={"E5": 5}).city_phase().play("move to E5")
    assert table.dice("Red") == "[4][3][1]"
    table.play("End turn")
    assert (table.dice("Red"), table.loose) == ("[5][4][3][1]", {})


def test_a_die_that_was_only_passed_over_stays():
    table = Table("Red E4", "Blue E8", loose={"E5": 5}).roll("Pave")
    table.play("move to E5", "resolve side 2", "move to E6", "End turn")
    assert table.loose == {"E5": 5}


@pytest.mark.parametrize(
    ("cap", "dice", "shown", "after"),
    [
        (6, "[5][5][5][5][2]", 3, "[5][5][5][5][3][2]"),
        (6, "[5][5][5][5][5][1]", 3, "[5][5][5][5][5][4]"),
        (6, "[5][5][5][5][5][4]", 3, "[6][5][5][5][5][5]"),
        (5, "[5][5][5][5][1]", 3, "[5][5][5][5][4]"),
    ],
)
def test_a_pickup_at_the_cap_adds_to_the_lowest_die_and_returns(cap, dice, shown, after):
    table = Table(f"Red E4 {dice}", "Blue E8", loose={"E4": shown}, dice_cap=cap)
    table.city_phase().play("End turn")
    assert table.dice("Red") == after
    assert table.position.pile == 36 - 3 - after.count("[")


def test_packed_dice_agree_with_plain_lists():
    for dice in (d for n in range(5) for d in combinations_with_replacement(range(6, 0, -1), n)):
        packed = generator.of(dice)
        assert generator.listed(packed) == list(dice)
        assert (generator.count(packed), generator.total(packed)) == (len(dice), sum(dice))
        for amount in range(4):
            picks = [tuple(generator.listed(p)) for p in generator.selections(packed, amount)]
            assert sorted(picks) == sorted(set(combinations(dice, min(amount, len(dice)))))


def test_a_generator_holds_every_die_of_the_largest_box():
    dice = generator.of([5] * 250)
    assert generator.total(generator.charge(dice, dice)) == 1500
