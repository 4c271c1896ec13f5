"""What the three kinds of chart share: a heading, and figures that can be picked."""

import json
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from html import escape
from typing import Any

import bqplot
import pandas as pd

from cityscape.balance.studies.pages import Card, Figure
from cityscape.balance.studies.tables import Tables
from cityscape.balance.studies.wording import capital, figure, game_counts
from cityscape.widgets.balance.question import SCHEMAS
from cityscape.widgets.toolkit.picture import Picture


@dataclass(frozen=True)
class Marks:
    """What is drawn over the tables: the figure that is picked, and the search bot's tables."""

    bots: str
    picked: Figure | None
    checked: Tables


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
        if table.index.names[1] in SCHEMAS:
            return ", ".join(f"{name} = {it}" if name in SCHEMAS else it for name, it in pairs)
        return (" vs " if table.index.names[1] == "against" else ": ").join(map(str, row.Index))
    return f"{table.index.name} = {row.Index}" if "swept" in table.attrs else str(row.Index)


def picking(card: Card, row: Any, marks: Marks, *, signed: bool = False) -> str:
    """The attributes of a figure's button."""
    tip = f"{name_of(card.table, row)}: {figure(row, signed=signed)}, played by {row.bots}"
    pressed = str(marks.picked == (card.title, row.Index)).lower()
    key = escape(key_of(card.title, row.Index))
    return f'data-key="{key}" aria-pressed="{pressed}" title="{escape(tip)}"'


def heading(card: Card, marks: Marks, key: str = "") -> str:
    # The rows of Styles are the bots.
    bots = "" if card.table.index.names[0] == "style" else f"{escape(marks.bots)} · "
    about = f"{key}{bots}{game_counts(card.table)}"
    return (
        f'<header title="{escape(card.table.attrs["note"])}"><h2>{escape(card.heading)}</h2>'
        f'<span class="cs-note">{about}</span></header>'
    )


def words_layer(pick: Callable[[str], object]) -> Picture:
    words = Picture("cs-words")
    words.on_key(pick)
    return words


def plot(marks: list[bqplot.Mark], axes: list[bqplot.Axis], **margin: int) -> bqplot.Figure:
    return bqplot.Figure(
        marks=marks,
        axes=axes,
        fig_margin=margin,
        padding_x=0,
        padding_y=0,
        display_toolbar=False,
        min_aspect_ratio=0.01,
        max_aspect_ratio=100,
        layout={"width": "100%", "height": "100%"},
    )
