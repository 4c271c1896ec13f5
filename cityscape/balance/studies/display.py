"""A study's tables as plots, and a study in a notebook: its sentences, charts and figures."""

from collections.abc import Sequence
from html import escape
from typing import Any

import pandas as pd

from cityscape.balance.studies.samples import FEWEST_FOR_A_VERDICT, RATE
from cityscape.balance.studies.tables import COMPARISON, DISTRIBUTION, GRID, Tables
from cityscape.balance.studies.verdicts import CLEAR
from cityscape.balance.studies.wording import amount, brief, figure, game_counts, number, readable
from cityscape.draw.charts import Chart, chart_of, image_html
from cityscape.draw.plots import Dot, DotPlot, GridPlot, Histogram, Interval
from cityscape.draw.tables import Table
from cityscape.names import literally


def _caption(table: pd.DataFrame, bots: str, key: str) -> str:
    if table.empty:
        return "No games yet."
    if table.attrs.get("maps"):
        return f"{game_counts(table, 'map')}, as dealt. {key}"
    return f"Bot results ({table.attrs.get('played_by', bots)}), {game_counts(table)}. {key}"


def _estimate(row: Any, even: float | None, words: str, span: str = "", times: int = 1) -> Interval:
    value, low, high = (it * times for it in (row.value, row.low, row.high))
    judged = row.verdict in CLEAR if hasattr(row, "verdict") else row.games >= FEWEST_FOR_A_VERDICT
    return Interval(value, low, high, words, span, even, judged)


def histogram(title: str, table: pd.DataFrame, bots: str) -> Histogram:
    rows: list[Any] = list(table.itertuples())
    unit = str(table.index.name)
    bars = {row.Index: _estimate(row, None, f"{row.Index} {unit}: {figure(row)}") for row in rows}
    caption = _caption(table, bots, "Whiskers are 95% intervals.")
    return Histogram(title, caption, bars, unit.capitalize(), table.attrs["mark"])


def grid_plot(title: str, table: pd.DataFrame, bots: str) -> GridPlot:
    rows: list[Any] = list(table.itertuples())
    even, (down, across) = table.attrs.get("even"), map(str, table.index.names)
    cells = {
        (str(row.Index[0]), str(row.Index[1])): _estimate(
            row, even, number(row.value, row.unit), brief(row)
        )
        for row in rows
    }
    units = {row.unit for row in rows} - {RATE}
    key = "Ranges are 95% intervals." + ("" if even is None else " Bold is clear of even.")
    title += f", in {units.pop()}" if len(units) == 1 and title != "Faces" else ""
    return GridPlot(title, _caption(table, bots, key), cells, (down, across))


def dot_plot(
    title: str,
    table: pd.DataFrame,
    bots: str,
    evens: Sequence[float | None] = (),
    checked: pd.DataFrame | None = None,
) -> DotPlot:
    """``evens`` are by row, or else the table's. ``checked`` has some rows from other bots."""
    rows: list[Any] = list(table.itertuples())
    checks: dict[Any, Any] = (
        {} if checked is None else {it.Index: it for it in checked.itertuples()}
    )
    signed, swept = table.attrs["kind"] == COMPARISON, "swept" in table.attrs
    evens = evens or [table.attrs.get("even")] * len(rows)
    dots, times = [], 1
    for row, even in zip(rows, evens, strict=True):
        rate = row.unit == RATE
        axis = "Rate" if rate else row.unit.capitalize()
        if signed:
            axis = f"Change in {'percentage points (pp)' if rate else row.unit}"
        times = 100 if signed and rate else 1
        parts = row.Index if table.index.nlevels > 1 else [row.Index]
        if "people" in table:
            parts = [parts[0].partition(" (")[0], row.people]
        label = f"{table.index.names[0]} = " * swept + ": ".join(map(str, parts))
        own = _estimate(row, even, amount(row.value, row.unit, signed=signed), times=times)
        check = _estimate(checks[row.Index], even, "", times=times) if row.Index in checks else None
        dots.append(Dot(label, own, axis, rate and not signed, check))
    hollow = table.attrs.get("even") is not None or any(it is not None for it in evens)
    key = "Whiskers are 95% intervals." + " Hollow is not clear." * hollow
    return DotPlot(title, _caption(table, bots, key), dots, reach=0.1 * times, from_zero=not swept)


def chart(title: str, table: pd.DataFrame, bots: str) -> Chart:
    kind = table.attrs["kind"]
    plot = histogram if kind == DISTRIBUTION else grid_plot if kind == GRID else dot_plot
    return chart_of(plot(title, table, bots))


def study_html(title: str, summary: Sequence[str], tables: Tables, bots: str) -> str:
    sentences = "".join(f"<li>{escape(sentence)}</li>" for sentence in summary[1:])
    parts = [f"<p><b>{escape(title)}</b><br>{escape(summary[0])}</p><ul>{sentences}</ul>"]
    for name, table in tables.items():
        if table["games"].any() and "weaker" not in table.attrs:
            parts.append(
                f"<div>{image_html(chart(name, table, bots), name)}</div>"
                f'<p style="max-width:640px">{escape(table.attrs["note"])}</p>'
                f"<details><summary>{escape(name)}: the figures</summary>"
                f"{Table(*readable(table)).html()}</details>"
            )
    return literally("".join(parts))
