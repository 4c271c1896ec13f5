"""Saves the bench and the game as they change."""

import asyncio
import atexit
import threading
from dataclasses import replace
from pathlib import Path
from time import monotonic
from typing import Any
from weakref import WeakKeyDictionary, WeakSet

import traitlets

from cityscape.errors import CityscapeError
from cityscape.playtest import Playtest
from cityscape.widgets.model import Workbench, written_assumptions
from cityscape.widgets.playtest.model import PlaytestTable
from cityscape.widgets.playtest.saving.work import Cards, KeptDie, Work, new_file, write_work
from cityscape.widgets.state import BenchState
from cityscape.widgets.toolkit.banner import Banner

# A save waits for the page to be drawn, and takes at most a tenth of the kernel's time.
_SOON_S = 0.3
_REST = 10

_LIVE: "WeakSet[Autosave]" = WeakSet()


class Autosave(traitlets.HasTraits):
    """Each game of each dashboard has a file of its own, so none is ever written over another."""

    # The work as it was last written, and why the latest attempt failed, if it did.
    written = traitlets.Instance(Work, allow_none=True)
    failure = traitlets.Unicode()

    def __init__(self, bench: Workbench, banner: Banner) -> None:
        super().__init__()
        self.tab = ""
        self.file: Path | None = None
        self._bench, self._banner = bench, banner
        self._table: PlaytestTable | None = None
        self._game: Playtest | None = None
        self._files: WeakKeyDictionary[Playtest, Path | None] = WeakKeyDictionary()
        # The text of the game that the tab dealt by itself, which is nobody's work.
        self._dealt: str | None = None
        self._content = self._now()
        self._due: float | None = None
        self._wait = _SOON_S
        # A notebook's cells and its widgets may run in different threads.
        self._lock = threading.RLock()
        bench.observe(self._changed, ["state", "assumptions"])
        bench.unkept.observe(self._changed, "cards")
        _LIVE.add(self)

    @property
    def folder(self) -> Path:
        return self._bench.folder / "autosave"

    def watch(self, table: PlaytestTable) -> None:
        """Save this table's games too."""
        self._table, self._game, self._dealt = table, table.game, table.game.to_toml()
        table.observe(self._changed, "revision")

    def flush(self) -> None:
        """Save now whatever has changed. After a failure, the next change tries again."""
        with self._lock:
            self._due, began = None, monotonic()
            try:
                self._write()
            except Exception as error:
                if not self.failure and not isinstance(error, CityscapeError):
                    self._banner.show(error)
                self.failure = str(error) or type(error).__name__
            else:
                self.failure = ""
            self._wait = max(_SOON_S, _REST * (monotonic() - began))

    def restore(
        self, state: BenchState, assumptions: dict[str, Any], game: Playtest | None, unkept: Cards
    ) -> None:
        """Take up earlier work. It is saved already, so a new file begins at its next change."""
        with self._lock:
            self.flush()
            table, self._due = self._table, float("inf")
            try:
                self._bench.take(replace(state, switches=self._bench.state.switches + 1))
                self._bench.unkept.cards = unkept
                self._bench.set_trait("assumptions", assumptions)
                if game is not None and table is not None:
                    self._game, self._dealt = game, None
                    table.show(game)
            finally:
                self._files.clear()  # They hold the bench as it was, which must not be lost.
                self.file, self._due, self._content = None, None, self._now()

    def _changed(self, _change: object) -> None:
        with self._lock:
            if self._table is not None and self._table.game is not self._game:
                self.flush()  # The last moves of the game that is leaving the table.
                if self._game is not None:
                    self._files[self._game] = self.file
                self._game, self._dealt = self._table.game, None
                self.file = self._files.get(self._game)
            # A timer is lost if its thread ends, so one that is overdue is set again.
            if self._due is not None and monotonic() < self._due + 1:
                return
            try:
                asyncio.get_running_loop().call_later(self._wait, self.flush)
                self._due = monotonic() + self._wait
            except RuntimeError:
                self.flush()

    def _now(self) -> tuple[BenchState, str | None, dict[str, Any], Cards]:
        text = self._game.to_toml() if self._game else None
        bench, own = self._bench, None if text == self._dealt else text
        return bench.state, own, bench.assumptions, bench.unkept.cards

    def _write(self) -> None:
        content = state, text, _, unkept = self._now()
        if state.is_like(self._content[0]) and content[1:] == self._content[1:]:
            return
        rules = state.rules
        work = Work(
            tab=self.tab,
            about=_about(self._game) if self._game and text else "",
            die=KeptDie.of(state.dice[0], rules),
            pinned=[KeptDie.of(kept, rules) for kept in state.pinned],
            game=text,
            rules=rules.to_data(),
            builds=list(state.builds),
            set_aside=[it.to_data() for it in state.set_aside],
            unkept=unkept,
            assumptions=written_assumptions(self._bench),
        )
        file = self.file if self.file and self.file.parent == self.folder else new_file(self.folder)
        write_work(file, work)
        self.file, self._content, self.written = file, content, work


def _about(game: Playtest) -> str:
    stage = "finished" if game.over else f"round {game.round}" if game.round else "set-up"
    return f"{game.title or ' vs '.join(game.scores)}, {stage}"


@atexit.register
def _flush_all() -> None:
    """The app shuts its kernel down when its page is closed, perhaps with a save still due."""
    for autosave in list(_LIVE):
        if autosave._due is not None:
            autosave.flush()
