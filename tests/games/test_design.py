import pickle
import tomllib

import pytest
from support.pig import Pig, PigState

from cityscape import CityscapeError, Design
from cityscape.balance.playable import load_rules
from cityscape.games import catalogue
from cityscape.play.luck import Luck


def test_a_change_takes_a_name_a_dotted_path_or_a_table():
    changed = Pig().change({"Bonus.Six": 2}, goal=10)
    assert changed == Pig().change(bonus={"six": 2}, GOAL=10) != Pig()
    assert [str(it) for it in changed.diff()] == ["goal: 30 → 10", "bonus.six: 0 → 2"]
    assert (Pig().name, changed.name) == ("pig", "pig (edited)")


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"gaol": 1}, "Did you mean 'goal'"),
        ({"goal": 0}, "goal must be at least 1.*points that win"),
        ({"goal": "many"}, "goal must be a whole number"),
        ({"goal.x": 1}, "goal must be a whole number"),
        ({"bonus.sx": 1}, "Did you mean 'six'"),
        ({"bonus.six": True}, "six must be a whole number"),
    ],
)
def test_a_bad_change_names_its_cause(changes, message):
    with pytest.raises(CityscapeError, match=message):
        Pig().change(changes)


def test_a_variant_comes_back_from_its_file_its_repr_and_a_pickle(tmp_path):
    changed = Pig().change({"bonus.six": 2})
    changed.save(tmp_path / "mine.toml")
    assert "goal" not in (tmp_path / "mine.toml").read_text()
    assert Design.load(tmp_path / "mine.toml") == changed
    assert eval(repr(changed)) == changed == pickle.loads(pickle.dumps(changed))


def test_a_file_as_notepad_saves_it_reads_like_a_clean_one(tmp_path):
    (tmp_path / "a.toml").write_bytes('Game = "PIG"\r\n[Settings]\r\nGoal = 9\r\n'.encode("utf-16"))
    assert Design.load(tmp_path / "a.toml") == Pig().change(goal=9)


def test_a_fault_in_a_file_is_given_with_its_line():
    with pytest.raises(CityscapeError, match=r"design\.toml, line 3: goal must be at least 1"):
        Design.from_toml('game = "pig"\n[settings]\ngoal = -1\n')


def test_a_misspelt_game_offers_the_nearest():
    with pytest.raises(CityscapeError, match="Did you mean 'logistics'"):
        Design.load("logistcs")


def test_a_shipped_name_cannot_be_taken():
    with pytest.raises(CityscapeError, match="already a game"):
        type("Mine", (Design,), {"game": "Cities"})


def test_a_forbidden_move_is_left_out_unless_it_is_the_only_one():
    state = Pig().forbidding([["ROLL"], []]).start(Luck(0))
    assert list(state.legal_moves()) == ["roll"]
    state.make("roll")
    state.make(4)
    assert list(state.legal_moves()) == ["hold"]


def test_a_game_with_no_move_is_told_so():
    class Stuck(PigState):
        def moves(self):
            return []

    with pytest.raises(CityscapeError, match="gave no move"):
        Stuck(Pig(), Luck(0)).legal_actions()


def test_a_ruleset_file_is_parsed_once_and_judged_by_its_own_format(tmp_path, monkeypatch):
    text, parsed, loads = 'format = 1\nextends = "rulebook"\n', [], tomllib.loads
    (tmp_path / "mine.toml").write_text(text)
    monkeypatch.setattr(tomllib, "loads", lambda it: parsed.append(it) or loads(it))
    assert load_rules(tmp_path / "mine.toml").name == "mine"
    assert parsed.count(text) == 1


@pytest.mark.parametrize(
    ("text", "design"),
    [
        ('format = 9\nextends = "rulebook"', False),
        ('format = 9\n "Game" = "cities"', True),
        ('format = 9\n[reasons]\ngame = "A face of that name."', False),
    ],
)
def test_a_file_of_any_format_is_a_design_if_it_names_its_game(tmp_path, text, design):
    (tmp_path / "mine.toml").write_text(text)
    assert catalogue.is_design(tmp_path / "mine.toml") is design
