"""A widget that shows SVG or HTML made in Python, and reports what is clicked in it."""

from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from cityscape.widgets.batch import in_one_message


class Picture(anywidget.AnyWidget):
    """Shows ``markup``, in which users' text must be escaped already.

    A click, Enter or Space on an element with a ``data-key`` reports that key (``draw.svg.button``
    makes one). An element with ``data-copy`` copies that text. The up and down keys move among
    elements with ``data-row``. Focus survives a redraw.
    """

    _esm = Path(__file__).with_name("picture.js").read_text(encoding="utf-8")
    markup = traitlets.Unicode().tag(sync=True)

    def on_key(self, callback: Callable[[str], object], *, at_once: bool = False) -> None:
        """Call ``callback`` with the key of whatever is activated.

        With ``at_once``, all that it changes reaches the page together when it returns.
        """

        def receive(_widget: object, message: dict[str, Any], _buffers: object) -> None:
            if "key" in message:
                with in_one_message(self) if at_once else nullcontext():
                    callback(message["key"])

        self.on_msg(receive)
