"""A card that says "ally", "opponent" or "it" means it, and nobody must help an opponent."""

import pytest
from support.table import Table, rules

from cityscape import CityscapeError, clause
from cityscape.bots.names import make_bot
from cityscape.play.luck import Luck
from cityscape.rules import parse_face

MIXED = ("Red E4 + Pink E3", "Blue E5 + Teal D4")
NO_ALLY = ("Red E4 + Pink I6", "Blue E5 + Teal A4")


def resolved(text, seats=MIXED):
    return Table(*seats, ruleset=rules().with_face("New", text)).roll("New")


def offered(table):
    """The Cities that the legal actions name, and whether one declines."""
    words = ("Pink", "Blue", "Teal", "decline")
    return " ".join(word for word in words if table.legal(word))


@pytest.fixture
def own_clauses():
    clause("Bless", ranged=True, targets="any", yields={"armor": 1})(lambda city, target: None)
    clause("Curse", ranged=True, targets="any", yields={"damage": 1})(lambda city, target: None)
    clause("Siphon", ranged=True)(lambda city, target: None)


@pytest.mark.parametrize("gift", ["+3 Armor", "Charge 2"])
def test_a_gift_to_an_ally_never_goes_to_an_opponent(gift):
    table = resolved(f"Range 1-3, Give an ally {gift}", NO_ALLY)
    assert (table["Blue"].armor, table.dice("Blue")) == (0, "[4][3][1]")
    assert table.can("End turn")
    table = resolved(f"Range 1-3, You may give an ally {gift}")
    assert offered(table) == "Pink decline"


@pytest.mark.parametrize(
    ("text", "seats", "choices"),
    [
        ("Give another City +3 Armor", MIXED, "Pink Blue Teal"),
        ("Give another City +3 Armor", NO_ALLY, "Blue decline"),
        ("Give an opponent +3 Armor", MIXED, "Blue Teal decline"),
        ("Give an opponent Charge 1", MIXED, "Blue Teal decline"),
        ("You and an ally gain +3 Armor", MIXED, "Pink"),
        ("Push a City", MIXED, "Pink Blue Teal"),
        ("Push an opponent", MIXED, "Blue Teal"),
        ("Push an ally", MIXED, "Pink decline"),
        ("Bless", MIXED, "Pink Blue Teal"),
        ("Bless", NO_ALLY, "Blue decline"),
        ("You may Bless an ally", MIXED, "Pink decline"),
        ("Curse an opponent", MIXED, "Blue Teal"),
        ("Curse an ally", MIXED, "Pink decline"),
    ],
)
def test_an_effect_reaches_whom_its_card_names(own_clauses, text, seats, choices):
    assert offered(resolved(f"Range 1-2, {text}", seats)) == choices


def test_a_card_cannot_turn_an_own_clause_on_the_other_side(own_clauses):
    with pytest.raises(CityscapeError, match='targets="any"'):
        parse_face("Zap", "Range 2, Siphon from an ally")
    for text in ("Range 1-2, Bless on an ally", "Range 1-2, 1 Damage, Siphon on it"):
        assert parse_face("Zap", text).text == text


def test_a_cost_is_not_offered_for_a_gift_to_an_ally_out_of_range():
    assert not resolved("Spend 1: Range 1-3, Give an ally +3 Armor", NO_ALLY).can("Spend")


def test_it_is_the_city_that_was_just_hit():
    assert offered(resolved("Range 1-2, 1 Damage, Push it").play("attack Teal")) == "Teal"
    assert offered(resolved("Range 1-2, 1 Damage, Push").play("attack Teal")) == "Pink Blue Teal"


def test_it_is_hit_even_when_pushed_out_of_range():
    table = resolved("Range 1, Push a City, 2 Damage to it").play("Push Blue to E6")
    assert (table.dice("Blue"), table.dice("Teal")) == ("[4][2]", "[4][3][1]")


def test_it_takes_no_damage_when_it_is_an_ally_or_nobody():
    for choice in ("Push Pink to E2", "decline"):
        table = resolved("Range 1, You may Push a City, 2 Damage to it").play(choice)
        assert {table.dice(name) for name in ("Pink", "Blue", "Teal")} == {"[4][3][1]"}
        assert table.can("End turn")


def test_gifts_joined_by_and_go_to_one_city():
    table = resolved("Range 1-2, Give another City +2 Armor and Charge 3").play("Armor to Pink")
    assert (table["Pink"].armor, table.dice("Pink")) == (2, "[5][4][2]")
    table = resolved("Range 1, You and an ally gain +2 Armor and Charge 3", NO_ALLY)
    assert (table["Red"].armor, table.dice("Red")) == (2, "[5][4][2]")


@pytest.mark.parametrize("bot", ["heuristic", "novice", "support"])
@pytest.mark.parametrize("gift", ["+3 Armor", "Charge 2"])
def test_bots_decline_to_help_an_opponent(bot, gift):
    state = resolved(f"Range 1-3, Give another City {gift}", NO_ALLY).state
    choice = make_bot(bot).choose(state, state.legal_actions(), Luck(0).bot(0))
    assert state.describe(choice) == "Red: decline"
