"""A study's inputs as people type them, on the command line or in the dashboard."""

import re
from collections.abc import Iterable

from cityscape.errors import CityscapeError
from cityscape.files.toml import read_value
from cityscape.names import quote

# More than a sweep takes, so that a huge range is refused without being listed.
_WIDEST_RANGE = 100


def read_values(text: str) -> list[object]:
    """``2, 3, never``, or ``2..5``, or ``[3, 3], [4, 4]``."""
    values: list[object] = []
    for part in re.findall(r"\[[^\]]*\]|[^,;\s][^,;]*", text):
        if span := re.fullmatch(r"(\d{1,9}) *(?:\.\.\.?|[-–]|to) *(\d{1,9})", part.strip()):
            low, high = sorted(map(int, span.groups()))
            values += range(low, high + 1)[:_WIDEST_RANGE]
        elif re.fullmatch(r"[\d ]+", part):
            values += map(read_value, part.split())
        else:
            values.append(read_value(part))
    return values


def read_assignments(words: Iterable[str]) -> dict[str, str]:
    """Each ``dice_cap=5`` as a name and its text."""
    settings: dict[str, str] = {}
    for word in words:
        name, equals, text = word.partition("=")
        if not (equals and name.strip() and text.strip()):
            raise CityscapeError(f"Write a setting as dice_cap=5, not {quote(word)}.")
        if name.strip() in settings:
            raise CityscapeError(f"{name.strip()} is named twice. Name each setting once.")
        settings[name.strip()] = text
    return settings


def read_games(text: str) -> int:
    """``2000``, ``2,000`` or ``2 000``."""
    if not re.fullmatch(r"\d{1,12}|\d{1,3}([,. _]\d{3}){1,3}", text.strip()):
        raise CityscapeError(f"Games is a whole number such as 2,000, not {quote(text)}.")
    return int(re.sub(r"\D", "", text))


def read_seed(text: str) -> int:
    if not re.fullmatch(r"\d{1,18}", text.strip()):
        raise CityscapeError(f"The seed is a whole number such as 7, not {quote(text)}.")
    return int(text)
