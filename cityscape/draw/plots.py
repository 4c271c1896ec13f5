"""What a chart shows, as plain data. ``charts`` draws it as SVG, and the dashboard with bqplot."""

import math
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, SupportsFloat

from cityscape.draw import palette

# Each series' name, and its value at each place along the x axis.
Series = Mapping[str, Mapping[Any, SupportsFloat]]


@dataclass(frozen=True)
class SeriesPlot:
    """With ``percent``, values are shares of 1."""

    title: str
    series: Series
    x_title: str
    y_title: str
    percent: bool = True
    # Each series' colour, in turn.
    colours: Sequence[str] = palette.SERIES

    @property
    def places(self) -> list[Any]:
        """Whole numbers ascend, and names keep their order."""
        places = list(dict.fromkeys(place for values in self.series.values() for place in values))
        return sorted(places) if all(isinstance(place, int) for place in places) else places


@dataclass(frozen=True)
class BarPlot(SeriesPlot):
    """Bars, grouped by place. Those of ``pale`` stand behind. If a place is ``picked``, the others
    are grey."""

    pale: Series = field(default_factory=dict)
    pale_title: str = ""
    picked: object = None


class Flag(NamedTuple):
    """A point on a series' line, with a number or a letter."""

    series: str
    place: int
    label: str


@dataclass(frozen=True)
class LinePlot(SeriesPlot):
    """A line for each series, whose places are numbers. A ``stepped`` one holds each value until
    the next. ``x_labels`` name some places, in the place of numbers."""

    stepped: bool = False
    x_labels: Mapping[int, str] = field(default_factory=dict)
    flags: Sequence[Flag] = ()


class Interval(NamedTuple):
    """An estimate. A missing number is NaN. ``even`` is the value that would mean no difference.

    ``words`` and ``span`` are the value and the interval as they should be written. One that is
    not ``judged`` is never drawn as clear of even.
    """

    value: float
    low: float
    high: float
    words: str = ""
    span: str = ""
    even: float | None = None
    judged: bool = True

    @property
    def clear(self) -> bool:
        even = self.even
        return even is not None and self.judged and (self.low > even or self.high < even)

    @property
    def hollow(self) -> bool:
        return self.even is not None and not self.clear


@dataclass(frozen=True)
class Histogram:
    """The share of games at each whole number. ``real`` marks a game that people played."""

    title: str
    caption: str
    bars: Mapping[int, Interval]
    x_title: str
    real: int | None = None

    @property
    def heights(self) -> list[float]:
        """The ticks of the y axis."""
        return round_ticks(0, max((bar.high for bar in self.bars.values()), default=1))


class Dot(NamedTuple):
    """A row of a ``DotPlot``, on the axis with that title. ``check`` is a second opinion."""

    label: str
    estimate: Interval
    axis: str
    percent: bool = True
    check: Interval | None = None


@dataclass(frozen=True)
class DotPlot:
    """A dot and a whisker for each estimate. A hollow dot is not clear of even.

    While estimates still move, the axis is kept steady: it spans at least ``reach`` on each side of
    even and, with ``from_zero``, includes zero.
    """

    title: str
    caption: str
    dots: Sequence[Dot]
    reach: float = 0.1
    from_zero: bool = True


@dataclass(frozen=True)
class GridPlot:
    """A cell for each estimate, by its row and column, tinted by how far it is from even."""

    title: str
    caption: str
    cells: Mapping[tuple[str, str], Interval]
    axes: tuple[str, str]

    @property
    def labels(self) -> tuple[list[str], list[str]]:
        """The rows and the columns. If they are the same, they are in the same order."""
        rows, columns = (list(dict.fromkeys(key[side] for key in self.cells)) for side in (0, 1))
        return rows, rows if set(rows) == set(columns) else columns

    def gaps(self, reach: float) -> dict[Hashable, float]:
        """Each cell's distance from even, or else from the least value, between -1 and 1.

        A small gap must not look like a large one, so only one of ``reach`` or more counts as 1.
        """
        known = {key: it for key, it in self.cells.items() if math.isfinite(it.value)}
        least = min((it.value for it in known.values()), default=0)
        gaps = {
            key: it.value - (least if it.even is None else it.even) for key, it in known.items()
        }
        evens = any(it.even is not None for it in known.values())
        widest = max([reach * evens, *map(abs, gaps.values())]) or 1
        return {key: gaps.get(key, 0) / widest for key in self.cells}


Plot = BarPlot | LinePlot | Histogram | DotPlot | GridPlot


def round_ticks(low: float, high: float) -> list[float]:
    """Round numbers, evenly spaced, that span the values."""
    if low == high:
        high += 1
    power = 10.0 ** math.floor(math.log10((high - low) / 5))
    step = next(n * power for n in (1, 2, 5, 10) if (high - low) / (n * power) <= 5 + 1e-9)
    first, last = math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9)
    return [n * step for n in range(first, last + 1)]
