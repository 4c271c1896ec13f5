"""The moves of Cities, and the spots of the drawing that stand for them."""

from typing import NamedTuple

from cityscape.games.cities.city import place_name


class Draw(NamedTuple):
    tile: str


class Place(NamedTuple):
    place: int
    quarters: int


class Guide(NamedTuple):
    """A tourist goes to a field, from another or else from the supply."""

    source: int | None
    field: int


class Pass(NamedTuple):
    pass


Move = Draw | Place | Guide | Pass


def turn_words(quarters: int) -> str:
    return f"turned {90 * quarters}"


def place_words(place: int) -> str:
    return f"place at {place_name(place)}"
