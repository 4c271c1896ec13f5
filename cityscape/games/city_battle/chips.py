"""The small parts of City Battle's drawing: stacks of pieces, dice, and the words on cards."""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import NamedTuple

from cityscape.draw import palette, svg
from cityscape.games import Canvas
from cityscape.games.canvas import SEAT_COLOURS, Spot
from cityscape.games.city_battle.cards import Cards

SIGNS = {"champion": "★", "minion": "●", "monster": "▲", "structure": "■"}

_POWERS = {
    "reroll": "Battle: reroll up to {}s",
    "dice": "Battle: +{} dice",
    "moves": "Move: +{} group",
    "score": "+{} VP a round",
}
_ROW = 23


class Chip(NamedTuple):
    name: str
    copies: int
    seat: int
    spot: str
    solid: bool  # a unit on the table, as against a Structure or a piece on its card
    wounds: int = 0


def ink_on(seat: int) -> str:
    return palette.BLACK if seat else palette.WHITE


def amounts(resources: Mapping[str, int]) -> str:
    return ", ".join(f"{amount} {name}" for name, amount in resources.items() if amount)


def sign(cards: Cards, name: str) -> str:
    return SIGNS[cards.units[name].kind if name in cards.units else "structure"]


def effects(cards: Cards, card: str) -> list[str]:
    lines = [_POWERS[power].format(it) for power, it in cards.all[card].ability.items() if it]
    gives = amounts(cards.buildings[card].gives) if card in cards.buildings else ""
    return [it.replace("up to 1s", "1s") for it in lines] + [f"Gives {gives}"] * bool(gives)


def details(cards: Cards, name: str) -> list[str]:
    """The lines of a piece's tooltip."""
    lines = [name]
    if unit := cards.units.get(name):
        lines = [f"{name}: {unit.kind.capitalize()}, attack {unit.attack}, health {unit.health}"]
    if name in cards.costs:
        lines.append(f"Costs {amounts(cards.costs[name]) or 'nothing'}")
    return lines + effects(cards, cards.card_of[name])


def draw_chips(
    canvas: Canvas, cards: Cards, chips: Sequence[Chip], area: Spot, columns: int = 2
) -> None:
    """A crowd gets thinner rows."""
    if not chips:
        return
    width, height = area.width / columns, min(_ROW, area.height / ceil(len(chips) / columns))
    for at, chip in enumerate(chips):
        x, y = area.x + at % columns * width, area.y + at // columns * height
        _chip(canvas, cards, chip, Spot(x, y, width - 3, height * 0.88))


def _chip(canvas: Canvas, cards: Cards, chip: Chip, at: Spot) -> None:
    colour, name = SEAT_COLOURS[chip.seat], chip.name
    tip = "\n".join([f"Player {chip.seat + 1}'s", *details(cards, name)]).replace("\n", " ", 1)
    canvas.box(*at, tip, fill=colour if chip.solid else palette.PAPER, stroke=colour)
    canvas.spot(chip.spot, *at)
    ink = ink_on(chip.seat) if chip.solid else palette.INK
    middle, size, figures = at.y + at.height / 2, min(11.5, at.height * 0.75), ""
    if unit := cards.units.get(name):
        figures = f"{unit.attack}/{unit.health - chip.wounds}"
        canvas.text(figures, at.x + at.width - 4, middle, size - 1, text_anchor="end", fill=ink)
    label = f"{sign(cards, name)} {f'{chip.copies} ' * (chip.copies > 1)}{name}"
    # Capitals are wider than the canvas reckons.
    room = (at.width - 6 - 6 * len(figures)) * (0.78 if name.isupper() else 1)
    canvas.text(label, at.x + 4, middle, size, room, text_anchor="start", fill=ink)


def draw_badge(canvas: Canvas, seat: int, x: float, y: float, radius: float = 8) -> None:
    canvas.add(svg.tag("circle", cx=x, cy=y, r=radius, fill=SEAT_COLOURS[seat]))
    canvas.text(seat + 1, x, y, radius * 1.35, fill=ink_on(seat), font_weight=700)


def draw_die(canvas: Canvas, face: int, at: Spot, seat: int, *, counts: bool) -> None:
    """A die that counts is solid. One that does not is hollow, and one not yet rolled is blank."""
    fill = SEAT_COLOURS[seat] if counts else palette.PAPER
    canvas.box(*at, fill=fill, stroke=fill if counts else palette.LINE, rx=3)
    middle, ink = (at.x + at.width / 2, at.y + at.height / 2), ink_on(seat)
    size = min(12, at.width)
    canvas.text(face or "", *middle, size, fill=ink if counts else palette.MUTED, font_weight=600)
