"""Model-written phrasings of a hurried designer, each with its meaning or the word "refused"."""

from functools import partial
from pathlib import Path

import pytest

from cityscape.effects.parts.abilities import Modifier
from cityscape.rules import CardTextError, Ruleset, explain, parse_ability, parse_face
from cityscape.table.abilities import Trait

PARSERS = {"faces": partial(parse_face, "Zap"), "abilities": parse_ability}
SAMPLES = Path(__file__).with_name("samples")
CASES = [
    (kind, *line.rsplit(" == ", 1))
    for kind in PARSERS
    for line in (SAMPLES / f"hurried_{kind}.txt").read_text("utf-8").splitlines()
]


@pytest.mark.parametrize(("kind", "typed", "meant"), CASES)
def test_hurried_text_is_read_as_meant_or_refused(kind, typed, meant):
    parse = PARSERS[kind]
    if meant != "refused":
        assert parse(typed) == parse(meant)
        assert explain(parse(typed))
        return
    with pytest.raises(CardTextError) as caught:
        parse(typed)
    assert typed[caught.value.start : caught.value.end].strip()


@pytest.mark.parametrize(
    ("kind", "typed", "advice"),
    [
        ("faces", "3 amage r2", "Did you mean 'damage'"),
        ("faces", "r2, 2x dmg", "two, or double"),
        ("faces", "push adjacent cities", "one City or all"),
        ("faces", "move 1 when attacked", "belongs in a City's ability"),
        ("abilities", "start of enemy turn: +1 armor", "Use 'Start of turn:'"),
    ],
)
def test_a_refusal_says_what_would_work(kind, typed, advice):
    with pytest.raises(CardTextError, match=advice):
        PARSERS[kind](typed)


def test_a_face_is_explained_clause_by_clause():
    assert explain(parse_face("Zap", "4dmg r2-4 cost 1 ->")) == [
        "Pay 1 pip, or skip the effects that follow.",
        "Deal 4 Damage to one opponent 2 to 4 hexes away.",
        "One arrow: the side that it points at resolves next.",
    ]


def test_no_two_cards_are_explained_alike():
    cards = [*Ruleset.load().faces.values(), *filter(Modifier.has_notation, map(Modifier, Trait))]
    assert len({tuple(explain(card)) for card in cards}) == len(cards)
