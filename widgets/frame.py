"""What the dashboard asks of the page as a whole."""

from pathlib import Path

import anywidget


class Frame(anywidget.AnyWidget):
    """Keeps the keyboard in the dashboard that holds it, and mends faults of bqplot."""

    _esm = "".join(
        Path(__file__).with_name(name).read_text(encoding="utf-8")
        for name in ("mends.js", "frame.js")
    )

    def __init__(self) -> None:
        super().__init__(layout={"display": "none"})
