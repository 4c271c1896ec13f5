"""Plain data as TOML. A game is saved after every move, which tomlkit is too slow for."""

import json
import re
from collections.abc import Mapping

_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")
# TOML forbids a raw DEL, and readers tidy no-break spaces away or split lines at the others.
_ESCAPED = re.compile("[\x7f-\xa0\u2028\u2029]")
_HALF_A_CHARACTER = re.compile("[\ud800-\udfff]")
_encode = json.JSONEncoder(ensure_ascii=False).encode


def value_text(value: object) -> str:
    """Text, a whole number, true or false, or a list or table of those, on one line."""
    if isinstance(value, str):
        text = _HALF_A_CHARACTER.sub("\ufffd", _encode(value))
        return _ESCAPED.sub(lambda found: f"\\u{ord(found[0]):04x}", text)
    if isinstance(value, Mapping):
        return f"{{ {', '.join(pairs(value))} }}" if value else "{}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(value_text, value))}]"
    return _encode(value)


def key_text(key: str) -> str:
    return key if _BARE_KEY.fullmatch(key) else value_text(key)


def pairs(data: Mapping[str, object]) -> list[str]:
    return [f"{key_text(k)} = {value_text(v)}" for k, v in data.items() if v is not None]


def table_lines(name: str, data: Mapping[str, object]) -> list[str]:
    """``[name]``, with a table of its own for each table in it."""
    inner = {key: value for key, value in data.items() if isinstance(value, Mapping)}
    lines = ["", f"[{name}]", *pairs({k: v for k, v in data.items() if k not in inner})]
    for key, table in inner.items():
        lines += ["", f"[{name}.{key_text(key)}]", *pairs(table)]
    return lines
