"""The page on card text says what the code does."""

import re
from pathlib import Path

import pytest

from cityscape.rules import CardTextError, ability_text, parse_ability, parse_face

DOCS = Path(__file__).parents[2] / "docs"
CARD_TEXT = (DOCS / "card-text.md").read_text("utf-8")


def rows(page, heading):
    tables = re.findall(rf"(?m)^\| {heading} \|.*\n.*\n((?:\|.*\n)+)", page)
    found = [line.split("|")[1:-1] for table in tables for line in table.splitlines()]
    assert found
    return [[cell.strip(" `") for cell in row] for row in found]


def test_the_examples_are_in_the_printed_form():
    for text, _ in rows(CARD_TEXT, "Card text"):
        assert parse_face("Zap", text).text == text
    for text, _ in rows(CARD_TEXT, "Ability"):
        assert ability_text(parse_ability(text)) == text
    for typed, meant in rows(CARD_TEXT, "Typed"):
        assert parse_face("Zap", typed).text == meant


def test_the_sentences_are_read():
    for text, _ in rows(CARD_TEXT, "Example"):
        assert parse_face("Zap", text).wording == text
    for text, _ in rows(CARD_TEXT, "Sentence"):
        assert parse_ability(text).wording == text


def test_the_refused_examples_are_refused():
    for text, _ in rows(CARD_TEXT, "Refused"):
        with pytest.raises(CardTextError):
            parse_face("Zap", text)
