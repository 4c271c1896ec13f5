import math

import numpy as np
import pytest
from scipy import stats
from statsmodels.stats.proportion import confint_proportions_2indep

from cityscape.balance.intervals import newcombe, quantile_ranks, student, wilson
from cityscape.balance.studies.figures import Figure
from cityscape.balance.studies.samples import Sample, difference, pooled
from cityscape.balance.studies.verdicts import agreement, verdict

TRIALS, GAMES = 1500, 200


def coverage(estimate, truth):
    rng = np.random.default_rng(1)
    found = (estimate(rng) for _ in range(TRIALS))
    return sum(it.low <= truth <= it.high for it in found) / TRIALS


def rate(rng):
    return Sample.of(rng.random(GAMES) < 0.3).estimate()


def rate_with_draws(rng):
    return Sample.of(rng.choice([0, 0.5, 1], GAMES, p=[0.37, 0.06, 0.57])).estimate()


def mean(rng):
    return Sample.of(rng.poisson(9, GAMES), "rounds").estimate()


def paired_rates(rng):
    luck = rng.random(GAMES)
    other = np.where(rng.random(GAMES) < 0.7, luck, rng.random(GAMES))
    return difference(Sample.of(luck < 0.4), Sample.of(other < 0.5))


def paired_means(rng):
    shared = rng.poisson(8, GAMES)
    return difference(*(Sample.of(shared + rng.poisson(n, GAMES), "rounds") for n in (1, 2)))


def partly_paired(rng):
    luck = rng.random(GAMES)
    return difference(*(Sample.of(luck < p, where=rng.random(GAMES) < 0.6) for p in (0.4, 0.5)))


def both_seats_on_the_same_luck(rng):
    luck = rng.random(GAMES)
    other = np.where(rng.random(GAMES) < 0.6, luck, rng.random(GAMES))
    return pooled([Sample.of(luck < 0.4), Sample.of(other < 0.4)]).estimate()


def median(rng):
    return Sample.of(rng.exponential(1, GAMES), "dice").quantile(0.5)


@pytest.mark.parametrize(
    ("estimate", "truth"),
    [
        (rate, 0.3),
        (rate_with_draws, 0.6),
        (mean, 9),
        (paired_rates, 0.1),
        (paired_means, 1),
        (partly_paired, 0.1),
        (both_seats_on_the_same_luck, 0.4),
        (median, math.log(2)),
    ],
)
def test_intervals_cover_the_truth_about_95_times_in_100(estimate, truth):
    assert 0.93 <= coverage(estimate, truth) <= 0.975


def test_a_rate_has_wilsons_interval():
    # Newcombe's worked example, 81 of 263.
    found = Sample.of(np.arange(263) < 81).estimate()
    assert found == pytest.approx((81 / 263, 0.2553, 0.3662, 263), abs=5e-5)


@pytest.mark.parametrize(("count", "t"), [(2, 12.706), (3, 4.303), (4, 3.182), (11, 2.228)])
def test_students_multiplier_matches_the_tables(count, t):
    assert student(count) == pytest.approx(t, abs=5e-4)


@pytest.mark.parametrize(("wins", "games"), [(0, 7), (3, 20), (540, 1000), (12, 12)])
def test_wilsons_interval_is_scipys_for_whole_numbers(wins, games):
    assert wilson(wins, games) == pytest.approx(
        stats.binomtest(wins, games).proportion_ci(method="wilson")
    )


def test_a_draw_counts_as_part_of_a_win():
    # The two rates at which the score test of 2.5 wins in 10 games gives 1.96.
    assert wilson(2.5, 10) == pytest.approx((0.0809, 0.5578), abs=5e-5)


def test_never_and_always_lie_inside_their_intervals():
    assert {(wilson(0, n)[0], wilson(n, n)[1]) for n in range(100)} == {(0, 1)}


@pytest.mark.parametrize("counts", [(56, 70, 48, 80), (5, 56, 0, 29), (10, 10, 0, 20)])
def test_the_gap_between_two_rates_has_the_interval_that_statsmodels_gives(counts):
    rates = (Sample.of(np.arange(n) < wins).estimate() for wins, n in (counts[:2], counts[2:]))
    assert newcombe(*rates) == pytest.approx(confint_proportions_2indep(*counts, method="newcomb"))


@pytest.mark.parametrize("share", [0.5, 0.99])
@pytest.mark.parametrize("games", [6, 1000, 10_000_000])
def test_a_quantiles_ranks_are_the_binomials_tails(share, games):
    low, high = stats.binom.interval(0.95, games, share)
    assert quantile_ranks(share, games) == (low, high + 1)


def test_a_game_seen_twice_counts_once():
    once = Sample.of(np.arange(100) < 40)
    assert pooled([once, once]).estimate()[1:3] == pytest.approx(wilson(40, 100))


def test_shared_luck_narrows_a_difference():
    luck = np.random.default_rng(0).random(1000)
    before, after = Sample.of(luck < 0.5), Sample.of(luck < 0.53)
    assert verdict(difference(before, after)) == "higher"
    assert verdict(difference(after, before)) == "lower"
    strangers = Sample(after.numbers + 1000, after.values)
    assert verdict(difference(before, strangers)) == "too few games"


def test_games_that_all_agree_still_leave_some_doubt():
    same = Sample.of(np.zeros(100), "uses")
    assert same.estimate().high == pytest.approx(0.028, abs=0.001)
    assert difference(same, same).high == pytest.approx(0.028, abs=0.001)


def test_a_handful_of_games_gets_no_verdict():
    assert verdict(difference(Sample.of(np.zeros(5)), Sample.of(np.ones(5)))) == "too few games"


def test_a_quantile_has_only_the_bounds_that_the_games_allow():
    assert quantile_ranks(0.5, 100) == (40, 61)
    hundred = Sample.of(np.arange(1, 101), "dice")
    assert hundred.quantile(0.99) == pytest.approx((99, 97, math.nan, 100), nan_ok=True)
    assert hundred.quantile(1) == pytest.approx((100, math.nan, math.nan, 100), nan_ok=True)
    assert quantile_ranks(0.99, 367)[1] == 368  # Beyond the last game.
    assert quantile_ranks(0.99, 368)[1] == 368


def test_two_bots_disagree_only_beyond_the_interval_of_their_gap():
    def rate(wins, games):
        return Figure(*Sample.of(np.arange(games) < wins).estimate())

    # Newcombe's examples: 56/70 less 48/80 is 0.05 to 0.33, and 5/56 less 0/29 is -0.04 to 0.19.
    assert agreement(rate(56, 70), rate(48, 80)) == "The bots disagree."
    assert "too few to tell" in agreement(rate(5, 56), rate(0, 29))
    assert "too few to compare" in agreement(rate(56, 70), rate(0, 3))
    assert agreement(rate(10_000, 20_000), rate(10_010, 20_000)) == "The bots agree."


def test_a_figure_that_can_be_negative_has_an_interval_around_its_mean():
    found = Sample.of(np.array([-5, -3, -4, 1]), "points").estimate()
    assert found.value - found.low == pytest.approx(found.high - found.value)
