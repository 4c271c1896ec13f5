"""The arrows on a face. Only their shape counts, since a face is turned as it is attached."""

from enum import Enum


class Arrows(Enum):
    """The shape of a face's arrows, as quarter turns clockwise from the first."""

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
