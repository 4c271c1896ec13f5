"""What a summary may say, and how seldom it says what is not so."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.special import ndtri

from cityscape import Balance, Book, CityscapeError, Ruleset
from cityscape.balance.intervals import watchful
from cityscape.balance.studies import study as studying
from cityscape.balance.studies.figures import Figure
from cityscape.balance.studies.findings import by_skill, for_weaker
from cityscape.balance.studies.samples import Sample, Sampling, sampled
from cityscape.balance.studies.tables import comparison, estimates
from cityscape.balance.studies.verdicts import CLEAR, Headline
from cityscape.book.claims import Claim
from cityscape.book.mode import VARIABLE

LAB, RULES = Balance(bots="heuristic", jobs=1), Ruleset.load()
AERES = RULES.city("Aeres").abilities


def coins(rng, games, chance=0.5):
    return Sample.of_outcome(rng.random(games) < chance)


def change(chance, games, bots="expert"):
    rng = np.random.default_rng(0)
    sides = (Sample.of_outcome(rng.permutation(games) < it * games) for it in (0.5, chance))
    table = comparison([("Aeres", *sides)], "City", bots)
    return next(table.itertuples())


def test_of_many_figures_that_did_not_change_one_table_in_twenty_says_that_any_did():
    rng, alarms, alone = np.random.default_rng(3), 0, 0
    for _ in range(200):
        pairs = [(at, coins(rng, 300), coins(rng, 300)) for at in range(15)]
        alarms += comparison(pairs, "figure", "")["verdict"].isin(CLEAR).any()
        levels = estimates(((at, it) for at, it, _ in pairs), "City", "", even=0.5)
        alone += ((levels["low"] > 0.5) | (levels["high"] < 0.5)).any()
        alarms += levels["verdict"].isin(CLEAR).any()
    assert alarms <= 400 / 20
    assert alone > 80


def test_a_look_after_every_game_takes_no_more_risk_in_all():
    games = np.arange(1, 5001)
    sums = np.abs(np.random.default_rng(0).standard_normal((1000, len(games))).cumsum(axis=1))
    bounds = -ndtri(np.array([watchful(0.05, it) for it in games]) / 2)
    assert 0.01 < (sums > bounds * np.sqrt(games)).any(axis=1).mean() < 0.05
    assert (sums > 1.96 * np.sqrt(games)).any(axis=1).mean() > 0.5


def test_an_unfinished_study_has_wider_intervals_than_one_of_as_many_games():
    whole, part = LAB.overview(40), LAB.overview(900, play=False)
    for _ in part.runs["Games"].batches(stop=40):
        pass
    planned, watched = (it.figure("Game", "Length") for it in (whole, part))
    assert watched.value == planned.value
    assert watched.high - watched.low > 1.5 * (planned.high - planned.low)


def test_too_few_games_are_told_from_no_effect():
    said = [change(0.5, games).verdict for games in (1000, 100_000)]
    assert said == ["too few games", "no effect larger than 2 points"]


def test_a_habit_that_more_games_would_not_settle_is_not_blamed_on_too_few():
    rng = np.random.default_rng(0)
    habit = [Sample.of(rng.random(2000) < 0.5) for _ in range(2)]
    pairs = [("habit", *habit), ("wins", *(replace(it, outcome=True) for it in habit))]
    with sampled(Sampling(trained=True)):
        assert list(comparison(pairs, "figure", "")["verdict"]) == ["nets differ", "too few games"]


def test_a_study_ends_once_its_question_is_decided_and_is_stored_so(monkeypatch, tmp_path):
    monkeypatch.setattr(studying, "_FIRST_LOOK", 20)
    monkeypatch.setenv(VARIABLE, "{}")

    def asked(lab):
        return lab.what_if(games=5000, until="length", last_round=2)

    study = asked(Balance(bots="heuristic", jobs=1, folder=tmp_path))
    assert (study.done < 50, study.finished) == (True, True)
    assert f"{study.done} of 5,000 games" in study.summary()[0]
    assert "its question was decided" in study.summary()[0]
    # More games on disk do not move the stop.
    Balance(bots="heuristic", jobs=1, folder=tmp_path).what_if(games=50, last_round=2)
    assert asked(Balance(bots="heuristic", folder=tmp_path)).summary() == study.summary()
    for _ in range(2):
        assert asked(Book(bots="heuristic").lab()).summary() == study.summary()


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: LAB.what_if(dice_cap=5, until="Lenght"), "Did you mean 'Length'"),
        (lambda: LAB.what_if(dice_cap=5, until=True), "figure's name"),
        (lambda: LAB.box(until="Length"), "gives no verdict"),
    ],
)
def test_a_question_that_cannot_be_decided_is_refused(ask, message):
    with pytest.raises(CityscapeError, match=message):
        ask()


@pytest.mark.parametrize(
    ("settings", "why"), [({"round_limit": 4}, "time out"), ({"last_round": 2}, "have no winner")]
)
def test_games_that_nobody_wins_spoil_the_win_rates_and_the_summary_says_so_first(settings, why):
    study = LAB.what_if(games=30, **settings)
    assert study.summary()[1].startswith("Spoilt: ")
    assert f"{why} in “After”" in study.summary()[1]
    assert study["Game"].loc["First turn wins", "verdict"] == "spoilt"
    assert not any(it.startswith("First turn") for it in study.summary())
    level = Balance(RULES.change(**settings), "heuristic", jobs=1).overview(30)
    for figure in (it.figure("Game", "First turn wins") for it in (study, level)):
        assert Claim.judge("Cured.", figure, None, 0.9).verdict == "cannot tell"


@pytest.mark.parametrize(
    ("other", "why"),
    [
        (RULES.with_face("Highrise", "+3 Armor, (→)"), "Highrise is on a die in none of the games"),
        (RULES.with_face("Fusion", "Charge 9"), "Fusion is on a die in none"),
        (RULES.change(unique_requires=1), "matters only with unique_faces"),
        (RULES.change(round_limit=99), "none of the games go differently"),
        (
            RULES.with_city("Aeres", abilities=[*AERES, "You cannot be Pulled"]),
            "what changed for Aeres matters in",
        ),
        (RULES.with_city("Aeres", abilities=AERES[1:]).change(develop_cost=4), None),
    ],
)
def test_a_change_that_hardly_comes_into_play_is_not_tested(other, why):
    study = LAB.what_if(other, 30)
    untested = [it for it in study.summary() if it.startswith("Not tested")]
    assert len(untested) == bool(why)
    assert ("not tested" in set(study["Cities"]["verdict"])) == bool(why)
    assert why is None or why in untested[0]


def test_a_city_that_is_in_no_game_is_not_tested():
    lab = Balance(bots="heuristic", teams="Ericston+Biome 7 vs Sangfroid+Nautingham", jobs=1)
    study = lab.what_if(RULES.with_city("Aeres", abilities=[]), 12)
    assert study.summary()[1] == "Not tested: Aeres is in none of the games."


def test_a_buff_that_nobody_can_buy_is_seen_as_a_gift():
    dear = RULES.change(upgrade_cost="never")
    buffed = dear.with_face("Highrise", "Spend 1: Develop an adjacent tile, Charge 3, (→)")
    study = Balance(dear, "heuristic", jobs=1).what_if(buffed, 96)
    assert study["As a gift"].loc["Highrise", "verdict"] == "higher"
    assert set(study["Cities"]["verdict"]) == {"not tested"}
    assert any(it.startswith("Given to one City, Highrise") for it in study.summary())


def test_weaker_players_play_a_study_again(monkeypatch):
    monkeypatch.setattr(studying, "_FOR_WEAKER", (10, 20))
    study = LAB.what_if(games=30, last_round=4)
    theirs = Balance(bots="novice", jobs=1).what_if(games=20, last_round=4)
    assert study.progress == (100, 100)
    assert study.figure("Game", "Length").weaker == replace(
        theirs.figure("Game", "Length"), weaker=None
    )
    assert any(
        it.startswith("Length") and "holds for weaker players" in it for it in study.summary()
    )
    assert study.with_bots("heuristic").progress == (0, 60)


def test_where_skill_reverses_a_verdict_that_is_the_finding():
    own, reverse, nothing = change(0.6, 2000), change(0.4, 2000, "newcomer"), change(0.5, 100_000)
    (finding,) = by_skill([Headline("Aeres wins", own, 0, reverse)])
    assert finding.startswith("Skill reverses this. Aeres wins: +")
    assert not [*by_skill([Headline("", own, 0, it) for it in (own, nothing, None)])]
    assert for_weaker(Headline("", own, 0, nothing)) == " It does not hold for weaker players."
    assert next(by_skill([Headline("", nothing, 0, reverse)])).startswith("Only weaker players")
    figure = Figure(0.6, 0.57, 0.63, 900, weaker=Figure(0.4, 0.37, 0.43, 900, "newcomer"))
    claim = Claim.judge("Aeres is strong.", figure, 0.5, None)
    assert claim.verdict == "holds"
    assert claim.evidence[-1].startswith(
        "Skill reverses this. For weaker players (newcomer) it fails"
    )


def test_a_doubt_leaves_a_claim_untold_whatever_its_figure():
    claim = Claim.judge("It is short.", Figure(9, 8, 10, 900, unit="rounds"), None, 5, doubt="Why.")
    assert (claim.verdict, claim.evidence[-1]) == ("cannot tell", "Why.")


def test_rows_are_picked_by_their_labels():
    study = LAB.compare({"usual": RULES, "cut": RULES.change(round_limit=2)}, 12)
    first = study.figures("Game", "first turn wins")
    assert {name: it.doubt for name, it in first.items()} == {"usual": "", "cut": "spoilt"}
    assert first["usual"] == study.figure("Game", "usual", "First turn wins")
    assert "Margin" not in study.chart("Game", "Length", "Draws")
