"""The tuner: its goals, its edits, its search and its confirmations."""

import json
import math

import numpy as np
import pytest

from cityscape import Balance, Book, CityscapeError, Ruleset
from cityscape.balance.runs import Run
from cityscape.balance.tuning import edits as editing
from cityscape.balance.tuning import search
from cityscape.balance.tuning.choosing import Chooser, Target
from cityscape.balance.tuning.forecast import Evidence, Features, Scale, forecast
from cityscape.balance.tuning.goals import Goal
from cityscape.balance.tuning.plans import Mixture
from cityscape.balance.workers import Workers
from cityscape.book.mode import Mode
from cityscape.cli import main

RULES = Ruleset.load()
LAB = Balance(bots="heuristic", jobs=1)
SHORTER = {"goals": "Length<5.5", "keep": ["faces", "Cities"], "games": 200, "answers": 2}
INF = math.inf


@pytest.fixture(autouse=True, scope="module")
def _little_thought():
    """The search thinks longer than these few games take to play."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(search, "_DRAWS", 3)
        patch.setattr(search, "_WIDE", 4)
        yield


def asked(goals="Length<5", lab=LAB, **more):
    return lab.tune(goals, play=False, **more)


@pytest.mark.parametrize(
    ("typed", "name", "low", "high"),
    [
        ("First turn wins=47..53%", "First turn wins", 0.47, 0.53),
        ("first turn: 47% - 53%", "First turn wins", 0.47, 0.53),
        ("First turn wins between 47 and 53", "First turn wins", 0.47, 0.53),
        ("First turn wins = 50±3%", "First turn wins", 0.47, 0.53),
        ("Length=6..8", "Length", 6, 8),
        ("length at most 6,5 rounds", "Length", -INF, 6.5),
        ("Wins by dying<1%", "Wins by dying", -INF, 0.01),
        ("Wins by dying=0", "Wins by dying", 0, 0),
        ("Draws=..0.05", "Draws", -INF, 0.05),
        ("Biome 7 45..55%", "Biome 7 wins", 0.45, 0.55),
        ("Cassandra wins >= 45%", "The Cassandra wins", 0.45, INF),
        ("Highrise is bought over 20%", "Highrise is bought", 0.2, INF),
        ("Pick rates: Evict=10%..", "Evict is bought", 0.1, INF),
        ("Aeres+Ericston<60%", "Ericston+Aeres wins", -INF, 0.6),
        ("Ericston ability 2 uses>3", "Ericston ability 2", 3, INF),
        ({"Aeres": (0.45, None)}, "Aeres wins", 0.45, INF),
        (["Length>5", "Length<7"], "Length", 5, 7),
    ],
)
def test_a_goal_is_read_as_people_type_it(typed, name, low, high):
    (goal,) = asked(typed)._goals
    assert (goal.name, goal.low, goal.high) == (name, pytest.approx(low), pytest.approx(high))


def test_one_citys_goal_replaces_that_of_every_city():
    goals = asked("Aeres=40..50%, every City=45..55%")._goals
    assert {it.row: it.low for it in goals} == dict.fromkeys(RULES.cities, 0.45) | {"Aeres": 0.4}


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"goals": "Lenght=6..8"}, "Did you mean 'Length'"),
        ({"goals": "Length"}, "a figure and its bounds"),
        ({"goals": "Length=8..6"}, "the lower one first"),
        ({"goals": "Length=6..8%"}, "is in rounds"),
        ({"goals": "Length=7"}, "Give it a range"),
        ({"goals": "Draws<1"}, "1% or 100%"),
        ({"goals": {"Draws": (5, 10)}}, "write 0.55"),
        ({"goals": "Length<5; Length>6"}, "cannot be both"),
        ({"goals": []}, "1 to 40 figures"),
        ({"keep": ["Aires"]}, "Did you mean 'Aeres'"),
        ({"most": 0}, "most must be"),
        ({"until": "Length"}, "cannot end"),
        ({"lab": Balance("city-battle")}, "Cityscape's own pieces"),
    ],
)
def test_a_slip_is_refused_before_any_game(given, message):
    with pytest.raises(CityscapeError, match=message):
        asked(**given)


def test_narrower_goals_fix_more_games():
    bands = ("30..70%", "45..55%", "47..53%", "49.99..50.01%")
    assert [asked(f"First turn wins={it}").games for it in bands] == [1800, 2340, 6660, 1800]


def test_what_is_kept_is_in_no_edit():
    keep = ["starting_dice", "Stockpile", "Aeres", "+1 Range", "Ericston ability 1, dice_cap"]
    edits = asked(keep=keep, may_remove=True)._problem.edits
    words = "\n".join(it.words for it in edits)
    kept = ("starting_dice", "seat_dice", "Stockpile", "Aeres", "“+1 Range”", "Develop costs")
    assert [it for it in (*kept, "dice_cap") if it in words] == []
    assert "Ericston loses “After Develop" in words


@pytest.mark.parametrize(
    "words",
    [
        "Ericston: “Develop costs 2” ⇒ “Develop costs 3”",
        "develop_cost: 3 ⇒ 2",
        "takeover_cost: 4 ⇒ 3",
        "The Cassandra: “Its Move is 2 along tracks” ⇒ “Its Move is 1 along tracks”",
    ],
)
def test_an_ability_is_not_struck_out_by_making_it_the_usual_number(words):
    for may_remove in (False, True):
        tuning = asked(may_remove=may_remove)
        problem = tuning._problem
        (edit,) = (it for it in problem.edits if it.words == words)
        assert editing.playable_with(tuning._game, [edit], problem.staying) is may_remove
        assert any(it.value == "" for it in problem.edits) is may_remove


def test_a_mixtures_games_do_not_depend_on_how_it_is_cut():
    tuning = asked()
    edits = {it.words: it for it in tuning._problem.edits}
    sets = (edits["last_round: none ⇒ 4"],), (edits["tie_breaks: none ⇒ later seat"],)
    centre = search.edited_plan(tuning.runs["As it is"].plan, [], 8)
    plan = Mixture(**vars(centre), sets=sets, each=4)
    whole, cut = Run(plan, 8, Workers(1)), Run(plan, 8, Workers(1))
    for run, stop in ((whole, 8), (cut, 3), (cut, 8)):
        list(run.batches(stop=stop))
    assert whole.frame().equals(cut.frame())
    assert whole.frame()["rounds"][:4].max() == 4 < whole.frame()["rounds"][4:].max()


def test_the_forecast_finds_two_planted_effects_among_forty_edits():
    edits = [it for it in asked()._problem.edits if (it.swap or it.large) and it.steps == 1][:40]
    goal = Goal("Aeres wins", "Cities", "Aeres", cities=("Aeres",), low=0.45, high=0.55)
    luck, effects, planted = np.random.RandomState(0), np.zeros(40), [0, 20]
    effects[planted] = 0.4
    rows = luck.random_sample((200, 40)) < 0.15
    wins = luck.binomial(200, 1 / (1 + np.exp(0.8 - rows @ effects)))
    sets = [frozenset(np.flatnonzero(it).tolist()) for it in rows]
    run = Evidence(frozenset(), 0, False, sets, np.full((200, 1), 200), wins[:, None])
    seen = forecast(Features(edits, [goal], {}), [Scale(goal)], [run], frozenset())
    best = Chooser(edits, Target([Scale(goal)], 4000, 0), lambda _: True).best(seen, 5, 10)
    assert sorted(best.edits) == planted


@pytest.fixture(scope="module")
def shorter(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tuning")
    lab = Balance(bots="heuristic", jobs=1, folder=folder)
    return lab, folder, lab.tune(**SHORTER)


def test_each_answer_is_what_an_overview_of_its_own_seed_shows(shorter):
    *_, tuning = shorter
    first, second = tuning.answers
    assert tuning.found
    assert len(first.changes) == len(first.rules.diff()) == 1
    assert first.rules.diff()[0].name != second.rules.diff()[0].name
    assert len({0, first.seed, second.seed}) == 3
    again = Balance(first.rules, "heuristic", seed=first.seed, jobs=1).compare([first.rules], 200)
    assert first.figures["Length"].value == again.figure("Game", first.rules.name, "Length").value
    assert first.figures["Length"].high < 5.5 < tuning.tries[0].figures["Length"].low


def test_it_resumes_from_its_folder_and_plays_nothing_twice(shorter, monkeypatch):
    lab, _, tuning = shorter
    monkeypatch.setattr(Run, "_keep", lambda *_: pytest.fail("A game was played again."))
    again, looks = lab.tune(**SHORTER, play=False), iter(range(99))
    list(again.batches(lambda: next(looks) > 3))
    assert not again.finished
    assert not again.found
    assert again.play().summary() == tuning.summary()


def test_the_command_gives_a_variant_file(shorter, tmp_path, capsys):
    _, folder, tuning = shorter
    words = "tune --goal Length<5.5 --keep faces --keep Cities --games 200 --answers 2 --json"
    more = ["--bots=heuristic", "--folder", str(folder), "--save", str(tmp_path / "a.toml")]
    assert main([*words.split(), *more]) == 0
    said = json.loads(capsys.readouterr().out)
    assert (said["found"], said["changes"]) == (True, list(tuning.changes))
    assert said["rules"] == (tmp_path / "a.toml").read_text(encoding="utf-8")
    assert Ruleset.load(tmp_path / "a.toml") == tuning.rules == tuning.proposals()["answer-1"]


def test_rules_that_meet_the_goals_need_no_change():
    tuning = LAB.tune("Length=3..20", games=30)
    assert (tuning.found, tuning.changes, tuning.rules) == (True, (), RULES)
    assert tuning.progress == (30, 30)


def test_a_goal_that_only_time_outs_meet_is_spoilt():
    lab = Balance(RULES.change(round_limit=3), "heuristic", jobs=1)
    keep = ["settings", "faces", "Cities"]
    tuning = lab.tune("First turn wins=30..70%; Length<4", keep, games=60)
    assert not tuning.found
    assert set(tuning.answers[0].results.values()) == {"spoilt"}
    assert tuning.summary()[1].startswith("Spoilt")


def test_an_impossible_goal_is_not_found_and_a_book_reads_that_back(monkeypatch, tmp_path):
    def tuned(play):
        monkeypatch.setenv(*Mode(play=play, results=str(tmp_path)).environment().popitem())
        return Book(bots="heuristic").lab().tune("Length>500", ["faces", "Cities"], games=24)

    first, read = tuned("all"), tuned("none")
    assert not first.found
    assert "No answer was confirmed." in first.summary()[1]
    assert (read.summary(), read.rules) == (first.summary(), first.rules)
    assert read.replay(0, read.tries[-1].label).rules == read.tries[-1].rules


def test_a_patch_is_a_tuning_with_the_frames_that_it_always_had():
    patch = Balance(RULES.change(own_turn_death_loses=True), jobs=1).patch(100, between=(0, 1))
    assert (patch.found, patch.changes) == (True, ())
    assert patch.trials.loc["No change", ["meets", "bots"]].tolist() == [True, "heuristic"]
    assert list(patch.edits) == [*RULES.cities, "Wins by dying", "Time-outs"]


@pytest.mark.parametrize("between", [(45, 55), 0.5, (0.5,), ("low", "high"), (0.4, 0.5, 0.6)])
def test_a_patch_takes_only_two_shares(between):
    with pytest.raises(CityscapeError, match="shares of 1"):
        Balance().patch(between=between)


def test_rulesets_side_by_side_have_their_own_overviews_figures():
    both = LAB.compare(["rulebook", "balance-patch"], games=30)
    alone = Balance("balance-patch", "heuristic", jobs=1).overview(30)
    assert both.figure("Cities", "balance-patch", "Aeres").value == alone["Cities"].value["Aeres"]
