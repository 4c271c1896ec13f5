"""Buttons that move a file between the workbench and the browser's own computer."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from cityscape.rules.files import LARGEST_FILE

# Jupyter drops a message of 10 MB or more without a word.
LARGEST_UPLOAD = 9_000_000

_SCRIPT = Path(__file__).with_name("transfer.js").read_text(encoding="utf-8")


class Download(anywidget.AnyWidget):
    """A button whose ``on_click`` callback makes a file and hands it to ``send``."""

    _esm = _SCRIPT
    label = traitlets.Unicode().tag(sync=True)
    disabled = traitlets.Bool(False).tag(sync=True)

    def __init__(self, label: str = "Download", **traits: Any) -> None:
        super().__init__(label=label, **traits)

    def on_click(self, callback: Callable[[], object]) -> None:
        """Call ``callback``, with no arguments, at each click."""

        def receive(_widget: object, message: dict[str, Any], _buffers: object) -> None:
            if message.get("clicked"):
                callback()

        self.on_msg(receive)

    def send(
        self, filename: str, content: str | bytes, mime: str = "application/octet-stream"
    ) -> None:
        """Have the browser save a file. Text is saved as UTF-8."""
        data = content.encode() if isinstance(content, str) else content
        super().send({"filename": filename, "mime": mime}, [data])


class Upload(anywidget.AnyWidget):
    """A button that asks for a file. The browser refuses one of more than ``limit`` bytes.

    ``accept`` lists the endings that the file dialog shows, as in ``".csv,.xlsx"``.
    """

    _esm = _SCRIPT
    label = traitlets.Unicode().tag(sync=True)
    accept = traitlets.Unicode().tag(sync=True)
    limit = traitlets.Int(LARGEST_FILE, min=1, max=LARGEST_UPLOAD).tag(sync=True)
    disabled = traitlets.Bool(False).tag(sync=True)

    def __init__(
        self, label: str = "Upload", accept: str = "", limit: int = LARGEST_FILE, **traits: Any
    ) -> None:
        super().__init__(label=label, accept=accept, limit=min(limit, LARGEST_UPLOAD), **traits)

    def on_file(self, callback: Callable[[str, bytes], object]) -> None:
        """Call ``callback`` with the name and the contents of each file that is picked."""

        def receive(_widget: object, message: dict[str, Any], buffers: Sequence[bytes]) -> None:
            if "filename" in message:
                callback(message["filename"], b"".join(buffers))

        self.on_msg(receive)
