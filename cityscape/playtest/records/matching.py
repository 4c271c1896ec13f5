"""Which records of a sheet are other versions of games that are logged already."""

import hashlib
import json
from collections.abc import Sequence
from itertools import chain, islice

from cityscape.playtest.records.columns import column_of
from cityscape.playtest.records.entry import FIELDS, Record

_IDS = ("playid", "uuid", "id")
_MOST_COMPARED = 20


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


def _likeness(old: dict[str, str], new: dict[str, str]) -> int:
    """Above 0 if as many fields agree as disagree. Filling in a blank is no disagreement.

    A tracker's id settles it. Games on different days are one only if all else agrees.
    """
    number = column_of([it for it in old if it in new and it not in FIELDS], _IDS)
    agree = sum(new.get(column) == text for column, text in old.items())
    if number and old[number] == new[number]:
        return 1000 + agree
    differ = [column for column, text in old.items() if new.get(column, text) != text]
    if number or not agree or ("date" in differ and old | {"date": ""} != new | {"date": ""}):
        return 0
    return 1 + agree - len(differ)


def versions(logged: Sequence[Record], incoming: Sequence[Record]) -> dict[int, Record]:
    """The logged game that each incoming record, by its place, is likely a version of."""
    olds = list(map(_filled, logged))
    index: dict[tuple[str, str], list[int]] = {}
    for at, cells in enumerate(olds):
        for cell in cells.items():
            index.setdefault(cell, []).append(at)
    pairs = []
    for place, cells in enumerate(map(_filled, incoming)):
        # Only the games that share its rarest cells, so that a long sheet stays quick.
        sharing = sorted((index.get(cell, []) for cell in cells.items()), key=len)
        near = set(islice(chain(*sharing), _MOST_COMPARED))
        pairs += [(-_likeness(olds[at], cells), place, at) for at in near]
    found: dict[int, Record] = {}
    taken = set()
    for unlike, place, at in sorted(pairs):
        if unlike < 0 and place not in found and at not in taken:
            found[place] = logged[at]
            taken.add(at)
    return dict(sorted(found.items()))
