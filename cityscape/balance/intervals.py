"""95% intervals, since a simulated figure means little without one.

statsmodels and SciPy take over a second to import, so each waits until an interval is asked for.
"""

import math
from bisect import bisect_left, bisect_right
from functools import lru_cache
from typing import Any

# The chance that an interval misses the truth.
RISK = 0.05
# The boundary for a watched study is tightest at about fifteen times this many games.
_TUNED_TO = 40


def watchful(risk: float, games: int) -> float:
    """The risk to take at each look, so that all looks together, without end, take ``risk``.

    It is that of Robbins's normal mixture boundary, which gives a confidence sequence.
    """
    ratio = max(games, 1) / _TUNED_TO
    squared = (1 + 1 / ratio) * (math.log1p(ratio) - 2 * math.log(risk))
    return max(math.erfc(math.sqrt(squared / 2)), 1e-12)


# A table's rows often share their counts, and statsmodels is slow to call.
@lru_cache(maxsize=4096)
def wilson(successes: float, trials: float, risk: float = RISK) -> tuple[float, float]:
    """Wilson's score interval for a rate, where a draw may be a share of a success.

    With no trials it spans everything.
    """
    from statsmodels.stats.proportion import proportion_confint

    if trials == 0:
        return 0.0, 1.0
    low, high = proportion_confint(successes, trials, risk, method="wilson")
    # Rounding must not put a rate of 0 or 1 outside its own interval.
    return float(low) if successes else 0.0, float(high) if successes < trials else 1.0


def newcombe(one: Any, other: Any) -> tuple[float, float]:
    """For one figure less another, from each one's own interval, as if they were unrelated.

    statsmodels' takes the counts of two rates. These may also be means, percentiles or changes.
    """
    gap = one.value - other.value
    below = math.hypot(one.value - one.low, other.high - other.value)
    return gap - below, gap + math.hypot(one.high - one.value, other.value - other.low)


def student(count: int, risk: float = RISK) -> float:
    """Standard errors to each side, if the spread comes from ``count`` games, two or more."""
    from scipy.special import stdtrit

    # SciPy's versions differ in the later digits, which would make stored results seem stale.
    return round(-float(stdtrit(count - 1, risk / 2)), 6)


def quantile_ranks(share: float, count: int, risk: float = RISK) -> tuple[int, int]:
    """The ranks, from 1, between which a quantile lies, whatever the distribution.

    A rank of 0 or ``count + 1`` means that the games are too few to bound that side.
    """
    from scipy.special import bdtr

    def chance(under: int) -> float:
        """That at most so many games fall under the quantile."""
        return float(bdtr(under, count, share))

    counts = range(count + 1)
    low = bisect_right(counts, risk / 2, key=chance)
    return low, bisect_left(counts, 1 - risk / 2, key=chance) + 1
