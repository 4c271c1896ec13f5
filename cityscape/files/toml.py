"""The one reader and writer of TOML. An error names the line, and a file is laid out for people."""

import os
import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile
from typing import Any

import tomlkit

from cityscape.errors import CityscapeError, FileError
from cityscape.files.checking import Keys, Model, check, check_format, fold_key
from cityscape.files.disk import BACKSLASH_ADVICE, read_text
from cityscape.names import quote

_KEY = re.compile(r"""\"([^"]*)"|'([^']*)'|([^\s.=\[\]{},"'#]+)""")
_TOKEN = re.compile(
    r'''"""(?:[^\\]|\\.)*?"{3,5}|"(?:[^"\\]|\\.)*+"'''
    r"""|'''.*?'{3,5}|'[^']*'|#[^\n]*|[\w+.-][\w+.: -]*|\S""",
    re.S,
)
# Readers tidy no-break spaces away, or split lines at the others.
_ESCAPED = re.compile("[\x80-\xa0\u2028\u2029]")
_HALF_A_CHARACTER = re.compile("[\ud800-\udfff]")


@dataclass(frozen=True)
class Document:
    """A TOML file that has been read. Errors about its values name the file and the line."""

    source: str
    text: str
    data: dict[str, Any]

    def check(self, model: type[Model]) -> Model:
        """The file's data as a ``model``."""
        with self.blamed():
            return check(model, self.data)

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Turn an error inside into a ``FileError``, at the line of the keys that it carries."""
        try:
            yield
        except CityscapeError as error:
            line = self.line(getattr(error, "keys", ()))
            place = f"{self.source}, line {line}" if line else self.source
            raise FileError(f"{place}: {error}") from None

    def line(self, keys: Keys) -> int | None:
        """The line of the value that ``keys`` lead to, or of the nearest table that holds it."""
        wanted = tuple(fold_key(key) if isinstance(key, str) else key for key in keys)
        best, depth = None, 0
        for here, offset in _Places(self.text):
            shared = min(len(here), len(wanted))
            if shared > depth and here[:shared] == wanted[:shared]:
                best, depth = offset, shared
        return None if best is None else self.text.count("\n", 0, best) + 1


class _Places:
    """The keys that lead to each table, value and item of a valid file, and where it starts.

    Neither tomllib nor tomlkit keeps a value's place.
    """

    def __init__(self, text: str) -> None:
        self._tokens = (it for it in _TOKEN.finditer(text) if it[0][0] != "#")

    def __iter__(self) -> Iterator[tuple[Keys, int]]:
        table: Keys = ()
        items: dict[Keys, int] = {}
        for first in self._tokens:
            if first[0] != "[":
                yield from self._pair(first, table)
                continue
            second, table = next(self._tokens), ()
            *above, name = self._key(second, "]")
            for key in above:
                table += (key, items[*table, key]) if (*table, key) in items else (key,)
            table += (name,)
            if second[0] == "[":  # The next item of a list of tables.
                next(self._tokens)
                items[table] = items.get(table, -1) + 1
                table += (items[table],)
            yield table, first.start()

    def _until(self, *ends: str) -> Iterator[re.Match[str]]:
        return takewhile(lambda token: token[0] not in ends, self._tokens)

    def _key(self, first: re.Match[str], end: str) -> Keys:
        text = "".join(token[0] for token in (first, *self._until(end)))
        return tuple(fold_key("".join(groups)) for groups in _KEY.findall(text))

    def _pair(self, first: re.Match[str], table: Keys) -> Iterator[tuple[Keys, int]]:
        keys = table + self._key(first, "=")
        return self._value(next(self._tokens), keys)

    def _value(self, first: re.Match[str], keys: Keys) -> Iterator[tuple[Keys, int]]:
        yield keys, first.start()
        if first[0] in ("[", "{"):
            for at, it in enumerate(it for it in self._until("]", "}") if it[0] != ","):
                yield from self._value(it, (*keys, at)) if first[0] == "[" else self._pair(it, keys)


def read_toml(path: str | os.PathLike[str], *, newest: int) -> Document:
    """A TOML file whose ``format`` is at most ``newest``. With none it is of format 1."""
    return parse_toml(read_text(path), str(path), newest=newest)


def parse_toml(text: str, source: str, *, newest: int) -> Document:
    """As ``read_toml``, for text that was pasted or uploaded. ``source`` names it in errors."""
    # Text pasted from a web page may have no-break spaces, and a code fence around it.
    text = re.sub(r"(?m)^[ \t\xa0]+|\xa0(?==)|(?<==)\xa0", lambda gap: " " * len(gap[0]), text)
    if fenced := re.fullmatch(r"(\s*)```\w*(\n.*\n)```\s*", text, re.S):
        text = fenced[1] + fenced[2]
    try:
        document = Document(source, text, tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        raise _not_toml(text, source, str(error)) from None
    except (RecursionError, ValueError):
        raise FileError(f"{source} holds a value too long or too deeply nested to read.") from None
    if not document.data:
        raise FileError(f"{source} is empty but for comments.")
    with document.blamed():
        check_format(document.data, newest)
    return document


def _not_toml(text: str, source: str, message: str) -> FileError:
    lines = text.rstrip().split("\n")
    cause, _, place = message.rpartition(" (at ")
    found = re.match(r"line (\d+)", place)
    number = min(int(found[1]), len(lines)) if found else len(lines)
    line = lines[number - 1]
    if re.search("[“”‘’]", re.sub(r'"[^"]*"', "", line)):
        advice = 'Use straight quotes (") around text.'
    elif "\\" in line and re.search("hex value|scaped|escape", cause):
        advice = f"{BACKSLASH_ADVICE} Or put the text in single quotes."
    elif "overwrite" in cause or "twice" in cause:
        advice = "This key or table is given twice. Keep one."
    elif re.search(r"=\s*(True|False|TRUE|FALSE|[Yy]es|[Nn]o)\s*(#|$)", line[:500]):
        advice = "Write true or false, in small letters."
    elif "Invalid value" in cause and re.search(r"=[\s\[]*[^\s\[\"']", line[:500]):
        advice = "Put text in quotes."
    elif not found:
        advice = "The file ends too soon: it is cut short, or a quote or bracket is not closed."
    elif "Expected '='" in cause or "Expected ']'" in cause:
        advice = 'Write key = value or [table], with quotes around a name such as "Open Fire".'
    else:
        advice = f"{cause}. Check its quotes, commas and brackets."
    return FileError(f"{source}, line {number}: cannot read {quote(line)}. {advice}")


def read_value(text: str) -> object:
    """One value as a file has it, or else as a bare word."""
    text = text.strip()
    try:
        typed = text.lower() if text.lower() in ("true", "false") else text
        return tomllib.loads(f"value = {typed}")["value"]
    except (ValueError, RecursionError):
        if text.startswith("[") and text.endswith("]"):
            return [read_value(word) for word in re.findall(r"[^\s,\[\]]+", text)]
        return text


def comments(path: str | os.PathLike[str], table: str) -> dict[str, str]:
    """The comment beside each key of a table, which is empty if it has none."""
    found = tomlkit.parse(read_text(path)).get(table, {})
    return {key: found.item(key).trivia.comment.lstrip("# ") for key in found}


class Inline(dict[str, Any]):
    """A table to write on one line, and not under a header."""


class Stacked(list[Any]):
    """A list to write with a line for each item."""


def dumps(data: Mapping[str, Any], *, depth: int = 99) -> str:
    """A file's text. None is left out, and a table more than ``depth`` deep is on one line."""
    return "".join(f"{line}\n" for line in _lines(data, (), depth))


