"""Conditions. Each is a quantity that is 1 when it holds, so they combine with the others."""

from dataclasses import dataclass
from enum import Enum

from mypy_extensions import i64

from cityscape.effects.parts.profile import Guess
from cityscape.effects.parts.quantities import Amount, Quantity, count, explained, guessed, said
from cityscape.table.position import City, Position


@dataclass(frozen=True)
class Condition(Quantity):
    def holds(self, position: Position, city: City, it: City | None) -> bool:
        """Nothing is true of a target that the card did not reach."""
        return (it is not None or not self.is_about_it()) and self.in_play(position, city, it) > 0

    def is_so_in(self, guess: Guess) -> bool:
        return self.guessed(guess) > 0 and not (guess.lacks_target() and self.is_about_it())

    def denied(self) -> "Condition":
        raise NotImplementedError


class Relation(Enum):
    AT_LEAST = "at least"
    LESS = "less than"
    AT_MOST = "at most"
    MORE = "more than"
    EXACTLY = "exactly"
    NOT = "not"
    EVEN = "even"
    ODD = "odd"


@dataclass(frozen=True)
class Compare(Condition):
    left: Amount
    relation: Relation = Relation.AT_LEAST
    right: Amount = 1

    def explanation(self) -> str:
        left, relation = self.left, self.relation
        if isinstance(left, Quantity):
            if self.right == 1 and relation in (Relation.AT_LEAST, Relation.LESS):
                return left.some(relation is Relation.AT_LEAST)
            if self.right == 0 and relation in (Relation.EXACTLY, Relation.NOT):
                return left.some(relation is Relation.NOT)
        if relation is Relation.LESS and isinstance(self.right, int):
            return f"{said(left)} is at most {self.right - 1}"
        parity = relation in (Relation.EVEN, Relation.ODD)
        return f"{said(left)} is {relation.value}" + f" {said(self.right)}" * (not parity)

    def denied(self) -> Condition:
        order = list(Relation)  # in pairs of opposites
        return Compare(self.left, order[order.index(self.relation) ^ 1], self.right)

    def _is_so(self, left: i64, right: i64) -> i64:
        relation = self.relation
        if relation is Relation.AT_LEAST or relation is Relation.LESS:
            return i64((left >= right) == (relation is Relation.AT_LEAST))
        if relation is Relation.AT_MOST or relation is Relation.MORE:
            return i64((left <= right) == (relation is Relation.AT_MOST))
        if relation is Relation.EXACTLY or relation is Relation.NOT:
            return i64((left == right) == (relation is Relation.EXACTLY))
        return i64((left % 2 == 0) == (relation is Relation.EVEN))

    def in_play(self, position: Position, city: City, it: City | None) -> i64:
        left = count(self.left, position, city, it)
        return self._is_so(left, count(self.right, position, city, it))

    def guessed(self, guess: Guess) -> i64:
        return self._is_so(guessed(self.left, guess), guessed(self.right, guess))


@dataclass(frozen=True)
class Both(Condition):
    """With ``either``, one of the two is enough."""

    one: Condition
    other: Condition
    either: bool = False

    def explanation(self) -> str:
        one, other = (
            f"({it.explanation()})"
            if isinstance(it, Both) and it.either != self.either
            else it.explanation()
            for it in (self.one, self.other)
        )
        return f"{one} {'or' if self.either else 'and'} {other}"

    def denied(self) -> Condition:
        return Both(self.one.denied(), self.other.denied(), not self.either)

    def in_play(self, position: Position, city: City, it: City | None) -> i64:
        one, other = self.one.in_play(position, city, it), self.other.in_play(position, city, it)
        return one | other if self.either else one & other

    def guessed(self, guess: Guess) -> i64:
        one, other = self.one.guessed(guess), self.other.guessed(guess)
        return one | other if self.either else one & other


@dataclass(frozen=True)
class Instead(Quantity):
    """One amount if a condition holds, and the ``ordinary`` one if not."""

    condition: Condition
    special: Amount
    ordinary: Amount

    def _case(self) -> str:
        return f"{said(self.special)} if {self.condition.explanation()}"

    def explanation(self) -> str:
        return self._case() + f", or else {said(self.ordinary)}" * (self.ordinary != 0)

    def of(self, noun: str) -> str:
        return f"{explained(self.ordinary, noun).rstrip(',')} (or instead {self._case()})"

    def in_play(self, position: Position, city: City, it: City | None) -> i64:
        holds = self.condition.holds(position, city, it)
        return count(self.special if holds else self.ordinary, position, city, it)

    def guessed(self, guess: Guess) -> i64:
        # Both are asked for, so that the odds list every assumption that could matter.
        special, ordinary = guessed(self.special, guess), guessed(self.ordinary, guess)
        return special if self.condition.is_so_in(guess) else ordinary
