"""The best value against the number of Upgrades."""

from collections.abc import Callable, Mapping
from fractions import Fraction

import ipywidgets

from cityscape.draw.plots import BarPlot
from cityscape.widgets.best.search import UPGRADES
from cityscape.widgets.toolkit.banner import Banner
from cityscape.widgets.toolkit.chart import LivePicker, exact
from cityscape.widgets.toolkit.style import box


class Curve:
    """A bar for each number of Upgrades, as it is found. A click on one picks that number."""

    def __init__(self, banner: Banner, pick: Callable[[int], None]) -> None:
        self.values: Mapping[int, Fraction] = {}
        self.chart = LivePicker(banner, UPGRADES, self._tip, pick)
        heading = ipywidgets.HTML('<h2>Best value <span class="cs-note">by Upgrades</span></h2>')
        self.view = box("cs-card cs-curve", heading, self.chart.view)

    def show(self, values: Mapping[int, Fraction], picked: int) -> None:
        self.values = dict(sorted(values.items()))
        titles = "Upgrades", "Points a roll"
        self.chart.show(BarPlot("Best value", {"": self.values}, *titles, False, picked=picked))

    def _tip(self, count: int) -> str:
        return f"At most {count}: {exact(self.values[count], percent=False)}"
