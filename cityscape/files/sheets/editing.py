"""Change some rows of a sheet that the user keeps, and leave all else in the file as it is."""

import os
from collections.abc import Iterable, Mapping, Sequence

from cityscape.errors import FileError
from cityscape.files.decoding import decoded
from cityscape.files.disk import read_bytes
from cityscape.files.sheets import csv
from cityscape.files.sheets.cells import LARGEST_SHEET, MOST_COLUMNS, Edits
from cityscape.files.sheets.sheet import (
    Sheet,
    is_workbook,
    kind_of,
    sheet_bytes,
    within_limits,
    writable,
)
from cityscape.files.sheets.tables import Columns, Row, SheetTable, column_key
from cityscape.folder import user_path


def existing(path: str | os.PathLike[str]) -> bytes:
    """What the sheet at a path holds now, which is nothing if there is none."""
    kind_of(path)
    content = read_bytes(path, limit=LARGEST_SHEET) if os.path.isfile(user_path(path)) else b""
    return content if content.strip() else b""


def with_new_table(
    old: bytes, name: str, title: str, columns: Sequence[str], rows: Iterable[Sequence[str]]
) -> bytes:
    """For a file with no such table. A workbook gains a worksheet, and any other is replaced."""
    if not is_workbook(old):
        return sheet_bytes(name, columns, rows)
    from cityscape.files.sheets import xlsx

    lines = writable(name, [columns, *rows])
    return within_limits(name, xlsx.with_page(old, name, title, lines))


class Editor:
    """Gathers changes to a sheet. Cells are given by column, and a missing column is added."""

    def __init__(self, sheet: Sheet, columns: Columns) -> None:
        self._sheet = sheet
        self._known = {column_key(it): name for name in columns for it in (name, *columns[name])}
        self._tables = {row: table for table in sheet.tables for row in table.rows}
        self._places = {table: dict(table.places) for table in sheet.tables}
        self._widths = {table: table.width for table in sheet.tables}
        self._edits = {table: Edits() for table in sheet.tables}

    def change(self, row: Row, cells: Mapping[str, str]) -> None:
        table = self._tables[row]
        if new := self._placed(table, {it: text for it, text in cells.items() if text != row[it]}):
            self._edits[table].changed.setdefault(row.number, {}).update(new)

    def remove(self, row: Row) -> None:
        self._edits[self._tables[row]].removed.add(row.number)

    def add(self, cells: Mapping[str, str], after: Row | None) -> None:
        """A new row after another, or else at the top."""
        table = self._tables[after] if after else self._sheet.tables[0]
        new = self._placed(table, {column: text for column, text in cells.items() if text})
        self._edits[table].added.setdefault((after or table.header).number, []).append(new)

    def _placed(self, table: SheetTable, cells: Mapping[str, str]) -> dict[int, str]:
        (texts,) = writable(self._sheet.source, [list(cells.values())])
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

            return within_limits(source, xlsx.edited(old, source, edits))
        (table,) = edits
        separator, width = table.header.page.separator, self._widths[table]
        new = csv.edited(decoded(old, source), separator, width, edits[table], source)
        return within_limits(source, new)
