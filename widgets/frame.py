"""What the dashboard asks of the page as a whole."""

from pathlib import Path

import anywidget


class Frame(anywidget.AnyWidget):
    """Keeps the keyboard in the dashboard that holds it, and mends bqplot's hidden charts."""

    _esm = Path(__file__).with_name("frame.js").read_text(encoding="utf-8")

    def __init__(self) -> None:
        super().__init__(layout={"display": "none"})
