"""Gifts and purchases, against the games that they make."""

import pickle

import numpy as np
import pytest

from cityscape import Balance, CityscapeError, Ruleset
from cityscape.balance.gifts import holder_of
from cityscape.balance.practice import practice
from cityscape.play.luck import Luck

LAB, RULES = Balance(bots="heuristic", jobs=1), Ruleset.load()
MINT = "Develop an adjacent tile for free, " * 3 + "Charge 3, (→)"
TRAIN = "Broadside | Broadside | Broadside | Stockpile | Barriers | Broadside"


@pytest.fixture(scope="module")
def mint():
    return Balance(RULES.with_face("Mint", MINT), "heuristic", jobs=1).worth("mint", 48)


def holders(run, games):
    for number in range(games):
        cities = run.plan.game.lay_table(Luck(0, number)).cities
        holder = cities[holder_of(number, len(cities))]
        yield holder, [it for it in cities if it is not holder]


def test_a_strong_face_is_worth_much_and_its_figure_is_that_of_its_games(mint):
    row = mint["Worth"].loc["Mint", "as a gift"]
    frame, seats = mint.runs["Mint, as a gift"].frame(), holder_of(np.arange(48), 4) // 2
    assert row["after"] == np.where(frame["winner"] < 0, 0.5, frame["winner"] == seats).mean()
    assert row["verdict"] == "higher"
    assert mint.summary()[1].startswith("As a gift: +")
    assert mint["Cities"].xs("as a gift", level=1)["games"].sum() == 48


def test_only_the_holder_has_a_gift_and_nobody_buys_the_face(mint):
    for holder, others in holders(mint.runs["Mint, as a gift"], 48):
        assert sum(a is not b for a, b in zip(holder.sides, holder.rules.die, strict=True)) == 1
        assert all(it.sides == it.rules.die for it in others)
    assert not mint.runs["Without it"].frame().filter(like="peak_Mint").any(axis=None)


def test_at_its_price_the_holder_buys_even_a_face_that_no_bot_would():
    study = LAB.worth(["Barriers", "Artillery"], 48)
    frame = study.runs["Artillery, at its price"].frame()
    bought = frame.filter(regex="bought_._Artillery").to_numpy().reshape(48, 2, -1).sum(axis=2)
    seats = holder_of(np.arange(48), 4) // 2
    upgraded = frame.filter(like="upgrades_").to_numpy()[np.arange(48), holder_of(np.arange(48), 4)]
    assert list(bought[np.arange(48), seats]) == list(upgraded > 0)
    assert upgraded.any()
    assert not bought[np.arange(48), 1 - seats].any()
    assert len(study.runs) == 5


def test_other_versions_have_other_costs_and_numbers():
    study = LAB.worth("Broadside", 1)
    assert list(study["Other versions"].index) == [
        "Range 1-2, 5 Damage",
        "Spend 2: Range 1-2, 5 Damage",
        "Spend 4: Range 1-2, 5 Damage",
        "Spend 1: Range 1-2, 2 Damage",
        "Spend 1: Range 1-2, 10 Damage",
    ]


def test_an_ability_goes_to_the_holder_alone_and_its_price_is_paid():
    study = LAB.worth("Sangfroid ability 1", 2)
    for holder, others in holders(study.runs["+1 Range, as a gift"], 48):
        assert [it.rules.range_bonus for it in (holder, *others)] == [1, 0, 0, 0]
    assert "lose 5 pips" in str(study.replay(0, "+1 Range, at its price").forward("turn").log)


@pytest.mark.parametrize("card", ["Pave", "+1 Range", TRAIN, "Range 1-6, 7 Damage"])
def test_each_game_replays_as_it_was_played_and_can_be_sent(card):
    study = LAB.worth(card, 1)
    for label, run in list(study.runs.items())[:3]:
        scores = list(study.replay(0, label).forward("game").result.scores.values())
        assert scores == [run.frame()["score_0"][0], run.frame()["score_1"][0]]
    assert pickle.loads(pickle.dumps(run.plan)).outcomes(range(1)) == run.plan.outcomes(range(1))


def test_the_expert_practises_once_for_all_the_runs_and_a_gift_adds_none(monkeypatch):
    monkeypatch.setattr(practice, "_ROUND", 2)
    monkeypatch.setattr(practice, "_BY_SIZE", {0: 2})
    study = Balance(jobs=1).worth(MINT, 1, play=False)
    assert study.practice == (0, 8)
    assert len({run.weights for run in study.play().runs.values()}) == 1
    assert Balance().worth(["Pave", "Raze"], play=False).practice == (0, 0)
    what_if = Balance().what_if(RULES.with_face("Pave", "Move 2"), play=False)
    assert (what_if.progress[1], what_if.practice[1]) == (4 * 1000 + 4 * 500, 16)


@pytest.mark.parametrize(
    ("card", "message"),
    [
        ("Artilery", "Did you mean 'Artillery'"),
        ("dice_cap", "use a what-if"),
        ("Range 1-3, 4 Bananas", "Bananas"),
        ("Pave | Pave", "(?i)six|6"),
        ([], "1 to 60"),
    ],
)
def test_what_is_not_a_card_is_refused(card, message):
    with pytest.raises(CityscapeError, match=message):
        LAB.worth(card)
