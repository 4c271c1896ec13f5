"""Faces and City cards as they are printed: on white paper, whatever the page's theme."""

from collections.abc import Iterable

from cityscape.draw import palette, svg
from cityscape.rules.cards import CityCard, Face
from cityscape.rules.printing import cities, faces, lettering, sizes
from cityscape.rules.printing.inks import CUT, PAPER
from cityscape.rules.printing.marks import POINT, Group, Mark, Rect, Shape, TextLine, all_words
from cityscape.rules.ruleset import Ruleset
from cityscape.rules.wording import wording

# Browsers lay out tiny type coarsely, so a millimetre is many units.
_UNITS = 10.0


def face_svg(face: Face, *, width: float = 150) -> str:
    """A face, ``width`` pixels wide, with its arrows at the edges that they point across."""
    size = sizes.Sizes().face
    label = f"{face.name}: {wording(face)}"
    return _picture(faces.loose_face(face, size), size, size, label, width)


def type_size(face: Face) -> float:
    """Of its smallest words in points, on a cube of the usual size."""
    marks = faces.loose_face(face, sizes.Sizes().face)
    return min(size for _, size in all_words(marks)) / POINT


def city_card_svg(card: CityCard, rules: Ruleset, *, width: float = 340) -> str:
    """A City's card. Its colour, cap and starting dice come from ``rules``."""
    livery = cities.liveries(dict.fromkeys([*rules.cities, card.name]))[card.name]
    marks = cities.city_card(card, rules.settings, livery)
    return _picture(marks, sizes.CARD_WIDTH, sizes.CARD_HEIGHT, f"The card of {card.name}", width)


def _picture(marks: Iterable[Mark], width: float, height: float, label: str, pixels: float) -> str:
    sheet = Rect(0, 0, width, height)
    parts = map(_svg, (sheet.shape(PAPER), *marks, sheet.inset(0.1).shape(None, CUT)))
    drawing = svg.tag("g", *parts, font_family=f"'Fira Sans', {palette.FONT}")
    across, down = width * _UNITS, height * _UNITS
    return svg.document(across, down, label, drawing, scale=pixels / across)


def _svg(mark: Mark) -> str:
    match mark:
        case Group(marks, at, turns, scale):
            moved = f"translate({_points([at])}) rotate({90 * turns}) scale({scale:g})"
            return svg.tag("g", *map(_svg, marks), transform=moved)
        case TextLine(text, at, size, bold, colour):
            # The reader may lack the printed font, so each line is held to its printed length.
            return svg.text(
                text,
                at.real * _UNITS,
                (at.imag - 0.35 * size) * _UNITS,
                size=size * _UNITS,
                fill=colour,
                text_anchor="start",
                font_weight=700 if bold else 400,
                textLength=lettering.width(text, bold) * size * _UNITS,
                lengthAdjust="spacingAndGlyphs",
            )
        case Shape(points, fill, stroke, width, closed):
            return svg.tag(
                "polygon" if closed else "polyline",
                points=_points(points),
                fill=fill or "none",
                stroke=stroke,
                stroke_width=width * _UNITS if stroke else None,
            )


def _points(points: Iterable[complex]) -> str:
    return svg.points(complex(point) * _UNITS for point in points)
