"""The beat of automatic play."""

from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
import traitlets

from cityscape.play.timeline import Unit
from cityscape.widgets.banner import Banner
from cityscape.widgets.playtest.model import Table

# What each beat plays, and the milliseconds before it.
_SPEEDS: dict[str, tuple[Unit, int]] = {
    "Slow": ("action", 1100),
    "Normal": ("action", 380),
    "Fast": ("action", 60),
    "By turns": ("turn", 250),
}
_SILENT = 0


class Pacer(anywidget.AnyWidget):
    """The page asks for each beat once it has the last, so no thread runs and none queue up."""

    _esm = Path(__file__).with_name("pacer.js").read_text(encoding="utf-8")
    stamp = traitlets.Int(_SILENT).tag(sync=True)
    delay = traitlets.Int(0).tag(sync=True)

    def __init__(self, table: Table, banner: Banner) -> None:
        super().__init__(layout={"display": "none"})
        self._table = table
        self.speed = ipywidgets.Dropdown(
            options=list(_SPEEDS), value="Normal", description="Speed", _dom_classes=["cs-speed"]
        )
        table.observe(self._follow, "revision")
        self.speed.observe(self._follow, "value")
        self._tick = banner.guard(lambda: table.tick(_SPEEDS[self.speed.value][0]))
        self.on_msg(self._receive)
        self._follow()

    def _follow(self, _change: object = None) -> None:
        with self.hold_sync():
            self.delay = _SPEEDS[self.speed.value][1]
            self.stamp = self._table.stamp if self._table.playing else _SILENT

    def _receive(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        if self._table.playing and message.get("beat") == self._table.stamp:
            self._tick()
