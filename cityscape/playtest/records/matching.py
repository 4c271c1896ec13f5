"""Which records of a sheet are other versions of games that are logged already."""

import hashlib
import json
from collections.abc import Sequence
from itertools import islice

from cityscape.playtest.records.entry import Record
from cityscape.playtest.records.trackers import column_of

_IDS = ("playid", "uuid", "id")
_MOST_COMPARED = 50


def digest(record: Record) -> str:
    return hashlib.sha256(json.dumps(_filled(record), sort_keys=True).encode()).hexdigest()[:20]


def _filled(record: Record) -> dict[str, str]:
    cells = record.cells(marked=False) | dict(record.extras)
    return {column: text for column, text in cells.items() if text}


def differences(old: Record, new: Record) -> list[tuple[str, str, str]]:
    """Each field that differs, with what it was and what it is."""
    was, now = _filled(old), _filled(new)
    pairs = ((column, was.get(column, ""), now.get(column, "")) for column in was | now)
    return [it for it in pairs if it[1] != it[2]]


def _keys(cells: dict[str, str]) -> list[object]:
    """Two versions of a game share a tracker's id, or their date, or all but their date."""
    rest = frozenset(it for it in cells.items() if it[0] != "date")
    number = cells.get(column_of(list(cells), _IDS))
    return [*([("id", number)] if number else []), cells.get("date"), *([rest] if rest else [])]


def _likeness(old: dict[str, str], new: dict[str, str]) -> int:
    """Above 0 if as many fields agree as disagree. Filling in a blank is no disagreement."""
    number = column_of([column for column in old if column in new], _IDS)
    agree = sum(new.get(column) == text for column, text in old.items())
    if number and old[number] == new[number]:
        return 1000 + agree
    differ = sum(new.get(column, text) != text for column, text in old.items())
    return 0 if number or not agree else 1 + agree - differ


def versions(logged: Sequence[Record], incoming: Sequence[Record]) -> dict[int, Record]:
    """The logged game that each incoming record, by its place, is likely a version of."""
    olds = list(map(_filled, logged))
    index: dict[object, dict[int, None]] = {}
    for at, cells in enumerate(olds):
        for key in _keys(cells):
            index.setdefault(key, {})[at] = None
    pairs = []
    for place, cells in enumerate(map(_filled, incoming)):
        near = (islice(index.get(key, ()), _MOST_COMPARED) for key in (*_keys(cells), None))
        pairs += [(-_likeness(olds[at], cells), place, at) for at in set().union(*near)]
    found: dict[int, Record] = {}
    taken = set()
    for unlike, place, at in sorted(pairs):
        if unlike < 0 and place not in found and at not in taken:
            found[place] = logged[at]
            taken.add(at)
    return dict(sorted(found.items()))
