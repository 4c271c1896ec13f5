"""A bqplot bar chart of exact values, with each fraction a hover or a table away."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from html import escape
from math import ceil, floor
from typing import Any

import bqplot
import ipywidgets
import numpy

from cityscape.draw import palette
from cityscape.widgets.toolkit.banner import Banner
from cityscape.widgets.toolkit.style import box, show_only

# Each die's name, and its value in each category.
Series = Mapping[str, Sequence[Fraction]]

_MOST_TICKS = 13
_MOST_LABELS = 8
_LONGEST_FRACTION = 21
# Above the tallest bar there is room for its label.
_HEADROOM = 1.1


def rounded(value: Fraction, *, percent: bool = False) -> str:
    """As HTML. Only certainty shows as 0% or 100%."""
    # Halves go up, as they do on the bars' labels.
    steps = floor(value * (1000 if percent else 100) + Fraction(1, 2))
    shown = f"{steps / 10:.1f}%" if percent else f"{steps / 100:.2f}"
    if percent and 0 < value < 1:
        return {"0.0%": "&lt;0.1%", "100.0%": "&gt;99.9%"}.get(shown, shown)
    return shown


def exact(value: Fraction, *, percent: bool) -> str:
    """A rounded value and its fraction, as HTML. A long fraction is a hover away."""
    shown = rounded(value, percent=percent)
    if value.denominator == 1:
        return shown
    if len(str(value)) > _LONGEST_FRACTION:
        return f'<abbr title="Exactly {value}">{shown}</abbr>'
    return f'{shown} <small class="cs-note">{value}</small>'


def swatch(number: int) -> str:
    """The colour of a series, as HTML."""
    return f'<i class="cs-swatch" style="background: var(--cs-series-{number})"></i>'


class BarChart:
    """Grouped bars, one colour a die. With ``outline``, pale bars of that name stand behind.

    ``labelled`` writes a lone die's values over its bars, which slows each repaint.
    """

    def __init__(
        self,
        banner: Banner,
        x_label: str,
        y_label: str,
        *,
        percent: bool = True,
        outline: str = "",
        labelled: bool = False,
    ) -> None:
        self._percent = percent
        self._outline = outline
        self._labelled = labelled
        self._categories: Sequence[object] = ()
        self._series: Series = {}
        self._outlines: Series = {}
        self._as_table = False

        self._x, self._y = bqplot.OrdinalScale(), bqplot.LinearScale(min=0, max=_HEADROOM)
        self._x_axis = bqplot.Axis(
            scale=self._x, label=x_label, label_offset="28px", grid_lines="none"
        )
        self._y_axis = bqplot.Axis(
            scale=self._y,
            label=y_label,
            label_offset="35px",
            side="left",
            tick_format=".0%" if percent else "~g",
            tick_values=numpy.linspace(0, 1, 5),
        )
        # It is placed while still empty, so it claims its room beforehand.
        self._tooltip = ipywidgets.HTML(layout={"min_width": "230px", "min_height": "50px"})
        self._bars = self._new_bars(banner)
        self._hollow = self._new_bars(banner, opacities=[0.3]) if outline else None
        self.figure = bqplot.Figure(
            marks=[bars for bars in (self._hollow, self._bars) if bars is not None],
            axes=[self._x_axis, self._y_axis],
            fig_margin={"top": 4, "bottom": 34, "left": 46, "right": 2},
            padding_y=0,
            display_toolbar=False,
            layout={"width": "100%", "height": "100%"},
        )
        self._table = ipywidgets.HTML().add_class("cs-table")
        self.view = box("cs-chart", self.figure)

    def _new_bars(self, banner: Banner, **looks: Any) -> bqplot.Bars:
        bars = bqplot.Bars(
            scales={"x": self._x, "y": self._y},
            type="grouped",
            color_mode="element",
            colors=[f"var(--cs-series-{number})" for number in range(len(palette.SERIES))],
            padding=0.2,
            label_display_format=".0%" if self._percent else ".2~f",
            tooltip=self._tooltip,
            tooltip_style={"opacity": 1},
            **looks,
        )
        bars.on_hover(banner.watch(self._hover))
        return bars

    def show(
        self, categories: Sequence[object], series: Series, outlines: Series | None = None
    ) -> None:
        """Draw new values. Only what differs is sent to the browser."""
        self._categories, self._series, self._outlines = categories, series, outlines or {}
        if self._as_table:
            self._table.value = self._table_html(range(len(categories)))
            return
        names = [str(category) for category in categories]
        if names != self._x.domain:
            self._x.domain = names
            self._x_axis.tick_values = names[:: ceil(len(names) / _MOST_TICKS)]
        if not self._percent:
            # Grouped bars draw nothing on an automatic scale, so its limits are always set.
            step = max(1, ceil(max(max(values) for values in series.values()) / 4))
            self._y.max = 4 * step * _HEADROOM
            self._y_axis.tick_values = numpy.arange(5) * step
        room = len(series) == 1 and len(names) <= _MOST_LABELS
        _fill(self._bars, names, series, labels=self._labelled and room)
        if self._hollow is not None:
            _fill(self._hollow, names, self._outlines, labels=False)

    def label(self, x_label: str) -> None:
        self._x_axis.label = x_label

    def as_table(self, wanted: bool) -> None:
        """Show the values as a table of fractions, or as bars again."""
        self._as_table = wanted
        self.show(self._categories, self._series, self._outlines)
        show_only(self.view, self._table if wanted else self.figure)

    def _hover(self, _bars: object, event: Mapping[str, Any]) -> None:
        place = event["data"]["index"]
        if place < len(self._categories):
            self._tooltip.value = f'<div class="cs-table">{self._table_html([place])}</div>'

    def _table_html(self, places: Sequence[int]) -> str:
        head = "".join(f"<th>{swatch(n)}{escape(name)}</th>" for n, name in enumerate(self._series))
        rows = [f"<tr><th>{escape(self._x_axis.label)}</th>{head}</tr>"]
        for place in places:
            name = escape(str(self._categories[place]))
            for title, series in ((name, self._series), (f"… {self._outline}", self._outlines)):
                cells = (exact(values[place], percent=self._percent) for values in series.values())
                if series:
                    rows.append(f"<tr><th>{title}</th><td>{'</td><td>'.join(cells)}</td></tr>")
        return f"<table>{''.join(rows)}</table>"


def _fill(bars: bqplot.Bars, names: Sequence[str], series: Series, *, labels: bool) -> None:
    with bars.hold_sync():
        if bars.x.tolist() != names:
            bars.x = names
        bars.y = numpy.array(list(series.values()), dtype=float)
        bars.label_display = labels
