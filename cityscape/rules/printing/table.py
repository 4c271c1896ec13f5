"""Region tiles, tracks, and a small map of each layout."""

import cmath
import math
from collections.abc import Iterator, Sequence

from cityscape.draw import palette
from cityscape.rules import hexes
from cityscape.rules.hexes import FLOWER, Axial
from cityscape.rules.printing.inks import CUT, FAINT, INK, PAPER, tint
from cityscape.rules.printing.lettering import Paragraph, fit, label
from cityscape.rules.printing.looks import PEAKS, WAVES, Look, looks
from cityscape.rules.printing.marks import Group, Mark, Rect, Shape, line
from cityscape.rules.printing.sizes import TRACK_LENGTH, TRACK_WIDTH
from cityscape.rules.tiles import Layout, Region
from cityscape.table.terrain import Ground, Legend, number_of

MAP_WIDTH, MAP_HEIGHT = 90, 58
# Clockwise, so that corners k and k + 1 bound the edge towards direction k.
_CORNERS = tuple(cmath.rect(1, math.tau * (k - 0.5) / 6) for k in range(6))


def _centre(at: Axial) -> complex:
    return complex(*hexes.centre(at))


def _rim() -> Iterator[complex]:
    for k, at in enumerate(hexes.DIRECTIONS):
        yield from (_centre(at) + _CORNERS[(k + step) % 6] for step in (-1, 0, 1))


def _placed(points: Sequence[complex], at: complex, radius: float) -> tuple[complex, ...]:
    return tuple(at + point * radius for point in points)


_RIM = tuple(_rim())


def region_size(across: float) -> tuple[float, float]:
    return 3 * across, 5 * across / math.sqrt(3)


def region_tile(region: Region, legend: Legend, across: float) -> list[Mark]:
    """Seven hexes, each ``across`` from flat to flat, inside the line to cut along."""
    radius, middle = across / math.sqrt(3), complex(*region_size(across)) / 2
    marks: list[Mark] = []
    for at, shown in zip(FLOWER, region.hexes, strict=True):
        centre = middle + _centre(at) * radius
        ground = legend.ground(shown)
        look = looks(legend).get(ground.name)
        fill = look and tint(look.colour, 0.35)
        marks.append(Shape(_placed(_CORNERS, centre, radius), fill, CUT, 0.3))
        drawn = _terrain(ground, look) if look else []
        if number_of(shown):
            # Near the top, where a token or a die in the middle leaves it in sight.
            drawn.append(label(number_of(shown), -13.5j, 10))
        marks.append(Group(drawn, centre, scale=across / 42))
    return [*marks, Shape(_placed(_RIM, middle, radius), None, INK, 0.3)]


def terrain_token(ground: Ground, legend: Legend, across: float) -> list[Mark]:
    """One hex, to lay over the map where a card places terrain."""
    radius, look = across / math.sqrt(3), looks(legend).get(ground.name)
    middle = complex(across / 2, radius)
    shape = Shape(_placed(_CORNERS, middle, radius), look and tint(look.colour, 0.35), INK, 0.3)
    drawn = _terrain(ground, look) if look else [label("Open", 0j, 4, colour=FAINT)]
    return [shape, Group(drawn, middle, scale=across / 42)]


def _terrain(ground: Ground, look: Look) -> list[Mark]:
    """In a hex 42 across. The foot stays in sight beneath a City, so it bears the name."""
    if look is PEAKS:
        sign: list[Mark] = [
            Shape((-13 + 6j, -4 - 10j, 2 - 0.5j, 6 - 5.5j, 13 + 6j), FAINT),
            Shape((-4 - 8.8j, -6.8 - 3.8j, -4.8 - 4.8j, -3.5 - 3j, -1.7 - 5.1j), PAPER),
        ]
    elif look is WAVES:
        wave = [complex(x / 2, math.sin(x * math.tau / 14)) for x in range(-21, 22)]
        blue = tint(palette.BLUE, 0.9)
        sign = [line(*_placed(wave, y * 1j, 1), colour=blue, width=0.9) for y in (-7, -2, 3)]
    else:
        sign = [line(*_placed(it, 0j, 6), colour=FAINT, width=0.9) for it in look.strokes]
        sign = sign or [label(ground.letter, 0j, 10, colour=FAINT)]
    name = [Paragraph(ground.name, True, colour=FAINT)]
    return [*sign, *fit(name, Rect(-13, 8.5, 26, 7.5), 3.2, across=0.5)]


def track() -> list[Mark]:
    ties = [
        line(complex(x, 1), complex(x, TRACK_WIDTH - 1), colour=CUT, width=1.1)
        for x in range(2, TRACK_LENGTH, 3)
    ]
    rails = [line(y * 1j, TRACK_LENGTH + y * 1j, width=0.5) for y in (2, TRACK_WIDTH - 2)]
    return [*ties, *rails]


def layout_map(layout: Layout, seats: int) -> list[Mark]:
    """How the tiles lie together, with the regions where ``seats`` seats start."""
    starts = layout.starts(seats)
    centres = [_centre(at) for at in layout.centres]
    xs, ys = [c.real for c in centres], [c.imag for c in centres]
    room = Rect(3, 12, MAP_WIDTH - 6, MAP_HEIGHT - 15)
    span = region_size(math.sqrt(3))
    radius = min(
        room.width / (max(xs) - min(xs) + span[0]), room.height / (max(ys) - min(ys) + span[1])
    )
    origin = room.middle - complex(max(xs) + min(xs), max(ys) + min(ys)) / 2 * radius
    use = "For two alliances." if seats == 2 else "For three players."
    heading = [
        Paragraph(f"Layout: {layout.name}", True, 1.4),
        Paragraph(f"{use} Shuffle the regions, and turn each at random.", colour=FAINT),
    ]
    marks = fit(heading, Rect(3, 2, room.width, 9), 2.6)
    for place, centre in enumerate(centres):
        middle = origin + centre * radius
        fill = tint(palette.ORANGE, 0.4) if place in starts else None
        marks += [
            Shape(_placed(_CORNERS, middle + _centre(at) * radius, radius), fill, CUT, 0.1)
            for at in FLOWER
        ]
        if place in starts:
            marks.append(label("Start", middle, max(radius * 1.1, 1.6)))
    rims = (_placed(_RIM, origin + centre * radius, radius) for centre in centres)
    return [*marks, *(Shape(rim, None, INK, 0.3) for rim in rims)]
