"""Region tiles, and the layouts that they are dealt into."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Final

from cityscape.errors import CityscapeError, NotationError
from cityscape.names import quote
from cityscape.rules.hexes import FLOWER, Axial, distance
from cityscape.table.terrain import letter_of, number_of, shown, written

MOST_REGIONS: Final = 30
# By the number of seats, the key of their starts in a layout.
STARTS: Final = {2: "two_starts", 3: "three_starts"}


def clean_letter(letter: object) -> str:
    """A terrain's letter as regions write it. Any one sign will do that is no digit."""
    typed = unicodedata.normalize("NFC", str(letter).strip()).removesuffix("\ufe0f").upper()
    if len(typed) != 1 or typed in ",;" or unicodedata.category(typed)[0] not in "LPS":
        raise NotationError(f"A terrain's letter is one letter, such as 'F', not {quote(letter)}.")
    return typed


@dataclass(frozen=True)
class Region:
    """Seven hexes in the order of ``FLOWER``, written ``5 M 1 2 L F3 4``."""

    hexes: tuple[int, ...]

    @classmethod
    def parse(cls, text: str) -> "Region":
        """The region that ``str`` wrote. A hex is a number, a terrain's letter, or both."""
        words = re.findall(r"[^\s,;]+", unicodedata.normalize("NFC", str(text)).upper())
        words = list(words[0]) if len(words) == 1 else words
        if len(words) != len(FLOWER):
            raise NotationError(
                f"The region {quote(text)} has {len(words)} hexes. Write 7: the centre, then "
                "the ring clockwise from the east, as in '5 M 1 2 L 3 4'."
            )
        hexes = []
        for word in words:
            if not (found := re.fullmatch(r"(?:(\D)\ufe0f?)?([1-6])?", word)):
                raise NotationError(
                    f"The region {quote(text)} holds {quote(word)}. A hex is a number from 1 to "
                    "6, a terrain's letter such as M for a Mountain, or both, as in F3."
                )
            hexes.append(shown(found[1] or "", int(found[2] or 0)))
        return cls(tuple(hexes))

    def relettered(self, letters: Mapping[str, str]) -> "Region":
        """With new letters for old. A hex left bare takes a number that the region lacks."""
        hexes = [shown(letters.get(it := letter_of(at), it), number_of(at)) for at in self.hexes]
        spare = (n for n in (*range(1, 7), 1) if n not in map(number_of, self.hexes))
        return Region(tuple(shows or next(spare, 1) for shows in hexes))

    def __str__(self) -> str:
        return " ".join(map(written, self.hexes))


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
