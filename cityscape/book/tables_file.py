"""A study's tables as a JSON file."""

import json
import math
from pathlib import Path
from typing import Any

import pandas as pd
from pydantic import BaseModel, ConfigDict

from cityscape.balance.studies.tables import Tables
from cityscape.errors import FileError
from cityscape.files.checking import check_format
from cityscape.files.disk import read_text, write_atomically
from cityscape.folder import make_folder

FORMAT = 1

_LARGEST_FILE = 50_000_000
_DIGITS = 6

Cell = bool | int | float | str | None


class _Table(BaseModel):
    model_config = ConfigDict(extra="forbid")

    attrs: dict[str, Cell | list[Cell]]
    index: dict[str, list[Cell]]
    columns: dict[str, list[Cell]]


class _File(BaseModel):
    model_config = ConfigDict(extra="forbid")

    format: int
    mark: str
    title: str
    tables: dict[str, _Table]


def _cell(value: object) -> object:
    if isinstance(value, float):
        return round(value, _DIGITS) + 0.0 if math.isfinite(value) else None
    return value


def to_data(tables: Tables) -> dict[str, Any]:
    return {
        title: {
            "attrs": dict(table.attrs),
            "index": {
                name: table.index.get_level_values(level).tolist()
                for level, name in enumerate(table.index.names)
            },
            "columns": {name: [*map(_cell, table[name].tolist())] for name in table.columns},
        }
        for title, table in tables.items()
    }


def _frame(table: _Table) -> pd.DataFrame:
    names, levels = list(table.index), list(table.index.values())
    index = pd.MultiIndex.from_arrays(levels, names=names)
    columns = {
        name: [math.nan if cell is None else cell for cell in cells]
        for name, cells in table.columns.items()
    }
    frame = pd.DataFrame(columns, index=index if names[1:] else index.get_level_values(0))
    frame.attrs.update(table.attrs.items())
    return frame


def rounded(tables: Tables) -> Tables:
    """As they would be read back, so that a first run shows the figures of every later one."""
    data = json.loads(json.dumps(to_data(tables)))
    return {title: _frame(_Table.model_validate(table)) for title, table in data.items()}


def write(path: Path, title: str, tables: Tables) -> None:
    data = {"format": FORMAT, "mark": path.stem, "title": title, "tables": to_data(tables)}
    make_folder(path.parent)
    write_atomically(path, json.dumps(data, ensure_ascii=False, separators=(",", ":")) + "\n")


def read(path: Path, mark: str) -> Tables | None:
    """The tables with that fingerprint. A missing or damaged file has none, to be played again."""
    try:
        data = json.loads(read_text(path, limit=_LARGEST_FILE))
    except (FileError, ValueError, RecursionError):
        return None
    try:
        check_format(data if isinstance(data, dict) else {}, FORMAT)
    except FileError as error:
        raise FileError(f"{path}: {error}") from None
    try:
        file = _File.model_validate(data)
        tables = {title: _frame(table) for title, table in file.tables.items()}
    except (ValueError, TypeError):
        return None
    return tables if file.mark == mark else None
