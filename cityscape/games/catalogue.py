"""The designs by name, and their files."""

from __future__ import annotations

import importlib
import os
import re
import sys
from functools import cache
from typing import TYPE_CHECKING, Any

from pydantic import Field

from cityscape.errors import UnknownNameError
from cityscape.files.checking import FilePart, fold_key
from cityscape.files.disk import packaged, read_text
from cityscape.files.toml import Document, parse_toml, read_toml
from cityscape.names import unknown

if TYPE_CHECKING:
    from cityscape.games.design import Design

FORMAT = 1
CITYSCAPE = "cityscape"

# Each has a package here, which is imported on first use, and a file in data/games.
SHIPPED = ("logistics", "city-battle", "battleground-tactics", "cities")

# Every design whose class has been defined, a user's too.
DEFINED: dict[str, type[Design]] = {}

# A file with no such line needs no parsing to be known for a ruleset.
_GAME_KEY = re.compile(r"""^[^\S\n]*["']?game["']?[^\S\n]*=""", re.I | re.M)


class DesignFile(FilePart):
    """Changes to a design's settings. ``assumed`` has patterns for the paths that are invented."""

    format: int = FORMAT
    game: str
    assumed: list[str] = Field(default=[])
    settings: dict[str, Any] = Field(default={})


def names() -> list[str]:
    return list(dict.fromkeys((*SHIPPED, *DEFINED)))


def is_named(name: object) -> bool:
    return isinstance(name, str) and fold_key(name) in map(fold_key, names())


def is_design(source: object) -> bool:
    """Whether it is a design's name, or a file that names its game, as no ruleset does."""
    if is_named(source):
        return True
    if not isinstance(source, str | os.PathLike) or not os.path.isfile(os.path.expanduser(source)):
        return False
    text = read_text(source)
    if not _GAME_KEY.search(text):
        return False
    # Its format is for its own reader to judge, once its kind is known.
    return "game" in map(fold_key, parse_toml(text, str(source), newest=sys.maxsize).data)


def class_of(name: str) -> type[Design]:
    proper = next((it for it in names() if fold_key(it) == fold_key(name)), None)
    if proper is None:
        raise unknown("game", name, [CITYSCAPE, *names()])
    if proper not in DEFINED:
        importlib.import_module(f"cityscape.games.{proper.replace('-', '_')}")
    return DEFINED[proper]


@cache
def shipped_file(name: str) -> DesignFile:
    return read_toml(packaged("games") / f"{name}.toml", newest=FORMAT).check(DesignFile)


def document_of(source: object) -> Document:
    """The file at a path. Text that is no path is taken for a misspelt name."""
    if not isinstance(source, str | os.PathLike):
        raise UnknownNameError("A design is given by its name, such as 'cities', or its file.")
    if isinstance(source, str) and not (os.path.exists(source) or set(source) & set("./\\")):
        error = unknown("game", source, [CITYSCAPE, *names()])
        raise UnknownNameError(f"{error} Or give the path of a file.")
    return read_toml(source, newest=FORMAT)
