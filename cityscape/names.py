"""Names and numbers as people type them, and as a sentence gives them back."""

import difflib
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from numbers import Integral
from typing import TypeVar

from cityscape.errors import CityscapeError, UnknownNameError

T = TypeVar("T")

_MOST_LISTED = 30
_LONGEST_QUOTE = 60

# The classes that MathJax 2 and 3 pass over.
NO_MATHS = "tex2jax_ignore mathjax_ignore"


def fold(name: str) -> str:
    """The form in which names compare: Unicode form, letter case and spacing are free."""
    return _remembered(name) if len(name) <= _LONGEST_QUOTE else _folded(name)


def _folded(name: str) -> str:
    text = unicodedata.normalize("NFKC", name).casefold().replace("\u2019", "'")
    return "".join(c for c in text if not c.isspace() and unicodedata.category(c) != "Cf")


# Building a ruleset folds the same few hundred names thousands of times.
_remembered = lru_cache(maxsize=8192)(_folded)


def quote(text: object) -> str:
    """A user's text for an error message, cut short if it is long."""
    shown = str(text).strip()
    return repr(shown if len(shown) <= _LONGEST_QUOTE else shown[:_LONGEST_QUOTE] + "…")


def either(options: Iterable[object], word: str = "or") -> str:
    """A list as a sentence has it: ``1, 3 or 4``."""
    items = [str(option) for option in options]
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} {word} {items[-1]}"


def some(items: Sequence[object], most: int = 200) -> str:
    """A list for a sentence. Two or more past the first ``most`` are only counted."""
    more = len(items) - most
    return either([*items[:most], f"{more:,} more"] if more > 1 else items, "and")


def counted(count: int, noun: str) -> str:
    """``1 game`` or ``2,000 games``."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def nearest(name: str, known: Iterable[str]) -> str | None:
    """The known name that ``name`` most likely misspells, if any is close."""
    folded = {fold(option): option for option in known}
    typed = fold(name[:200])
    close = difflib.get_close_matches(typed, folded, n=1, cutoff=0.6)
    if not close and len(typed) >= 3:
        close = [option for option in folded if typed in option]
    return folded[close[0]] if close else None


def unknown(kind: str, name: str, known: Iterable[str]) -> UnknownNameError:
    """The error for a name that is not among the ``known`` ones."""
    options = list(known)
    message = f"Unknown {kind} {quote(name)}."
    if (near := nearest(name, options)) is not None:
        message += f" Did you mean {near!r}?"
    if 0 < len(options) <= _MOST_LISTED:
        message += f" Choose {either(options)}."
    return UnknownNameError(message)


def look_up(kind: str, name: str, known: Mapping[str, T]) -> T:
    """The value whose name matches loosely, or an error that offers the nearest name."""
    if name in known:
        return known[name]
    typed = fold(name)
    for option, value in known.items():
        if fold(option) == typed:
            return value
    raise unknown(kind, name, known)


def one_of(kind: str, name: object, known: Iterable[str]) -> str:
    """The proper spelling of a name that matches one of the ``known`` ones loosely."""
    return look_up(kind, str(name), {option: option for option in known})


def whole(what: str, value: object, lowest: int, highest: int) -> int:
    """A user's number, if it is whole and within limits."""
    if isinstance(value, Integral) and lowest <= int(value) <= highest:
        return int(value)
    raise CityscapeError(
        f"{what} must be a whole number from {lowest:,} to {highest:,}, not {quote(value)}."
    )


def literally(html: str) -> str:
    """HTML in which a notebook will not take a name such as ``$5 or $6`` for maths."""
    return f'<div class="{NO_MATHS}">{html}</div>'
