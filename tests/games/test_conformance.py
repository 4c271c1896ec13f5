"""What every shipped game must do, with no code of its own."""

from fnmatch import fnmatchcase
from pathlib import Path

import pytest
from support.conformance import check_game, check_spots

from cityscape import Balance, Design, simulate
from cityscape.balance.playable import load_rules, playable
from cityscape.games import catalogue
from cityscape.play.luck import Luck
from cityscape.playtest.match import open_game

FIVE = pytest.mark.parametrize("rules", ["rulebook", *catalogue.SHIPPED])
FOUR = pytest.mark.parametrize("name", catalogue.SHIPPED)


@FIVE
def test_a_game_keeps_the_protocol(rules):
    check_game(playable(load_rules(rules)).game(None, None), Luck(7, 1))


@FIVE
def test_a_studied_game_replays_saves_and_opens_again(rules, tmp_path):
    study = Balance(rules, jobs=1).overview(2)
    game = study.replay(1).forward("game")
    row = study.runs["Games"].frame().iloc[1]
    assert list(game.scores.values()) == [row["score_0"], row["score_1"]]
    game.back("turn").save(tmp_path / "game.toml")
    again = open_game(tmp_path / "game.toml")
    assert again.to_toml() == game.to_toml()
    assert list(again.forward("game").scores.values()) == [row["score_0"], row["score_1"]]


@FOUR
def test_worker_processes_play_the_same_games(name):
    here, apart = (simulate(games=4, rules=name, jobs=jobs) for jobs in (1, 2))
    assert (here.wins, here.steps) == (apart.wins, apart.steps)


@FOUR
def test_every_spot_of_a_move_is_on_its_movers_board(name):
    check_spots(Design.load(name), Luck(3), every=5)


@FOUR
def test_every_assumed_pattern_names_a_setting(name):
    paths, patterns = Design.load(name).values(), catalogue.shipped_file(name).assumed
    assert patterns
    assert [it for it in patterns if not any(fnmatchcase(path, it) for path in paths)] == []


@FOUR
def test_a_game_saved_in_format_1_still_replays(name):
    game = open_game(Path(__file__).parent / "samples" / f"{name}.toml")
    assert game.go_to().over
    assert game.failures() == []
