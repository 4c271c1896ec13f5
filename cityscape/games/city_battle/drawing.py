"""The table: each player's mat, the Neighborhoods or the cards on offer, and the dice."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from math import ceil
from typing import NamedTuple

from cityscape.draw import palette, svg
from cityscape.games import Canvas
from cityscape.games.canvas import SEAT_COLOURS, Spot, ink_on
from cityscape.games.city_battle.battle import Hand
from cityscape.games.city_battle.cards import Cards, Group
from cityscape.games.city_battle.moves import card_spot, piece_spot, place_spot
from cityscape.games.city_battle.settings import ANY, HQ
from cityscape.games.city_battle.state import BATTLE, BUILD, MOVE, SETUP, CityState
from cityscape.names import counted
from cityscape.play.protocol import CHANCE, OVER

_MATS = Spot(8, 38, 246, 442)
_CITY = Spot(260, 38, 498, 442)
_GAP = 6
_HAND = 22
_SIGNS = {"champion": "★", "minion": "●", "monster": "▲", "structure": "■"}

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


def draw(state: CityState) -> Canvas:
    canvas = Canvas(760, 500)
    _heading(canvas, state)
    for seat, at in enumerate(_grid(_MATS, len(state.points), 1)):
        _mat(canvas, state, seat, at)
    if state.step == SETUP and state.to_move != CHANCE:
        _offers(canvas, state)
    else:
        tray = 32 + _HAND * len(state.points)
        count = state.design.settings.neighborhoods
        columns = min(count, 2 if count < 7 else 3)
        places = list(_grid(_CITY._replace(height=_CITY.height - tray), count, columns))
        for name, at in zip(state.table.locations, places, strict=False):
            _location(canvas, state, name, at)
        for at in places[len(state.table.locations) :]:
            canvas.box(*at, fill="none", rx=8, stroke_dasharray="4 4")
        top = _CITY.y + _CITY.height - tray
        _tray(canvas, state, Spot(_CITY.x, top, _CITY.width - _GAP, tray - _GAP))
    key = " · ".join(f"{sign} {kind.capitalize()}" for kind, sign in _SIGNS.items())
    key += " · 2/3 is attack/health · VP are Victory points · Point at a piece for its card"
    canvas.text(key, 380, 487, 11, fill=palette.MUTED)
    return canvas


def _grid(area: Spot, count: int, columns: int) -> Iterator[Spot]:
    """A short last row is centred."""
    width, height = area.width / columns, area.height / ceil(count / columns)
    for at in range(count):
        row, column = divmod(at, columns)
        x = area.x + width * (column + max(0, (row + 1) * columns - count) / 2)
        yield Spot(x, area.y + row * height, width - _GAP, height - _GAP)


def _left(
    canvas: Canvas, words: str, x: float, y: float, fit: float, *, title: bool = False
) -> None:
    size, fill, weight = (13, palette.INK, 700) if title else (11, palette.MUTED, None)
    canvas.text(words, x, y, size, fit, text_anchor="start", fill=fill, font_weight=weight)


def _heading(canvas: Canvas, state: CityState) -> None:
    _left(canvas, f"Round {state.round}", 10, 19, 70, title=True)
    for at, step in enumerate((BATTLE, MOVE, BUILD)):
        now = step == state.step and state.to_move != OVER
        canvas.box(83 + at * 56, 8, 53, 22, rx=11, fill=palette.INK if now else palette.WASH)
        canvas.text(step, 109.5 + at * 56, 19, 12, fill=palette.PAPER if now else palette.MUTED)
    canvas.text(_prompt(state), _CITY.x + 2, 19, 13, 490, text_anchor="start")


def _prompt(state: CityState) -> str:
    seat, name = state.to_move, state.design.player_name
    if seat == OVER:
        result = state.result()
        return "Time is up: nobody wins." if result.timeout else f"{name(result.winner)} wins!"
    if seat == CHANCE:
        return "The dice are rolled." if state.die else "The Neighborhoods are dealt."
    if state.step == SETUP:
        return f"{name(seat)}: choose a card to bring. Points left: {state.table.points_left(seat)}"
    if state.step == BUILD:
        left = _amounts({it: n for it, n in state.purse.items() if it != ANY}) or "nothing"
        owed = -state.purse.get(ANY, 0)
        return f"{name(seat)}: build, with {left}" + f", less any {owed}" * (owed > 0)
    if state.step == BATTLE and state.battle:
        damage = state.battle.hand(seat).damage(state.design.settings)
        return f"{name(seat)}: apply {damage} damage at {state.battle.location}"
    if state.route:
        return f"{name(seat)}: choose who goes from {state.route[0]} to {state.route[1]}"
    return f"{name(seat)}: choose a place to move from, then where to"


def _stacks(state: CityState, seat: int, group: Group, place: str = "its card") -> list[Chip]:
    units, wounds = state.design.cards.units, state.table.armies[seat].wounds
    return [
        Chip(
            *(name, count, seat, piece_spot(name, seat, place)),
            solid=name in units and place != "its card",
            wounds=wounds.get(name, 0),
        )
        for name, count in sorted(Counter(group).items(), key=lambda it: it[0] not in units)
    ]


def _mat(canvas: Canvas, state: CityState, seat: int, at: Spot) -> None:
    army, cards = state.table.armies[seat], state.design.cards
    x, y, width, height = at
    active = state.to_move == seat
    canvas.box(*at, rx=8, stroke=SEAT_COLOURS[seat], stroke_width=2.5 if active else 1)
    _badge(canvas, seat, x + 15, y + 14)
    _left(canvas, state.design.player_name(seat), x + 28, y + 14, 70, title=True)
    _left(canvas, "first player" * (seat == state.first), x + 95, y + 14, 70)
    score = f"{state.points[seat]} / {cards.settings.victory_points} VP"
    canvas.text(score, x + width - 8, y + 14, 13, text_anchor="end", font_weight=700)
    roomy = height > 140
    hq = Spot(x + 6, y + 27, width - 12, (height - 33) * (0.42 if roomy else 0.45))
    income = f"Resources a round: {_amounts(state.table.income(seat)) or 'none'}"
    home = army.brought[0] if army.brought else ""
    tip = "\n".join([*(details(cards, home) if home else []), income])
    canvas.box(*hq, tip, fill=palette.PAPER)
    canvas.spot(place_spot(HQ, seat), *hq)
    _left(canvas, f"HQ{home and f': {home}'}", hq.x + 5, hq.y + 9, hq.width - 10)
    standing = _stacks(state, seat, army.units.get(HQ, ()), HQ)
    _chips(canvas, cards, standing, Spot(hq.x + 4, hq.y + 18, hq.width - 5, hq.height - 19))
    top = hq.y + hq.height + 4
    if roomy:
        _left(canvas, "On cards, to be built", x + 8, top + 6, width)
        top += 15
    area = Spot(x + 6, top, width - 9, y + height - top - 3)
    waiting = _stacks(state, seat, army.waiting)
    _chips(canvas, cards, waiting, area, 3 if len(waiting) > max(6, area.height / 7) else 2)


def _location(canvas: Canvas, state: CityState, name: str, at: Spot) -> None:
    x, y, width, height = at
    card, present = state.design.settings.locations[name], state.table.present(name)
    gives = " · ".join(filter(None, [f"{card.score} VP", _amounts(card.gives)]))
    colour = SEAT_COLOURS[present[0]] if len(present) == 1 else palette.VERMILION
    edge, thickness = (colour, 2) if present else (palette.LINE, 1)
    dashes = "6 3" if len(present) > 1 else None
    tip = f"{name} gives {gives} a round"
    canvas.box(*at, tip, rx=8, stroke=edge, stroke_width=thickness, stroke_dasharray=dashes)
    canvas.spot(name, *at)
    _left(canvas, name, x + 8, y + 13, width - 76, title=True)
    _left(canvas, gives, x + 8, y + 28, width - 12)
    holder = ("open", "controlled", "contested")[min(2, len(present))]
    canvas.text(holder, x + width - 8, y + 13, 11, text_anchor="end", fill=palette.MUTED)
    sides = {
        seat: _stacks(state, seat, army.units.get(name, ()) + army.buildings.get(name, ()), name)
        for seat, army in enumerate(state.table.armies)
        if name in army.units or name in army.buildings
    }
    # Each side has a band, with its number beside it.
    across = 2 if width > 170 or sum(map(len, sides.values())) > (height - 41) / 11 else 1
    rows = {seat: ceil(len(stacks) / across) for seat, stacks in sides.items()}
    top, row = y + 38, min(23, (height - 41) / max(1, sum(rows.values())))
    for seat, stacks in sides.items():
        _badge(canvas, seat, x + 12, top + row * 0.44, min(7, row * 0.44))
        band = Spot(x + 22, top, width - 24, row * rows[seat])
        _chips(canvas, state.design.cards, stacks, band, across)
        top += band.height


def _offers(canvas: Canvas, state: CityState) -> None:
    cards, offers = state.design.cards, state.table.offers(state.to_move)
    grid = _grid(_CITY, len(cards.all), 3 if len(cards.all) < 19 else 4)
    for (name, card), at in zip(cards.all.items(), grid, strict=True):
        pieces, lines = Counter(cards.pieces(name)), effects(cards, name)
        if name in cards.settings.characters:
            kind, units = "Character", cards.units
            lines[:0] = [
                f"{sign(cards, it)} {count} {it} {units[it].attack}/{units[it].health}"
                for it, count in pieces.items()
            ]
        elif name in cards.costs:
            kind = "Structure"
            lines.append(f"Costs {_amounts(cards.costs[name]) or 'nothing'}")
        else:
            kind = "Home Structure"
        tip = "\n".join(line for it in pieces for line in details(cards, it))
        if name in offers:
            canvas.box(*at, tip, rx=8, fill=palette.PAPER, stroke=palette.MUTED)
        else:
            canvas.box(*at, tip, rx=8, stroke=palette.WASH)
        canvas.spot(card_spot(name), *at)
        _left(canvas, name, at.x + 8, at.y + 13, at.width - 12, title=True)
        lines.insert(0, f"{kind} · {counted(card.points, 'point')}")
        for row, line in enumerate(lines[: int((at.height - 22) // 14)]):
            _left(canvas, line, at.x + 8, at.y + 29 + 14 * row, at.width - 10)


def _tray(canvas: Canvas, state: CityState, at: Spot) -> None:
    rules = state.design.settings
    canvas.box(*at, rx=8, fill=palette.PAPER)
    if state.battle is None:
        canvas.text(
            "No battle this round", at.x + at.width / 2, at.y + at.height / 2, fill=palette.MUTED
        )
        return
    _left(
        canvas,
        f"Attack at {state.battle.location}: {rules.hit_on}+ hits",
        at.x + 28,
        at.y + 13,
        230,
    )
    blocks = f"{rules.block_on}+ blocks" if rules.block_on < 7 else "nothing blocks"
    _left(canvas, f"Defence: {blocks}", at.x + 270, at.y + 13, 150)
    for row, hand in enumerate(state.battle.hands):
        _hand(canvas, state, hand, at.x, at.y + 23 + _HAND * row)


def _hand(canvas: Canvas, state: CityState, hand: Hand, x: float, y: float) -> None:
    rules, again = state.design.settings, iter(hand.rerolled)
    _badge(canvas, hand.seat, x + 15, y + 9)
    attack = [next(again, it) if it <= hand.attack.reroll else it for it in hand.rolled]
    attack += [0] * (hand.attack.dice - len(attack))
    defence = [*hand.defence, *[0] * (hand.hits(rules) - len(hand.defence))]
    for faces, start, room, good in (
        (attack, x + 28, 234, range(rules.hit_on, 7)),
        (defence, x + 270, 145, range(1, rules.block_on)),
    ):
        step = min(21, room / max(1, len(faces)))
        for at, face in enumerate(faces):
            die = Spot(start + at * step, y, step * 0.86, 18)
            _die(canvas, face, die, hand.seat, counts=face in good)
    if not state.die:
        damage = f"{hand.damage(rules) + hand.applied} damage"
        canvas.text(damage, x + 484, y + 9, 12, text_anchor="end")


def _amounts(resources: Mapping[str, int]) -> str:
    return ", ".join(f"{amount} {name}" for name, amount in resources.items() if amount)


def sign(cards: Cards, name: str) -> str:
    return _SIGNS[cards.units[name].kind if name in cards.units else "structure"]


def effects(cards: Cards, card: str) -> list[str]:
    lines = [_POWERS[power].format(it) for power, it in cards.all[card].ability.items() if it]
    gives = _amounts(cards.buildings[card].gives) if card in cards.buildings else ""
    return [it.replace("up to 1s", "1s") for it in lines] + [f"Gives {gives}"] * bool(gives)


def details(cards: Cards, name: str) -> list[str]:
    """The lines of a piece's tooltip."""
    lines = [name]
    if unit := cards.units.get(name):
        lines = [f"{name}: {unit.kind.capitalize()}, attack {unit.attack}, health {unit.health}"]
    if name in cards.costs:
        lines.append(f"Costs {_amounts(cards.costs[name]) or 'nothing'}")
    return lines + effects(cards, cards.card_of[name])


def _chips(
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
    tip = f"Player {chip.seat + 1}'s " + "\n".join(details(cards, name))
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


def _badge(canvas: Canvas, seat: int, x: float, y: float, radius: float = 8) -> None:
    canvas.add(svg.tag("circle", cx=x, cy=y, r=radius, fill=SEAT_COLOURS[seat]))
    canvas.text(seat + 1, x, y, radius * 1.35, fill=ink_on(seat), font_weight=700)


def _die(canvas: Canvas, face: int, at: Spot, seat: int, *, counts: bool) -> None:
    """A die that counts is solid. One that does not is hollow, and one not yet rolled is blank."""
    fill = SEAT_COLOURS[seat] if counts else palette.PAPER
    canvas.box(*at, fill=fill, stroke=fill if counts else palette.LINE, rx=3)
    middle, ink = (at.x + at.width / 2, at.y + at.height / 2), ink_on(seat)
    size = min(12, at.width)
    canvas.text(face or "", *middle, size, fill=ink if counts else palette.MUTED, font_weight=600)
