"""The 24 faces of the two glossaries, and Range."""

import pytest
from support.table import Table, damage_by_distance


@pytest.mark.parametrize(
    ("face", "dealt"),
    [
        ("Open Fire", {1: 3, 2: 3, 3: 3}),
        ("Secondaries", {1: 2, 2: 2, 3: 2}),
        ("Artillery", {3: 4, 4: 4}),
        ("Broadside", {1: 5, 2: 5}),
        ("Tracking Shot", {2: 3, 3: 3}),
        ("Cloud Breaker", {1: 4, 2: 4, 3: 4, 4: 4}),
    ],
)
def test_each_weapon_has_its_printed_range_and_damage(face, dealt):
    assert damage_by_distance("Red", face) == dealt


@pytest.mark.parametrize(
    ("faces", "arrows"),
    [
        ("Open Fire, Barriers, Stockpile, Artillery, Broadside", []),
        ("Forcefield, Fusion, Sunder, Cloud Breaker, Carpet Bomb, Express", []),
        ("Secondaries, Highrise, Evict, Recycle, Double Time, Pathfind, Trail Blaze", [2]),
        ("Raze, Pave, Tracking Shot", [2, 4]),
        ("Support, Burners", [2, 5]),
        ("Omni", [2, 4, 5]),
    ],
)
def test_each_face_has_its_printed_arrows(faces, arrows):
    for face in faces.split(", "):
        table = Table("Red E4 no dice", "Blue E8").roll(face)
        while not (table.can("resolve") or table.can("End turn")):
            table.play(table.legal()[0])
        assert table.legal("resolve") == [f"resolve side {side} (Barriers)" for side in arrows]


@pytest.mark.parametrize(("face", "target"), [("Artillery", "E7"), ("Broadside", "E5")])
def test_artillery_and_broadside_cost_1(face, target):
    assert Table("Red E4 [6]", f"Blue {target}").roll(face).play("Spend 1").dice("Red") == "[5]"
    assert Table("Red E4 no dice", f"Blue {target}").roll(face).dice("Blue") == "[4][3][1]"


def test_damage_targets_one_opponent_and_nothing_blocks_sight():
    table = Table("Red E2 + Pink E3", "Blue E5 + Teal D1", mountains="E4").roll("Open Fire")
    assert table.legal() == ["attack Blue for 3 Damage", "attack Teal for 3 Damage"]
    table.play("attack Blue")
    assert (table.dice("Blue"), table.dice("Teal")) == ("[4][1]", "[4][3][1]")


@pytest.mark.parametrize(("face", "armor"), [("Barriers", 3), ("Highrise", 2)])
def test_barriers_give_3_armor_and_highrise_2(face, armor):
    assert Table("Red E4", "Blue E8").roll(face)["Red"].armor == armor


def test_stockpile_charges_2():
    assert Table("Red E4 [3][1]", "Blue E8").roll("Stockpile").dice("Red") == "[4][2]"


def test_recycle_charges_one_die_by_2():
    assert Table("Red E4 [5][1]", "Blue E8").roll("Recycle").outcomes("Red") == ["[5][3]", "[6][1]"]


@pytest.mark.parametrize(("target", "in_range"), [("E5", True), ("E6", True), ("E7", False)])
def test_evict_has_range_1_to_2(target, in_range):
    assert Table("Red E4", f"Blue {target}").roll("Evict").can("Push") == in_range


def test_raze_moves_1_and_takes_the_die_where_it_stops():
    table = Table("Red E4", "Blue E8", lakes="E3", loose={"E4": 2, "E5": 6}).roll("Raze")
    assert table.reach() == "D3 D4 E5 F3 F4"
    table.play("move to E5")
    assert (table.dice("Red"), table.loose) == ("[6][4][3][1]", {"E4": 2})


