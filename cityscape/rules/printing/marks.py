"""What a printed piece is made of. Lengths are millimetres, and y grows downwards."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from cityscape.rules.printing.inks import INK

POINT = 25.4 / 72


@dataclass(frozen=True)
class Shape:
    """A polygon, or an open line. A point is ``x + yj``."""

    points: tuple[complex, ...]
    fill: str | None = None
    stroke: str | None = None
    width: float = 0.2
    closed: bool = True
    dashed: bool = False


@dataclass(frozen=True)
class TextLine:
    """One line of text, from the left end of its baseline."""

    text: str
    at: complex
    size: float
    bold: bool = False
    colour: str = INK


@dataclass(frozen=True)
class Group:
    """Marks that are turned clockwise by quarter turns, scaled, and then moved to ``at``."""

    marks: Sequence[Mark]
    at: complex = 0
    turns: int = 0
    scale: float = 1


Mark = Shape | TextLine | Group


@dataclass(frozen=True)
class Rect:
    x: float
    y: float
    width: float
    height: float

    @property
    def middle(self) -> complex:
        return complex(self.x + self.width / 2, self.y + self.height / 2)

    def inset(self, by: float) -> Rect:
        return Rect(self.x + by, self.y + by, self.width - 2 * by, self.height - 2 * by)

    def shape(self, fill: str | None, stroke: str | None = None, width: float = 0.2) -> Shape:
        steps = (0, self.width, complex(self.width, self.height), self.height * 1j)
        return Shape(tuple(complex(self.x, self.y) + step for step in steps), fill, stroke, width)


def line(*points: complex, colour: str = INK, width: float = 0.2, dashed: bool = False) -> Shape:
    return Shape(points, None, colour, width, closed=False, dashed=dashed)


def all_words(marks: Iterable[Mark], scale: float = 1) -> Iterator[tuple[str, float]]:
    """Each line of text, with its size on paper."""
    for mark in marks:
        if isinstance(mark, TextLine):
            yield mark.text, mark.size * scale
        elif isinstance(mark, Group):
            yield from all_words(mark.marks, scale * mark.scale)
