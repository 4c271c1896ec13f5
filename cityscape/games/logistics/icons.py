"""The pictures of tiles, buildings and units, each on a square of 60 by 60."""

from cityscape.draw import palette, svg
from cityscape.games.canvas import SEAT_COLOURS, ink_on
from cityscape.games.logistics import pieces as p
from cityscape.games.logistics.kit import Kit
from cityscape.games.logistics.settings import Terrain, UnitKind

TILE = 60

# Each colour has a mark too, so that terrains differ by more than colour.
_TERRAINS = {
    "green": (palette.GREEN, "M8 24l-2-6m5 6v-8m3 8l2-6M44 46l-2-6m5 6v-8m3 8l2-6"),
    "grey": (palette.GREY, "M4 26l7-11l7 11M38 48l6-10l4 6l3-4l5 8"),
    "yellow": (palette.YELLOW, "M4 22q7-7 14 0M40 44q8-7 16 0M35 49q5-4 10 0"),
    "sky": (palette.SKY, "M4 20q3-4 6 0t6 0t6 0M38 44q3-4 6 0t6 0t6 0"),
    "purple": (palette.PURPLE, "M6 20h10m-5-5v10M44 44h10m-5-5v10"),
    "vermilion": (palette.VERMILION, "M6 16l9 9m0-9l-9 9M44 39l9 9m0-9l-9 9"),
}
_PICKET = "M{} 46v-24l4-7l4 7v24z"
_BUILDINGS = {
    p.AIRPORT: "M3 17h54v26h-54zM8 30h8m6 0h6m4 0h6m6 0h8",
    p.TRACK: "M0 24h60M0 36h60M6 19v22M18 19v22M30 19v22M42 19v22M54 19v22",
    p.GATHERER: "M9 47v-19l14 7v-7l14 7v-18h13v30z",
    p.FENCE: "M0 34h60" + "".join(map(_PICKET.format, (3, 18, 34, 49))),
    p.GATE: "M11 24q19-22 38 0q-19-14-38 0" + "".join(map(_PICKET.format, (3, 49))),
}
_WALKER = "M30 19a3 3 0 1 0 .1 0M26 26h8l3 7l-2 1l-2-4l1 11h-3l-1-7l-1 7h-3l1-11l-2 4l-2-1z"
_WHEELS = "M24 33a3 3 0 1 0 .1 0M36 33a3 3 0 1 0 .1 0"
_VEHICLES = {
    "land": f"M19 34v-5l4-1l3-5h8l3 5l4 1v5z{_WHEELS}",
    "track": f"M20 34v-13h9v6h6v-6h3v6h3v7z{_WHEELS}",
    "air": "M30 18l2 3v5l10 6v2l-10-3v6l3 3v1l-5-1l-5 1v-1l3-3v-6l-10 3v-2l10-6v-5z",
}


def _ground(**style: svg.Value) -> str:
    return svg.tag("rect", x=0.5, y=0.5, width=TILE - 1, height=TILE - 1, rx=3, **style)


def _strokes(path: str, colour: str, width: float, **style: svg.Value) -> str:
    ends = {"stroke_linecap": "round", "stroke_linejoin": "round", "fill": "none", **style}
    return svg.tag("path", d=path, stroke=colour, stroke_width=width, **ends)


def tile(terrain: Terrain) -> str:
    colour, mark = _TERRAINS[terrain.colour]
    return _ground(fill=colour, fill_opacity=0.4) + _strokes(mark, palette.INK, 1.3, opacity=0.4)


def blank(face_down: bool) -> str:
    return _ground(fill=palette.BLACK if face_down else palette.WASH, stroke=palette.LINE)


def base(seat: int | None) -> str:
    colour = palette.MUTED if seat is None else SEAT_COLOURS[seat]
    frame = _strokes("M3 3h54v54h-54z", colour, 4)
    return frame if seat is None else frame + _number(seat, 9, 20)


def building(it: p.Building) -> str:
    picture = _strokes(_BUILDINGS[it.kind], palette.INK, 1.6, fill=palette.PAPER)
    return picture + (_number(it.owner, 8, 42) if it.owner >= 0 else "")


def _number(seat: int, x: float, y: float) -> str:
    disc = svg.tag("circle", cx=x, cy=y, r=6, fill=palette.WHITE, stroke=SEAT_COLOURS[seat])
    return disc + svg.text(seat + 1, x, y, size=9, fill=palette.BLACK, font_weight=700)


def _figure(kind: UnitKind, colour: str, ink: str) -> str:
    path = _WALKER if kind.works and kind.travels == "land" else _VEHICLES[kind.travels]
    disc = svg.tag("circle", cx=30, cy=30, r=15, fill=colour, stroke=palette.WHITE)
    return disc + svg.tag("path", d=path, fill=ink)


def sample(kind: UnitKind) -> str:
    figure = _figure(kind, palette.MUTED, palette.PAPER)
    return svg.tag("g", figure, transform="translate(-27 -27) scale(1.9)")


def unit(kit: Kit, it: p.Unit, *, acting: bool) -> str:
    ink = ink_on(it.owner)
    parts = [_figure(kit.kinds[it.kind], SEAT_COLOURS[it.owner], ink), _number(it.owner, 45, 22)]
    if it.captive:
        parts.append(_strokes("M21 16v28M30 14v32M39 16v28", palette.INK, 2))
    if it.king and kit.settings.goal.kind == "king":
        crown = "M22 18l-2-10l6 4l4-7l4 7l6-4l-2 10z"
        parts.append(_strokes(crown, palette.BLACK, 1, fill=palette.YELLOW))
    if acting or it.leader != it.owner:
        colour = palette.INK if acting else SEAT_COLOURS[it.leader]
        ring = svg.tag("circle", cx=30, cy=30, r=19, fill="none", stroke=colour, stroke_width=3)
        parts.insert(0, ring)
    backing = svg.tag("circle", cx=30, cy=30, r=15, fill=palette.PAPER)
    return backing + svg.tag("g", *parts, opacity=0.55 if it.done and not acting else None)


def tag(words: str, y: float, fill: str, ink: str) -> str:
    width = min(58, 8 + 6 * len(words))
    box = svg.tag("rect", x=30 - width / 2, y=y - 6.5, width=width, height=13, rx=4, fill=fill)
    return box + svg.text(words, 30, y, size=10, fit=50, fill=ink, font_weight=600)
