"""A histogram with a whisker on each bar, and a line where a real game fell."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from html import escape
from typing import Any

import bqplot
import ipywidgets
import numpy

from cityscape.balance.studies.pages import Card
from cityscape.balance.studies.wording import figure
from cityscape.draw.scales import round_ticks
from cityscape.widgets.balance.cards import Marks, heading, plot, words_layer
from cityscape.widgets.balance.dots import segments
from cityscape.widgets.toolkit.style import box


class SpreadChart:
    def __init__(self, pick: Callable[[str], object]) -> None:
        self._x = bqplot.LinearScale(min=0, max=1, allow_padding=False)
        self._y = bqplot.LinearScale(min=0, max=1, allow_padding=False)
        scales = {"x": self._x, "y": self._y}
        self._across = bqplot.Axis(scale=self._x, grid_lines="none", tick_format="d")
        self._up = bqplot.Axis(scale=self._y, side="left", tick_format="~%")
        self._tips: list[str] = []
        self._tooltip = ipywidgets.HTML(layout={"min_width": "300px", "min_height": "24px"})
        self.bars = bqplot.Bars(
            scales=scales,
            colors=["var(--cs-series-0)"],
            opacities=[0.6],
            padding=0.15,
            tooltip=self._tooltip,
            tooltip_style={"opacity": 1},
        )
        self.bars.on_hover(self._hover)
        self.whiskers = bqplot.Lines(scales=scales, colors=["var(--cs-ink)"], stroke_width=1)
        self.real = bqplot.Lines(scales=scales, colors=["var(--cs-warning)"], stroke_width=3)
        marks = [self.bars, self.whiskers, self.real]
        chart = plot(marks, [self._across, self._up], top=6, bottom=18, left=34, right=8)
        self.words = words_layer(pick)
        self.view = box("cs-card cs-spread", self.words, box("cs-chart", chart))

    def show(self, card: Card, marks: Marks) -> None:
        rows: list[Any] = list(card.table.itertuples())
        unit, real = card.table.index.name, card.table.attrs["mark"]
        first, last = (rows[0].Index, rows[-1].Index) if rows else (0, 1)
        heights = round_ticks(0, max((row.high for row in rows), default=1))
        with self._x.hold_sync():
            self._x.min, self._x.max = first - 0.6, last + 0.6
        self._y.max = heights[-1]
        self._up.tick_values = numpy.array(heights[:: 1 + (len(heights) > 4)], dtype=float)
        whole = [it for it in round_ticks(first, last) if first <= it <= last and it == round(it)]
        self._across.tick_values = numpy.array(whole, dtype=float)
        self._tips = [f"{row.Index} {unit}: {figure(row)}" for row in rows]
        with self.bars.hold_sync():
            self.bars.x = numpy.array([row.Index for row in rows], dtype=float)
            self.bars.y = numpy.array([row.value for row in rows], dtype=float)
        segments(self.whiskers, [(it.Index, it.low, it.Index, it.high) for it in rows if it.value])
        segments(self.real, [] if real is None else [(real, 0, real, heights[-1])])
        named = replace(card, heading=f"{card.heading}, in {unit}")
        said = escape(card.table.attrs.get("people", ""))
        line = '<i class="cs-swatch" style="background: var(--cs-warning)"></i>' * (
            real is not None
        )
        self.words.markup = heading(named, marks) + (
            said and f'<p class="cs-note">{line}{said}</p>'
        )

    def _hover(self, _bars: object, event: Mapping[str, Any]) -> None:
        tips, place = self._tips, event["data"]["index"]
        if place < len(tips):
            self._tooltip.value = f'<div class="cs-table">{escape(tips[place])}</div>'
