"""A face: what its card text says."""

from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property

from cityscape.effects.parts.clause import (
    Clause,
    has_notation,
    profiles,
    roles,
    rolls_again,
    text_of,
)


class Arrows(Enum):
    """A face's arrows, as quarter turns clockwise from the first.

    Only their shape counts, since a face is turned as it is attached.
    """

    NONE = ()
    ONE = (0,)
    CORNER = (0, 1)
    ACROSS = (0, 2)
    THREE = (0, 1, 2)
    FOUR = (0, 1, 2, 3)

    def __new__(cls, *turns: int) -> "Arrows":
        # Left to itself, Python 3.11.2 gives the empty tuple's member a bare object as its value.
        member = object.__new__(cls)
        member._value_ = turns
        return member


_ARROWS = {
    Arrows.NONE: "",
    Arrows.ONE: "→",
    Arrows.CORNER: "↓→",
    Arrows.ACROSS: "←→",
    Arrows.THREE: "←↓→",
    Arrows.FOUR: "←↓↑→",
}


@dataclass(frozen=True)
class Face:
    """What can be attached to a side. It may resolve ``times`` times in a turn.

    ``wording`` is its text as it was typed, and ``body`` the same without its arrows.
    """

    name: str
    clauses: tuple[Clause, ...]
    arrows: Arrows = Arrows.NONE
    times: int = 1
    wording: str = field(default="", compare=False, repr=False)
    body: str = field(default="", compare=False, repr=False)

    @cached_property
    def text(self) -> str:
        """In the glossary's notation if that can say it, or else as typed. It parses back."""
        if not has_notation(self.clauses):
            return self.wording
        often = "twice" if self.times == 2 else f"{self.times} times"
        pieces = [
            text_of(self.clauses),
            " or ".join(f"({arrow})" for arrow in _ARROWS[self.arrows]),
            f"This side may be resolved {often} per turn" if self.times > 1 else "",
        ]
        return ", ".join(filter(None, pieces)) or "No effect"

    @cached_property
    def has_notation(self) -> bool:
        return has_notation(self.clauses)

    @cached_property
    def rolls_again(self) -> bool:
        return rolls_again(self.clauses)

    @cached_property
    def borrows(self) -> bool:
        return any(profile.borrows for profile in profiles(self.clauses))

    @cached_property
    def roles(self) -> tuple[str, ...]:
        return roles(self.clauses)

    @cached_property
    def has_a_cost(self) -> bool:
        return any(profile.spend for profile in profiles(self.clauses))
