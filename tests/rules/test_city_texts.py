"""Model-written City texts, each with a second wording of the same ability, or "refused"."""

from pathlib import Path

import pytest

from cityscape.cardtext.parsing import parse_abilities, parse_face
from cityscape.rules import CardTextError, explain

TERRAIN = ("Mountain", "Lake", "Forest", "Ridge", "Tunnel")
LINES = (Path(__file__).with_name("samples") / "city_texts.txt").read_text("utf-8").splitlines()


@pytest.mark.parametrize(("typed", "meant"), [line.split(" == ") for line in LINES])
def test_a_city_s_text_is_read_as_meant_or_refused(typed, meant):
    if meant == "refused":
        with pytest.raises(CardTextError):
            parse_abilities(typed, TERRAIN)
    else:
        (ability,) = parse_abilities(typed, TERRAIN)
        assert [ability] == parse_abilities(meant, TERRAIN)
        assert explain(ability)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("+1 Range. ", "Whenever you gain Armor from a side, Charge 1."),
        ("You cannot be Pushed. ", "Your ally may Spend from your resource dice."),
    ],
)
def test_a_refusal_points_into_the_sentence_at_fault(first, second):
    with pytest.raises(CardTextError, match=second[:20]) as caught:
        parse_abilities(f"{first}{second} +1 Reroll.")
    assert len(first) <= caught.value.start < caught.value.end <= len(first + second)


def test_a_later_sentence_may_leave_out_what_an_earlier_one_counted():
    text = "While you have 5 or more dice, +1 Range. While you have 2 or fewer, +1 Damage."
    assert parse_abilities(text)[1:] == parse_abilities("+1 Damage while you have at most 2 dice")


@pytest.mark.parametrize(
    "text",
    [
        "Range 2-4, 1 Damage. Your ally's next attack on that City has +2 Damage",
        "Range 2, The target's next attack on you deals 2 less Damage",
        "Until your next turn, whenever an opponent attacks your ally, deal 2 Damage to it",
    ],
)
def test_a_status_never_drops_one_of_two_cities(text):
    with pytest.raises(CardTextError):
        parse_face("Zap", text)
