"""A game's odds for chance's outcomes, as whole numbers in exactly their ratio."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from math import lcm
from numbers import Rational, Real
from typing import Any

from cityscape.errors import CityscapeError
from cityscape.names import quote


def whole_odds(given: Sequence[Any], owner: str, words: Callable[[int], str]) -> list[int]:
    """For errors, ``owner`` names the class that gave the odds, and ``words`` each outcome."""
    exact = [it if type(it) is int else _exact(it) for it in given]
    found = [it for it in exact if it is not None and it >= 0]
    if len(found) < len(exact):
        place = next(n for n, it in enumerate(exact) if it is None or it < 0)
        raise CityscapeError(
            f"{owner}.odds() gave {quote(repr(given[place]))} for {quote(words(place))}. "
            "Give a whole number, a Fraction or a float that is finite, and 0 or more."
        )
    if not any(found):
        raise CityscapeError(
            f"{owner}.odds() gave 0 for every outcome, such as {quote(words(0))}. "
            "At least one must be above 0."
        )
    scale = lcm(*[it.denominator for it in found])
    return [it.numerator * (scale // it.denominator) for it in found]


def _exact(number: Any) -> Fraction | None:
    if isinstance(number, Rational):
        # NumPy's whole numbers would overflow in a sum.
        return Fraction(int(number.numerator), int(number.denominator))
    with suppress(ValueError):
        if isinstance(number, Real | Decimal):
            return Fraction(str(number))  # Through its text, so that 0.1 means 1/10.
        if number in (False, True):  # NumPy's are no numbers.
            return Fraction(bool(number))
    return None
