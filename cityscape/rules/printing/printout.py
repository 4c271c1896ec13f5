"""From what the user asks for to a finished PDF, with remarks on what could not print well."""

from __future__ import annotations

import os
import unicodedata
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from cityscape.errors import CityscapeError, UnknownNameError
from cityscape.files.disk import write_atomically
from cityscape.names import one_of, quote, some, unknown
from cityscape.rules.cards import CityCard, Face
from cityscape.rules.notation import split_die
from cityscape.rules.printing import pdf
from cityscape.rules.printing.kit import Named, PrintKit
from cityscape.rules.printing.lettering import STAND_IN, Paragraph, fit, lacks
from cityscape.rules.printing.marks import POINT, Mark, Rect, all_words
from cityscape.rules.printing.pages import MARGIN, header, lay_out
from cityscape.rules.printing.sizes import CUBE, PAPERS, Sizes

if TYPE_CHECKING:
    from cityscape.rules.ruleset import Ruleset

_SMALLEST_POINTS = 3.5
_MOST_LISTED = 12


@dataclass(frozen=True)
class Printout:
    content: bytes
    paper: str
    pages: int
    remarks: tuple[str, ...]

    def warned(self) -> Printout:
        """Itself, after a warning for each remark, blamed on whoever called the ruleset."""
        for remark in self.remarks:
            warnings.warn(remark, stacklevel=3)
        return self

    def save(self, path: str | os.PathLike[str]) -> None:
        # A ruleset or a face sheet named by mistake must not be written over.
        if not isinstance(path, str | os.PathLike) or not os.fspath(path).lower().endswith(".pdf"):
            raise CityscapeError(
                f"Give a file name that ends in .pdf, such as 'cityscape.pdf', not {quote(path)}."
            )
        write_atomically(path, self.content)


def printout(rules: Ruleset, paper: str, only: object, die: object, cube: object) -> Printout:
    """The whole game, or else ``only`` some faces and Cities, and the net of a ``die``."""
    paper = one_of("paper", paper, PAPERS)
    size, sizes = PAPERS[paper], Sizes.checked(CUBE if cube is None else cube)
    kit, remarks = PrintKit(rules, sizes), []
    if only is None and die is None:
        sections = kit.whole()
        if sizes.cube_overhangs:
            remarks.append(
                f"A {sizes.cube:g} mm cube overhangs the largest hexes that fit a page "
                f"({sizes.hex:g} mm). Keep the map markers on the map in place of the cubes."
            )
    else:
        chosen = list(dict.fromkeys(_find(rules, name) for name in _each(only)))
        dice = [_named(rules, one) for one in _each(die)]
        if not chosen and not dice:
            raise CityscapeError("There is nothing to print. Name a face, a City or a die.")
        some = [item for item in chosen if isinstance(item, Face)]
        sections = kit.part(some, [item for item in chosen if isinstance(item, CityCard)], dice)
    pages = lay_out(sections, size)
    drawn = [(page.title, page.marks()) for page in pages]
    if problems := _problems(rules.name, [marks for _, marks in drawn]):
        # On paper too, since a warning is easily missed.
        notes = [Paragraph(problem, gap=1) for problem in problems]
        room = Rect(MARGIN + 1, 25, size[0] - 2 * MARGIN - 2, 200)
        drawn.append(("What did not print well", fit(notes, room, 3.5)))
    about = f"Cityscape: {rules.name} · {sizes.cube:g} mm cubes · sizes are assumed · page"
    content = pdf.write(
        (
            [*header(title, f"{about} {number} of {len(drawn)}", size[0]), *marks]
            for number, (title, marks) in enumerate(drawn, 1)
        ),
        size,
        f"Cityscape: {rules.name}",
    )
    return Printout(content, paper, len(drawn), (*remarks, *problems))


def _each(given: object) -> list[object]:
    if given is None:
        return []
    single = isinstance(given, str) or hasattr(given, "sides")
    return list(given) if isinstance(given, Iterable) and not single else [given]


def _find(rules: Ruleset, name: object) -> Face | CityCard:
    if isinstance(name, Face):
        return name
    text = name.name if isinstance(name, CityCard) else str(name)
    for find in (rules.face, rules.city)[isinstance(name, CityCard) :]:
        try:
            return find(text)
        except UnknownNameError:
            continue
    raise unknown("face or City", text, [*rules.faces, *rules.cities])


def _named(rules: Ruleset, die: object) -> Named:
    """A ``Die`` brings its own faces. Text is read with the ruleset's, and may name a City."""
    if (sides := getattr(die, "sides", None)) is not None:
        return "", sides
    text = str(die)
    sides = rules.parse_die(text)
    return rules.city(text).name if len(split_die(text)) == 1 else "", sides


def _problems(name: str, pages: Sequence[Sequence[Mark]]) -> list[str]:
    missing = dict.fromkeys(letter for letter in name if lacks(letter) and not letter.isspace())
    tiny: dict[int, str] = {}
    for number, marks in enumerate(pages, 1):
        for text, size in all_words(marks):
            missing |= dict.fromkeys(filter(lacks, text))
            if size < _SMALLEST_POINTS * POINT:
                tiny.setdefault(number, text)
    problems = []
    if missing:
        letters = [f"U+{ord(c):04X} ({unicodedata.name(c, 'unnamed').lower()})" for c in missing]
        problems.append(
            f"The font lacks {some(letters, _MOST_LISTED)}. Each is printed as '{STAND_IN}'."
        )
    if tiny:
        where = some([f"{quote(text)} on page {n}" for n, text in tiny.items()], _MOST_LISTED)
        problems.append(
            f"Some text had to shrink below {_SMALLEST_POINTS:g} points, as {where} did. "
            "Shorten it to make it readable."
        )
    return problems
