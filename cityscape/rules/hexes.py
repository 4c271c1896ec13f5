"""Axial hex coordinates. Hexes stand on a point; ``q`` grows eastwards and ``r`` southwards."""

import math
from typing import Final

Axial = tuple[int, int]

# A region's seven hexes in axial coordinates: the centre, then clockwise from the east.
FLOWER: Final[tuple[Axial, ...]] = ((0, 0), (1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))
# Clockwise from the east.
DIRECTIONS = FLOWER[1:]


def add(a: Axial, b: Axial) -> Axial:
    return a[0] + b[0], a[1] + b[1]


def distance(a: Axial, b: Axial) -> int:
    dq, dr = b[0] - a[0], b[1] - a[1]
    return (abs(dq) + abs(dr) + abs(dq + dr)) // 2


def column(at: Axial) -> int:
    """The place in its row, with odd rows half a hex to the east."""
    return at[0] + at[1] // 2


def centre(at: Axial) -> tuple[float, float]:
    """Where to draw a hex whose corners are 1 from its middle; y grows downwards."""
    return math.sqrt(3) * (at[0] + at[1] / 2), 1.5 * at[1]
