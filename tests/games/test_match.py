import json

import pytest
from support.pig import Pig

from cityscape import CityscapeError, Match, Playtest
from cityscape.cli import main

SCENARIO = """
game = "pig"
steps = ["roll", "shows 6", "roll", "shows 4", { play = "hold", expect = { banked = [10, 0] } }]
settings = { goal = 10 }
expect = { winner = "player 1", score = [10, 0], illegal = "roll" }
"""


def test_going_back_and_forward_gives_the_same_game():
    match = Match(Pig(), bots="heuristic", seed=3).forward("game")
    log, result = match.log, match.result
    assert match.back("game").scores == {"Player 1": 0, "Player 2": 0}
    assert (match.forward("game").log, match.result) == (log, result)
    assert result.scores[result.winner] >= 30


def test_a_saved_game_keeps_its_settings_branches_and_players(tmp_path):
    match = Match(Pig().change(goal=12), bots={"player 2": "random"}).play("roll").play("shows 3")
    match.back().play("shows 5").name_branch("lucky").annotate("<b>five</b>")
    match.save(tmp_path / "game.toml")
    again = Match.load(tmp_path / "game.toml")
    assert again.to_toml() == match.to_toml()
    assert (again.design, again.branch, again.position()["pot"]) == (match.design, "lucky", 5)
    assert again.players == {"Player 1": "person", "Player 2": "random"}


def test_replay_holds_a_scenario_to_its_expectations(tmp_path, capsys):
    file = tmp_path / "ten.toml"
    file.write_text(SCENARIO)
    assert main(["replay", str(file), "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert (report["game"], report["expectations"], report["position"]["pot"]) == ("pig", 4, 10)
    file.write_text(SCENARIO.replace("banked = [10, 0]", "banked = [9, 0]"))
    assert main(["replay", str(file)]) == 1
    assert "step 5 (Player 1: hold): expected banked to be [9, 0]" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("banked", "bankd", "line 3.*Did you mean 'banked'"),
        ("goal", "gaol", "line 4.*Did you mean 'goal'"),
        ('"pig"', '"pgi"', "line 2: Unknown game"),
        ('"shows 4"', '"shows 7"', "line 3: Step 4"),
        ('illegal = "roll"', "illegal = 3", "lists actions"),
        ("score = [10, 0]", "score = 2020-01-01", "score cannot be"),
    ],
)
def test_a_fault_in_a_scenario_is_given_with_its_line(old, new, message):
    with pytest.raises(CityscapeError, match=message):
        Match.from_toml(SCENARIO.replace(old, new))


def test_a_file_of_the_other_kind_says_where_it_opens():
    with pytest.raises(CityscapeError, match="open it with Match"):
        Playtest.from_toml(SCENARIO)
    with pytest.raises(CityscapeError, match="open it with Playtest"):
        Match.load("quickstart")
