"""What the odds take for granted: the policy at a fork, the weights, and the state of play."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from numbers import Integral
from typing import Any, NamedTuple

from cityscape.effects.parts import profile
from cityscape.errors import CityscapeError, NotationError
from cityscape.names import look_up, quote

POLICIES = ("uniform", "longest", "best")
YIELDS = profile.YIELDS

MOST_EXPRESS = 20
MOST_AMOUNT = 250
MOST_TURNS = 100

Exact = int | Fraction
Weights = Mapping[str, Exact | float | str] | str
Assume = Mapping[str, int] | str

# No long exponent: 1e999999999 is a valid Fraction that takes minutes to build.
_NUMBER = re.compile(r"[+-]?(\d{1,20}/\d{1,20}|(\d{1,20}\.?\d{0,20}|\.\d{1,20})(e[+-]?\d\d?)?)")
_DAMAGE_ONLY = (1, 0, 0, 0, 0, 0)


class Assumptions(NamedTuple):
    """The arguments of ``Die.odds``. ``weights`` is in the order of ``YIELDS``.

    ``assume`` has names with their numbers. `nominal.named` spells the names out.
    """

    policy: str = "uniform"
    weights: tuple[Exact, ...] = _DAMAGE_ONLY
    reroll: bool = False
    distance: int | None = None
    express: int = 1
    x: int = 2
    dice: int = 3
    assume: tuple[tuple[str, int], ...] = ()

    def checked(self) -> "Assumptions":
        if self.reroll not in (True, False):
            raise CityscapeError(f"reroll must be True or False, not {quote(self.reroll)}.")
        if self.distance is not None:
            check_whole("distance", self.distance, 1, MOST_AMOUNT)
        check_whole("express", self.express, 0, MOST_EXPRESS)
        check_whole("x", self.x, 0, MOST_AMOUNT)
        check_whole("dice", self.dice, 0, MOST_AMOUNT)
        return self

    def weigh(self, amounts: Iterable[int]) -> Exact:
        """The weighted yield of amounts given in the order of ``YIELDS``."""
        return sum(w * amount for w, amount in zip(self.weights, amounts, strict=True) if w)

    @property
    def weights_text(self) -> str:
        pairs = zip(YIELDS, self.weights, strict=True)
        return ",".join(f"{kind}={weight}" for kind, weight in pairs if weight) or "damage=0"

    @property
    def assume_text(self) -> str:
        return "; ".join(f"{name}={value}" for name, value in self.assume)

    @property
    def keywords(self) -> dict[str, Any]:
        """As ``Die.odds`` takes them."""
        return self._asdict() | {"weights": self.weights_text, "assume": dict(self.assume)}

    @property
    def text(self) -> str:
        """What decides a die's value, in words. The usual state of play is left out."""
        place = "in Range" if self.distance is None else f"at distance {self.distance}"
        said = [f"{self.policy} policy", f"opponent {place}", "no " * (not self.reroll) + "Reroll"]
        usual, state = Assumptions(), ("express", "x", "dice")
        said += [
            f"{it}={getattr(self, it)}" for it in state if getattr(self, it) != getattr(usual, it)
        ]
        return ", ".join(said)


@lru_cache(maxsize=64, typed=True)
def _read(policy: str, weights: Weights | None, *state: Any) -> Assumptions:
    assumed = Assumptions(read_policy(policy), read_weights(weights), *state)
    return assumed._replace(assume=read_assume(state[-1] if state[5:] else None)).checked()


def read_assumptions(*arguments: Any) -> Assumptions:
    """The arguments of ``Die.odds``, checked. Those that can be remembered are checked once."""
    try:
        return _read(*arguments)
    except TypeError:
        return _read.__wrapped__(*arguments)


def check_whole(name: str, value: object, lowest: int, highest: int) -> None:
    if type(value) is not int or not lowest <= value <= highest:
        raise CityscapeError(
            f"{name} must be a whole number from {lowest} to {highest}, not {quote(repr(value))}."
        )


def read_assume(assume: Assume | None) -> tuple[tuple[str, int], ...]:
    """From a mapping, or from text like ``Developments=4; Armor=2``."""
    pairs: list[tuple[Any, Any]] = []
    if isinstance(assume, Mapping):
        pairs = list(assume.items())
    elif assume:
        text = unicodedata.normalize("NFKC", str(assume)).strip()
        for part in re.sub(r"([=:]\s*-?\d+)\s*[;,]", "\\1\n", text).splitlines():
            found = re.fullmatch(r"(.+)[=:]\s*(-?\d{1,9})\s*", part)
            if found is None:
                raise NotationError(
                    f"Cannot read the assumption {quote(part)}. Write a name and a whole number "
                    "for each, like Developments=4; Armor=2."
                )
            pairs.append((found[1], int(found[2])))
    pairs = [(str(name).strip(), int(n) if isinstance(n, Integral) else n) for name, n in pairs]
    for name, value in pairs:
        check_whole(f"The assumption {quote(name)}", value, 0, MOST_AMOUNT)
    return tuple(pairs)


def read_policy(name: str) -> str:
    return name if name in POLICIES else look_up("policy", str(name), {p: p for p in POLICIES})


def read_yield(name: str) -> str:
    if name in YIELDS:
        return name
    return look_up("yield", str(name), {kind: kind for kind in YIELDS} | {"armour": "armor"})


def read_weights(weights: Weights | None) -> tuple[Exact, ...]:
    """Weights in the order of ``YIELDS``, from a mapping or text like ``damage=1,spend=-1/2``."""
    if weights is None:
        return _DAMAGE_ONLY
    pairs = list(weights.items()) if isinstance(weights, Mapping) else _split(str(weights))
    if not pairs:
        raise NotationError("No weights are given. Write them like damage=1,spend=-1.")
    found: dict[str, Exact] = {}
    for name, number in pairs:
        kind = read_yield(name)
        if kind in found:
            raise NotationError(f"The weight of {kind} is given twice. Keep one.")
        found[kind] = _read_number(kind, number)
    return tuple(found.get(kind, 0) for kind in YIELDS)


def _split(text: str) -> list[tuple[str, Exact | float | str]]:
    tidy = " ".join(unicodedata.normalize("NFKC", text).split())
    pairs: list[tuple[str, Exact | float | str]] = []
    for part in re.findall(r"[^,; ]+", re.sub(r" ?[=:] ?", "=", tidy)):
        name, equals, number = part.partition("=")
        if not equals:
            raise NotationError(
                f"Cannot read {quote(part)} in the weights. "
                "Write a yield and a number for each, like damage=1,spend=-0.5."
            )
        pairs.append((name, number))
    return pairs


def _read_number(kind: str, number: object) -> Exact:
    # Through its text, so that the float 0.1 means 1/10.
    text = re.sub("[−–]", "-", str(number).strip().lower())
    if not _NUMBER.fullmatch(text) or re.search("/0+$", text):
        raise NotationError(
            f"The weight of {kind} is {quote(number)}. "
            "Use a number of at most 20 digits, like 2, -0.5 or 1/3."
        )
    exact = Fraction(text)
    return exact.numerator if exact.denominator == 1 else exact
