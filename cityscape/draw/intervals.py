"""Static charts of estimates with their intervals: dots, histograms and grids."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from cityscape.draw import palette, svg
from cityscape.draw.charts import Chart
from cityscape.draw.scales import linear_scale, round_ticks

_WIDTH, _TOP, _ROW = 640, 54, 21
_CELL = 32
_LETTER = 7.2
_LONGEST_LABEL = 290


class Mark(NamedTuple):
    """An estimate. A missing number is NaN.

    ``words`` and ``span`` are the value and the interval as they should be written. One that is
    not ``judged`` is never drawn as clear of even.
    """

    value: float
    low: float
    high: float
    words: str = ""
    span: str = ""
    judged: bool = True


class Panel(NamedTuple):
    """Estimates that share an axis. ``even`` is the value that would mean no difference."""

    marks: Mapping[str, Mark]
    axis: str
    percent: bool = True
    even: float | None = None


def dot_chart(title: str, caption: str, panels: Sequence[Panel]) -> Chart:
    """A dot and a whisker for each estimate. A hollow dot is within noise of ``even``."""
    left = _room([label for panel in panels for label in panel.marks]) + 24
    right = _WIDTH - _room([it.words for panel in panels for it in panel.marks.values()]) - 36
    parts: list[str] = []
    top: float = _TOP
    for panel in panels:
        ends = [end for it in panel.marks.values() for end in it[:3] if math.isfinite(end)]
        ends += [] if panel.even is None else [panel.even]
        ticks = round_ticks(min(ends, default=0), max(ends, default=1))
        x, bottom = linear_scale(ticks[0], ticks[-1], left, right), top + _ROW * len(panel.marks)
        for tick in ticks:
            parts.append(_line(x(tick), top, x(tick), bottom, palette.LINE, 0.7))
            parts.append(_small(_tick(tick, panel.percent), x(tick), bottom + 10))
        if panel.even is not None:
            parts.append(_line(x(panel.even), top, x(panel.even), bottom, palette.INK, 1.2))
        for place, (label, mark) in enumerate(panel.marks.items()):
            y = top + _ROW * (place + 0.5)
            parts.append(svg.text(label, left - 12, y, fit=_LONGEST_LABEL, text_anchor="end"))
            parts.append(svg.text(mark.words, _WIDTH - 12, y, text_anchor="end"))
            if math.isfinite(mark.value):
                if math.isfinite(mark.low + mark.high):
                    parts.append(_line(x(mark.low), y, x(mark.high), y, palette.BLUE, 2))
                fill = palette.BLUE if _clear(mark, panel.even) else palette.PAPER
                look: dict[str, svg.Value] = {"stroke": palette.BLUE, "stroke_width": 1.6}
                parts.append(svg.tag("circle", cx=x(mark.value), cy=y, r=4, fill=fill, **look))
        parts.append(_small(panel.axis, (left + right) / 2, bottom + 26))
        top = bottom + 44
    return _sheet(title, caption, _WIDTH, top, parts)


def histogram(
    title: str, caption: str, bars: Mapping[int, Mark], axis: str, real: int | None = None
) -> Chart:
    """The share of games at each whole number. ``real`` marks a game that people played."""
    left, right, top, bottom = 62, _WIDTH - 20, _TOP + 14, _TOP + 174
    first, last = min(bars, default=0), max(bars, default=1)
    x = linear_scale(first - 0.5, last + 0.5, left, right)
    ticks = round_ticks(0, max((bar.high for bar in bars.values()), default=1))
    y = linear_scale(0, ticks[-1], bottom, top)
    parts = []
    for tick in ticks:
        parts.append(_line(left, y(tick), right, y(tick), palette.LINE, 0.7))
        parts.append(_small(_tick(tick, True), left - 6, y(tick), text_anchor="end"))
    width = min((x(1) - x(0)) * 0.85, 48)
    for place, bar in bars.items():
        if bar.value:
            box = {"x": x(place) - width / 2, "y": y(bar.value), "height": bottom - y(bar.value)}
            parts.append(svg.tag("rect", width=width, fill=palette.SKY, **box))
            parts.append(_line(x(place), y(bar.low), x(place), y(bar.high), palette.MUTED, 1))
    labelled = bars if len(bars) <= 24 else map(round, round_ticks(first, last))
    parts += [_small(place, x(place), bottom + 11) for place in labelled if place in bars]
    if real is not None and bars:
        parts.append(_line(x(real), top - 4, x(real), bottom, palette.VERMILION, 2.5))
        middle = min(max(x(real), left + 50), right - 50)
        parts.append(svg.text(f"Real game: {real}", middle, top - 13, font_weight=600))
    upright = f"translate(14 {(top + bottom) // 2}) rotate(-90)"
    parts.append(_small("Share of games", 0, 0, transform=upright))
    parts.append(_small(axis, (left + right) / 2, bottom + 29))
    return _sheet(title, caption, _WIDTH, bottom + 44, parts)


def grid_chart(
    title: str,
    caption: str,
    cells: Mapping[tuple[str, str], Mark],
    axes: tuple[str, str],
    even: float | None = None,
) -> Chart:
    """A cell for each estimate: blue above ``even`` and orange below, or deeper as it grows."""
    rows, columns = (list(dict.fromkeys(key[side] for key in cells)) for side in (0, 1))
    if set(rows) == set(columns):
        columns = rows
    left = _room([*rows, axes[0]]) + 20
    written = [words for it in cells.values() for words in (it.words, it.span)]
    width = max(_room(written) + 4, min(112, 440 / (len(columns) or 1)))
    slanted = _room(columns) > width
    top = _TOP + (_room(columns) * 0.72 + 26 if slanted else 34)
    right, bottom = left + width * len(columns), top + _CELL * len(rows)
    parts = [
        _small(axes[0], left - 8, top - 10, text_anchor="end"),
        _small(axes[1], (left + right) / 2, _TOP + 4),
    ]
    for place, label in enumerate(columns):
        at = f"translate({left + width * (place + 0.5):.1f} {top - 10:.1f})"
        look: dict[str, svg.Value] = {"transform": at}
        if slanted:
            look = {"transform": f"{at} rotate(-45)", "text_anchor": "start"}
        parts.append(svg.text(label, 0, 0, fit=_LONGEST_LABEL, size=12, **look))
    for place, label in enumerate(rows):
        y = top + _CELL * (place + 0.5)
        parts.append(svg.text(label, left - 8, y, fit=_LONGEST_LABEL, text_anchor="end"))
    values = [it.value for it in cells.values() if math.isfinite(it.value)]
    base = min(values, default=0) if even is None else even
    # A small gap from even must not look like a large one.
    reach = max([0 if even is None else 0.15, *(abs(value - base) for value in values)]) or 1
    for (row, column), mark in cells.items():
        x, y = left + width * columns.index(column), top + _CELL * rows.index(row)
        gap = (mark.value - base) / reach if math.isfinite(mark.value) else 0
        fill = palette.SKY if gap >= 0 else palette.ORANGE
        box = {"x": x, "y": y, "width": width - 2, "height": _CELL - 2}
        parts.append(svg.tag("rect", fill=fill, fill_opacity=0.08 + 0.72 * abs(gap), **box))
        weight = 700 if even is not None and _clear(mark, even) else None
        middle = x + width / 2 - 1
        parts.append(svg.text(mark.words, middle, y + 10, size=11, font_weight=weight))
        parts.append(svg.text(mark.span, middle, y + 22, size=9))
    overhang = _room(columns[-1:]) * 0.72 if slanted else 0
    return _sheet(title, caption, max(_WIDTH, right + overhang + 12), bottom + 12, parts)


def _clear(mark: Mark, even: float | None) -> bool:
    return even is None or (mark.judged and (mark.low > even or mark.high < even))


def _room(labels: Sequence[str]) -> float:
    return min(_LONGEST_LABEL, max(map(len, labels), default=0) * _LETTER)


def _tick(value: float, percent: bool) -> str:
    return f"{value * 100:g}%" if percent else f"{value:,g}"


def _small(words: object, x: float, y: float, **look: svg.Value) -> str:
    return svg.text(words, x, y, size=11, fit=0, fill=palette.MUTED, **look)


def _line(x1: float, y1: float, x2: float, y2: float, colour: str, width: float) -> str:
    return svg.tag("line", x1=x1, y1=y1, x2=x2, y2=y2, stroke=colour, stroke_width=width)


def _sheet(title: str, caption: str, width: float, height: float, parts: Sequence[str]) -> Chart:
    start: dict[str, svg.Value] = {"text_anchor": "start"}
    head = [
        svg.tag("rect", width=width, height=height, rx=6, fill=palette.PAPER),
        svg.text(title, 12, 18, size=14, fit=width - 24, font_weight=600, **start),
        svg.text(caption, 12, 36, size=11, fit=width - 24, fill=palette.MUTED, **start),
    ]
    return Chart(svg.document(width, height, title, *head, *parts))
