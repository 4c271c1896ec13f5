"""Region tiles, layouts, and a dealt map marked with what its graph shows."""

from collections.abc import Mapping, Sequence
from html import escape

from cityscape.board.deals import Deals, MapEstimate
from cityscape.board.drawing.board import board_size, hex_centres, region_edges
from cityscape.board.drawing.terrain import (
    HEX,
    ROUND,
    hex_words,
    is_usual,
    label_of,
    legend_svg,
    terrain_svg,
)
from cityscape.board.graph import grid_of
from cityscape.board.report import MapReport
from cityscape.draw import palette, svg
from cityscape.draw.charts import chart_of, image_html
from cityscape.draw.pieces import at, on, seat_colour
from cityscape.draw.plots import BarPlot
from cityscape.draw.tables import Table
from cityscape.rules import Layout, Region, Ruleset, hexes
from cityscape.rules.display import terrain_table
from cityscape.rules.hexes import Axial
from cityscape.table.grid import REGION_SIZE
from cityscape.table.terrain import Legend, written

# What each view's marks mean.
LEGENDS = {
    "chokepoints": "“Cut”, in red: a narrowest cut between the starts. A minus, in yellow: how "
    "many hexes a chokepoint cuts off.",
    "walk": "Solid: a shortest walk between starts. Dotted: the shortest straight line.",
    "access": "Each hex has the colour of its nearest start, and the moves from there. "
    "Grey: a tie.",
}
# Each chart of many deals: its column, its title and its x axis.
CHARTS = {
    "narrowest_cut": ("Narrowest cut", "Hexes that block the way"),
    "chokepoints": ("Chokepoints", "Chokepoints on the map"),
    "detour": ("Detour, start to start", "Extra moves over a straight line"),
    "nearer_gap": ("Unequal access", "One start’s lead in nearer hexes"),
}

_PLACES = ("centre", "east", "south-east", "south-west", "west", "north-west", "north-east")
_LABEL_ROOM = 76
_LABEL_SPOTS = [(way * x, y) for way in (-1, 1) for x, y in ((3.8, 0), (3, -1.7), (3, 1.7))]
_TILE = Layout("region", ((0, 0),))


def _flower(radius: float) -> str:
    """The outline of a region whose hexes have this radius."""
    turn = complex(0.5, 3**0.5 / 2)
    east = [complex(3**0.5 * x, y) for x, y in ((1, -1), (1.5, -0.5), (1.5, 0.5))]
    return svg.points(radius * corner * turn**step for step in range(6) for corner in east)


def _tint(colour: str, opacity: float) -> str:
    return svg.tag("polygon", points=HEX, fill=colour, fill_opacity=opacity)


def _badge(words: object, y: float, fill: str, ink: str, size: float = 16) -> str:
    width = 0.6 * size * len(str(words)) + 12
    box = {"x": -width / 2, "y": y - size * 0.65, "width": width, "height": size * 1.3}
    return svg.tag("rect", rx=size * 0.65, fill=fill, **box) + svg.text(
        words, 0, y, size=size, font_weight=700, fill=ink
    )


def _marks(report: MapReport, view: str) -> dict[str, tuple[str, str]]:
    """For each marked hex: what lies under its lettering, and what over it."""
    marks = {}
    if view == "chokepoints":
        for name, lost in report.chokepoints.items():
            badge = _badge(f"−{lost}", 19, palette.YELLOW, palette.BLACK)
            marks[name] = _tint(palette.YELLOW, 0.35), badge
        for name in report.cut:
            badge = _badge("cut", 19, palette.VERMILION, palette.WHITE)
            marks[name] = _tint(palette.VERMILION, 0.45), svg.tag("g", badge, data_cut=name)
    elif view == "walk":
        for step, name in enumerate(report.walk):
            marks[name] = (
                _tint(palette.PURPLE, 0.3),
                _badge(step, 4, palette.INK, palette.PAPER, 19),
            )
    else:
        for name, moves in report._moves.items():
            start = report._nearest(name)
            colour = palette.GREY if start is None else seat_colour(start - 1)
            marks[name] = _tint(colour, 0.4), _badge(min(moves), 4, palette.PAPER, palette.INK, 19)
    return marks


