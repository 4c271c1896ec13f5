"""Pushes, crashes and rams."""

import pytest
from support.table import Table

WHOLE, CRASHED = "[4][3][1]", "[4][2]"


def evict(us, them, **position):
    return Table(us, them, **position).roll("Evict")


def test_the_pusher_picks_a_neighbour_that_is_strictly_farther():
    assert evict("Red E4", "Blue E5").reach("Push") == "D5 E6 F5"
    assert evict("Red E4", "Blue D5").reach("Push") == "C6 D6"


def test_a_clean_push_deals_no_damage():
    table = evict("Red E4", "Blue E5").play("Push Blue to E6")
    assert (table.where("Red", "Blue"), table.dice("Blue")) == ("E4 E6", WHOLE)


def test_a_city_cannot_be_pushed_off_the_map():
    assert evict("Red E3", "Blue E2").where("Blue") == "D1"
    cornered = evict("Red D2", "Blue D1")
    assert (cornered.where("Blue"), cornered.dice("Blue")) == ("D1", WHOLE)


@pytest.mark.parametrize("obstacle", ["mountains", "lakes"])
def test_a_city_pushed_into_an_obstacle_stays_and_takes_2_ignoring_armor(obstacle):
    table = evict("Red E4", "Blue E5", **{obstacle: "E6"})
    table["Blue"].armor = 3
    table.play("Push Blue to E6")
    assert (table.where("Blue"), table.dice("Blue"), table["Blue"].armor) == ("E5", CRASHED, 3)


def test_the_damage_of_a_crash_and_whether_armor_stops_it_are_settings():
    table = evict("Red E4", "Blue E5 [6]", lakes="E6", crash_damage=4, crash_ignores_armor=False)
    table["Blue"].armor = 3
    assert table.play("Push Blue to E6").dice("Blue") == "[5]"


@pytest.mark.parametrize(
    ("name", "obstacle", "immune"),
    [
        ("Sangfroid", "lakes", True),
        ("Sangfroid", "mountains", False),
        ("Aeres", "lakes", True),
        ("Aeres", "mountains", True),
    ],
)
def test_a_city_is_pushed_onto_terrain_that_it_is_immune_to(name, obstacle, immune):
    table = evict("Red E4", f"{name} E5", **{obstacle: "E6"}).play("Push to E6")
    assert (table.where(name), table.dice(name)) == (("E6", WHOLE) if immune else ("E5", CRASHED))


def test_a_city_pushed_into_another_pushes_it_on_and_both_take_2():
    table = evict("Red E4", "Blue E5 + Teal E6").play("Push Blue to E6")
    assert table.where("Blue", "Teal") == "E6 E7"
    assert table.dice("Blue") == table.dice("Teal") == CRASHED


def test_the_pushers_ally_suffers_a_collision_too():
    table = evict("Red E4 + Pink E6", "Blue E5").play("Push Blue to E6")
    assert (table.where("Pink"), table.dice("Pink")) == ("E7", CRASHED)


@pytest.mark.parametrize(
    ("us", "them", "target"), [("E4", "E5 E6", "E6"), ("C6", "C7 C8", "C8")], ids=["lake", "edge"]
)
def test_if_the_second_city_cannot_move_neither_does_and_both_take_2_once(us, them, target):
    blue, teal = them.split()
    table = evict(f"Red {us}", f"Blue {blue} + Teal {teal}", lakes="E7")
    table.play(f"Push Blue to {target}")
    assert table.where("Blue", "Teal") == them
    assert table.dice("Blue") == table.dice("Teal") == CRASHED


@pytest.mark.parametrize(
    ("them", "where"), [("Blue E5 + Aeres E6", "E6 E7"), ("Aeres E5 + Blue E6", "E6 E5")]
)
def test_in_a_collision_only_the_last_citys_immunity_opens_the_obstacle(them, where):
    table = evict("Red E4", them, lakes="E7").play("Push to E6")
    assert table.where("Blue", "Aeres") == where


def test_collisions_cascade_with_2_damage_once_a_city():
    table = evict("Red E3 + Pink E6", "Blue E4 + Teal E5").play("Push Blue to E5")
    assert table.where("Blue", "Teal", "Pink") == "E5 E6 E7"
    assert {table.dice(name) for name in ("Blue", "Teal", "Pink")} == {CRASHED}


def test_without_collisions_an_occupied_hex_is_no_option():
    table = evict("Red E4", "Blue E5 + Teal E6", city_collisions=False)
    assert table.reach("Push Blue") == "D5 F5"


def test_a_pushed_city_picks_nothing_up():
    table = evict("Red E4", "Blue E5", loose={"E6": 4}).play("Push Blue to E6")
    assert table.play("resolve", "End turn").loose == {"E6": 4}


def test_an_ally_may_be_pushed_but_nobody_is_forced_to():
    table = evict("Red E4 + Pink E5", "Blue E8")
    assert table.can("Push Pink")
    assert table.can("decline to Push")
    assert not evict("Red E4 + Pink E5", "Blue E3").can("decline")


def test_a_crash_can_kill():
    assert evict("Red E4", "Blue E5 [1]", lakes="E6").play("Push Blue to E6")["Blue"].perished


def test_a_ram_enters_the_hex_and_pushes_away_from_where_it_came():
    table = Table("Nautingham E4", "Blue E5").city_phase()
    assert table.reach("ram") == "D5 E6 F5"
    table.play("ram Blue to F5")
    assert (table.where("Nautingham", "Blue"), table.can("move")) == ("E5 F5", False)


def test_a_rammer_whose_target_stays_also_stays_with_its_move_used():
    table = Table("Nautingham E4", "Blue E5", lakes="E6").city_phase().play("ram Blue to E6")
    assert (table.where("Nautingham", "Blue"), table.can("move")) == ("E4 E5", False)
    assert (table.dice("Nautingham"), table.dice("Blue")) == (WHOLE, CRASHED)


def test_ramming_a_city_with_nowhere_to_go_does_nothing():
    table = Table("Nautingham D2", "Blue D1").city_phase().play("ram Blue in vain")
    assert (table.where("Nautingham", "Blue"), table.dice("Blue")) == ("D2 D1", WHOLE)


def test_nobody_rams_onto_terrain_that_it_cannot_enter():
    assert not Table("Nautingham E4", "Aeres E5", lakes="E5").city_phase().can("ram")
    assert Table("Nautingham E4", "Aeres E5", lakes="E5").roll("Pave").can("ram")


def test_a_move_is_not_forced_when_it_could_only_ram_an_ally():
    table = Table("Nautingham A4 + Pink B4", "Blue E8", lakes="A5 B3").roll("Raze")
    assert table.can("decline to move")


def test_a_city_on_the_obstacle_is_unharmed_by_a_crash_into_it():
    table = evict("Red E4", "Blue E5 + Aeres E6", lakes="E6").play("Push Blue to E6")
    assert (table.dice("Blue"), table.dice("Aeres")) == (CRASHED, WHOLE)
    assert table.where("Blue", "Aeres") == "E5 E6"
