import json

import pytest
from support.paper import pieces, sheets

from cityscape.cli import main


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_it_writes_the_whole_game_and_says_where(tmp_path, capsys):
    assert main(["print"]) == 0
    assert "Wrote cityscape.pdf: 11 A4 pages." in capsys.readouterr().out
    assert (tmp_path / "cityscape.pdf").read_bytes().startswith(b"%PDF")


def test_a_sheets_face_prints_alone_and_a_missing_letter_is_reported(tmp_path, capsys):
    (tmp_path / "mine.csv").write_text("name,text\nLob ★,Charge 3\n", encoding="utf-8")
    flags = ["--faces", "mine.csv", "--only", "lob ★", "--paper", "letter", "--cube", "25,4mm"]
    assert main(["print", "lob.pdf", *flags, "--json"]) == 0
    out, err = capsys.readouterr()
    assert json.loads(out)["paper"] == "Letter"
    assert "U+2605 (black star)" in err
    assert pieces(sheets((tmp_path / "lob.pdf").read_bytes()), 23.4, 23.4) == ["Lob?Charge3"] * 4


def test_each_die_gets_a_net(tmp_path):
    assert main(["print", "--die", "aeres", "--die", "Sangfroid"]) == 0
    (page,) = sheets((tmp_path / "cityscape.pdf").read_bytes())
    assert page.text().count("Cutalong") == 2


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["mine.toml"], "ends in .pdf"),
        (["nowhere/game.pdf"], "there is no folder"),
        (["--only", "Omni", "omni.pdf"], "before --only"),
        (["--cube", "big"], "from 19 to 55 mm, not 'big'"),
        (["--die", "Sangfrod"], "Sangfroid"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(tmp_path, capsys, words, message):
    assert main(["print", *words]) == 2
    assert message in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


def test_a_file_is_replaced_only_with_force(tmp_path, capsys):
    (file := tmp_path / "cityscape.pdf").write_text("mine")
    assert main(["print", "--only", "Pave"]) == 2
    assert (file.read_text(), "--force" in capsys.readouterr().err) == ("mine", True)
    assert main(["print", "--force", "--only", "Pave"]) == 0
    assert file.read_bytes().startswith(b"%PDF")
