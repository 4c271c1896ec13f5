import numpy as np
import pandas as pd
import pytest

import cityscape
from cityscape import Balance, Expert, Playtest, Ruleset
from cityscape.balance.practice import practice as practising
from cityscape.balance.practice import telling
from cityscape.balance.practice.learning import Positions, Student, untaught
from cityscape.balance.practice.training import Course, Training
from cityscape.balance.studies.samples import Sample, Sampling, difference, sampled
from cityscape.balance.workers import Workers
from cityscape.bots.expert import shelf, twin
from cityscape.bots.expert.bot import NETS, net_of
from cityscape.engine.game import Cityscape

pytestmark = pytest.mark.skipif(not cityscape.is_compiled(), reason="it plays too many games")

CHEAP = Ruleset.load().change(develop_cost=2)


@pytest.fixture
def brief(monkeypatch, tmp_path):
    """Every net practises for one round of a few games, and nothing was learnt before."""
    monkeypatch.setattr(practising, "_ROUND", 4)
    monkeypatch.setattr(practising, "_BY_SIZE", {0: 4})
    monkeypatch.setenv(practising.CACHE_VARIABLE, str(tmp_path / "cache"))
    return tmp_path / "cache"


def training(seed=0):
    return Training(
        [Cityscape(CHEAP)], shelf.shipped("rulebook")[:2], Course(2, 12, (1, 1), 900, 5), seed
    )


def trained(workers, seed=0):
    lessons = training(seed)
    list(lessons.batches(workers))
    return lessons.nets


def test_practice_depends_on_its_seed_and_not_on_the_workers_or_on_being_stopped():
    nets = trained(Workers(1))
    assert trained(Workers(2)) == nets
    assert len({*nets, *trained(Workers(1), seed=1), training().nets[0]}) == 5
    stopped = training()
    while stopped.done < stopped.games:
        batches = stopped.batches(Workers(1))
        next(batches)
        batches.close()
    assert stopped.nets == nets


def test_practice_and_play_on_dask_are_those_of_one_core(brief):
    distributed = pytest.importorskip("distributed")
    here = Balance(CHEAP, jobs=1).overview(8).runs["Games"]
    for path in brief.rglob("*.npz"):
        path.unlink()
    options = {
        "processes": False,
        "protocol": "tcp",
        "dashboard_address": None,
        "host": "127.0.0.1",
        "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"},
        "threads_per_worker": 2,
    }
    with distributed.Client(n_workers=1, **options) as client:
        there = Balance(CHEAP, cluster=client).overview(8).runs["Games"]
    assert there.weights == here.weights
    pd.testing.assert_frame_equal(there.frame(), here.frame())


def test_a_net_learns_what_its_targets_say():
    rng, inputs = np.random.RandomState(0), tuple(f"die {at}" for at in range(8))
    rows = (rng.randint(0, 2, (6000, 2, 8)) * 16).astype(np.uint8)
    lead = (rows[:, 0, 0].astype(int) - rows[:, 1, 0]) // 16
    positions = Positions(1, rows, np.stack([8000 * lead, 0 * lead], 1).astype(np.float32))
    student = Student(untaught(inputs, 0), 0, 6000, 20)
    weights = [student.learn([positions], 4) for _ in range(8)][-1]
    net = twin.Net(weights.numbers, 8)
    said = [net.judge([bytes(it) for it in row], 2, 1) >> 30 for row in rows[:200]]
    assert np.corrcoef(said, lead[:200])[0, 1] > 0.95
    assert weights.tastes.argmax() == 0


def test_the_expert_is_the_default_for_cityscape_alone():
    assert Balance().overview(play=False).bots == "expert"
    assert Balance("logistics").overview(play=False).bots == "heuristic"
    assert cityscape.simulate(games=1).bots == ("heuristic", "heuristic")


def test_shipped_rules_need_no_practice_and_anything_else_does():
    def needs(study):
        return study.practice[1] > 0

    assert not needs(Balance(teams=["Aeres+Ericston", "Sangfroid+Biome 7"]).overview(play=False))
    assert not needs(Balance().what_if("latest", play=False))
    assert not needs(Balance(CHEAP, "heuristic").overview(play=False))
    assert needs(Balance(CHEAP, ["heuristic", "casual"]).overview(play=False))
    assert not needs(Balance(teams=["Aeres", "Ericston", "Sangfroid"]).overview(play=False))
    assert needs(Balance(teams=["Aeres", "Ericston+Sangfroid"]).overview(play=False))
    assert needs(Balance().forbid("Pave", play=False))
    assert needs(Balance(Ruleset.load().with_face("Pave", "Move 2")).overview(play=False))


