"""The tables that studies give, and their export. ``attrs`` hold a ``kind``, ``note`` and marks."""

import math
from collections.abc import Callable, Container, Hashable, Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from cityscape.balance.studies.samples import (
    RATE,
    RISK_OF_VERDICTS,
    Array,
    Sample,
    difference,
    turns_on_habit,
)
from cityscape.balance.studies.verdicts import CLEAR, HABIT, NOT_TESTED, SPOILT, TOO_FEW, verdict
from cityscape.files.sheets.cells import Number
from cityscape.names import one_of

Figures = Iterable[tuple[Hashable, Sample]]
Tables = dict[str, pd.DataFrame]

ESTIMATES, COMPARISON, DISTRIBUTION, GRID = "estimates", "comparison", "distribution", "grid"

_TYPES = {"value": float, "low": float, "high": float, "games": int, "bots": str, "unit": str}
COLUMNS = tuple(_TYPES)
# A table may have this column too, with the number of a game that shows each row, or -1.
EXAMPLE = "example"


def row_label(key: object, between: str = ", ") -> str:
    """A row's one label, or its two."""
    return between.join(map(str, key)) if isinstance(key, tuple) else str(key)


def table(
    rows: Mapping[Any, Sequence[object]],
    index: str | tuple[str, str],
    extra: Mapping[str, type] | None = None,
    **attrs: object,
) -> pd.DataFrame:
    """Rows of the usual columns and then the ``extra`` ones. It has them even when empty."""
    labels: pd.Index
    if isinstance(index, str):
        labels = pd.Index(list(rows), name=index, tupleize_cols=False)
    else:
        labels = pd.MultiIndex.from_arrays([[key[n] for key in rows] for n in (0, 1)], names=index)
    columns: dict[str, Array] = {
        name: np.array([row[at] for row in rows.values()], dtype=kind)
        for at, (name, kind) in enumerate({**_TYPES, **(extra or {})}.items())
    }
    frame = pd.DataFrame(columns, index=labels)
    frame.attrs.update({"kind": ESTIMATES, "note": "", **attrs}.items())
    return frame


def estimates(
    figures: Figures,
    index: str | tuple[str, str],
    bots: str,
    *,
    judged: Callable[[Any], float | None] | None = None,
    share: float = 1,
    **attrs: Any,
) -> pd.DataFrame:
    """Each figure with its own interval. If the table has an ``even``, with a verdict too.

    ``judged`` gives each row's even, if they differ. The verdicts are stricter than the intervals:
    together they take this ``share`` of a study's risk.
    """
    samples = ((key, it, judged(key) if judged else attrs.get("even")) for key, it in figures)
    judging = judged is not None or attrs.get("even") is not None
    # A run's samples are large, so they are kept only where they must be counted first.
    listed = list(samples) if judging else []
    risk = RISK_OF_VERDICTS * share / max(1, sum(even is not None for *_, even in listed))
    rows, spoilt = {}, []
    for key, sample, even in listed or samples:
        rows[key] = [*sample.estimate(), bots, sample.unit]
        spoilt += [row_label(key)] * sample.spoilt
        if judging:
            said = "" if even is None else verdict(sample.estimate(risk), even)
            rows[key].append(SPOILT if said and sample.spoilt else said)
    attrs |= {SPOILT: spoilt} if spoilt else {}
    return table(rows, index, {"verdict": str} if judging else None, **attrs)


def comparison(
    pairs: Iterable[tuple[Hashable, Sample | None, Sample | None]],
    index: str | tuple[str, str],
    bots: str,
    note: str = "",
    *,
    share: float = 1,
    tested: bool | Container[Hashable] = True,
    **attrs: object,
) -> pd.DataFrame:
    """Each figure's difference. One that exists on a single side has none.

    The intervals hold together, and take this ``share`` of a study's risk. A row that is not
    among the ``tested`` can show an effect, but not that there is none.
    """
    rows, listed = {}, list(pairs)
    risk = RISK_OF_VERDICTS * share / max(1, len(listed))
    for key, before, after in listed:
        unit = next(sample.unit for sample in (before, after) if sample is not None)
        old, new = (Sample.of(np.zeros(0), unit) if it is None else it for it in (before, after))
        change = difference(old, new, risk)
        said = verdict(change, 0, unit, old.mean())
        if before is None or after is None:
            said = "only after" if before is None else "only before"
        elif old.spoilt or new.spoilt:
            said = SPOILT
        elif said not in CLEAR and not (tested if isinstance(tested, bool) else key in tested):
            said = NOT_TESTED
        elif said == TOO_FEW and turns_on_habit(new):
            said = HABIT
        rows[key] = (*change, bots, unit, old.mean(), new.mean(), said)
    extra = {"before": float, "after": float, "verdict": str}
    return table(rows, index, extra, kind=COMPARISON, note=note, even=0.0, **attrs)


def distribution(
    values: Array, index: str, bots: str, note: str = "", mark: int | None = None
) -> pd.DataFrame:
    """The share of games at each whole number. The range stretches to include ``mark``."""
    games, rows = len(values), {}
    if games:
        ends = [int(values.min()), int(values.max()), *([] if mark is None else [mark])]
        for value in range(min(ends), max(ends) + 1):
            rows[value] = (*Sample.of(values == value).estimate(), bots, RATE)
    return table(rows, index, kind=DISTRIBUTION, note=note, mark=mark)


def rows_of(table: pd.DataFrame, labels: Sequence[object]) -> pd.DataFrame:
    """The rows that have any of these labels. A lone label that they all share is dropped."""
    if not labels:
        return table
    levels = [table.index.get_level_values(at).map(str) for at in range(table.index.nlevels)]
    known = dict.fromkeys(label for level in levels for label in level)
    wanted = [one_of("row", it, known) for it in map(str, labels)]
    at = next(at for at, level in enumerate(levels) if wanted[0] in level)
    rows = table[levels[at].isin(wanted)].copy()
    if len(wanted) == 1 < len(levels):
        others = rows.index.get_level_values(1 - at)
        spoilt = zip(rows.index, others, strict=True)
        doubted = [
            row_label(new) for old, new in spoilt if row_label(old) in rows.attrs.get(SPOILT, ())
        ]
        rows.index = others
        rows.attrs[SPOILT] = doubted
        rows.attrs["kind"] = ESTIMATES if rows.attrs["kind"] == GRID else rows.attrs["kind"]
    return rows


def records(table: pd.DataFrame) -> list[dict[str, Any]]:
    """The rows, fit for JSON: a missing number is None."""
    return [
        {str(key): None if _missing(value) else value for key, value in row.items()}
        for row in table.reset_index().to_dict("records")
    ]


def _missing(value: object) -> bool:
    return isinstance(value, float) and math.isnan(value)


def _cell(value: object) -> str:
    if _missing(value):
        return ""
    if isinstance(value, int | float):
        return Number(f"{round(value, 6) + 0.0:.12g}")
    return str(value)


def sheet(tables: Tables) -> tuple[list[str], list[list[str]]]:
    """Every table's rows under one header. ``column`` is a two-way table's second label."""
    names = list(dict.fromkeys([*COLUMNS, *(name for it in tables.values() for name in it)]))
    rows = []
    for title, table in tables.items():
        for key, row in zip(table.index, table.to_dict("records"), strict=True):
            labels = key if table.index.nlevels > 1 else (key, "")
            rows.append([title, *map(str, labels), *(_cell(row.get(name, "")) for name in names)])
    return ["table", "row", "column", *map(str, names)], rows
