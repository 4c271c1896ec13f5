import copy
from dataclasses import replace
from fractions import Fraction

import pytest

from cityscape import CityscapeError, Die
from cityscape.die import POLICIES
from cityscape.rules.cube import SIDES

PLAIN = "Open Fire | Open Fire | Open Fire | Barriers | Stockpile | Stockpile"
FORKED = "Pave>2,4 | Broadside | Barriers | Highrise>6 | Barriers | Stockpile"


def odds(text=PLAIN, *policy, **assumed):
    return Die.parse(text).odds(*policy, **assumed)


def covered_in(face):
    die = Die.parse(PLAIN)
    for side in SIDES:
        die = die.upgrade(side, face)
    return die


@pytest.mark.parametrize(
    ("policy", "weights", "taken"),
    [
        ("uniform", None, {(1, 2), (1, 4, 6)}),
        ("longest", None, {(1, 4, 6)}),
        ("best", None, {(1, 2)}),
        ("best", "damage=1,spend=-9", {(1, 4, 6)}),
        ("best", "damage=1,armor=2.5", {(1, 2), (1, 4, 6)}),
    ],
)
def test_a_policy_picks_equally_among_its_best_arrows(policy, weights, taken):
    chains = {
        chain: p for chain, p in odds(FORKED, policy, weights).chains.items() if chain[0] == 1
    }
    assert chains == dict.fromkeys(taken, Fraction(1, 6 * len(taken)))


def test_a_reroll_is_used_only_when_it_raises_the_mean():
    assert odds(reroll=True).rerolled == (4, 5, 6)
    assert odds(reroll=True).totals["damage"] == {0: Fraction(1, 4), 3: Fraction(3, 4)}
    assert odds(reroll=True, weights="damage=1,charge=9/8").rerolled == (4,)
    assert odds(reroll=True, distance=4).rerolled == odds().rerolled == ()


def test_express_fires_as_often_as_asked_and_then_costs_nothing():
    die = covered_in("Express")
    for times in (0, 1, 20):
        assert die.odds(express=times).length == {times + 1: 1}
        assert die.odds(express=times).totals["spend"] == {6 * times: 1}


def test_express_clears_the_marks():
    die = Die.parse(PLAIN).upgrade(1, "Secondaries", 2).upgrade(2, "Express")
    assert die.odds().chains[1, 2, 1, 2] == Fraction(1, 36)


def test_damage_by_distance_steers_for_each_distance():
    die = Die.parse("Pave>2,4 | Broadside | Barriers | Artillery | Barriers | Stockpile")
    means = {n: damage.mean * 3 for n, damage in die.odds("best").damage_by_distance().items()}
    assert means == {1: 5, 2: 5, 3: 4, 4: 4}
    assert covered_in("Barriers").odds().damage_by_distance() == {1: {0: 1}}


def test_at_least_so_much_within_several_turns():
    assert odds().within(3).at_least(6) == Fraction(1, 2)
    assert odds().within(2, "Armor").at_least(1) == Fraction(11, 36)
    assert odds().within(100).mean == 150


def test_one_reroll_serves_all_the_turns():
    assert odds(reroll=True).within(1) == odds(reroll=True).totals["damage"]
    # Two hits need two natural ones, or one miss that the Reroll turns into a hit.
    assert odds(reroll=True).within(2).exactly(6) == Fraction(1, 4) + 2 * Fraction(1, 8)


@pytest.mark.parametrize("policy", POLICIES)
def test_omnis_and_expresses_keep_their_odds_when_chains_are_too_many_to_list(policy):
    crowded = covered_in("Omni").upgrade(6, "Express").odds(policy, reroll=True, express=20)
    assert sum(crowded.length.values()) == 1
    assert max(crowded.length) > 200
    with pytest.raises(CityscapeError, match=r"more than 100,000 chains.*Express fire less"):
        _ = crowded.chains


def test_sizes_past_the_limits_are_refused():
    with pytest.raises(CityscapeError, match="24 times"):
        covered_in(replace(Die.parse(PLAIN).rules.face("Omni"), times=5)).odds()
    with pytest.raises(CityscapeError, match=r"Ask for at most \d+"):
        covered_in("Omni").upgrade(6, "Express").odds(express=20).within(100, "spend")


@pytest.mark.parametrize(
    "weights",
    [
        "damage=1,spend=-0.1",
        " Damage = 1 ; SPEND: −1/10, ",
        "spend=-.1 damage=+1.0",
        {"damage": 1, "spend": -0.1},
        {"damage": "1", "spend": Fraction(-1, 10)},
    ],
)
def test_weights_are_exact_however_they_are_written(weights):
    assert covered_in("Broadside").odds(weights=weights).value == Fraction(49, 10)


@pytest.mark.parametrize(
    ("assumed", "message"),
    [
        ({"policy": "longets"}, "Did you mean 'longest'"),
        ({"weights": "damge=1"}, "Did you mean 'damage'"),
        ({"weights": "damage"}, "a yield and a number"),
        ({"weights": "damage=0,5"}, "Cannot read '5'"),
        ({"weights": "damage=1,damage=2"}, "twice"),
        ({"weights": ""}, "No weights"),
        ({"weights": "damage=1/0"}, "Use a number"),
        ({"weights": "damage=1e999999999"}, "Use a number"),
        ({"weights": {"damage": float("nan")}}, "Use a number"),
        ({"reroll": "no"}, "True or False"),
        ({"distance": 0}, "distance must be a whole number from 1"),
        ({"express": 21}, "from 0 to 20"),
        ({"x": -1}, "x must be"),
        ({"dice": 2.5}, "dice must be"),
    ],
)
def test_a_bad_assumption_is_named(assumed, message):
    with pytest.raises(CityscapeError, match=message):
        odds(**assumed)


def test_odds_can_be_copied_after_they_were_read():
    first = odds(reroll=True)
    assert first.totals == copy.deepcopy(first).totals


def test_every_table_is_a_dataframe():
    frame = odds().to_frame
    assert frame().loc[("damage", 3), "fraction"] == Fraction(1, 2)
    assert frame("length").loc[1, "exactly"] == 1
    assert frame("sides").loc[4].tolist() == ["Barriers", Fraction(1, 6), 1 / 6]
    assert frame("roles").loc["economy", "reach"] == 1 / 3
    assert frame("chains")["chain"].tolist() == [(side,) for side in SIDES]
    assert frame("distance").loc[(3, 3), "exactly"] == 1 / 2
