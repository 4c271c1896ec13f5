"""Settings and seeds, to and from the text of a field."""

import re
from typing import Any

from cityscape.errors import CityscapeError
from cityscape.names import quote


def as_typed(value: object) -> str:
    if isinstance(value, list | tuple):
        return ", ".join(map(str, value))
    return str(value).lower() if isinstance(value, bool) else str(value)


def read_setting(text: str, schema: dict[str, Any]) -> object:
    text = text.strip()
    if schema.get("type") == "array":
        return [read_setting(word, {}) for word in re.findall(r"[^\s,;\[\]'\"]+", text)]
    if schema.get("type") == "boolean":
        return text == "true"
    if schema.get("type") == "string":
        return text
    return int(text) if re.fullmatch(r"[+-]?[0-9]{1,9}", text) else text.lower()


def read_seed(text: str) -> int:
    if not re.fullmatch(r"\d{1,18}", text.strip()):
        raise CityscapeError(f"The seed is a whole number such as 7, not {quote(text)}.")
    return int(text)
