"""Spares the odds work that would give the same answer again."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any, Generic, Self, TypeVar, overload

from cityscape.die.amounts import Amounts, amounts
from cityscape.die.assumptions import Assumptions
from cityscape.effects.clauses import Clause, Custom, Either
from cityscape.rules.cards import Face, Side

T = TypeVar("T")

_MOST_FACES = 1_000


class once(Generic[T]):  # noqa: N801
    """``functools.cached_property`` without the lock that it takes in Python 3.11."""

    def __init__(self, work_out: Callable[[Any], T]) -> None:
        self._work_out, self._name = work_out, work_out.__name__
        self.__doc__ = work_out.__doc__

    @overload
    def __get__(self, owner: None, kind: object = None) -> Self: ...
    @overload
    def __get__(self, owner: object, kind: object = None) -> T: ...
    def __get__(self, owner: object, kind: object = None) -> T | Self:
        if owner is None:
            return self
        value = owner.__dict__[self._name] = self._work_out(owner)
        return value


def side_amounts(sides: Iterable[Side], assumed: Assumptions, express: bool) -> list[Amounts]:
    """What one resolution of each side gives."""
    known = _known_faces(assumed, express)
    found = []
    for side in sides:
        face = side.face
        if (entry := known.get(id(face))) is None:
            entry = face, amounts(face, assumed, express)
            if len(known) >= _MOST_FACES:
                known.clear()
            if not _may_be_redefined(face.clauses):
                known[id(face)] = entry
        found.append(entry[1])
    return found


@lru_cache(maxsize=64)
def _known_faces(_assumed: Assumptions, _express: bool) -> dict[int, tuple[Face, Amounts]]:
    """By ``id``, as hashing a face walks all its clauses. Holding the face keeps its id its own."""
    return {}


def _may_be_redefined(clauses: Iterable[Clause]) -> bool:
    return any(
        any(map(_may_be_redefined, clause.options))
        if isinstance(clause, Either)
        else isinstance(clause, Custom)
        for clause in clauses
    )
