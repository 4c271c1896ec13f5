"""The best value against the number of Upgrades."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any

import bqplot
import ipywidgets

from cityscape.widgets.best.search import UPGRADES
from cityscape.widgets.toolkit.banner import Banner
from cityscape.widgets.toolkit.chart import exact
from cityscape.widgets.toolkit.style import box

# Beyond the longest bar there is room for its label.
_HEADROOM = 1.15


class Curve:
    """A bar for each number of Upgrades, as it is found. A click on one picks that number."""

    def __init__(self, banner: Banner, pick: Callable[[int], None]) -> None:
        self._pick = pick
        self.values: Mapping[int, Fraction] = {}
        counts = bqplot.OrdinalScale(domain=[str(count) for count in UPGRADES])
        self._points = bqplot.LinearScale(min=0, max=1)
        self._tooltip = ipywidgets.HTML(layout={"min_width": "150px", "min_height": "24px"})
        self.bars = bqplot.Bars(
            scales={"x": counts, "y": self._points},
            color_mode="group",
            padding=0.25,
            label_display=True,
            label_display_format=".3~r",
            tooltip=self._tooltip,
            tooltip_style={"opacity": 1},
        )
        self.bars.on_hover(banner.watch(self._hover))
        self.bars.on_element_click(banner.guard(self._click))
        axes = [
            bqplot.Axis(scale=counts, label="Upgrades", label_offset="28px", grid_lines="none"),
            bqplot.Axis(
                scale=self._points,
                side="left",
                label="Points a roll",
                label_offset="30px",
                tick_format="~g",
                tick_values=[0],  # Each bar has its own label.
                grid_lines="none",
            ),
        ]
        figure = bqplot.Figure(marks=[self.bars], axes=axes, padding_y=0, display_toolbar=False)
        figure.fig_margin = {"top": 8, "bottom": 34, "left": 42, "right": 0}
        figure.layout = {"width": "100%", "height": "100%"}
        heading = ipywidgets.HTML('<h2>Best value <span class="cs-note">by Upgrades</span></h2>')
        self.view = box("cs-card cs-curve", heading, box("cs-chart", figure))

    def show(self, values: Mapping[int, Fraction], picked: int) -> None:
        self.values = dict(sorted(values.items()))
        heights = [float(value) for value in self.values.values()]
        if heights:
            with self._points.hold_sync():
                self._points.min = _HEADROOM * min(0, *heights)
                self._points.max = _HEADROOM * max(0, *heights) or int(min(heights) == 0)
        with self.bars.hold_sync():
            self.bars.x = [str(count) for count in self.values]
            self.bars.y = heights
            self.bars.colors = [
                "var(--cs-series-0)" if count == picked else "var(--cs-line)"
                for count in self.values or [picked]
            ]

    def _click(self, _bars: object, event: Mapping[str, Any]) -> None:
        self._pick(int(event["data"]["x"]))

    def _hover(self, _bars: object, event: Mapping[str, Any]) -> None:
        count = int(event["data"]["x"])
        if (value := self.values.get(count)) is not None:
            shown = exact(value, percent=False)
            self._tooltip.value = f'<div class="cs-table">At most {count}: {shown}</div>'
