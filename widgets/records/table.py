"""The table of own and shipped records."""

from collections.abc import Sequence
from html import escape

from cityscape.draw.tables import Cell, Html, Row, Section, Table
from cityscape.names import NO_MATHS
from cityscape.playtest.records.entry import Record
from cityscape.playtest.records.table import HEADINGS, details, summary

_WIDTH = len(HEADINGS) + 1


def table_html(own: Sequence[tuple[str, Record]], shipped: Sequence[Record], editing: str) -> str:
    """``own`` pairs each record with the key of its Edit button."""
    sections = [_group(f"Your playtests ({len(own)})")]
    if not own:
        empty = Cell("None yet. Fill in the form, or upload a sheet.", "cs-note", _WIDTH)
        sections.append(Section([[empty]]))
    for key, record in own:
        edit = Html(f'<button class="cs-button" data-key="{key}">Edit</button>')
        sections.append(
            _record(record, edit, "cs-records-own" + " cs-records-editing" * (key == editing))
        )
    sections.append(_group(f"From the designer's notes ({len(shipped)})"))
    sections += [_record(record, "", "cs-records-shipped") for record in shipped]
    return Table([*HEADINGS, Cell("", heading=False)], sections).html(class_=NO_MATHS)


def _group(title: str) -> Section:
    return Section([[Cell(title, span=_WIDTH, heading=True)]], "cs-records-whose")


def _record(record: Record, button: str, classes: str) -> Section:
    blank = Cell("–", "cs-records-blank")
    cells = [
        Html(escape(text).replace(" vs. ", "<br><i>vs.</i> ")) if text else blank
        for text in summary(record)
    ]
    more = "".join(f"<p><b>{escape(name)}</b> {escape(text)}</p>" for name, text in details(record))
    below = Row(["", Cell(Html(more), span=_WIDTH - 1)], "cs-records-more")
    return Section([[*cells, button], *[below] * bool(more)], classes)
