"""Cards that change or roll resource dice, Generate, Survey and give Rerolls."""

from fractions import Fraction

import pytest
from support.table import Table, rules

from cityscape import Die, Playtest
from cityscape.table.position import CITY_DIE, STREAMS, TURN_ORDER


def play(face, red="Red E4", blue="Blue E6", **changes):
    return Table(red, blue, face=face, **changes).roll("New")


def with_no_pile(face):
    table = Table("Red E4", "Blue E6", face=face)
    table.position.pile = 0
    return table.roll("New")


@pytest.mark.parametrize(
    ("face", "red", "blue"),
    [
        ("Set your lowest die to [5]", "[5][4][3]", "[4][3][1]"),
        ("Set all of your dice to 2", "[2][2][2]", "[4][3][1]"),
        ("Set your lowest die to match your highest die", "[4][4][3]", "[4][3][1]"),
        ("Turn all your [3]s into [6]s", "[6][4][1]", "[4][3][1]"),
        ("Flip your two lowest dice", "[6][4][4]", "[4][3][1]"),
        ("Range 2, Flip the target's highest die", "[4][3][1]", "[3][3][1]"),
        ("Increase each of your dice by 3", "[6][6][4]", "[4][3][1]"),
        ("Range 2, Reduce each of the target's dice by 1", "[4][3][1]", "[3][2]"),
        ("Range 2, Swap your lowest die with the target's highest die", "[4][4][3]", "[3][1][1]"),
        ("Double your highest die", "[6][3][1]", "[4][3][1]"),
        ("Gain a copy of your lowest die", "[4][3][1][1]", "[4][3][1]"),
        ("Merge your two lowest dice", "[4][4]", "[4][3][1]"),
        ("Split a [3]", "[4][2][1][1]", "[4][3][1]"),
        ("Charge each of your dice that shows an odd number", "[4][4][2]", "[4][3][1]"),
        ("Halve your highest die", "[3][2][1]", "[4][3][1]"),
        ("Raise all your dice to 3", "[4][3][3]", "[4][3][1]"),
        ("Range 2, Damage equal to your highest die, then set that die to 1", "[3][1][1]", "[4]"),
        ("Generate again", "[5][4][2]", "[4][3][1]"),
        ("Gain two [1]s", "[4][3][1][1][1]", "[4][3][1]"),
    ],
)
def test_the_dice_that_a_card_names_are_changed(face, red, blue):
    table = play(face)
    assert (table.dice("Red"), table.dice("Blue")) == (red, blue)


def test_dice_that_show_the_same_are_one_choice():
    assert play("Flip a die", "Red E4 [2][2][1]").legal() == ["flip [1]", "flip [2]"]
    several = play("Flip any number of your dice", "Red E4 [2][2]").legal()
    assert several == ["decline", "flip [2]", "flip [2][2]"]


def test_each_rerolled_die_is_a_roll_that_can_be_forced():
    table = play("Reroll your two lowest dice")
    assert table.rolling
    assert table.play("the die shows [6]", "the die shows [1]").dice("Red") == "[6][4][1]"
    assert table["Red"].rerolls == 1


def test_a_cards_rolls_share_no_stream_with_the_games_own():
    for face in ("Roll a die", "Reroll your lowest die", "Survey"):
        assert play(face).state.stream() > max(TURN_ORDER, 7 * STREAMS + CITY_DIE)


@pytest.mark.parametrize(("pips", "armor"), [(3, 1), (4, 4), (6, 6)])
def test_later_words_know_the_result(pips, armor):
    face = "Roll a die. On a 4+, gain Armor equal to the result. Otherwise +1 Armor"
    assert play(face).play(f"the die shows [{pips}]")["Red"].armor == armor


def test_the_result_is_that_of_the_latest_roll():
    table = play("Roll a die. Roll a die. Gain Armor equal to the result")
    assert table.play("the die shows [6]", "the die shows [2]")["Red"].armor == 2


def test_a_rolled_die_comes_from_the_pile():
    table = play("Gain a die and roll it").play("the die shows [5]")
    assert (table.dice("Red"), table.position.pile) == ("[5][4][3][1]", 29)
    assert not with_no_pile("Gain a die and roll it").rolling


def test_a_cards_survey_follows_the_usual_rule():
    table = play("Survey", numbers={2: "B3 E2"}).play("Survey rolls 2", "Survey finds [5]")
    assert table.loose == {"E2": 5}


def test_a_cards_survey_that_finds_nothing_does_not_end_the_game():
    table = with_no_pile("Survey")
    assert ("Red cannot Survey." in table.log, table.over) == (True, False)
    table = Table("Red E4", "Blue E6", face="Survey")
    table.position.owners = [0] * len(table.position.owners)
    table.roll("New").play("Survey rolls 6")
    assert ("Red finds no hex to Survey." in table.log, table.over) == (True, False)


def test_a_reroll_is_gained_or_stolen():
    assert play("Gain a Reroll")["Red"].rerolls == 2
    table = play("Range 2, Steal a Reroll from an opponent")
    assert (table["Red"].rerolls, table["Blue"].rerolls) == (2, 0)


def test_no_die_is_split_at_the_cap():
    assert play("Split a [3]", dice_cap=3).dice("Red") == "[4][3][1]"


def test_the_value_of_the_die_on_your_tile_is_counted():
    face = "If there is a resource die on your tile, gain Armor equal to its value"
    assert play(face, loose={"E4": 5})["Red"].armor == 5


def test_the_odds_of_a_cards_roll_are_exact():
    ruleset = rules("Roll a die. On a 5 or 6, gain Armor equal to the result")
    die = Die.parse(" | ".join(["New"] * 6), rules=ruleset)
    assert die.odds().totals["armor"].mean == Fraction(11, 6)


def test_a_game_with_a_cards_rolls_replays_from_its_file():
    ruleset = rules("Reroll your lowest die. Roll a die. Survey")
    game = Playtest(
        ["Red", "Blue"], rules=ruleset, dice={"Red": " | ".join(["New"] * 6)}, bots="random"
    )
    for _ in range(4):
        game.forward("turn")
    assert "the die shows" in game.to_toml()
    assert Playtest.from_toml(game.to_toml()).log == game.log
