"""How much an effect does: a printed number, or a quantity that is known only in play."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import Final, TypeAlias

from mypy_extensions import i64

from cityscape.effects.parts.profile import Guess
from cityscape.table import generator
from cityscape.table.position import City, Position


@dataclass(frozen=True)
class Quantity:
    @abstractmethod
    def text(self) -> str:
        """What a card prints in the place of a number."""
        raise NotImplementedError

    def footnote(self) -> str:
        """What a card prints after the thing counted."""
        return ""

    @abstractmethod
    def explanation(self) -> str:
        raise NotImplementedError

    @abstractmethod
    def in_play(self, position: Position, city: City) -> i64:
        raise NotImplementedError

    @abstractmethod
    def guessed(self, guess: Guess) -> i64:
        raise NotImplementedError

    def uses_x(self) -> bool:
        return False


@dataclass(frozen=True)
class Paid(Quantity):
    """The X of "Spend X"."""

    def text(self) -> str:
        return "X"

    def explanation(self) -> str:
        return "X"

    def in_play(self, position: Position, city: City) -> i64:
        return city.x

    def guessed(self, guess: Guess) -> i64:
        return guess.x

    def uses_x(self) -> bool:
        return True


@dataclass(frozen=True)
class YourDice(Quantity):
    """One for each die in the City's Generator."""

    def text(self) -> str:
        return "All"

    def explanation(self) -> str:
        return "the number of your dice"

    def in_play(self, position: Position, city: City) -> i64:
        return generator.count(city.dice)

    def guessed(self, guess: Guess) -> i64:
        return guess.dice


@dataclass(frozen=True)
class Half(Quantity):
    whole: Quantity
    rounded_up: bool

    def _rounding(self) -> str:
        return "rounded up" if self.rounded_up else "rounded down"

    def text(self) -> str:
        return "half your dice" if self.whole == ALL_DICE else f"half {self.whole.text()}"

    def footnote(self) -> str:
        return f" ({self._rounding()})"

    def explanation(self) -> str:
        return f"half {'of ' * (self.whole == X)}{self.whole.explanation()}, {self._rounding()}"

    def in_play(self, position: Position, city: City) -> i64:
        return (self.whole.in_play(position, city) + i64(self.rounded_up)) // 2

    def guessed(self, guess: Guess) -> i64:
        return (self.whole.guessed(guess) + i64(self.rounded_up)) // 2

    def uses_x(self) -> bool:
        return self.whole.uses_x()


Amount: TypeAlias = int | Quantity

X: Final = Paid()
ALL_DICE: Final = YourDice()
HALF_X: Final = Half(X, rounded_up=True)
HALF_DICE: Final = Half(ALL_DICE, rounded_up=False)


def in_play(amount: Amount, position: Position, city: City) -> i64:
    return amount if isinstance(amount, int) else amount.in_play(position, city)


def guessed(amount: Amount, guess: Guess) -> i64:
    return amount if isinstance(amount, int) else amount.guessed(guess)


def uses_x(amount: Amount) -> bool:
    return isinstance(amount, Quantity) and amount.uses_x()


def printed(amount: Amount, wording: str) -> str:
    """A wording such as ``{} Damage``, as a card prints it."""
    if isinstance(amount, int):
        return wording.format(amount)
    return wording.format(amount.text()) + amount.footnote()


def explained(amount: Amount, noun: str) -> str:
    """So much of a thing, in the middle of a plain sentence."""
    if isinstance(amount, int) or amount == X:
        return f"{printed(amount, '{}')} {noun}"
    words = amount.explanation()
    return f"{noun} equal to {words}{',' * (',' in words)}"


def hexes(count: int) -> str:
    return f"{count} hex{'es' * (count != 1)}"
