"""The header's offer of earlier work, and its word on whether the present work is saved."""

from collections.abc import Callable
from html import escape
from pathlib import Path
from typing import Any

from cityscape.errors import CityscapeError, FileError
from cityscape.playtest import Playtest
from cityscape.widgets.playtest.saving.autosave import Autosave
from cityscape.widgets.playtest.saving.menu import BACKDROP, entry, when
from cityscape.widgets.playtest.saving.work import Work, autosaves, read_work
from cityscape.widgets.toolkit.banner import Banner
from cityscape.widgets.toolkit.markup import button
from cityscape.widgets.toolkit.picture import Picture

_A_PAGE = 100


class Recovery:
    """``prepare`` readies the dashboard for work that is about to be restored."""

    def __init__(
        self, autosave: Autosave, banner: Banner, prepare: Callable[[Work], object]
    ) -> None:
        self._autosave, self._banner, self._prepare = autosave, banner, prepare
        self._menu = ""
        self._noted = False
        self.view = Picture("cs-recovery")
        self._offer = self._newest()
        self._any = bool(autosaves(autosave.folder))
        self.view.on_key(banner.guard(self.act))
        autosave.observe(self._draw, ["written", "failure"])
        self._draw()

    def act(self, key: str) -> None:
        """Answer a click on the key ``kind:detail``."""
        kind, _, detail = key.partition(":")
        was_open, self._menu = bool(self._menu), ""
        try:
            if kind == "list" and not was_open:
                self._menu = self._list(_A_PAGE)
            elif kind == "older":
                self._menu = self._list(int(detail))
            elif kind == "newest" and self._offer:
                self.restore(self._offer[0])
            elif kind == "work":
                self.restore(self._autosave.folder / detail)
            elif kind == "decline":
                self._offer = None
            elif kind == "noted":
                self._noted = True
            elif kind == "retry":
                self._noted = False
                self._autosave.flush()
        finally:
            self._draw()

    def restore(self, file: Path) -> None:
        """All of the file is checked before anything on the page changes."""
        work = read_work(file)
        assumptions: dict[str, Any] = work.assumptions
        try:
            state = work.state()
            state.dice[0].odds(**assumptions)
            game = Playtest.from_toml(work.game, "its game") if work.game else None
        except (CityscapeError, TypeError) as error:
            raise FileError(f"{file} cannot be restored: {error}") from None
        self._prepare(work)
        self._autosave.restore(state, assumptions, game, work.unkept)
        self._offer = None

    def _newest(self) -> tuple[Path, Work] | None:
        """The newest autosave that can be read. A newer one that cannot is reported."""
        for file in autosaves(self._autosave.folder):
            try:
                return file, read_work(file)
            except FileError as error:
                if self._banner.error is None:
                    self._banner.show(FileError(f"{error} It has been left as it is."))
        return None

    def _list(self, most: int) -> str:
        times = autosaves(self._autosave.folder)
        files, rows = [file for file in times if file != self._autosave.file], []
        for file in files[:most]:
            try:
                work = read_work(file)
                title, detail, saved = _title(work), _detail(work), work.saved.timestamp()
            except FileError:
                title, detail, saved = "⚠ Cannot be read", file.name, times[file]
            rows.append(entry(f"work:{file.name}", title, note=when(saved), detail=detail))
        if len(files) > most:
            more = f"{len(files) - most:,} more"
            rows.append(entry(f"older:{most + _A_PAGE}", "Show older work", note=more))
        none = '<p class="cs-note">There is nothing but the work in front of you.</p>'
        return (
            f'{BACKDROP}<div class="cs-card cs-menu"><h2>Earlier work</h2>'
            f'<div class="cs-entries">{"".join(rows) or none}</div>'
            f'<p class="cs-note">Restoring one loses nothing. All are kept in '
            f"{escape(str(self._autosave.folder))}</p></div>"
        )

    def _draw(self, _change: object = None) -> None:
        written, failure = self._autosave.written, self._autosave.failure
        parts = [button("retry", "⚠ Not saved", classes="cs-failed", tip=failure)] * bool(failure)
        if self._offer:
            work = self._offer[1]
            label = f"Restore work from {when(work.saved.timestamp())}"
            parts += [
                button(
                    "newest", label, classes="cs-primary", tip=f"{_title(work)}\n{_detail(work)}"
                ),
                button("list", "▾", name="Earlier work", tip="Earlier work"),
                button("decline", "×", name="Not now", tip="Not now. It stays in the list."),
            ]
        elif written or self._any:
            saved = written is not None and not failure
            label = "✓ Autosaved ▾" if saved else "Earlier work ▾"
            parts.append(button("list", label, classes="cs-quiet", tip="Earlier work"))
        self._noted &= bool(failure)
        # The banner would drop this at the next move, perhaps before it has been read.
        warning = (
            '<div class="cs-card cs-menu"><p role="alert"><b>Your work is not being saved.</b> '
            f"{escape(failure)} Download your game from Save…, or start the workbench with "
            f"another --folder.</p><div>{button('retry', 'Try again')} "
            f"{button('noted', 'Dismiss')}</div></div>"
        ) * bool(failure and not self._noted)
        self.view.markup = "".join(parts) + (self._menu or warning)


def _title(work: Work) -> str:
    return work.about or "Dice and ruleset, with no game"


def _detail(work: Work) -> str:
    pins = f", and {len(work.pinned)} pinned" * bool(work.pinned)
    return f"{work.rules.get('name', 'custom')}: {work.die.notation}{pins}"
