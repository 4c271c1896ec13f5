"""The size of every piece, in millimetres. The designer gives none, so all are assumed."""

import math
from dataclasses import dataclass

from cityscape.errors import CityscapeError
from cityscape.names import quote

PAPERS = {"A4": (210.0, 297.0), "Letter": (215.9, 279.4)}
CUBE = 30.0
SMALLEST_CUBE, LARGEST_CUBE = 19, 55
CARD_WIDTH, CARD_HEIGHT = 90, 120
RESOURCE_DIE = 12
TOKEN = 14
MARKER = 28
TRACK_LENGTH, TRACK_WIDTH = 28, 7
TAB = 6

# A cube stands inside a hex that is 1.37 times as wide, from flat to flat.
_HEX_PER_CUBE = 1.4
# The smallest holds a token, a resource die and a track. Three of the largest span a page.
_SMALLEST_HEX, _LARGEST_HEX = 42, 62


@dataclass(frozen=True)
class Sizes:
    """The sizes that follow from the edge of the City die."""

    cube: float = CUBE

    @classmethod
    def checked(cls, cube: object) -> "Sizes":
        try:
            edge = float(str(cube).lower().removesuffix("mm").replace(",", "."))
        except ValueError:
            edge = math.nan
        if not SMALLEST_CUBE <= edge <= LARGEST_CUBE:
            raise CityscapeError(
                f"The cube's edge must be from {SMALLEST_CUBE} to {LARGEST_CUBE} mm, "
                f"not {quote(cube)}."
            )
        return cls(edge)

    @property
    def face(self) -> float:
        """A millimetre of the cube shows all round, so that a face does not peel at the edge."""
        return self.cube - 2

    @property
    def hex(self) -> float:
        """From flat to flat."""
        return min(max(self.cube * _HEX_PER_CUBE, _SMALLEST_HEX), _LARGEST_HEX)

    @property
    def cube_overhangs(self) -> bool:
        return self.cube * (1 + math.sqrt(3)) / 2 > self.hex
