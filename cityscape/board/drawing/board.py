"""The hex board, and everything that lies on it."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from cityscape.board.drawing.terrain import (
    HEX,
    RADIUS,
    ROUND,
    hex_words,
    is_usual,
    label_of,
    legend_svg,
    outline,
    terrain_svg,
)
from cityscape.draw import palette, pieces, svg
from cityscape.draw.pieces import at, on
from cityscape.play.protocol import NOBODY
from cityscape.rules import hexes
from cityscape.table.grid import NOWHERE, REGION_SIZE, Grid
from cityscape.table.position import City, Position

_MARGIN = 8
_CITY = 15.5


@dataclass(frozen=True)
class HexMark:
    """A highlight on a hex, with a word or a figure. With a ``key`` the hex is a button."""

    word: str
    label: str = ""
    key: str | None = None
    colour: str = palette.YELLOW


@dataclass(frozen=True)
class Shade:
    """A figure on a hex, over a tint whose ``strength`` runs from 0 to 1."""

    figure: str
    strength: float
    label: str = ""
    colour: str = palette.VERMILION


def tint(strength: float) -> float:
    """A shade's opacity. Anything above nothing must show, and the pieces must stay readable."""
    return 0.12 + 0.48 * strength if strength else 0.0


_MARKED, _DEVELOPED, _TINTED = (outline(RADIUS - inset) for inset in (1.5, 2, 3))


def hex_centres(grid: Grid) -> list[complex]:
    found = [complex(*hexes.centre(place)) * RADIUS for place in grid.coordinates]
    corner = complex(min(c.real for c in found), min(c.imag for c in found))
    return [centre - corner + complex(1, 1) * (RADIUS + _MARGIN) for centre in found]


def board_size(grid: Grid) -> svg.Point:
    centres = hex_centres(grid)
    rim = RADIUS + _MARGIN
    return max(c.real for c in centres) + rim, max(c.imag for c in centres) + rim


def board_svg(
    position: Position,
    letters: Sequence[str],
    *,
    marks: Mapping[int, HexMark] | None = None,
    shades: Mapping[int, Shade] | None = None,
    since: Position | None = None,
    key: str | None = None,
) -> str:
    """The board, with ``letters`` on each City's pieces, and ``marks`` and ``shades`` by hex.

    A dotted trail shows how far each City has come ``since`` an earlier position. With a ``key``,
    every hex is a button that reports ``key:index``.
    """
    width, height = board_size(position.grid)
    legend, more = legend_svg(position.board.legend, position.board.grounds, width)
    centres = hex_centres(position.grid)
    marked, shaded = marks or {}, shades or {}
    places = range(position.grid.size)
    # Among shades, a mark keeps to its outline, so that its glow is not read as a figure.
    glows = {} if shaded else {place: _glow(mark) for place, mark in marked.items()}
    covers = {
        place: _cover(position, place, marked.get(place), shaded.get(place))
        for place in sorted({*marked, *shaded})
    }

    def layer(name: str, drawn: Mapping[int, str]) -> str:
        return "".join(
            on(centres[place], part, **{f"data_{name}": position.grid.names[place]})
            for place, part in drawn.items()
            if part
        )

    return svg.document(
        width,
        height + more,
        "The board",
        layer("ground", {place: _ground(position, place) for place in places}),
        region_edges(position.grid, centres),
        layer("lit", glows | {place: _tinted(position, place, shaded[place]) for place in shaded}),
        _tracks(position, centres),
        *(_trail(city, since, centres) for city in position.cities if since),
        layer(
            "hex", {place: _contents(position, place, letters, place in shaded) for place in places}
        ),
        layer("shade", {place: cover for place, cover in covers.items() if place not in marked}),
        layer("mark", {place: covers[place] for place in marked}),
        layer("spot", {place: _spot(position, place, key) for place in places if key}),
        legend and at(0, height, legend),
        paper=10,
    )


