"""Figures as people read them."""

import math
from typing import Any

import pandas as pd

from cityscape.balance.studies.samples import RATE
from cityscape.balance.studies.tables import COLUMNS, COMPARISON, EXAMPLE
from cityscape.names import counted

BLANK = "–"
_SINGULAR = {"dice": "die", "hexes": "hex"}


def capital(words: str) -> str:
    return words[:1].upper() + words[1:]


def game_counts(table: pd.DataFrame, noun: str = "game") -> str:
    """``1,000 games``, or ``20 to 24 games`` where the rows differ."""
    fewest, most = (min(table["games"], default=0), max(table["games"], default=0))
    return ("" if fewest == most else f"{fewest:,} to ") + counted(most, noun)


def number(value: float, unit: str, *, signed: bool = False) -> str:
    """A rate in per cent, or a count. A difference has its sign, and no per cent sign."""
    if math.isnan(value):
        return BLANK
    shown = (round(value * 100, 1) if unit == RATE else round(value, 2)) + 0.0
    sign = "+" if signed and shown else ""
    if unit == RATE:
        return f"{shown:{sign}.1f}{'' if signed else '%'}"
    return f"{shown:{sign},.{0 if value == round(value) else 2}f}"


def amount(value: float, unit: str, *, signed: bool = False) -> str:
    """A number with its unit."""
    shown = number(value, unit, signed=signed)
    if shown == BLANK or (unit == RATE and not signed):
        return shown
    if unit == RATE:
        return f"{shown} pp"
    one = shown.lstrip("+-") == "1"
    return f"{shown} {_SINGULAR.get(unit, unit.removesuffix('s')) if one else unit}"


def interval(row: Any, *, signed: bool = False) -> str:
    low, high = (number(end, row.unit, signed=signed) for end in (row.low, row.high))
    if not row.games or low == BLANK:
        return BLANK
    return f"{low} or more" if high == BLANK else f"{low} to {high}"


def brief(row: Any) -> str:
    """An interval that fits a small cell, as ``28–56`` for a rate."""
    if row.unit == RATE and row.games:
        return f"{row.low * 100:.0f}–{row.high * 100:.0f}"
    return interval(row).replace(BLANK, "")


def figure(row: Any, *, signed: bool = False, noun: str = "game") -> str:
    """``54.0% (50.9% to 57.1%, 1,000 games)``."""
    parts = [interval(row, signed=signed), counted(row.games, noun)]
    about = ", ".join(part for part in parts if part != BLANK)
    return f"{amount(row.value, row.unit, signed=signed)} ({about})"


def best_and_worst(table: pd.DataFrame) -> str:
    ranked = table.sort_values("value", kind="stable")
    worst, *_, best = [*ranked.itertuples()] * 2
    if len(table) == 1:
        return f"{best.Index} wins {figure(best)}."
    return f"{best.Index} wins most, {figure(best)}, and {worst.Index} least, {figure(worst)}."


def moved(name: object, row: Any) -> str:
    old, new = number(row.before, row.unit), number(row.after, row.unit)
    return f"{name}: from {old} to {new}, {figure(row, signed=True)}."


def _extra(column: str, cell: Any) -> str:
    return BLANK if column == EXAMPLE and cell < 0 else str(cell)


def readable(table: pd.DataFrame) -> tuple[list[str], list[list[str]]]:
    """A table's headings and cells as text."""
    signed = table.attrs["kind"] == COMPARISON
    ahead = ["before", "after"] if signed else []
    behind = [name for name in table.columns if name not in (*COLUMNS, *ahead)]
    names = [*map(str, table.index.names), *ahead, "change" if signed else "value"]
    headings = [name if "_" in name else capital(name) for name in names]
    rows = []
    row: Any
    for row in table.itertuples():
        labels = row.Index if table.index.nlevels > 1 else [row.Index]
        rows.append(
            [
                *map(str, labels),
                *(number(getattr(row, name), row.unit) for name in ahead),
                amount(row.value, row.unit, signed=signed),
                interval(row, signed=signed),
                f"{row.games:,}",
                *(_extra(name, getattr(row, name)) for name in behind),
            ]
        )
    return [*headings, "95% interval", "Games", *map(str.capitalize, behind)], rows
