"""The die notation: six faces split by ``|``, each with the sides that it points at after ``>``."""

import re
import unicodedata
from collections.abc import Callable, Sequence

from cityscape.errors import CityscapeError, NotationError
from cityscape.names import counted, either, quote
from cityscape.rules.cards import Face, Side
from cityscape.rules.cube import SIDES, Arrows, opposite, rotations

EXAMPLE = "Open Fire | Highrise>4 | Open Fire | Barriers | Support>3,4 | Stockpile"
LONGEST_DIE = 2000

_POINTER = re.compile("[>＞→]")


def format_die(sides: Sequence[Side]) -> str:
    """A die in the notation that ``Ruleset.parse_die`` reads."""
    return " | ".join(
        f"{side.face.name}>{_listed(side.towards)}" if side.towards else side.face.name
        for side in sides
    )


def split_die(text: str) -> list[str]:
    """The entries of a die's notation. A City's name has one."""
    if not isinstance(text, str) or not text.strip():
        raise NotationError(f"A die is a City's name or six faces, as in '{EXAMPLE}'.")
    if len(text) > LONGEST_DIE:
        raise NotationError(f"A die has at most {LONGEST_DIE} characters. This has {len(text)}.")
    entries = [entry.strip() for entry in re.split("[|｜]", text)]
    # A row copied from a table has a bar at its ends.
    if len(entries) > len(SIDES) and not entries[-1]:
        entries.pop()
    if len(entries) > len(SIDES) and not entries[0]:
        entries.pop(0)
    return entries


def parse_sides(entries: Sequence[str], face: Callable[[str], Face]) -> tuple[Side, ...]:
    """Six entries as sides, with each name looked up by ``face``."""
    if len(entries) != len(SIDES):
        raise NotationError(
            f"A die has 6 sides split by '|', and {quote(' | '.join(entries))} has "
            f"{len(entries)}. Write it like '{EXAMPLE}'."
        )
    sides = []
    for number, entry in zip(SIDES, entries, strict=True):
        try:
            sides.append(_side(number, entry, face))
        except CityscapeError as error:
            raise type(error)(f"Side {number}: {error}") from None
    return tuple(sides)


def reattach(face: Face, number: int, old: Side) -> Side:
    """An edited face where ``old`` was, keeping as many of its arrows' directions as it can."""
    ways = rotations(face.arrows, number)
    return Side(face, max(ways, key=lambda way: len(set(way) & set(old.towards))))


def _listed(sides: Sequence[int]) -> str:
    return ",".join(map(str, sides))


def _side(number: int, entry: str, look_up: Callable[[str], Face]) -> Side:
    name, *pointed = _POINTER.split(entry, maxsplit=1)
    if not name.strip():
        raise NotationError("The face's name is missing.")
    try:
        face = look_up(name)
    except CityscapeError:
        if not pointed:
            raise
        face = look_up(name.rstrip("-=–—"))  # the shaft of "->"
    typed = unicodedata.normalize("NFKC", pointed[0]) if pointed else ""
    targets = [word for word in re.split(r"[\s,;/&+>]+|\band\b|\bor\b", typed) if word]
    if face.arrows is Arrows.NONE:
        if pointed:
            raise NotationError(f"{face.name} has no arrow. Leave out the '>' and what follows.")
        return Side(face)
    ways = sorted(rotations(face.arrows, number))
    options = list(map(_listed, ways))
    choose = f"Choose {either(options) if len(ways[0]) == 1 else ' or '.join(options)}."
    if not targets:
        raise NotationError(
            f"{face.name} has {'an arrow' if len(ways[0]) == 1 else 'arrows'}: say where to, "
            f"as in '{face.name}>{_listed(ways[0])}'. {choose}"
        )
    for target in targets:
        if target not in map(str, SIDES):
            raise NotationError(
                f"{face.name} cannot point at {quote(target)}: no such side. {choose}"
            )
    towards = tuple(sorted(map(int, targets)))
    if towards in ways:
        return Side(face, towards)
    if opposite(number) in towards:
        cause = f"cannot point at side {opposite(number)}, which is opposite"
    elif number in towards:
        cause = f"cannot point at side {number}, its own side"
    elif len(towards) != len(ways[0]):
        cause = f"has {counted(len(ways[0]), 'arrow')}, not {len(towards)}"
    else:
        cause = f"cannot be turned to point at {either(towards, 'and')}"
    raise NotationError(f"{face.name} {cause}. {choose}")
