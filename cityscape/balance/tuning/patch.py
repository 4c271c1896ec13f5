"""A patch: the tuner's answer to the goal of even Cities, with the search's figures as frames."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from html import escape
from numbers import Real
from typing import TYPE_CHECKING, Any

import pandas as pd

from cityscape.balance.tuning.goals import CITIES
from cityscape.errors import CityscapeError
from cityscape.names import literally, whole
from cityscape.rules import Ruleset

if TYPE_CHECKING:
    from cityscape.balance.studies.kinds.tune import Tuning

_UNCHANGED = "No change"
_CONFIRMING = 4
# Fewer games cannot show that under 1% time out, even if none does.
_FEWEST = 600


@dataclass(frozen=True, repr=False)
class Patch:
    """The smallest set of ``changes`` that met the target or, if none was ``found``, the nearest.

    ``trials`` has each set that was played to confirm it. ``edits`` has each single edit's effects,
    as the search reckoned them: they steered it, and are too rough to be findings.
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


def find_patch(tune: Callable[..., Tuning], games: int, between: Any, most: int) -> Patch:
    bounds = list(between) if isinstance(between, Iterable) else []
    numbers = len(bounds) == 2 and all(isinstance(it, Real) for it in bounds)
    if not (numbers and 0 <= bounds[0] < bounds[1] <= 1):
        raise CityscapeError("Give win rates as shares of 1, lowest first, such as (0.45, 0.55).")
    goals = {"Every City wins": bounds, "Wins by dying": 0, "Time-outs": (None, 0.01)}
    games = max(_FEWEST, _CONFIRMING * whole("games", games, 1, 250_000))
    tuning = tune(goals, most=most, answers=1, games=games)
    if not tuning.done:
        raise CityscapeError("The search for a patch has no games to go by.")
    columns = [it.row if it.table == CITIES else it.name for it in tuning._goals]
    trials = {
        "; ".join(it.changes) or _UNCHANGED: [
            len(it.changes),
            *(figure.value for figure in it.figures.values()),
            *(it.confirmed, tuning.games, tuning.bots),
        ]
        for it in tuning.tries
    }
    return Patch(
        tuning.rules,
        tuning.changes,
        tuning.found,
        pd.DataFrame.from_dict(
            trials, "index", columns=["size", *columns, "meets", "games", "bots"]
        ).rename_axis("changes"),
        pd.DataFrame.from_dict(tuning._record().effects, "index", columns=columns),
    )
