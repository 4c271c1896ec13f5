"""Small static charts for notebooks. Each has its own paper, so it reads in any theme."""

import base64
import math
import re
from collections.abc import Mapping, Sequence
from html import escape, unescape
from itertools import cycle
from typing import Any, SupportsFloat

from cityscape.draw import palette, svg
from cityscape.draw.scales import linear_scale, round_ticks
from cityscape.errors import CityscapeError

# Each series' name, and its value at each place along the x axis.
Series = Mapping[str, Mapping[Any, SupportsFloat]]

_WIDTH, _PLOT_HEIGHT = 480, 160
_LEFT, _RIGHT = 62, _WIDTH - 16
_ROW = 18
_LETTER = 6.5
_DASHES = (None, "6 3", "2 3")


class Chart(str):
    """SVG text that shows as a picture in a notebook."""

    def _repr_svg_(self) -> str:
        return str(self)

    def _repr_html_(self) -> str:
        label = re.search(r'aria-label="([^"]*)"', self)
        return image_html(self, unescape(label[1]) if label else "Chart")

    def __repr__(self) -> str:
        return "<Chart>"


def image_html(picture: str, label: str) -> str:
    """SVG as an image. Viewers strip inline SVG from a notebook that they did not run."""
    data = base64.b64encode(picture.encode()).decode()
    return f'<img alt="{escape(label)}" src="data:image/svg+xml;base64,{data}">'


def bar_chart(
    title: str, series: Series, x_title: str, y_title: str, *, percent: bool = True
) -> Chart:
    """Bars grouped by each series' keys. With ``percent``, values are shares of 1."""
    frame = _Frame(series, percent)
    places = list(dict.fromkeys(place for values in series.values() for place in values))
    slot = (_RIGHT - _LEFT) / len(places)
    width = min(slot * 0.8 / len(series), 48)
    every = math.ceil((max(len(str(place)) for place in places) + 1) * _LETTER / slot)
    if all(isinstance(place, int) for place in places):
        places.sort()
    else:
        every = 1  # A number left out can be inferred, but a name cannot.
    marks = []
    for index, place in enumerate(places):
        middle = _LEFT + slot * (index + 0.5)
        if index % every == 0:
            marks.append(frame.x_label(place, middle, slot * every))
        for order, (name, colour) in enumerate(frame.colours.items()):
            if place in series[name]:
                left = middle + width * (order - len(series) / 2)
                marks += _bar(frame, float(series[name][place]), left, width, colour)
    return frame.chart(title, x_title, y_title, marks)


def line_chart(
    title: str, series: Series, x_title: str, y_title: str, *, percent: bool = True
) -> Chart:
    """A line for each series, whose keys are numbers. With ``percent``, values are shares of 1."""
    frame = _Frame(series, percent)
    places = sorted({place for values in series.values() for place in values})
    across = linear_scale(places[0], places[-1], _LEFT + 14, _RIGHT - 14)
    labelled = places if len(places) <= 12 else round_ticks(places[0], places[-1])
    marks = [frame.x_label(f"{x:g}", across(x)) for x in labelled if places[0] <= x <= places[-1]]
    for (name, colour), dashes in zip(frame.colours.items(), cycle(_DASHES)):
        dots = [(across(x), frame.y(float(y))) for x, y in sorted(series[name].items())]
        marks.append(_line(dots, colour, dashes))
        if len(dots) <= 30:
            marks += [svg.tag("circle", cx=x, cy=y, r=3, fill=colour) for x, y in dots]
    return frame.chart(title, x_title, y_title, marks)


def chart_grid(label: str, charts: Sequence[Chart]) -> Chart:
    """Charts of one height as a single picture, two to a row."""
    height = float(charts[0].partition(' height="')[2].partition('"')[0])
    placed = (
        svg.tag("g", chart, transform=f"translate({place % 2 * _WIDTH} {place // 2 * height:g})")
        for place, chart in enumerate(charts)
    )
    return Chart(svg.document(2 * _WIDTH, math.ceil(len(charts) / 2) * height, label, *placed))


