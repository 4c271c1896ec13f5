"""Region tiles, and the layouts that they are dealt into."""

from dataclasses import dataclass
from typing import Final

# What a hex shows. An open hex shows its number, 1 to 6.
MOUNTAIN: Final = -1
LAKE: Final = -2

Axial = tuple[int, int]

# A region's seven hexes in axial coordinates: the centre, then clockwise from the east.
FLOWER: Final[tuple[Axial, ...]] = ((0, 0), (1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))


@dataclass(frozen=True)
class Region:
    """Seven hexes in the order of ``FLOWER``, written ``5 M 1 2 L 3 4``."""

    hexes: tuple[int, ...]


@dataclass(frozen=True)
class Layout:
    """Where the regions' centres lie. Starts are indexes into ``centres``, one for each seat."""

    name: str
    centres: tuple[Axial, ...]
    two_starts: tuple[int, ...] = ()
    three_starts: tuple[int, ...] = ()
