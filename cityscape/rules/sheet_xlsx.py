"""The xlsx side of ``sheets``."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from typing import Any

import openpyxl
from openpyxl.styles import Alignment, Font
from openpyxl.utils import get_column_letter

from cityscape.errors import FileError
from cityscape.rules.sheet_cells import LARGEST_UNZIPPED, Dated, Line, Number, filled, recognise

_LAST_ROW = 1_048_576
_MOST_CELLS = 4_000_000
# xlsx spells a character that XML cannot hold as _x001B_, and so must spell a real "_x001B_" too.
_UNWRITABLE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")
_SPELT = re.compile(r"_x(00[0-9A-Fa-f]{2}|FFF[EF])_")


def readings(content: bytes, source: str) -> list[list[Line]]:
    """The lines of each visible worksheet."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(part.file_size for part in archive.infolist()) > LARGEST_UNZIPPED:
                raise FileError(
                    f"{source} is too large. The limit is {LARGEST_UNZIPPED:,} bytes unzipped."
                )
            if "[Content_Types].xml" not in archive.namelist():
                raise FileError(f"{source} is not an xlsx workbook. Save it as xlsx or CSV.")
            parts = [name for name in archive.namelist() if "worksheets/" in name]
            formulas = any(re.search(rb"[<:]f[ >]", archive.read(name)) for name in parts)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # They are about styles, which are not read.
            pages = _pages(content, data_only=True)
            typed = _pages(content, data_only=False) if formulas else [None] * len(pages)
            return [
                list(filled(_lines(page, twin, source), source))
                for page, twin in zip(pages, typed, strict=True)
            ]
    except FileError:
        raise
    except Exception:  # openpyxl has no error of its own for a damaged file.
        raise FileError(
            f"{source} is cut short or damaged, or is not a workbook. Save it again as xlsx."
        ) from None


def _pages(content: bytes, *, data_only: bool) -> list[Any]:
    book = openpyxl.load_workbook(
        io.BytesIO(content), read_only=True, data_only=data_only, keep_links=False
    )
    pages: list[Any] = [page for page in book.worksheets if page.sheet_state == "visible"]
    for page in pages:
        page.reset_dimensions()  # Some programs state a wrong size, which would hide rows.
    return pages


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


def encode(lines: Sequence[Sequence[str]]) -> bytes:
    """One worksheet of text cells, under a bold header that stays in view."""
    book = openpyxl.Workbook()
    page = book.worksheets[0]
    wrapped = Alignment(wrap_text=True, vertical="top")
    for number, cells in enumerate(lines, start=1):
        for place, text in enumerate(cells, start=1):
            if not text:
                continue
            cell: Any = page.cell(number, place)
            if isinstance(text, Number):
                cell.value = float(text)
                continue
            # Set directly: openpyxl would make a formula of "=1", and cut a long spelt text.
            cell._value = _UNWRITABLE.sub(lambda odd: f"_x{ord(odd[0]):04X}_", text)
            cell.data_type, cell.number_format, cell.alignment = "s", "@", wrapped
    for place, texts in enumerate(zip(*lines, strict=True), start=1):
        page.cell(1, place).font = Font(bold=True)
        column = page.column_dimensions[get_column_letter(place)]
        column.width = min(60, max(10, 2 + max(map(len, texts))))
        column.number_format = "@"  # So that 12-11 typed in a new row does not become a date.
    page.freeze_panes = "A2"
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()
