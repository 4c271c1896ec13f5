"""A table, described once and written as HTML or as plain text. Every cell is escaped."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from html import escape

from cityscape.draw.svg import tag


class Html(str):
    """A cell's content that is markup already, and so is not escaped."""


@dataclass(frozen=True)
class Cell:
    """Content with a look of its own. ``heading`` overrules what its place would make it."""

    content: object
    classes: str = ""
    span: int = 1
    heading: bool | None = None
    tip: str = ""


@dataclass(frozen=True)
class Row:
    cells: Sequence[object]
    classes: str = ""


@dataclass(frozen=True)
class Section:
    """Rows that a stylesheet treats as one."""

    rows: Sequence[Sequence[object] | Row]
    classes: str = ""


@dataclass(frozen=True)
class Table:
    """The first ``labels`` columns hold words, and the others figures. ``header`` may be empty."""

    header: Sequence[object]
    rows: Sequence[Sequence[object] | Row | Section]
    labels: int = 1

    def html(
        self, *, aligned: bool = False, headed: bool = False, cells: str = "", **attributes: str
    ) -> Html:
        """``attributes`` are the table's, such as ``class_``, and ``cells`` is each cell's style.

        aligned: words go left and figures right, for a page with no stylesheet of ours.
        headed: the labels are their rows' headings.
        """

        def cell(column: int, given: object, top: bool) -> str:
            it, label = given if isinstance(given, Cell) else Cell(given), column < self.labels
            heading = (top or (headed and label)) if it.heading is None else it.heading
            side = f"text-align:{'left' if label else 'right'}" * aligned
            return tag(
                "th" if heading else "td",
                it.content if isinstance(it.content, Html) else escape(str(it.content)),
                colspan=it.span if it.span > 1 else None,
                class_=it.classes or None,
                style=";".join(filter(None, (side, cells))) or None,
                title=it.tip or None,
            )

        def row(given: Sequence[object] | Row, top: bool = False) -> str:
            it = given if isinstance(given, Row) else Row(given)
            written = (cell(column, content, top) for column, content in enumerate(it.cells))
            return tag("tr", "".join(written), class_=it.classes or None)

        loose = [it for it in self.rows if not isinstance(it, Section)]
        sections = [it for it in self.rows if isinstance(it, Section)]
        if loose and sections:
            raise ValueError("A table has rows or sections, but not both.")
        bodies = (
            tag("tbody", "".join(map(row, it.rows)), class_=it.classes or None)
            for it in sections or [Section(loose)]
        )
        head = tag("thead", row(self.header, top=True)) if self.header else ""
        return Html(tag("table", head, *bodies, **attributes))

    def words(self) -> list[list[str]]:
        """The rows as text, for a terminal. They must be plain ones, with no look of their own."""
        return [[*map(str, row)] for row in self.rows if isinstance(row, Sequence)]

    def text(self, pad: Callable[[str, int], str] = str.ljust) -> str:
        """In columns two spaces apart. The last one is not padded."""
        rows = [[*map(str, self.header)], *self.words()]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        return "\n".join("  ".join([*map(pad, it[:-1], widths), it[-1]]).rstrip() for it in rows)
