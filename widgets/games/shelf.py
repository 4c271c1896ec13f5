"""The user's matches, each in a file of its own that is written as it is played."""

import re
import secrets
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from cityscape.files.disk import write_atomically
from cityscape.folder import make_folder
from cityscape.playtest.match import Match
from cityscape.widgets.model import Workbench


class MatchShelf:
    def __init__(self, bench: Workbench) -> None:
        self._bench = bench
        self.file: Path | None = None
        # The file, while it holds the match as it stands.
        self.saved: Path | None = None
        self._kept = ""

    @property
    def folder(self) -> Path:
        return self._bench.folder / "other-games"

    def begin(self, match: Match) -> None:
        """A match that is opened or dealt gets a file at its first change, and replaces none."""
        self.file, self.saved, self._kept = None, None, match.to_toml()

    def keep(self, match: Match, over: Path | None = None, *, anyway: bool = False) -> None:
        """Write it if it has changed, or ``anyway``, to its own file or ``over`` an earlier one."""
        text = match.to_toml()
        if text == self._kept and not anyway:
            return
        self.file, self.saved, self._kept = over or self.file, None, ""
        if self.file is None or self.file.parent != self.folder:
            game = re.sub(r"[^\w-]+", "-", match.design.game)[:40]
            name = f"{game} {datetime.now():%Y-%m-%d %H.%M} {secrets.token_hex(2)}.toml"
            self.file = make_folder(self.folder) / name
        write_atomically(self.file, text)
        self.saved, self._kept = self.file, text

    def names(self) -> list[str]:
        """Newest first."""
        times = {}
        for file in self.folder.glob("*.toml"):
            with suppress(OSError):
                times[file.stem] = file.stat().st_mtime
        return sorted(times, key=lambda name: -times[name])

    def open(self, name: str) -> Match:
        return Match.load(self.folder / f"{Path(name).name}.toml")
