"""Which of a study's tables stand together on a page, and under what headings."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeAlias

import pandas as pd

from cityscape.balance.studies.samples import RATE, Array
from cityscape.balance.studies.tables import DISTRIBUTION, GRID, Tables

Mask: TypeAlias = "pd.Series[bool] | Array | None"

_SEATING = ("First turn wins", "First end wins")
_SWEPT = {
    "Summary": ("Length", "A City perishes"),
    "Advantages": (*_SEATING, "Level at halfway", "Comebacks", "Richer side wins"),
    "Endings": ("Margin", "Draws", "Wins by dying", "Time-outs"),
    "Upgrades": ("Upgrades",),
}
_REAL = ("Length", "Margin", "Total score")
_HEADINGS = {
    "Cities": "Win rate by City",
    "Alliances": "Win rate by alliance",
    "Pairings": "The row’s win rate against the column",
    "Style against style": "The row’s win rate against the column",
    "Styles": "Win rate against all the others",
    "Pick rates": "Games in which a face is bought",
    "Faces and winning": "Win rate of a face’s only buyer",
    "Abilities": "Uses of each ability in a game",
    "Win rate": "Win rate of the side that goes without",
    "Score": "Score of the side that goes without, in points",
    "Faces": "Copies of each face",
    "Dice in use": "Most in use at once",
    "Shortages": "Games that use…",
}


@dataclass(frozen=True, eq=False)
class Card:
    """Some rows of the table ``title``. ``evens`` has what would be no difference, for each."""

    title: str
    heading: str
    table: pd.DataFrame
    evens: Sequence[float | None]
    # How many cards share its row.
    abreast: int = 1

    @property
    def kind(self) -> str:
        return str(self.table.attrs["kind"])

    @property
    def height(self) -> int:
        """Its claim on the page, in lines."""
        if self.kind == DISTRIBUTION:
            return 8
        lines = self.table.index.get_level_values(0).unique() if self.kind == GRID else self.table
        return len(lines) + 3


# Rows of cards.
Page = list[list[Card]]
# A table's title and a label of its index.
Figure = tuple[str, Hashable]


def _card(tables: Tables, title: str, heading: str = "", rows: Mask = None) -> Card:
    table = tables[title] if rows is None else tables[title][rows]
    even = table.attrs.get("even")
    # Only some figures of the game are win rates.
    seated = tables["Cities"].attrs.get("even") if title == "Game" else None
    evens = [seated if even is None and key in _SEATING else even for key in table.index]
    return Card(title, heading or _HEADINGS.get(title, title), table, evens)


def _in_pairs(cards: Sequence[Card]) -> Page:
    return [list(cards[at : at + 2]) for at in range(0, len(cards), 2)]


def _of_the_game(kind: str, tables: Tables) -> Iterator[tuple[str, Page]]:
    def card(title: str) -> Card:
        return _card(tables, title)

    game = tables["Game"]
    is_rate = game["unit"] == RATE
    # The endings have that one too.
    rates = _card(
        tables, "Game", "Advantages and upsets", is_rate & (game.index != "A City perishes")
    )
    means = _card(tables, "Game", "Means of a game", ~is_rate)
    if kind == "Overview":
        spreads = [card("Length"), card("Margin")]
        yield "Summary", [[card("Cities"), rates], [card("Endings"), means], spreads]
        yield "Pairings", [[card("Pairings")]]
    else:
        yield "Summary", [[card("Cities")], [_card(tables, "Game", "The game", is_rate)], [means]]
        yield "Endings", [[card("Endings")]]
    yield "Alliances", [[card("Alliances")]]
    yield "Faces", [[card("Pick rates"), card("Faces and winning")]]
    yield "Abilities", [[card("Abilities")]]


def _of_a_sweep(tables: Tables) -> Iterator[tuple[str, Page]]:
    def card(title: str) -> Card:
        table = tables[title]
        unit, swept = table["unit"].iloc[0], table.attrs.get("swept")
        heading = title if unit in (RATE, title.lower()) else f"{title}, in {unit}"
        return _card(tables, title, f"{heading}, by {swept}" if swept else heading)

    paged = {name: [it for it in titles if it in tables] for name, titles in _SWEPT.items()}
    cities = [it for it in tables if not any(it in titles for titles in paged.values())]
    for name, titles in paged.items():
        page = _in_pairs([card(it) for it in titles])
        if name != "Summary":
            yield name, page
        elif cities == ["Cities"]:
            yield name, [[_card(tables, "Cities")], *page]
        else:
            yield name, page
            yield "Cities", _in_pairs([card(it) for it in cities])


def _of_real_games(tables: Tables) -> Iterator[tuple[str, Page]]:
    labels = tables["Playtests"].index.get_level_values(0)
    for label in (it.removesuffix(": length") for it in tables if it.endswith(": length")):
        line_up = tables[f"{label}: length"].attrs["line_up"]
        alike = _card(tables, "Playtests", f"Bot games that went alike: {line_up}", labels == label)
        spreads = [_card(tables, f"{label}: {it.lower()}", it) for it in _REAL]
        yield label, [[alike], spreads]


def pages(kind: str, tables: Tables) -> dict[str, Page]:
    if kind in ("Overview", "What if"):
        return dict(_of_the_game(kind, tables))
    if kind == "Sweep":
        return dict(_of_a_sweep(tables))
    if kind == "Real playtests":
        return dict(_of_real_games(tables))
    cards = {title: _card(tables, title) for title in tables}
    if kind == "The box":
        summary = [[cards["Pieces"]], [cards["Shortages"], cards["Dice in use"]]]
        return {"Summary": summary, "Faces": [[cards["Faces"]]]}
    if kind == "Styles":
        return {"Summary": [[cards["Styles"]], [cards["Style against style"]]]}
    if len(cards["Win rate"].table) > 8:
        return {title: [[card]] for title, card in cards.items()}
    return {"Summary": [[card] for card in cards.values()]}
