"""The story of the game in four charts, tied to the timeline."""

import time
from collections.abc import Callable, Mapping, Sequence
from html import escape
from itertools import pairwise
from math import ceil
from typing import Any

import bqplot
import ipywidgets
import numpy

from cityscape.draw import palette
from cityscape.play.timeline import Step
from cityscape.playtest.story import CHARTED, Moment, story_of
from cityscape.table.position import Position
from cityscape.widgets.playtest.model import PlaytestTable
from cityscape.widgets.toolkit.banner import Banner
from cityscape.widgets.toolkit.picture import Picture
from cityscape.widgets.toolkit.scripted import Sensor
from cityscape.widgets.toolkit.style import box

# By seat. A team's first City has the team's colour on the board, and its allies have kindred ones.
_COLOURS = (
    (palette.BLUE, palette.SKY, palette.GREEN),
    (palette.ORANGE, palette.VERMILION, palette.GREY),
    (palette.PURPLE, palette.GREEN, palette.GREY),
)
_MOST_TICKS = 8
# The step axis grows by this much at a time, so that it does not move with each step.
_STEPS_AHEAD = 20
# Equal lines stand this share of the height apart, so that none hides another.
_APART = 0.016
_PLAYING_REDRAW_S = 1.0


class StoryChart:
    """A line for each City, with a point wherever its figure changed."""

    def __init__(
        self, figure: str, rounds: bqplot.Axis, cursor: bqplot.Lines, banner: Banner
    ) -> None:
        self._figure = figure
        # Each point's place in the line of play, and its City.
        self._points: list[tuple[int, int]] = []
        self._moments: Sequence[Moment] = ()
        self._cities: Sequence[str] = ()
        self._y = bqplot.LinearScale(min=0, max=1)
        self._y_axis = bqplot.Axis(scale=self._y, side="left", tick_format="d")
        scales = {"x": rounds.scale, "y": self._y}
        self._tooltip = ipywidgets.HTML(layout={"width": "220px", "min_height": "58px"})
        self.lines = bqplot.Lines(scales=scales, interpolation="step-after", stroke_width=2.2)
        self.dots = bqplot.Scatter(
            scales=scales,
            default_size=20,
            stroke="transparent",
            stroke_width=7,
            tooltip=self._tooltip,
            tooltip_style={"opacity": 1},
        )
        self.dots.on_hover(banner.watch(self._hover))
        self.heading = Picture()
        plot = bqplot.Figure(
            marks=[cursor, self.lines, self.dots],
            axes=[rounds, self._y_axis],
            fig_margin={"top": 2, "bottom": 14, "left": 26, "right": 4},
            padding_y=0,
            display_toolbar=False,
            min_aspect_ratio=0.01,
            max_aspect_ratio=100,
            layout={"width": "100%", "height": "100%"},
        )
        self.view = box(f"cs-story-chart cs-story-{figure}", self.heading, box("cs-chart", plot))

    def on_point(self, callback: Callable[[int], object]) -> None:
        """Call ``callback`` with the place in the line of play of a point that is clicked."""

        def receive(_dots: object, event: Mapping[str, Any]) -> None:
            if event["data"]["index"] < len(self._points):
                callback(self._points[event["data"]["index"]][0])

        self.dots.on_element_click(receive)

    def show(self, cities: Sequence[str], colours: list[str], moments: Sequence[Moment]) -> None:
        self._cities, self._moments = cities, moments
        values = numpy.array([self._values(moment) for moment in moments])
        changes = numpy.argwhere(values[1:] != values[:-1]).tolist()
        self._points = [(place + 1, city) for place, city in changes]
        top = max(2, int(values.max()))
        tick = ceil(top / 4)
        tick = tick if tick <= 2 else 5 * ceil(tick / 5)
        with self._y.hold_sync():
            self._y.min, self._y.max = -0.08 * top, 1.08 * top
        self._y_axis.tick_values = numpy.arange(0, top + 1, tick)
        heights = values + (numpy.arange(len(cities)) - (len(cities) - 1) / 2) * _APART * top
        corners = sorted({0, len(moments) - 1, *(place for place, _ in self._points)})
        with self.lines.hold_sync():
            self.lines.x, self.lines.y = numpy.array(corners, dtype=float), heights[corners].T
            self.lines.colors = colours
        with self.dots.hold_sync():
            self.dots.x = numpy.array([place for place, _ in self._points], dtype=float)
            self.dots.y = numpy.array([heights[point] for point in self._points], dtype=float)
            self.dots.colors = [colours[city] for _, city in self._points] or colours

    def head(self, moment: Moment, cities: Sequence[str], colours: Sequence[str]) -> None:
        """The title, and each City's figure at the cursor."""
        title, unit = CHARTED[self._figure]
        now = "".join(
            f'<b title="{escape(city)}" style="border-color:{colour}">{value}</b>'
            for city, colour, value in zip(cities, colours, self._values(moment), strict=True)
        )
        self.heading.markup = (
            f'<h2>{title}</h2><span class="cs-note" title="{unit}">{unit}</span><p>{now}</p>'
        )

    def _values(self, moment: Moment) -> list[int]:
        return [getattr(figures, self._figure) for figures in moment.cities]

    def _hover(self, _dots: object, event: Mapping[str, Any]) -> None:
        if event["data"]["index"] < len(self._points):
            place, city = self._points[event["data"]["index"]]
            before, after = self._moments[place - 1 : place + 1]
            change = f"{self._values(before)[city]} → {self._values(after)[city]}"
            self._tooltip.value = (
                f'<div class="cs-table cs-story-tip"><b>{escape(self._cities[city])}: {change}</b>'
                f"<div>{escape(after.action)}</div>"
                f'<div class="cs-note">Round {after.round}, step {after.step}</div></div>'
            )


