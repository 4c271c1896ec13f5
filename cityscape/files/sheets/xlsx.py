"""Read, write and edit xlsx workbooks."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import copy
from typing import Any
from xml.sax.saxutils import escape

import openpyxl
from openpyxl.cell.rich_text import CellRichText
from openpyxl.styles import Alignment, Font
from openpyxl.styles.numbers import is_date_format
from openpyxl.utils import get_column_letter, range_boundaries
from openpyxl.utils.datetime import to_excel
from openpyxl.workbook.properties import CalcProperties
from openpyxl.worksheet.cell_range import CellRange

from cityscape.errors import FileError
from cityscape.files.sheets.cells import (
    LARGEST_UNZIPPED,
    LONGEST_CELL,
    MOST_COLUMNS,
    Dated,
    Edits,
    Line,
    Number,
    SheetPage,
    filled,
    recognise,
)
from cityscape.files.sheets.tables import SheetTable

_LAST_ROW = 1_048_576
_MOST_CELLS = 4_000_000
_MOST_SPANNED = 200_000
# openpyxl makes an object of every cell that one of these spans.
_SPAN = re.compile(rb"""[<:](?:mergeCell|hyperlink)\s[^>]*?\bref=["']([A-Z]+\d+:[A-Z]+\d+)""")
_LAID_OUT = re.compile(rb"""[<:]mergeCell\s|\shidden=["'](1|true)""")
# xlsx spells a character that XML cannot hold as _x001B_, and so must spell a real "_x001B_" too.
_UNWRITABLE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")
_SPELT = re.compile(r"_x(00[0-9A-Fa-f]{2}|FFF[EF])_")
# A formula as openpyxl writes it: with no result.
_FORMULA = re.compile(r'<c r="(\w+)"([^>]*)>(<f[^>]*/>|<f[^>]*>[^<]*</f>)<v(?: ?/>|></v>)')


@contextmanager
def _opening(source: str) -> Iterator[None]:
    """Around openpyxl, which has no error of its own for a damaged file."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # They are about styles and extensions.
            yield
    except FileError:
        raise
    except Exception:
        raise FileError(
            f"{source} is cut short or damaged, or is not a workbook. Save it again as xlsx."
        ) from None


def pages(content: bytes, source: str) -> list[SheetPage]:
    """Every worksheet. A hidden one has only its name."""
    with _opening(source):
        xml = _worksheets_xml(content, source)
        values = _streamed(content, data_only=True)
        typed = _streamed(content, data_only=False) if re.search(rb"[<:]f[ >]", xml) else {}
        # Only the slower, whole reading tells what is merged or hidden.
        whole = _LAID_OUT.search(xml) and openpyxl.load_workbook(io.BytesIO(content))
        found = []
        for name, page in values.items():
            if page.sheet_state != "visible":
                found.append(SheetPage([], name, hidden=True))
                continue
            lines = list(filled(_lines(page, typed.get(name), source), source))
            found.append(_as_seen(lines, whole[name], source) if whole else SheetPage(lines, name))
        return found


def _worksheets_xml(content: bytes, source: str) -> bytes:
    """All of it in one, if the workbook is within the limits."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(part.file_size for part in archive.infolist()) > LARGEST_UNZIPPED:
            raise FileError(
                f"{source} is too large. The limit is {LARGEST_UNZIPPED:,} bytes unzipped."
            )
        if "[Content_Types].xml" not in archive.namelist():
            raise FileError(f"{source} is not an xlsx workbook. Save it as xlsx or CSV.")
        xml = b"".join(archive.read(name) for name in archive.namelist() if "worksheets/" in name)
    spans: list[Any] = [range_boundaries(span.decode()) for span in _SPAN.findall(xml)]
    if sum(abs((c - a + 1) * (d - b + 1)) for a, b, c, d in spans) > _MOST_SPANNED:
        raise FileError(f"{source} merges over {_MOST_SPANNED:,} cells. Unmerge the widest.")
    return xml


def _streamed(content: bytes, *, data_only: bool) -> dict[str, Any]:
    book: Any = openpyxl.load_workbook(
        io.BytesIO(content), read_only=True, data_only=data_only, keep_links=False
    )
    for page in book.worksheets:
        page.reset_dimensions()  # Some programs state a wrong size, which would hide rows.
    return {page.title: page for page in book.worksheets}


