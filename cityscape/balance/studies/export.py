"""A study's tables as plain data and as one sheet."""

import math
from typing import Any

import pandas as pd

from cityscape.balance.studies.tables import COLUMNS, Tables
from cityscape.files.sheets.cells import Number


def records(table: pd.DataFrame) -> list[dict[str, Any]]:
    """The rows, fit for JSON: a missing number is None."""
    return [
        {str(key): None if _missing(value) else value for key, value in row.items()}
        for row in table.reset_index().to_dict("records")
    ]


def _missing(value: object) -> bool:
    return isinstance(value, float) and math.isnan(value)


def _cell(value: object) -> str:
    if _missing(value):
        return ""
    if isinstance(value, int | float):
        return Number(f"{round(value, 6) + 0.0:.12g}")
    return str(value)


def sheet(tables: Tables) -> tuple[list[str], list[list[str]]]:
    """Every table's rows under one header. ``column`` is a two-way table's second label."""
    names = list(dict.fromkeys([*COLUMNS, *(name for it in tables.values() for name in it)]))
    rows = []
    for title, table in tables.items():
        for key, row in zip(table.index, table.to_dict("records"), strict=True):
            labels = key if table.index.nlevels > 1 else (key, "")
            rows.append([title, *map(str, labels), *(_cell(row.get(name, "")) for name in names)])
    return ["table", "row", "column", *map(str, names)], rows
