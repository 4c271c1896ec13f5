"""What CSV and xlsx sheets share: their limits, and cells that a spreadsheet took for dates."""

import re
from collections.abc import Iterable, Iterator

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
