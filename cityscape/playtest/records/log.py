"""A log of the games that people have played at a table."""

from __future__ import annotations

import datetime
import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from importlib.resources import files
from typing import TYPE_CHECKING

from cityscape.errors import CityscapeError
from cityscape.names import look_up, quote
from cityscape.playtest.records.columns import join_teams, near_misses
from cityscape.playtest.records.entry import FIELDS, Record, one_line, read_record
from cityscape.playtest.records.names import Names
from cityscape.playtest.records.numbers import is_ambiguous, orders_shown
from cityscape.playtest.records.table import log_html
from cityscape.rules import sheets
from cityscape.rules.files import check_format, write_atomically

if TYPE_CHECKING:
    import pandas as pd

FORMAT = 1

# A column, so that it survives sorting. Plain "format" is left for the user's own "2v2".
_FORMAT_COLUMN = "log format"
_COLUMNS = {**FIELDS, _FORMAT_COLUMN: ()}
_DAYS_AGO = {"today": 0, "yesterday": 1}


class PlaytestLog:
    """Records of real playtests. A log never changes: ``add`` and ``merge`` give a new one.

    ``own_columns`` are the user's extra columns. ``remarks`` say how unclear cells were read.
    """

    def __init__(self, records: Iterable[Record] = (), own_columns: Iterable[str] = ()) -> None:
        listed = list(records)
        titles: dict[str, str] = {}
        for title in (*own_columns, *(title for it in listed for title, _ in it.extras)):
            titles.setdefault(sheets.column_key(title), title)
        self.own_columns = tuple(titles.values())
        self.records = tuple(_retitled(record, titles) for record in listed)
        self.remarks: tuple[str, ...] = ()

    @classmethod
    def shipped(cls) -> PlaytestLog:
        """What the designer's notes say of playtests 5, 7 and 9."""
        return cls.load(str(files("cityscape.data") / "playtests" / "designer.csv"))

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> PlaytestLog:
        """Read and check a CSV or xlsx file."""
        return cls._from_sheet(sheets.read_sheet(path, _COLUMNS))

    @classmethod
    def from_bytes(cls, content: bytes, name: str = "The upload") -> PlaytestLog:
        """As ``load``, for a file's contents."""
        return cls._from_sheet(sheets.parse_sheet(content, name, _COLUMNS))

    @classmethod
    def _from_sheet(cls, sheet: sheets.Sheet) -> PlaytestLog:
        sheet, names = join_teams(sheet), Names()
        for row in sheet.rows:
            with row.blamed():
                check_format({"format": row[_FORMAT_COLUMN] or FORMAT}, FORMAT)
            # One "(new)" serves the whole file, however its rows are sorted.
            for field, learn in (("cities", names.teams), ("ruleset", names.ruleset)):
                if "(" in row[field]:
                    with suppress(CityscapeError):
                        learn(one_line(row[field]))
        orders = orders_shown(row["date"] for row in sheet.rows)
        kept = [column for column in sheet.columns if column != _FORMAT_COLUMN]
        records, remarks = [], near_misses(kept)
        for row in sheet.rows:
            with row.blamed():
                record = read_record({column: row[column] for column in kept}, names, orders)
            if record != Record():
                records.append(record)
                remarks += [f"Row {row.number}: {it}" for it in _remarks(row.cells, record)]
        log = cls(records, [column for column in kept if column not in FIELDS])
        log.remarks = tuple(remarks)
        return log

    def add(self, **fields: object) -> PlaytestLog:
        """This log and one more record, typed as in a sheet: ``scores="12 to 11"``.

        The fields are date, ruleset, cities, experience, winner, scores, minutes, rounds, ending,
        final_dice, notes and inferred. ``extras`` maps columns of your own to their text.
        """
        extras = fields.pop("extras", {})
        if not isinstance(extras, Mapping) or not all(str(title).strip() for title in extras):
            raise CityscapeError("extras maps titles to text, like {'venue': 'the club'}.")
        cells = {str(title).strip(): _typed("", text) for title, text in extras.items()}
        for title in cells:
            if sheets.column_key(title) in map(sheets.column_key, _COLUMNS):
                raise CityscapeError(f"{quote(title)} is a field already, and not an extra.")
        keywords = {field.replace(" ", "_"): field for field in FIELDS}
        for keyword, value in fields.items():
            field = look_up("field", keyword, keywords)
            cells[field] = _typed(field, value)
        record, remarks = self._read(cells)
        log = PlaytestLog([*self, record], self.own_columns)
        log.remarks = (*self.remarks, *remarks)
        return log

    def _read(self, cells: Mapping[str, str]) -> tuple[Record, list[str]]:
        """A record from a form's text, with remarks. It may use this log's own names."""
        typed = dict(cells)
        if (days := _DAYS_AGO.get(typed.get("date", "").strip().lower())) is not None:
            typed["date"] = str(datetime.date.today() - datetime.timedelta(days))
        cities = (city for it in self for team in it.teams for city in team)
        record = read_record(typed, Names(cities, (it.ruleset for it in self)), set())
        if record == Record():
            raise CityscapeError("Every field is blank. Fill in at least one.")
        return record, _remarks(typed, record)

    def merge(self, other: PlaytestLog) -> PlaytestLog:
        """This log, and those records of another that it does not have yet."""
        both = PlaytestLog([*self, *other], (*self.own_columns, *other.own_columns))
        theirs = Counter(both.records[len(self) :]) - Counter(self.records)
        return PlaytestLog([*self, *theirs.elements()], both.own_columns)

    def to_bytes(self, name: str | os.PathLike[str]) -> bytes:
        """The contents of a file of this name, which ends with ``.csv`` or ``.xlsx``."""
        columns = [*FIELDS, *self.own_columns, _FORMAT_COLUMN]
        rows = ({**it.cells(), **dict(it.extras), _FORMAT_COLUMN: str(FORMAT)} for it in self)
        return sheets.sheet_bytes(name, columns, ([r.get(c, "") for c in columns] for r in rows))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a ``.csv`` or ``.xlsx`` file, whole or not at all."""
        write_atomically(path, self.to_bytes(path))

    def to_frame(self) -> pd.DataFrame:
        """A row for each record, with the columns of a ``Record`` and then your own."""
        import pandas as pd

        columns = [name for name in vars(Record()) if name != "extras"]
        frame = pd.DataFrame([it.to_data() for it in self], columns=columns)
        frame["date"] = pd.to_datetime(frame["date"])
        frame = frame.astype(dict.fromkeys(("winner", "minutes", "rounds"), "Int64"))
        for title in self.own_columns:
            name = f"{title} (own)" if title in columns else title
            frame[name] = [dict(it.extras).get(title) for it in self]
        return frame

    def __iter__(self) -> Iterator[Record]:
        return iter(self.records)

    def __len__(self) -> int:
        return len(self.records)

    def __getitem__(self, place: int) -> Record:
        return self.records[place]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, PlaytestLog) and self.records == other.records

    def __hash__(self) -> int:
        return hash(self.records)

    def __repr__(self) -> str:
        return f"<PlaytestLog: {len(self)} record{'s' * (len(self) != 1)}>"

    def _repr_html_(self) -> str:
        return log_html(self.records, self.remarks)


def _retitled(record: Record, titles: Mapping[str, str]) -> Record:
    """Two files may spell one extra column differently."""
    extras = tuple(sorted((titles[sheets.column_key(t)], text) for t, text in record.extras))
    return record if extras == record.extras else replace(record, extras=extras)


def _typed(field: str, value: object) -> str:
    """A Python value as someone would have typed it."""
    if isinstance(value, list | tuple):
        joint = {"cities": " vs. ", "scores": " to ", "winner": " + "}.get(field, "\n")
        return joint.join(_typed("winner" if field == "cities" else "", part) for part in value)
    if field == "winner" and isinstance(value, int):
        return f"team {value + 1}"  # A number is a seat, as in ``Record.winner``.
    return "" if value is None else str(value)


def _remarks(cells: Mapping[str, str], record: Record) -> list[str]:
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
