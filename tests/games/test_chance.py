from collections import Counter
from decimal import Decimal
from fractions import Fraction
from math import comb

import numpy as np
import pytest

from cityscape import CityscapeError, Match
from cityscape.games import CHANCE, Design, DesignState
from cityscape.play.loop import roll
from cityscape.play.luck import Luck


class Toss(DesignState):
    def __init__(self, design, luck):
        super().__init__(design, luck)
        self.to_move = CHANCE

    def moves(self):
        return list(range(len(self.design.given)))

    def odds(self, move):
        return self.design.given[move]

    def play(self, move):
        self.finish("game over")

    def scores(self):
        return [0, 0]


def tossing(given):
    return type("Tossing", (Design,), {"State": Toss, "given": given})()


def rolls(given, count=400):
    state, rng = tossing(given).start(Luck(0)), Luck(1).rolls(0)
    rolled = [roll(state, rng) for _ in range(count)]
    assert rng.count == count
    return rolled


@pytest.mark.parametrize(
    "given",
    [
        [7 * 2**29, 0, 3 * 2**29],
        [7 * 10**400, 0, 3 * 10**400],
        [0.7, 0.0, 0.3],
        [7e-300, 0, 3e-300],
        [Fraction(1, 3), 0, Fraction(1, 7)],
        [Decimal("0.7"), False, Decimal("0.3")],
        np.array([0.7, 0, 0.3], dtype=np.float32),
        np.array([7 * 10**18, 0, 3 * 10**18]),
        [Fraction(7, 3), np.False_, np.True_],
    ],
)
def test_odds_in_one_ratio_give_the_same_chances_and_the_same_games(given):
    chances = tossing(given).start(Luck(0)).chances()
    assert chances == [(0, Fraction(7, 10)), (1, 0), (2, Fraction(3, 10))]
    assert rolls(given) == rolls([7, 0, 3])


def test_small_odds_take_one_plain_draw():
    rng = Luck(1).rolls(0)
    assert rolls([7, 3]) == [int(rng.random() >= 0.7) for _ in range(400)]


def test_half_of_a_large_pool_hits():
    hits = rolls([comb(13, n) * 3**13 for n in range(14)], 2000)
    assert sum(hits) / 2000 == pytest.approx(6.5, abs=0.15)


@pytest.mark.parametrize("limit", [2**31 + 1, 2**62])
def test_a_stream_reaches_every_part_of_a_large_range(limit):
    rng = Luck(2).deal(0)
    drawn = [rng.below(limit) for _ in range(400)]
    assert (
        sorted({4 * it // limit for it in drawn})
        == sorted({it % 4 for it in drawn})
        == [0, 1, 2, 3]
    )
    assert min(Counter(4 * it // limit for it in drawn).values()) > 70


@pytest.mark.parametrize("bad", [-1, -0.5, float("nan"), np.inf, None, "1", 1j])
def test_odds_that_are_no_amount_are_refused_with_their_move(bad):
    with pytest.raises(CityscapeError, match=r"Toss.odds\(\) gave .* for .1.\. Give a whole"):
        Match(tossing([1, bad])).forward()


def test_odds_that_are_all_zero_are_refused():
    with pytest.raises(CityscapeError, match="0 for every outcome"):
        Match(tossing([0, 0.0])).forward()