class Story:
    """The four charts of the present line. They are drawn only while they are on show."""

    def __init__(self, table: PlaytestTable, banner: Banner) -> None:
        self._table = table
        self._line: list[Step] = []
        self._drawn_at = 0.0
        self._x = bqplot.LinearScale(min=0, max=_STEPS_AHEAD)
        self._rounds = bqplot.Axis(scale=self._x, grid_lines="none")
        self.cursor = bqplot.Lines(
            x=[0.0, 0.0],
            y=[0.0, 1.0],
            scales={"x": self._x, "y": bqplot.LinearScale(min=0, max=1)},
            colors=["var(--cs-ink)"],
            stroke_width=1.2,
        )
        self.charts = {
            figure: StoryChart(figure, self._rounds, self.cursor, banner) for figure in CHARTED
        }
        for chart in self.charts.values():
            chart.on_point(banner.guard(self._go_to))
        self._legend = Picture("cs-story-legend")
        self.sensor = Sensor()
        charts = box("cs-story-charts", *(chart.view for chart in self.charts.values()))
        self.view = box("cs-story", self.sensor, self._legend, charts)
        table.observe(banner.guard(self._draw), "revision")
        self.sensor.observe(banner.guard(self._draw), "shown")

    def _go_to(self, place: int) -> None:
        # A click may arrive after another game has been put on the table.
        if self._line[0] is self._table.timeline.root:
            self._table.go_to(self._line[place])

    def _draw(self, _change: object = None) -> None:
        table = self._table
        if not self.sensor.shown:
            return
        if table.playing and time.monotonic() - self._drawn_at < _PLAYING_REDRAW_S:
            return
        self._drawn_at = time.monotonic()
        line, colours = table.timeline.line(), _colours(table.position)
        if line != self._line:
            self._line, self._story = line, story_of(table.game)
            self._scale(self._story.moments)
            for chart in self.charts.values():
                chart.show(self._story.cities, colours, self._story.moments)
        cities, place = self._story.cities, line.index(table.timeline.current)
        self.cursor.x = numpy.array([place, place], dtype=float)
        for chart in self.charts.values():
            chart.head(self._story.moments[place], cities, colours)
        self._legend.markup = (
            "".join(
                f'<span><i style="border-color:{colour}"></i>{escape(city)}</span>'
                for city, colour in zip(cities, colours, strict=True)
            )
            + '<span class="cs-note">By round. Click a point to go there.</span>'
        )

    def _scale(self, moments: Sequence[Moment]) -> None:
        """The axis counts steps, and is labelled where rounds begin."""
        end = _STEPS_AHEAD * ceil(len(moments) / _STEPS_AHEAD)
        with self._x.hold_sync():
            self._x.min, self._x.max = -0.02 * end, 1.02 * end
        starts = {0: moments[0].round} if moments[0].round else {}
        for place, (before, after) in enumerate(pairwise(moments)):
            if after.round != before.round:
                starts[place] = after.round
        if len(starts) > 1 and list(starts)[1] < end / _MOST_TICKS:
            starts.pop(0, None)  # A round joined near its end has no room for a label.
        places = list(starts)[:: ceil(len(starts) / _MOST_TICKS) or 1] or [0]
        with self._rounds.hold_sync():
            self._rounds.tick_values = numpy.array(places, dtype=float)
            self._rounds.tick_labels = {
                place: f"R{starts[place]}" if starts else "Set-up" for place in places
            }


def _colours(position: Position) -> list[str]:
    seats = [city.seat for city in position.cities]
    plain = [_COLOURS[seat][seats[:index].count(seat) % 3] for index, seat in enumerate(seats)]
    return [
        f"var(--cs-series-{palette.SERIES.index(colour)})" if colour in palette.SERIES else colour
        for colour in plain
    ]
