"""The button that sends what a tab shows to a new decision notebook."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from cityscape.widgets.toolkit.banner import Banner


class ToNotebook(anywidget.AnyWidget):
    """``start`` writes a notebook. The button says where, and in JupyterLab opens it.

    Importing ``book.starting`` takes seconds, so ``start`` does it, and not the dashboard's start.
    """

    _esm = Path(__file__).with_name("to_notebook.js").read_text(encoding="utf-8")
    tip = traitlets.Unicode().tag(sync=True)

    def __init__(self, banner: Banner, what: str, start: Callable[[], Path]) -> None:
        tip = f"Start a decision notebook from {what}"
        super().__init__(tip=tip, _dom_classes=["cs-to-notebook"])
        self._start = start
        self.on_msg(banner.guard(self._receive))

    def _receive(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        if "view" in message:
            try:
                path = self._start()
            except Exception:
                self.send({"view": message["view"]})
                raise
            # JupyterLab may give its own folder with links resolved, or from the home folder.
            spellings = [path.as_posix(), path.resolve().as_posix()]
            for full in (path, path.resolve()):
                with suppress(ValueError, RuntimeError):
                    spellings.append(f"~/{full.relative_to(Path.home()).as_posix()}")
            self.send({"view": message["view"], "path": str(path), "spellings": spellings})
