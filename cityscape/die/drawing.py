"""The City die as an unfolded cube, and its arrows as a graph."""

from __future__ import annotations

import math
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from cityscape.die.nominal import kinds, roles, varies, yields
from cityscape.draw import palette, svg
from cityscape.names import either
from cityscape.rules.cards import Face, Side
from cityscape.rules.cube import RING, SIDES
from cityscape.rules.printing.inks import face_colour
from cityscape.rules.wording import wording

if TYPE_CHECKING:
    import networkx as nx

# Each side's column and row in the cross, and the side that meets its top edge once folded.
_NET = {1: (1, 1, 2), 2: (1, 0, 6), 3: (0, 1, 2), 4: (2, 1, 2), 5: (1, 2, 1), 6: (3, 1, 2)}
_UP_RIGHT_DOWN_LEFT = ((0, -1), (1, 0), (0, 1), (-1, 0))
_HALF = 56
_PITCH = 120
_MARGIN = 6

# Opposite sides sit opposite each other, so no arrow crosses the middle of the graph.
_AROUND = (1, 2, 3, 6, 5, 4)
_GRAPH_WIDTH, _GRAPH_HEIGHT = 290, 250
_ORBIT = 76
_NODE = 14

# An edit leaves most of a picture as it was.
_remembered = lru_cache(maxsize=512)


def die_svg(
    sides: Sequence[Side],
    *,
    selected: int | None = None,
    used: Collection[int] = (),
    chain: Sequence[int] = (),
    compact: bool = False,
    key: str | None = None,
) -> str:
    """The unfolded cube. Each arrow crosses the edge that meets its target once folded.

    ``selected`` is outlined, ``used`` sides are dimmed, and the sides of ``chain`` are numbered
    in the order they resolved. ``compact`` is half the size, with names only. With a ``key``
    such as ``"side"``, each side is a button that reports ``"side:3"``.
    """
    tiles = []
    for number, side in zip(SIDES, sides, strict=True):
        steps = tuple(step for step, at in enumerate(chain, 1) if at == number)
        marks = number == selected, number in used, steps
        tiles.append(_side(number, side, wording(side.face), *marks, compact, key))
    width, height = (2 * (_MARGIN + _HALF) + _PITCH * last for last in (3, 2))
    return svg.document(width, height, "The die, unfolded", *tiles, scale=0.5 if compact else 1)


@_remembered
def _side(
    number: int,
    side: Side,
    text: str,
    selected: bool,
    used: bool,
    steps: tuple[int, ...],
    compact: bool,
    key: str | None,
) -> str:
    column, row, _ = _NET[number]
    x, y = (_MARGIN + _HALF + _PITCH * place for place in (column, row))
    parts = [
        svg.title(f"{_describe(number, side)}\n{text}"),
        _tile(side.face, selected=selected, used=used),
        _name_only(number, side.face) if compact else _wording(number, side.face),
        *(_arrow(number, target, compact) for target in side.towards),
        _order_badge(steps, compact),
    ]
    place: dict[str, svg.Value] = {"transform": f"translate({x} {y})", "data_side": number}
    if key is None:
        return svg.tag("g", *parts, **place)
    place["aria_pressed"] = str(selected).lower()
    return svg.button(f"{key}:{number}", _describe(number, side), *parts, **place)


def _describe(number: int, side: Side) -> str:
    pointing = f", pointing at {either(side.towards, 'and')}" if side.towards else ""
    return f"Side {number}: {side.face.name}{pointing}"


@_remembered
def _tile(face: Face, *, selected: bool, used: bool) -> str:
    colour = palette.GREY if used else face_colour(face)
    square = {"x": -_HALF, "y": -_HALF, "width": 2 * _HALF, "height": 2 * _HALF, "rx": 12}
    # The opaque sheet keeps the wording readable on a page of any colour.
    return svg.tag("rect", fill=palette.PAPER, **square) + svg.tag(
        "rect",
        fill=colour,
        fill_opacity=0.16,
        stroke=palette.INK if selected else colour,
        stroke_width=4 if selected else 1.5,
        stroke_dasharray="6 5" if used and not selected else None,
        class_="cs-outline",
        **square,
    )


@_remembered
def _wording(number: int, face: Face) -> str:
    gains = [f"{kind} {amount}" for kind, amount in yields(face).items() if amount]
    if varies(face):  # One number would hide the chain and the assumptions.
        gains = [", ".join(kinds(face)), "varies"]
    own_roles = [role for role in palette.ROLES if role in roles(face)]
    lines = [", ".join(gains[:1]), ", ".join(gains[1:])]
    if face.times > 1:
        lines[bool(gains)] = f"{lines[bool(gains)]} resolves ×{face.times}".strip()
    return "".join(
        [
            svg.text(number, -43, -42, size=14, font_weight=700, fill=palette.MUTED),
            svg.text(face.name, 0, -21, size=14, fit=102, font_weight=700),
            *(
                svg.text(line, 0, -3 + 14 * row, size=12, fit=72)
                for row, line in enumerate(lines)
                if line
            ),
            svg.text(", ".join(own_roles), 0, 27, size=10.5, fit=100, fill=palette.MUTED),
        ]
    )


