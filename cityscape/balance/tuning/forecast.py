"""What all the games so far say that any set of edits would do. It only ever steers the search.

Each figure has a Bayesian regression on the edits: logistic for a rate and log-linear for a count.
So edits that each halve a rare event quarter it together. Most edits do little and a few do much,
so the priors have heavy tails. Edits also interact. That counts as noise, which grows with the
distance from the *centre*, the set that was last played in full.
"""

from __future__ import annotations

import math
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cityscape.balance.tuning.edits import Edit
from cityscape.balance.tuning.goals import Goal
from cityscape.rules.reasons import CITY, FACE
from cityscape.rules.settings import SEATS, SETTINGS

Array = NDArray[Any]
# A set of edits, by their places in the list of all.
Chosen = frozenset[int]

# All of these are assumed. A wrong one costs games, and cannot make an answer wrong.
_PASSES = 10
_TAILS = 3  # the priors' degrees of freedom
_INTERACTION = 0.25  # of two edits, as a share of their effects
_ELSEWHERE = 3  # Games under other large edits are worth this many times less.
_IN_COUNTS = 0.4  # an effect on a count's log, for 1 on a rate's log odds
# The luck of a training, as a share of a game's spread. It is more after a brief one.
_OF_OUTCOMES, _OF_HABITS, _BRIEF = 0.015, 0.065, 3


class Evidence(NamedTuple):
    """One run. Its players knew the ``centre``, and played each of the ``sets``.

    ``counts`` and ``sums`` have a row for each set and a column for each goal. Runs with the same
    ``players`` share the luck of their training.
    """

    centre: Chosen
    players: Hashable
    brief: bool
    sets: Sequence[Chosen]
    counts: Array
    sums: Array


@dataclass(frozen=True)
class Scale:
    """A goal's figure as the regression sees it.

    A game's variance is ``spread`` times that of a coin, or of a Poisson count. The figure is in a
    ``share`` of the games.
    """

    goal: Goal
    spread: float = 1
    share: float = 1
    trained: bool = False

    def link(self, mean: float) -> float:
        return math.log(mean / (1 - mean) if self.goal.is_rate else mean)

    def mean(self, link: Any) -> Any:
        grown = np.exp(np.clip(link, -12, 12))
        return grown / (1 + grown) if self.goal.is_rate else grown

    def slope(self, mean: Any) -> Any:
        return mean * (1 - mean) if self.goal.is_rate else mean

    def of_a_game(self, mean: float) -> float:
        """One game's variance, in the link's terms."""
        return float(self.spread / self.slope(mean))

    def of_training(self, mean: float) -> float:
        luck = _OF_OUTCOMES if self.goal.outcome else _OF_HABITS
        return self.trained * luck**2 * self.of_a_game(mean)


def _likely(edit: Edit, goal: Goal, in_play: Mapping[str, float]) -> float:
    """The size of the effect to expect of one step, before any game, in log odds."""
    kind, name, *_ = edit.subject
    if kind == CITY:
        return 0.2 if name in goal.cities else 0.04
    if kind == FACE:
        return 0.8 if name == goal.face else 0.02 + 0.08 * in_play[name]
    if edit.large:
        return 0.25 if goal.cities else 0.5
    if SETTINGS[name].group == SEATS or name == "tie_breaks":
        return 0.3 if goal.name in ("First turn wins", "Draws") else 0.03
    return (0.15 if edit.dial == name else 0.06) * (0.6 if goal.cities else 1)


class Features:
    """The edits of one dial share a slope, and each direction may add to it."""

    def __init__(
        self, edits: Sequence[Edit], goals: Sequence[Goal], in_play: Mapping[str, float]
    ) -> None:
        """``in_play`` has the share of games in which each face is on a die."""
        cells: dict[Hashable, dict[int, float]] = {}
        weights: dict[Hashable, tuple[Edit, float]] = {}
        for at, edit in enumerate(edits):
            parts: list[tuple[Hashable, float, float]] = [
                (edit.dial, edit.steps, 0.2 if edit.swap else 1)
            ]
            if edit.swap:
                lost, gained = ((edit.subject, face) for face in edit.swap)
                parts += [(lost, -edit.steps, 0.4), (gained, edit.steps, 0.4)]
            elif not edit.large and "=" not in edit.dial:
                parts.append(((edit.dial, edit.steps > 0), abs(edit.steps), 0.5))
            for key, amount, weight in parts:
                cells.setdefault(key, {})[at] = amount
                weights[key] = edit, weight
        self.of_edits = np.zeros((len(edits), len(cells)))
        for column, amounts in enumerate(cells.values()):
            self.of_edits[list(amounts), column] = list(amounts.values())
        self.priors = [
            np.square([weight * _likely(edit, goal, in_play) for edit, weight in weights.values()])
            * (1 if goal.is_rate else _IN_COUNTS**2)
            for goal in goals
        ]
        self.large = frozenset(at for at, it in enumerate(edits) if it.large)

    def rows(self, sets: Sequence[Chosen]) -> Array:
        rows = np.zeros((len(sets), len(self.of_edits)))
        for row, chosen in zip(rows, sets, strict=True):
            row[list(chosen)] = 1
        return rows


def _interaction(total: Array, squares: Array) -> Array:
    """Given the sum of some edits' squared effects, and of the squares of those. One has none."""
    found: Array = _INTERACTION**2 * np.maximum(0, total - squares / np.maximum(total, 1e-12))
    return found