def _as_seen(lines: list[Line], layout: Any, source: str) -> SheetPage:
    """A merged cell is in each of its rows, and what is hidden is set aside."""
    page, rows = SheetPage([], layout.title), dict(lines)
    spans = [(it.min_row, it.max_row, it.min_col - 1, it.max_col) for it in layout.merged_cells]
    for top, bottom, left, right in spans:
        first = rows.get(top, [])[left : left + 1] or [""]
        # A row with no cell of its own only makes the one above it taller.
        for cells in filter(None, map(rows.get, range(top, bottom + 1))):
            cells += [""] * (right - len(cells))
            cells[left:right] = first + [""] * (right - left - 1)
    for top, _, left, right in spans:
        cells = rows.get(top, [])
        if not "".join(cells[:left] + cells[right:]).strip():
            page.banners[top] = range(left, right)
    for number, row in layout.row_dimensions.items():
        if row.hidden and rows.pop(number, None):
            page.hidden_rows.append(number)
    columns = [it for it in layout.column_dimensions.values() if it.hidden]
    hidden = {place for it in columns for place in range(it.min - 1, min(it.max, MOST_COLUMNS))}
    for number, cells in rows.items():
        for place in hidden:
            if place < len(cells) and cells[place].strip():
                page.hidden_columns.setdefault(place, {})[number] = cells[place]
                cells[place] = ""
    page.lines = list(filled(rows.items(), source))
    return page


def _lines(page: Any, twin: Any, source: str) -> Iterator[Line]:
    formulas = twin.iter_rows(values_only=True) if twin else None
    count = 0
    for number, cells in enumerate(page.iter_rows(), start=1):
        count += len(cells)
        if count > _MOST_CELLS or number > _LAST_ROW:
            raise FileError(
                f"{source}, row {number}: a sheet spans at most {_MOST_CELLS:,} cells, blank "
                "ones included. Copy the table to a new workbook."
            )
        values = [cell.value for cell in cells]
        for place, typed in enumerate(next(formulas) if formulas else ()):
            # A formula that was never worked out has no value, and must not pass for a blank.
            if values[place] is None and cells[place].data_type != "str":
                values[place] = typed
        yield number, [_text(value) for value in values]


def _text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, datetime.datetime):
        return Dated(value.isoformat(" ", "seconds").removesuffix(" 00:00:00"))
    if isinstance(value, datetime.date | datetime.time):
        return Dated(value.isoformat())
    if isinstance(value, datetime.timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return Dated(f"{minutes // 60:02}:{minutes % 60:02}:{seconds:02}")
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return f"{value:.15g}"
    text = _SPELT.sub(lambda spelt: chr(int(spelt[1], 16)), str(value))
    return recognise(re.sub("\r\n?", "\n", text))


def _put(cell: Any, text: str) -> None:
    """Set a cell to a ``Number``, an ISO ``Dated``, or text that stays text in a spreadsheet."""
    if not text:
        cell.value = None
        return
    if isinstance(text, Number | Dated):
        is_day = isinstance(text, Dated)
        if is_date_format(cell.number_format) != is_day or cell.number_format == "@":
            cell.number_format = "yyyy-mm-dd" if is_day else "General"
        cell.value = datetime.date.fromisoformat(text) if is_day else float(text)
        return
    spelt = _UNWRITABLE.sub(lambda odd: f"_x{ord(odd[0]):04X}_", text)
    # openpyxl cuts a long plain text by its spelt length, and takes "=1" for a formula.
    cell.value = CellRichText(spelt) if len(spelt) > LONGEST_CELL else spelt
    cell.data_type, cell.number_format = "s", "@"


def encode(lines: Sequence[Sequence[str]]) -> bytes:
    """One worksheet of text cells, under a bold header that stays in view."""
    book = openpyxl.Workbook()
    _fill(book.worksheets[0], lines)
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()


def _fill(page: Any, lines: Sequence[Sequence[str]]) -> None:
    """Write a header and its rows on an empty worksheet."""
    wrapped = Alignment(wrap_text=True, vertical="top")
    for number, cells in enumerate(lines, start=1):
        for place, text in enumerate(cells, start=1):
            if text:
                _put(cell := page.cell(number, place), text)
                if not isinstance(text, Number):
                    cell.alignment = wrapped
    for place, texts in enumerate(zip(*lines, strict=True), start=1):
        page.cell(1, place).font = Font(bold=True)
        column = page.column_dimensions[get_column_letter(place)]
        column.width = min(60, max(10, 2 + max(map(len, texts))))
        column.number_format = "@"  # So that 12-11 typed in a new row does not become a date.
    page.freeze_panes = "A2"


def edited(content: bytes, source: str, tables: Mapping[SheetTable, Edits]) -> bytes:
    """The workbook with changes to these tables."""
    with _opening(source):
        book = openpyxl.load_workbook(io.BytesIO(content), rich_text=True)
        for table, edits in tables.items():
            _edit(book[table.header.page.name], table.header.number, table.last, edits)
        return _saved(book, content)


def with_page(content: bytes, source: str, title: str, lines: Sequence[Sequence[str]]) -> bytes:
    """The workbook with one more worksheet."""
    with _opening(source):
        book = openpyxl.load_workbook(io.BytesIO(content), rich_text=True)
        _fill(book.create_sheet(title), lines)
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
            _put(cell, text)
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
                _put(cell, cells.get(place, ""))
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
