"""The table of records, and the questions above it about an upload and about the log's encoding."""

from collections.abc import Iterable, Sequence
from html import escape

from cityscape.draw.tables import Cell, Html, Row, Section, Table
from cityscape.names import NO_MATHS, quote
from cityscape.playtest.records.entry import Record
from cityscape.playtest.records.matching import differences
from cityscape.playtest.records.store import Pair
from cityscape.playtest.records.table import HEADINGS, details, summary
from cityscape.widgets.toolkit.markup import button

_WIDTH = len(HEADINGS) + 1


def table_html(own: Sequence[tuple[str, Record]], shipped: Sequence[Record], editing: str) -> str:
    """``own`` pairs each record with the key of its Edit button."""
    sections = [_group(f"Your playtests ({len(own)})")]
    if not own:
        empty = Cell("None yet. Fill in the form, or upload a sheet.", "cs-note", _WIDTH)
        sections.append(Section([[empty]]))
    for key, record in own:
        edit = Html(button(key, "Edit"))
        sections.append(
            _record(record, edit, "cs-records-own" + " cs-records-editing" * (key == editing))
        )
    sections.append(_group(f"From the designer's notes ({len(shipped)})"))
    sections += [_record(record, "", "cs-records-shipped") for record in shipped]
    return Table([*HEADINGS, Cell("", heading=False)], sections).html(class_=NO_MATHS)


def _group(title: str) -> Section:
    return Section([[Cell(title, span=_WIDTH, heading=True)]], "cs-records-whose")


def _record(record: Record, edit: str, classes: str) -> Section:
    blank = Cell("–", "cs-records-blank")
    cells = [
        Html(escape(text).replace(" vs. ", "<br><i>vs.</i> ")) if text else blank
        for text in summary(record)
    ]
    more = "".join(f"<p><b>{escape(name)}</b> {escape(text)}</p>" for name, text in details(record))
    below = Row(["", Cell(Html(more), span=_WIDTH - 1)], "cs-records-more")
    return Section([[*cells, edit], *[below] * bool(more)], classes)


def notice_html(changed: Sequence[Pair], own: Iterable[Record], doubt: str) -> str:
    """The buttons' keys are ``update``, ``add``, ``keep`` and ``encoding``."""
    parts = []
    if changed:
        mine = set(own)
        lines = "".join(f"<li>{_change(old, new, old in mine)}</li>" for old, new in changed)
        what = "A row of the upload looks like another version of a game that is"
        if len(changed) > 1:
            what = f"{len(changed)} rows of the upload look like other versions of games that are"
        answers = button("keep", "Keep mine") + button("add", "Add as new")
        if any(old in mine for old, _ in changed):
            answers = button("update", "Update from the upload", classes="cs-primary") + answers
        parts.append(f"<p>{what} here.</p><ul>{lines}</ul><footer>{answers}</footer>")
    if doubt:
        choose = button("encoding", "Choose its encoding")
        parts.append(f"<p>{escape(doubt)}</p><footer>{choose}</footer>")
    return "".join(f'<section class="{NO_MATHS}" role="status">{it}</section>' for it in parts)


def _change(old: Record, new: Record, is_own: bool) -> str:
    cells = old.cells(marked=False)
    game = ", ".join(filter(None, (cells["date"], cells["cities"]))) or "A game with no date"
    game += "" if is_own else " (the designer's, which stays)"
    fields = "; ".join(
        f"{field} {quote(was) if was else 'blank'} → {quote(now) if now else 'blank'}"
        for field, was, now in differences(old, new)
    )
    return f"<b>{escape(game)}:</b> {escape(fields)}"
