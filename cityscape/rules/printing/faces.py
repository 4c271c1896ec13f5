"""A face, alone or on the unfolded cube."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from cityscape.rules.cards import Face, Side
from cityscape.rules.cube import RING, SIDES, Arrows
from cityscape.rules.printing.inks import CUT, FAINT, INK, PAPER, face_colour, tint
from cityscape.rules.printing.lettering import Paragraph, fit, label
from cityscape.rules.printing.marks import Group, Mark, Rect, Shape, line
from cityscape.rules.printing.sizes import TAB

# A face is drawn at this size, and then scaled.
_DRAWN = 28
# Edges are counted in quarter turns clockwise from the right one.
_RIGHT, _BOTTOM, _LEFT, _TOP = range(4)
_OUTWARDS = (1, 1j, -1, -1j)
# The cross of the Die tab: each side's column and row, and the side beyond its right edge.
_CROSS = {3: (0, 1j, 1), 1: (1, 1j, 4), 4: (2, 1j, 6), 6: (3, 1j, 3), 2: (1, 0, 4), 5: (1, 2j, 4)}
# One tab for each of the seven seams. Sides 2 and 5 close last, as lids.
_TABS = {(side, edge) for side in (3, 4, 6) for edge in (_TOP, _BOTTOM)} | {(6, _RIGHT)}


def _wording(face: Face) -> str:
    """Its card text without the arrows, which are drawn."""
    if face.wording:
        return face.body
    if not face.clauses and face.times == 1 and face.arrows is not Arrows.NONE:
        return ""
    return replace(face, arrows=Arrows.NONE).text


def loose_face(face: Face, size: float, note: str = "") -> list[Mark]:
    """A face to cut out, its arrows turned as the rulebook writes them."""
    return _face(face, size, dict.fromkeys(face.arrows.value, ""), "", note)


def attached_face(number: int, side: Side, size: float, note: str = "") -> list[Mark]:
    """A face with its side's number, and on each arrow the side that it points at."""
    return _face(side.face, size, _pointing(number, side), str(number), note)


def _pointing(number: int, side: Side) -> dict[int, str]:
    ring = RING[number]
    right = ring.index(_CROSS[number][2])
    return {(ring.index(target) - right) % 4: str(target) for target in side.towards}


def _face(face: Face, size: float, arrows: Mapping[int, str], number: str, note: str) -> list[Mark]:
    colour, whole = face_colour(face), Rect(0, 0, _DRAWN, _DRAWN)
    marks: list[Mark] = [whole.inset(0.9).shape(tint(colour, 0.13), tint(colour, 0.9), 0.6)]
    left, right = (5.2 if edge in arrows else 2.2 for edge in (_LEFT, _RIGHT))
    top, bottom = (4.8 if edge in arrows or number else 2.2 for edge in (_TOP, _BOTTOM))
    if note:
        # An arrow takes the middle of its edge, so the note moves in above it.
        strip = Rect(2.2, _DRAWN - (7 if _BOTTOM in arrows else 4.2), _DRAWN - 4.4, 2.5)
        marks += fit([Paragraph(note, colour=FAINT)], strip, 2.08, across=0.5, down=0.5)
        bottom = _DRAWN - strip.y + 0.4
    room = Rect(left, top, _DRAWN - left - right, _DRAWN - top - bottom)
    # A short text reads best with a line for each phrase.
    phrases = re.split(r"(?<=[,:;]) ", _wording(face))
    short = len(phrases) <= 3 and "." not in _wording(face)
    phrases = [phrase.rstrip(",") for phrase in phrases] if short else [_wording(face)]
    text = [Paragraph(phrase, gap=0.3 * (at == 0)) for at, phrase in enumerate(phrases)]
    marks += fit([Paragraph(face.name, True, 1.25), *text], room, 3, across=0.5, down=0.5)
    if number:
        marks.append(label(number, 3 + 3.1j, 2.6, colour=FAINT))
    for edge, target in arrows.items():
        marks += _arrow(whole, edge, target, 3.8)
    return [Group(marks, scale=size / _DRAWN)]


def _arrow(square: Rect, edge: int, target: str, depth: float) -> list[Mark]:
    out = _OUTWARDS[edge]
    tip = square.middle + out * (square.width / 2 - depth / 10)
    base = tip - out * depth
    marks: list[Mark] = [Shape((tip, base + out * 0.8j * depth, base - out * 0.8j * depth), INK)]
    if target:
        marks.append(label(target, base + out * depth * 0.36, depth * 0.58, colour=PAPER))
    return marks


def _corner(number: int, size: float) -> complex:
    column, row, _ = _CROSS[number]
    return (column + row) * size


def _unfolded(
    sides: Sequence[Side], size: float, draw: Callable[[int, Side], Sequence[Mark]]
) -> list[Mark]:
    return [Group(draw(n, side), _corner(n, size)) for n, side in zip(SIDES, sides, strict=True)]


def die_diagram(sides: Sequence[Side], size: float) -> list[Mark]:
    """A small unfolded die, with names only. It is 4 sides wide and 3 high."""

    def draw(number: int, side: Side) -> list[Mark]:
        colour, square = face_colour(side.face), Rect(0, 0, size, size)
        arrows = _pointing(number, side)
        left, right = (size * (0.18 if edge in arrows else 0.07) for edge in (_LEFT, _RIGHT))
        room = Rect(left, 0.22 * size, size - left - right, 0.56 * size)
        return [
            square.inset(0.25).shape(tint(colour, 0.13), tint(colour, 0.9), 0.3),
            label(number, (0.14 + 0.15j) * size, size / 6, colour=FAINT),
            *fit([Paragraph(side.face.name, True)], room, size / 5.4, across=0.5, down=0.5),
            *(mark for edge in arrows for mark in _arrow(square, edge, "", size / 7)),
        ]

    return _unfolded(sides, size, draw)


def cube_net(name: str, sides: Sequence[Side], cube: float, note: str) -> list[Mark]:
    """A cube to cut out, fold and glue. It is 4 sides and a tab wide, and 3 sides high."""
    marks = _unfolded(
        sides, cube, lambda n, side: [Group(attached_face(n, side, cube - 2, note), 1 + 1j)]
    )
    squares = {_corner(number, 1) for number in SIDES}
    for number in SIDES:
        for edge, out in enumerate(_OUTWARDS):
            middle = _corner(number, cube) + (1 + 1j + out) * cube / 2
            a, b = middle - out * 1j * cube / 2, middle + out * 1j * cube / 2
            if (number, edge) in _TABS:
                lip = (a + out * (1 + 1j) * TAB, b + out * (1 - 1j) * TAB)
                glue = Group((label("glue", 0, 2.4, bold=False, colour=FAINT),), turns=1 - edge % 2)
                marks += [
                    Shape((a, *lip, b), tint(CUT, 0.2)),
                    line(a, *lip, b, width=0.25),
                    line(a, b, colour=FAINT, dashed=True),
                    Group((glue,), middle + out * TAB / 2),
                ]
            elif _corner(number, 1) + out not in squares:
                marks.append(line(a, b, width=0.25))
            elif edge in (_RIGHT, _BOTTOM):
                marks.append(line(a, b, colour=FAINT, dashed=True))
    advice = "Cut along solid lines. Fold dashed lines back, with the print outside, and glue."
    caption = [Paragraph(name, True, 1.5), Paragraph(advice, gap=0.3, colour=FAINT)]
    return [*marks, *fit(caption, Rect(2 * cube + 3, 1, 2 * cube, cube - TAB - 3), 2.7, down=0.5)]
