"""How much an effect does: a printed number, or a quantity that is known only in play.

Here is the arithmetic. What can be counted is in `measures`, `sets` and `chain`.
"""

from abc import abstractmethod
from dataclasses import dataclass, fields, is_dataclass
from typing import Final, TypeAlias

from mypy_extensions import i64

from cityscape.effects.parts.profile import Guess
from cityscape.play.protocol import NOBODY
from cityscape.table import generator
from cityscape.table.position import City, Position

# No effect does more, whatever it counts.
MOST: Final = 999


@dataclass(frozen=True)
class Quantity:
    def text(self) -> str:
        """What the glossary's notation has in the place of a number, if it has anything."""
        return ""

    def footnote(self) -> str:
        """What it has after the thing counted."""
        return ""

    @abstractmethod
    def explanation(self) -> str:
        """What it is equal to. The odds' assumptions go by this name too."""
        raise NotImplementedError

    @abstractmethod
    def in_play(self, position: Position, city: City, it: City | None) -> i64:
        """For the ``city`` whose card it is, where ``it`` is the card's target."""
        raise NotImplementedError

    def guessed(self, guess: Guess) -> i64:
        """Away from the table."""
        if guess.lacks_target() and self.is_about_it():
            return 0
        return guess.assume(self.explanation(), self.usual())

    def usual(self) -> int:
        """What the odds assume, unless they are told."""
        return 0

    def of(self, noun: str) -> str:
        """So much of a thing, in the middle of a plain sentence."""
        words = self.explanation()
        return f"{noun} equal to {words}{',' * (',' in words)}"

    def some(self, wanted: bool) -> str:
        """The statement that it is above 0, or that it is not."""
        return f"{self.explanation()} is {'at least 1' if wanted else '0'}"

    def uses_x(self) -> bool:
        return X in parts_of(self)

    def is_about_it(self) -> bool:
        """Whether it needs the card's target."""
        inner = [getattr(self, field.name) for field in fields(self)]
        return any(isinstance(it, Quantity) and it.is_about_it() for it in inner)


Amount: TypeAlias = int | Quantity


def parts_of(whole: object) -> list[object]:
    """A card or a part of one, and all that it is made of."""
    found: list[object] = [whole]
    if isinstance(whole, tuple):
        for part in whole:
            found += parts_of(part)
    elif is_dataclass(whole):
        for field in fields(whole):
            found += parts_of(getattr(whole, field.name)) if field.compare else []
    return found


@dataclass(frozen=True)
class Paid(Quantity):
    """The X of "Spend X"."""

    def text(self) -> str:
        return "X"

    def explanation(self) -> str:
        return "X"

    def of(self, noun: str) -> str:
        return f"X {noun}"

    def in_play(self, position: Position, city: City, it: City | None) -> i64:
        return city.x

    def guessed(self, guess: Guess) -> i64:
        return guess.x


@dataclass(frozen=True)
class YourDice(Quantity):
    """One for each die in the City's Generator."""

    def text(self) -> str:
        return "All"

    def explanation(self) -> str:
        return "the number of your dice"

    def in_play(self, position: Position, city: City, it: City | None) -> i64:
        return generator.count(city.dice)

    def guessed(self, guess: Guess) -> i64:
        return guess.assume(self.explanation(), guess.dice)


@dataclass(frozen=True)
class Half(Quantity):
    whole: Quantity
    rounded_up: bool

    def _rounding(self) -> str:
        return "rounded up" if self.rounded_up else "rounded down"

    def text(self) -> str:
        return "half your dice" if self == HALF_DICE else "half X" if self == HALF_X else ""

    def footnote(self) -> str:
        return f" ({self._rounding()})"

    def explanation(self) -> str:
        return f"half {'of ' * (self.whole == X)}{self.whole.explanation()}, {self._rounding()}"

    def in_play(self, position: Position, city: City, it: City | None) -> i64:
        return (self.whole.in_play(position, city, it) + i64(self.rounded_up)) // 2

    def guessed(self, guess: Guess) -> i64:
        return (self.whole.guessed(guess) + i64(self.rounded_up)) // 2