@dataclass(frozen=True)
class Forecast:
    """The last axis of each array is the goals'. Row 0 is the centre's level, and then each edit.

    ``sizes`` are the edits' expected squared effects. A ``draw`` has no ``doubts``, as if it were
    the truth.
    """

    centre: Chosen
    means: Array
    sizes: Array
    doubts: Array | None = None
    roots: Sequence[Array] = ()

    def around(self, chosen: Chosen) -> tuple[Array, Array]:
        """The figures' means and variances for a set, and then for it with each edit added."""
        apart = sorted(chosen ^ self.centre)
        rows = [0, *(at + 1 for at in apart)]
        signs = np.array([1, *(1 if at in chosen else -1 for at in apart)], float)
        means = signs @ self.means[rows] + np.vstack([0 * self.means[:1], self.means[1:]])
        # An edit of the centre's brings the set nearer to it.
        ways = np.ones((len(means), 1))
        ways[0], ways[[at + 1 for at in self.centre]] = 0, -1
        total, squares = (
            it[rows[1:]].sum(axis=0) + ways * it for it in (self.sizes, np.square(self.sizes))
        )
        variances = _interaction(total, squares)
        if self.doubts is not None:
            shared = np.tensordot(signs, self.doubts[rows], 1)
            added = 2 * shared + np.einsum("eeg->eg", self.doubts)
            added[0] = 0
            variances = variances + np.maximum(0, signs @ shared[rows] + added)
        return means, variances

    def draw(self, luck: np.random.RandomState) -> Forecast:
        """One way that the game could be, for all that is known."""
        errors = [root @ luck.standard_normal(root.shape[1]) for root in self.roots]
        return replace(self, means=self.means + np.column_stack(errors), doubts=None)


class _Regression:
    """What the figures share: the rows of all the runs, as seen from the centre."""

    def __init__(self, features: Features, runs: Sequence[Evidence], centre: Chosen) -> None:
        self._features, here = features, features.rows([centre])
        players = {it.players: it for it in runs}
        order = list(players)
        self._brief = np.array([_BRIEF**2 if it.brief else 1 for it in players.values()])
        self._players_apart = np.abs(features.rows([it.centre for it in players.values()]) - here)
        owners = [run for run in runs for _ in run.sets]
        moved = features.rows([it for run in runs for it in run.sets]) - here
        self._apart, turned = np.abs(moved), moved @ features.of_edits
        self._seen = np.flatnonzero(np.abs(turned).sum(axis=0))
        whose = np.eye(len(order))[[order.index(it.players) for it in owners]]
        self._design = np.hstack([np.ones((len(owners), 1)), turned[:, self._seen], whose])
        self._worth = np.array(
            [
                1 / _ELSEWHERE if len(it.sets) > 1 and (it.centre ^ centre) & features.large else 1
                for it in owners
            ]
        )
        self._counts = np.vstack([it.counts for it in runs])
        self._sums = np.vstack([it.sums for it in runs])
        self._run_of = np.repeat(np.arange(len(runs)), [len(it.sets) for it in runs])

    def fit(self, at: int, scale: Scale) -> tuple[Array, Array, Array]:
        """One goal's means and sizes, and a root of the means' covariance."""
        counts, sums, design = self._counts[:, at], self._sums[:, at], self._design
        of_edits, prior, seen = self._features.of_edits, self._features.priors[at], self._seen
        usual = (sums.sum() + 0.5) / (counts.sum() + 1)
        by_run = (np.bincount(self._run_of, sums) + usual) / (np.bincount(self._run_of, counts) + 1)
        links = np.array([scale.link(it) for it in by_run])[self._run_of]
        offset, luck = scale.link(usual), scale.of_training(usual) * self._brief
        observed, slopes = sums / np.maximum(counts, 1), slice(1, 1 + len(seen))
        variances = prior.copy()
        for _ in range(_PASSES):
            sizes = np.square(of_edits) @ variances
            noise, of_players = (
                _interaction(it @ sizes, it @ np.square(sizes))
                for it in (self._apart, self._players_apart)
            )
            means = scale.mean(links)
            working = links + (observed - means) / scale.slope(means) - offset
            own = counts * self._worth * scale.slope(means) / scale.spread
            weights = own / (1 + own * noise)
            priors = np.concatenate([[25], variances[seen], luck + of_players + 1e-8])
            weighted = design.T * weights
            doubt = np.linalg.inv(weighted @ design + np.diag(1 / priors))
            found = doubt @ (weighted @ working)
            fitted = design @ found
            links += np.clip(offset + fitted + noise * weights * (working - fitted) - links, -2, 2)
            expected = np.square(found[slopes]) + np.diag(doubt)[slopes]
            variances[seen] = (_TAILS * prior[seen] + expected) / (_TAILS + 1)
        kept = np.concatenate([[0], 1 + seen])
        mean, root = np.zeros(1 + len(prior)), np.diag(np.sqrt(np.concatenate([[0], prior])))
        mean[kept] = found[: len(kept)]
        mean[0] += offset
        block = doubt[: len(kept), : len(kept)]
        root[np.ix_(kept, kept)] = np.linalg.cholesky((block + block.T) / 2)
        return (
            np.concatenate([mean[:1], of_edits @ mean[1:]]),
            np.concatenate([[0], sizes]),
            np.vstack([root[:1], of_edits @ root[1:]]),
        )


def forecast(
    features: Features, scales: Sequence[Scale], runs: Sequence[Evidence], centre: Chosen
) -> Forecast:
    regression = _Regression(features, runs, centre)
    means, sizes, roots = zip(*map(regression.fit, range(len(scales)), scales), strict=True)
    doubts = np.stack([it @ it.T for it in roots], axis=-1)
    return Forecast(centre, np.column_stack(means), np.column_stack(sizes), doubts, roots)
