import random
from fractions import Fraction
from itertools import permutations

import pytest
from support.best_die_cases import random_die, random_weights
from support.exhaustive import exhaustive

from cityscape import Die, Ruleset

RULES = Ruleset.load()
START = Die.parse("Open Fire | Open Fire | Stockpile | Stockpile | Barriers | Open Fire")


def case(seed):
    rng = random.Random(seed)
    faces = list(RULES.faces.values())
    return random_die(rng, RULES, faces), random_die(rng, RULES, faces), random_weights(rng)


def test_the_best_next_upgrade_and_its_gain():
    first = START.advice()[0]
    assert (first.side, first.face.name) == (3, "Broadside")
    assert (first.value, first.gain) == (Fraction(7, 3), Fraction(5, 6))


@pytest.mark.parametrize("seed", range(6))
def test_advice_ranks_every_single_upgrade(seed):
    start, _, weights = case(seed)
    ranked = exhaustive(start, 1, weights, 4, 200, RULES.common_faces)
    advice = start.advice(weights, top=200)
    assert [(u.die, u.value, 1) for u in advice] == [row for row in ranked if row[2]]
    now = start.odds("best", weights).value
    for upgrade in advice:
        towards = upgrade.die[upgrade.side].towards
        assert upgrade.die == start.upgrade(upgrade.side, upgrade.face, towards)
        assert upgrade.gain == upgrade.value - now


@pytest.mark.parametrize("seed", range(3))
def test_no_order_has_a_higher_sum_than_the_build_order(seed):
    start, target, weights = case(seed)
    target = Die([*target.sides[:5], start[6]])

    def along(order):
        die, values = start, []
        for n in order:
            die = die.upgrade(n, target[n].face, target[n].towards)
            values.append(die.odds("best", weights).value)
        return values

    steps = start.build_order(target, weights)
    orders = permutations(n for n in range(1, 7) if start[n] != target[n])
    assert [step.value for step in steps] == along(step.side for step in steps)
    assert sum(step.value for step in steps) == max(sum(along(order)) for order in orders)
    assert steps[-1].die == target


def test_the_target_may_be_notation_and_the_frame_counts_steps():
    steps = START.build_order(
        "Open Fire | Open Fire | Secondaries>5 | Stockpile | Broadside | Open Fire"
    )
    assert list(steps.to_frame()["face"].items()) == [(1, "Broadside"), (2, "Secondaries")]
    assert "Secondaries" in steps._repr_html_()


def test_an_empty_list_says_why():
    for found, said in [(START.advice(supply=0), "No face"), (START.build_order(START), "already")]:
        assert found.to_frame().empty
        assert said in repr(found)
        assert said in found._repr_html_()