class _Frame:
    """What every chart has: a title, a legend, a y scale with its grid, and axis titles."""

    def __init__(self, series: Series, percent: bool) -> None:
        values = [float(value) for points in series.values() for value in points.values()]
        if not values or not all(map(math.isfinite, values)):
            raise CityscapeError("A chart needs at least one value, and each must be a number.")
        self.percent = percent
        self.colours = dict(zip(series, cycle(palette.SERIES)))
        self._legend, rows = _legend(self.colours)
        self._top = 50 + rows * _ROW
        self._bottom = self._top + _PLOT_HEIGHT
        self._ticks = round_ticks(min(0, *values), max(0, *values))
        self.y = linear_scale(self._ticks[0], self._ticks[-1], self._bottom, self._top)

    def x_label(self, label: object, x: float, room: float = 0) -> str:
        return svg.text(label, x, self._bottom + 13, size=11, fit=room)

    def chart(self, title: str, x_title: str, y_title: str, marks: Sequence[str]) -> Chart:
        height = self._bottom + 46
        parts = [
            svg.tag("rect", width=_WIDTH, height=height, rx=6, fill=palette.PAPER),
            svg.text(title, 12, 18, size=14, fit=_WIDTH - 24, text_anchor="start", font_weight=600),
            *self._legend,
        ]
        for tick in self._ticks:
            y, label = self.y(tick), f"{tick * 100:g}%" if self.percent else f"{tick:,g}"
            colour = palette.LINE if tick else palette.MUTED
            parts += [
                svg.tag("line", x1=_LEFT, x2=_RIGHT, y1=y, y2=y, stroke=colour, stroke_width=0.7),
                svg.text(label, _LEFT - 6, y, size=11, text_anchor="end", fill=palette.MUTED),
            ]
        upright = f"translate(13 {self._top + _PLOT_HEIGHT // 2}) rotate(-90)"
        parts += [
            svg.text(x_title, (_LEFT + _RIGHT) / 2, height - 14, fit=400, fill=palette.MUTED),
            svg.text(y_title, 0, 0, fit=_PLOT_HEIGHT + 30, fill=palette.MUTED, transform=upright),
        ]
        return Chart(svg.document(_WIDTH, height, title, *parts, *marks))


def _bar(frame: _Frame, value: float, left: float, width: float, colour: str) -> list[str]:
    top, bottom = sorted((frame.y(value), frame.y(0)))
    parts = [svg.tag("rect", x=left, y=top, width=width - 1, height=bottom - top, fill=colour)]
    label = f"{value:.0%}" if frame.percent else f"{value:,.{0 if abs(value) >= 100 else 2}f}"
    if frame.percent and 0 < value < 1:
        label = {"0%": "<1%", "100%": ">99%"}.get(label, label)
    if value and width >= 4 * _LETTER:
        parts.append(svg.text(label.removesuffix(".00"), left + width / 2, top - 8, size=10))
    return parts


def _line(dots: Sequence[svg.Point], colour: str, dashes: str | None) -> str:
    look: dict[str, svg.Value] = {"stroke": colour, "stroke_width": 2, "stroke_dasharray": dashes}
    return svg.tag("polyline", points=svg.points(dots), fill="none", **look)


def _legend(colours: Mapping[str, str]) -> tuple[list[str], int]:
    """The legend's marks, and how many rows they fill. One series needs none."""
    if len(colours) < 2:
        return [], 0
    parts: list[str] = []
    x, row, most = 12.0, 0, _WIDTH - 40
    for name, colour in colours.items():
        width = min(len(name) * _LETTER, most)
        if x > 12 and x + width > most:
            x, row = 12.0, row + 1
        y = 40 + row * _ROW
        parts.append(svg.tag("rect", x=x, y=y - 5, width=10, height=10, fill=colour))
        parts.append(svg.text(name, x + 14, y, size=11, fit=most, text_anchor="start"))
        x += width + 28
    return parts, row + 1
