"""Clauses that users write in Python, known by their wording for as long as Python runs."""

from __future__ import annotations

import inspect
import re
import secrets
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from cityscape.cardtext.words import OWN_WORDINGS, first_spelt, has_new_word
from cityscape.effects import custom_code
from cityscape.effects.custom import Custom
from cityscape.effects.custom_code import (
    DEFINED,
    TARGETS,
    ClauseError,
    Declared,
    Definition,
    stamps,
)
from cityscape.effects.parts.clause import Clause, every_clause
from cityscape.names import fold, look_up, quote

Function = TypeVar("Function", bound=Callable[..., object])
_LONGEST = 120
_WORDS = r"(?:[^\W\d_]|[ '-]|(?<=\w), (?=\w))*"
_WORDING = re.compile(rf"{_WORDS}(?:\{{n\}})?{_WORDS}")


def clause(
    wording: str,
    *,
    ranged: bool = False,
    targets: str = "opponents",
    yields: Declared | None = None,
    explanation: str = "",
) -> Callable[[Function], Function]:
    """Add a clause to card text. The function that this decorates plays it::

        @clause("Siphon {n}", ranged=True, yields={"damage": "n", "charge": "n"})
        def siphon(city, target, n):
            city.charge(target.drain(n))

    It gets its own City, then the target if the clause is ``ranged``, then the number if the
    wording has ``{n}``. ``targets`` is "opponents", "allies" or "any". ``yields`` is what the odds
    and the bots take it to give: numbers, ``"n"``, or a function of n that returns them.
    ``explanation`` says what it does, as a plain command that may hold ``{n}``.
    """
    if not isinstance(wording, str) or len(wording) > _LONGEST or not _WORDING.fullmatch(wording):
        raise ClauseError(
            f'Start with the wording, as in @clause("Siphon {{n}}"): up to {_LONGEST} letters, '
            f"spaces and commas, with at most one {{n}} for its number, not {quote(wording)}."
        )
    wording = " ".join(wording.replace("{n}", " {n} ").split())
    if not has_new_word(wording.replace("{n}", "").replace(",", "")):
        raise ClauseError(
            f"{quote(wording)} has no word of its own, so it would change what other cards say. "
            "Give it a name that card text does not know."
        )
    if not isinstance(explanation, str) or ("{n}" in explanation and "{n}" not in wording):
        raise ClauseError(
            "The explanation is text, and may hold {n} only if the wording does, not "
            f"{quote(explanation)}."
        )
    told = " ".join(explanation.split()).rstrip(".")
    whom = look_up("target", str(targets), {name: name for name in TARGETS})

    def define(function: Function) -> Function:
        made = Definition(wording, function, bool(ranged), whom, yields or {}, told)
        names = ["city", *["target"] * made.ranged, *["n"] * made.counted]
        try:
            inspect.signature(function).bind(*names)
        except TypeError:
            message = f"The function of the clause {wording!r} must take ({', '.join(names)})."
            raise ClauseError(message) from None
        made.yields(1)
        register([made])
        return function

    return define


def _key(wording: str) -> str:
    return fold(" ".join(first_spelt(wording.replace("{n}", ""))))


def register(definitions: Iterable[Definition]) -> None:
    """Each takes the place of any with the same words."""
    for made in definitions:
        for wording in [made.wording, *_alike(made.wording)]:
            OWN_WORDINGS.pop(wording, None)
            DEFINED[wording] = made
        before, _, after = made.wording.partition("{n}")
        OWN_WORDINGS[made.wording] = (first_spelt(before), first_spelt(after))


def _alike(wording: str) -> list[str]:
    return [known for known in DEFINED if _key(known) == _key(wording[: 2 * _LONGEST])]


def defined(wording: str) -> Definition:
    """The latest definition with these words, however they are spelt."""
    return custom_code.defined(next(iter(_alike(wording)), wording))


def renew(wordings: Iterable[str]) -> None:
    """Drop all that was built from these clauses, since what their code reads may have changed."""
    register(replace(made, stamp=secrets.token_hex(8)) for made in map(defined, wordings))


def wordings_in(clauses: Sequence[Clause]) -> list[str]:
    return [used.wording for used in every_clause(clauses) if isinstance(used, Custom)]


def packed(wordings: Iterable[str]) -> bytes:
    """Definitions for one of our worker processes, which cannot import a notebook's functions."""
    from cityscape.sending import pickled

    return pickled([*map(defined, wordings)])


def unpacked(content: bytes, build: Callable[..., Any], *arguments: object) -> Any:
    """Define what ``packed`` sent, and then build what uses it."""
    import pickle

    known = stamps()
    register(made for made in pickle.loads(content) if made.stamp not in known)
    return build(*arguments)
