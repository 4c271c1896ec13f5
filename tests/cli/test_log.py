import json

from cityscape.cli import main


def test_with_no_file_the_shipped_log_is_printed(capsys):
    assert main(["log", "--json"]) == 0
    records = json.loads(capsys.readouterr().out)["records"]
    assert [(it["date"], it["winner"], it["scores"]) for it in records] == [
        ("2019-02-03", None, [12, 11]),
        ("2019-02-05", 0, []),
        ("2019-02-10", 0, []),
    ]


def test_notes_print_as_text_and_remarks_go_beside_them(tmp_path, capsys):
    (file := tmp_path / "log.csv").write_text("date,notes\n2/3/19,[bold]:smile:\x1b[2J\n", "utf-16")
    assert main(["log", str(file)]) == 0
    out, err = capsys.readouterr()
    assert "[bold]:smile: [2J" in out
    assert "3 February 2019" in err


def test_a_bad_row_is_bad_input(tmp_path, capsys):
    (file := tmp_path / "log.csv").write_text("rounds\nmany\n")
    assert main(["log", str(file), "--json"]) == 2
    out, err = capsys.readouterr()
    assert (out, "log.csv, row 2: Rounds: 'many'" in err) == ("", True)
