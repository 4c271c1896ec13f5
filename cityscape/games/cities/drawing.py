"""The table: the tile in hand, the stack, each player's city, and a key."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from cityscape.draw import palette, svg
from cityscape.games.canvas import SEAT_COLOURS, Canvas, Spot
from cityscape.games.cities.city import (
    CORNERS,
    column_and_row,
    place_name,
    place_words,
    turn_words,
    turned,
)
from cityscape.games.cities.settings import ATTRACTION, PARK, TERRACE, WATER, Kind

if TYPE_CHECKING:
    from cityscape.games.cities.state import CitiesState

_WIDTH, _HEIGHT, _GAP = 760, 500, 8
_TOP, _BOTTOM = 104, 452
_LARGEST_FIELD = 32

# Each kind's colour and its sign, in a square of 10: a star, a tree, a parasol and waves.
_LOOKS = {
    ATTRACTION: (
        palette.YELLOW,
        "M5 2l.9 2.1 2.3.2-1.7 1.5.5 2.2-2-1.2-2 1.2.5-2.2-1.7-1.5 2.3-.2z",
    ),
    PARK: (palette.GREEN, "M5 1.8l2.4 4.8h-1.9v1.6h-1v-1.6h-1.9z"),
    TERRACE: (palette.VERMILION, "M2 5a3 2.8 0 0 1 6 0h-2.6v3.2h-.8v-3.2z"),
    WATER: (
        palette.SKY,
        "M2 3.6q1.5-1.4 3 0t3 0v.8q-1.5 1.4-3 0t-3 0zM2 5.8q1.5-1.4 3 0t3 0v.8q-1.5 1.4-3 0t-3 0z",
    ),
}


def table(state: CitiesState, placing: bool) -> Canvas:
    canvas = Canvas(_WIDTH, _HEIGHT)
    _hand(canvas, state, placing)
    _stack(canvas, state)
    for seat, frame in _frames(state).items():
        _player(canvas, state, seat, frame)
        inside = Spot(frame.x + 6, frame.y + 44, frame.width - 12, frame.height - 50)
        _city(canvas, state, seat, inside, placing and seat == state.builder)
    _key(canvas, state)
    return canvas


def _frames(state: CitiesState) -> dict[int, Spot]:
    """Two cities lie side by side. Among more, the builder's is the large one."""
    seats, half, tall = range(len(state.cities)), (_WIDTH - 3 * _GAP) / 2, _BOTTOM - _TOP
    large = 0 if len(seats) == 2 else state.builder
    others = [seat for seat in seats if seat != large]
    columns = 1 if len(others) <= 2 else 2
    across, down = (half + _GAP) / columns, (tall + _GAP) / -(-len(others) // columns)
    frames = {large: Spot(_GAP, _TOP, half, tall)}
    for index, seat in enumerate(others):
        x, y = half + 2 * _GAP + index % columns * across, _TOP + index // columns * down
        frames[seat] = Spot(x, y, across - _GAP, down - _GAP)
    return frames


def _field(canvas: Canvas, kind: Kind, x: float, y: float, size: float, tip: str) -> None:
    colour, sign = _LOOKS[kind]
    ink = palette.BLACK if kind == ATTRACTION else palette.WHITE
    parts = (
        svg.title(tip),
        svg.tag("rect", width=10, height=10, fill=colour),
        svg.tag("path", d=sign, fill=ink, opacity=0.6 if kind == ATTRACTION else 0.9),
    )
    canvas.add(svg.tag("g", *parts, transform=f"translate({x:.1f} {y:.1f}) scale({size / 10:.3f})"))


def _tile(
    canvas: Canvas, kinds: Sequence[Kind], x: float, y: float, size: float, tips: Sequence[str]
) -> None:
    for corner, kind, tip in zip(CORNERS, kinds, tips, strict=True):
        column, row = column_and_row(corner)
        _field(canvas, kind, x + column * size, y + row * size, size, tip)
    box = x, y, 2 * size, 2 * size
    canvas.box(*box, fill="none", stroke=palette.PAPER, stroke_width=size / 12, rx=0)


def _note(canvas: Canvas, words: str, x: float, y: float, fit: float = 0) -> None:
    canvas.text(words, x, y, 11, fit, text_anchor="start", fill=palette.MUTED)


def _hand(canvas: Canvas, state: CitiesState, placing: bool) -> None:
    settings = state.design.settings
    title = f"Round {state.round} of {settings.drawn}, level {settings.level}"
    canvas.text(title, _GAP + 2, 17, 14, text_anchor="start", font_weight=700)
    if not state.tile:
        _note(canvas, "A tile is drawn next." if state.step else "The game is over.", _GAP + 2, 42)
        return
    for quarters in range(4 if placing else 1):
        x, words = _GAP + 2 + 62 * quarters, turn_words(quarters)
        kinds = turned(settings.tiles[state.tile], quarters)
        _tile(canvas, kinds, x, 32, 25, [f"Tile {state.tile}, {words}: {it}" for it in kinds])
        if placing:
            canvas.text(f"{90 * quarters}°", x + 25, 92, 11, fill=palette.MUTED)
            canvas.spot(words, x, 32, 50, 50)
    hint = (
        ("Pick a rotation,", "then a dashed box.")
        if placing
        else (
            "Put a new tourist on the outlined tile,",
            "or pick a tourist and where it goes, or pass.",
        )
    )
    if not placing and not state.may_add():
        hint = "Pick a tourist and where it goes,", "or pass."
    x = 258 if placing else 72
    canvas.text(f"Tile {state.tile}", x, 41, 13, text_anchor="start", font_weight=700)
    for line, words in enumerate(hint):
        _note(canvas, words, x, 59 + 15 * line)


def _stack(canvas: Canvas, state: CitiesState) -> None:
    settings, left = state.design.settings, _WIDTH / 2 + _GAP / 2
    stack = [number for number in state.stack(state.builder) if number != state.tile]
    whose = "the" if settings.same_tiles else f"{state.design.player_name(state.builder)}'s"
    _note(canvas, f"Still in {whose} stack: {len(stack)}", left, 17)
    columns = 12 if len(settings.tiles) <= 24 else 16
    pitch = (_WIDTH - _GAP - left) / columns
    for index, number in enumerate(stack):
        x, y = left + index % columns * pitch, 30 + index // columns * pitch
        kinds = settings.tiles[number]
        _tile(canvas, kinds, x, y, pitch * 0.43, [f"Tile {number}: {', '.join(kinds)}"] * 4)


def _player(canvas: Canvas, state: CitiesState, seat: int, frame: Spot) -> None:
    x, y, width, height = frame
    moving, earned = state.to_move == seat, state.earnings(seat)
    edge = SEAT_COLOURS[seat] if moving else palette.LINE
    canvas.box(x, y, width, height, stroke=edge, stroke_width=1 + moving, rx=6)
    canvas.box(x + 8, y + 9, 12, 12, fill=SEAT_COLOURS[seat], stroke="none", rx=6)
    name = state.design.player_name(seat) + " to play" * moving
    canvas.text(name, x + 26, y + 15, 13, text_anchor="start", font_weight=700)
    points = f"{sum(earned)} point{'s' * (sum(earned) != 1)}"
    canvas.text(points, x + width - 8, y + 15, 14, text_anchor="end", font_weight=700)
    _note(canvas, f"Tourists in supply: {state.supply(seat)}", x + 8, y + 33)
    if (level := state.design.settings.level) > 1 and width > _WIDTH / 3:
        parts = [f"{name} {it}" for name, it in earned._asdict().items()][:level]
        canvas.text(" + ".join(parts), x + width - 8, y + 33, 11, text_anchor="end")


def _city(canvas: Canvas, state: CitiesState, seat: int, frame: Spot, placing: bool) -> None:
    city, building = state.cities[seat], seat == state.builder
    if not (placing or city.tiles):
        return
    places = city.places(state.design.settings.span) if placing else []
    columns, rows = zip(*map(column_and_row, (*city.tiles, *places)), strict=True)
    wide, tall = max(columns) - min(columns) + 2, max(rows) - min(rows) + 2
    size = min(frame.width / wide, frame.height / tall, _LARGEST_FIELD)
    left = frame.x + (frame.width - wide * size) / 2 - min(columns) * size
    top = frame.y + (frame.height - tall * size) / 2 - min(rows) * size

    def corner_of(field: int) -> tuple[float, float]:
        column, row = column_and_row(field)
        return left + column * size, top + row * size

    for place in places:
        x, y = corner_of(place)
        box = x + 2, y + 2, 2 * size - 4, 2 * size - 4
        canvas.box(*box, place_name(place), stroke=palette.GREY, stroke_dasharray="3 3")
        canvas.spot(place_words(place), *box)
    for place in city.tiles:
        fields = [place + corner for corner in CORNERS]
        tips = [f"{city.field_name(at)}: {city.fields[at]}" for at in fields]
        _tile(canvas, [city.fields[at] for at in fields], *corner_of(place), size, tips)
        for field in fields if building else ():
            canvas.spot(city.field_name(field), *corner_of(field), size, size)
    for place, number in city.tiles.items():
        if number == state.tile:
            box = *corner_of(place), 2 * size, 2 * size
            canvas.box(*box, fill="none", stroke=palette.INK, stroke_width=2, rx=1)
    for field, earned in state.design.scoring.earnings(city, state.tourists[seat]).items():
        tip = f"A tourist on {city.field_name(field)} ({city.fields[field]}) earns {sum(earned)}"
        _tourist(canvas, sum(earned), *corner_of(field), size, tip)


def _tourist(canvas: Canvas, points: int, x: float, y: float, size: float, tip: str) -> None:
    x, y = x + size / 2, y + size / 2
    style = {"fill": palette.BLACK, "stroke": palette.WHITE}
    canvas.add(svg.tag("circle", svg.title(tip), cx=x, cy=y, r=size * 0.42, **style))
    canvas.text(
        points, x, y, size * (0.54 if points < 10 else 0.46), fill=palette.WHITE, font_weight=700
    )


def _key(canvas: Canvas, state: CitiesState) -> None:
    y = _BOTTOM + 7
    for index, kind in enumerate(_LOOKS):
        _field(canvas, kind, _GAP + 100 * index, y, 18, kind)
        _note(canvas, kind, _GAP + 100 * index + 23, y + 9)
    _tourist(canvas, 3, _GAP + 400, y - 1, 20, "A tourist")
    _note(canvas, "a tourist, with the points that it earns", _GAP + 424, y + 9)
    scored = (
        "A tourist scores the fields of its zone of attractions or parks. A zone scores once.",
        "A tourist scores its zone of attractions or parks, or from a terrace the water in line.",
        "Attractions score with the terraces beside them, and parks with the water beside them. "
        "A terrace scores water and parks in line.",
    )
    _note(canvas, scored[state.design.settings.level - 1], _GAP, y + 30)
