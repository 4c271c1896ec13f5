"""The City die as a real cube: which sides touch, and where a face's arrows can point."""

from enum import Enum
from functools import cache

SIDES = (1, 2, 3, 4, 5, 6)

# The four sides that touch each side, clockwise as seen from outside a right-handed die.
RING = {
    1: (2, 4, 5, 3),
    2: (1, 3, 6, 4),
    3: (1, 5, 6, 2),
    4: (1, 2, 6, 5),
    5: (1, 4, 6, 3),
    6: (2, 3, 5, 4),
}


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


def opposite(side: int) -> int:
    return 7 - side


@cache
def rotations(arrows: Arrows, side: int) -> tuple[tuple[int, ...], ...]:
    """The sides pointed at, for each distinct way to attach a face, turning it clockwise."""
    ring = RING[side]
    turned = (tuple(sorted(ring[(turn + k) % 4] for k in arrows.value)) for turn in range(4))
    return tuple(dict.fromkeys(turned))
