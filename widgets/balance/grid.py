"""A two-way table of estimates, each with its interval, tinted by its value."""

import math
from collections.abc import Callable
from html import escape
from typing import Any

from cityscape.balance.studies.pages import Card
from cityscape.balance.studies.samples import HIGHER, LOWER, RATE, against_even
from cityscape.balance.studies.wording import BLANK, brief, interval, number
from cityscape.widgets.balance.cards import Marks, heading, picking, words_layer
from cityscape.widgets.toolkit.style import box

# A small gap from even must not look like a large one.
_LEAST_REACH = 0.2
_DEEPEST = 55
_MOST_ROOMY_COLUMNS = 8
_MOST_ROOMY_ROWS = 16


class GridChart:
    def __init__(self, pick: Callable[[str], object]) -> None:
        self.words = words_layer(pick)
        self.view = box("cs-card cs-grid", self.words)

    def show(self, card: Card, marks: Marks) -> None:
        cells: dict[Any, Any] = {row.Index: row for row in card.table.itertuples()}
        rows, columns = (list(dict.fromkeys(key[side] for key in cells)) for side in (0, 1))
        square = set(rows) == set(columns)
        columns = rows if square else columns
        tight = len(columns) * card.abreast > _MOST_ROOMY_COLUMNS
        even, tint = card.table.attrs.get("even"), _tinting(card)
        axes = "" if square else " ╲ ".join(map(str, card.table.index.names))
        parts = [f'<span class="cs-note">{escape(axes)}</span>']
        for column in map(str, columns):
            broken = escape(column).replace("+", "<br>")
            parts.append(f'<span class="cs-top-label" title="{escape(column)}">{broken}</span>')
        for name in rows:
            parts.append(f'<span class="cs-name">{escape(str(name))}</span>')
            for row in (cells.get((name, column)) for column in columns):
                if row is None:
                    parts.append("<span></span>")
                    continue
                value, span = number(row.value, row.unit), interval(row)
                if tight and row.unit == RATE and row.games:
                    value, span = f"{row.value:.0%}", brief(row)
                clear = even is not None and against_even(row, even) in (HIGHER, LOWER)
                parts.append(
                    f'<button {picking(card, row, marks)} style="background:{tint(row.value)}"'
                    f' class="{"cs-clear" * clear}"><span>{value}</span>'
                    f"<small>{'' if span == BLANK else span}</small></button>"
                )
        key = "" if even is None else "bold is clear of even · "
        look = " cs-tight" * tight + " cs-flat" * (len(rows) > _MOST_ROOMY_ROWS and not tight)
        self.words.markup = (
            f'{heading(card, marks, key)}<div class="cs-cells{look}"'
            f' style="--cs-columns:{len(columns)};--cs-rows:{len(rows)}">{"".join(parts)}</div>'
        )


def _tinting(card: Card) -> Callable[[float], str]:
    """Blue above even and orange below, or else deeper as the value grows."""
    even = card.table.attrs.get("even")
    values = [it for it in card.table["value"] if math.isfinite(it)]
    base = min(values, default=0) if even is None else even
    reach = max([0 if even is None else _LEAST_REACH, *(abs(it - base) for it in values)]) or 1
    comparable = card.table["unit"].nunique() == 1

    def tint(value: float) -> str:
        gap = (value - base) / reach if comparable and math.isfinite(value) else 0
        share = abs(gap) * _DEEPEST
        return f"color-mix(in srgb, var(--cs-series-{int(gap < 0)}) {share:.0f}%, var(--cs-wash))"

    return tint
