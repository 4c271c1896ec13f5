"""Records as a table, for notebooks, the dashboard and the terminal."""

from collections.abc import Iterable, Sequence
from html import escape

from cityscape.names import literally
from cityscape.playtest.records.entry import Record

HEADINGS = ("Date", "Ruleset", "Cities", "Winner", "Scores", "Minutes", "Rounds", "Ending")


def summary(record: Record) -> list[str]:
    """The text under each of the ``HEADINGS``."""
    cells = record.cells(marked=False)
    return [cells[heading.lower()] for heading in HEADINGS]


def details(record: Record) -> list[tuple[str, str]]:
    """The longer fields that are filled in, each with its label."""
    labelled = [
        ("Experience", record.experience),
        ("Final dice", record.final_dice),
        ("Notes", record.notes),
        ("Inferred", record.inferred),
        *record.extras,
    ]
    return [(label, text) for label, text in labelled if text]


def log_html(records: Iterable[Record], remarks: Sequence[str]) -> str:
    left = 'style="text-align:left;white-space:pre-line"'
    rows = ["".join(f"<th {left}>{heading}</th>" for heading in HEADINGS)]
    for record in records:
        rows.append("".join(f"<td {left}>{escape(text)}</td>" for text in summary(record)))
        if more := [f"<b>{escape(label)}:</b> {escape(text)}" for label, text in details(record)]:
            rows.append(f'<td></td><td colspan="7" {left}>{"<br>".join(more)}</td>')
    table = "".join(f"<tr>{row}</tr>" for row in rows)
    notes = "".join(f"<p>{escape(remark)}</p>" for remark in remarks)
    # The classes stop Jupyter from typesetting the text between two dollar signs.
    return literally(f"<table>{table}</table>{notes}")
