"""Lets a panel skip its work while it is hidden."""

from pathlib import Path
from typing import Any

import anywidget
import traitlets

from cityscape.widgets.toolkit.prompting import unprompted


class Sensor(anywidget.AnyWidget):
    """Knows whether the box that holds it is on show in any browser tab."""

    _esm = Path(__file__).with_name("sensor.js").read_text(encoding="utf-8")
    shown = traitlets.Bool(False)

    def __init__(self) -> None:
        super().__init__(_dom_classes=["cs-sensor"])
        self._views: dict[str, bool] = {}
        self.on_msg(self._receive)

    @unprompted()
    def _receive(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        self._views[message["view"]] = message["shown"]
        self.shown = any(self._views.values())
