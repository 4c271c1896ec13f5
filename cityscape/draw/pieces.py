"""The pieces on the table. Allies share a colour and a shape, and each City has its letters."""

from collections.abc import Sequence

from cityscape.draw import palette, svg

# By seat: its colour, and the colour of letters on it.
_SEATS = (
    (palette.BLUE, palette.PAPER),
    (palette.ORANGE, palette.BLACK),
    (palette.PURPLE, palette.BLACK),
)
_CORNERS = ((-1, -1), (1, 1), (1, -1), (-1, 1), (-1, 0), (1, 0))


def seat_colour(seat: int) -> str:
    return _SEATS[seat][0]


def _shape(seat: int, radius: float, **paint: svg.Value) -> str:
    """A disc, a square or a diamond, of about the same area."""
    if seat == 0:
        return svg.tag("circle", r=radius, **paint)
    half = radius * 0.9
    square = {"x": -half, "y": -half, "width": 2 * half, "height": 2 * half, "rx": radius / 5}
    return svg.tag("rect", transform="rotate(45)" if seat == 2 else None, **square, **paint)


def at(x: float, y: float, *children: str, **attributes: svg.Value) -> str:
    """A group whose origin is the given point."""
    return svg.tag("g", *children, transform=f"translate({svg.points([(x, y)])})", **attributes)


def on(point: complex, *children: str, **attributes: svg.Value) -> str:
    return at(point.real, point.imag, *children, **attributes)


def token(seat: int, letters: str, radius: float, *, perished: bool = False) -> str:
    """A City, about the origin. A perished one is hollow and struck through."""
    colour, ink = _SEATS[seat]
    fill, ink = (palette.PAPER, palette.INK) if perished else (colour, ink)
    parts = [
        _shape(seat, radius, fill=fill, stroke=palette.INK, stroke_width=radius / 9),
        svg.text(letters, 0, 0, size=radius, font_weight=700, fill=ink),
    ]
    if perished:
        ends = {"x1": -radius, "y1": radius, "x2": radius, "y2": -radius}
        parts.append(svg.tag("line", stroke=palette.VERMILION, stroke_width=radius / 6, **ends))
    return "".join(parts)


def development(seat: int, letters: str) -> str:
    colour, ink = _SEATS[seat]
    return _shape(seat, 8.5, fill=colour, stroke=palette.PAPER) + svg.text(
        letters, 0, 0, size=9, font_weight=700, fill=ink
    )


def resource_die(pips: int, size: float) -> str:
    """A die about the origin, white in either theme like the real one."""
    spots = [*_CORNERS[: pips - pips % 2], *[(0, 0)] * (pips % 2)]
    square = {"x": -size / 2, "y": -size / 2, "width": size, "height": size, "rx": size / 5}
    return svg.tag(
        "g",
        svg.tag("rect", fill=palette.WHITE, stroke=palette.BLACK, stroke_width=1.2, **square),
        *(
            svg.tag("circle", cx=x * size / 4, cy=y * size / 4, r=size / 10, fill=palette.BLACK)
            for x, y in spots
        ),
        data_pips=pips,
    )


def dice_row(dice: Sequence[int], size: float) -> str:
    """Dice side by side, from the origin rightwards."""
    return "".join(
        at((size + 3) * place + size / 2 + 1, 0, resource_die(pips, size))
        for place, pips in enumerate(dice)
    )


def token_svg(seat: int, letters: str, size: float = 22, *, perished: bool = False) -> str:
    """A City's token as a picture of its own, to stand in a line of text."""
    piece = at(size / 2, size / 2, token(seat, letters, size * 0.41, perished=perished))
    return svg.document(size, size, letters, piece)


def dice_svg(dice: Sequence[int], size: float = 20) -> str:
    """Dice as a picture of their own."""
    label = "".join(f"[{pips}]" for pips in dice)
    row = at(0, size / 2 + 1, dice_row(dice, size))
    return svg.document((size + 3) * len(dice), size + 2, label, row)
