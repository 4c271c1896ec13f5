"""Clauses that users write in Python, known by their wording for as long as Python runs."""

from __future__ import annotations

import inspect
import re
import secrets
import traceback
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from cityscape.cardtext import lexer
from cityscape.cardtext.words import spelt
from cityscape.effects.clauses import YIELDS, Clause, Custom, Either, Whom
from cityscape.errors import CityscapeError
from cityscape.names import fold, look_up, quote

Function = TypeVar("Function", bound=Callable[..., object])
Yields = Mapping[str, int | str] | Callable[[int], Mapping[str, int]]

MOST = 999
_WHOM = {"opponents": Whom.OPPONENT, "allies": Whom.ALLY, "any": Whom.ANY}
_WORDING = re.compile(r"(?:[^\W\d_]|[ '-])*(?:\{n\})?(?:[^\W\d_]|[ '-])*")


class ClauseError(CityscapeError):
    """A clause of the user's own that is not defined, or that failed."""


@dataclass(frozen=True)
class Definition:
    """What ``@clause`` was told. ``stamp`` tells one run of its cell from another."""

    wording: str
    function: Callable[..., object]
    ranged: bool
    targets: str
    declared: Yields
    stamp: str = field(default_factory=lambda: secrets.token_hex(8))

    @property
    def counted(self) -> bool:
        return "{n}" in self.wording

    @property
    def whom(self) -> Whom:
        return _WHOM[self.targets]

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Turn any error in the user's code into one that names the clause and the line."""
        try:
            yield
        except Exception as error:
            code = getattr(self.function, "__code__", None)
            frames = traceback.walk_tb(error.__traceback__)
            lines = [line for frame, line in frames if frame.f_code is code]
            place = f" on line {lines[-1]}" if lines else ""
            kind = "" if isinstance(error, CityscapeError) else f"{type(error).__name__}: "
            message = f"The clause {self.wording!r} failed{place}: {kind}{error}"
            raise ClauseError(message) from error

    def yields(self, n: int) -> dict[str, int]:
        """What it is said to give, for each of ``YIELDS``."""
        found = dict.fromkeys(YIELDS, 0)
        with self.blamed():
            given = self.declared(n) if callable(self.declared) else self.declared
            if not isinstance(given, Mapping):
                raise ClauseError(f"yields is like {{'damage': 'n'}}, not {quote(given)}.")
            for kind, amount in given.items():
                kind = look_up("yield", str(kind), {name: name for name in YIELDS})
                amount = n if self.counted and amount in ("n", "{n}") else amount
                found[kind] = checked(amount, f"The yield of {kind}")
        return found


_DEFINED: dict[str, Definition] = {}


def checked(amount: object, what: str, lowest: int = 0, highest: int = MOST) -> int:
    """A whole number from the user's code."""
    if not hasattr(amount, "__index__") or not lowest <= amount.__index__() <= highest:
        raise ClauseError(
            f"{what} must be a whole number from {lowest} to {highest}, not {quote(repr(amount))}."
        )
    return int(amount.__index__())


def clause(
    wording: str, *, ranged: bool = False, targets: str = "opponents", yields: Yields | None = None
) -> Callable[[Function], Function]:
    """Add a clause to card text. The function that this decorates plays it::

        @clause("Siphon {n}", ranged=True, yields={"damage": "n", "charge": "n"})
        def siphon(city, target, n):
            city.charge(target.drain(n))

    It gets its own City, then the target if the clause is ``ranged``, then the number if the
    wording has ``{n}``. ``targets`` is "opponents", "allies" or "any". ``yields`` is what the odds
    and the bots take it to give: numbers, ``"n"``, or a function of n that returns them.
    """
    if not isinstance(wording, str) or len(wording) > 60 or not _WORDING.fullmatch(wording):
        raise ClauseError(
            'Start with the wording, as in @clause("Siphon {n}"): up to 60 letters and spaces, '
            f"with at most one {{n}} for its number, not {quote(wording)}."
        )
    wording = " ".join(wording.replace("{n}", " {n} ").split())
    if not lexer.has_new_word(wording.replace("{n}", "")):
        raise ClauseError(
            f"{quote(wording)} has no word of its own, so it would change what other cards say. "
            "Give it a name that card text does not know."
        )
    whom = look_up("target", str(targets), {name: name for name in _WHOM})

    def define(function: Function) -> Function:
        made = Definition(wording, function, bool(ranged), whom, yields or {})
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
    return fold(" ".join(spelt(wording.replace("{n}", ""))))


def register(definitions: Iterable[Definition]) -> None:
    """Each takes the place of any with the same words."""
    for made in definitions:
        if (old := _DEFINED.get(_key(made.wording))) is not None:
            del lexer.OWN_WORDINGS[old.wording]
        _DEFINED[_key(made.wording)] = made
        before, _, after = made.wording.partition("{n}")
        lexer.OWN_WORDINGS[made.wording] = (spelt(before), spelt(after))


def stamps() -> tuple[str, ...]:
    """Changes whenever a clause is defined, so that what was built from the old one is dropped."""
    return tuple(made.stamp for made in _DEFINED.values())


def renew(wordings: Iterable[str]) -> None:
    """Drop all that was built from these clauses, since what their code reads may have changed."""
    for made in map(defined, wordings):
        _DEFINED[_key(made.wording)] = replace(made, stamp=secrets.token_hex(8))


def defined(wording: str) -> Definition:
    if (made := _DEFINED.get(_key(wording[:100]))) is None:
        raise ClauseError(
            f"The clause {quote(wording)} is not defined. It is written in Python: run the cell "
            "with its @clause first, in the same notebook."
        )
    return made


def definition(used: Custom) -> Definition:
    """The latest definition of a clause on a card."""
    made = defined(used.wording)
    if (made.ranged, made.counted) != (used.range is not None, used.amount is not None):
        raise ClauseError(
            f"The clause {made.wording!r} has gained or lost its Range or its number since a card "
            "was written with it. Write that card's text again."
        )
    if Whom.ANY not in (used.whom, made.whom) and used.whom is not made.whom:
        raise ClauseError(
            f"The clause {made.wording!r} is for {made.targets}, and a card uses it on "
            f'{used.whom.value}. Define it with targets="any", or change the card.'
        )
    return made


def wordings_in(clauses: Iterable[Clause]) -> Iterator[str]:
    for used in clauses:
        if isinstance(used, Either):
            yield from wordings_in(sum(used.options, ()))
        elif isinstance(used, Custom):
            yield used.wording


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
