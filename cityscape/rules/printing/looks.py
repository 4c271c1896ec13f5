"""How each kind of terrain looks, on paper and on the screen: a colour, and a sign of lines.

No kind is told by colour alone. Twelve have a sign each, and the rest go by their letters.
"""

import cmath
import math
from functools import lru_cache
from typing import NamedTuple

from cityscape.draw import palette
from cityscape.names import fold
from cityscape.table.terrain import Legend

_OLIVE = "#8a8a2a"

Strokes = tuple[tuple[complex, ...], ...]


class Look(NamedTuple):
    """A sign's ``strokes`` lie within 1 of its middle, up and down, and within 1.6 across."""

    colour: str
    strokes: Strokes


def _row(*stroke: complex, at: tuple[float, ...] = (-1, 0, 1)) -> Strokes:
    return tuple(tuple(point + x for point in stroke) for x in at)


def _ring(radius: float, corners: int = 16) -> tuple[complex, ...]:
    return tuple(cmath.rect(radius, math.tau * k / corners) for k in range(corners + 1))


def _wave(y: float) -> tuple[complex, ...]:
    return tuple(complex(x / 8, y + math.sin(x * math.tau / 8) / 6) for x in range(-12, 13))


PEAKS = Look(palette.GREY, ((-1.6 + 1j, -0.5 - 1j, 0.2 + 0.2j, 0.7 - 0.4j, 1.6 + 1j, -1.6 + 1j),))
WAVES = Look(palette.SKY, (_wave(-0.65), _wave(0), _wave(0.65)))
_TREE = (1j, 0.45j, -0.6 + 0.45j, -1j, 0.6 + 0.45j, 0.45j)
_FLAME = (
    0.2 - 1j,
    0.3 - 0.3j,
    *(it + 0.3j for it in _ring(0.75)[:9]),
    -0.5 - 0.3j,
    -0.3 + 0j,
    0.2 - 1j,
)
_BRICKS = (
    (-1.5 - 0.8j, 1.5 - 0.8j, 1.5 + 0.8j, -1.5 + 0.8j, -1.5 - 0.8j),
    *((-1.5 + 0j, 1.5 + 0j), (-0.8j, 0j), *_row(0j, 0.8j, at=(-0.75, 0.75))),
)
_ARCH = (-1 + 1j, *_ring(1)[8:], 1 + 1j, 0.45 + 1j, *_ring(0.45)[:7:-1], -0.45 + 1j, -1 + 1j)
_COLUMNS = ((-1.4 + 1j, 1.4 + 1j), (-1.3 - 0.9j, 0.4 - 0.9j), *_row(-0.9j, 1j, at=(-0.9, 0)))
_SPOUT = ((1j, -1j), (0.2 + 1j, 0.5 - 0.4j, 1.2 - 0.6j), (-0.2 + 1j, -0.5 - 0.4j, -1.2 - 0.6j))
_REEDS = ((-1.5 + 0.9j, 1.5 + 0.9j), *_row(-0.3 - 0.4j, 0.9j, 0.3 - 0.8j))
_FLAKE = tuple((point, -point) for point in _ring(1, 6)[:3])

# Each look, with some words that suggest it. A kind with none of them takes one that is free.
_LOOKS = {
    PEAKS: "mountain",
    WAVES: "lake",
    Look(palette.GREEN, _row(*_TREE, at=(-0.75, 0.75))): "forest wood jungle grove park",
    Look(palette.VERMILION, (_FLAME,)): "lava fire volcan magma burn",
    Look(palette.YELLOW, (*_COLUMNS, (0.9 + 0.1j, 0.9 + 1j))): "ruin temple market monument",
    Look(palette.PURPLE, (_ARCH,)): "tunnel cave portal gate",
    Look(palette.BLUE, _SPOUT): "geyser spring oasis well river",
    Look(palette.ORANGE, (sum(_row(-0.5 + 0.6j, -0.6j, 0.5 + 0.6j), ()),)): "ridge hill cliff dune",
    Look(_OLIVE, _REEDS): "swamp marsh bog mud",
    Look(palette.GREY, _BRICKS): "wall fort barricade rubble",
    Look(palette.SKY, _FLAKE): "ice snow glacier frozen",
    Look(palette.PURPLE, (_ring(1, 4), _ring(0.4, 4))): "mine crystal gold",
}


@lru_cache(maxsize=64)
def looks(legend: Legend) -> dict[str, Look]:
    """By each kind's name."""
    found: dict[str, Look] = {}
    for name in legend.named:
        for look, words in _LOOKS.items():
            if look not in found.values() and any(it in fold(name) for it in words.split()):
                found.setdefault(name, look)
    spare = list(_LOOKS)[2:]
    for name in legend.named:
        used = list(found.values())
        colours = [look.colour for look in used]
        look = min(spare, key=lambda it: (used.count(it), colours.count(it.colour)))
        found.setdefault(name, Look(look.colour, ()) if look in used else look)
    return found
