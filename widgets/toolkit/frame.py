"""What the dashboard asks of the page as a whole."""

from pathlib import Path

import anywidget

_PATIENCE = "../jupyter/labextensions/cityscape_patience/static/patience.js"


class Frame(anywidget.AnyWidget):
    """Keeps the keyboard in the dashboard that holds it, and mends faults of its libraries."""

    _esm = "".join(
        (Path(__file__).parent / name).read_text(encoding="utf-8")
        for name in (_PATIENCE, "mends.js", "frame.js")
    )

    def __init__(self) -> None:
        super().__init__(layout={"display": "none"})
