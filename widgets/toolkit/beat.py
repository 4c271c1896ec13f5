"""A timer in the page."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from cityscape.widgets.toolkit.prompting import unprompted

SILENT = 0


class Beat(anywidget.AnyWidget):
    """Calls back ``delay`` milliseconds after the page gets each new ``stamp``.

    The page asks for each beat once it has the last, so no thread draws and none queue up.
    """

    _esm = Path(__file__).with_name("beat.js").read_text(encoding="utf-8")
    stamp = traitlets.Int(SILENT).tag(sync=True)
    delay = traitlets.Int(0).tag(sync=True)

    def __init__(self, callback: Callable[[], None], delay: int = 0) -> None:
        super().__init__(delay=delay, layout={"display": "none"})
        self._callback = callback
        self.on_msg(self._receive)

    @unprompted()
    def _receive(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        if self.stamp != SILENT and message.get("beat") == self.stamp:
            self._callback()
