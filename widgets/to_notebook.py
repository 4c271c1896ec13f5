"""The button that sends what a tab shows to a new decision notebook."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import traitlets

from cityscape.widgets.toolkit.banner import Banner
from cityscape.widgets.toolkit.scripted import Message, Scripted, script


class ToNotebook(Scripted):
    """``start`` writes a notebook. The button says where, and in JupyterLab opens it.

    Importing ``book.starting`` takes seconds, so ``start`` does it, and not the dashboard's start.
    """

    _esm = script("renderButton", "../to_notebook.js")
    tip = traitlets.Unicode().tag(fed=True)

    def __init__(self, banner: Banner, what: str, start: Callable[[], Path]) -> None:
        tip = f"Start a decision notebook from {what}"
        super().__init__("cs-to-notebook", tip=tip)
        self._start = start
        self.hear("view", banner.guard(self._receive))

    def _receive(self, message: Message) -> None:
        try:
            path = self._start()
        except Exception:
            self.feed.send(message)
            raise
        # JupyterLab may give its own folder with links resolved, or from the home folder.
        spellings = [path.as_posix(), path.resolve().as_posix()]
        for full in (path, path.resolve()):
            with suppress(ValueError, RuntimeError):
                spellings.append(f"~/{full.relative_to(Path.home()).as_posix()}")
        self.feed.send(message | {"path": str(path), "spellings": spellings})
