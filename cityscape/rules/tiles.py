"""Region tiles, and the layouts that they are dealt into."""

import re
from dataclasses import dataclass
from typing import Final

from cityscape.errors import CityscapeError, NotationError
from cityscape.names import quote
from cityscape.rules.hexes import FLOWER, Axial, distance
from cityscape.table.grid import LAKE, MOUNTAIN

MOST_REGIONS: Final = 30
# By the number of seats, the key of their starts in a layout.
STARTS: Final = {2: "two_starts", 3: "three_starts"}

_LETTERS: Final = {MOUNTAIN: "M", LAKE: "L"} | {number: str(number) for number in range(1, 7)}


@dataclass(frozen=True)
class Region:
    """Seven hexes in the order of ``FLOWER``, written ``5 M 1 2 L 3 4``."""

    hexes: tuple[int, ...]

    @classmethod
    def parse(cls, text: str) -> "Region":
        """The region that ``str`` wrote: numbers 1 to 6, M for a Mountain and L for a Lake."""
        shown = {letter: value for value, letter in _LETTERS.items()}
        letters = re.findall(r"[^\s,;]+", str(text).upper())
        letters = list(letters[0]) if len(letters) == 1 else letters
        if len(letters) != len(FLOWER):
            raise NotationError(
                f"The region {quote(text)} has {len(letters)} hexes. Write 7: the centre, then "
                "the ring clockwise from the east, as in '5 M 1 2 L 3 4'."
            )
        for letter in letters:
            if letter not in shown:
                raise NotationError(
                    f"The region {quote(text)} holds {quote(letter)}. A hex is a number from 1 "
                    "to 6, M for a Mountain or L for a Lake."
                )
        return cls(tuple(shown[letter] for letter in letters))

    def __str__(self) -> str:
        return " ".join(_LETTERS[shown] for shown in self.hexes)


@dataclass(frozen=True)
class Layout:
    """Where the regions' centres lie. Starts are indexes into ``centres``, one for each seat."""

    name: str
    centres: tuple[Axial, ...]
    two_starts: tuple[int, ...] = ()
    three_starts: tuple[int, ...] = ()

    def starts(self, seats: int) -> tuple[int, ...]:
        return self.two_starts if seats == 2 else self.three_starts

    def check(self) -> None:
        """Refuse a layout whose regions overlap or lie apart, or whose starts are not in it."""
        count = len(self.centres)
        if not 2 <= count <= MOST_REGIONS:
            raise self._refusal(f"it has {count} centres. Give from 2 to {MOST_REGIONS}")
        gaps = {
            (a, b): distance(self.centres[a], self.centres[b])
            for a in range(count)
            for b in range(count)
            if a != b
        }
        for (a, b), gap in gaps.items():
            if gap < 3:
                raise self._refusal(
                    f"the regions at {list(self.centres[a])} and {list(self.centres[b])} overlap. "
                    "Centres lie at least 3 hexes apart"
                )
        joined = {0}
        for _ in range(count):
            joined |= {b for (a, b), gap in gaps.items() if a in joined and gap == 3}
        if apart := [centre for at, centre in enumerate(self.centres) if at not in joined]:
            raise self._refusal(
                f"the region at {list(apart[0])} is not connected to the first. Regions touch "
                "when their centres are 3 hexes apart"
            )
        for seats, key in STARTS.items():
            starts = self.starts(seats)
            if starts and not len(starts) == len(set(starts) & set(range(count))) == seats:
                raise self._refusal(
                    f"{key} must be {seats} different numbers from 0 to {count - 1}"
                )

    def _refusal(self, cause: str) -> CityscapeError:
        return CityscapeError(f"Layout {self.name}: {cause}.")
