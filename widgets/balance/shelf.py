"""What the tab keeps in the user's folder: the last question, and the games played."""

import shutil
import time
from contextlib import suppress
from pathlib import Path

from cityscape.errors import FileError
from cityscape.files.disk import write_atomically
from cityscape.files.toml import dumps, read_toml
from cityscape.folder import make_folder
from cityscape.names import quote
from cityscape.widgets.balance.question import StudyQuestion, kinds

FORMAT = 1
MOST_BYTES = 500_000_000
# A run that was written to this lately may be in play, in this window or another.
_IN_USE_S = 120


class StudyShelf:
    def __init__(self, folder: Path) -> None:
        self.games = folder / "balance" / "games"
        self._question = folder / "balance" / "question.toml"

    def question(self) -> StudyQuestion:
        if not self._question.is_file():
            return StudyQuestion()
        data = dict(read_toml(self._question, newest=FORMAT).data)
        data.pop("format", None)
        for name, text in data.items():
            known = isinstance(text, str) and name in StudyQuestion()
            if not known or (name == "kind" and text not in kinds()):
                raise FileError(f"{self._question}: {quote(name)} cannot be {quote(text)}.")
        return StudyQuestion(**data)

    def keep(self, question: StudyQuestion) -> None:
        make_folder(self.games)
        write_atomically(self._question, dumps({"format": FORMAT, **question}))

    def _runs(self) -> list[tuple[float, int, Path]]:
        """When each run was last written to, its size and its folder, oldest first."""
        runs = []
        for run in self.games.glob("*/"):
            with suppress(OSError):
                files = [path.stat() for path in (run, *run.rglob("*"))]
                size = sum(it.st_size for it in files[1:])
                runs.append((max(it.st_mtime for it in files), size, run))
        return sorted(runs)

    def prune(self) -> int:
        """Drop the oldest runs until the rest fit, and return how many bytes are kept."""
        runs = self._runs()
        kept = sum(size for _, size, _ in runs)
        for written, size, run in runs:
            if kept > MOST_BYTES and written < time.time() - _IN_USE_S:
                shutil.rmtree(run, ignore_errors=True)
                kept -= size
        return kept

    def clear(self) -> None:
        shutil.rmtree(self.games, ignore_errors=True)