@dataclass(frozen=True)
class Per(Quantity):
    """``each`` for every whole ``every`` of what is counted."""

    each: int
    counted: Quantity
    every: int = 1

    def explanation(self) -> str:
        whole = f", divided by {self.every} and rounded down" * (self.every > 1)
        return f"{self.each} times " * (self.each > 1) + _bracketed(self.counted, whole)

    def in_play(self, position: Position, city: City, it: City | None) -> i64:
        return min(self.each * (self.counted.in_play(position, city, it) // self.every), MOST)

    def guessed(self, guess: Guess) -> i64:
        return min(self.each * (self.counted.guessed(guess) // self.every), MOST)


@dataclass(frozen=True)
class Sum(Quantity):
    """It is never below 0."""

    base: Amount
    more: Amount
    sign: int = 1

    def _change(self) -> str:
        return f"{'plus' if self.sign > 0 else 'minus'} {said(self.more)}"

    def explanation(self) -> str:
        return f"{said(self.base)}, {self._change()}"

    def of(self, noun: str) -> str:
        return f"{explained(self.base, noun).rstrip(',')} ({self._change()})"

    def in_play(self, position: Position, city: City, it: City | None) -> i64:
        more = count(self.more, position, city, it) * self.sign
        return max(i64(0), count(self.base, position, city, it) + more)

    def guessed(self, guess: Guess) -> i64:
        return max(i64(0), guessed(self.base, guess) + guessed(self.more, guess) * self.sign)


@dataclass(frozen=True)
class Bounded(Quantity):
    free: Quantity
    most: int = MOST
    least: int = 0

    def _bounds(self) -> str:
        bounds = [f"at least {self.least}"] * (self.least > 0)
        return " and ".join(bounds + [f"at most {self.most}"] * (self.most < MOST))

    def explanation(self) -> str:
        return f"{self.free.explanation()}, but {self._bounds()}"

    def of(self, noun: str) -> str:
        return f"{self.free.of(noun).rstrip(',')} ({self._bounds()} in all)"

    def in_play(self, position: Position, city: City, it: City | None) -> i64:
        return max(i64(self.least), min(self.free.in_play(position, city, it), i64(self.most)))

    def guessed(self, guess: Guess) -> i64:
        return max(i64(self.least), min(self.free.guessed(guess), i64(self.most)))


X: Final = Paid()
ALL_DICE: Final = YourDice()
HALF_X: Final = Half(X, rounded_up=True)
HALF_DICE: Final = Half(ALL_DICE, rounded_up=False)


def _bracketed(counted: Quantity, more: str) -> str:
    words = counted.explanation()
    return f"({words}){more}" if isinstance(counted, Sum | Bounded | Half) else words + more


def target_in_focus(position: Position, city: City) -> City | None:
    return None if city.focus.target == NOBODY else position.cities[city.focus.target]


def count(amount: Amount, position: Position, city: City, it: City | None) -> i64:
    return amount if isinstance(amount, int) else min(amount.in_play(position, city, it), MOST)


def in_play(amount: Amount, position: Position, city: City, target: City | None = None) -> i64:
    """With no ``target``, "it" is the City that the card last reached."""
    if isinstance(amount, int):
        return amount
    return count(amount, position, city, target or target_in_focus(position, city))


def guessed(amount: Amount, guess: Guess) -> i64:
    if isinstance(amount, int):
        return amount
    return max(i64(guess.least), min(amount.guessed(guess), i64(MOST)))


def uses_x(amount: Amount) -> bool:
    return isinstance(amount, Quantity) and amount.uses_x()


def printed(amount: Amount, wording: str) -> str:
    """A wording such as ``{} Damage``, in the glossary's notation."""
    if isinstance(amount, int):
        return wording.format(amount)
    return wording.format(amount.text()) + amount.footnote()


def said(amount: Amount) -> str:
    return str(amount) if isinstance(amount, int) else amount.explanation()


def explained(amount: Amount, noun: str) -> str:
    """So much of a thing, in the middle of a plain sentence."""
    return f"{amount} {noun}" if isinstance(amount, int) else amount.of(noun)


def hexes(amount: Amount) -> str:
    if isinstance(amount, int) or amount == X:
        return explained(amount, "hex" if amount == 1 else "hexes")
    return f"N hexes (N is {amount.explanation()})"
