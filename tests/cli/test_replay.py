import json

from cityscape import Playtest
from cityscape.cli import main


def test_replay_prints_the_final_position(capsys):
    assert main(["replay", "playtest-8-charge", "--branch", "flee", "--log"]) == 0
    printed = capsys.readouterr().out
    assert "(reconstructed)" in printed
    assert "Biome 7: attack The Cassandra for 4 Damage" in printed
    assert "The Cassandra on C4, perished" in printed


def test_json_is_all_that_is_printed(capsys):
    assert main(["replay", "aeres-wins-by-dying", "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert (report["result"]["winner"], report["failures"]) == ("Aeres + Ericston", [])
    assert report["position"]["cities"]["Aeres"]["generator"] == []


def test_a_failure_on_any_branch_is_named_with_its_step(tmp_path, capsys):
    text = Playtest.load("faq-spending").to_toml()
    file = tmp_path / "wrong.toml"
    file.write_text(text.replace("generator = [4, 3] }", "generator = [4, 2] }"), encoding="utf-8")
    assert main(["replay", str(file), "--json"]) == 1
    printed = capsys.readouterr()
    assert [(f["branch"], f["step"]) for f in json.loads(printed.out)["failures"]] == [
        ("both 1s", 2)
    ]
    assert printed.err == (
        f"{file}: Branch 'both 1s', step 2 (Ericston: Spend 2 from [1][1]): expected Ericston's "
        "generator to be [4][2], but it is [4][3].\n"
    )


def test_a_bad_file_exits_2_and_names_the_place(tmp_path, capsys):
    file = tmp_path / "bad.toml"
    file.write_text('seed = 2\nsteps = ["fly to the moon"]')
    assert main(["replay", str(file)]) == 2
    printed = capsys.readouterr()
    assert (printed.out, f"{file}, line 2: Step 1" in printed.err) == ("", True)


def test_a_title_cannot_steer_the_terminal(tmp_path, capsys):
    file = tmp_path / "loud.toml"
    file.write_text('title = "\\u001b[2J[bold]"')
    assert main(["replay", str(file)]) == 0
    assert capsys.readouterr().out.startswith(" [2J[bold]")
