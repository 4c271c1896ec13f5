"""One figure of a study, to put in a sentence, a chart or a claim."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from cityscape.balance.intervals import newcombe
from cityscape.balance.studies import wording
from cityscape.balance.studies.samples import RATE
from cityscape.balance.studies.tables import COMPARISON, row_label
from cityscape.balance.studies.verdicts import CLEAR, DOUBTS, HIGHER, SPOILT, verdict
from cityscape.errors import CityscapeError


@dataclass(frozen=True)
class Figure:
    """An estimate with its 95% interval. In text it shows whole, or with ``:short`` as a number.

    A rate is a share of 1. A ``change`` is a difference, and may know its ``before`` and ``after``.
    One that is spoilt or not tested has that as its ``doubt``. ``weaker`` is the same figure
    among weaker players, if they played too.
    """

    value: float = math.nan
    low: float = math.nan
    high: float = math.nan
    games: int = 0
    bots: str = ""
    unit: str = RATE
    change: bool = False
    before: float = math.nan
    after: float = math.nan
    noun: str = "game"  # what ``games`` counts
    doubt: str = ""
    weaker: Figure | None = None

    def __format__(self, style: str) -> str:
        if style not in ("", "short", "before", "after", "trend"):
            raise CityscapeError(
                f"A figure's styles are short, before, after and trend, not {style!r}."
            )
        if style == "trend":
            return self._trend()
        if not self.games:
            return "not measured"
        if style in ("before", "after"):
            return wording.amount(getattr(self, style), self.unit)
        if style:
            return wording.amount(self.value, self.unit, signed=self.change)
        return wording.figure(self, signed=self.change, noun=self.noun)

    def _trend(self) -> str:
        """A sentence's verb and the rest, so that its direction comes from the run too."""
        if not self.games:
            return "is not measured"
        if not self.change:
            raise CityscapeError("Only a change has a trend: use a what-if's figure, or a - b.")
        said = self.doubt or verdict(self, 0, self.unit, self.before)
        span = f"from {self:before} to {self:after}"
        if math.isnan(self.before):
            span = "by " + f"{self:short}".lstrip("+-")
        if said in CLEAR:
            return f"{'rises' if said == HIGHER else 'falls'} {span}"
        return f"moves {span} ({said})"

    def __repr__(self) -> str:
        return format(self)

    def __sub__(self, other: Figure | float) -> Figure:
        """The gap, with Newcombe's interval, as if the games were unrelated. A number is exact."""
        if isinstance(other, int | float):
            weaker = self.weaker and self.weaker - other
            exact = Figure(other, other, other, self.games, self.bots, self.unit)
            return replace(self - exact, weaker=weaker)
        if not isinstance(other, Figure):
            return NotImplemented
        if self.games and other.games and self.unit != other.unit:
            raise CityscapeError(f"One figure is in {self.unit} and the other in {other.unit}.")
        levels = not (self.change or other.change)
        return Figure(
            self.value - other.value,
            *newcombe(self, other),
            min(self.games, other.games),
            self.bots if self.bots == other.bots else f"{self.bots} and {other.bots}",
            self.unit,
            change=True,
            before=other.value if levels else math.nan,
            after=self.value if levels else math.nan,
            noun=self.noun,
            doubt=self.doubt or other.doubt,
            weaker=self.weaker and other.weaker and self.weaker - other.weaker,
        )


def figures_of(table: pd.DataFrame, weaker: pd.DataFrame | None = None) -> dict[Any, Figure]:
    change, spoilt = table.attrs["kind"] == COMPARISON, set(table.attrs.get(SPOILT, ()))
    theirs = {} if weaker is None else figures_of(weaker)

    def doubt(row: Any) -> str:
        said = SPOILT if row_label(row.Index) in spoilt else getattr(row, "verdict", "")
        return said if said in DOUBTS else ""

    rows: list[Any] = list(table.itertuples())
    return {
        row.Index: Figure(
            float(row.value),
            float(row.low),
            float(row.high),
            games=int(row.games),
            bots=row.bots,
            unit=row.unit,
            change=change,
            before=getattr(row, "before", math.nan),
            after=getattr(row, "after", math.nan),
            doubt=doubt(row),
            weaker=theirs.get(row.Index),
        )
        for row in rows
    }
