"""Open the file of a scenario of any game."""

import os
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from cityscape.errors import FileError
from cityscape.files.checking import fold_key
from cityscape.files.decoding import decode
from cityscape.files.disk import find_file, packaged, read_bytes
from cityscape.files.toml import Document, parse_toml
from cityscape.names import quote
from cityscape.play.script import FORMAT, LARGEST_FILE, MOST_BRANCHES, MOST_STEPS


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
    return read


def open_file(name_or_path: str | os.PathLike[str]) -> tuple[Document, Path]:
    """A shipped scenario or a file, and the folder that it is in."""
    path = find_file("scenario", name_or_path, shipped(), "quickstart")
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
    return {path.stem: path for path in sorted(packaged("scenarios").glob("*.toml"))}
