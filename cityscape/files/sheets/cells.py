"""What CSV and xlsx sheets share: their limits, their pages, and cells taken for dates."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from cityscape.errors import FileError

MOST_ROWS = 10_000
MOST_COLUMNS = 200
LONGEST_CELL = 32_767  # Excel's own limit
LARGEST_SHEET = 5_000_000
LARGEST_UNZIPPED = 20_000_000

# A row's number as a spreadsheet shows it, and its cells.
Line = tuple[int, list[str]]

_MONTH = r"(jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]{0,6}\.?"
_CLOCK = r"\d{1,2}:\d\d(:\d\d(\.\d+)?( ?[ap]m)?| ?[ap]m)"
_DAY = (
    r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-.]\d\d?[-.]\d{4}|\d\d?/\d\d?/\d\d(\d\d)?"
    rf"|\d\d?\.?[-/ ]?{_MONTH}([-/ ]\d{{2,4}})?|{_MONTH}[-/ ]\d{{1,4}}(,? \d{{4}})?"
    r"|\d\d?月\d\d?日"
)
_DATED = re.compile(rf"({_DAY})([ T]({_CLOCK}|\d\d?:\d\d))?|{_CLOCK}", re.I)


@dataclass
class SheetPage:
    """A worksheet, or a CSV file under one separator. ``lines`` are what the user sees.

    ``hidden_columns`` has the cells of each, by place and row. ``banners`` are the rows that hold
    just one merged cell, with the places that it spans.
    """

    lines: Iterable[Line]
    name: str = ""
    separator: str = ""
    hidden: bool = False
    hidden_rows: list[int] = field(default_factory=list)
    hidden_columns: dict[int, dict[int, str]] = field(default_factory=dict)
    banners: dict[int, range] = field(default_factory=dict)


@dataclass
class Edits:
    """Changes to a page. A row is its new cells by place, and a row's number is the old one.

    ``added`` has the rows that follow each row. A workbook takes them at its end instead, since
    moving rows would break the formulas that refer to them.
    """

    changed: dict[int, dict[int, str]] = field(default_factory=dict)
    removed: set[int] = field(default_factory=set)
    added: dict[int, list[dict[int, str]]] = field(default_factory=dict)


class Dated(str):
    """A cell that holds a date or a time, which is what spreadsheets make of ``12-11``.

    From xlsx it is in ISO form. From CSV it is the text as saved, such as ``11-Dec``.
    """


class Number(str):
    """A cell to write as a number. Any other is text, which a spreadsheet cannot sum or chart."""


def recognise(cell: str) -> str:
    """The same text, as ``Dated`` if it is how spreadsheets save a date or a time."""
    return Dated(cell) if len(cell) < 40 and _DATED.fullmatch(cell.strip()) else cell


def filled(lines: Iterable[Line], source: str) -> Iterator[Line]:
    """The lines that hold something, without their blank last cells, and within the limits."""
    count = 0
    for number, cells in lines:
        width = len(cells)
        while width and not cells[width - 1].strip():
            width -= 1
        if not width:
            continue
        count += 1
        if count > MOST_ROWS:
            raise FileError(f"{source}, row {number}: a sheet has at most {MOST_ROWS:,} rows.")
        if width > MOST_COLUMNS:
            raise FileError(f"{source}, row {number}: a sheet has at most {MOST_COLUMNS} columns.")
        if max(map(len, cells)) > LONGEST_CELL:
            raise FileError(
                f"{source}, row {number}: a cell has at most {LONGEST_CELL:,} characters."
            )
        yield number, cells[:MOST_COLUMNS]
