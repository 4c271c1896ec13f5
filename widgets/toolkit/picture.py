"""A widget that shows SVG or HTML made in Python, and reports what is clicked in it."""

from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from cityscape.widgets.toolkit.batch import in_one_message


def script(render: str, *files: str) -> str:
    """A picture's script, then ``files``, with the function that renders a view."""
    names = ("presses.js", "patch.js", "picture.js", *files)
    parts = (Path(__file__).with_name(name).read_text(encoding="utf-8") for name in names)
    return f"{''.join(parts)}export default {{ initialize, render: {render} }};"


class Picture(anywidget.AnyWidget):
    """Shows ``markup``, in which users' text must be escaped already.

    A click, Enter or Space on an element with a ``data-key`` reports that key (``draw.svg.button``
    makes one). An element with ``data-copy`` copies that text. The up and down keys move among
    elements with ``data-row``. Focus survives a redraw. A button of the class ``cs-once``, or a
    primary one, takes a double click as one click.
    """

    _esm = script("renderPicture")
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
