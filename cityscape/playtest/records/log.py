"""A log of the games that people have played at a table."""

from __future__ import annotations

import datetime
import os
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from cityscape.errors import CityscapeError, FileError
from cityscape.files.decoding import reading
from cityscape.files.disk import packaged, read_bytes, write_atomically
from cityscape.files.sheets.cells import LARGEST_SHEET
from cityscape.files.sheets.sheet import NoTableError, existing, is_workbook, kind_of
from cityscape.files.sheets.tables import column_key
from cityscape.folder import user_path
from cityscape.names import fold, look_up, quote
from cityscape.playtest.records.columns import COLUMNS
from cityscape.playtest.records.entry import FIELDS, Record, read_record
from cityscape.playtest.records.names import Names
from cityscape.playtest.records.reading import doubtful, read_log
from cityscape.playtest.records.table import log_html
from cityscape.playtest.records.writing import log_bytes

if TYPE_CHECKING:
    import pandas as pd

_DAYS_AGO = {"today": 0, "yesterday": 1}


class PlaytestLog:
    """Records of real playtests. A log never changes: ``add`` and ``merge`` give a new one.

    ``own_columns`` are the user's extra columns. ``remarks`` say how unclear cells were read.
    """

    def __init__(self, records: Iterable[Record] = (), own_columns: Iterable[str] = ()) -> None:
        self.records = tuple(records)
        titles = (title for record in self.records for title, _ in record.extras)
        self.own_columns = tuple(dict.fromkeys((*own_columns, *titles)))
        self.remarks: tuple[str, ...] = ()
        # The file that it came from, the encoding named for it, and remarks on guessed ones.
        self._content = b""
        self._encoding: str | None = None
        self._doubts: tuple[str, ...] = ()
        # What each file held when this log, or one made from it, last read or wrote it.
        self._seen: dict[Path, bytes] = {}

    @classmethod
    def shipped(cls, *, solo: bool = False) -> PlaytestLog:
        """What the designer's notes say of playtests 5, 7 and 9.

        ``solo`` adds playtests 2 and 8, in which the designer played both sides.
        """
        names = ("designer", "solo") if solo else ("designer",)
        return cls(it for name in names for it in cls.load(str(packaged(f"playtests/{name}.csv"))))

    @classmethod
    def load(cls, path: str | os.PathLike[str], *, encoding: str | None = None) -> PlaytestLog:
        """Read and check a CSV or xlsx file. ``encoding`` is that of one that is not Unicode."""
        content = read_bytes(path, limit=LARGEST_SHEET)
        log = cls.from_bytes(content, str(path), encoding=encoding)
        log._seen[user_path(path).resolve()] = content
        return log

    @classmethod
    def from_bytes(
        cls, content: bytes, name: str = "The upload", *, encoding: str | None = None
    ) -> PlaytestLog:
        """As ``load``, for a file's contents."""
        with reading(encoding):
            read = read_log(content, name)
        log = cls(read.records, read.own_columns)
        log.remarks, log._content, log._encoding = tuple(read.remarks), content, encoding
        log._doubts = (read.sheet.doubt,) if read.sheet.doubt else ()
        return log

    def _with(self, records: Iterable[Record], own_columns: Iterable[str] = ()) -> PlaytestLog:
        """Other records, in the file that this log came from."""
        log = PlaytestLog(records, (*self.own_columns, *own_columns))
        log._content, log._encoding, log._doubts = self._content, self._encoding, self._doubts
        log._seen = self._seen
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
            taken = column_key(title) in map(column_key, COLUMNS)
            if taken and title not in self.own_columns:
                raise CityscapeError(f"{quote(title)} is a field already, and not an extra.")
        keywords = {field.replace(" ", "_"): field for field in FIELDS}
        for keyword, value in fields.items():
            field = look_up("field", keyword, keywords)
            cells[field] = _typed(field, value)
        record, remarks = self._read(cells)
        log = self._with([*self, *self._retitled(PlaytestLog([record]))])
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
        return record, doubtful(typed, record)

    def merge(self, other: PlaytestLog) -> PlaytestLog:
        """This log, and those records of another that it does not have yet."""
        theirs = self._retitled(other)
        new = Counter(theirs) - Counter(self)
        log = self._with([*self, *new.elements()], theirs.own_columns)
        log._doubts += other._doubts
        return log

    def _retitled(self, other: PlaytestLog) -> PlaytestLog:
        """Another log, with this one's titles where they differ only in letter case or spacing."""
        titles = {
            it: _same_column(it, other.own_columns, self.own_columns) for it in other.own_columns
        }
        records = (
            replace(it, extras=tuple(sorted((titles[title], text) for title, text in it.extras)))
            for it in other
        )
        return PlaytestLog(records, titles.values())

    def to_bytes(self, name: str | os.PathLike[str]) -> bytes:
        """The contents of a file of this name, which ends with ``.csv`` or ``.xlsx``.

        If the log came from a file of that kind, all else that was in it is kept.
        """
        return self._written(name, b"")

    def save(self, path: str | os.PathLike[str]) -> None:
        """As ``to_bytes``, whole or not at all. In a file that exists, only the records change."""
        old, file = existing(path), user_path(path).resolve()
        if old and old != self._seen.get(file, old):
            self._refuse_to_drop(old, self._seen[file], str(path))
        write_atomically(path, content := self._written(path, old))
        self._seen[file] = content

    def _refuse_to_drop(self, now: bytes, seen: bytes, name: str) -> None:
        """A spreadsheet or the dashboard may have logged a game while this log was in memory."""
        with suppress(NoTableError), reading(self._encoding):
            added = Counter(read_log(now, name).records) - Counter(read_log(seen, name).records)
            if added - Counter(self):
                raise FileError(
                    f"{name} has games that were added or edited since this log was read, and "
                    "saving would remove them. Load it again, and add your games to that."
                )

    def _written(self, name: str | os.PathLike[str], old: bytes) -> bytes:
        if not old and is_workbook(self._content) == (kind_of(name) == "xlsx"):
            old = self._content
        with reading(self._encoding):
            content = log_bytes(self.records, self.own_columns, str(name), old)
        for doubt in self._doubts:
            warnings.warn(doubt, stacklevel=3)
        return content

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


def _same_column(title: str, beside: Sequence[str], known: Sequence[str]) -> str:
    """Two files may spell one column differently, but two columns of one file stay two."""
    ours, theirs = ([it for it in titles if fold(it) == fold(title)] for titles in (known, beside))
    return ours[0] if len(ours) == len(theirs) == 1 else title


def _typed(field: str, value: object) -> str:
    """A Python value as someone would have typed it."""
    if isinstance(value, list | tuple):
        joint = {"cities": " vs. ", "scores": " to ", "winner": " + "}.get(field, "\n")
        return joint.join(_typed("winner" if field == "cities" else "", part) for part in value)
    if field == "winner" and isinstance(value, int):
        return f"team {value + 1}"  # A number is a seat, as in ``Record.winner``.
    return "" if value is None else str(value)