def test_a_boxed_in_raze_takes_the_die_that_it_stands_on():
    table = Table("Red A4", "Blue E8", lakes="A5 B3 B4", loose={"A4": 2}).roll("Raze")
    assert table.dice("Red") == "[4][3][2][1]"


def test_pave_may_stop_on_an_obstacle_and_leave_it_and_the_terrain_stays():
    table = Table("Red E4", "Blue D4", mountains="E5 E6", lakes="E3").roll("Pave")
    assert table.reach() == "D3 E3 E5 F3 F4"
    table.play("move to E5", "resolve side 2")
    assert not table.can("Develop")
    assert table.reach() == "D5 E4 F4 F5"


def test_support_gives_charge_2_to_any_other_city_in_range_1_to_3():
    table = Table("Red E2 + Pink E5", "Blue E3 + Teal E6").roll("Support")
    assert table.legal() == ["give Charge 2 to Blue", "give Charge 2 to Pink"]


def test_the_recipient_of_support_picks_the_dice():
    table = Table("Red E2", "Blue E3").roll("Support")
    table.play("give Charge 2 to Blue")
    assert table.state.actor() == 1
    table.play("Blue: Charge [4][1]")
    assert (table.dice("Red"), table.dice("Blue")) == ("[4][3][1]", "[5][3][2]")


def test_support_may_be_declined_when_only_opponents_are_in_range():
    table = Table("Red E2 + Pink E8", "Blue E3 + Teal E4").roll("Support")
    assert table.legal() == ["decline", "give Charge 2 to Blue", "give Charge 2 to Teal"]
    table.play("decline")
    assert (table.dice("Blue"), table.can("resolve")) == ("[4][3][1]", True)


@pytest.mark.parametrize(("owner", "left"), [({}, "[3]"), ({"Blue": "E5"}, "[2]")])
def test_double_time_develops_for_3_or_4_even_for_ericston(owner, left):
    table = Table("Ericston E4 [6]", "Blue E8", developed=owner).roll("Double Time")
    table.play("move to E5", "Spend from")
    assert (table.owner("E5"), table.dice("Ericston")) == ("Ericston", left)
    assert table["Ericston"].armor == 1


def test_double_time_leaves_the_city_phase_move_and_develop():
    table = Table("Ericston E4 [6]", "Blue A4").roll("Double Time")
    table.play("move to E5", "Spend 3", "resolve", "move to E6", "Develop")
    assert table["Ericston"].developments == 2


def test_double_time_costs_nothing_where_it_cannot_develop():
    table = Table("Ericston E4", "Blue E8", developed={"Ericston": "E5"}).roll("Double Time")
    assert not table.play("move to E5").can("Spend")


def test_pathfind_may_ram_and_charges_1():
    table = Table("Ericston E4 [2]", "Blue E5").roll("Pathfind").play("ram Blue to E6")
    assert (table.where("Ericston", "Blue"), table.dice("Ericston")) == ("E5 E6", "[3]")


@pytest.mark.parametrize(("x", "armor"), [(1, 1), (4, 2), (5, 3)])
def test_forcefield_gives_half_x_rounded_up_to_both(x, armor):
    table = Table("Biome 7 E4 [6] + Pink E6", "Blue E3 + Teal E7").roll("Forcefield")
    assert table.legal("set X") == [f"set X to {n}" for n in range(1, 7)]
    table.play(f"set X to {x}")
    assert table.reach("give") == "Blue Pink"
    table.play("give Pink")
    assert (table["Biome 7"].armor, table["Pink"].armor) == (armor, armor)
    assert table.dice("Biome 7") == f"[{6 - x}]"


def test_forcefield_stacks_on_the_armor_that_each_city_has():
    table = Table("Biome 7 E4 [6] + Pink E6", "Blue E8")
    table["Biome 7"].armor, table["Pink"].armor = 1, 3
    table.roll("Forcefield").play("set X to 4", "give Pink")
    assert (table["Biome 7"].armor, table["Pink"].armor) == (3, 5)


