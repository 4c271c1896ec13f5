"""A run's rows on disk: a folder of Parquet files, each with a stretch of games.

A file is written whole or not at all, and holds only games that no earlier file has. Any game can
be played again from its number, so a damaged file costs time and nothing else.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from filelock import FileLock
from numpy.typing import NDArray

from cityscape.balance.rows import RowField
from cityscape.errors import FileError
from cityscape.files.checking import check_format
from cityscape.files.disk import write_atomically
from cityscape.folder import can_write_in, make_folder

FORMAT = 1

_NAME = re.compile(r"games-(\d{9})-(\d{9})\.parquet")


class Parts:
    """``about`` says what was played, for whoever opens a file later."""

    def __init__(self, folder: Path, columns: Sequence[RowField], about: str) -> None:
        self.folder = folder
        self._columns = columns
        self._metadata = {"format": str(FORMAT), "cityscape": about}

    @contextmanager
    def _lock(self) -> Iterator[None]:
        # Readers of a Parquet folder pass over names that begin with a dot.
        lock = FileLock(make_folder(self.folder) / ".lock")
        try:
            with lock:
                yield
        except OSError as error:
            raise FileError(
                f"Games cannot be kept in {self.folder}: {error.strerror}. Give another folder."
            ) from None

    def check_writable(self) -> None:
        """Refuse before any game is played, and not after."""
        if not can_write_in(make_folder(self.folder)):
            raise FileError(f"Games cannot be kept in {self.folder}: it is read-only.")

    def _files(self) -> list[tuple[int, int, Path]]:
        named = ((_NAME.fullmatch(path.name), path) for path in self.folder.glob("*.parquet"))
        return sorted((int(found[1]), int(found[2]), path) for found, path in named if found)

    def recover(self) -> int:
        """How many games are there, from game 0 with none missing. Any beyond a gap are dropped."""
        done = 0
        tidy = self.folder.is_dir() and can_write_in(self.folder)
        with self._lock() if tidy else nullcontext():
            for start, stop, path in self._files():
                if start == done and self._is_whole(path, stop - start):
                    done = stop
                elif tidy:
                    path.unlink()
        return done

    def _is_whole(self, path: Path, games: int) -> bool:
        try:
            # Closed even on an error, since Windows would not let an open file be deleted.
            with path.open("rb") as stream:
                about = pq.read_metadata(stream)
        except (pa.ArrowException, OSError):
            return False
        try:
            check_format({"format": (about.metadata or {}).get(b"format", b"1").decode()}, FORMAT)
        except FileError as error:
            raise FileError(f"{path}: {error}") from None
        names = [column.name for column in self._columns]
        return bool(about.num_rows == games and about.schema.names == names)

    def write(self, start: int, rows: NDArray[Any]) -> None:
        """Add the games from ``start`` on, less any that another process has added meanwhile."""
        with self._lock():
            there = max((stop for _, stop, _ in self._files()), default=0)
            stop, rows = start + len(rows), rows[max(0, there - start) :]
            if not len(rows):
                return
            arrays = {it.name: _arrow(it, rows[:, at]) for at, it in enumerate(self._columns)}
            sink = pa.BufferOutputStream()
            table = pa.table(arrays, metadata=self._metadata)
            pq.write_table(table, sink, compression="zstd", write_page_checksum=True)
            name = f"games-{stop - len(rows):09}-{stop:09}.parquet"
            write_atomically(self.folder / name, sink.getvalue().to_pybytes())

    def read(self, start: int, stop: int) -> Iterator[NDArray[Any]]:
        """The rows of those games, a file at a time."""
        for first, last, path in self._files():
            if first <= start < min(last, stop):
                yield self._rows_in(path)[start - first : stop - first]
                start = min(last, stop)
        pa.default_memory_pool().release_unused()
        if start < stop:
            raise FileError(f"{self.folder} has lost games. Start the study again to replay them.")

    def _rows_in(self, path: Path) -> NDArray[Any]:
        try:
            with pq.ParquetFile(path, page_checksum_verification=True) as file:
                table = file.read(use_threads=False)
            return np.column_stack([_numbers(it, table[it.name]) for it in self._columns])
        except (pa.ArrowException, OSError, ValueError) as error:
            raise FileError(
                f"{path} is damaged ({error}). Delete it, and start the study again to replay it."
            ) from None


def _arrow(column: RowField, numbers: NDArray[Any]) -> Any:
    values = pa.array(numbers.astype(column.dtype))
    return pa.DictionaryArray.from_arrays(values, column.labels) if column.labels else values


def _numbers(column: RowField, values: Any) -> NDArray[Any]:
    values = values.combine_chunks()
    if not column.labels:
        return np.asarray(values.to_numpy(zero_copy_only=False), np.int32)
    known = np.array([column.labels.index(name) for name in values.dictionary.to_pylist()])
    return np.asarray(known[values.indices.to_numpy()], np.int32)
