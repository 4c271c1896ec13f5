"""A dot and a whisker for each estimate, between its name and its figures."""

import math
from collections.abc import Callable, Sequence
from html import escape
from typing import Any

import bqplot
import numpy

from cityscape.balance.studies.pages import Card
from cityscape.balance.studies.samples import HIGHER, LOWER, RATE, against_even
from cityscape.balance.studies.tables import COMPARISON
from cityscape.balance.studies.wording import amount, interval, number
from cityscape.draw.scales import round_ticks
from cityscape.widgets.balance.cards import Marks, heading, name_of, picking, plot, words_layer
from cityscape.widgets.toolkit.chart import swatch
from cityscape.widgets.toolkit.style import box

# The axis reaches at least this far from even, so that an interval is seen to narrow.
_LEAST_REACH = 0.1
# The search bot's marks stand this share of a row below the others.
_BELOW = 0.3


def segments(lines: bqplot.Lines, ends: Sequence[tuple[float, float, float, float]]) -> None:
    """Draw a line from each ``x, y`` to the next."""
    drawn = numpy.array([it for it in ends if math.isfinite(sum(it))], dtype=float).reshape(-1, 4)
    with lines.hold_sync():
        lines.visible = bool(len(drawn))
        if len(drawn):
            lines.x, lines.y = drawn[:, ::2].copy(), drawn[:, 1::2].copy()


class _Series:
    def __init__(self, scales: dict[str, bqplot.Scale], number: int) -> None:
        self._colour = colour = f"var(--cs-series-{number})"
        self.whiskers = bqplot.Lines(scales=scales, colors=[colour], stroke_width=2.5)
        self.dots = bqplot.Scatter(scales=scales, stroke=colour, default_size=56, apply_clip=False)

    def show(self, rows: Sequence[tuple[float, Any, float | None]], times: int) -> None:
        """Each row with its height and its even value. ``times`` scales it to the axis."""
        rows = [it for it in rows if it[1].games and math.isfinite(it[1].value)]
        segments(self.whiskers, [(row.low * times, y, row.high * times, y) for y, row, _ in rows])
        solid = [
            even is None or against_even(row, even) in (HIGHER, LOWER) for _, row, even in rows
        ]
        with self.dots.hold_sync():
            self.dots.x = numpy.array([row.value * times for _, row, _ in rows], dtype=float)
            self.dots.y = numpy.array([y for y, _, _ in rows], dtype=float)
            self.dots.colors = [self._colour if it else "var(--cs-paper)" for it in solid or [True]]


class DotChart:
    """The plot lies over the middle column of a table, whose rows share its height equally."""

    def __init__(self, pick: Callable[[str], object]) -> None:
        self._x, self._y = bqplot.LinearScale(min=0, max=1), bqplot.LinearScale(min=-1, max=0)
        scales = {"x": self._x, "y": self._y}
        for scale in scales.values():
            scale.allow_padding = False
        self._axis = bqplot.Axis(scale=self._x)
        self._even = bqplot.Lines(scales=scales, colors=["var(--cs-muted)"], stroke_width=1.2)
        self.own, self.checked = _Series(scales, 0), _Series(scales, 1)
        both = (self.checked, self.own)
        marks = [self._even, *(it.whiskers for it in both), *(it.dots for it in both)]
        figure = plot(marks, [self._axis], top=0, bottom=18, left=16, right=16)
        self.words = words_layer(pick)
        self.view = box("cs-card cs-dots", box("cs-layers", self.words, box("cs-chart", figure)))

    def show(self, card: Card, marks: Marks) -> None:
        rows: list[Any] = list(card.table.itertuples())
        signed = card.kind == COMPARISON
        other = marks.checked.get(card.title)
        found: dict[Any, Any] = {} if other is None else {it.Index: it for it in other.itertuples()}
        own = [(-at - 0.5, *it) for at, it in enumerate(zip(rows, card.evens, strict=True))]
        checked = [(y - _BELOW, found[it.Index], even) for y, it, even in own if it.Index in found]
        units = {row.unit for row in rows}
        rate, swept = units <= {RATE}, "swept" in card.table.attrs
        # A change in a rate is in percentage points.
        times = 100 if signed and rate else 1
        percent, most = rate and not signed, 5 if card.abreast == 1 else 4
        self._scale([*own, *checked], times, most, zero=not swept, percent=percent)
        self._y.min = -max(1, len(rows))
        segments(self._even, [(it, y - 0.5, it, y + 0.5) for y, _, it in own if it is not None])
        self.own.show(own, times)
        self.checked.show(checked, times)
        long = card.table.index.nlevels > 1
        self.view._dom_classes = (
            "cs-card",
            "cs-dots",
            *["cs-signed"] * signed,
            *["cs-long"] * long,
            *["cs-short"] * (swept and all(len(str(row.Index)) < 7 for row in rows)),
        )
        key = f"{swatch(1)}search · {swatch(0)}" if checked else ""
        lines = "".join(_line(card, row, marks, mixed=len(units) > 1) for row in rows)
        empty = '<p class="cs-note">Nothing to compare.</p>'
        self.words.markup = (
            f'{heading(card, marks, key)}<div class="cs-lines">{lines or empty}</div>'
        )

    def _scale(
        self,
        rows: Sequence[tuple[float, Any, float | None]],
        times: int,
        most: int,
        *,
        zero: bool,
        percent: bool,
    ) -> None:
        """More ticks than ``most`` are thinned. With ``zero``, plain figures start from it."""
        ends = [it for _, row, _ in rows if row.games for it in (row.value, row.low, row.high)]
        evens = {even for _, _, even in rows}
        ends += [it + way * _LEAST_REACH for it in evens if it is not None for way in (-1, 1)]
        ends = [it * times for it in ends if math.isfinite(it)]
        ends += [0.0] * ((zero and None in evens) or not ends)
        ticks = round_ticks(min(ends), max(ends))
        with self._x.hold_sync():
            self._x.min, self._x.max = ticks[0], ticks[-1]
        with self._axis.hold_sync():
            step = ticks[1] - ticks[0]
            kept = [it for it in ticks if len(ticks) <= most or round(it / step) % 2 == 0]
            whole = percent and (ticks[0], ticks[-1]) == (0, 1)
            self._axis.tick_values = numpy.array([0, 0.5, 1] if whole else kept, dtype=float)
            self._axis.tick_format = "~%" if percent else "~g"


def _line(card: Card, row: Any, marks: Marks, *, mixed: bool) -> str:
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
    if mixed and row.unit != cells["name"].lower():
        cells["name"] += f", in {row.unit}"
    if signed:
        cells["moved"] = f"{number(row.before, row.unit)} → {number(row.after, row.unit)}"
        cells["clear" if row.verdict in (HIGHER, LOWER) else "verdict"] = row.verdict
    written = "".join(f'<span class="cs-{name}">{escape(it)}</span>' for name, it in cells.items())
    return f"<button {picking(card, row, marks, signed=signed)}>{written}</button>"