def test_forcefield_works_with_no_second_city():
    table = Table("Biome 7 E4 [6]", "Blue E8").roll("Forcefield").play("set X to 3")
    assert table["Biome 7"].armor == 2


def test_fusion_charges_every_die():
    assert Table("Biome 7 E4 [6][3][1][1]", "Blue E8").roll("Fusion").dice("Biome 7") == (
        "[6][4][2][2]"
    )


def test_omni_resolves_twice_and_no_more():
    table = Table("Red E4", "Blue E8").fit(
        "Red", "Omni>2,3,4" + " | Highrise>1" * 4 + " | Barriers"
    )
    table.phases("council").play("roll 1", *(f"resolve side {side}" for side in (1, 2, 1, 3)))
    assert (table["Red"].armor, table.can("resolve")) == (4, False)


def sunder(them="Blue E8", **position):
    return Table("Nautingham E4 [6]", them, **position).roll("Sunder").play("Spend 3")


def test_sunder_removes_a_development_a_die_and_a_track_for_3():
    table = sunder(developed={"Blue": "E5 E6"}, loose={"E5": 4}, tracks="E5")
    assert (table.owner("E5"), table.loose, table.tracks) == (None, {}, "")
    assert (table.dice("Nautingham"), table["Blue"].developments) == ("[3]", 1)
    assert table.position.pile == 36 - 4


def test_sunder_leaves_terrain():
    assert not Table("Nautingham E4", "Blue E8", mountains="E5").roll("Sunder").can("Spend")


def test_sunder_pushes_a_city_and_deals_2_ignoring_armor():
    table = sunder("Blue E5 [6]", developed={"Blue": "E5"})
    table["Blue"].armor = 3
    table.play("clear E5 and Push Blue to E6")
    assert (table.where("Blue"), table.dice("Blue"), table.owner("E5")) == ("E6", "[4]", None)


@pytest.mark.parametrize("order", ["lowest", "chosen"])
def test_sunders_damage_adds_to_a_crash(order):
    assert sunder("Blue E5 [6]", lakes="E6", damage_order=order).play("Push to E6").dice(
        "Blue"
    ) == ("[2]")
    assert sunder("Blue E5 [3]", lakes="E6", damage_order=order).play("Push to E6").over


def test_cloud_breaker_charges_for_free_and_then_costs_4_and_ignores_armor():
    table = Table("Red E4 [3]", "Blue E6 [6]")
    table["Blue"].armor = 3
    assert table.roll("Cloud Breaker").dice("Red") == "[4]"
    assert table.play("Spend 4").dice("Blue") == "[2]"


def test_cloud_breaker_hits_only_the_first_opponent_along_a_line():
    table = Table("Red E2 [6] + Pink E3", "Blue E4 + Teal E5 + Gold D3").roll("Cloud Breaker")
    table.play("Spend 4")
    assert [table.dice(name) for name in ("Blue", "Teal", "Gold")] == ["[4]", *["[4][3][1]"] * 2]


def test_carpet_bomb_flies_exactly_3_in_a_line_to_a_free_hex():
    table = Table("Aeres E5 [6]", "Blue E2", lakes="E8").roll("Carpet Bomb").play("Spend 2")
    assert table.reach("fly") == "B3 B6 E8 H3 H6"


def test_carpet_bomb_deals_3_to_each_opponent_flown_over():
    table = Table("Aeres E5 [6] + Pink E4", "Blue E6 + Teal E7 + Gold E3").roll("Carpet Bomb")
    table.play("Spend 2", "fly to E8")
    assert (table.where("Aeres"), table.dice("Aeres")) == ("E8", "[4]")
    assert [table.dice(name) for name in ("Blue", "Teal", "Gold")] == ["[4][1]"] * 2 + ["[4][3][1]"]


