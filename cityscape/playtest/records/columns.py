"""Columns that people lay out or title in their own way."""

import difflib
import re
from collections.abc import Iterable, Sequence

from cityscape.files.sheets.tables import Row, SheetTable, column_key
from cityscape.names import quote
from cityscape.playtest.records import trackers
from cityscape.playtest.records.entry import FIELDS
from cityscape.playtest.records.names import Names
from cityscape.playtest.records.results import STOPPED

FORMAT = 1
# A column, so that it survives sorting. Plain "format" is left for the user's own "2v2".
FORMAT_COLUMN = "log format"
COLUMNS = {**FIELDS, FORMAT_COLUMN: ()}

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


class Layout:
    """The columns of a table that stand in for fields: teams', players' and a tracker's.

    They fill only blank fields, and none in a row with a log format, which we wrote in full.
    """

    def __init__(self, table: SheetTable) -> None:
        columns = [column for column in table.places if column not in COLUMNS]
        self._teams = _by_seat(columns, _TEAM_TITLE)
        names = Names()
        if not any(names.mentioned(row[column]) for row in table.rows for column in self._teams):
            self._teams = []  # They hold the people, say.
        self._players = {} if self._teams else trackers.player_columns(columns)
        by_player = trackers.columns_in(self._players)
        self._scores = _by_seat([it for it in columns if it not in by_player], _SCORE_TITLE)
        self._unfinished = trackers.column_of(columns, trackers.UNFINISHED)
        self.quantity = trackers.column_of(columns, trackers.QUANTITY)
        self.own = [it for it in columns if it not in (*self._teams, *self._scores, self.quantity)]

    def cells(self, row: Row, names: Names) -> tuple[dict[str, str], list[str]]:
        """A row's fields and own columns, with remarks on what stood in."""
        cells = {column: row[column] for column in row.cells if column != FORMAT_COLUMN}
        ours = bool(row[FORMAT_COLUMN])

        def lacks(field: str) -> bool:
            return field not in cells if ours else not cells.get(field)

        if self._teams and lacks("cities"):
            sides = _filled(row, self._teams)
            cells = {column: text for column, text in cells.items() if column not in self._teams}
            cells["cities"] = " vs. ".join(side or "?" for side in sides) * any(sides)
        if self._scores and lacks("scores"):
            points = enumerate(_filled(row, self._scores), start=1)
            cells = {column: text for column, text in cells.items() if column not in self._scores}
            cells["scores"] = ", ".join(f"team {seat}: {text}" for seat, text in points if text)
        if ours:
            uncounted = re.fullmatch(r"[2-9]|[1-9]\d", row[self.quantity])
            advice = f"counted as one play. To count by {quote(self.quantity)}, clear log format."
            return cells, [advice] if uncounted else []
        cells.pop(self.quantity, None)
        if lacks("ending") and trackers.is_yes(row[self._unfinished]):
            cells["ending"] = STOPPED
        # Beside a line-up of the row's own, nothing tells which player was on which team.
        if not self._players or not lacks("cities"):
            return cells, []
        given, remark = trackers.from_players(row, self._players, names)
        if not lacks("scores"):
            given.pop("scores", None)
        return cells | given, [remark] if remark else []


def _nearest(column: str, titles: Iterable[str]) -> str | None:
    """Stricter than for a name, since most columns of one's own are meant."""
    keys = {column_key(title): title for title in titles}
    close = difflib.get_close_matches(column_key(column[:100]), keys, 1, 0.7)
    return keys[close[0]] if close else None


def near_misses(table: SheetTable) -> list[str]:
    """A remark on each own column that may have been meant as a field that the sheet lacks."""
    columns, own = table.places, Layout(table).own
    personal = trackers.columns_in(trackers.player_columns(own))
    fields = {title: field for field, others in FIELDS.items() for title in (field, *others)}
    fields["time"] = "minutes"  # It may as well be the time of day.
    return [
        f"The column {quote(column)} is kept as your own. If it holds the {fields[near]}, "
        f"title it {fields[near]!r}."
        for column in own
        if column not in personal
        and (near := _nearest(column, fields))
        and fields[near] not in columns
    ]
