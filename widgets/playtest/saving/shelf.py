"""The saved games in a user's folder. No file is replaced that the user has not seen."""

import os
import re
import unicodedata
from itertools import count
from pathlib import Path
from weakref import WeakKeyDictionary

from cityscape.errors import CityscapeError, FileError
from cityscape.files.disk import newest_first, read_bytes, write_atomically
from cityscape.folder import make_folder
from cityscape.play.script import LARGEST_FILE
from cityscape.playtest import Playtest
from cityscape.widgets.model import Workbench

SUFFIX = ".toml"
_LONGEST_NAME = 120  # In bytes. File systems allow 255.
_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)\s*(\.|$)", re.IGNORECASE)

# A file's identity, size and time of change. An atomic write always gives it another identity.
Version = tuple[int, int, int]


class NameTakenError(CityscapeError):
    """Saving would replace this ``version`` of a ``file``."""

    def __init__(self, message: str, file: Path, version: Version) -> None:
        super().__init__(message)
        self.file, self.version = file, version


def plain_name(name: str) -> str:
    """A name that is one ordinary file on any system, without its ending."""
    name = " ".join(unicodedata.normalize("NFC", name).split())
    name = "".join(letter for letter in name if letter.isprintable())
    name = re.sub(r"\.toml$", "", re.sub(r'[<>:"/\\|?*]+', "-", name), flags=re.IGNORECASE)
    name = name.lstrip(" .-~").encode()[:_LONGEST_NAME].decode(errors="ignore").rstrip(" .-")
    return f"_{name}" if _DEVICES.match(name) else name


def _version(file: Path) -> Version | None:
    try:
        facts = os.lstat(file)
    except OSError:
        return None
    return facts.st_ino, facts.st_size, facts.st_mtime_ns


def _lines(game: Playtest) -> list[bytes]:
    return game.to_toml().encode().splitlines()


class GameShelf:
    """Remembers the file that each game came from or went to, and how that file then stood."""

    def __init__(self, bench: Workbench) -> None:
        self._bench = bench
        self._homes: WeakKeyDictionary[Playtest, tuple[Path, Version | None]] = WeakKeyDictionary()

    @property
    def folder(self) -> Path:
        return self._bench.folder / "games"

    def files(self) -> dict[Path, float]:
        """The saved games and when each was changed, newest first."""
        try:
            found = [file for file in self.folder.iterdir() if file.suffix.lower() == SUFFIX]
        except (FileNotFoundError, NotADirectoryError):
            return {}
        except OSError as error:
            raise FileError(f"{self.folder} cannot be read: {error.strerror}.") from None
        return newest_first(file for file in found if not file.name.startswith("."))

    def home(self, game: Playtest) -> Path | None:
        return self._homes[game][0] if game in self._homes else None

    def open(self, file: Path) -> Playtest:
        version = _version(file)  # Taken first, so that a change during the reading counts.
        game = Playtest.load(file)
        # Saving would drop what a person wrote in it, such as comments, so that is asked about.
        plain = read_bytes(file, limit=LARGEST_FILE).splitlines() == _lines(game)
        self._homes[game] = file, version if plain else None
        return game

    def save(self, game: Playtest, name: str, *, over: Version | None = None) -> Path:
        """Save to a new file, to the game's own unchanged one, or ``over`` the version given."""
        text, file = game.to_toml(), self._file(name)
        version = _version(file)
        if version not in (None, over) and self._homes.get(game) != (file, version):
            assert version is not None
            cause = "already exists"
            if self.home(game) == file:
                cause = "has been changed by another tab or program"
                if self._homes[game][1] is None:
                    cause = "would be written afresh, without any comments or layout of yours"
            raise NameTakenError(f"{file.name} {cause}.", file, version)
        make_folder(self.folder)
        write_atomically(file, text)
        self._homes[game] = file, _version(file)
        return file

    def free_name(self, name: str) -> str:
        """The name with the first number after it that no file has."""
        stem = re.sub(r" \(\d+\)$", "", plain_name(name))
        stem = stem.encode()[: _LONGEST_NAME - 8].decode(errors="ignore")
        names = (f"{stem} ({number})" for number in count(2))
        return next(name for name in names if _version(self._file(name)) is None)

    def _file(self, name: str) -> Path:
        """Names that differ only in letter case are one file, as they are on Windows and macOS."""
        stem = plain_name(name)
        if not stem:
            raise CityscapeError("Give the game a name, with a letter or a digit in it.")
        alike = (file for file in self.files() if plain_name(file.name).lower() == stem.lower())
        same = sorted(alike, key=lambda file: file.stem != name)
        return same[0] if same else self.folder / f"{stem}{SUFFIX}"
