"""What an interval allows one to say."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

import pandas as pd

from cityscape.balance.intervals import newcombe
from cityscape.balance.studies.samples import FEWEST_FOR_A_VERDICT, RATE

HIGHER, LOWER, TOO_FEW = "higher", "lower", "too few games"
CLEAR = HIGHER, LOWER
# The interval is wide for the luck of training, which more games would not narrow.
HABIT = "nets differ"
# What is too small to act on: in a rate, and as a share of a mean.
POINTS, SHARE = 0.02, 0.05
NO_POINTS, NO_SHARE = "no effect larger than 2 points", "no effect larger than 5%"
EVEN = "within 2 points of even"
SMALL = NO_POINTS, NO_SHARE, EVEN
# No number of games would make these figures answer the question.
SPOILT, NOT_TESTED = "spoilt", "not tested"
DOUBTS = SPOILT, NOT_TESTED
# What happens in under this share of games hardly comes into play.
HARDLY = 0.05


def verdict(estimate: Any, even: float = 0, unit: str = RATE, size: float = math.nan) -> str:
    """Whether an interval lies clear of ``even``, close around it, or is too wide to say.

    ``size`` is the mean that a change in a count is a change of.
    """
    low, high = estimate.low - even, estimate.high - even
    if estimate.games < FEWEST_FOR_A_VERDICT:
        return TOO_FEW
    if low > 0 or high < 0:
        return HIGHER if low > 0 else LOWER
    if not (-small(unit, size) <= low and high <= small(unit, size)):
        return TOO_FEW
    return EVEN if even else NO_POINTS if unit == RATE else NO_SHARE


def small(unit: str, size: float) -> float:
    return POINTS if unit == RATE else SHARE * abs(size)


def agreement(one: Any, other: Any) -> str:
    """Whether two rows from different bots tell one story."""
    if min(one.games, other.games) < FEWEST_FOR_A_VERDICT:
        return "The games are too few to compare."
    low, high = newcombe(*sorted((one, other), key=lambda row: -row.value))
    if math.isnan(low):
        return "This figure has no interval to compare."
    if low > 0:
        return "The bots disagree."
    if high <= small(one.unit, getattr(one, "before", one.value)):
        return "The bots agree."
    return "The games are too few to tell whether the bots agree."


class Headline(NamedTuple):
    """A row that a summary gives a verdict on, and the same row among ``weaker`` players."""

    name: str
    row: Any
    even: float
    weaker: Any = None

    @property
    def said(self) -> str:
        return str(self.row.verdict)

    @property
    def is_decided(self) -> bool:
        """A clear effect must also be known to within half of its size."""
        if self.said in CLEAR:
            return bool(self.row.high - self.row.low <= abs(self.row.value - self.even))
        return self.said != TOO_FEW

    @property
    def turns_on_skill(self) -> bool:
        """Whether weaker players get the opposite, or a large effect where there was none."""
        row = self.weaker
        if row is None or row.verdict not in CLEAR:
            return False
        if self.said in CLEAR:
            return bool(row.verdict != self.said)
        least = max(row.low - self.even, self.even - row.high)
        return self.said in SMALL and least > small(row.unit, getattr(row, "before", math.nan))


def of_weaker(tables: Mapping[str, pd.DataFrame], title: str) -> pd.DataFrame | None:
    """The same table from the games of weaker players."""
    return next((it for it in tables.values() if it.attrs.get("weaker") == title), None)


def headlines_of(tables: Mapping[str, pd.DataFrame]) -> list[Headline]:
    found = []
    for title, table in tables.items():
        if (pattern := table.attrs.get("headline")) and "weaker" not in table.attrs:
            other, even = of_weaker(tables, title), table.attrs.get("fair", table.attrs["even"])
            theirs = {} if other is None else {it.Index: it for it in other.itertuples()}
            for row in table.itertuples():
                if row.verdict and not str(row.verdict).startswith("only"):
                    labels = row.Index if isinstance(row.Index, tuple) else [row.Index]
                    name = pattern.format(*labels)
                    found.append(Headline(name, row, even, theirs.get(row.Index)))
    return found
