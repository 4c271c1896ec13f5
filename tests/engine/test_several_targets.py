"""Each City, up to so many, and a splash."""

from support.turns import Turns

CROWD = ("Red E4 [6][6] + Pink E5 [6][6]", "Blue E6 [6][6] + Teal E7 [6][6]")
ALL = ("Red", "Pink", "Blue", "Teal")
QUAKE = "2 Damage to all Cities within Range 2"


def test_all_cities_includes_allies_and_never_the_one_that_acts():
    assert Turns(*CROWD, face=QUAKE).resolve().pips(*ALL) == [12, 10, 10, 12]


def test_each_opponent_spares_allies():
    table = Turns(*CROWD, face="2 Damage to each opponent within Range 3")
    assert table.resolve().pips(*ALL) == [12, 12, 10, 10]


def test_up_to_two_are_different_cities_and_may_be_fewer():
    text = "Range 1-3, 2 Damage to up to 2 opponents"
    table = Turns(*CROWD, face=text).resolve("New", "target Blue")
    assert table.legal() == ["decline", "target Teal"]
    assert table.play("decline").pips(*ALL) == [12, 12, 10, 12]
    assert table.resolve("New", "target Teal", "target Blue").pips(*ALL) == [12, 12, 8, 10]


def test_a_splash_counts_from_the_target_and_is_no_attack():
    text = "Range 2, 3 Damage to the target and 1 Damage to each City adjacent to it"
    table = Turns(*CROWD, face=text, red="+1 Damage").resolve()
    assert table.pips(*ALL) == [12, 11, 8, 11]


def test_with_no_target_nothing_splashes():
    text = "Range 1, 3 Damage to the target and 1 Damage to each City adjacent to it"
    assert Turns(*CROWD, face=text).resolve().pips(*ALL) == [12] * 4


def test_an_effect_on_several_cities_finishes_before_the_game_ends():
    table = Turns("Red E4 + Pink E5 [1]", "Blue E6 [1]", face=f"{QUAKE}. +3 Armor").resolve()
    assert table.over
    assert (table["Pink"].perished, table["Blue"].perished, table["Red"].armor) == (True, True, 0)


def test_a_city_that_has_perished_does_not_strike_back():
    thorns = "Whenever you are attacked, deal 3 Damage to the attacker"
    table = Turns("Red E4 [1]", "Blue E6 [1]", face=QUAKE, blue=thorns).resolve()
    assert (table["Blue"].perished, table["Red"].perished) == (True, False)


def test_several_cities_are_pushed_the_farthest_first():
    table = Turns("Red E2", "Blue E3 + Teal E4", face="Push each opponent within Range 2")
    table.resolve("New", "Push Teal to E5", "Push Blue to E4")
    assert table.pips("Blue", "Teal") == [8, 8]
