"""A study's tables as cards: dots, histograms and grids, whose figures can be picked."""

import json
from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from html import escape
from typing import Any

import pandas as pd

from cityscape.balance.studies.display import dot_plot, grid_plot, histogram
from cityscape.balance.studies.pages import FigureKey, TableCard
from cityscape.balance.studies.samples import RATE
from cityscape.balance.studies.tables import COMPARISON, Tables
from cityscape.balance.studies.verdicts import CLEAR, NO_POINTS, NO_SHARE
from cityscape.balance.studies.wording import (
    BLANK,
    amount,
    capital,
    figure,
    game_counts,
    interval,
    number,
)
from cityscape.rules.settings import SETTINGS
from cityscape.widgets.toolkit.chart import LiveDots, LiveHistogram
from cityscape.widgets.toolkit.markup import swatch
from cityscape.widgets.toolkit.picture import Picture
from cityscape.widgets.toolkit.style import box

# The share of a grid's cell that its deepest tint takes, in per cent.
_DEEPEST = 55
_MOST_ROOMY_COLUMNS = 8
_MOST_ROOMY_ROWS = 16
_LONG_NAME = 27  # characters
_BRIEFLY = {NO_POINTS: "under 2 pp", NO_SHARE: "under 5%"}


@dataclass(frozen=True)
class Marks:
    """What is drawn over the tables: the figure that is picked, and a check's tables."""

    bots: str
    picked: FigureKey | None
    checked: Tables
    checker: str


def key_of(title: str, label: Hashable) -> str:
    """The key of a figure's button."""
    return json.dumps([title, str(label)])


def row_of(table: pd.DataFrame | None, label: Hashable) -> Any:
    rows = () if table is None else table.itertuples()
    return next((row for row in rows if row.Index == label and row.games), None)


def name_of(table: pd.DataFrame, row: Any) -> str:
    if "people" in table:
        return capital(row.people)
    if table.index.nlevels > 1:
        pairs = zip(table.index.names, row.Index, strict=True)
        if table.index.names[1] in SETTINGS:
            return ", ".join(f"{name} = {it}" if name in SETTINGS else it for name, it in pairs)
        return (" vs " if table.index.names[1] == "against" else ": ").join(map(str, row.Index))
    return f"{table.index.name} = {row.Index}" if "swept" in table.attrs else str(row.Index)


def _picking(card: TableCard, row: Any, marks: Marks, *, signed: bool = False) -> str:
    """The attributes of a figure's button."""
    tip = f"{name_of(card.table, row)}: {figure(row, signed=signed)}, played by {row.bots}"
    pressed = str(marks.picked == (card.title, row.Index)).lower()
    key = escape(key_of(card.title, row.Index))
    return f'data-key="{key}" aria-pressed="{pressed}" title="{escape(tip)}"'


def _heading(card: TableCard, marks: Marks, key: str = "") -> str:
    # The rows of Styles are the bots.
    played_by = card.table.attrs.get("played_by", marks.bots)
    bots = "" if card.table.index.names[0] == "style" else f"{escape(played_by)} · "
    about = f"{key}{bots}{game_counts(card.table)}"
    return (
        f'<header title="{escape(card.table.attrs["note"])}"><h2>{escape(card.heading)}</h2>'
        f'<span class="cs-note">{about}</span></header>'
    )


def _words_layer(pick: Callable[[str], object]) -> Picture:
    words = Picture("cs-words")
    words.on_key(pick)
    return words


class DotCard:
    """The chart lies over the middle column of a table, whose rows share its height equally."""

    def __init__(self, pick: Callable[[str], object]) -> None:
        self.chart, self.words = LiveDots(), _words_layer(pick)
        self.view = box("cs-card cs-dots", box("cs-layers", self.words, self.chart.view))

    def show(self, card: TableCard, marks: Marks) -> None:
        table, checked = card.table, marks.checked.get(card.title)
        plot = dot_plot(card.heading, table, marks.bots, card.evens, checked)
        self.chart.most_ticks = 5 if card.abreast == 1 else 4
        self.chart.show(plot)
        looks = {
            "cs-signed": card.kind == COMPARISON,
            "cs-long": any(len(name_of(table, it)) > _LONG_NAME for it in table.itertuples()),
            "cs-short": "swept" in table.attrs and all(len(str(it)) < 7 for it in table.index),
        }
        with self.view.hold_sync():
            for look, wanted in looks.items():
                (self.view.add_class if wanted else self.view.remove_class)(look)
        key = f"{swatch(1)}{marks.checker} · {swatch(0)}" * any(dot.check for dot in plot.dots)
        mixed = table["unit"].nunique() > 1
        lines = "".join(_line(card, row, marks, mixed=mixed) for row in table.itertuples())
        lines = lines or '<p class="cs-note">Nothing to compare.</p>'
        self.words.markup = f'{_heading(card, marks, key)}<div class="cs-lines">{lines}</div>'


