"""95% intervals, since a simulated figure means little without one."""

import math
from statistics import NormalDist

Z = NormalDist().inv_cdf(0.975)


def wilson(successes: float, trials: float) -> tuple[float, float]:
    """Wilson's score interval for a rate. With no trials it spans everything."""
    if trials == 0:
        return 0.0, 1.0
    rate, spread = successes / trials, Z * Z / trials
    middle = (rate + spread / 2) / (1 + spread)
    half = Z * math.sqrt(rate * (1 - rate) / trials + spread / trials / 4) / (1 + spread)
    return max(0.0, middle - half), min(1.0, middle + half)


def student(count: int) -> float:
    """What replaces ``Z`` when the spread is estimated from ``count`` games, two or more."""
    free = count - 1
    if free == 1:
        return math.tan(0.475 * math.pi)
    if free == 2:
        return 0.95 * math.sqrt(2 / (1 - 0.95**2))
    # Fisher's expansion, which is within 0.2% from here on.
    terms = (
        (Z**3 + Z) / 4,
        (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96,
        (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / 384,
        (79 * Z**9 + 776 * Z**7 + 1482 * Z**5 - 1920 * Z**3 - 945 * Z) / 92160,
    )
    return Z + sum(term / free**power for power, term in enumerate(terms, start=1))


def quantile_ranks(share: float, count: int) -> tuple[int, int]:
    """The ranks, from 1, between which a quantile lies, whatever the distribution.

    A rank of 0 or ``count + 1`` means that the games are too few to bound that side.
    """
    middle, reach = count * share, 8 * math.sqrt(count * share * (1 - share)) + 8
    low, below = 0, 0.0
    # How many games fall under the quantile is binomial.
    for under in range(max(0, int(middle - reach)), count + 1):
        ways = math.lgamma(count + 1) - math.lgamma(under + 1) - math.lgamma(count - under + 1)
        below += math.exp(ways + under * math.log(share) + (count - under) * math.log1p(-share))
        if below <= 0.025:
            low = under + 1
        if below >= 0.975:
            return low, under + 1
    return low, count + 1
