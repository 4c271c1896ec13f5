"""The user's own log file, which several dashboards may have open at once."""

import json
import os
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import filelock

from cityscape.errors import CityscapeError, FileError
from cityscape.files.decoding import decoded
from cityscape.files.disk import read_bytes, read_text, write_atomically
from cityscape.files.sheets.cells import LARGEST_SHEET
from cityscape.folder import make_folder
from cityscape.playtest.records.entry import Record
from cityscape.playtest.records.log import PlaytestLog
from cityscape.playtest.records.matching import digest, versions
from cityscape.playtest.records.writing import log_bytes

FILE_NAME = "playtest-log.csv"
_PATIENCE_S = 10

# A logged game, and another version of it.
Pair = tuple[Record, Record]


class _Step(NamedTuple):
    """The record that was at a place, and the one that is. Either may be missing."""

    place: int
    old: Record | None
    new: Record | None


class Merged(NamedTuple):
    """What came of a sheet's records. Those that look like ``changed`` games were not added."""

    added: int
    known: int
    edited_here: int
    changed: list[Pair]


class LogStore:
    """Each change is made under a lock to the file as it is now, so none undoes another's."""

    def __init__(self, folder: str | os.PathLike[str]) -> None:
        self.path = Path(folder) / FILE_NAME
        self._edits = self.path.with_name(".playtest-log.edits.json")
        self._done: list[list[_Step]] = []

    @property
    def can_undo(self) -> bool:
        return bool(self._done)

    def read(self) -> PlaytestLog:
        return PlaytestLog.load(self.path) if self.path.exists() else PlaytestLog()

    def replace(self, old: Record | None, new: Record | None) -> None:
        """Edit a record. With no ``old`` this adds one, and with no ``new`` it deletes one."""
        with self._locked() as log:
            self._done.append(steps := self._apply(log, [(old, new)]))
            if old and (saved := steps[0].new) and saved != old:
                self._note_edit(old, saved)

    def replace_all(self, pairs: Sequence[tuple[Record | None, Record]]) -> None:
        """As ``replace``, for several at once. One undo takes them all back."""
        with self._locked() as log:
            self._done.append(self._apply(log, pairs))

    def merge(self, other: PlaytestLog) -> Merged:
        """Add the games that are neither here nor shipped, in this version or another."""
        with self._locked() as log:
            other = log._retitled(other)
            here = Counter(log) | Counter(PlaytestLog.shipped())
            unknown = list((Counter(other) - here).elements())
            unmatched = here - Counter(other)
            earlier, successors = self._earlier(), dict[str, list[Record]]()
            for record in unmatched:
                for version in earlier.get(digest(record), ()):
                    successors.setdefault(version, []).append(record)
            new = []
            for record in unknown:
                later = (it for it in successors.get(digest(record), ()) if unmatched[it])
                if now := next(later, None):
                    unmatched[now] -= 1
                else:
                    new.append(record)
            alike = versions(list(unmatched.elements()), new)
            if added := [(None, it) for place, it in enumerate(new) if place not in alike]:
                self._done.append(self._apply(log._with(log, other.own_columns), added))
            changed = [(old, new[place]) for place, old in alike.items()]
            return Merged(len(added), len(other) - len(unknown), len(unknown) - len(new), changed)

    def _earlier(self) -> dict[str, list[str]]:
        """By digest, the versions that each record had before it was edited here.

        It only spares the user a question, so a lost or damaged file counts as empty.
        """
        with suppress(ValueError, LookupError, TypeError, AttributeError):
            data = json.loads(read_text(self._edits, limit=LARGEST_SHEET))
            return {now: list(map(str, was)) for now, was in data["earlier"].items()}
        return {}

    def _note_edit(self, old: Record, new: Record) -> None:
        earlier = self._earlier()
        was = {digest(old), *earlier.get(digest(old), ()), *earlier.get(digest(new), ())}
        earlier[digest(new)] = sorted(was)
        with suppress(FileError):
            write_atomically(self._edits, json.dumps({"format": 1, "earlier": earlier}))

    def save_as_unicode(self) -> None:
        """Rewrite the file in UTF-8. Call it with the file's encoding named, in ``reading``."""
        with self._locked():
            text = decoded(read_bytes(self.path, limit=LARGEST_SHEET), str(self.path)).text
            write_atomically(self.path, text.encode("utf-8-sig"))

    def undo(self) -> None:
        """Take back this store's last change, and leave those made elsewhere."""
        with self._locked() as log:
            if self._done:
                records = list(log)
                for place, old, new in reversed(self._done[-1]):
                    # What has been changed elsewhere since is no longer ours to take out.
                    if new and (found := _last(records, new)) is not None:
                        del records[place := found]
                    records[place:place] = [old] if old else []
                self._write(log, records)
                self._done.pop()

    def _apply(
        self, log: PlaytestLog, pairs: Sequence[tuple[Record | None, Record | None]]
    ) -> list[_Step]:
        records, steps = list(log), []
        for old, new in pairs:
            place = _last(records, old) if old else len(records)
            if place is None:
                raise CityscapeError(
                    "That record has been changed or deleted elsewhere, so nothing was saved. "
                    "Look at the table, or keep your version with Save as new."
                )
            records[place : place + 1] = [new] if new else []
            steps.append(_Step(place, old, new))
        saved = self._write(log, records)
        return [step._replace(new=step.new and saved[step.place]) for step in steps]

    def _write(self, log: PlaytestLog, records: Sequence[Record]) -> PlaytestLog:
        own = log._with(records).own_columns
        content = log_bytes(records, own, str(self.path), log._content)
        # A file that did not read back would shut the user out of every record in it.
        saved = PlaytestLog.from_bytes(content, "The log as it would be saved")
        write_atomically(self.path, content)
        return saved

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


def _last(records: Sequence[Record], record: Record) -> int | None:
    return next((at for at in reversed(range(len(records))) if records[at] == record), None)
