"""What holds for each module in ``effects``, so that a new one cannot leave a part out."""

import ast
import importlib
from pathlib import Path

import pytest

import cityscape.effects
from cityscape.effects.dice.chosen import OnDice
from cityscape.effects.land.placed import Placed
from cityscape.effects.parts.clause import Clause, Effect

PACKAGE = Path(cityscape.__file__).parent
MODULES = [
    ".".join(file.relative_to(PACKAGE / "effects").with_suffix("").parts)
    for file in sorted((PACKAGE / "effects").rglob("[a-z]*.py"))
    if file.parent.name != "parts"
]
KINDS = [
    value
    for name in MODULES
    for value in vars(importlib.import_module(f"cityscape.effects.{name}")).values()
    if isinstance(value, type)
    and issubclass(value, Clause)
    and value.__module__ == f"cityscape.effects.{name}"
    and value not in (Placed, OnDice)  # These are only what others share.
]


def writes(kind, method):
    own = (it for it in kind.__mro__ if it not in Effect.__mro__)
    return any(method in vars(it) for it in own)


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.__name__)
def test_it_answers_all_that_it_is_asked(kind):
    asked = ["explanation", "profile"]
    if issubclass(kind, Effect):
        asked += ["resolve", "offer", "choices_on" if writes(kind, "choices_on") else "choices"]
    assert [method for method in asked if not writes(kind, method)] == []


@pytest.mark.parametrize("folder", ["die", "bots", "playtest", "engine", "board", "rules"])
def test_the_odds_the_bots_danger_the_log_and_the_drawings_name_no_kind_of_clause(folder):
    kinds = {(kind.__module__, kind.__name__) for kind in KINDS}
    files = list((PACKAGE / folder).rglob("*.py"))
    imported = {
        (node.module, alias.name)
        for file in files
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8")))
        if isinstance(node, ast.ImportFrom)
        for alias in node.names
    }
    assert ("cityscape.effects.push", "Push") in kinds
    assert imported
    assert not imported & kinds