def test_both_sides_practise_equally_and_a_small_study_less():
    small, large = (Balance().what_if(CHEAP, games, play=False) for games in (20, 2000))
    for study in (small, large):
        before, after = (run.practice for run in study.runs.values())
        assert before.games == after.games > 0
        assert before.start == after.start
    assert small.practice[1] < large.practice[1]


def test_no_figure_comes_before_the_practice_and_a_cancel_loses_none_of_it(brief):
    study = Balance(jobs=1).what_if(CHEAP, 4, play=False)
    for _ in study.batches(lambda: study.practice[0] > 0):
        pass
    practised, all_of_it = study.practice
    assert 0 < practised < all_of_it == 2 * NETS * 4
    assert study.done == 0
    assert study.summary()[1:] == []
    assert study.play().done == 4
    assert "practises the rules of each run for 16 games" in study.summary()[0]


def test_what_was_learnt_is_kept_for_the_ruleset_and_with_the_result(brief, tmp_path):
    (run,) = Balance(CHEAP, jobs=1, folder=tmp_path / "games").overview(6).runs.values()
    assert Balance(CHEAP, teams=None).overview(6, play=False).practice == (16, 16)
    assert len(pd.read_parquet(run.folder)) == 6
    again = Balance(CHEAP, Expert(weights=run.folder / "_weights.npz"), jobs=1).overview(6)
    pd.testing.assert_frame_equal(again.runs["Games"].frame(), run.frame())

    for path in brief.rglob("*.npz"):
        path.write_bytes(b"damaged")
    assert Balance(CHEAP).overview(6, play=False).practice == (0, 16)
    kept = Balance(CHEAP, folder=tmp_path / "games").overview(6, play=False)
    assert kept.runs["Games"].weights == run.weights
    assert kept.replay(5).forward("game").round == run.frame()["rounds"][5]


def test_a_long_practice_shows_its_progress_and_a_short_one_does_not(brief, monkeypatch, capsys):
    monkeypatch.setattr(practising, "_BY_SIZE", {0: 8})
    monkeypatch.setattr(telling, "_QUIET_SECONDS", 1e9)
    Balance(CHEAP, jobs=1).overview(1)
    assert capsys.readouterr().err == ""
    monkeypatch.setattr(telling, "_QUIET_SECONDS", -1)
    Balance(CHEAP, seed=1, jobs=1).overview(3)
    cityscape.simulate(bots="expert", games=1, seed=2, rules=CHEAP, jobs=1)
    assert capsys.readouterr().err.count("\rThe expert is practising these rules: 100%\n") == 2


def test_at_a_table_heuristic_stands_in_only_if_nobody_may_wait(brief):
    waiting, hurried = (Playtest(rules=CHEAP, bots="expert") for _ in range(2))
    hurried._tutor.waits = False
    stand_in = Playtest(rules=CHEAP, bots="heuristic").forward("game")
    assert str(hurried.forward("game").log) == str(stand_in.log)
    assert not hurried._tutor.practice.nets
    assert str(waiting.forward("game").log) != str(stand_in.log)
    assert waiting._tutor.practice.nets


def test_a_table_plays_the_same_game_as_a_run():
    teams = ["Aeres+Ericston", "Sangfroid+Biome 7"]
    study = Balance(teams=teams, seed=4, jobs=1).overview(8)
    for number in (1, 6):
        table = Playtest(teams, seed=4, number=number, bots="expert").forward("game")
        assert str(table.log) == str(study.replay(number).forward("game").log)


@pytest.mark.parametrize(
    ("luck", "kind"),
    [
        (0, Sample.of_outcome),
        (0.03, Sample.of),
        (0.08, Sample.of),
        (0.08, Sample.of_outcome),
        (0.03, Sample.of_outcome),
    ],
)
def test_an_interval_covers_the_luck_of_training(luck, kind):
    rng, nets, trials = np.random.RandomState(7), net_of(np.arange(1200)), 300

    def side():
        return kind(rng.rand(len(nets)) < 0.5 + rng.normal(0, luck, NETS)[nets])

    def misses(counted):
        with sampled(Sampling(trained=counted)):
            gaps = [difference(side(), side()) for _ in range(trials)]
            levels = [side().estimate() for _ in range(trials)]
        return (
            sum(not it.low <= 0 <= it.high for it in gaps) / trials,
            sum(not it.low <= 0.5 <= it.high for it in levels) / trials,
        )

    # 5%, and twice the error of so few trials.
    assert max(misses(True)) < 0.075
    assert luck == 0 or min(misses(False)) > 0.12


def test_no_net_has_more_than_its_share_of_a_seating_or_a_pairing():
    numbers = np.arange(45 * 4 * 50)
    for cycle in (2, 4, 6, 45):
        shares = pd.crosstab(numbers % cycle, net_of(numbers), normalize="index")
        assert abs(shares - 1 / NETS).max().max() < 0.04
