"""A recheck asks the same question of the present rules, and calls only a real flip a flip."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from cityscape import Book, Decisions, Ruleset
from cityscape.balance.studies.figures import Figure
from cityscape.book.claims import Claim
from cityscape.book.decisions.listing import rechecked
from cityscape.book.decisions.rechecking import _finding
from cityscape.book.mode import VARIABLE
from cityscape.cli.lab import copy_notebooks

# Notebooks that version 0.1.0 wrote. Their suffix keeps nbval and ruff away from them.
RELEASED = Path(__file__).parent / "samples" / "released"
RULEBOOK = Ruleset.load()
GUN = ("Gun", "Range 2, 5 Damage")


def claim(low, high):
    return Claim.judge("Longer.", Figure((low + high) / 2, low, high, 99, unit="rounds"), 0, None)


@pytest.mark.parametrize(
    ("recorded", "own", "now", "outcome", "note"),
    [
        ("holds", claim(1, 2), claim(-2, -1), "flipped", "Now: -1.50"),
        ("holds", None, claim(3, 4), "the same", "Now: 3.50"),
        ("holds", claim(0.1, 1), claim(-0.1, 0.8), "cannot tell any more", "may be chance"),
        ("holds", claim(3, 4), claim(-0.1, 0.1), "cannot tell any more", "clearly moved"),
        ("undecided", claim(-0.1, 1), claim(0.1, 1.2), "clear now", "may be chance"),
        ("holds", claim(-2, -1), claim(-2, -1), "changed, but not by the rules", "its bots"),
        (None, claim(1, 2), claim(-2, -1), "flipped", "On its own rules: 1.50"),
        ("holds", None, None, "not asked", "did not come to"),
        ("holds", None, replace(claim(1, 2), follows=False), "not asked", "does not use"),
    ],
)
def test_what_counts_as_a_flip(recorded, own, now, outcome, note):
    finding = _finding("Longer.", recorded, own, now)
    assert finding.outcome == outcome
    assert note in " ".join(finding.notes)


@pytest.mark.parametrize(
    ("change", "present"),
    [
        (lambda it: it.change(dice_cap=5), lambda it: it),
        (lambda it: it.change(dice_cap=5), lambda it: it.change(dice_cap=5)),
        (lambda it: it.change(dice_cap=5), lambda it: it.change(dice_cap=4)),
        (lambda it: it.change(dice_cap=it.settings.dice_cap - 1), lambda it: it.change(dice_cap=5)),
        (lambda it: it.with_face(*GUN), lambda it: it.with_face(*GUN)),
        (lambda it: it.without_face("Support"), lambda it: it.without_face("Support")),
    ],
    ids=["open", "adopted", "a third value", "a relative change", "a new face", "a face gone"],
)
def test_the_same_two_values_are_compared_on_the_rest_of_the_present_rules(
    tmp_path, monkeypatch, change, present
):
    def sides(**mode):
        monkeypatch.setenv(VARIABLE, json.dumps({"scratch": str(tmp_path)} | mode))
        book = Book()
        study = book.lab(bots="random").what_if(book.propose(change(book.rules)), play=False)
        return [run.plan.game.rules for run in study.runs.values()]

    rest = RULEBOOK.change(rerolls=2)
    present(rest).save(tmp_path / "present.toml")
    sides(play="rehearsal")
    assert sides(rules=str(tmp_path / "present.toml")) == [rest, change(rest)]


def test_released_notebooks_are_listed_and_the_shipped_book_is_not(tmp_path):
    (tmp_path / "earlier").mkdir()
    for sample in RELEASED.iterdir():
        shutil.copy(sample, tmp_path / "earlier" / sample.stem)
    copy_notebooks(tmp_path)
    fair = tmp_path / "earlier" / "is-it-fair.ipynb"
    fair.write_text(fair.read_text().replace("Write here what you will do.", "Leave it."))
    (tmp_path / "cut.ipynb").write_text('{"cells": [')
    listed = {it.question: it for it in Decisions(tmp_path)}
    assert "cut short" in listed.pop("cut").problem
    assert {
        name: (it.status, it.reason, [claim.verdict for claim in it.claims])
        for name, it in listed.items()
    } == {
        "Should Develop cost 6?": ("open", "", ["holds"]),
        "Should the dice cap be 5?": ("open", "", []),
        "Is it fair?": ("open", "Leave it.", []),
        "Is this die any good?": ("open", "", []),
    }


def test_a_released_notebook_is_rechecked_on_rules_that_have_its_change(tmp_path):
    sample = RELEASED / "should-develop-cost-6.ipynb.json"
    path = Path(shutil.copy(sample, tmp_path / sample.stem))
    found = Decisions(tmp_path).recheck(RULEBOOK.change(develop_cost=6))
    (finding,) = found.findings
    assert (finding.outcome, finding.after, found.flipped) == ("the same", "holds", [])
    assert "taken out and made again" in found.notebooks[0].notes[0]
    assert path.read_bytes() == sample.read_bytes()


def test_a_recheck_stops_in_the_middle_of_a_cell(tmp_path):
    code = "import pathlib, time\npathlib.Path('begun').touch()\ntime.sleep(600)\nbook.claim()"
    nbformat.write(new_notebook(cells=[new_code_cell(code)]), tmp_path / "slow.ipynb")
    begun = (tmp_path / "begun").exists
    assert list(rechecked(Decisions(tmp_path), RULEBOOK, print, begun)) == []
    assert begun()
