"""The beat of automatic play."""

import ipywidgets

from cityscape.play.timeline import Unit
from cityscape.widgets.playtest.model import PlaytestTable
from cityscape.widgets.toolkit.banner import Banner
from cityscape.widgets.toolkit.scripted import SILENT, Beat

# What each beat plays, and the milliseconds before it.
_SPEEDS: dict[str, tuple[Unit, int]] = {
    "Slow": ("action", 1100),
    "Normal": ("action", 380),
    "Fast": ("action", 60),
    "By turns": ("turn", 250),
}


class Pacer(Beat):
    """Plays on at the chosen speed."""

    def __init__(self, table: PlaytestTable, banner: Banner) -> None:
        super().__init__(banner.guard(lambda: table.tick(_SPEEDS[self.speed.value][0])))
        self._table = table
        self.speed: ipywidgets.Dropdown = ipywidgets.Dropdown(
            options=list(_SPEEDS), value="Normal", description="Speed"
        ).add_class("cs-speed")
        table.observe(self._follow, "revision")
        self.speed.observe(self._follow, "value")
        self._follow()

    def _follow(self, _change: object = None) -> None:
        self.delay = 0 if self._table.errand else _SPEEDS[self.speed.value][1]
        self.stamp = self._table.stamp if self._table.playing else SILENT
