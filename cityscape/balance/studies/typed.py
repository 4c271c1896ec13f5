"""A study's inputs as people type them, on the command line or in the dashboard."""

import re
import tomllib

from cityscape.errors import CityscapeError
from cityscape.names import quote
from cityscape.rules import Ruleset

# More than a sweep takes, so that a huge range is refused without being listed.
_WIDEST_RANGE = 100


def read_value(text: str) -> object:
    """A setting's value as a ruleset file has it, or else as a bare word."""
    text = text.strip()
    try:
        typed = text.lower() if text.lower() in ("true", "false") else text
        return tomllib.loads(f"value = {typed}")["value"]
    except (ValueError, RecursionError):
        if text.startswith("[") and text.endswith("]"):
            return [read_value(word) for word in re.findall(r"[^\s,\[\]]+", text)]
        return text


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


def read_games(text: str) -> int:
    """``2000``, ``2,000`` or ``2 000``."""
    if not re.fullmatch(r"\d{1,12}|\d{1,3}([,. _]\d{3}){1,3}", text.strip()):
        raise CityscapeError(f"Games is a whole number such as 2,000, not {quote(text)}.")
    return int(re.sub(r"\D", "", text))


def around(rules: Ruleset, setting: str) -> list[object]:
    """Values worth trying for a setting, among them its own."""
    now = getattr(rules.settings, setting)
    schema = type(rules.settings).model_json_schema()["properties"][setting]
    near: list[object] = [now]
    if setting.endswith("layout"):
        near = list(rules.layouts)
    elif isinstance(now, bool):
        near = [False, True]
    elif isinstance(now, int):
        step = max(1, now // 5)
        near = [now - step, now, now + step]
    elif isinstance(now, tuple):
        near = [now[:-1], now]
    elif "enum" in schema:
        near = schema["enum"]
    elif "anyOf" in schema:
        near = [now, 1, 2, 3]
    return [value for value in near if _allowed(rules, setting, value)]


def _allowed(rules: Ruleset, setting: str, value: object) -> bool:
    try:
        rules.change(**{setting: value})
    except CityscapeError:
        return False
    return True