def map_svg(report: MapReport, view: str) -> str:
    """A dealt map with its starting regions outlined, and the marks of one of ``LEGENDS``."""
    board = report._board
    grid, marks = board.grid, _marks(report, view)
    centres = [centre + _LABEL_ROOM for centre in hex_centres(grid)]
    where = dict(zip(grid.names, centres, strict=True))
    width, height = board_size(grid)
    width += 2 * _LABEL_ROOM
    legend, more = legend_svg(board.legend, board.grounds, width)
    parts = [*map(on, centres, (terrain_svg(board.legend, shows) for shows in board.shows))]
    parts.append(legend and at(0, height, legend))
    parts += [on(where[name], under) for name, (under, _) in marks.items()]
    parts.append(region_edges(grid, centres))
    homes = [centres[region * REGION_SIZE] for region in report._dealer.start_regions]
    radius = abs(centres[1] - centres[0]) / 3**0.5
    for seat, home in enumerate(homes):
        paint: dict[str, svg.Value] = {"stroke": seat_colour(seat), "stroke_width": 5, **ROUND}
        parts.append(on(home, svg.tag("polygon", points=_flower(radius), fill="none", **paint)))
    if view == "walk":
        steps = [where[name] for name in report.walk]
        for line, dashes in ((steps, None), ([where[end] for end in report._nearest_ends], "0 9")):
            paint = {"stroke": palette.INK, "stroke_width": 4, "stroke_dasharray": dashes}
            parts.append(
                svg.tag("polyline", points=svg.points(line), fill="none", **paint, **ROUND)
            )
    for place, name in enumerate(grid.names):
        words = svg.text(name, 0, -19, size=13, fill=palette.MUTED)
        if label := label_of(board.legend, board.shows[place]):
            words += svg.text(label, 0, 0, size=18, font_weight=600)
        over = marks.get(name, ("", ""))[1]
        parts.append(on(centres[place], words, over, data_hex=name))
    for seat, home in enumerate(homes):
        # Beside the region, on whichever side is clearest of hexes.
        sides = [home + radius * complex(x, y) for x, y in _LABEL_SPOTS]
        spot = max(sides, key=lambda side: min(abs(side - centre) for centre in centres))
        ink = palette.PAPER if seat_colour(seat) == palette.BLUE else palette.BLACK
        parts.append(on(spot, _badge(f"Start {seat + 1}", 0, seat_colour(seat), ink, 16)))
    return svg.document(
        width, height + more, report._title(), *parts, scale=min(0.8, 720 / width), paper=10
    )


def _tile_hex(legend: Legend, shows: int) -> str:
    drawn, label = terrain_svg(legend, shows), written(shows) * legend.ground(shows).passable
    y, size = (0, 36) if shows > 0 else (-4, 30)
    return drawn + svg.text(label, 0, y, size=size, font_weight=600) * bool(label)


def _frame(points: str) -> str:
    """An outline that thickens under the pointer."""
    paint: dict[str, svg.Value] = {"stroke": palette.INK, "stroke_width": 0, "fill": "none"}
    return svg.tag("polygon", points=points, pointer_events="all", class_="cs-outline", **paint)


def hex_svg(legend: Legend, shows: int, scale: float = 0.36) -> str:
    """One hex, as an icon."""
    return svg.document(64, 74, "", at(32, 37, _tile_hex(legend, shows)), scale=scale)


def region_svg(region: Region, legend: Legend, number: int, *, editable: bool = False) -> str:
    """A region tile. If ``editable``, each hex reports ``hex:region:place``, both from 0."""
    grid = grid_of(_TILE)
    centres, parts = hex_centres(grid), []
    for place, shows in enumerate(region.hexes):
        drawn = _tile_hex(legend, shows)
        if editable:
            words = hex_words(legend, shows).replace("number ", "")
            label = f"Region {number}, {_PLACES[place]}: {words}"
            drawn = svg.button(f"hex:{number - 1}:{place}", label, drawn, _frame(HEX))
        parts.append(on(centres[place], drawn))
    parts.append(region_edges(grid, centres))
    return svg.document(*board_size(grid), f"Region {number}: {region}", *parts, scale=0.48)


