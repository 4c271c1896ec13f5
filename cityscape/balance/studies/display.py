"""A study in a notebook: its sentences, then each table as a chart over its figures."""

from collections.abc import Sequence
from html import escape
from typing import Any

import pandas as pd

from cityscape.balance.studies.samples import RATE, TOO_FEW, against_even
from cityscape.balance.studies.tables import COMPARISON, DISTRIBUTION, GRID, Tables
from cityscape.balance.studies.wording import amount, brief, game_counts, number, readable
from cityscape.draw.charts import Chart, image_html
from cityscape.draw.intervals import Mark, Panel, dot_chart, grid_chart, histogram
from cityscape.draw.tables import Table
from cityscape.names import literally


def _caption(table: pd.DataFrame, bots: str, key: str) -> str:
    if table.empty:
        return "No games yet."
    if table.attrs.get("maps"):
        return f"{game_counts(table, 'map')}, as dealt. {key}"
    return f"Bot results ({bots}), {game_counts(table)}. {key}"


def _judged(row: Any) -> bool:
    return against_even(row, 0) != TOO_FEW


def chart(title: str, table: pd.DataFrame, bots: str) -> Chart:
    kind, even = table.attrs["kind"], table.attrs.get("even")
    rows: list[Any] = list(table.itertuples())
    names = [str(name) for name in table.index.names]
    if kind == DISTRIBUTION:
        bars = {row.Index: Mark(row.value, row.low, row.high) for row in rows}
        caption = _caption(table, bots, "Whiskers are 95% intervals.")
        return histogram(title, caption, bars, names[0].capitalize(), table.attrs["mark"])
    if kind == GRID:
        cells = {
            (str(row.Index[0]), str(row.Index[1])): Mark(
                row.value, row.low, row.high, number(row.value, row.unit), brief(row), _judged(row)
            )
            for row in rows
        }
        units = {row.unit for row in rows} - {RATE}
        key = "Ranges are 95% intervals." + ("" if even is None else " Bold is clear of even.")
        caption = _caption(table, bots, key)
        title += f", in {units.pop()}" if len(units) == 1 and title != "Faces" else ""
        return grid_chart(title, caption, cells, (names[0], names[1]), even)
    signed = kind == COMPARISON
    panels: dict[tuple[str, bool], dict[str, Mark]] = {}
    for row in rows:
        rate = row.unit == RATE
        axis = "Rate" if rate else row.unit.capitalize()
        if signed:
            axis = f"Change in {'percentage points (pp)' if rate else row.unit}"
        scale = 100 if signed and rate else 1
        parts = row.Index if len(names) > 1 else [row.Index]
        if "people" in table:
            parts = [parts[0].partition(" (")[0], row.people]
        label = ": ".join(map(str, parts))
        if "swept" in table.attrs:
            label = f"{names[0]} = {label}"
        words = amount(row.value, row.unit, signed=signed)
        marks = panels.setdefault((axis, rate and not signed), {})
        value, low, high = (it * scale for it in (row.value, row.low, row.high))
        marks[label] = Mark(value, low, high, words, judged=_judged(row))
    key = "Whiskers are 95% intervals." + ("" if even is None else " Hollow is within noise.")
    drawn = [Panel(marks, axis, percent, even) for (axis, percent), marks in panels.items()]
    return dot_chart(title, _caption(table, bots, key), drawn)


def study_html(title: str, summary: Sequence[str], tables: Tables, bots: str) -> str:
    sentences = "".join(f"<li>{escape(sentence)}</li>" for sentence in summary[1:])
    parts = [f"<p><b>{escape(title)}</b><br>{escape(summary[0])}</p><ul>{sentences}</ul>"]
    for name, table in tables.items():
        if table["games"].any():
            parts.append(
                f"<div>{image_html(chart(name, table, bots), name)}</div>"
                f'<p style="max-width:640px">{escape(table.attrs["note"])}</p>'
                f"<details><summary>{escape(name)}: the figures</summary>"
                f"{Table(*readable(table)).html()}</details>"
            )
    return literally("".join(parts))
