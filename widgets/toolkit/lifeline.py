"""What the page says once the Python behind it is out of reach."""

from pathlib import Path

import anywidget
import traitlets


class Lifeline(anywidget.AnyWidget):
    """Watches the server and the kernel from the page, since Python cannot report its own end.

    While either is lost it shuts off the widgets beside it, and offers the way back.
    """

    _esm = Path(__file__).with_name("lifeline.js").read_text(encoding="utf-8")
    # A kernel that does not know this widget is not the one that made the dashboard.
    identity = traitlets.Unicode().tag(sync=True)

    def __init__(self) -> None:
        super().__init__(_dom_classes=["cs-lifeline"])
        self.identity = self.model_id