def _name_only(number: int, face: Face) -> str:
    return svg.text(number, -42, -40, size=20, font_weight=700, fill=palette.MUTED) + svg.text(
        face.name, 0, 24, size=19, fit=100, font_weight=600
    )


@_remembered
def _arrow(number: int, target: int, compact: bool) -> str:
    ring = RING[number]
    turns = (ring.index(target) - ring.index(_NET[number][2])) % 4
    dx, dy = _UP_RIGHT_DOWN_LEFT[turns]
    outline = ((0, -60), (14, -47), (9, -47), (9, -37), (-9, -37), (-9, -47), (-14, -47))
    return svg.tag(
        "g",
        svg.tag(
            "polygon",
            points=svg.points(outline),
            transform=f"rotate({90 * turns})",
            fill=palette.INK,
            stroke=palette.PAPER,
            stroke_linejoin="round",
        ),
        svg.text(
            target,
            46 * dx,
            46 * dy,
            size=15 if compact else 12,
            font_weight=700,
            fill=palette.PAPER,
        ),
        data_towards=target,
    )


def _order_badge(steps: Sequence[int], compact: bool) -> str:
    if not steps:
        return ""
    words = "#" + ",".join(map(str, steps))
    size = 17 if compact else 12
    width, height = size * (0.6 * len(words) + 0.6), size + 6
    x, y = _HALF - 4 - width, 4 - _HALF
    return svg.tag(
        "rect", x=x, y=y, width=width, height=height, rx=height / 2, fill=palette.ACCENT
    ) + svg.text(
        words, x + width / 2, y + height / 2, size=size, font_weight=700, fill=palette.PAPER
    )


def chain_graph_svg(
    graph: nx.DiGraph[int],
    *,
    colours: Mapping[int, str] | None = None,
    notes: Mapping[int, str] | None = None,
) -> str:
    """Which side leads to which. ``notes`` go under the faces' names."""
    parts = [_edge(a, b, both_ways=graph.has_edge(b, a)) for a, b in sorted(graph.edges)]
    for number in SIDES:
        colour = (colours or {}).get(number, palette.GREY)
        lines = [graph.nodes[number]["face"], *([notes[number]] if notes else [])]
        parts.append(_node(number, colour, *lines))
    return svg.document(_GRAPH_WIDTH, _GRAPH_HEIGHT, "Which side leads to which", *parts, paper=10)


def _position(number: int) -> complex:
    angle = math.tau * _AROUND.index(number) / 6
    middle = complex(_GRAPH_WIDTH, _GRAPH_HEIGHT) / 2
    return middle + _ORBIT * complex(math.sin(angle), -math.cos(angle))


@_remembered
def _node(number: int, colour: str, *lines: str) -> str:
    at = _position(number)
    outwards = at - complex(_GRAPH_WIDTH, _GRAPH_HEIGHT) / 2
    x = at.real + outwards.real * 0.5
    top = at.imag + 24 if outwards.imag > 0 else at.imag - 24 - 14 * (len(lines) - 1)
    disc = {"cx": at.real, "cy": at.imag, "r": _NODE}
    return "".join(
        [
            svg.tag("circle", fill=colour, fill_opacity=0.2, stroke=colour, stroke_width=2, **disc),
            svg.text(number, at.real, at.imag, size=14, font_weight=700),
            svg.text(lines[0], x, top, size=12, fit=88, font_weight=600),
            *(svg.text(note, x, top + 14, fit=88, fill=palette.MUTED) for note in lines[1:]),
        ]
    )


@_remembered
def _edge(source: int, target: int, *, both_ways: bool) -> str:
    start, end = _position(source), _position(target)
    along = (end - start) / abs(end - start)
    across = along * 1j
    aside = 4.5 * across if both_ways else 0
    start, tip = start + aside + (_NODE + 2) * along, end + aside - (_NODE + 2) * along
    neck = tip - 9 * along
    head = tip, neck + 4 * across, neck - 4 * across
    shaft = {"x1": start.real, "y1": start.imag, "x2": neck.real, "y2": neck.imag}
    return svg.tag(
        "g",
        svg.tag("line", stroke=palette.INK, stroke_width=1.6, **shaft),
        svg.tag("polygon", points=svg.points(head), fill=palette.INK),
        data_edge=f"{source}>{target}",
    )
