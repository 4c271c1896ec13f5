"""The table of own and shipped records."""

from collections.abc import Sequence
from html import escape

from cityscape.names import NO_MATHS
from cityscape.playtest.records.entry import Record
from cityscape.playtest.records.table import HEADINGS, details, summary

_WIDTH = len(HEADINGS) + 1


def table_html(own: Sequence[tuple[str, Record]], shipped: Sequence[Record], editing: str) -> str:
    """``own`` pairs each record with the key of its Edit button."""
    head = "".join(f'<th scope="col">{heading}</th>' for heading in HEADINGS)
    parts = [f"<thead><tr>{head}<td></td></tr></thead>", _group(f"Your playtests ({len(own)})")]
    if not own:
        parts.append(
            f'<tbody><tr><td colspan="{_WIDTH}" class="cs-note">None yet. Fill in the form, or '
            "upload a sheet.</td></tr></tbody>"
        )
    for key, record in own:
        button = f'<button class="cs-button" data-key="{key}">Edit</button>'
        parts.append(
            _record(
                record,
                button,
                "cs-records-own cs-records-editing" if key == editing else "cs-records-own",
            )
        )
    parts.append(_group(f"From the designer's notes ({len(shipped)})"))
    parts += [_record(record, "", "cs-records-shipped") for record in shipped]
    return f'<table class="{NO_MATHS}">{"".join(parts)}</table>'


def _group(title: str) -> str:
    heading = f'<th colspan="{_WIDTH}">{escape(title)}</th>'
    return f'<tbody class="cs-records-whose"><tr>{heading}</tr></tbody>'


def _record(record: Record, button: str, classes: str) -> str:
    cells = "".join(
        f"<td>{escape(text).replace(' vs. ', '<br><i>vs.</i> ')}</td>"
        if text
        else '<td class="cs-records-blank">–</td>'
        for text in summary(record)
    )
    more = "".join(f"<p><b>{escape(name)}</b> {escape(text)}</p>" for name, text in details(record))
    below = (
        more and f'<tr class="cs-records-more"><td></td><td colspan="{_WIDTH - 1}">{more}</td></tr>'
    )
    return f'<tbody class="{classes}"><tr>{cells}<td>{button}</td></tr>{below}</tbody>'