def _ground(position: Position, place: int) -> str:
    board, owner = position.board, position.owners[place]
    terrain = terrain_svg(board.legend, board.shows[place])
    if owner == NOBODY:
        return terrain
    colour = pieces.seat_colour(position.cities[owner].seat)
    paint: dict[str, svg.Value] = {"fill": colour, "fill_opacity": 0.14, "stroke": colour}
    return terrain + svg.tag("polygon", points=_DEVELOPED, stroke_width=2.4, **paint, **ROUND)


def _segment(start: complex, end: complex) -> str:
    return f"M{svg.points([start])}L{svg.points([end])}"


def region_edges(grid: Grid, centres: Sequence[complex]) -> str:
    edges = []
    for place, centre in enumerate(centres):
        for direction, step in enumerate(hexes.DIRECTIONS):
            beside = grid.step(place, direction)
            if beside == NOWHERE or beside // REGION_SIZE > place // REGION_SIZE:
                out = complex(*hexes.centre(step)) * RADIUS / 2
                along = out * 1j / math.sqrt(3)
                edges.append(_segment(centre + out - along, centre + out + along))
    paint: dict[str, svg.Value] = {"stroke_width": 1.6, "stroke_linecap": "round"}
    return svg.tag("path", d="".join(edges), fill="none", stroke=palette.GREY, **paint)


def _tracks(position: Position, centres: Sequence[complex]) -> str:
    """Rails from each hex with track to each such neighbour. A lone one has a short length."""
    lengths = []
    for place, centre in enumerate(centres):
        if position.tracks[place]:
            joined = [other for other in position.grid.neighbours[place] if position.tracks[other]]
            lengths += [_segment(centre, centres[other]) for other in joined if other > place]
            if not joined:
                lengths.append(_segment(centre - 26, centre + 26))
    if not lengths:
        return ""
    path = "".join(lengths)
    return svg.tag(
        "g",
        svg.tag("path", d=path, stroke=palette.GREY, stroke_width=12, stroke_dasharray="2 5"),
        svg.tag("path", d=path, stroke=palette.MUTED, stroke_width=7, stroke_linecap="round"),
        svg.tag("path", d=path, stroke=palette.WASH, stroke_width=4, stroke_linecap="round"),
        fill="none",
        data_tracks=len(lengths),
    )


def _trail(city: City, since: Position, centres: Sequence[complex]) -> str:
    start = since.cities[city.index].hex
    if NOWHERE in (start, city.hex) or start == city.hex:
        return ""
    way = centres[city.hex] - centres[start]
    return svg.tag(
        "path",
        d=_segment(centres[start] + 15 * way / abs(way), centres[city.hex]),
        stroke=pieces.seat_colour(city.seat),
        stroke_width=5,
        stroke_linecap="round",
        stroke_dasharray="0 8",
        data_trail=city.rules.name,
    )


def _describe(position: Position, place: int) -> str:
    board, city, owner = position.board, position.city_at(place), position.owners[place]
    facts = [
        hex_words(board.legend, board.shows[place]),
        "" if city is None else city.rules.name,
        "" if owner == NOBODY else f"{position.cities[owner].rules.name}’s Development",
        f"a [{position.pips[place]}]" if position.pips[place] else "",
        "track" if position.tracks[place] else "",
    ]
    ground = board.grounds[place]
    rule = "" if is_usual(ground) else f"\n{ground.name}: {ground.text}"
    return f"{position.grid.names[place]}: {', '.join(filter(None, facts))}{rule}"


