"""Finding a patch: try each edit alone, add their effects up, and play the most promising sets.

Sets are tried smallest first. The sum of effects only picks what to play: a patch is accepted on
its own games, and only when every interval lies inside the target.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from heapq import nsmallest
from html import escape
from itertools import combinations
from numbers import Real
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from cityscape.balance.patching.edits import Edit, edits_of
from cityscape.errors import CityscapeError
from cityscape.names import literally
from cityscape.rules import Ruleset

if TYPE_CHECKING:
    from cityscape.balance.studies.samples import Array
    from cityscape.balance.studies.study import Study

    Play = Callable[[Mapping[str, Ruleset], int], Study]

MOST_CHANGES = 4
MOST_TIME_OUTS = 0.01

_UNCHANGED = "No change"
_FINALISTS = 4
# A finalist plays this many times the games of a single edit.
_FINAL = 4
# A City this near a bound, or past it, counts as weak or strong.
_NEAR = 0.01


@dataclass(frozen=True)
class WinRateBand:
    low: float
    high: float

    def miss(self, low: Array, high: Array) -> float:
        """How far some figures lie outside it. At 0 or less, it is their room to spare.

        The figures are each City's win rate, and then the wins by dying and the time-outs.
        """
        *_, dying, time_outs = high
        cities = max((self.low - low[:-2]).max(), (high[:-2] - self.high).max())
        others = [dying] * bool(dying > 0) + [time_outs] * bool(time_outs >= MOST_TIME_OUTS)
        return float(max(0, cities) + sum(others) if others else cities)


@dataclass(frozen=True, repr=False)
class Patch:
    """The smallest set of ``changes`` that met the target or, if none was ``found``, the best.

    ``trials`` has each set that was played in full, and ``edits`` each single edit's effects.
    """

    rules: Ruleset
    changes: tuple[str, ...]
    found: bool
    trials: pd.DataFrame
    edits: pd.DataFrame

    def __repr__(self) -> str:
        return f"<Patch: {self._verdict()} {'; '.join(self.changes) or _UNCHANGED}>"

    def _verdict(self) -> str:
        return "This meets the target." if self.found else "None met the target. The nearest:"

    def _repr_html_(self) -> str:
        changes = "".join(f"<li>{escape(it)}</li>" for it in self.changes or [_UNCHANGED])
        return literally(f"<p><b>{self._verdict()}</b></p><ol>{changes}</ol>")


def _figures(study: Study, label: str, cities: list[str], end: str) -> Array:
    game = study["Game"].loc[label]
    wins = pd.DataFrame(study["Cities"].loc[label])[end].reindex(cities)
    # One win by dying is too many, so it is the count that matters and not its interval.
    return np.array([*wins, game["value"]["Wins by dying"], game[end]["Time-outs"]], float)


def _sets(edits: list[Edit], size: int) -> Iterator[tuple[int, ...]]:
    for chosen in combinations(range(len(edits)), size):
        if len({edits[at].part for at in chosen}) == size:
            yield chosen


def _patched(rules: Ruleset, edits: list[Edit]) -> Ruleset:
    for edit in edits:
        rules = edit.apply(rules)
    return rules


class _Search:
    def __init__(self, rules: Ruleset, play: Play, games: int, target: WinRateBand) -> None:
        self.rules, self.play, self.games, self.target = rules, play, games, target
        self.cities = list(rules.cities)
        self.columns = [*self.cities, "Wins by dying", "Time-outs"]
        self.trials: list[dict[str, object]] = []
        self.best: tuple[float, list[Edit]] = (np.inf, [])

    def try_in_full(self, sets: list[list[Edit]]) -> Study:
        named = {"; ".join(it.words for it in edits) or _UNCHANGED: edits for edits in sets}
        rulesets = {label: _patched(self.rules, edits) for label, edits in named.items()}
        study = self.play(rulesets, _FINAL * self.games)
        if not study.done:
            raise CityscapeError("The search for a patch has no games to go by.")
        for label, edits in named.items():
            low, value, high = (
                _figures(study, label, self.cities, end) for end in ("low", "value", "high")
            )
            miss = self.target.miss(low, high)
            self.best = min(self.best, (miss, edits), key=lambda it: it[0])
            figures = dict(zip(self.columns, value, strict=True))
            played = {"meets": miss <= 0, "games": study.games, "bots": study.bots}
            self.trials.append({"changes": label, "size": len(edits), **figures, **played})
        return study

    def effects(self, edits: list[Edit]) -> tuple[Array, Array]:
        """What each edit adds to each figure, and the figures that it is added to."""
        rulesets = {_UNCHANGED: self.rules} | {it.words: it.apply(self.rules) for it in edits}
        study = self.play(rulesets, self.games)
        before, *after = (_figures(study, label, self.cities, "value") for label in rulesets)
        return np.array(after) - before, before

    def run(self, most: int) -> Patch:
        base = _figures(self.try_in_full([[]]), _UNCHANGED, self.cities, "value")
        edits: list[Edit] = []
        effects = np.zeros((0, len(base)))
        if self.best[0] > 0:
            rates = dict(zip(self.cities, base, strict=False))
            weak = [city for city, rate in rates.items() if rate < self.target.low + _NEAR]
            strong = [city for city, rate in rates.items() if rate > self.target.high - _NEAR]
            edits = edits_of(self.rules, weak, strong)
            effects, before = self.effects(edits)

        def forecast(chosen: tuple[int, ...]) -> float:
            parts = effects[list(chosen)]
            figures = base + parts.sum(axis=0)
            # Rare events do not add up: the edit that leaves the fewest decides.
            figures[-2:] = (before[-2:] + parts[:, -2:]).min(axis=0).round(9)
            return self.target.miss(figures, figures)

        for size in range(1, most + 1):
            if self.best[0] > 0 and (sets := nsmallest(_FINALISTS, _sets(edits, size), forecast)):
                self.try_in_full([[edits[at] for at in chosen] for chosen in sets])
        miss, chosen = self.best
        return Patch(
            _patched(self.rules, chosen),
            tuple(edit.words for edit in chosen),
            miss <= 0,
            pd.DataFrame(self.trials).set_index("changes"),
            pd.DataFrame(effects, pd.Index([it.words for it in edits]), self.columns),
        )


def find_patch(rules: Ruleset, play: Play, games: int, between: Any, most: int) -> Patch:
    bounds = list(between) if isinstance(between, Iterable) else []
    numbers = len(bounds) == 2 and all(isinstance(it, Real) for it in bounds)
    if not (numbers and 0 <= bounds[0] < bounds[1] <= 1):
        raise CityscapeError("Give win rates as shares of 1, lowest first, such as (0.45, 0.55).")
    if most not in range(1, MOST_CHANGES + 1):
        raise CityscapeError(f"A patch has 1 to {MOST_CHANGES} changes, not {most!r}.")
    return _Search(rules, play, games, WinRateBand(*bounds)).run(most)
