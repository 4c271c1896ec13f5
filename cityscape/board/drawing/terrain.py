"""A hex's terrain, and the legend of a map's kinds."""

import math
from collections.abc import Iterable

from cityscape.draw import palette, svg
from cityscape.draw.pieces import at
from cityscape.rules.printing.looks import PEAKS, WAVES, Look, looks
from cityscape.rules.terrain import USUAL_TERRAIN
from cityscape.table.terrain import NO_TERRAIN, Ground, Legend, number_of

RADIUS = 36
ROUND: dict[str, svg.Value] = {"stroke_linejoin": "round", "stroke_linecap": "round"}
_ENTRY_HEIGHT = 24


def outline(radius: float) -> str:
    angles = (math.tau * (corner / 6 - 1 / 12) for corner in range(6))
    return svg.points((radius * math.cos(a), radius * math.sin(a)) for a in angles)


HEX = outline(RADIUS)


def _sign(look: Look, letter: str, middle: complex, size: float, width: float) -> str:
    if not look.strokes:
        return svg.text(letter, middle.real, middle.imag, size=2.2 * size, font_weight=700)
    lines = (svg.points(middle + point * size for point in stroke) for stroke in look.strokes)
    path = "".join(f"M{line}" for line in lines)
    return svg.tag("path", d=path, fill="none", stroke=palette.INK, stroke_width=width, **ROUND)


def terrain_svg(legend: Legend, shows: int) -> str:
    """A hex with nothing on it. Where pieces can lie, its sign keeps to the foot."""
    parts = [svg.tag("polygon", points=HEX, fill=palette.WASH, stroke=palette.LINE)]
    ground = legend.ground(shows)
    if ground is NO_TERRAIN:
        return parts[0]
    look = looks(legend)[ground.name]
    strength = 0.45 if look is PEAKS else 0.38 if ground.passable else 0.5
    parts.append(svg.tag("polygon", points=HEX, fill=look.colour, fill_opacity=strength))
    if ground.passable:
        parts.append(_sign(look, ground.letter, 23j, 6.5, 1.5))
    elif look is PEAKS:
        peaks = "M-23 15L-7-13L3 4L10-5L23 15Z"
        parts += [
            svg.tag("path", d=peaks, fill=palette.MUTED, stroke=palette.MUTED, **ROUND),
            svg.tag("path", d="M-7-11L-12-2L-8-4L-6-1L-3-4Z", fill=palette.WHITE),
        ]
    elif look is WAVES:
        waves = "".join(f"M-18 {y}q4.5-6 9 0t9 0t9 0t9 0" for y in (-5, 4, 13))
        parts.append(
            svg.tag("path", d=waves, fill="none", stroke=palette.ACCENT, stroke_width=2, **ROUND)
        )
    else:
        parts.append(_sign(look, ground.letter, 3j, 13, 2.6))
    return "".join(parts)


def label_of(legend: Legend, shows: int) -> str:
    """A hex's number. Its letter would make that look like a hex's name."""
    return str(number_of(shows) or "") if legend.ground(shows).passable else ""


def hex_words(legend: Legend, shows: int) -> str:
    """Such as ``Forest, number 3``."""
    ground, number = legend.ground(shows), number_of(shows)
    words = [ground.name] * (ground is not NO_TERRAIN) + [f"number {number}"] * bool(number)
    return ", ".join(words) or "no number"


def is_usual(ground: Ground) -> bool:
    """Whether any player knows it without a legend."""
    usual = USUAL_TERRAIN.get(ground.name)
    return ground is NO_TERRAIN or (usual is not None and usual.text == ground.text)


def legend_svg(legend: Legend, grounds: Iterable[Ground], width: float) -> tuple[str, float]:
    """Rows that name the kinds among ``grounds``, with their text as tooltips, and their height."""
    present = set(grounds)
    parts, x, y = list[str](), 12.0, 0.0
    for ground in (it for it in legend.grounds if it in present and not is_usual(it)):
        look, words = looks(legend)[ground.name], ground.name
        room = min(8 * len(words) + 6, 170)
        if not parts or x + 28 + room > width:
            x, y = 12, y + _ENTRY_HEIGHT
        box = {"x": 0, "y": -9, "width": 24, "height": 18, "rx": 4, "fill_opacity": 0.45}
        entry = (
            svg.title(f"{ground.name}: {ground.text}")
            + svg.tag("rect", fill=look.colour, **box)
            + _sign(look, ground.letter, 12 + 0j, 5.5, 1.3)
            + svg.text(words, 28, 0, size=13, fit=170, text_anchor="start")
        )
        parts.append(at(x, y - 15, entry, data_terrain=ground.name))
        x += 36 + room
    return "".join(parts), y
