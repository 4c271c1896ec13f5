"""Model-written cards with the effects on hexes, Armor and dice. An ability starts with "A:"."""

from pathlib import Path

import pytest
from support.invariants import check_table
from support.table import Table, rules

from cityscape.play.luck import Luck
from cityscape.play.parsing import parse_action
from cityscape.rules import CardTextError, explain, parse_ability, parse_face

SAMPLES = Path(__file__).parents[1] / "rules" / "samples" / "effects.txt"
TEXTS = SAMPLES.read_text("utf-8").splitlines()


@pytest.mark.parametrize("text", [it for it in TEXTS if it.startswith("A:")])
def test_each_ability_is_read(text):
    assert explain(parse_ability(text[2:]))


@pytest.mark.parametrize("text", [it for it in TEXTS if not it.startswith("A:")])
def test_each_face_plays_with_distinct_actions_that_parse_back_and_loses_no_die(text):
    table = Table(
        "Red E4 [6][4][1] + Pink E3",
        "Blue E5 + Teal C4 [1]",
        face=text,
        developed={"Red": "D3 A4", "Blue": "F5 E5"},
        loose={"D4": 2, "E2": 5},
        tracks="F4",
        lakes="F3",
    )
    for city in table.position.cities:
        city.armor = 3
    state, rng = table.roll("New").state, Luck(0).bot(0)
    while not table.over and not table.can("End turn"):
        action = rng.choice(state.legal_actions())
        assert len({*map(state.describe, state.legal_actions())}) == len(state.legal_actions())
        assert parse_action(state, state.describe(action)) == action
        state.narrate(action)
        check_table(table.position, rules().settings)


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("Spend 2: Develop a tile", "the tile that you stand on, or any"),
        ("Range 3, Steal 2 from the target's lowest die and give it to your ally", "passed on"),
        ("An ally within Range 3 may Move 1 and Charge 1", "yours or the ally's"),
        ("Reroll a die. If it shows 1, flip it", "could be any die"),
        ("Spend 1: Reroll your die", "needs to say which"),
        ("Range 1-2, 2 Damage, destroy a die", "needs to say whose"),
        ("Range 1-3, Remove all opponents' Armor", "one City or all"),
        ("Range 1-2, Target loses 2 pips or discards a die", "who chooses"),
        ("Reroll two dice. If you roll a 6, Charge 2", "no one result"),
        ("Range 1-2, Move an opponent to an adjacent tile", "from you or from that City"),
        ("Range 1-3, Choose a tile, Charge 1", "does nothing there"),
        ("Discard a die: Range 1, Damage equal to its pips", "its value"),
    ],
)
def test_what_is_left_open_is_refused_with_advice(text, advice):
    with pytest.raises(CardTextError, match=advice):
        parse_face("Zap", text)
