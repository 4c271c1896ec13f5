"""Cards in a designer's sentences, each with how it is understood (model-labelled)."""

from pathlib import Path

import pytest

from cityscape.rules import explain, parse_ability, parse_face

LINES = (Path(__file__).with_name("samples") / "readings.txt").read_text("utf-8").splitlines()
TERRAIN = ("Mountain", "Lake", "Forest")


@pytest.mark.parametrize("line", LINES, ids=lambda line: line.split(" == ")[0])
def test_a_card_is_understood_as_it_is_meant(line):
    text, meant = line.split(" == ")
    if text.startswith("A:"):
        card = parse_ability(text[2:], TERRAIN)
    else:
        card = parse_face("New", text, TERRAIN)
    assert " ".join(explain(card)) == meant