def _lines(data: Mapping[str, Any], path: tuple[str, ...], depth: int) -> Iterator[str]:
    tables = {
        key: value
        for key, value in data.items()
        if isinstance(value, Mapping) and not isinstance(value, Inline) and len(path) < depth
    }
    pairs = _pairs({key: value for key, value in data.items() if key not in tables})
    if path and (pairs or not tables):
        yield f"\n[{'.'.join(map(_key_text, path))}]"
    yield from pairs
    for key, table in tables.items():
        yield from _lines(table, (*path, key), depth)


def _pairs(data: Mapping[str, Any]) -> list[str]:
    return [f"{_key_text(key)} = {value_text(it)}" for key, it in data.items() if it is not None]


def value_text(value: object) -> str:
    """One value as a file has it."""
    if isinstance(value, Mapping):
        return f"{{ {', '.join(_pairs(value))} }}" if value else "{}"
    if isinstance(value, Stacked):
        return "\n".join(["[", *(f"    {value_text(item)}," for item in value), "]"])
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(value_text, value))}]"
    return _spelt(value)


# A game is saved after every move. tomlkit takes twenty times as long to build a whole document,
# so it only spells the keys and the plain values, each once.
@lru_cache(maxsize=20_000, typed=True)
def _spelt(value: Any) -> str:
    return _safe(tomlkit.item(value).as_string())


@lru_cache(maxsize=20_000)
def _key_text(key: str) -> str:
    return _safe(tomlkit.key(key).as_string())


def _safe(text: str) -> str:
    text = _HALF_A_CHARACTER.sub("\ufffd", text)
    return _ESCAPED.sub(lambda found: f"\\u{ord(found[0]):04x}", text)
