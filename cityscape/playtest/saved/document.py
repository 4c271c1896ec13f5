"""Open the file of a scenario of any game, and find the line of a step in it."""

import os
import re
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from itertools import pairwise
from pathlib import Path

from cityscape.errors import FileError, UnknownNameError
from cityscape.files.checking import Keys, fold_key
from cityscape.files.decoding import decode
from cityscape.files.disk import read_bytes
from cityscape.files.toml import Document, parse_toml
from cityscape.names import fold, quote, unknown
from cityscape.play.script import FORMAT, LARGEST_FILE, MOST_BRANCHES, MOST_STEPS

_TOKEN = re.compile(
    r'''"""(?:[^\\]|\\.)*?"{3,5}|"(?:[^"\\]|\\.)*+"'''
    r"""|'''.*?'{3,5}|'[^']*'|#[^\n]*|[^\s]""",
    re.S,
)


class ScriptDocument(Document):
    """A game repeats its actions' texts, so a step is found by counting and not by its text."""

    def line(self, keys: Keys) -> int | None:
        for at, (key, index) in enumerate(pairwise(keys)):
            if key == "steps" and isinstance(index, int):
                start = super().line(keys[: at + 1])
                return start and self._step_line(start, index)
        return super().line(keys)

    def _step_line(self, start: int, index: int) -> int:
        lines = self.text.split("\n")[start - 1 :]
        if lines[0].lstrip().startswith("[["):
            headers = [at for at, line in enumerate(lines) if fold(line) == fold(lines[0])]
            return start + headers[min(index, len(headers) - 1)]
        rest, depth, commas = "\n".join(lines), 0, 0
        for token in _TOKEN.finditer(rest):
            if depth == 1 and commas == index and token[0][0] != "#":
                return start + rest.count("\n", 0, token.start())
            depth += (token[0] in ("[", "{")) - (token[0] in ("]", "}"))
            commas += depth == 1 and token[0] == ","
        return start


def open_document(content: str | bytes, source: str) -> Document:
    """A file's contents, however they were saved, unless they are too large or cut short."""
    if not isinstance(content, str | bytes | bytearray | memoryview):
        raise FileError(f"{source}: give the file's text or bytes, not {quote(content)}.")
    raw = content.encode(errors="replace") if isinstance(content, str) else bytes(content)
    if len(raw) > LARGEST_FILE:
        raise FileError(f"{source} is too large. The limit is {LARGEST_FILE:,} bytes.")
    read = parse_toml(decode(raw, source), source, newest=FORMAT)
    keys = {fold_key(key): value for key, value in read.data.items()}
    if set(keys) == {"format"} or (keys.get("saved") is True and "end" not in keys):
        last = read.text.rstrip().count("\n") + 1
        cause = "a saved game closes with [end]" if "saved" in keys else "it holds no game"
        raise FileError(f"{source}, line {last}: the file is cut short: {cause}.")
    _check_size(source, keys)
    return ScriptDocument(read.source, read.text, read.data)


def open_file(name_or_path: str | os.PathLike[str]) -> tuple[Document, Path]:
    """A shipped scenario or a file, and the folder that it is in."""
    path = locate(name_or_path)
    return open_document(read_bytes(path, limit=LARGEST_FILE), str(path)), path.parent


def _check_size(source: str, data: Mapping[str, object]) -> None:
    """Before any step is looked at, so that the refusal is quick."""
    branches = data.get("branches")
    forks = list(branches.values()) if isinstance(branches, dict) else []
    steps = sum(
        len(value)
        for line in (data, *forks)
        if isinstance(line, dict)
        for key, value in line.items()
        if fold_key(key) == "steps" and isinstance(value, list)
    )
    for number, limit, things in (
        (steps, MOST_STEPS, "steps"),
        (len(forks), MOST_BRANCHES, "branches"),
    ):
        if number > limit:
            raise FileError(f"{source} has {number:,} {things}. The limit is {limit:,}.")


@cache
def shipped() -> Mapping[str, Path]:
    """The scenarios that come with the package, by name."""
    folder = Path(str(files("cityscape.data"))) / "scenarios"
    return {path.stem: path for path in sorted(folder.glob("*.toml"))}


def locate(source: object) -> Path:
    """The file of a shipped scenario's name, or of a path."""
    if isinstance(source, os.PathLike):
        return Path(source)
    if not isinstance(source, str):
        raise UnknownNameError(
            "A scenario is given by its name, such as 'quickstart', or its file."
        )
    for name, path in shipped().items():
        if fold_key(name) == fold_key(source):
            return path
    for spelling in (source, source.strip(), f"{source}.toml"):
        if os.path.isfile(os.path.expanduser(spelling)):
            return Path(spelling)
    if os.path.exists(source) or set(source) & set("./\\"):
        return Path(source)
    raise UnknownNameError(f"{unknown('scenario', source, shipped())} Or give the path of a file.")
