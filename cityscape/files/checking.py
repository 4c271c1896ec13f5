"""A file's plain data: checked against a pydantic model, with a plain sentence for each fault."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Annotated, Any, TypeVar, get_args, get_origin

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError
from pydantic_core import ErrorDetails

from cityscape.errors import CityscapeError, FileError
from cityscape.names import either, fold, nearest, quote

Model = TypeVar("Model", bound=BaseModel)
# The keys that lead to a value in a file.
Keys = tuple[str | int, ...]
# A list of texts, of which a single one needs no brackets.
Texts = Annotated[list[str], BeforeValidator(lambda it: [it] if isinstance(it, str) else it)]

_WANTED = {
    "int": "a whole number",
    "float": "a number",
    "bool": "true or false",
    "string": "text in quotes",
    "list": "a list in square brackets",
    "tuple": "a list in square brackets",
    "dict": "a table",
    "model": "a table",
}


class FilePart(BaseModel):
    """A file or a table in it, which may hold only the keys that its class names."""

    model_config = ConfigDict(extra="forbid", defer_build=True)


class DataError(CityscapeError):
    """A value that cannot be used. ``keys`` lead to it, so that its line can be found."""

    def __init__(self, message: str, keys: Keys = ()) -> None:
        super().__init__(message)
        self.keys = keys


@contextmanager
def under(*keys: str | int, label: str = "") -> Iterator[None]:
    """Note on any error raised inside which key it is about, and start it with ``label``."""
    try:
        yield
    except CityscapeError as error:
        error.__dict__["keys"] = (*keys, *getattr(error, "keys", ()))
        if label:
            error.args = (f"{label}: {error}",)
        raise


def check_format(data: dict[str, Any], newest: int) -> None:
    """Refuse data from a later version before its unknown keys can confuse the matter."""
    for key, number in data.items():
        if fold_key(key) != "format":
            continue
        with under(key):
            if not re.fullmatch(r"[1-9][0-9]{0,8}(\.0)?", str(number)):
                raise FileError(f"format must be a whole number such as 1, not {quote(number)}.")
            if float(number) > newest:
                raise FileError(
                    f"This is format {number}, from a newer version of Cityscape. This version "
                    f"reads up to format {newest}: update it."
                )


def fold_key(key: object) -> str:
    """The form in which keys compare: ``Dice Cap``, ``dice-cap`` and ``dice_cap`` are one."""
    return re.sub("[-_]", "", fold(str(key))).replace("center", "centre")


def check(model: type[Model], data: object, *, noun: str = "key") -> Model:
    """``data`` as a ``model``. Letter case is free in its keys and in its fixed words."""
    tidy = _tidy(model, data, noun)
    try:
        return model.model_validate(tidy)
    except ValidationError as error:
        raise _explained(model, tidy, error.errors()) from None


def known_keys(
    model: type[BaseModel], data: Mapping[str, Any], noun: str = "key"
) -> dict[str, Any]:
    """``data`` with its keys spelt as the model spells them. An unknown key is refused."""
    fields = {
        fold_key(field.alias or name): field.alias or name
        for name, field in model.model_fields.items()
    }
    tidy: dict[str, Any] = {}
    for key, value in data.items():
        name = fields.get(fold_key(key))
        if name is None and model.model_config.get("extra") == "forbid":
            near = nearest(str(key), fields.values())
            advice = f"Did you mean {near!r}?" if near else f"Choose {either(fields.values())}."
            raise DataError(f"Unknown {noun} {quote(key)}. {advice}", (key,))
        if name in tidy:
            raise DataError(f"{quote(name)} is given twice. Keep one.", (key,))
        tidy[name or key] = value
    return tidy


def changed_only(old: Mapping[str, Any], new: Mapping[str, Any]) -> dict[str, Any]:
    """What ``new`` has that ``old`` has not, table within table, as a variant's file lists it."""
    changes = {}
    for key, value in new.items():
        if isinstance(value, Mapping) and isinstance(old.get(key), Mapping):
            if inner := changed_only(old[key], value):
                changes[key] = inner
        elif old.get(key) != value:
            changes[key] = value
    return changes


