"""Opening and saving games: scenarios, the user's folder, upload and download."""

from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

import ipywidgets

from cityscape.playtest import Playtest
from cityscape.widgets.model import Workbench
from cityscape.widgets.playtest.model import PlaytestTable
from cityscape.widgets.playtest.saving.menu import BACKDROP, entry, when
from cityscape.widgets.playtest.saving.shelf import SUFFIX, GameShelf, NameTakenError, plain_name
from cityscape.widgets.toolkit.banner import Banner
from cityscape.widgets.toolkit.markup import button, message
from cityscape.widgets.toolkit.picture import Picture
from cityscape.widgets.toolkit.style import box
from cityscape.widgets.toolkit.transfer import Download, Upload


class GameFiles:
    """Two buttons, Open and Save, each with its pop-over."""

    def __init__(self, bench: Workbench, table: PlaytestTable, banner: Banner) -> None:
        self._table = table
        self._shelf = GameShelf(bench)
        self._taken: NameTakenError | None = None
        self._showing = ""
        self._bar = Picture("cs-files-bar")
        self._lists = Picture("cs-lists")
        self._outcome = Picture("cs-outcome")
        self._answer = Picture("cs-answer")
        self.name = ipywidgets.Text(description="Name").add_class("cs-grow")
        self.upload = Upload("Upload a game…", SUFFIX)
        self.download = Download("Download")
        self._menus = {
            "open": box("cs-card cs-menu cs-open", self._lists, box("cs-row", self.upload)),
            "save": box(
                "cs-card cs-menu cs-save",
                box("cs-row", self.name),
                self._outcome,
                box("cs-row", self._answer, self.download),
            ),
        }
        self.view = box("cs-files", self._bar, *self._menus.values())
        for picture in (self._bar, self._lists, self._answer):
            picture.on_key(banner.guard(self.act))
        self.name.on_msg(banner.guard(self._enter))
        self.name.observe(banner.guard(lambda _: self._ask(None)), "value")
        self.upload.on_file(banner.guard(self._uploaded))
        self.download.on_click(banner.guard(self._download))
        self._show("")

    def act(self, key: str) -> None:
        """Answer a click on the key ``kind:detail``."""
        kind, _, detail = key.partition(":")
        if kind == "menu":
            self._show("" if detail == self._showing else detail)
        elif kind == "scenario":
            self._put(Playtest.load(detail))
        elif kind == "file":
            self._put(self._shelf.open(self._shelf.folder / unquote(detail)))
        elif kind == "close":
            self._show("")
        elif self._showing == "save":  # The second half of a double click finds it closed.
            self._save(kind)

    def _show(self, menu: str, saved: Path | None = None) -> None:
        if menu == "open":
            self._list()
        elif menu == "save":
            home = self._shelf.home(self._table.game)
            self.name.value = home.stem if home else _usual_name(self._table.game)
            self._ask(None)
        self._showing = menu
        buttons = (
            button(f"menu:{name}", f"{name.title()}…", pressed=name == menu) for name in self._menus
        )
        receipt = f'<p class="cs-receipt" role="status">Saved as {escape(str(saved))}</p>'
        self._bar.markup = "".join(buttons) + BACKDROP * bool(menu) + receipt * bool(saved)
        # After the backdrop, since Escape closes a menu by way of it.
        for name, pane in self._menus.items():
            pane.layout.display = None if name == menu else "none"

    def _list(self) -> None:
        files = self._shelf.files()
        scenarios = (entry(f"scenario:{key}", title) for key, title in Playtest.scenarios().items())
        # By name, since a click may come from the list as it was drawn the last time.
        saved = "".join(
            entry(f"file:{quote(file.name)}", file.stem, note=when(changed))
            for file, changed in files.items()
        )
        none = '<p class="cs-note">None yet. Save a game, and it is listed here.</p>'
        self._lists.markup = (
            f'<section><h2>Scenarios</h2><div class="cs-entries">{"".join(scenarios)}</div>'
            f'</section><section><h2 title="{escape(str(self._shelf.folder))}">Your games</h2>'
            f'<div class="cs-entries">{saved or none}</div></section>'
        )

    def _put(self, game: Playtest) -> None:
        self._table.show(game)
        self._show("")

    def _uploaded(self, name: str, content: bytes) -> None:
        self._put(Playtest.from_toml(content, name))

    def _download(self) -> None:
        game = self._table.game
        name = plain_name(self.name.value) or _usual_name(game)
        self.download.send(name + SUFFIX, game.to_toml(), "application/toml")
        self._show("")

    def _enter(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        if message.get("event") == "submit":
            self.act("save")

    def _save(self, how: str) -> None:
        name, taken = self.name.value, self._taken
        if how == "both":
            name = self._shelf.free_name(name)
        over = taken.version if taken and how == "replace" else None
        try:
            self._show("", saved=self._shelf.save(self._table.game, name, over=over))
        except NameTakenError as error:
            self._ask(error)

    def _ask(self, taken: NameTakenError | None) -> None:
        """Say where the game will go, or ask what to do about the file that is in its way."""
        self._taken = taken
        if taken:
            self._outcome.markup = message(str(taken), "alert")
            both = button("both", "Keep both", classes="cs-primary")
            self._answer.markup = both + button("replace", "Replace it")
        else:
            file = self._shelf.folder / f"{plain_name(self.name.value) or '…'}{SUFFIX}"
            self._outcome.markup = f'<p class="cs-note">{escape(str(file))}</p>'
            self._answer.markup = button("save", "Save", classes="cs-primary")


def _usual_name(game: Playtest) -> str:
    return plain_name(game.title or f"{' vs '.join(game.scores)}, seed {game.seed}") or "Game"
