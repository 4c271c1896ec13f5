"""The table on one page of a sheet: its header, its columns and its rows."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from cityscape.errors import CityscapeError, FileError
from cityscape.files.sheets.cells import Line, SheetPage
from cityscape.names import fold, quote, some

_LATEST_HEADER = 50
_TOTAL = re.compile(r"(grand |sub)?totals?:?|sum:?", re.I)
_FIGURE = re.compile(r"[-\d.,: %]+|=.*")

# Each column that the caller knows, with the other titles that people give it.
Columns = Mapping[str, Sequence[str]]


@dataclass(frozen=True, eq=False)
class SheetRow:
    """A row's cells by column, exactly as saved, and its number as a spreadsheet shows it.

    ``page`` is its worksheet, if the file has several. ``fault`` is why it cannot be read.
    """

    number: int
    cells: Mapping[str, str]
    page: str = ""
    fault: str = ""

    def __getitem__(self, column: str) -> str:
        """A cell without the spaces around it. A column that the sheet lacks is blank."""
        cell = self.cells.get(column, "")
        return type(cell)(cell.strip())

    @property
    def place(self) -> str:
        return f"row {self.number}{_on(self.page)}"


@dataclass(frozen=True, eq=False)
class Header:
    """The row that names most ``known`` columns, or else the first, and the lines under it."""

    page: SheetPage
    number: int
    titles: list[str]
    known: set[str]
    lines: Iterable[Line]
    error: FileError | None


@dataclass(frozen=True, eq=False)
class SheetTable:
    """``places`` count the columns from 0. Nothing lies beyond ``width`` or under row ``last``."""

    header: Header
    places: Mapping[str, int]
    width: int
    last: int
    rows: tuple[SheetRow, ...]
    remarks: tuple[str, ...]


def column_key(title: str) -> str:
    """The form in which a title is matched: letter case, spacing and joining marks are free."""
    return re.sub(r"[-_.:'*]", "", fold(title)) or title.strip()


def listed_as(noun: str, items: Sequence[object], most: int = 200) -> str:
    """As in ``row 3`` and ``rows 3 and 4``."""
    return f"{noun}{'s' * (len(items) > 1)} {some(items, most)}"


def find_header(page: SheetPage, columns: Columns) -> Header:
    keys = {column_key(title): name for name in columns for title in (name, *columns[name])}
    lines, top, error = iter(page.lines), [], None
    try:
        for line in islice(lines, _LATEST_HEADER):
            top.append(line)
    except FileError as raised:
        error = raised
    if not top:
        return Header(page, 0, [], set(), (), error)
    named = [
        {keys[key] for cell in cells if (key := column_key(cell[:100])) in keys} for _, cells in top
    ]
    at = named.index(max(named, key=len))
    return Header(page, *top[at], named[at], chain(top[at + 1 :], lines), error)


def read_table(header: Header, source: str, columns: Columns, *, named: bool) -> SheetTable:
    """``named`` says whether messages must tell the worksheet."""
    page, lines = header.page, list(header.lines)
    on = page.name if named else ""
    # In CSV a cell beyond the header may be the second half of one that holds the separator.
    width = max(_width(cells) for _, cells in [(0, header.titles), *(lines if page.name else ())])
    titles = [title.strip() for title in (header.titles + [""] * width)[:width]]
    try:
        names = _name_columns(titles, columns)
    except CityscapeError as error:
        raise FileError(f"{source}, row {header.number}{_on(on)}: {error}") from None
    known = [place for place, name in enumerate(names) if name in columns]
    first = next(place for place, title in enumerate(titles) if title)
    body, headings, totals = [], [], []
    for number, cells in lines:
        cells = cells + [""] * (width - len(cells))
        if sum(bool(titles[at]) for at in page.banners.get(number, ()) if at < width) > 1:
            headings.append(number)
        elif _is_total(cells[first:]):
            totals.append(number)
        elif any(fold(cells[at][:100]) != fold(titles[at]) for at in known):
            body.append((number, cells))  # Any other is the header again, as on a printed page.
    places = {
        name: place
        for place, name in enumerate(names)
        if titles[place] or any(cells[place].strip() for _, cells in body)
    }
    rows = tuple(
        SheetRow(number, {name: cells[at] for name, at in places.items()}, on, _stray(cells, width))
        for number, cells in body
    )
    remarks = []
    if hidden := _hidden(header):
        remarks.append(f"Hidden{_on(on)}, and not read: {hidden}.")
    for what, numbers in (("Merged across the table", headings), ("Totals", totals)):
        if numbers:
            remarks.append(f"{what}, and not read: {listed_as('row', numbers, 20)}{_on(on)}.")
    width = max([width, *(place + 1 for place in page.hidden_columns)])
    unseen = [number for cells in page.hidden_columns.values() for number in cells]
    last = max([header.number, *(number for number, _ in lines), *page.hidden_rows, *unseen])
    return SheetTable(header, places, width, last, rows, tuple(remarks))


def _is_total(cells: Sequence[str]) -> bool:
    figures = [cell.strip() for cell in cells[1:] if cell.strip()]
    return bool(
        _TOTAL.fullmatch(cells[0].strip()) and figures and all(map(_FIGURE.fullmatch, figures))
    )


def _on(page: str) -> str:
    return page and f" on {quote(page)}"


def _hidden(header: Header) -> str:
    rows = sorted(number for number in header.page.hidden_rows if number > header.number)
    columns = [
        quote(cells[header.number]) if header.number in cells else _letter(place)
        for place, cells in sorted(header.page.hidden_columns.items())
    ]
    parts = [listed_as("row", rows, 20)] if rows else []
    parts += [listed_as("column", columns)] if columns else []
    return "; ".join(parts)


def _width(cells: Sequence[str]) -> int:
    return max((place for place, cell in enumerate(cells, start=1) if cell.strip()), default=0)


def _stray(cells: Sequence[str], width: int) -> str:
    stray = next((cell for cell in cells[width:] if cell.strip()), "")
    return stray and (
        f"it has more cells than the header's {width}, so {quote(stray)} has no column. Give the "
        "column a title, or put quotes around a cell that holds the separator."
    )


def _name_columns(titles: Sequence[str], columns: Columns) -> list[str]:
    """A known column's name, or else a title of its own, numbered if another has it too."""
    names = [title or f"column {_letter(place)}" for place, title in enumerate(titles)]
    keys = [column_key(name) for name in names]
    known: dict[int, str] = {}
    for name, others in columns.items():
        # A column's own name comes first, and leaves its other titles free for the user's use.
        title = next((it for it in (name, *others) if column_key(it) in keys), None)
        if title is not None:
            alike = [place for place, key in enumerate(keys) if key == column_key(title)]
            first, *more = [at for at in alike if names[at].lower() == title] or alike
            if more:
                raise CityscapeError(
                    f"columns {_letter(first)} and {_letter(more[0])} are both titled "
                    f"{quote(names[more[0]])}. Rename or remove one."
                )
            known[first] = name
    given: list[str] = []
    for place, title in enumerate(names):
        name, count = known.get(place, title), 1
        while name in given or (count > 1 and name in names):
            count += 1
            name = f"{title} ({count})"
        given.append(name)
    return given


def _letter(place: int) -> str:
    return (_letter(place // 26 - 1) if place >= 26 else "") + chr(ord("A") + place % 26)
