"""The beat of automatic play."""

from collections.abc import Callable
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


class Beat(anywidget.AnyWidget):
    """Calls back ``delay`` milliseconds after the page gets each new ``stamp``.

    The page asks for each beat once it has the last, so no thread draws and none queue up.
    """

    _esm = Path(__file__).with_name("pacer.js").read_text(encoding="utf-8")
    stamp = traitlets.Int(_SILENT).tag(sync=True)
    delay = traitlets.Int(0).tag(sync=True)

    def __init__(self, callback: Callable[[], None], delay: int = 0) -> None:
        super().__init__(delay=delay, layout={"display": "none"})
        self._callback = callback
        self.on_msg(self._receive)

    def _receive(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        if self.stamp != _SILENT and message.get("beat") == self.stamp:
            self._callback()


class Pacer(Beat):
    """Plays on at the chosen speed."""

    def __init__(self, table: Table, banner: Banner) -> None:
        super().__init__(banner.guard(lambda: table.tick(_SPEEDS[self.speed.value][0])))
        self._table = table
        self.speed: ipywidgets.Dropdown = ipywidgets.Dropdown(
            options=list(_SPEEDS), value="Normal", description="Speed", _dom_classes=["cs-speed"]
        )
        table.observe(self._follow, "revision")
        self.speed.observe(self._follow, "value")
        self._follow()

    def _follow(self, _change: object = None) -> None:
        with self.hold_sync():
            self.delay = 0 if self._table.errand else _SPEEDS[self.speed.value][1]
            self.stamp = self._table.stamp if self._table.playing else _SILENT
