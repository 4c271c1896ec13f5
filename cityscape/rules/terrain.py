"""A ruleset's table of terrain: its own rows, and those that its cards bring."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import fields, replace
from functools import lru_cache
from string import ascii_uppercase
from typing import TYPE_CHECKING, Final

from cityscape.effects.parts.quantities import parts_of
from cityscape.effects.parts.terrain import Terrain
from cityscape.files.checking import DataError
from cityscape.names import either, quote
from cityscape.table.terrain import OPEN, Ground, Legend, Quality, letter_of

if TYPE_CHECKING:
    from cityscape.rules.draft import RulesetDraft

MOST_KINDS: Final = 24

# Every ruleset has these rows, unless it changes or removes them.
USUAL_TERRAIN: Final = {
    name: Terrain(name, name[0], "Impassable", ((Quality.PASSABLE, 0),))
    for name in ("Mountain", "Lake")
}


def in_order(table: Mapping[str, Terrain]) -> dict[str, Terrain]:
    """The order changes no game, so there is just one."""
    usual = [name for name in USUAL_TERRAIN if name in table]
    return {name: table[name] for name in (*usual, *sorted(table.keys() - usual))}


def terrain_data(
    table: Mapping[str, Terrain], say: Callable[[str, Terrain], str] = lambda _, it: it.text
) -> dict[str, dict[str, str]]:
    rows = in_order(table).items()
    return {name: {"letter": it.letter, "text": say(name, it)} for name, it in rows}


def _parts(draft: RulesetDraft) -> Iterator[tuple[str, object]]:
    """Every part of every card and terrain, with what it belongs to."""
    cards: dict[str, object] = {f"the face {it.name}": it.clauses for it in draft.faces.values()}
    cards |= {f"the City {it.name}": it.abilities for it in draft.cities.values()}
    cards |= {f"the terrain {it.name}": it for it in draft.terrain.values()}
    return ((whose, part) for whose, card in cards.items() for part in parts_of(card))


def terrain_names(draft: RulesetDraft) -> tuple[str, ...]:
    """Those that a card may use."""
    brought = (part.name for _, part in _parts(draft) if isinstance(part, Terrain))
    return tuple(dict.fromkeys((*draft.terrain, *brought)))


def whole_table(draft: RulesetDraft) -> tuple[Terrain, ...]:
    """The draft's rows and its cards', if all that its cards and regions name is among them."""
    table, users = in_order(draft.terrain), dict[str, list[str]]()
    _check_letters(draft)
    for whose, part in _parts(draft):
        named = getattr(part, "terrain", ())
        if isinstance(part, Terrain):
            named = (*part.counts_as, *part.joins)
            if not part.letter:
                table[part.name] = _joined(table, part, whose)
        for name in named:
            users.setdefault(name, []).append(whose)
    for name in sorted(users.keys() - table.keys() - {OPEN}):
        cards = list(dict.fromkeys(users[name]))
        raise DataError(
            f"The ruleset needs the terrain {name}, since {either(cards[:5], 'and')} "
            f"{'name' if cards[1:] else 'names'} it. Keep {name}, or change that text first.",
            ("terrain",),
        )
    if len(table) > MOST_KINDS:
        message = f"A ruleset has at most {MOST_KINDS} kinds of terrain, not {len(table)}."
        raise DataError(message, ("terrain",))
    return tuple(table.values())


def _check_letters(draft: RulesetDraft) -> None:
    letters: dict[str, str] = {}
    for name, kind in draft.terrain.items():
        if (first := letters.setdefault(kind.letter, name)) != name:
            message = f"{first} has the letter {kind.letter} already. Give {name} another."
            raise DataError(message, ("terrain", name, "letter"))
    for region in draft.regions:
        for letter in map(letter_of, region.hexes):
            if letter and letter not in letters:
                raise DataError(unknown_letter(str(region), letter, letters), ("regions",))


def unknown_letter(region: str, letter: str, letters: Mapping[str, str]) -> str:
    known = ["a number from 1 to 6", *(f"{it} for {name}" for it, name in letters.items())]
    return (
        f"The region {quote(region)} holds {quote(letter)}. A hex is {either(known)}. "
        "For another letter, add its terrain."
    )


def free_letter(name: str, others: Iterable[Terrain]) -> str:
    taken = {it.letter for it in others}
    letters = (it for it in name.upper() + ascii_uppercase if it in ascii_uppercase)
    return next((it for it in letters if it not in taken), "?")


def _joined(table: Mapping[str, Terrain], brought: Terrain, whose: str) -> Terrain:
    """What a card says of a kind holds for every hex of it."""
    own = table.get(brought.name)
    if own is None:
        return replace(brought, letter=free_letter(brought.name, table.values()))
    if any(dict(own.qualities).get(key, it) != it for key, it in brought.qualities):
        raise DataError(
            f"What {whose} says of {own.name}, {quote(brought.text)}, goes against "
            f"{quote(own.text)}. Change one of them.",
            ("terrain",),
        )
    lists = [it.name for it in fields(own) if isinstance(getattr(own, it.name), tuple)]
    more = {
        key: [it for it in getattr(brought, key) if it not in getattr(own, key)] for key in lists
    }
    if not any(more.values()):
        return own
    if own.name[:-1].casefold() not in brought.text.casefold():
        raise DataError(
            f"What {whose} says, {quote(brought.text)}, would hold for every {own.name} hex. "
            f"Name {own.name} there, or give the card a terrain of its own.",
            ("terrain",),
        )
    both = {key: (*getattr(own, key), *added) for key, added in more.items()}
    return replace(own, text=f"{own.text.rstrip('.')}. {brought.text}", **both)  # type: ignore[arg-type]


@lru_cache(maxsize=64)
def legend_of(table: tuple[Terrain, ...]) -> Legend:
    rows = {it.name: it for it in table}

    def lineage(name: str, heirs: tuple[str, ...], found: dict[str, Terrain]) -> None:
        if name in heirs:
            loop = ", which counts as ".join((*heirs[heirs.index(name) + 1 :], name))
            raise DataError(f"{name} counts as {loop}. Break that loop.", ("terrain", name))
        if name not in found:
            for other in rows[name].counts_as:
                lineage(other, (*heirs, name), found)
            found[name] = rows[name]

    grounds = []
    for name in rows:
        found: dict[str, Terrain] = {}
        lineage(name, (), found)
        grounds.append(Ground(list(found.values())))
    return Legend(grounds)
