"""The one reader and writer of spreadsheets: CSV and xlsx, as people really keep them."""

import io
import os
import re
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

from cityscape.errors import CityscapeError, FileError
from cityscape.names import either, fold, quote
from cityscape.rules import sheet_csv
from cityscape.rules.files import read_bytes, write_atomically
from cityscape.rules.sheet_cells import LARGEST_SHEET, LARGEST_UNZIPPED, Dated, Line, filled

__all__ = [
    "LARGEST_SHEET",
    "MIME",
    "Dated",
    "Row",
    "Sheet",
    "column_key",
    "parse_sheet",
    "read_sheet",
    "refuse_date",
    "sheet_bytes",
    "write_sheet",
]

MIME = {
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
_LATEST_HEADER = 50
_OLD_WORKBOOK = b"\xd0\xcf\x11\xe0"

# Each column that the caller knows, with the other titles that people give it.
Columns = Mapping[str, Sequence[str]]


@dataclass(frozen=True)
class Row:
    """A row's cells by column, exactly as saved, and its number as a spreadsheet shows it."""

    source: str
    number: int
    cells: Mapping[str, str]

    def __getitem__(self, column: str) -> str:
        """A cell without the spaces around it. A column that the sheet lacks is blank."""
        cell = self.cells.get(column, "")
        return type(cell)(cell.strip())

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Turn an error inside into a ``FileError`` that names the file and this row."""
        try:
            yield
        except CityscapeError as error:
            raise FileError(f"{self.source}, row {self.number}: {error}") from None


@dataclass(frozen=True)
class Sheet:
    """Known columns go by the caller's names, and any others by their own titles."""

    source: str
    columns: tuple[str, ...]
    rows: tuple[Row, ...]


def refuse_date(cell: str, example: str) -> None:
    """Refuse a cell that a spreadsheet turned into a date. ``example`` would have been safe."""
    if isinstance(cell, Dated):
        raise CityscapeError(
            f"{quote(cell)} is a date or a time: a spreadsheet has probably changed what was "
            f"typed. Type it again like {example!r}, or format the column as text first."
        )


def column_key(title: str) -> str:
    """The form in which titles compare: letter case, spacing and joining marks are free."""
    return re.sub(r"[-_.:'*]", "", fold(title)) or title.strip()


def read_sheet(
    path: str | os.PathLike[str], columns: Columns, required: Sequence[str] = ()
) -> Sheet:
    """A CSV or xlsx file. Its header is the row that names most of the ``columns``."""
    return parse_sheet(read_bytes(path, limit=LARGEST_SHEET), str(path), columns, required)


def parse_sheet(
    content: bytes, source: str, columns: Columns, required: Sequence[str] = ()
) -> Sheet:
    """As ``read_sheet``, for an upload. ``source`` names it in errors."""
    if len(content) > LARGEST_SHEET:
        raise FileError(f"{source} is too large. The limit is {LARGEST_SHEET:,} bytes.")
    (number, titles), lines = _find_header(_readings(content, source), source, columns)
    while not titles[-1].strip():
        titles = titles[:-1]
    with Row(source, number, {}).blamed():
        names = _name_columns(titles, columns)
        if missing := [name for name in required if name not in names]:
            raise CityscapeError(
                f"there is no column {either(map(repr, missing))}. The header has "
                f"{either(map(quote, names[:20]), 'and')}."
            )
    body = []
    for number, cells in lines:
        if stray := next((cell for cell in cells[len(names) :] if cell.strip()), ""):
            raise FileError(
                f"{source}, row {number}: it has more cells than the header's {len(names)}, so "
                f"{quote(stray)} has no column. Give the column a title, or put quotes around "
                "a cell that holds the separator."
            )
        body.append((number, cells + [""] * (len(names) - len(cells))))
    used = {
        name: place
        for place, name in enumerate(names)
        if titles[place].strip() or any(cells[place].strip() for _, cells in body)
    }
    rows = (
        Row(source, number, {name: cells[place] for name, place in used.items()})
        for number, cells in body
    )
    return Sheet(source, tuple(used), tuple(rows))


def _readings(content: bytes, source: str) -> Sequence[Iterable[Line]]:
    """Each way to read the file. Its contents tell the kind, since its name may be wrong."""
    if content.startswith(_OLD_WORKBOOK):
        raise FileError(f"{source} is an old or locked Excel file. Save it as xlsx or CSV.")
    if content.startswith(b"PK\x03\x04"):
        from cityscape.rules import sheet_xlsx

        return sheet_xlsx.readings(content, source)
    return [filled(lines, source) for lines in sheet_csv.readings(content, source)]


def _find_header(
    readings: Sequence[Iterable[Line]], source: str, columns: Columns
) -> tuple[Line, Iterator[Line]]:
    """The first row that names most known columns, under any reading, and the rows after it."""
    known = {column_key(title): name for name in columns for title in (name, *columns[name])}
    most, found, first = 0, None, None
    errors = []
    for reading in map(iter, readings):
        top: list[Line] = []
        error = None
        try:
            for line in islice(reading, _LATEST_HEADER):
                top.append(line)
        except FileError as raised:  # It matters only if this reading is the right one.
            errors.append(error := raised)
        first = first or next(iter(top), None)
        for place, (_, cells) in enumerate(top):
            count = len({known.get(column_key(cell[:100])) for cell in cells} - {None})
            if count > most:
                most, found = count, (top[place], chain(top[place + 1 :], reading), error)
    if found is not None:
        header, rest, error = found
        if error is not None:
            raise error
        return header, rest
    if errors and len(errors) == len(readings):
        raise errors[0]
    if first is None:
        raise FileError(f"{source} is empty.")
    raise FileError(
        f"{source}, row {first[0]}: no header was found at or under {quote(', '.join(first[1]))}. "
        f"Add a row of titles, such as {either(list(columns)[:5], 'and')}."
    )


def _name_columns(titles: Sequence[str], columns: Columns) -> list[str]:
    names = [title.strip() or f"column {_letter(place)}" for place, title in enumerate(titles)]
    places: dict[str, int] = {}
    for place, name in enumerate(names):
        if (first := places.setdefault(column_key(name), place)) != place:
            raise CityscapeError(
                f"columns {_letter(first)} and {_letter(place)} are both titled {quote(name)}. "
                "Rename or remove one."
            )
    for name, others in columns.items():
        # A column's own name comes first, and leaves its other titles free for the user's use.
        keys = [key for key in map(column_key, (name, *others)) if key in places]
        if keys:
            names[places.pop(keys[0])] = name
    return names


def _letter(place: int) -> str:
    return (_letter(place // 26 - 1) if place >= 26 else "") + chr(ord("A") + place % 26)


def sheet_bytes(
    name: str | os.PathLike[str], columns: Sequence[str], rows: Iterable[Sequence[str]]
) -> bytes:
    """The contents of a ``.csv`` or ``.xlsx`` file, which reads back as the same text.

    Every line break reads back as ``\\n``. What could not be read back is refused.
    """
    kind = Path(name).suffix.lower().lstrip(".")
    if kind not in MIME:
        raise FileError(f"{name}: end the name with .csv or .xlsx.")
    lines = [[type(it)(re.sub("\r\n?", "\n", it)) for it in cells] for cells in (columns, *rows)]
    with Row(str(name), 1, {}).blamed():
        _name_columns(columns, {})
    for number, cells in filled(enumerate(lines, start=1), str(name)):
        if re.search("[\0\ud800-\udfff]", "".join(cells)):
            raise FileError(f"{name}, row {number}: a cell holds a character that is not text.")
    if kind == "csv":
        content = sheet_csv.encode(lines)
    else:
        from cityscape.rules import sheet_xlsx

        content = sheet_xlsx.encode(lines)
    unzipped = 0
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(io.BytesIO(content)) as archive:
        unzipped = sum(part.file_size for part in archive.infolist())
    if len(content) > LARGEST_SHEET or unzipped > LARGEST_UNZIPPED:
        raise FileError(
            f"{name} would be too large to read back. The limit is {LARGEST_SHEET:,} bytes, "
            f"and {LARGEST_UNZIPPED:,} unzipped."
        )
    return content


def write_sheet(
    path: str | os.PathLike[str], columns: Sequence[str], rows: Iterable[Sequence[str]]
) -> None:
    """Write a ``.csv`` or ``.xlsx`` file, whole or not at all."""
    write_atomically(path, sheet_bytes(path, columns, rows))
