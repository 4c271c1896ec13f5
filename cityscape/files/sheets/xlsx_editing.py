"""The xlsx side of ``sheet_editing``."""

import io
import re
import zipfile
from collections.abc import Mapping, Sequence
from copy import copy
from typing import Any
from xml.sax.saxutils import escape

import openpyxl
from openpyxl.utils.datetime import to_excel
from openpyxl.workbook.properties import CalcProperties
from openpyxl.worksheet.cell_range import CellRange

from cityscape.files.sheets.cells import MOST_COLUMNS, Edits
from cityscape.files.sheets.tables import SheetTable
from cityscape.files.sheets.xlsx import fill, opening, put

# A formula as openpyxl writes it: with no result.
_FORMULA = re.compile(r'<c r="(\w+)"([^>]*)>(<f[^>]*/>|<f[^>]*>[^<]*</f>)<v(?: ?/>|></v>)')


def edited(content: bytes, source: str, tables: Mapping[SheetTable, Edits]) -> bytes:
    """The workbook with changes to these tables."""
    with opening(source):
        book = openpyxl.load_workbook(io.BytesIO(content), rich_text=True)
        for table, edits in tables.items():
            _edit(book[table.header.page.name], table.header.number, table.last, edits)
        return _saved(book, content)


def with_page(content: bytes, source: str, title: str, lines: Sequence[Sequence[str]]) -> bytes:
    """The workbook with one more worksheet."""
    with opening(source):
        book = openpyxl.load_workbook(io.BytesIO(content), rich_text=True)
        fill(book.create_sheet(title), lines)
        return _saved(book, content)


def _edit(page: Any, header: int, last: int, edits: Edits) -> None:
    width = min(page.max_column, MOST_COLUMNS)
    last = max([last, *(span.max_row for span in page.merged_cells if span.min_row <= last)])
    changed = dict(edits.changed)
    hidden = [it for it in page.column_dimensions.values() if it.hidden]
    for number in edits.removed:
        changed[number] = dict.fromkeys(range(width), "")
    _unmerge(page, changed)
    for number, cells in changed.items():
        for place, text in cells.items():
            cell = page.cell(number, place + 1)
            if number == header and not cell.has_style and place:
                _style_like(cell, page.cell(number, place))
            put(cell, text)
    number = last
    for _, rows in sorted(edits.added.items()):
        for cells in rows:
            number += 1
            while page.row_dimensions[number].hidden:
                number += 1
            _unmerge(page, {number: cells})
            for place in range(max(width, max(cells, default=0) + 1)):
                cell = page.cell(number, place + 1)
                if last > header and not cell.has_style:
                    _style_like(cell, page.cell(last, place + 1))
                put(cell, cells.get(place, ""))
    for column in hidden:
        # Hiding every column beyond the table is usual, and would hide a new one.
        for place in sorted(changed.get(header, ())):
            if column.min <= place + 1 <= column.max:
                _show(column, place + 1)
    _stretch(page, header, last, number)


def _show(hidden: Any, first: int) -> None:
    """Show a hidden run of columns from ``first`` on."""
    if first > hidden.min:
        hidden.max = first - 1
    else:
        hidden.hidden, hidden.width = False, hidden.width or 13


def _style_like(cell: Any, model: Any) -> None:
    for part in ("font", "fill", "border", "alignment"):
        setattr(cell, part, copy(getattr(model, part)))
    cell.number_format = model.number_format


def _unmerge(page: Any, changed: Mapping[int, Mapping[int, str]]) -> None:
    """Part each merged cell that is about to change. Its other rows keep what they showed."""
    for span in list(page.merged_cells):
        rows, places = range(span.min_row, span.max_row + 1), range(span.min_col - 1, span.max_col)
        if any(place in places for number in rows for place in changed.get(number, ())):
            first = page.cell(span.min_row, span.min_col)
            used = [n for n in rows[1:] if any(cell.value is not None for cell in page[n])]
            page.unmerge_cells(span.coord)
            for number in used:
                cell = page.cell(number, span.min_col, first.value)
                cell.data_type = first.data_type
                _style_like(cell, first)


def _stretch(page: Any, header: int, last: int, new_last: int) -> None:
    """A filter or an Excel table over the rows takes in the new ones."""
    tables = list(page.tables.values())
    for holder in (page.auto_filter, *tables, *(table.autoFilter for table in tables)):
        span = holder and holder.ref and CellRange(holder.ref)
        totals = getattr(holder, "totalsRowCount", 0)
        if span and span.min_row == header and last <= span.max_row < new_last and not totals:
            span.expand(down=new_last - span.max_row)
            holder.ref = span.coord


def _saved(book: Any, old: bytes) -> bytes:
    """openpyxl drops the results of formulas, which only a spreadsheet can work out again.

    So the old ones are put back, and a spreadsheet is asked to work them out on opening.
    """
    book.calculation = book.calculation or CalcProperties()
    book.calculation.fullCalcOnLoad = True
    book.save(saved := io.BytesIO())
    results = None
    stream = io.BytesIO()
    parts = {page.path.lstrip("/"): page.title for page in book.worksheets}
    with (
        zipfile.ZipFile(saved) as bare,
        zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as whole,
    ):
        for name in bare.namelist():
            part = bare.read(name)
            if name in parts and re.search(b"<f[ >]", part):
                results = results or openpyxl.load_workbook(io.BytesIO(old), data_only=True)
                part = _with_results(part.decode(), results[parts[name]], book.epoch).encode()
            whole.writestr(name, part)
    return stream.getvalue()


def _with_results(xml: str, page: Any, epoch: Any) -> str:
    def restored(found: re.Match[str]) -> str:
        cell = page[found[1]]
        if cell.value is None and cell.data_type != "str":
            return found[0]
        kind = {"s": "str", "d": "n"}.get(cell.data_type, cell.data_type)
        value = cell.value
        if cell.data_type == "d":
            value = to_excel(value, epoch)  # type: ignore[no-untyped-call]
        text = "" if value is None else escape(str(int(value) if kind == "b" else value))
        rest = re.sub(r' t="\w+"', "", found[2])
        return f'<c r="{found[1]}"{rest} t="{kind}">{found[3]}<v>{text}</v>'

    return _FORMULA.sub(restored, xml)
