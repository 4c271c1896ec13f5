"""The pages on card text and rulesets say what the code does."""

import json
import re
from pathlib import Path

import pytest

from cityscape.rules import CardTextError, Ruleset, ability_text, parse_ability, parse_face
from cityscape.rules.vocabulary import FILLER, SPELLINGS

DOCS = Path(__file__).parents[2] / "docs"
CARD_TEXT = (DOCS / "card-text.md").read_text("utf-8")
RULESETS = (DOCS / "rulesets.md").read_text("utf-8")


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


def test_the_refused_examples_are_refused():
    for text, _ in rows(CARD_TEXT, "Refused"):
        with pytest.raises(CardTextError):
            parse_face("Zap", text)


def test_every_spelling_and_filler_is_listed():
    listed = {word: others.replace(",", "") for word, others in rows(CARD_TEXT, "Word")}
    assert listed == {word: others for word, others in SPELLINGS.items() if not word.isdigit()}
    filler = CARD_TEXT.split("filler:")[1].split("##")[0]
    assert set(re.findall(r"\w+", filler)) == FILLER


def test_every_setting_is_listed_with_the_rulebooks_value():
    listed = {name: json.loads(value) for name, value, _, _ in rows(RULESETS, "Setting")}
    assert listed == Ruleset.load().to_data()["settings"]


@pytest.mark.parametrize(
    "text", re.findall(r"```toml\n(.*?)```", RULESETS, re.S), ids=["variant", "map", "reasons"]
)
def test_the_example_files_load(text, tmp_path):
    (tmp_path / "mine.toml").write_text(text, "utf-8")
    assert Ruleset.load(tmp_path / "mine.toml") != Ruleset.load()


@pytest.mark.parametrize("page", [CARD_TEXT, RULESETS], ids=["card-text", "rulesets"])
def test_the_python_example_gives_what_its_comment_says(page):
    *code, last = re.search(r"```python\n(.*?)```", page, re.S)[1].splitlines()
    scope = {}
    exec("\n".join(code), scope)
    expression, shown = last.split("  # ")
    assert repr(eval(expression, scope)) == shown
