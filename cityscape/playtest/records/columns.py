"""Columns that people lay out or title in their own way."""

import difflib
import re
from collections.abc import Iterable, Sequence

from cityscape.names import quote
from cityscape.playtest.records.entry import FIELDS
from cityscape.playtest.records.names import Names
from cityscape.rules.sheets import Row, Sheet, column_key

_TEAM = r"(?:team|side|alliance)"
_TEAM_TITLE = re.compile(rf"{_TEAM}([1-3a-c])")
_SCORE_TITLE = re.compile(
    rf"(?:score|points){_TEAM}?([1-3a-c])|{_TEAM}([1-3a-c])s?(?:score|points)"
)


def _by_seat(columns: Sequence[str], title: re.Pattern[str]) -> list[str]:
    """The columns that are numbered or lettered from the first team on, if two or more are."""
    seats = sorted(
        ("123abc".index(found[found.lastindex or 0]) % 3, column)
        for column in columns
        if (found := title.fullmatch(column_key(column)))
    )
    whole = len(seats) > 1 and [seat for seat, _ in seats] == list(range(len(seats)))
    return [column for _, column in seats] if whole else []


def _filled(row: Row, columns: Sequence[str]) -> list[str]:
    """A third team's cell is blank in a game of two."""
    cells = [row[column] for column in columns]
    return cells if cells[-1] else cells[:2]


def join_teams(sheet: Sheet) -> Sheet:
    """A column for each team, or for each team's score, becomes the one column of a log."""
    teams = [] if "cities" in sheet.columns else _by_seat(sheet.columns, _TEAM_TITLE)
    scores = [] if "scores" in sheet.columns else _by_seat(sheet.columns, _SCORE_TITLE)
    names = Names()
    if not any(names.mentioned(row[column]) for row in sheet.rows for column in teams):
        teams = []  # They hold the people, say.
    if not teams and not scores:
        return sheet
    rows = []
    for row in sheet.rows:
        cells = {title: text for title, text in row.cells.items() if title not in teams + scores}
        if teams:
            sides = _filled(row, teams)
            cells["cities"] = " vs. ".join(side or "?" for side in sides) * any(sides)
        if scores:
            points = enumerate(_filled(row, scores), start=1)
            cells["scores"] = ", ".join(f"team {seat}: {text}" for seat, text in points if text)
        rows.append(Row(row.source, row.number, cells))
    kept = [column for column in sheet.columns if column not in teams + scores]
    joined = ["cities"] * bool(teams) + ["scores"] * bool(scores)
    return Sheet(sheet.source, (*kept, *joined), tuple(rows))


def _nearest(column: str, titles: Iterable[str]) -> str | None:
    """Stricter than for a name, since most columns of one's own are meant."""
    keys = {column_key(title): title for title in titles}
    close = difflib.get_close_matches(column_key(column[:100]), keys, 1, 0.7)
    return keys[close[0]] if close else None


def near_misses(columns: Sequence[str]) -> list[str]:
    """A remark on each own column that may have been meant as a field that the sheet lacks."""
    fields = {title: field for field, others in FIELDS.items() for title in (field, *others)}
    fields["time"] = "minutes"  # It may as well be the time of day.
    return [
        f"The column {quote(column)} is kept as your own. If it holds the {fields[near]}, "
        f"title it {fields[near]!r}."
        for column in columns
        if column not in FIELDS
        and (near := _nearest(column, fields))
        and fields[near] not in columns
    ]
