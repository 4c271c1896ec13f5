"""The ruleset files in the bench's folder."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import traitlets

from cityscape.errors import CityscapeError
from cityscape.files.checking import fold_key
from cityscape.files.decoding import reading
from cityscape.files.toml import read_toml
from cityscape.rules import Ruleset
from cityscape.rules.schema import FORMAT
from cityscape.widgets.state import alike


class SavedVariants(traitlets.HasTraits):
    """Listing them builds no ruleset, so a damaged one is refused only when it is picked."""

    # Counts the files that were written here, for a list to follow.
    saves = traitlets.Int()

    def __init__(self, folder: Callable[[], Path]) -> None:
        super().__init__()
        self._folder = folder
        # Whether each file looked like a ruleset, and when it had last been written then.
        self._seen: dict[Path, tuple[int, bool]] = {}
        # The ruleset that was last written to or read from each, and the file's time then.
        self._held: dict[Path, tuple[int, Ruleset]] = {}

    def files(self) -> list[Path]:
        """All but a notebook's side files, and those of something else, such as a game."""
        try:
            paths = sorted(self._folder().iterdir(), key=lambda path: path.name.casefold())
        except OSError:
            return []
        notebooks = {path.stem for path in paths if path.suffix == ".ipynb"}
        return [
            path
            for path in paths
            if path.suffix.lower() == ".toml"
            and not path.name.startswith(".")
            and path.stem.rpartition(".")[0] not in notebooks
            and self._is_ruleset(path)
        ]

    def load(self, path: Path) -> Ruleset:
        written, rules = _written(path), Ruleset.load(path)
        self._held[path] = written, rules
        return rules

    def save(self, rules: Ruleset, path: Path) -> None:
        # A copy of another file's ruleset takes its own file's name.
        others = {other.stem for other in self.files() if other != path}
        is_copy = rules.name.removesuffix(" (edited)") in others - {*Ruleset.shipped()}
        (Ruleset(rules._draft.copy(path.stem)) if is_copy else rules).save(path)
        self._held.pop(path, None)
        self._held[path] = _written(path), rules
        self.saves += 1

    def holding(self, rules: Ruleset) -> Path | None:
        """The file that this ruleset was read from or saved to, if it is still as it was."""
        # Restored work knows no file, but has its name.
        if (named := self._folder() / f"{rules.name}.toml") not in self._held and _written(named):
            with suppress(CityscapeError), reading(remark=lambda _guess: None):
                self.load(named)
        for path, (written, held) in reversed(self._held.items()):
            if alike(held, rules) and written == _written(path):
                return path
        return None

    def _is_ruleset(self, path: Path) -> bool:
        written = _written(path)
        if path not in self._seen or self._seen[path][0] != written:
            self._seen[path] = written, path.is_file() and _may_be_ruleset(path)
        return self._seen[path][1]


def _written(path: Path) -> int:
    with suppress(OSError, ValueError):
        return path.stat().st_mtime_ns
    return 0


def _may_be_ruleset(path: Path) -> bool:
    """One that cannot be read is listed, so that picking it tells what is wrong."""
    try:
        with reading(remark=lambda _guess: None):
            keys = {*map(fold_key, read_toml(path, newest=FORMAT).data)}
    except CityscapeError:
        return True
    is_ruleset = bool(keys & {"extends", "include"}) or keys >= {"cities", "regions"}
    return is_ruleset and "game" not in keys