def _options(kind: object) -> list[Any]:
    """The plain types and fixed words that an annotation allows."""
    origin = get_origin(kind)
    if origin is None or origin in {dict, list, tuple}:
        return [kind]
    return [option for argument in get_args(kind) for option in _options(argument)]


def _tidy(kind: object, data: object, noun: str = "key") -> object:
    options = _options(kind)
    for option in options:
        origin, inside = get_origin(option), get_args(option)
        if isinstance(data, Mapping) and isinstance(option, type) and issubclass(option, BaseModel):
            kinds = {f.alias or name: f.annotation for name, f in option.model_fields.items()}
            data = known_keys(option, data, noun)
            return {key: _tidy_at(key, kinds.get(key), value) for key, value in data.items()}
        if isinstance(data, Mapping) and origin is dict:
            return {key: _tidy_at(key, inside[1], value) for key, value in data.items()}
        if isinstance(data, list | tuple) and (origin is list or inside[1:] == (...,)):
            return [_tidy_at(at, inside[0], value) for at, value in enumerate(data)]
        if isinstance(data, str) and isinstance(option, str) and fold_key(data) == fold_key(option):
            return option
    # pydantic would read true as 1.
    if isinstance(data, bool) and int in options and bool not in options:
        return str(data).lower()
    return data


def _tidy_at(key: str | int, kind: object, data: object) -> object:
    with under(key):
        return _tidy(kind, data)


def _keys(data: object, error: ErrorDetails) -> Keys:
    """The error's place in the data, without pydantic's names for the arms of a union."""
    keys: list[str | int] = []
    for key in error["loc"]:
        if (isinstance(data, Mapping) and key in data) or (
            isinstance(data, list | tuple) and isinstance(key, int) and key < len(data)
        ):
            keys.append(key)
            data = data[key]  # type: ignore[index]
        elif error["type"] == "missing" and key == error["loc"][-1]:
            keys.append(key)
    return tuple(keys)


def _explained(model: type[BaseModel], data: object, errors: list[ErrorDetails]) -> DataError:
    keys = _keys(data, errors[0])
    here = [error for error in errors if _keys(data, error) == keys]
    first = here[0]
    name = ".".join(key for key in keys if isinstance(key, str)) or "The data"
    if keys and isinstance(keys[-1], int):
        name = f"Item {keys[-1] + 1} of {name}"
    if first["type"] == "missing":
        return DataError(f"{name} is missing.", keys)
    if first["type"] == "value_error":
        return DataError(f"{name}: {first['ctx']['error']}.".replace("..", "."), keys)
    wanted = " or ".join(dict.fromkeys(_wanted(error) for error in here))
    message = f"{name} must be {wanted}, not {_shown(first['input'])}."
    if len(keys) == 1 and (field := model.model_fields.get(str(keys[0]))) and field.description:
        message += f" ({field.description})"
    return DataError(message, keys)


def _wanted(error: ErrorDetails) -> str:
    kind, context = error["type"], error.get("ctx", {})
    if kind in {"literal_error", "enum"}:
        return str(context["expected"])
    for bound, wording in (
        ("ge", "at least {}"),
        ("gt", "above {}"),
        ("le", "at most {}"),
        ("lt", "below {}"),
        ("max_length", "of length {} or less"),
        ("min_length", "of length {} or more"),
    ):
        if bound in context:
            return wording.format(context[bound])
    return _WANTED.get(kind.split("_")[0], error["msg"].removeprefix("Input should be "))


def _shown(value: object) -> str:
    if isinstance(value, str):
        return quote(value)
    try:
        return quote(json.dumps(value, ensure_ascii=False))[1:-1]
    except (TypeError, ValueError, RecursionError):
        return f"a value of type {type(value).__name__}"
