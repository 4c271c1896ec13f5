"""Effects on hexes: teleporting, swapping, and Developing or clearing at a Range."""

from support.table import Table


def play(face, red="Red E4", blue="Blue E6", **changes):
    return Table(red, blue, face=face, **changes).roll("New")


def test_a_teleport_lands_only_on_a_free_hex_that_can_be_entered():
    mine = {"Red": "A4 I5 E6 E4", "Blue": "B3"}
    assert play("Move to any of your Developments", developed=mine).reach("teleport") == "A4 I5"
    walled = play("Teleport 2", "Red A4", "Blue C4", mountains="A5 B3 B4")
    assert walled.reach("teleport") == "B5 C3 C5"


def test_a_range_bonus_stretches_a_range_but_not_the_word_adjacent():
    assert play("Develop a tile within Range 1", ability="+1 Range").can("Develop E2")
    assert not play("Develop an adjacent tile", ability="+1 Range").can("Develop E2")


def test_a_city_that_cannot_move_neither_teleports_nor_swaps():
    for face in ("Teleport 3", "Range 1-3, Swap places with a City"):
        assert play(face, ability="You cannot Move").where("Red", "Blue") == "E4 E6"


def test_the_city_that_a_teleport_goes_beside_is_it():
    table = play("Range 1-4, Teleport next to an opponent, then deal 2 Damage to it")
    table.play("teleport beside Blue to E7")
    assert (table.where("Red"), table.dice("Blue")) == ("E7", "[4][2]")


def test_another_city_can_be_teleported():
    table = play("Range 1-3, Teleport an opponent to a tile adjacent to you")
    assert table.play("teleport Blue to E3").where("Red", "Blue") == "E4 E3"


def test_a_swap_needs_each_city_to_be_able_to_enter_the_other_hex():
    face = "Range 1-3, Swap places with a City"
    assert play(face).where("Red", "Blue") == "E6 E4"
    assert play(face, "Red E4", "Aeres E6", lakes="E6").where("Red", "Aeres") == "E4 E6"


def test_no_other_city_moves_one_that_cannot_be_moved():
    for face in ("Range 3, Swap places with a City", "Range 3, Teleport a City to any tile"):
        table = play(face, "Blue E4", "Red E6", ability="You cannot be moved by other Cities")
        assert table.where("Blue", "Red") == "E4 E6"
        assert "Blue has no target." in table.log


def test_two_other_cities_can_be_swapped():
    table = play(
        "Range 1-3, Swap the positions of two other Cities", "Red E4 + Pink E2", "Blue E6 + Teal I6"
    )
    assert table.where("Red", "Pink", "Blue") == "E4 E6 E2"


def test_a_develop_at_range_takes_an_opponents_tile_but_none_under_a_city():
    table = play(
        "Develop an adjacent tile",
        blue="Blue E5",
        developed={"Blue": "E3", "Red": "D3"},
        lakes="D4",
    )
    assert table.reach("Develop") == "E3 F3 F4"
    assert table.play("Develop E3").owner("E3") == "Red"


def test_up_to_two_may_stop_early_and_two_may_not():
    assert play("Develop up to 2 adjacent tiles").play("Develop E3").can("decline")
    table = play("Develop 2 adjacent tiles").play("Develop E3")
    assert not table.can("decline")
    assert table.play("Develop E5")["Red"].developments == 2
    assert table.can("End turn")


def test_every_hex_is_one_action():
    assert play("Develop all adjacent tiles", lakes="E3")["Red"].developments == 5


def test_nobody_is_forced_to_remove_a_development_of_their_own_side():
    mine = {"Red": "E3"}
    assert play("Remove an adjacent Development", developed=mine).can("decline")
    assert play("Remove one of your Developments", developed=mine).owner("E3") is None


def test_a_price_in_developments_is_paid_in_full_or_not_at_all():
    face = "Remove 2 of your Developments: +5 Armor"
    assert play(face, developed={"Red": "E3"})["Red"].armor == 0
    table = play(face, developed={"Red": "E3 A4"}).play("remove the Development on A4")
    assert (table["Red"].armor, table["Red"].developments) == (5, 0)


