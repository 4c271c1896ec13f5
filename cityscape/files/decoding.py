"""From a file's bytes to its text. chardet names the encoding, and the user hears of a guess."""

import codecs
import re
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import islice
from typing import NamedTuple

from cityscape.errors import CityscapeError, FileError
from cityscape.names import either, quote

_UNICODE = (
    *("ascii", "utf-8", "utf-8-sig"),
    *("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
)
# What spreadsheets and editors save when they do not save Unicode.
GUESSED = {
    "cp1252": "Windows-1252 (Western)",
    "cp1250": "Windows-1250 (Central European)",
    "cp1251": "Windows-1251 (Cyrillic)",
    "mac-roman": "Mac Roman",
    "cp932": "Shift JIS (Japanese)",
    "gb18030": "GB18030 (Chinese)",
}
_MOST_WORDS = 8
_ACCENTED = re.compile(r"[A-Za-z0-9]{0,20}[^\0-\x7f][^\0-/:-@\[-`{-\x7f]{0,20}")


class Decoded(NamedTuple):
    """``doubt`` tells the user of an encoding that was guessed. It is empty for any other."""

    text: str
    encoding: str
    doubt: str


class _Reading(NamedTuple):
    encoding: str | None = None
    remark: Callable[[str], object] = warnings.warn
    advice: str = "pass its encoding, as in encoding={!r}"


_reading = ContextVar("reading", default=_Reading())  # noqa: B039


@contextmanager
def reading(
    encoding: str | None = None,
    remark: Callable[[str], object] | None = None,
    advice: str | None = None,
) -> Iterator[None]:
    """Inside, files that are not Unicode are in ``encoding``, or ``remark`` hears of the guess.

    It is a context since one file leads to others, as a scenario does to its ruleset. ``advice``
    says how this user names an encoding, with ``{}`` for one. What is left out stays as it was.
    """
    outer = _reading.get()
    named = outer.encoding if encoding is None else _codec(encoding)
    token = _reading.set(_Reading(named, remark or outer.remark, advice or outer.advice))
    try:
        yield
    finally:
        _reading.reset(token)


def _codec(name: str) -> str:
    try:
        codec = codecs.lookup(name).name
        _detect(b"", codec)
    except (LookupError, TypeError, ValueError):
        raise CityscapeError(
            f"Unknown encoding {quote(name)}. Name one such as {either(GUESSED)}."
        ) from None
    return codec


def _detect(content: bytes, named: str | None) -> str | None:
    import chardet

    return chardet.detect(
        content,
        max_bytes=len(content) + 1,
        compat_names=False,
        include_encodings=(*_UNICODE, *([named] if named else GUESSED)),
        no_match_encoding=named or "cp1252",
    )["encoding"]


def decoded(content: bytes, source: str) -> Decoded:
    """A file's text, with plain line ends and never empty, and how it was read."""
    named, _, advice = _reading.get()
    encoding = _detect(content, named) or named
    try:
        text = content.decode(encoding) if encoding else "\0"
    except UnicodeDecodeError as error:
        line = content[: error.start].decode(str(encoding), "replace").count("\n") + 1
        raise FileError(
            f"{source}, line {line}: the file is cut short, or is not {encoding} text."
        ) from None
    text = re.sub("\r+\n|\r", "\n", text).lstrip("\ufeff").removesuffix("\x1a")
    if not encoding or "\0" in text:
        raise FileError(f"{source} is not a text file. Save it as plain text, in UTF-8.")
    if not text.strip():
        raise FileError(f"{source} is empty.")
    doubt = ""
    if not named and encoding in GUESSED and not text.isascii():
        other = next(it for it in GUESSED if it != encoding)
        doubt = (
            f"{source} is not Unicode, and was read as {GUESSED[encoding]}: {accented(text)}. "
            f"If that is wrong, {advice.format(other)}."
        )
    return Decoded(text, encoding, doubt)


def decode(content: bytes, source: str) -> str:
    """Only the text. A guess is a warning, or is told to the ``remark`` of ``reading``."""
    text, _, doubt = decoded(content, source)
    if doubt:
        _reading.get().remark(doubt)
    return text


def accented(text: str) -> str:
    """The first few words that another encoding would spell differently."""
    words = list(dict.fromkeys(it[0] for it in islice(_ACCENTED.finditer(text), 1000)))
    return ", ".join(words[:_MOST_WORDS]) + ", …" * (len(words) > _MOST_WORDS)
