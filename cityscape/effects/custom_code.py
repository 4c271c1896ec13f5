"""What a user has said of a clause of their own, and the checks on what its code gives."""

import secrets
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field

from cityscape.effects.parts.profile import YIELDS
from cityscape.effects.parts.targets import Whom
from cityscape.errors import CityscapeError
from cityscape.names import look_up, quote

Declared = Mapping[str, int | str] | Callable[[int], Mapping[str, int]]

MOST = 999
TARGETS = {"opponents": Whom.OPPONENT, "allies": Whom.ALLY, "any": Whom.ANY}


class ClauseError(CityscapeError):
    """A clause of the user's own that is not defined, or that failed."""


@dataclass(frozen=True)
class Definition:
    """What ``@clause`` was told. ``stamp`` tells one run of its cell from another."""

    wording: str
    function: Callable[..., object]
    ranged: bool
    targets: str
    declared: Declared
    explanation: str = ""
    stamp: str = field(default_factory=lambda: secrets.token_hex(8))

    @property
    def counted(self) -> bool:
        return "{n}" in self.wording

    @property
    def whom(self) -> Whom:
        return TARGETS[self.targets]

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


# By each wording that it has been given: a card holds the one that it was written with.
DEFINED: dict[str, Definition] = {}


def defined(wording: str) -> Definition:
    if wording not in DEFINED:
        raise ClauseError(
            f"The clause {quote(wording)} is not defined. It is written in Python: run the cell "
            "with its @clause first, in the same notebook."
        )
    return DEFINED[wording]


def stamps() -> tuple[str, ...]:
    """Changes whenever a clause is defined, so that what was built from the old one is dropped."""
    return tuple(made.stamp for made in DEFINED.values())


def checked(amount: object, what: str, lowest: int = 0, highest: int = MOST) -> int:
    """A whole number from the user's code."""
    if not hasattr(amount, "__index__") or not lowest <= amount.__index__() <= highest:
        raise ClauseError(
            f"{what} must be a whole number from {lowest} to {highest}, not {quote(repr(amount))}."
        )
    return int(amount.__index__())
