"""The one reader and writer of spreadsheets: CSV and xlsx, as people really keep them."""

import io
import os
import re
import zipfile
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from cityscape.errors import CityscapeError, FileError
from cityscape.files.decoding import decoded
from cityscape.files.disk import read_bytes, write_atomically
from cityscape.files.sheets import csv
from cityscape.files.sheets.cells import (
    LARGEST_SHEET,
    LARGEST_UNZIPPED,
    MOST_COLUMNS,
    MOST_ROWS,
    Dated,
    Edits,
    SheetPage,
    filled,
)
from cityscape.files.sheets.tables import (
    Columns,
    Header,
    SheetRow,
    SheetTable,
    column_key,
    find_header,
    listed_as,
    read_table,
)
from cityscape.folder import user_path
from cityscape.names import either, quote, some

MIME = {
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
_OLD_WORKBOOK = b"\xd0\xcf\x11\xe0"
_MOST_EXPLAINED = 100


class NoTableError(FileError):
    """The file is sound, but holds no table of the kind that was wanted."""


@dataclass(frozen=True)
class Spreadsheet:
    """The tables of a file. ``remarks`` tell what was guessed, and what was left out.

    ``doubt`` is the remark on an encoding that was guessed, if there is one.
    """

    source: str
    content: bytes
    tables: tuple[SheetTable, ...]
    remarks: tuple[str, ...]
    doubt: str

    @property
    def columns(self) -> tuple[str, ...]:
        """Known columns go by the caller's names, and any others by their own titles."""
        return tuple(dict.fromkeys(name for table in self.tables for name in table.places))

    @property
    def rows(self) -> tuple[SheetRow, ...]:
        return tuple(row for table in self.tables for row in table.rows)

    def read_rows(self, read: Callable[[SheetRow], object]) -> None:
        """Call ``read`` with each row, and then refuse all that it refused, in one error."""
        bad: list[tuple[SheetRow, str]] = []
        for row in self.rows:
            try:
                if row.fault:
                    raise CityscapeError(row.fault)
                read(row)
            except CityscapeError as error:
                bad.append((row, str(error)))
        if not bad:
            return
        lines = [f"{self.source}, {row.place}: {cause}" for row, cause in bad[:_MOST_EXPLAINED]]
        if rest := bad[_MOST_EXPLAINED:]:
            lines.append(f"The others are {some([row.place for row, _ in rest], MOST_ROWS)}.")
        if len(bad) > 1:
            lines.insert(0, f"{self.source} has {len(bad):,} bad rows, so nothing was read.")
        if len(self.tables) > 1:
            lines.append("To leave a worksheet out, hide it.")
        raise FileError("\n".join([*lines, self.doubt]).strip())


def refuse_date(cell: str, example: str) -> None:
    """Refuse a cell that a spreadsheet turned into a date. ``example`` would have been safe."""
    if isinstance(cell, Dated):
        raise CityscapeError(
            f"{quote(cell)} is a date or a time: a spreadsheet has probably changed what was "
            f"typed. Type it again like {example!r}, or format the column as text first."
        )


def is_workbook(content: bytes) -> bool:
    """A file's contents tell its kind, since its name may be wrong."""
    return content.startswith(b"PK\x03\x04")


def parse_sheet(
    content: bytes,
    source: str,
    columns: Columns,
    required: Sequence[str] = (),
    telling: Sequence[str] = (),
) -> Spreadsheet:
    """A CSV or xlsx file, named ``source``. A header is the row that names most ``columns``.

    Beside the worksheet with the best header, any other is read that has the ``required`` columns,
    and two known ones, and one of the ``telling`` ones if there are any.
    """
    if len(content) > LARGEST_SHEET:
        raise FileError(f"{source} is too large. The limit is {LARGEST_SHEET:,} bytes.")
    if content.startswith(_OLD_WORKBOOK):
        raise FileError(f"{source} is an old or locked Excel file. Save it as xlsx or CSV.")
    doubt = ""
    if is_workbook(content):
        from cityscape.files.sheets import xlsx

        pages = xlsx.pages(content, source)
    else:
        text, _, doubt = decoded(content, source)
        pages = csv.readings(text, source)
    headers = [find_header(page, columns) for page in pages]
    best = max(headers, key=lambda it: (it.known >= set(required), len(it.known)))
    _check_header(best, headers, source, columns, required)

    def is_alike(header: Header) -> bool:
        tells = not telling or bool(header.known & set(telling))
        return tells and len(header.known) > 1 and header.known >= set(required)

    taken = [it for it in headers if it is best or (is_workbook(content) and is_alike(it))]
    several = sum(bool(it.page.name and it.titles) for it in headers) > 1
    tables = tuple(read_table(it, source, columns, named=several) for it in taken)
    if sum(len(table.rows) for table in tables) > MOST_ROWS:
        raise FileError(f"{source} has over {MOST_ROWS:,} rows in all its worksheets.")
    remarks = [doubt]
    if len(tables) > 1:
        remarks.append(f"Read {_worksheets(it.page for it in taken)}.")
    if passed := [it.page for it in headers if it.page.name and it.titles and it not in taken]:
        remarks.append(f"Not read, for want of a header like the table's: {_worksheets(passed)}.")
    remarks += _hidden(pages)
    remarks += [remark for table in tables for remark in table.remarks]
    return Spreadsheet(source, content, tables, tuple(filter(None, remarks)), doubt)


def _worksheets(pages: Iterable[SheetPage]) -> str:
    return listed_as("the worksheet", [quote(page.name) for page in pages])


def _hidden(pages: Iterable[SheetPage]) -> list[str]:
    hidden = [page for page in pages if page.hidden]
    return [f"Hidden, and not read: {_worksheets(hidden)}."] if hidden else []


def _check_header(
    best: Header, headers: Sequence[Header], source: str, columns: Columns, required: Sequence[str]
) -> None:
    """A fault in the first rows matters only under the separator that is the right one."""
    if best.error and (best.known or all(it.error for it in headers)):
        raise best.error
    missing = [name for name in required if name not in best.known]
    if best.known and not missing:
        return
    first = best if best.known else next((it for it in headers if it.titles), None)
    if first is None:
        cause = f"{source} is empty."
    elif best.known:
        titles = [quote(title) for title in best.titles if title.strip()]
        cause = (
            f"{source}, row {best.number}: there is no column {either(map(repr, missing))}. "
            f"The header has {some(titles)}."
        )
    else:
        cause = (
            f"{source}, row {first.number}: no header was found at or under "
            f"{quote(', '.join(first.titles))}. Add a row of titles, such as "
            f"{either(list(columns)[:5], 'and')}."
        )
    unseen = _hidden(it.page for it in headers)
    if any(it.page.hidden_columns or it.page.hidden_rows for it in headers):
        unseen.append("Hidden rows and columns are not read.")
    raise NoTableError(" ".join([cause, *unseen]))


def kind_of(name: str | os.PathLike[str]) -> str:
    """``csv`` or ``xlsx``, as a file's name tells."""
    kind = Path(name).suffix.lower().lstrip(".")
    if kind not in MIME:
        raise FileError(f"{name}: end the name with .csv or .xlsx.")
    return kind


def _writable(name: str | os.PathLike[str], rows: Iterable[Sequence[str]]) -> list[list[str]]:
    """The rows with plain line breaks. What could not be read back is refused."""
    lines = [[type(it)(re.sub("\r\n?", "\n", it)) for it in cells] for cells in rows]
    for number, cells in filled(enumerate(lines, start=1), str(name)):
        if re.search("[\0\ud800-\udfff]", "".join(cells)):
            raise FileError(f"{name}, row {number}: a cell holds a character that is not text.")
    return lines


def sheet_bytes(
    name: str | os.PathLike[str],
    columns: Sequence[str],
    rows: Iterable[Sequence[str]],
    old: bytes = b"",
    title: str = "",
) -> bytes:
    """The contents of a ``.csv`` or ``.xlsx`` file, which reads back as the same text.

    Every line break reads back as ``\\n``. What could not be read back is refused. If the ``old``
    file is a workbook, it gains a worksheet with this ``title``. Any other is replaced.
    """
    kind, lines = kind_of(name), _writable(name, [columns, *rows])
    if kind == "csv" and not is_workbook(old):
        return _within_limits(name, csv.encode(lines))
    from cityscape.files.sheets import xlsx

    new = xlsx.with_page(old, str(name), title, lines) if is_workbook(old) else xlsx.encode(lines)
    return _within_limits(name, new)


def _within_limits(name: str | os.PathLike[str], content: bytes) -> bytes:
    """The same contents, unless they are too large to be read back."""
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


def existing(path: str | os.PathLike[str]) -> bytes:
    """What the sheet at a path holds now, which is nothing if there is none."""
    kind_of(path)
    content = read_bytes(path, limit=LARGEST_SHEET) if os.path.isfile(user_path(path)) else b""
    return content if content.strip() else b""


class SheetEditor:
    """Gathers changes to a sheet. Cells are given by column, and a missing column is added."""

    def __init__(self, sheet: Spreadsheet, columns: Columns) -> None:
        self._sheet = sheet
        self._known = {column_key(it): name for name in columns for it in (name, *columns[name])}
        self._tables = {row: table for table in sheet.tables for row in table.rows}
        self._places = {table: dict(table.places) for table in sheet.tables}
        self._widths = {table: table.width for table in sheet.tables}
        self._edits = {table: Edits() for table in sheet.tables}

    def change(self, row: SheetRow, cells: Mapping[str, str]) -> None:
        table = self._tables[row]
        if new := self._placed(table, {it: text for it, text in cells.items() if text != row[it]}):
            self._edits[table].changed.setdefault(row.number, {}).update(new)

    def remove(self, row: SheetRow) -> None:
        self._edits[self._tables[row]].removed.add(row.number)

    def add(self, cells: Mapping[str, str], after: SheetRow | None) -> None:
        """A new row after another, or else at the top."""
        table = self._tables[after] if after else self._sheet.tables[0]
        new = self._placed(table, {column: text for column, text in cells.items() if text})
        self._edits[table].added.setdefault((after or table.header).number, []).append(new)

    def _placed(self, table: SheetTable, cells: Mapping[str, str]) -> dict[int, str]:
        (texts,) = _writable(self._sheet.source, [list(cells.values())])
        return {self._place(table, column): text for column, text in zip(cells, texts, strict=True)}

    def _place(self, table: SheetTable, column: str) -> int:
        places = self._places[table]
        if column not in places:
            titles = self._edits[table].changed.setdefault(table.header.number, {})
            if (field := self._known.get(column_key(column), column)) != column:
                # It would pass for that field, unless the field goes by its own name.
                titles[self._place(table, field)] = field
            if self._widths[table] >= MOST_COLUMNS:
                raise FileError(
                    f"{self._sheet.source}: a sheet has at most {MOST_COLUMNS} columns."
                )
            places[column] = self._widths[table]
            titles[places[column]] = column
            self._widths[table] += 1
        return places[column]

    def content(self) -> bytes:
        """The whole file with the changes."""
        old, source = self._sheet.content, self._sheet.source
        edits = {table: it for table, it in self._edits.items() if it != Edits()}
        if not edits:
            return old
        if is_workbook(old):
            from cityscape.files.sheets import xlsx

            return _within_limits(source, xlsx.edited(old, source, edits))
        (table,) = edits
        separator, width = table.header.page.separator, self._widths[table]
        new = csv.edited(decoded(old, source), separator, width, edits[table], source)
        return _within_limits(source, new)
