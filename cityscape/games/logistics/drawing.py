"""The board, with the scores, the acting unit and a key at its side."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cityscape.draw import palette, svg
from cityscape.games.canvas import SEAT_COLOURS, Canvas
from cityscape.games.logistics import goals, icons
from cityscape.games.logistics import pieces as p
from cityscape.games.logistics.board import Board
from cityscape.games.logistics.settings import Buildings
from cityscape.games.verdict import verdict
from cityscape.play.protocol import OVER

if TYPE_CHECKING:
    from cityscape.games.logistics.state import LogisticsState

_LEFT, _TOP, _WIDE, _TALL = 22, 48, 540, 420
_SIDE, _TEXT = 574, 160
_ROW = 17


def draw(state: LogisticsState) -> Canvas:
    board, kit = state.board, state.board.kit
    grid = kit.grid
    size = min(_WIDE / grid.width, _TALL / grid.height, 84)
    canvas = Canvas(760, 500)
    _line(canvas, _prompt(state), _LEFT, 16, 14, _WIDE, font_weight=600)
    for square, name in enumerate(grid.names):
        row, column = divmod(square, grid.width)
        x, y = _LEFT + column * size, _TOP + row * size
        if row == 0:
            canvas.text(name[0], x + size / 2, _TOP - 9, 11, fill=palette.MUTED)
        if column == 0:
            canvas.text(name[1:], _LEFT - 10, y + size / 2, 11, fill=palette.MUTED)
        place = f"translate({x:g} {y:g}) scale({size / icons.TILE:.4g})"
        tip = svg.title(_tip(board, square))
        canvas.add(svg.tag("g", tip, *_square(state, square), transform=place))
        canvas.spot(name, x, y, size, size)
    note = "A white tag is a load, a black tag a pile. A faded unit has acted."
    _line(canvas, note, _LEFT, _TOP + size * grid.height + 16, 11, _WIDE, fill=palette.MUTED)
    canvas.height = max(500, _key(canvas, board, _scores(canvas, state)))
    return canvas


def _line(
    canvas: Canvas, words: str, x: float, y: float, size: float, fit: float, **style: svg.Value
) -> None:
    canvas.text(words, x, y, size, fit, text_anchor="start", **style)


def _prompt(state: LogisticsState) -> str:
    board, name = state.board, state.design.player_name
    who = name(state.seat)
    if state.to_move == OVER:
        return verdict(state.design, state.result()).removesuffix(".")
    if state.request:
        return f"{name(state.to_move)}, may {who} do this? {state.words(state.request)}"
    if state.unseen:
        return "Tiles are turned face up"
    if state.to_move < 0:
        return f"{who} draws a tile"
    if p.NOWHERE in board.bases:
        hand = " or ".join(dict.fromkeys(state.world.hands[state.seat]))
        return f"{who} lays {hand}" if hand and not all(board.tiles) else f"{who} chooses a base"
    if len(state.group) != 1:
        doing = f"acts with a group of {len(state.group)}" if state.group else "selects a unit"
        return f"{who} {doing}"
    unit = board.units[state.group[0]]
    load = board.kit.listed(unit.load)
    return f"{who}'s {unit.kind} has {board.kit.power(unit)} power and carries {load}"


def _square(state: LogisticsState, square: int) -> list[str]:
    board, kit = state.board, state.board.kit
    tile, hidden = board.tiles[square], kit.settings.world.made == "hidden"
    parts = [icons.tile(kit.settings.terrain[tile]) if tile else icons.blank(hidden)]
    if not tile and not hidden and state.to_move >= 0:
        hand = state.world.hands[state.seat]
        if gain := max(state.world.gain(board.tiles, square, it) for it in hand):
            parts.append(svg.text(f"{gain:+}", 30, 30, size=14, fill=palette.MUTED))
    if square in board.bases:
        parts.append(icons.base(board.bases.index(square)))
    if building := board.buildings.get(square):
        parts.append(icons.building(building))
    if unit := board.units.get(square):
        acting = square in state.group
        parts.append(icons.unit(kit, unit, acting=acting))
        if any(unit.load):
            parts.append(icons.tag(_short(board, unit.load), 52, palette.WHITE, palette.BLACK))
    if square in board.piles:
        parts.append(icons.tag(_short(board, board.piles[square]), 8, palette.BLACK, palette.WHITE))
    return parts


def _short(board: Board, goods: p.Goods) -> str:
    held = ((it, n) for it, n in zip(board.kit.goods, goods, strict=True) if n)
    return " ".join(f"⚑{it[-1]}" if it in board.kit.flags else f"{n}{it[0]}" for it, n in held)


def _tip(board: Board, square: int) -> str:
    kit = board.kit
    lines = [f"{kit.grid.names[square]}: {board.tiles[square] or 'no tile showing'}"]
    if square in board.buildings:
        lines.append(board.building_words(square))
    if unit := board.units.get(square):
        lines.append(board.unit_words(square))
        lines.append(f"{kit.power(unit)} power, carrying {kit.listed(unit.load)}")
    if square in board.piles:
        lines.append(f"On the ground: {kit.listed(board.piles[square])}")
    return "\n".join(lines)


def _scores(canvas: Canvas, state: LogisticsState) -> float:
    settings = state.board.kit.settings
    laying = settings.world.made == "built" and not all(state.board.tiles)
    title = "World-building points" if laying else goals.in_words(settings.goal)
    under = (
        "+1 by its like, −1 by another" if laying else f"Round {state.round} of {settings.rounds}"
    )
    _line(canvas, title, _SIDE, 16, 13, 180, font_weight=600)
    _line(canvas, under, _SIDE, 35, 11, 180, fill=palette.MUTED)
    y = _TOP
    for seat, score in enumerate(state.world.points if laying else state.scores()):
        edge = palette.INK if seat == state.to_move else palette.LINE
        canvas.box(_SIDE, y, 176, 24, stroke=edge)
        canvas.box(_SIDE + 5, y + 5, 14, 14, fill=SEAT_COLOURS[seat], stroke="none", rx=7)
        _line(canvas, state.design.player_name(seat), _SIDE + 26, y + 12, 13, 100)
        canvas.text(score, _SIDE + 168, y + 12, 14, text_anchor="end", font_weight=700)
        y += 28
    return y


def _key(canvas: Canvas, board: Board, y: float) -> float:
    kit, settings = board.kit, board.kit.settings
    rows = []
    for name, it in settings.terrain.items():
        gives = ", ".join(f"{good} ({good[0]})" for good in it.yields) or "nothing"
        rows.append((icons.tile(it), f"{name}: {gives}", "", f"{name} yields {gives}"))
    for name, kind in kit.kinds.items():
        leave = ", ".join(f"{it} {power}" for it, power in kind.leave.items())
        fare = f"To leave: {leave}" if leave else f"Burns {settings.fuel} to fly"
        tip = f"{kind.power} power, less 1 for each {kind.carries} carried. {fare}."
        cost = _short(board, tuple(kind.cost.get(it, 0) for it in kit.goods))
        rows.append((icons.sample(kind), name, cost, tip))
    for name in Buildings.model_fields:
        costs = {terrain: it[name] for terrain, it in kit.costs.items() if name in it}
        tip = "\n".join(f"On {terrain}: {kit.listed(it)}" for terrain, it in costs.items())
        cheapest = _short(board, min(costs.values(), key=sum, default=kit.nothing))
        more = "+" * (len(set(costs.values())) > 1)
        rows.append((icons.building(p.Building(name)), name, cheapest + more, tip))
    rows.append((icons.base(None), "base", "", "Where a player started"))
    y += 6
    step = max(_ROW, min(28, (490 - y) / len(rows)))
    for icon, words, cost, tip in rows:
        canvas.box(_SIDE, y, 176, step, tip, fill=palette.PAPER, stroke="none")
        place = f"translate({_SIDE} {y:g}) scale({(step - 2) / icons.TILE:.3g})"
        canvas.add(svg.tag("g", icon, transform=place, pointer_events="none"))
        _line(canvas, words, _SIDE + step + 4, y + step / 2, 12, 80 if cost else _TEXT - 10)
        canvas.text(cost, _SIDE + 176, y + step / 2, 11, 66, text_anchor="end", fill=palette.MUTED)
        y += step
    return y + 6