def _contents(position: Position, place: int, letters: Sequence[str], shaded: bool) -> str:
    """The biggest thing takes the middle, and the others move out to the corners."""
    city, owner, pips = position.city_at(place), position.owners[place], position.pips[place]
    # Rails run under the lettering, which needs a rim there to stay readable.
    rim: dict[str, svg.Value] = {"stroke": palette.WASH, "stroke_width": 4, "paint_order": "stroke"}
    rim = rim if position.tracks[place] else {}
    ink = palette.INK if shaded else palette.MUTED
    parts = [
        svg.title(_describe(position, place)),
        svg.tag("polygon", points=HEX, fill="none", pointer_events="all"),
        svg.text(position.grid.names[place], 0, -22, size=10.5, fit=0, fill=ink, **rim),
    ]
    if label := label_of(position.board.legend, position.board.shows[place]):
        x, y, size = (-22, -10, 12) if city or pips or position.tracks[place] else (0, 0, 19)
        parts.append(svg.text(label, x, y, size=size, fit=0, font_weight=600, **rim))
    if city is not None:
        token = pieces.token(city.seat, letters[city.index], _CITY, perished=city.perished)
        parts.append(svg.tag("g", token, data_city=city.rules.name))
        if city.armor:
            parts.append(at(21, -10, _shield(city.armor)))
    if owner != NOBODY:
        builder = position.cities[owner]
        token = pieces.development(builder.seat, letters[owner])
        parts.append(at(-20, 10, token, data_development=builder.rules.name))
    if pips:
        die = pieces.resource_die(pips, 16 if city else 25)
        parts.append(at(21, 10, die) if city else die)
    return "".join(parts)


def _shield(armor: int) -> str:
    outline = "M-8-8H8V1Q8 7 0 10Q-8 7-8 1Z"
    return svg.tag("path", d=outline, fill=palette.INK, stroke=palette.PAPER) + svg.text(
        armor, 0, 0, size=11, font_weight=700, fill=palette.PAPER
    )


def _glow(mark: HexMark) -> str:
    return svg.tag("polygon", points=HEX, fill=mark.colour, fill_opacity=0.3)


def _tinted(position: Position, place: int, shade: Shade) -> str:
    """On paper, so that a Development's colour does not add to it. Terrain must show through."""
    paper = 0.8 if position.board.shows[place] >= 0 else 0.0
    return svg.tag("polygon", points=_TINTED, fill=palette.PAPER, fill_opacity=paper) + svg.tag(
        "polygon", points=_TINTED, fill=shade.colour, fill_opacity=tint(shade.strength)
    )


def _frame(stroke: str) -> str:
    paint: dict[str, svg.Value] = {"stroke": stroke, "stroke_width": 2, "stroke_linejoin": "round"}
    return svg.tag(
        "polygon", points=_MARKED, fill="none", pointer_events="all", class_="cs-outline", **paint
    )


def _pill(words: str, size: float, fill: str, ink: str, **attributes: svg.Value) -> str:
    width, height = min(52.0, 0.6 * size * len(words) + 10), size + 3.5
    shape = {"x": -width / 2, "y": 22.5 - height / 2, "width": width, "height": height}
    return svg.tag("rect", rx=height / 2, fill=fill, stroke=palette.INK, **shape) + svg.text(
        words, 0, 22.5, size=size, fit=46, font_weight=700, fill=ink, **attributes
    )


def _cover(position: Position, place: int, mark: HexMark | None, shade: Shade | None) -> str:
    """A hex has room for one label, so a shade's figure takes the place of a mark's word."""
    labels = [part.label for part in (shade, mark) if part and part.label]
    fill, ink = (palette.INK, palette.PAPER) if mark else (palette.PAPER, palette.INK)
    parts = [
        svg.title("\n".join([*labels, _describe(position, place)])),
        _frame(palette.INK if mark else "none"),
    ]
    if shade:
        parts.append(_pill(shade.figure, 12, fill, ink, data_figure=position.grid.names[place]))
    elif mark:
        parts.append(_pill(mark.word, 9.5, fill, ink))
    return svg.button(mark.key, mark.label, *parts) if mark and mark.key else "".join(parts)


def _spot(position: Position, place: int, key: str) -> str:
    facts = _describe(position, place)
    return svg.button(f"{key}:{place}", facts, svg.title(facts), _frame("none"))