def layout_svg(
    layout: Layout,
    starts: Sequence[int],
    *,
    actions: Mapping[int, str] | None = None,
    free: Sequence[Axial] = (),
) -> str:
    """A layout's places, with the ``starts`` coloured.

    A place in ``actions`` is a button with that label, and reports ``place:index``. Each ``free``
    centre is one too, and reports ``add:q:r``.
    """
    radius = 12
    centres = [complex(*hexes.centre(place)) * radius for place in (*layout.centres, *free)]
    corner = complex(min(c.real for c in centres), min(c.imag for c in centres))
    rim = complex(2.8, 2.7) * radius
    centres = [centre - corner + rim for centre in centres]
    outline, parts = _flower(radius), []
    for (q, r), centre in zip(free, centres[len(layout.centres) :], strict=True):
        paint: dict[str, svg.Value] = {"stroke": palette.LINE, "stroke_dasharray": "3 3"}
        ghost = svg.tag("polygon", points=outline, fill="none", **paint)
        ghost += svg.text("+", 0, 0, size=24, fill=palette.ACCENT)
        label = f"Add a region at {q}, {r}"
        button = svg.button(f"add:{q}:{r}", label, svg.title(label), ghost, _frame(outline))
        parts.append(on(centre, button))
    for place, centre in enumerate(centres[: len(layout.centres)]):
        drawn = svg.tag("polygon", points=outline, fill=palette.WASH, stroke=palette.MUTED)
        if place in starts:
            seat = starts.index(place)
            drawn += svg.tag("polygon", points=outline, fill=seat_colour(seat), fill_opacity=0.5)
            drawn += svg.text("Start", 0, -8, size=13, font_weight=600)
            drawn += svg.text(seat + 1, 0, 9, size=17, font_weight=700)
        if actions and place in actions:
            label = actions[place]
            drawn = svg.button(f"place:{place}", label, svg.title(label), drawn, _frame(outline))
        parts.append(on(centre, drawn))
    size = complex(max(c.real for c in centres), max(c.imag for c in centres)) + rim
    return svg.document(size.real, size.imag, f"The layout {layout.name}", *parts)


def _sheet(picture: str, label: str) -> str:
    """On plain paper, so that it reads in a dark notebook too."""
    style = f"display:inline-block;vertical-align:top;background:{palette.PAPER}"
    return f'<span style="{style}">{image_html(picture, label)}</span>'


def design_html(rules: Ruleset, layout: Layout, seats: int, notes: list[str]) -> str:
    starts, regions, legend = layout.starts(seats), rules.regions, rules._legend
    tiles = (_sheet(region_svg(it, legend, n), str(it)) for n, it in enumerate(regions, 1))
    return (
        f"<p>{len(regions)} regions, dealt on the layout {escape(layout.name)}</p>"
        f"<div>{''.join(tiles)}</div><div>{_sheet(layout_svg(layout, starts), layout.name)}</div>"
        + ("" if all(map(is_usual, legend.grounds)) else terrain_table(rules).html(aligned=True))
        + "".join(f"<p>⚠ {escape(note)}</p>" for note in notes)
    )


def report_html(report: MapReport) -> str:
    return (
        f"{image_html(map_svg(report, 'chokepoints'), report._title())}"
        f"<p>{LEGENDS['chokepoints']}</p>"
        + Table((report._title(), ""), report._facts(), labels=2).html(aligned=True)
    )


def shares_plot(column: str, shares: Mapping[int, MapEstimate], y_title: str) -> BarPlot:
    title, x_title = CHARTS[column]
    return BarPlot(title, {"Maps": {n: it.value for n, it in shares.items()}}, x_title, y_title)


def deals_html(deals: Deals) -> str:
    plots = (shares_plot(it, deals._shares(it), f"Share of {len(deals):,} maps") for it in CHARTS)
    charts = "".join(_sheet(chart_of(plot), plot.title) for plot in plots)
    return f"<div>{charts}</div>{deals._table(deals._title()).html(aligned=True)}"
