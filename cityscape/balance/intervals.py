"""95% intervals, since a simulated figure means little without one.

`scipy.special` is imported when it is needed. `scipy.stats` would cost a study 50 MB more.
"""

import math
from bisect import bisect_left, bisect_right
from statistics import NormalDist
from typing import Any

Z = NormalDist().inv_cdf(0.975)


def wilson(successes: float, trials: float) -> tuple[float, float]:
    """Wilson's score interval for a rate. With no trials it spans everything.

    SciPy's takes only whole numbers, and here a draw is a share of a win.
    """
    if trials == 0:
        return 0.0, 1.0
    rate, spread = successes / trials, Z * Z / trials
    middle = (rate + spread / 2) / (1 + spread)
    half = Z * math.sqrt(rate * (1 - rate) / trials + spread / trials / 4) / (1 + spread)
    return max(0.0, middle - half), min(1.0, middle + half)


def newcombe(one: Any, other: Any) -> tuple[float, float]:
    """For one figure less another, from each one's own interval, as if they were unrelated."""
    gap = one.value - other.value
    below = math.hypot(one.value - one.low, other.high - other.value)
    return gap - below, gap + math.hypot(one.high - one.value, other.value - other.low)


def student(count: int) -> float:
    """What replaces ``Z`` when the spread is estimated from ``count`` games, two or more."""
    from scipy.special import stdtrit

    # SciPy's versions differ in the later digits, which would make stored results seem stale.
    return round(float(stdtrit(count - 1, 0.975)), 6)


def quantile_ranks(share: float, count: int) -> tuple[int, int]:
    """The ranks, from 1, between which a quantile lies, whatever the distribution.

    A rank of 0 or ``count + 1`` means that the games are too few to bound that side.
    """
    from scipy.special import bdtr

    def chance(under: int) -> float:
        """That at most so many games fall under the quantile."""
        return float(bdtr(under, count, share))

    counts = range(count + 1)
    return bisect_right(counts, 0.025, key=chance), bisect_left(counts, 0.975, key=chance) + 1
