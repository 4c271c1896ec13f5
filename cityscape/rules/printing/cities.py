"""A City's card, and the small pieces in its colour."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, count

from cityscape.draw import palette
from cityscape.names import counted
from cityscape.rules.cards import CityCard
from cityscape.rules.limits import own_number
from cityscape.rules.printing.faces import die_diagram
from cityscape.rules.printing.inks import CUT, FAINT, INK, PAPER, tint
from cityscape.rules.printing.lettering import Paragraph, fit, label
from cityscape.rules.printing.marks import Group, Mark, Rect
from cityscape.rules.printing.sizes import CARD_HEIGHT, CARD_WIDTH, MARKER, RESOURCE_DIE, TOKEN
from cityscape.rules.settings import Settings
from cityscape.rules.wording import wording
from cityscape.table.abilities import Trait

_COLOURS = (*palette.SERIES[:5], palette.YELLOW, palette.GREY, palette.SKY)
_EDGE = 3
_INNER = CARD_WIDTH - 2 * _EDGE
_MOST_ARMOR = 11


@dataclass(frozen=True)
class Livery:
    """What tells a City's pieces from the others'. The letters do so in black and white too."""

    colour: str
    letters: str


def liveries(names: Iterable[str]) -> dict[str, Livery]:
    found: dict[str, Livery] = {}
    taken: set[str] = set()
    spare = map(str, count(1))
    for place, name in enumerate(names):
        first, *rest = [c for c in name.removeprefix("The ") if c.isalnum()] or ["C"]
        pairs = (first.upper() + second.lower() for second in chain(rest, spare))
        taken.add(letters := next(pair for pair in pairs if pair not in taken))
        found[name] = Livery(_COLOURS[place % len(_COLOURS)], letters)
    return found


def card_heading(title: str, colour: str, room: float = _INNER) -> list[Mark]:
    return [
        Rect(0, 0, CARD_WIDTH, 13).shape(tint(colour, 0.35)),
        *fit([Paragraph(title, True)], Rect(_EDGE, 1.5, room, 10), 6, down=0.5),
    ]


def city_card(card: CityCard, settings: Settings, livery: Livery) -> list[Mark]:
    abilities = [Paragraph(wording(ability), gap=0.4) for ability in card.abilities]
    level = [Paragraph("Level", scale=0.7, colour=FAINT), Paragraph(card.level, True)]
    marks: list[Mark] = [
        *card_heading(card.name, livery.colour, 53),
        *fit(level if card.level else [], Rect(57, 2, 18.5, 9), 3.2, across=1, down=0.5),
        Group(development(livery), 77.5 + 1.75j, scale=9.5 / TOKEN),
        *_caption("Abilities", _EDGE, 15),
        *fit(abilities or [Paragraph("None")], Rect(_EDGE, 19, _INNER, 21), 3.6),
        *_caption("Starting die", _EDGE, 41.5),
        Group(die_diagram(card.die, 12.5), complex(_EDGE, 46)),
    ]
    if card.unique_faces:
        marks += [*_caption("Unique faces", 56, 41.5), *_unique_faces(card, settings)]
    return marks + _counters(card, settings)


def _caption(text: str, x: float, y: float) -> list[Mark]:
    room = Rect(x, y, CARD_WIDTH - _EDGE - x, 3.5)
    return fit([Paragraph(text, True, colour=FAINT)], room, 2.7)


def _unique_faces(card: CityCard, settings: Settings) -> list[Mark]:
    text = []
    for face in card.unique_faces:
        text += [Paragraph(face.name, True, 1.1, 0.5), Paragraph(wording(face))]
    needed = settings.unique_requires
    bought = f", with {counted(needed, 'bought face')} on the die" if needed else ""
    terms = f"Only one{bought}."
    terms = terms if settings.unique_faces else f"Optional rule. {terms}"
    text.append(Paragraph(terms, scale=0.85, gap=0.6, colour=FAINT))
    return fit(text, Rect(56, 46, CARD_WIDTH - _EDGE - 56, 39), 2.8)


def _counters(card: CityCard, settings: Settings) -> list[Mark]:
    marks = _caption("Armor", _EDGE, 86)
    for armor in range(_MOST_ARMOR + 1):
        cell = Rect(_EDGE + 5.8 * armor, 90, 5.8, 6.5)
        marks += [cell.shape(None, CUT), label(armor, cell.middle, 3, colour=FAINT)]
    by_seat = {settings.start(place).rerolls for place in range(settings.seats)}
    if (rerolls := own_number(card, max(by_seat), Trait.OWN_REROLLS, Trait.REROLLS)) > 0:
        cell = Rect(76, 90, 11, 6.5)
        marks += _caption("Rerolls", cell.x, 86)
        marks.append(cell.shape(None, CUT))
        if len(by_seat) == 1:
            marks.append(label(rerolls, cell.middle, 3, colour=FAINT))
    cap = own_number(card, settings.dice_cap, Trait.CAP, Trait.DICE_CAP)
    start = "".join(f"[{pips}]" for pips in settings.starting_dice) or "none"
    dice = "die" if cap == 1 else "dice"
    alike = all(settings.start(place).dice == settings.starting_dice for place in range(3))
    begin = "Start with" if alike else "Usual start:"
    marks += _caption(f"Generator: at most {cap} {dice}. {begin} {start}.", _EDGE, 99)
    tray = Rect(_EDGE, 103, _INNER, CARD_HEIGHT - _EDGE - 103)
    slots = cap if 0 < cap * RESOURCE_DIE <= _INNER else 1
    each = tray.width / slots
    return marks + [
        Rect(tray.x + each * slot, tray.y, each, tray.height).shape(tint(CUT, 0.12), FAINT)
        for slot in range(slots)
    ]


def development(livery: Livery) -> list[Mark]:
    square = Rect(0, 0, TOKEN, TOKEN)
    return [
        square.inset(0.8).shape(tint(livery.colour, 0.6)),
        *fit([Paragraph(livery.letters, True)], square.inset(2), 6, across=0.5, down=0.5),
    ]


def map_marker(name: str, livery: Livery) -> list[Mark]:
    """It keeps a City's place while its die is rolled."""
    square = Rect(0, 0, MARKER, MARKER)
    text = [Paragraph(livery.letters, True, 2.8), Paragraph(name, True)]
    return [
        square.inset(0.8).shape(tint(livery.colour, 0.6)),
        square.inset(2.8).shape(PAPER, INK, 0.3),
        *fit(text, square.inset(3.8), 3.2, across=0.5, down=0.5),
    ]
