import json
from fractions import Fraction

import pytest

from cityscape import Die
from cityscape.cli import main

START = "Open Fire | Open Fire | Stockpile | Stockpile | Barriers | Open Fire"


def best(capsys, *flags):
    assert main(["optimize", START, *flags, "--json"]) == 0
    return json.loads(capsys.readouterr().out)["best"]


def test_json_lists_dice_that_parse_back_with_their_values(capsys):
    found = best(capsys, "--upgrades", "2", "--weights", "damage=1,spend=-1", "--top", "7")
    values = [Die.parse(row["die"]).odds("best", "damage=1,spend=-1").value for row in found]
    assert [Fraction(row["value"]) for row in found] == sorted(values, reverse=True)
    assert len(found) == 7


def test_the_table_shows_the_exact_value(capsys):
    assert main(["optimize", START, "--upgrades", "6", "--supply", "4"]) == 0
    assert "9.67 (29/3)" in capsys.readouterr().out


def test_a_sheet_adds_faces(capsys, tmp_path):
    sheet = tmp_path / "faces.csv"
    sheet.write_text('name,text\nRailgun,"Range 1-3, 9 Damage"\n')
    assert best(capsys, "--upgrades", "1", "--faces", str(sheet))[0]["value"] == "3"


def test_a_unique_face_can_be_offered(capsys):
    found = best(capsys, "--upgrades", "1", "--unique", "tracking shot")
    assert "Tracking Shot" in found[0]["die"]


@pytest.mark.parametrize(
    ("flags", "said"),
    [(["--supply", "-1"], "supply"), (["--top", "0"], "top"), (["--weights", "luck=1"], "luck")],
)
def test_bad_input_is_named_with_status_2(capsys, flags, said):
    assert main(["optimize", START, "--upgrades", "1", *flags, "--json"]) == 2
    printed = capsys.readouterr()
    assert said in printed.err
    assert not printed.out
