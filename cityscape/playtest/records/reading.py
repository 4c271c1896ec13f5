"""From a sheet's rows to records."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from cityscape.errors import CityscapeError, FileError
from cityscape.files.checking import check_format
from cityscape.files.sheets.cells import MOST_ROWS
from cityscape.files.sheets.sheet import Spreadsheet, parse_sheet
from cityscape.files.sheets.tables import SheetRow, listed_as
from cityscape.names import quote
from cityscape.playtest.records.columns import (
    COLUMNS,
    FORMAT,
    FORMAT_COLUMN,
    StandIns,
    near_misses,
    other_games,
    plays_in,
)
from cityscape.playtest.records.entry import Record, one_line, read_record
from cityscape.playtest.records.names import Names
from cityscape.playtest.records.numbers import is_ambiguous, orders_shown

# A further worksheet with none of these is a list of players, say.
_TELLING = ("date", "cities", "winner", "scores")


class Logged(NamedTuple):
    """A game, and the row that it is in. If that row counts plays, ``quantity`` is the column."""

    record: Record
    row: SheetRow
    quantity: str


class Reading(NamedTuple):
    sheet: Spreadsheet
    games: list[Logged]
    own_columns: list[str]
    remarks: list[str]

    @property
    def records(self) -> list[Record]:
        return [game.record for game in self.games]


def read_log(content: bytes, source: str) -> Reading:
    """Every game in a file. All its bad rows are refused together."""
    sheet = parse_sheet(content, source, COLUMNS, telling=_TELLING)
    layouts = {table: StandIns(table) for table in sheet.tables}
    layout_of = {row: layouts[table] for table in sheet.tables for row in table.rows}
    remarks = list(sheet.remarks)
    remarks += (it for table, layout in layouts.items() for it in near_misses(table, layout.own))
    skipped = {row for table in sheet.tables for row in other_games(table, remarks)}
    names = Names()
    # One "(new)" serves the whole file, however its rows are sorted.
    for row, layout in layout_of.items():
        typed = layout.cells(row, names)[0] if "(" in "".join(row.cells.values()) else {}
        for field, learn in (("cities", names.teams), ("ruleset", names.ruleset)):
            if "(" in typed.get(field, ""):
                with suppress(CityscapeError):
                    learn(one_line(typed[field]))
    orders = orders_shown(row["date"] for row in sheet.rows)
    games: list[Logged] = []
    said: dict[str, list[SheetRow]] = {}

    def read(row: SheetRow) -> None:
        if row in skipped:
            return
        check_format({"format": row[FORMAT_COLUMN] or FORMAT}, FORMAT)
        typed, doubts = layout_of[row].cells(row, names)
        quantity = "" if row[FORMAT_COLUMN] else layout_of[row].quantity
        plays = plays_in(row[quantity])
        if (record := read_record(typed, names, orders)) != Record():
            games.extend([Logged(record, row, quantity)] * plays)
            if plays > 1:
                doubts.append(f"counted as {plays} plays, each with the row's length and result.")
            for words in (*doubts, *doubtful(typed, record)):
                said.setdefault(words, []).append(row)

    sheet.read_rows(read)
    if len(games) > MOST_ROWS:
        raise FileError(f"{source} counts {len(games):,} plays. A log has at most {MOST_ROWS:,}.")
    for words, rows in said.items():
        places = [row.place.removeprefix("row ") for row in rows]
        remarks.append(f"{listed_as('Row', places, 20)}: {words}")
    own = [column for layout in layouts.values() for column in layout.own]
    return Reading(sheet, games, own, list(dict.fromkeys(remarks)))


def doubtful(cells: Mapping[str, str], record: Record) -> list[str]:
    """A remark on each field that could have been read in another way."""
    remarks = []
    if record.date and is_ambiguous(cells["date"]):
        day = f"{record.date.day} {record.date:%B %Y}"
        remarks.append(f"{quote(cells['date'])} was read as {day}.")
    if record.minutes and record.minutes < 5 and cells["minutes"].strip().isdigit():
        remarks.append(f"{quote(cells['minutes'])} was read as minutes. Write hours like 2h.")
    typed = tuple(map(int, re.findall(r"\d{1,3}", cells.get("scores", ""))))
    bare = re.fullmatch(r"\d.*(\d|points?|pts?)\.?", cells.get("scores", "").strip(), re.I)
    if len(typed) == 2 and typed != record.scores and bare:
        remarks.append(f"{quote(cells['scores'])} was read with the winner's score first.")
    return remarks
