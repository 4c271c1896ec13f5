"""A choice inside a choice, from its text to the table and the odds."""

import pytest
from support.table import Table

from cityscape.die import roles, yields
from cityscape.effects.armor import Armor
from cityscape.effects.charge import Charge
from cityscape.effects.flow.either import Either
from cityscape.effects.move import Move
from cityscape.effects.spend import Spend
from cityscape.errors import CardTextError
from cityscape.rules import parse_face

NESTED = "Either Move 1 or Spend 2: either Charge 3 or +4 Armor"


@pytest.mark.parametrize("depth", [1, 2, 6])
def test_choices_nest_to_any_depth_and_print_what_reads_back(depth):
    meant = Either(((Charge(3),), (Armor(4),)))
    for _ in range(depth):
        meant = Either(((Move(1),), (Spend(2), meant)))
    text = "either Move 1 or Spend 2: " * depth + "either Charge 3 or +4 Armor; +1 Armor"
    face = parse_face("Fork", text)
    assert face.clauses == (meant, Armor(1))
    assert parse_face("Fork", face.text) == face


@pytest.mark.parametrize(
    "text",
    [
        f"{NESTED} or Develop",
        f"{NESTED}, cost 1",
        "Either Move 1 or Charge 1, either +1 Armor or Develop",
        "Either Move 1 or Spend 1 or perish, either Charge 1 or Develop",
        "Either Spend 1: either Move 1 or Develop or Charge 1",
        "Choose one: Move 1 or Spend 2: either Charge 3 or +4 Armor",
    ],
)
def test_an_inner_choice_with_no_sure_start_or_end_is_refused(text):
    with pytest.raises(CardTextError, match="a choice inside a choice"):
        parse_face("Fork", text)


def test_the_inner_choice_is_offered_once_it_is_paid_for():
    table = Table("Red E4 [6]", "Blue E8", face=NESTED).roll("New")
    table.play("choose option 2", "Spend 2 from [6]")
    assert table.legal() == ["choose option 1 (Charge 3)", "choose option 2 (+4 Armor)"]
    assert (table.play("choose option 2")["Red"].armor, table.dice("Red")) == (4, "[4]")


def test_the_odds_take_the_best_option_at_any_depth():
    face = parse_face("Fork", NESTED)
    assert roles(face) == ("defense", "economy", "mobility")
    given = yields(face, weights="armor=1")
    assert {kind: n for kind, n in given.items() if n} == {"armor": 4, "spend": 2}
