"""Abilities that act before something happens, or in its place."""

import pytest
from support.turns import Turns

from cityscape.playtest.danger.search import DangerSearch
from cityscape.table import sides

FRAIL = ("Red E4 [6][6]", "Blue E6 [1]")


def answered(table, yes=True):
    """Take the first or the last option of each decision, until the turn can go on."""
    while not table.over and not table.can("end turn"):
        table.state.apply(table.state.legal_actions()[0 if yes else -1])
    return table


@pytest.mark.parametrize(
    ("whose", "text", "declined", "taken"),
    [
        ("blue", "When you are attacked, you may Spend 1 to reduce the Damage by 2", 9, 10),
        ("blue", "Once per game, when you are attacked, prevent all of the Damage", 9, 12),
        ("blue", "When you would take Damage, you may halve it", 9, 11),
        ("blue", "If you would take Damage, you may lose 1 pip instead", 9, 11),
        ("red", "When you attack, you may Spend 1 to deal +2 Damage", 9, 7),
        ("red", "Once per game, double the Damage of an attack", 9, 6),
    ],
)
def test_damage_waits_for_an_ability_that_may_change_it(whose, text, declined, taken):
    for yes, left in ((False, declined), (True, taken)):
        assert answered(Turns(**{whose: text}).resolve("Open Fire"), yes).pips("Blue") == left


def test_armor_that_is_lost_before_the_damage_absorbs_none_of_it():
    for when, left in (("", 11), (" before Damage is dealt", 10)):
        table = Turns(red=f"Whenever you attack a City, it loses 1 Armor{when}")
        table["Blue"].armor = 2
        assert answered(table.resolve("Open Fire")).pips("Blue") == left


def test_a_city_may_take_its_ally_s_damage_and_answer_its_attacker():
    seats = "Red E4 [6][6]", "Blue E8 [6][6] + Teal E6 [6][6]"
    guard = Turns(*seats, blue="When an ally would take Damage, you may take it instead")
    assert answered(guard.resolve("Open Fire")).pips("Blue", "Teal") == [9, 12]
    avenger = Turns(*seats, blue="When your ally is attacked, deal 1 Damage to the attacker")
    assert answered(avenger.resolve("Open Fire")).pips("Red", "Teal") == [11, 9]


def test_fatal_damage_can_be_prevented_as_often_as_the_card_says():
    text = "Once per game, when you would perish, prevent that Damage"
    table = answered(Turns(*FRAIL, blue=text).resolve("Open Fire"))
    assert (table.over, table.dice("Blue")) == (False, "[1]")
    assert answered(table.resolve("Open Fire")).over


def test_a_city_has_its_last_word_before_the_game_ends():
    table = Turns(*FRAIL, blue="When you perish, deal 5 Damage to every City within Range 2")
    assert answered(table.resolve("Open Fire")).over
    assert table.pips("Red") == 7


def test_effects_can_take_the_place_of_a_push():
    table = Turns(blue="The first time you would be Pushed each turn, gain 2 Armor instead")
    assert (answered(table.resolve("Evict")).where("Blue"), table["Blue"].armor) == ("E6", 2)
    assert (answered(table.resolve("Evict")).where("Blue") != "E6", table["Blue"].armor) == (
        True,
        2,
    )


def test_a_side_is_chosen_before_any_roll_is_seen():
    table = Turns(red="Once per game, instead of rolling your City die, choose any side")
    table.position.agenda = None
    table.phases("council").play("use it", "set the City die to side 4")
    assert table["Red"].waits_for(4)
    table.position.agenda = None
    assert table.phases("council").can("roll 1")


def test_an_order_that_is_given_up_pays_once():
    table = Turns(red="Instead of Moving, gain 2 Armor")
    table.play(table.legal("ability")[0])
    assert (answered(table)["Red"].armor, table.legal("move to"), table.legal("ability")) == (
        2,
        [],
        [],
    )


def test_the_chain_ends_once_after_its_last_side():
    table = Turns(face="Move 1, (→)", red="When your chain ends, gain 1 Armor")
    assert table.resolve("New")["Red"].armor == 0
    assert answered(table)["Red"].armor == 3 + 1


@pytest.mark.parametrize(
    ("whose", "text", "chance"),
    [
        ("red", "+1 Reroll", 0),
        ("red", "When you attack, you may Spend 1 to deal +2 Damage", 1),
        ("red", "Once per game, double the Damage of an attack", 1),
        ("blue", "You take double Damage", 1),
        ("blue", "When you take Damage, you choose which die it comes from", 0),
    ],
)
def test_danger_counts_what_an_ability_adds(whose, text, chance):
    table = Turns("Red E4 [2]", "Blue E6 [4]", **{whose: text})
    table.fit("Red", " | ".join(["Open Fire"] * 6))
    table["Red"].waiting = sides.only(1)
    for shortcuts in (True, False):
        search = DangerSearch(table.position, 1, 0, False, lambda: False, shortcuts)
        assert search.chance(table.position.clone()) == chance
