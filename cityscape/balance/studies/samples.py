"""From one number a game to an estimate with its interval. The game is the independent unit."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cityscape.balance.intervals import RISK, quantile_ranks, student, watchful, wilson
from cityscape.bots.expert.bot import NETS, net_of

Array = NDArray[Any]

RATE = "rate"

FEWEST_FOR_A_VERDICT = 10
# A few games that all agree do not prove that all would. So a spread includes two imagined
# games that are off by one, much as in Agresti and Min's interval for paired rates.
_IMAGINED = 2
# The looks at an unfinished study together take this share of the last look's risk.
_WHILE_WATCHED = 1 / 4
# So verdicts have this much for their last look, and `RISK` in all.
RISK_OF_VERDICTS = RISK / (1 + _WHILE_WATCHED)


class _Usual(NamedTuple):
    """The luck of training, as `benchmarks/verdicts.py` measures it between like rulesets.

    Four nets say little about how much nets vary, so what they show is pooled with this. It counts
    as so many more ``nets``, whose means are off by about this share of a game's ``spread``.
    """

    nets: int
    spread: float


# Nets agree on who wins. Where it costs them nothing, they have habits of their own.
_OF_OUTCOMES, _OF_HABITS = _Usual(24, 0.03), _Usual(5, 0.13)


@lru_cache(maxsize=1)
def game_numbers(games: int) -> Array:
    """One array serves every sample of a run, which may have millions of games."""
    numbers = np.arange(games, dtype=np.int32)
    numbers.flags.writeable = False
    return numbers


class Sampling(NamedTuple):
    """How the games came about, which decides how far an interval must reach."""

    # Several nets that were trained apart played them.
    trained: bool = False
    # Their number was not fixed beforehand: more may follow, or the figures stopped them.
    watched: bool = False


_sampling = ContextVar("sampling", default=Sampling())  # noqa: B039 (it is immutable)


@contextmanager
def sampled(how: Sampling) -> Iterator[None]:
    token = _sampling.set(how)
    try:
        yield
    finally:
        _sampling.reset(token)


def _at_this_look(risk: float, games: int) -> float:
    return watchful(risk * _WHILE_WATCHED, games) if _sampling.get().watched else risk


def _widening(numbers: Array, pulls: Array, risk: float, like: "Sample") -> float:
    """How many times wider the luck of training makes an interval.

    ``pulls`` are the games' pulls on the figure, which add up to 0.
    """
    nets, of_games = net_of(numbers), float(np.square(pulls).sum())
    count = int(np.count_nonzero(np.bincount(nets)))
    if count < 2 or not of_games:
        return 1.0
    # Each is how many times that luck multiplies the variance.
    seen = float(np.square(np.bincount(nets, pulls)).sum()) * count / (count - 1) / of_games
    more, spread = _OF_OUTCOMES if like.outcome else _OF_HABITS
    usual = 1 + spread**2 * len(like) / NETS
    both = (seen * (count - 1) + usual * more) / (count - 1 + more)
    reach = math.sqrt(both) * student(count + more, risk)
    # Under other rules they may disagree far more than is usual, so their own word counts too.
    reach = max(reach, math.sqrt(seen) * student(count))
    return max(1.0, reach / student(len(pulls), risk))


def turns_on_habit(sample: "Sample") -> bool:
    """Whether the luck of training outweighs that of the games, so that more would not help."""
    outweighs = _OF_HABITS.spread**2 * len(sample) / NETS > 2
    return _sampling.get().trained and outweighs and not sample.outcome


class SampleEstimate(NamedTuple):
    value: float
    low: float
    high: float
    games: int


@dataclass(frozen=True)
class Sample:
    """A figure's value in each game that bears on it, and those games' numbers.

    A value may be the mean of ``each`` games that share a number, and so share their luck.
    An ``outcome`` is about who won. A win rate is ``spoilt`` if too many games had no winner.
    """

    numbers: Array
    values: Array
    unit: str = RATE
    each: int = 1
    outcome: bool = False
    spoilt: bool = False

    @classmethod
    def of(cls, values: Array, unit: str = RATE, where: Array | None = None) -> "Sample":
        """From a value for every game, keeping the games ``where`` it applies."""
        if where is None:
            return cls(game_numbers(len(values)), values, unit)
        return cls(game_numbers(len(values))[where], values[where], unit)

    @classmethod
    def of_outcome(cls, values: Array, unit: str = RATE, where: Array | None = None) -> "Sample":
        return replace(cls.of(values, unit, where), outcome=True)

    def only(self, where: Array) -> "Sample":
        return replace(self, numbers=self.numbers[where], values=self.values[where])

    def __len__(self) -> int:
        return len(self.values)

    def mean(self) -> float:
        return float(self.values.mean(dtype=float)) if len(self) else math.nan

    def estimate(self, risk: float = RISK) -> SampleEstimate:
        """The mean, with Wilson's interval for a rate and Student's for a count."""
        count, mean = len(self), self.mean()
        games, risk = count * self.each, _at_this_look(risk, count)
        wider = 1.0
        if count and _sampling.get().trained:
            wider = _widening(self.numbers, self.values - mean, risk, self)
        if self.unit == RATE:
            trials = self._trials(mean) / wider**2
            return SampleEstimate(mean, *wilson(mean * trials, trials, risk), games)
        if count < 2:
            return SampleEstimate(mean, math.nan, math.nan, games)
        squares = float(self.values.var(dtype=float)) * count + _IMAGINED
        half = wider * student(count, risk) * math.sqrt(squares / count / (count - 1))
        floor = 0.0 if self.values.min() >= 0 else -math.inf
        return SampleEstimate(mean, max(floor, mean - half), mean + half, games)

    def _trials(self, mean: float) -> float:
        """How many independent games the sample is worth."""
        count = len(self)
        if self.each == 1 or count < FEWEST_FOR_A_VERDICT:
            return count
        spread = float(self.values.var(ddof=1, dtype=float))
        worth = mean * (1 - mean) / spread if spread else 1
        return count * min(max(worth, 1), self.each)

    def quantile(self, share: float) -> SampleEstimate:
        """The least value that covers this share of the games. A bound may not exist yet."""
        count = len(self)
        if not count:
            return SampleEstimate(math.nan, math.nan, math.nan, 0)
        ordered = np.sort(self.values, kind="stable")
        bounds = quantile_ranks(share, count, _at_this_look(RISK, count)) if share < 1 else (0, 0)
        value, low, high = (
            float(ordered[rank - 1]) if 1 <= rank <= count else math.nan
            for rank in (math.ceil(share * count - 1e-9), *bounds)
        )
        return SampleEstimate(value, low, high, count)


def difference(before: Sample, after: Sample, risk: float = RISK) -> SampleEstimate:
    """After less before. Games of one number share their luck, and games of two do not.

    Each number's pull on the two means is subtracted, so shared luck cancels. A game that bears
    on only one of them is left unpaired.
    """
    count, value = min(len(before), len(after)), after.mean() - before.mean()
    games, risk = count * after.each, _at_this_look(risk, count)
    if count < 2:
        return SampleEstimate(value, math.nan, math.nan, games)
    pull = np.zeros(max(before.numbers.max(), after.numbers.max()) + 1)
    for sign, sample in ((-1, before), (1, after)):
        scale = math.sqrt(len(sample) * (len(sample) - 1))
        pull[sample.numbers] += sign * (sample.values.astype(float) - sample.mean()) / scale
    half = student(count, risk) * math.sqrt(float(np.square(pull).sum()) + _IMAGINED / count**2)
    if _sampling.get().trained:
        half *= _widening(np.arange(len(pull)), pull, risk, after)
    limit = 1.0 if before.unit == RATE else math.inf
    return SampleEstimate(value, max(-limit, value - half), min(limit, value + half), games)


def pooled(samples: list[Sample]) -> Sample:
    """One figure from several runs of the same games."""
    values = np.mean([sample.values for sample in samples], axis=0, dtype=float)
    each, spoilt = sum(it.each for it in samples), any(it.spoilt for it in samples)
    return replace(samples[0], values=values, each=each, spoilt=spoilt)
