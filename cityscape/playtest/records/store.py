"""The user's own log file, which several dashboards may have open at once."""

import os
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import filelock

from cityscape.errors import CityscapeError, FileError
from cityscape.folder import make_folder
from cityscape.playtest.records.entry import Record
from cityscape.playtest.records.log import PlaytestLog
from cityscape.rules.files import write_atomically

FILE_NAME = "playtest-log.csv"
_PATIENCE_S = 10


class _Change(NamedTuple):
    place: int
    removed: tuple[Record, ...]
    added: tuple[Record, ...]


class LogStore:
    """Each change is made under a lock to the file as it is now, so none undoes another's."""

    def __init__(self, folder: str | os.PathLike[str]) -> None:
        self.path = Path(folder) / FILE_NAME
        self._done: list[_Change] = []

    @property
    def can_undo(self) -> bool:
        return bool(self._done)

    def read(self) -> PlaytestLog:
        return PlaytestLog.load(self.path) if self.path.exists() else PlaytestLog()

    def replace(self, old: Record | None, new: Record | None) -> None:
        """Edit a record. With no ``old`` this adds one, and with no ``new`` it deletes one."""
        removed, added = (() if record is None else (record,) for record in (old, new))
        with self._locked() as log:
            self._done.append(self._apply(log, removed, added))

    def merge(self, other: PlaytestLog) -> int:
        """Add the records that are neither here nor shipped, and say how many they were."""
        with self._locked() as log:
            known = log.merge(PlaytestLog.shipped())
            merged = known.merge(other)
            added = merged.records[len(known) :]
            if added:
                self._done.append(self._apply(PlaytestLog(log, merged.own_columns), (), added))
            return len(added)

    def undo(self) -> None:
        """Take back this store's last change, and leave those made elsewhere."""
        with self._locked() as log:
            if self._done:
                place, removed, added = self._done[-1]
                # What has been changed elsewhere since is no longer ours to take out.
                still_there = tuple((Counter(added) & Counter(log)).elements())
                self._apply(log, still_there, removed, place)
                self._done.pop()

    def _apply(
        self,
        log: PlaytestLog,
        removed: tuple[Record, ...],
        added: tuple[Record, ...],
        place: int | None = None,
    ) -> _Change:
        wanted = Counter(removed)
        records: list[Record] = []
        after = 0
        for record in reversed(log.records):
            if wanted[record]:
                wanted[record] -= 1
                after = len(records)
            else:
                records.append(record)
        if wanted.total():
            raise CityscapeError(
                "That record has been changed or deleted elsewhere, so nothing was saved. "
                "Look at the table, or keep your version with Save as new."
            )
        records.reverse()
        if removed or place is None:
            place = len(records) - after
        records[place:place] = added
        changed = PlaytestLog(records, log.own_columns)
        content = changed.to_bytes(self.path)
        # A file that did not read back would shut the user out of every record in it.
        changed = PlaytestLog.from_bytes(content, "The log as it would be saved")
        write_atomically(self.path, content)
        return _Change(place, removed, changed.records[place : place + len(added)])

    @contextmanager
    def _locked(self) -> Iterator[PlaytestLog]:
        try:
            make_folder(self.path.parent)
            with filelock.FileLock(self.path.with_name(f".{FILE_NAME}.lock"), _PATIENCE_S):
                yield self.read()
        except filelock.Timeout:
            raise FileError(f"{self.path} is being saved elsewhere. Try again.") from None
        except OSError as error:
            raise FileError(f"{self.path} cannot be written: {error.strerror}.") from None
