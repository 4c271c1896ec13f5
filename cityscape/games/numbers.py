"""A design's numbers: checked, named by their dotted paths, changed and compared."""

from collections.abc import Collection, Iterator, Mapping
from copy import deepcopy
from typing import Any, NamedTuple

from pydantic import BaseModel, ConfigDict

from cityscape.files.checking import DataError, fold_key, under
from cityscape.files.toml import value_text
from cityscape.names import unknown

Data = dict[str, Any]

_DEEPEST = 8


class Numbers(BaseModel):
    """A table of settings. It holds what TOML can: no value is None, and every key is text."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class SettingChange(NamedTuple):
    """A setting with two values. None stands for a design that does not have it."""

    title: str
    old: object
    new: object
    kind: str = "setting"

    def __str__(self) -> str:
        old, new = ("none" if it is None else value_text(it) for it in (self.old, self.new))
        return f"{self.title}: {old} → {new}"


class _Path(dict[str, Any]):
    """The rest of a dotted path. Unlike a table, it must lead to something that exists."""


def flat(data: Mapping[str, Any]) -> Data:
    """Each value by its path, as in ``units.car.power``."""
    values: Data = {}
    for key, value in data.items():
        if isinstance(value, Mapping):
            values |= {f"{key}.{path}": inner for path, inner in flat(value).items()}
        else:
            values[key] = value
    return values


def descriptions(settings: object, above: str = "") -> Iterator[tuple[str, str]]:
    """Each value's path, with the description of the nearest field that has one."""
    if isinstance(settings, BaseModel):
        fields = type(settings).model_fields.items()
        parts = [(name, getattr(settings, name), it.description or above) for name, it in fields]
    elif isinstance(settings, Mapping):
        parts = [(str(key), value, above) for key, value in settings.items()]
    else:
        return
    for name, value, words in parts:
        if isinstance(value, BaseModel | Mapping):
            yield from ((f"{name}.{path}", it) for path, it in descriptions(value, words))
        else:
            yield name, words


def proper_path(paths: Collection[str], typed: str) -> str:
    if typed in paths:
        return typed
    folded = {fold_key(path): path for path in paths}
    if fold_key(typed) not in folded:
        raise unknown("setting", typed, paths)
    return folded[fold_key(typed)]


def merged(data: Data, changes: Mapping[str, Any]) -> Data:
    """``data`` with changes, given by dotted paths or as tables. Only a table can add an entry."""
    result = deepcopy(data)
    _merge(result, changes, ())
    return result


def _merge(table: Data, changes: Mapping[str, Any], above: tuple[str, ...]) -> None:
    if len(above) > _DEEPEST:
        raise DataError("These tables are nested deeper than any setting.")
    for typed, value in changes.items():
        keys = {fold_key(key): key for key in table}
        head, dot, rest = str(typed).partition(".")
        if dot and fold_key(typed) not in keys:
            typed, value = head, _Path({rest: value})
        key = keys.get(fold_key(typed), str(typed))
        with under(typed):
            if isinstance(table.get(key), dict) and isinstance(value, Mapping):
                _merge(table[key], value, (*above, key))
            elif key in table or (above and not isinstance(changes, _Path)):
                table[key] = _plain(value, len(above))
            else:
                raise unknown("setting", key, table)


def _plain(value: object, depth: int) -> object:
    if not isinstance(value, Mapping):
        return value
    if depth > _DEEPEST:
        raise DataError("These tables are nested deeper than any setting.")
    return {str(key): _plain(inner, depth + 1) for key, inner in value.items()}


def differences(old: Data, new: Data) -> list[SettingChange]:
    before, after = flat(old), flat(new)
    found = (SettingChange(path, before.get(path), after.get(path)) for path in before | after)
    return [it for it in found if it.old != it.new]
