import json

import pytest

from cityscape import Ruleset
from cityscape.cli import main


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.csv").write_text("name;text\n[b]Zap;r2 6 dmg\n")
    (tmp_path / "slip.toml").write_text('extends = "rulebook"\n[faces]\nArtilery = "Move 1"\n')
    return lambda *words: (main(words), *capsys.readouterr())


def test_odds_take_a_sheet_of_faces(run):
    die = " | ".join(["[b]Zap"] * 3 + ["Barriers"] * 3)
    _, out, _ = run("odds", die, "--faces", "mine.csv", "--json")
    assert json.loads(out)[0]["totals"]["damage"] == {"0": "1/2", "6": "1/2"}


def test_simulate_takes_a_sheet_of_faces(run, tmp_path):
    (tmp_path / "deadly.csv").write_text("name,text\nOpen Fire,range 30 99 dmg\n")
    words = "simulate", "--games", "4", "--bots", "random", "--json"
    usual, deadly = (json.loads(run(*words, *more)[1]) for more in ([], ["--faces", "deadly.csv"]))
    assert deadly["steps"] < usual["steps"] / 2


def test_a_sheet_is_written_but_not_over_another(run):
    assert run("faces", "out.xlsx", "--faces", "mine.csv")[:2] == (
        0,
        "Wrote 25 faces to out.xlsx\n",
    )
    assert Ruleset.load().with_sheet("out.xlsx") == Ruleset.load().with_sheet("mine.csv")
    status, _, error = run("faces", "mine.csv")
    assert (status, "--force" in error) == (2, True)


def test_a_ruleset_prints_with_its_names_as_typed(run):
    _, out, _ = run("rules", "--faces", "mine.csv")
    assert all(word in out for word in ("[b]Zap", "Sangfroid", "dice_cap", "Layout strip"))
    assert Ruleset.from_data(json.loads(run("rules", "--json")[1])) == Ruleset.load()


def test_the_difference_prints_a_line_a_change(run):
    _, out, _ = run("rules", "--faces", "mine.csv", "--diff")
    assert out == "1 change from rulebook\n  Face [b]Zap: added: Range 1-2, 6 Damage\n"
    _, out, _ = run("rules", "rulebook", "--diff", "slip.toml", "--json")
    assert [(it["name"], it["after"]) for it in json.loads(out)] == [("Artilery", None)]


def test_a_misspelt_name_gets_a_note_beside_clean_json(run):
    status, out, error = run("odds", "Aeres", "--rules", "slip.toml", "--json")
    assert (status, len(json.loads(out))) == (0, 1)
    assert "Artilery: This is new, and does not change Artillery" in error
