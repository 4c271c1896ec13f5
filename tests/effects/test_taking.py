"""Armor, pips and dice that are lost, stolen or handed over with no Damage."""

import pytest
from support.table import Table

from cityscape.die import yields
from cityscape.rules import parse_face


def play(face, red="Red E4", blue="Blue E6", armor=(0, 0), **changes):
    table = Table(red, blue, face=face, **changes)
    table.position.cities[0].armor, table.position.cities[-1].armor = armor
    return table.roll("New")


@pytest.mark.parametrize(
    ("face", "left"),
    [
        ("Range 2, Remove all Armor from a City", (3, 0)),
        ("Range 2, Strip 2 Armor", (3, 3)),
        ("Range 2, Remove half of the target's Armor", (3, 3)),
        ("Range 2, Remove half of the target's Armor (rounded up)", (3, 2)),
        ("Range 2, Steal 9 Armor from an opponent", (8, 0)),
        ("Range 2, Give all your Armor to an opponent", (0, 8)),
        ("Range 2, Swap Armor with an opponent", (5, 3)),
        ("Set your Armor equal to your highest die", (4, 5)),
        ("Set your Armor to 1", (1, 5)),
        ("Lose all your Armor", (0, 5)),
        ("Double your Armor", (6, 5)),
        ("Double your Armor (max 4)", (4, 5)),
    ],
)
def test_no_more_armor_moves_than_there_is(face, left):
    table = play(face, armor=(3, 5))
    assert (table["Red"].armor, table["Blue"].armor) == left


def test_armor_that_is_lost_is_that_much():
    table = play("Spend all your Armor: Range 2, Deal that much Damage", armor=(3, 0))
    assert table.play("lose 3 Armor").dice("Blue") == "[4][1]"


def test_a_price_in_armor_must_be_paid_in_full():
    assert "Red cannot pay the price." in play("Lose 2 Armor: Move 2", armor=(1, 0)).log


def test_stripping_no_armor_may_be_declined_and_does_not_count_as_done():
    table = play("Range 2, Steal 2 Armor. If you do, gain a [6]")
    assert table.can("decline")
    assert table.play("steal 0 Armor from Blue").dice("Red") == "[4][3][1]"


def test_pips_stolen_from_one_die_stop_at_that_die_and_pass_armor():
    table = play("Range 2, Steal 2 from a City's lowest die", "Red E4 [2]", armor=(0, 5))
    assert (table.dice("Red"), table.dice("Blue"), table["Blue"].armor) == ("[3]", "[4][3]", 5)


def test_stolen_pips_fill_one_die_and_then_another():
    table = play("Range 2, Steal 3 from a City's highest die", "Red E4 [5][1]")
    assert table.legal() == ["add 1 to [5]", "add 3 to [1]"]
    assert table.play("add 1 to [5]").dice("Red") == "[6][3]"


def test_the_loser_picks_its_pips_and_cannot_perish_of_it():
    table = play("Range 2, Target loses 2 pips")
    assert table.state.actor() == table["Blue"].seat
    assert table.outcomes("Blue") == ["[3][2][1]", "[4][1][1]", "[4][2]"]
    table = play("Range 2, Target loses 20 pips")
    assert (table.dice("Blue"), table.over) == ("no dice", False)


def test_only_a_forced_spend_counts_as_spending():
    watches = {"ability": "Whenever you Spend, +1 Armor"}
    assert play("Range 2, Target Spends 8", "Blue E4", "Red E6", **watches)["Red"].armor == 1
    assert play("Range 2, Target loses 8 pips", "Blue E4", "Red E6", **watches)["Red"].armor == 0


def test_a_stolen_die_is_picked_up_by_the_rule_of_the_cap():
    face = "Range 2, Steal a City's highest die"
    assert play(face).dice("Red") == "[4][4][3][1]"
    table = play(face, dice_cap=3)
    assert (table.dice("Red"), table.dice("Blue"), table.position.pile) == (
        "[5][4][3]",
        "[3][1]",
        31,
    )


def test_whoever_the_card_tells_to_act_picks_the_die():
    assert play("Range 2, Destroy one of the target's dice").state.actor() == 0
    table = play("Range 2, Target discards a die")
    assert table.state.actor() == 1
    assert table.play("discard [3]").dice("Blue") == "[4][1]"


@pytest.mark.parametrize("deed", ["Steal 2 pips", "Steal a die", "Flip a City's highest die"])
def test_dice_that_are_kept_cannot_be_stolen_or_changed(deed):
    table = play(f"Range 2, {deed}", "Blue E4", "Red E6", ability="Your dice cannot be stolen")
    assert "Blue has no target." in table.log


def test_stealing_at_a_range_is_an_attack():
    thorns = "Whenever you are attacked, +1 Armor"
    table = play("Range 2, Steal a City's lowest die", "Blue E4", "Red E6", ability=thorns)
    assert table["Red"].armor == 1


def test_a_discarded_die_has_a_value():
    table = play("Discard a die: Range 2, Damage equal to its value").play("discard [3]")
    assert (table.dice("Red"), table.dice("Blue")) == ("[4][1]", "[4][1]")


def test_pips_and_dice_are_handed_to_an_ally():
    seats = "Red E4 [5] + Pink E2 [1]", "Blue E6 + Teal E8"
    table = play("Transfer up to 3 pips to your ally", *seats).play("give 2 pips to Pink")
    assert (table.dice("Red"), table.dice("Pink")) == ("[3]", "[3]")
    table = play("Give your highest die to your ally", *seats)
    assert (table.dice("Red"), table.dice("Pink")) == ("no dice", "[5][1]")
    table = play("Your ally gains a [2]", *seats)
    assert (table.dice("Red"), table.dice("Pink")) == ("[5]", "[2][1]")


@pytest.mark.parametrize(
    "face",
    [
        "Range 2, 4 Damage unless the target Spends 2",
        "Range 2, Target must Spend 2 or take 4 Damage",
    ],
)
def test_unless_it_spends_is_the_targets_choice(face):
    assert play(face).state.actor() == 1
    assert play(face).play("Spend 2 from [4]").dice("Blue") == "[3][2][1]"
    assert play(face).play("decline to Spend").dice("Blue") == "[4]"
    assert play(face, blue="Blue E6 [1]").over


def test_the_odds_count_the_armor_that_is_lost():
    face = parse_face("Zap", "+3 Armor. Lose all your Armor. Range 2, Deal that much Damage")
    assert yields(face)["damage"] == 3


def test_up_to_offers_no_more_than_a_die_shows():
    table = play("Range 2, Steal up to 3 pips from one of the target's dice", blue="Blue E6 [2]")
    assert table.legal() == ["steal 1 off [2] from Blue", "steal 2 off [2] from Blue"]


@pytest.mark.parametrize(("ending", "moves"), [("lasting", True), ("negative", False)])
def test_negative_statuses_are_those_that_opponents_gave(ending, moves):
    table = play(f"You cannot Move this turn. End all {ending} effects on you")
    assert table.can("move to E3") == moves