def _line(card: TableCard, row: Any, marks: Marks, *, mixed: bool) -> str:
    signed = card.kind == COMPARISON
    cells = {
        "name": str(row.Index) if "swept" in card.table.attrs else name_of(card.table, row),
        "gap": "",
        "value": amount(row.value, row.unit, signed=signed)
        if row.unit == RATE
        else number(row.value, row.unit, signed=signed),
        "span": interval(row, signed=signed),
        "count": f"{row.games:,}",
    }
    if mixed and row.unit.removesuffix("s") not in cells["name"].lower():
        cells["name"] += f", in {row.unit}"
    if signed:
        cells["moved"] = f"{number(row.before, row.unit)} → {number(row.after, row.unit)}"
        cells["clear" if row.verdict in CLEAR else "verdict"] = _BRIEFLY.get(
            row.verdict, row.verdict
        )
    written = "".join(f'<span class="cs-{name}">{escape(it)}</span>' for name, it in cells.items())
    return f"<button {_picking(card, row, marks, signed=signed)}>{written}</button>"


class HistogramCard:
    def __init__(self, pick: Callable[[str], object]) -> None:
        self.chart, self.words = LiveHistogram(), _words_layer(pick)
        self.view = box("cs-card cs-spread", self.words, self.chart.view)

    def show(self, card: TableCard, marks: Marks) -> None:
        plot = histogram(card.heading, card.table, marks.bots)
        self.chart.show(plot)
        named = replace(card, heading=f"{card.heading}, in {card.table.index.name}")
        said = escape(card.table.attrs.get("people", ""))
        line = '<i class="cs-swatch" style="background: var(--cs-warning)"></i>'
        note = said and f'<p class="cs-note">{line * (plot.real is not None)}{said}</p>'
        self.words.markup = _heading(named, marks) + note


class GridCard:
    """Each cell is a button, tinted blue above even and orange below, or deeper as it grows."""

    def __init__(self, pick: Callable[[str], object]) -> None:
        self.words = _words_layer(pick)
        self.view = box("cs-card cs-grid", self.words)

    def show(self, card: TableCard, marks: Marks) -> None:
        plot = grid_plot(card.heading, card.table, marks.bots)
        found: dict[Any, Any] = dict(zip(plot.cells, card.table.itertuples(), strict=True))
        rows, columns = plot.labels
        tight = len(columns) * card.abreast > _MOST_ROOMY_COLUMNS
        gaps = plot.gaps(reach=0.2) if card.table["unit"].nunique() == 1 else {}

        def cell(key: tuple[str, str]) -> str:
            if (row := found.get(key)) is None:
                return "<span></span>"
            it, gap = plot.cells[key], gaps.get(key, 0)
            value, span = it.words, interval(row).replace(BLANK, "")
            if tight and row.unit == RATE and row.games:
                value, span = f"{it.value:.0%}", it.span
            tint = f"var(--cs-series-{int(gap < 0)}) {abs(gap) * _DEEPEST:.0f}%"
            return (
                f'<button {_picking(card, row, marks)} class="{"cs-clear" * it.clear}"'
                f' style="background:color-mix(in srgb, {tint}, var(--cs-wash))">'
                f"<span>{value}</span><small>{span}</small></button>"
            )

        parts = [
            f'<span class="cs-note">{escape(" ╲ ".join(plot.axes)) * (rows != columns)}</span>'
        ]
        for column in map(escape, columns):
            broken = column.replace("+", "<br>")
            parts.append(f'<span class="cs-top-label" title="{column}">{broken}</span>')
        for name in rows:
            parts.append(f'<span class="cs-name">{escape(name)}</span>')
            parts += [cell((name, column)) for column in columns]
        key = "bold is clear of even · " * (card.table.attrs.get("even") is not None)
        look = " cs-tight" * tight + " cs-flat" * (len(rows) > _MOST_ROOMY_ROWS and not tight)
        self.words.markup = (
            f'{_heading(card, marks, key)}<div class="cs-cells{look}"'
            f' style="--cs-columns:{len(columns)};--cs-rows:{len(rows)}">{"".join(parts)}</div>'
        )
