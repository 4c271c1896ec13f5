"""Records as a table, for notebooks, the dashboard and the terminal."""

from collections.abc import Iterable, Sequence
from html import escape

from cityscape.draw.tables import Cell, Html, Table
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
    rows: list[Sequence[object]] = []
    for record in records:
        rows.append(summary(record))
        if more := [f"<b>{escape(label)}:</b> {escape(text)}" for label, text in details(record)]:
            rows.append(["", Cell(Html("<br>".join(more)), span=len(HEADINGS) - 1)])
    table = Table(HEADINGS, rows, len(HEADINGS)).html(aligned=True, cells="white-space:pre-line")
    notes = "".join(f"<p>{escape(remark)}</p>" for remark in remarks)
    return literally(table + notes)