def test_carpet_bomb_spares_an_ally():
    table = Table("Aeres E5 [6] + Pink E4", "Blue E8").roll("Carpet Bomb")
    assert table.play("Spend 2", "fly to E2").dice("Pink") == "[4][3][1]"


def test_burners_move_up_to_2_in_a_line_and_not_through_cities():
    table = Table("Aeres E4", "Blue E5 + Teal E2", lakes="D4").roll("Burners")
    assert table.reach() == "C3 C5 D3 D4 E3 F3 F4 G3 G5"


def test_express_refreshes_every_side_and_rolls_again_as_often_as_it_is_paid_for():
    table = Table("Red E4 [6][6]", "Blue E8").fit("Red", "Express | Highrise>1" + " | Barriers" * 4)
    table.phases("council").play("roll 2")
    for _ in range(2):
        table.play("resolve side 2", "resolve side 1", "Spend 6", "roll 2")
        assert not table.can("Reroll")
    table.play("resolve side 2", "resolve side 1")
    assert (table["Red"].armor, table.dice("Red"), table.can("End turn")) == (6, "no dice", True)


def test_trail_blaze_moves_up_to_2_and_may_lay_track_on_each_entered_hex_for_1():
    table = Table("The Cassandra E4 [6]", "Blue E8").roll("Trail Blaze")
    table.play("move to E5", "lay track on E5", "move to F5", "lay track on F5")
    assert (table.tracks, table.dice("The Cassandra")) == ("E5 F5", "[4]")
    assert table.legal() == ["resolve side 2 (Barriers)"]


def test_trail_blaze_may_stop_early_and_lay_nothing():
    table = Table("The Cassandra E4 [6]", "Blue E3").roll("Trail Blaze")
    assert not table.can("move to E3")
    table.play("move to E5", "decline to lay track", "decline to go on")
    assert (table.tracks, table.where("The Cassandra")) == ("", "E5")


@pytest.mark.parametrize(
    ("attacker", "face", "target", "penalty", "distances"),
    [
        ("Sangfroid", "Artillery", "Blue", "printed", [3, 4, 5]),
        ("Red", "Artillery", "Aeres", "printed", [4]),
        ("Sangfroid", "Open Fire", "Blue", "printed", [1, 2, 3, 4]),
        ("Red", "Open Fire", "Aeres", "printed", [1, 2]),
        ("Red", "Artillery", "Aeres", "maximum", [3]),
        ("Red", "Open Fire", "Aeres", "maximum", [1, 2]),
        ("Sangfroid", "Artillery", "Aeres", "printed", [3, 4]),
    ],
)
def test_range_modifiers_follow_the_printed_examples(attacker, face, target, penalty, distances):
    assert list(damage_by_distance(attacker, face, target, range_penalty=penalty)) == distances


def test_a_bare_range_starts_at_1_and_an_empty_range_hits_nothing():
    assert damage_by_distance("Red", "New", face="Range 2, 1 Damage") == {1: 1, 2: 1}
    assert damage_by_distance("Red", "New", "Aeres", face="Range 1, 1 Damage") == {}


def test_sunder_damages_a_city_that_cannot_be_pushed_and_is_no_attack_on_aeres():
    table = Table("Nautingham D2 [6]", "Aeres D1 [6]").roll("Sunder").play("Spend 3")
    assert (table.where("Aeres"), table.dice("Aeres")) == ("D1", "[4]")


def test_sunder_may_hit_an_ally_but_need_not():
    table = Table("Nautingham E4 [6] + Pink E5 [6]", "Blue E8").roll("Sunder").play("Spend 3")
    assert table.can("decline")
    assert table.play("Push Pink to E6").dice("Pink") == "[4]"


def test_trail_blaze_may_step_back_and_lay_track_where_it_began():
    table = Table("The Cassandra E4 [6]", "Blue E8", tracks="E5").roll("Trail Blaze")
    assert table.play("move to E5", "move to E4", "lay track on E4").tracks == "E4 E5"
