"""The table from one side: the enemy above, one's own hand below, and the boards between.

The boards are drawn twice: as they are now, and as the last round left them.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

from cityscape.draw import palette, svg
from cityscape.games.battleground_tactics.pieces import LEFT, UNKNOWN, Card, Move, Side, units_of
from cityscape.games.battleground_tactics.settings import ON_A_LANE, Settings, Unit
from cityscape.games.battleground_tactics.wording import (
    item_line,
    lane_name,
    unit_lines,
    unit_tip,
    zone_name,
)
from cityscape.games.canvas import SEAT_COLOURS, Canvas, Spot, ink_on
from cityscape.play.protocol import OVER

if TYPE_CHECKING:
    from cityscape.games.battleground_tactics.state import Battleground

_WIDTH, _HEIGHT, _EDGE = 760, 500, 10
_INNER = _WIDTH - 2 * _EDGE
_KEY = "♥ health · ✱ damage · Dotted zones are in your units' reach · Point at a card to read it"

_TOP, _ROW, _GAP, _SCREEN = 122, 56, 3, 22
_FILLS = {"cover": palette.GREEN, "mine": palette.VERMILION}


def spots(move: Move, settings: Settings) -> list[str]:
    if move.verb == "pick":
        return [move.name]
    if move.verb == "unit":
        return [_card_spot(move.card), _zone_spot(move.zone, enemy=False)]
    if move.verb != "item":
        return []
    effect = settings.items[move.name].effect
    if effect == "call":
        return [move.name]
    if effect in ON_A_LANE:
        return [move.name, _lane_spot(move.zone)]
    return [move.name, _zone_spot(move.zone, enemy=effect != "cover")]


def _card_spot(card: Card) -> str:
    return f"{card.name}, {card.health} health"


def draw(state: Battleground, seat: int | None) -> Canvas:
    canvas, near = Canvas(_WIDTH, _HEIGHT), seat or 0
    _banner(canvas, state, 1 - near, 14)
    _hand(canvas, state, 1 - near, 27, False)
    if state.round:
        _boards(canvas, state, near)
    else:
        _classes(canvas, state.design.settings, state.sides[near])
    _banner(canvas, state, near, 392)
    _hand(canvas, state, near, 405, seat is not None)
    canvas.text(_KEY, _WIDTH / 2, 489, 11, fill=palette.MUTED)
    return canvas


def _banner(canvas: Canvas, state: Battleground, seat: int, y: float) -> None:
    side = state.sides[seat]
    canvas.box(_EDGE, y - 9, 72, 18, fill=SEAT_COLOURS[seat], stroke="none", rx=9)
    canvas.text(state.design.player_name(seat), _EDGE + 36, y, fill=ink_on(seat), font_weight=700)
    counts = f"Units {len(side.alive())} · Kills {state.scores()[seat]}"
    canvas.text(counts, 90, y, 13, text_anchor="start", font_weight=600)
    if side.dead:
        lost = ", ".join(_counted(name, count) for name, count in Counter(side.dead).items())
        canvas.text(f"Lost: {lost}", 750, y, 11, 530, text_anchor="end", fill=palette.MUTED)


def _counted(name: str, count: int) -> str:
    return f"{count} × {name}" if count > 1 else name


def _hand(canvas: Canvas, state: Battleground, seat: int, y: float, own: bool) -> None:
    settings, side = state.design.settings, state.sides[seat]
    cards, unknown = Counter(side.reserve(settings)), side.unseen.count(UNKNOWN)
    width = min(112, (_INNER + 4) / max(1, len(cards) + bool(unknown))) - 4
    for at, (card, count) in enumerate(cards.items()):
        x, unit = _EDGE + at * (width + 4), settings.units[card.name]
        canvas.box(x, y, width, 42, unit_tip(card, unit), stroke=SEAT_COLOURS[seat])
        canvas.text(card.name, x + width / 2, y + 13, 12, width - 16, font_weight=600)
        figures = f"{_figures(card.health, unit)}{f' (×{count})' * (count > 1)}"
        canvas.text(figures, x + width / 2, y + 30, 11, width)
        if own and state.round:
            canvas.spot(_card_spot(card), x, y, width, 42)
    if unknown:
        x = _EDGE + len(cards) * (width + 4)
        canvas.box(x, y, width, 42, "Not shown yet", stroke_dasharray="4 3", stroke=palette.GREY)
        canvas.text(f"{unknown} unseen", x + width / 2, y + 21, 12, width, fill=palette.MUTED)
    _items(canvas, state, seat, y + 46, own)


def _items(canvas: Canvas, state: Battleground, seat: int, y: float, own: bool) -> None:
    items, side = state.design.settings.items, state.sides[seat]
    left = {name: state.design.placing.tokens_left(side, name) for name in items}
    held = {name: count for name, count in left.items() if count}
    if UNKNOWN in side.called:
        held[UNKNOWN] = len(side.called)
    width = min(112, (_INNER + 4) / max(1, len(held))) - 4
    for at, (name, count) in enumerate(held.items()):
        x, secret = _EDGE + at * (width + 4), name == UNKNOWN
        tip = "A special item, not shown yet" if secret else f"{name}: {item_line(items[name])}"
        canvas.box(x, y, width, 22, tip, rx=11, stroke_dasharray="4 3" if secret else None)
        words = _counted("Special item" if secret else name, count)
        canvas.text(words, x + width / 2, y + 11, 11, width - 8)
        if own:
            canvas.spot(name, x, y, width, 22)


def _classes(canvas: Canvas, settings: Settings, side: Side) -> None:
    rule = f"Build a deck of {settings.deck_size}, with at most {settings.copies} of a class"
    canvas.text(rule, _WIDTH / 2, 113, 14, font_weight=600)
    columns = max(4, -(-len(settings.units) // 2))
    width = (_INNER + 8) / columns - 8
    for at, (name, unit) in enumerate(settings.units.items()):
        x, y = _EDGE + at % columns * (width + 8), 128 + at // columns * 126
        _class(canvas, name, unit, x, y, width)
        if picked := side.unseen.count(name):
            words = f"{picked} of {settings.copies} picked"
            canvas.text(words, x + width / 2, y + 107, 11, fill=palette.ACCENT, font_weight=700)
        canvas.spot(name, x, y, width, 118)


def _class(canvas: Canvas, name: str, unit: Unit, x: float, y: float, width: float) -> None:
    middle = x + width / 2
    canvas.box(x, y, width, 118, unit_tip(Card(name, unit.health), unit), rx=8)
    canvas.text(name, middle, y + 16, 15, width - 8, font_weight=700)
    canvas.text(_figures(unit.health, unit), middle, y + 37, 14)
    lines = unit_lines(unit)
    for row, line in enumerate(lines):
        down = row * min(16, 48 / len(lines))
        canvas.text(line, middle, y + 58 + down, 12, width - 8, fill=palette.MUTED)


def _zone_spot(zone: int, enemy: bool) -> str:
    return f"{'Enemy' if enemy else 'Own'} {zone_name(zone)}"


def _lane_spot(zone: int) -> str:
    return f"Lane {lane_name(zone)}"


def _figures(health: int, unit: Unit) -> str:
    wounded = f"/{unit.health}" if health < unit.health else ""
    return f"♥{health}{wounded} ✱{unit.damage}"


def _boards(canvas: Canvas, state: Battleground, near: int) -> None:
    now, last = _Board(canvas, state, near, 44, 386), _Board(canvas, state, near, 446, 304)
    over, lifted = state.to_move == OVER, bool(state.waiting)
    screen = "the game is over" if over else f"the screen is {'lifted' if lifted else 'up'}"
    now.grid(f"Round {state.round}: {screen}", palette.PAPER)
    now.lasting()
    for seat, side in enumerate(state.sides):
        plan = side.shown if lifted else side.plan
        pinned = [Move("unit", card.name, zone, card.health) for zone, card in side.stunned]
        now.cards(seat, [*plan, *pinned[len(plan) :]])
        now.targets(seat, side.plan)
    now.draw_tags()
    now.name_spots()
    if state.sides[0].outcome:
        last.grid(f"How round {state.round - (not over)} ended", palette.WASH)
        last.lasting()
        for seat, side in enumerate(state.sides):
            last.cards(seat, side.shown, side.outcome)
        last.draw_tags()
    else:
        canvas.box(446, _TOP, 304, 4 * _ROW + 4 * _GAP + _SCREEN, stroke="none")
        canvas.text("Each round's outcome will show here", 598, 251, fill=palette.MUTED)


class _Board:
    def __init__(self, canvas: Canvas, state: Battleground, near: int, x: int, width: int) -> None:
        self._canvas, self._state, self._near = canvas, state, near
        self._settings, self._zones = state.design.settings, state.design.placing.zones
        self._x, self._width = x, width
        self._lane = (width + _GAP) / self._settings.lanes
        # The tags that each zone has so far, to be drawn side by side.
        self._tags: dict[Spot, list[tuple[str, str, str]]] = {}

    def _zone(self, seat: int, zone: int) -> Spot:
        lane, row = divmod(zone, 2)
        place = 2 + row if seat == self._near else 1 - row
        y = _TOP + place * (_ROW + _GAP) + (_SCREEN + _GAP) * (place > 1)
        return Spot(self._x + lane * self._lane, y, self._lane - _GAP, _ROW)

    def _between(self, zone: int) -> Spot:
        x, y, width, _ = self._zone(self._near, zone)
        return Spot(x, y - _SCREEN - _GAP, width, _SCREEN)

    def grid(self, title: str, fill: str) -> None:
        canvas = self._canvas
        canvas.text(title, self._x + self._width / 2, _TOP - 11, 13, font_weight=600)
        for zone in self._zones:
            for seat in (0, 1):
                canvas.box(*self._zone(seat, zone), zone_name(zone), fill=fill)
        for zone in self._zones[::2]:
            self._label_lane(zone, [])

    def _label_lane(self, zone: int, items: Sequence[str]) -> None:
        x, y, width, height = spot = self._between(zone)
        self._canvas.box(*spot, fill=palette.GREY if items else palette.LINE, stroke="none")
        words = f"{lane_name(zone)}: {', '.join(items)}" if items else _lane_spot(zone)
        ink = palette.BLACK if items else palette.INK
        self._canvas.text(
            words, x + width / 2, y + height / 2, 11, width, fill=ink, font_weight=600
        )

    def name_spots(self) -> None:
        for zone in self._zones:
            for seat in (0, 1):
                spot = self._zone(seat, zone)
                self._canvas.spot(_zone_spot(zone, seat != self._near), *spot)
                if zone < 2:
                    row = ("front", "back")[zone]
                    self._canvas.text(row, 24, spot.y + _ROW / 2, 11, fill=palette.MUTED)
        for zone in self._zones[::2]:
            self._canvas.spot(_lane_spot(zone), *self._between(zone))

    def lasting(self) -> None:
        """A Mine is drawn where it hurts."""
        for seat, side in enumerate(self._state.sides):
            for zone, (cover, mine) in enumerate(zip(side.covers, side.mines, strict=True)):
                if cover:
                    self._tag(seat, zone, cover.name, cover.health)
                if mine:
                    self._tag(1 - seat, zone, mine)

    def cards(self, seat: int, plan: Sequence[Move], outcome: Sequence[int] = ()) -> None:
        for zone, move in units_of(plan).items():
            self._unit(seat, move, outcome[zone] if outcome else move.health)
        for move in plan:
            if move.verb == "item":
                # Once the screen has lifted, `lasting` draws the Covers and Mines that are left.
                self._item(seat, move, bool(self._state.sides[seat].plan) and not outcome)

    def _item(self, seat: int, move: Move, planned: bool) -> None:
        item = self._settings.items[move.name]
        if item.effect == "smoke":
            self._label_lane(move.zone, [move.name])
        elif item.effect in ("lane strike", "zone strike"):
            for row in range(1 + (item.effect == "lane strike")):
                self._tag(1 - seat, move.zone + row, move.name)
        elif planned and item.effect != "call":
            cover = item.effect == "cover"
            self._tag(seat if cover else 1 - seat, move.zone, move.name, item.strength * cover)

    def _unit(self, seat: int, move: Move, health: int) -> None:
        canvas, unit = self._canvas, self._settings.units[move.name]
        x, y, width, _ = self._zone(seat, move.zone)
        stunned = move.zone in dict(self._state.sides[seat].stunned)
        fill, ink = SEAT_COLOURS[seat], ink_on(seat)
        if not health:
            fill, ink = palette.LINE, palette.INK
        tip = unit_tip(Card(move.name, health), unit)
        canvas.box(x + 3, y + 3, width - 6, 34, tip, fill=fill, stroke="none")
        facing = f" {move.facing}" * bool(move.facing)
        if unit.aim == "beside" and move.facing:
            facing = " ←" if move.facing == LEFT else " →"
        elif facing:
            facing = f" {'↑' if seat == self._near else '↓'}{move.facing}"
        change = f"♥{move.health} → {health or 'dead'}" if health != move.health else ""
        lines = move.name + facing, (change or _figures(health, unit)) + " stunned" * stunned
        canvas.text(lines[0], x + width / 2, y + 13, 12, width - 18, fill=ink, font_weight=700)
        canvas.text(lines[1], x + width / 2, y + 28, 11, width - 6, fill=ink)

    def targets(self, seat: int, plan: Sequence[Move]) -> None:
        for zone, move in units_of(plan).items():
            for enemy, at in self._state.design.placing.aims[move.name][zone][move.facing]:
                x, y, width, height = self._zone(seat ^ enemy, at)
                style = {"fill": "none", "stroke": SEAT_COLOURS[seat], "stroke_dasharray": "2 3"}
                box = svg.tag(
                    "rect", x=x, y=y, width=width, height=height, rx=4, stroke_width=2, **style
                )
                self._canvas.add(box)

    def _tag(self, seat: int, zone: int, name: str, health: int = 0) -> None:
        item = self._settings.items[name]
        words = f"{name} ♥{health}" if health else f"{name} ✱{item.strength}"
        tag = (words, f"{name}: {item_line(item)}", _FILLS.get(item.effect, palette.YELLOW))
        self._tags.setdefault(self._zone(seat, zone), []).append(tag)

    def draw_tags(self) -> None:
        for (left, y, whole, _), tags in self._tags.items():
            width = (whole - 4) / len(tags)
            for at, (words, tip, fill) in enumerate(tags):
                x = left + 3 + at * width
                self._canvas.box(x, y + 39, width - 2, 14, tip, fill=fill, stroke="none")
                self._canvas.text(words, x + width / 2 - 1, y + 46, 10, width, fill=palette.BLACK)
