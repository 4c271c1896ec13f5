"""The table from one side: the enemy above, the boards between, and one's own hand below."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

from cityscape.draw import palette
from cityscape.games.battleground_tactics import boards
from cityscape.games.battleground_tactics.pieces import UNKNOWN, Card, Move, Side
from cityscape.games.battleground_tactics.settings import Settings, Unit
from cityscape.games.battleground_tactics.wording import item_line, unit_lines, unit_tip
from cityscape.games.canvas import SEAT_COLOURS, Canvas

if TYPE_CHECKING:
    from cityscape.games.battleground_tactics.state import Battleground

_WIDTH, _HEIGHT, _EDGE = 760, 500, 10
_INNER = _WIDTH - 2 * _EDGE
_KEY = "♥ health · ✱ damage · Dotted zones are in your units' reach · Point at a card to read it"


def spots(move: Move, settings: Settings) -> list[str]:
    if move.verb == "pick":
        return [move.name]
    if move.verb == "unit":
        return [_card_spot(move.card), boards.zone_spot(move.zone, enemy=False)]
    if move.verb != "item":
        return []
    effect = settings.items[move.name].effect
    if effect == "call":
        return [move.name]
    if effect in ("smoke", "lane strike"):
        return [move.name, boards.lane_spot(move.zone)]
    return [move.name, boards.zone_spot(move.zone, enemy=effect != "cover")]


def _card_spot(card: Card) -> str:
    return f"{card.name}, {card.health} health"


def draw(state: Battleground, seat: int | None) -> Canvas:
    canvas, near = Canvas(_WIDTH, _HEIGHT), seat or 0
    _banner(canvas, state, 1 - near, 14)
    _hand(canvas, state, 1 - near, 27, False)
    if state.round:
        boards.draw(canvas, state, near)
    else:
        _classes(canvas, state.design.settings, state.sides[near])
    _banner(canvas, state, near, 392)
    _hand(canvas, state, near, 405, seat is not None)
    canvas.text(_KEY, _WIDTH / 2, 489, 11, fill=palette.MUTED)
    return canvas


def _banner(canvas: Canvas, state: Battleground, seat: int, y: float) -> None:
    side = state.sides[seat]
    canvas.box(_EDGE, y - 9, 72, 18, fill=SEAT_COLOURS[seat], stroke="none", rx=9)
    ink = (palette.WHITE, palette.BLACK)[seat]
    canvas.text(state.design.player_name(seat), _EDGE + 36, y, fill=ink, font_weight=700)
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
        figures = f"{boards.figures(card.health, unit)}{f' (×{count})' * (count > 1)}"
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
    canvas.text(boards.figures(unit.health, unit), middle, y + 37, 14)
    lines = unit_lines(unit)
    for row, line in enumerate(lines):
        down = row * min(16, 48 / len(lines))
        canvas.text(line, middle, y + 58 + down, 12, width - 8, fill=palette.MUTED)