def test_its_owner_is_whoever_lost_the_development_however_far_away():
    face = "Range 1, Remove an opponent's Development. Its owner takes 1 Damage"
    table = play(face, blue="Blue I6", developed={"Blue": "E3"})
    assert (table.owner("E3"), table.dice("Blue")) == (None, "[4][3]")
    assert "Blue loses its Development on E3." in table.log


def test_clearing_at_range_leaves_the_city_and_returns_the_die():
    table = play("Range 2-2, Clear a tile", developed={"Blue": "E6"}, loose={"E6": 3}, tracks="E6")
    assert (table.owner("E6"), table.loose, table.tracks, table.where("Blue")) == (
        None,
        {},
        "",
        "E6",
    )
    assert table.position.pile == 30


def test_dice_are_taken_from_the_map_and_placed_on_it():
    table = play("Collect all dice within Range 2", loose={"E2": 5, "E3": 2, "E8": 6})
    assert (table.dice("Red"), table.loose) == ("[5][4][3][2][1]", {"E8": 6})
    table = Table("Red E4", "Blue E6", face="Place a [2] on each adjacent tile", lakes="D3")
    table.position.pile = 2
    table.roll("New")
    assert (list(table.loose.values()), table.position.pile) == ([2, 2], 0)


def test_track_is_laid_at_range():
    assert play("Range 1-3, Lay track").play("lay track on E7").tracks == "E7"


def test_a_chosen_tile_is_the_centre_of_what_follows():
    face = "Choose a tile in Range 2-4. Every City on or adjacent to it takes 1 Damage"
    table = play(face, "Red E4 + Pink E5", "Blue E7 + Teal E8").play("choose E7")
    assert [table.dice(it) for it in ("Pink", "Blue", "Teal")] == ["[4][3][1]", "[4][3]", "[4][3]"]


def test_a_development_is_moved_and_stays_its_owners():
    table = play(
        "Range 2, Move an opponent's Development 1 tile", developed={"Blue": "E2", "Red": "E3"}
    )
    assert not table.can("move the Development to E3")
    table.play("move the Development to D2")
    assert (table.owner("E2"), table.owner("D2"), table["Blue"].developments) == (None, "Blue", 1)


def test_a_loose_die_is_moved():
    assert play("Move a loose die within Range 3 to your tile", loose={"E2": 5}).loose == {"E4": 5}


def test_the_die_of_a_survey_can_be_placed_elsewhere():
    text = "When you Survey, you may move the die to any tile within Range 2"
    table = Table("Red E4", "Blue E6", ability=text, numbers={2: "I6"}).phases("survey")
    table.play("Survey rolls 2", "Survey finds [5]", "move the resource die to E3")
    assert table.loose == {"E3": 5}


def test_the_hex_of_a_cards_survey_is_that_tile():
    table = play("Survey, then Move to that tile", numbers={2: "I6"})
    assert table.play("Survey rolls 2", "Survey finds [5]").where("Red") == "I6"


def test_each_hex_of_a_move_towards_a_city_leads_nearer():
    table = play("Move 2 towards the nearest opponent", blue="Blue E8").play("target Blue")
    assert table.legal() == ["move to E5 towards Blue", "move to E6 towards Blue"]
    table = play("Range 2, 1 Damage, Move 1 away from it").play("move to E3 away from Blue")
    assert table.where("Red") == "E3"


def test_an_ally_moves_by_its_own_rules_and_keeps_its_city_phase_move():
    table = play("Your ally Moves 1", "Red E4 + Aeres E2", "Blue E6 + Teal E8", lakes="E3")
    assert table.play("Aeres: move to E3").where("Red", "Aeres") == "E4 E3"
    assert table.can("Aeres: move to E2")


def test_it_after_an_effect_on_a_hex_is_that_hex():
    table = play("Range 1, Remove a Lake, then Develop it", lakes="E3")
    assert (table.owner("E3"), table.owner("E4")) == ("Red", None)
