"""The sets of edits that a forecast likes best: few, gentle, and likely to be confirmed."""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from cityscape.balance.tuning.edits import Edit
from cityscape.balance.tuning.forecast import Array, Chosen, Forecast, Scale

# What a failed confirmation costs, and each unit of a miss, where a gentle edit costs about 1.3.
_FAILURE, _MISS = 6, 7
# That unit is this share of a game's spread for a rate, so 5 points of a win rate, or of a count.
_UNIT = 0.1
# An interval reaches about so many standard errors to each side.
_REACH = 2.4
# What must never happen should be expected in about so many of a confirmation's games.
_HARDLY = 0.5
_FAR = 50.0
# A dial may turn this many steps, and half as far again as the centre has turned it.
_STEPS, _FURTHER = 2, 1.5


class Choice(NamedTuple):
    """``chance`` is that of being confirmed, and ``miss`` how far the figures should stay out."""

    score: float
    edits: Chosen
    chance: float
    miss: float


class Target:
    """Where each figure must come out in a confirmation of so many ``games``, for it to pass.

    The last ``guards`` are not confirmed, and only keep the search from spoiling the game. If it is
    ``general``, the goals about Cities and faces do not count.
    """

    def __init__(
        self, scales: Sequence[Scale], games: int, guards: int, *, general: bool = False
    ) -> None:
        goals = [it.goal for it in scales]
        self._counted = np.array([not (general and (it.cities or it.face)) for it in goals])
        self._needed = self._counted & (np.arange(len(goals)) < len(goals) - guards)
        columns = [
            self._of(it, games * it.share, at < len(scales) - guards)
            for at, it in enumerate(scales)
        ]
        low, high, self._noise, self._unit = np.array(columns).T
        # Whether there is any figure whose interval could not fit between its bounds.
        self.is_too_narrow = bool((low > high).any())
        self._low, self._high = (
            np.minimum(low, (low + high) / 2),
            np.maximum(high, (low + high) / 2),
        )

    @staticmethod
    def _of(scale: Scale, games: float, confirmed: bool) -> tuple[float, float, float, float]:
        goal, least = scale.goal, _HARDLY / (games + 2)
        top = 1 - least if goal.is_rate else math.inf
        bounds = [min(max(it, least), top) for it in goal.bounds]
        middle = sum(bounds) / len(bounds) if bounds else 0.5
        noise = scale.of_a_game(middle) / games + scale.of_training(middle)
        margin = _REACH * math.sqrt(noise) * (confirmed and not goal.is_absolute)
        low = scale.link(bounds[0]) + margin if goal.low in goal.bounds else -_FAR
        high = scale.link(bounds[-1]) - margin if goal.high in goal.bounds else _FAR
        unit = _UNIT * math.sqrt(scale.of_a_game(middle)) if goal.is_rate else _UNIT
        return low, high, min(noise, 1), unit

    def judge(self, means: Array, variances: Array) -> tuple[Array, Array]:
        """For each row, its chance and its miss."""
        from scipy.special import ndtr

        spread = np.sqrt(variances + self._noise)
        outside = np.stack([self._low - means, means - self._high]) / spread
        chances = ndtr(outside)
        beyond = outside * chances + np.exp(-np.square(outside) / 2) / math.sqrt(2 * math.pi)
        misses = np.arcsinh(beyond.sum(axis=0) * spread / self._unit)
        passes = (1 - chances.sum(axis=0)).clip(0)
        return passes[:, self._needed].prod(axis=-1), misses[:, self._counted].sum(axis=-1)


class Chooser:
    """A beam search over sets. ``valid`` says whether a set makes a game, and is slow."""

    def __init__(
        self, edits: Sequence[Edit], target: Target, valid: Callable[[Chosen], bool]
    ) -> None:
        self._edits, self._target, self._valid = edits, target, valid
        self._costs = np.array([0, *(it.cost for it in edits)])
        subjects = {it.subject: at for at, it in enumerate(edits)}
        self._subjects = np.array([subjects[it.subject] for it in edits], int)
        self._answers: list[set[object]] = []
        self._spent: set[Chosen] = set()

    def rule_out(self, chosen: Chosen, *, is_answer: bool) -> None:
        """A set is confirmed only once. Another answer must leave something of each one alone."""
        self._spent.add(chosen)
        if is_answer:
            self._answers.append({self._edits[at].subject for at in chosen})

    def _is_new(self, chosen: Chosen) -> bool:
        subjects = {self._edits[at].subject for at in chosen}
        return not any(it <= subjects for it in self._answers)

    def _around(self, forecast: Forecast, chosen: Chosen) -> tuple[Array, Array, Array]:
        chances, misses = self._target.judge(*forecast.around(chosen))
        costs = self._costs[[at + 1 for at in chosen]].sum() + self._costs
        # The last digits differ between processors, and must not decide anything.
        return (costs + _FAILURE * (1 - chances) + _MISS * misses).round(5), chances, misses

    def judge(self, forecast: Forecast, chosen: Chosen) -> Choice:
        scores, chances, misses = self._around(forecast, chosen)
        return Choice(float(scores[0]), chosen, float(chances[0]), float(misses[0]))

    def within_reach(self, centre: Chosen) -> Array:
        """For each edit, whether it is near enough to the centre for a forecast to be trusted."""
        turned = {
            (it.dial, it.steps > 0): abs(it.steps) for it in (self._edits[at] for at in centre)
        }
        reach = (_STEPS + _FURTHER * turned.get((it.dial, it.steps > 0), 0) for it in self._edits)
        return np.array(
            [abs(it.steps) <= most for it, most in zip(self._edits, reach, strict=True)], bool
        )

    def _children(
        self, forecast: Forecast, chosen: Chosen, count: int, reach: Array
    ) -> Iterable[Choice]:
        scores, chances, misses = (it[1:] for it in self._around(forecast, chosen))
        free = np.flatnonzero(reach & ~np.isin(self._subjects, self._subjects[list(chosen)]))
        for at in free[np.argsort(scores[free], kind="stable")][:count].tolist():
            yield Choice(float(scores[at]), chosen | {at}, float(chances[at]), float(misses[at]))

    def ranked(self, forecast: Forecast, most: int, width: int) -> list[Choice]:
        """Sets of at most so many edits, the best first. Each edit is valid by itself."""
        centre, reach = forecast.centre, self.within_reach(forecast.centre)
        near = [centre, *(centre - {at} for at in sorted(centre))]
        beam, found = [frozenset[int]()], dict[Chosen, Choice]()
        for size in range(1, most + 1):
            offered = {it: self.judge(forecast, it) for it in near if len(it) == size}
            for parent in beam:
                offered |= {
                    it.edits: it for it in self._children(forecast, parent, width + 8, reach)
                }
            beam = []
            for it in sorted(offered.values(), key=lambda it: (it.score, sorted(it.edits))):
                wanted = len(beam) < width or it.edits in near
                if wanted and self._is_new(it.edits) and self._each_valid(it.edits):
                    beam.append(it.edits)
                    found[it.edits] = it
            if any(it.score <= size + 1 for it in found.values() if it.edits not in self._spent):
                break
        open_ = (it for it in found.values() if it.edits not in self._spent)
        return sorted(open_, key=lambda it: (it.score, sorted(it.edits)))

    def _each_valid(self, chosen: Chosen) -> bool:
        return all(self._valid(frozenset([at])) for at in chosen)

    def best(self, forecast: Forecast, most: int, width: int) -> Choice | None:
        return next(
            (it for it in self.ranked(forecast, most, width) if self._valid(it.edits)), None
        )
