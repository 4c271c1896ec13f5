"""Records as a new sheet, or in one that the user keeps."""

import difflib
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import zip_longest

from cityscape.errors import FileError
from cityscape.files.decoding import decoded, reading
from cityscape.files.sheets.cells import Dated, Number
from cityscape.files.sheets.sheet import NoTableError, SheetEditor, sheet_bytes
from cityscape.files.sheets.tables import SheetRow
from cityscape.playtest.records.columns import COLUMNS, FORMAT, FORMAT_COLUMN
from cityscape.playtest.records.entry import FIELDS, Record
from cityscape.playtest.records.reading import Logged, Reading, read_log

# How each of these reads depends on the others, and on the columns that stand in for them.
_RESULT = ("cities", "winner", "scores", "ending")
_WHOLE = re.compile("0|[1-9][0-9]{0,8}")


def log_bytes(records: Sequence[Record], own: Sequence[str], name: str, old: bytes = b"") -> bytes:
    """The contents of a file that holds these records, and all else that ``old`` holds."""
    if old:
        with suppress(NoTableError):
            return _updated(read_log(old, name), records, own)
    columns = [*FIELDS, *own, FORMAT_COLUMN]
    rows = ([cells.get(column, "") for column in columns] for cells in map(_cells, records))
    return sheet_bytes(name, columns, rows, old, "Playtests")


def _cells(record: Record) -> dict[str, str]:
    return {**record.cells(), **dict(record.extras), FORMAT_COLUMN: str(FORMAT)}


def _updated(old: Reading, records: Sequence[Record], own: Sequence[str]) -> bytes:
    """A file that did not read back would shut the user out of every record in it."""
    sheet = old.sheet
    wanted = None
    # The rows that stay may have leant on one that goes, for a "(new)" or the order of a date.
    for spelt_out in ((), ("date", "ruleset", "cities")):
        content = _edited(old, records, spelt_out)
        with reading(decoded(sheet.content, sheet.source).encoding if sheet.doubt else None):
            try:
                got = Counter(read_log(content, sheet.source).records)
            except FileError:
                continue
        if got == Counter(records):
            return content
        wanted = wanted or read_log(log_bytes(records, own, "log.csv"), sheet.source).records
        if got == Counter(wanted):
            return content
    raise FileError(
        f"{sheet.source} is left as it was, since it would not read back with these changes. "
        "Save the log under a new name, as the other kind of sheet."
    )


def _edited(old: Reading, records: Sequence[Record], spelt_out: Sequence[str]) -> bytes:
    editor = SheetEditor(old.sheet, COLUMNS)
    plays = Counter(game.row for game in old.games)
    left = plays.copy()
    rows = old.sheet.rows
    after = rows[-1] if rows and not old.games else None
    for game, record in _paired(old.games, records):
        after = game.row if game else after
        if game and record == game.record:
            cells = {it: record.cells()[it] for it in spelt_out if game.row[it]}
            editor.change(game.row, _as_values(cells))
        elif game and record and plays[game.row] == 1:
            editor.change(game.row, _as_values(_changes(game.row, game.record, record, spelt_out)))
        else:
            left.subtract([game.row] if game else [])
            if record:
                editor.add(_as_values(_cells(record)), after)
    for game in old.games:
        if not left[game.row]:
            editor.remove(game.row)
        elif left[game.row] != plays[game.row]:
            editor.change(game.row, {game.quantity: Number(left[game.row])})
    return editor.content()


def _as_values(cells: Mapping[str, str]) -> dict[str, str]:
    """So that the user's own formulas and sorting take in the new cells."""
    numbers = {it: Number(text) for it, text in cells.items() if _WHOLE.fullmatch(text)}
    return {**cells, **numbers, **({"date": Dated(cells["date"])} if "date" in cells else {})}


def _changes(row: SheetRow, old: Record, new: Record, spelt_out: Sequence[str]) -> dict[str, str]:
    """Only what differs, so that the other cells stay as they were typed."""
    before, after = _cells(old), _cells(new)
    changed = [it for it in before | after if before.get(it) != after.get(it) or it in spelt_out]
    if set(changed) & set(_RESULT) or old.extras != new.extras:
        changed += [*_RESULT, FORMAT_COLUMN, *(it for it in row.cells if it not in COLUMNS)]
    return {column: after.get(column, "") for column in changed}


def _paired(
    games: Sequence[Logged], records: Sequence[Record]
) -> Iterator[tuple[Logged | None, Record | None]]:
    """Each game in the file with what takes its place, in order. Either may be missing."""
    shorter = min(len(games), len(records))
    # Most saves change one place, and difflib is slow on many equal records.
    head = next((n for n in range(shorter) if games[n].record != records[n]), shorter)
    rest = shorter - head
    tail = next((n for n in range(rest) if games[~n].record != records[~n]), rest)
    was, now = games[head : len(games) - tail], records[head : len(records) - tail]
    yield from zip(games[:head], records, strict=False)
    matcher = difflib.SequenceMatcher(None, [game.record for game in was], now, autojunk=False)
    for _, start, end, first, last in matcher.get_opcodes():
        yield from zip_longest(was[start:end], now[first:last])
    yield from zip(games[len(games) - tail :], records[len(records) - tail :], strict=True)
