"""A position and a map as plain data, in the form of a file's ``[position]`` and ``map``."""

import re
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from cityscape.board.graph import find_hex
from cityscape.engine.turn import phase_of
from cityscape.engine.upgrading import CITY_PHASE
from cityscape.errors import CityscapeError
from cityscape.files.checking import FilePart, under
from cityscape.names import either
from cityscape.playtest.placing.memory import KEYS, MemoryTable, memory_of
from cityscape.playtest.placing.statuses import entry_text
from cityscape.rules import Ruleset
from cityscape.rules.cards import Side
from cityscape.rules.cube import SIDES
from cityscape.rules.notation import format_die
from cityscape.rules.settings import MOST_DICE, Pips
from cityscape.rules.tiles import Region
from cityscape.table import generator, sides
from cityscape.table.grid import NOWHERE, REGION_SIZE, Board
from cityscape.table.position import City, Position

# The once-a-turn actions, and the City's flag for each.
ORDERS = {"Move": "has_moved", "Develop": "has_developed", "Upgrade": "has_upgraded"}


def _words(value: object) -> object:
    return re.findall(r"[^\s,]+", value) if isinstance(value, str) else value


def _pips(value: object) -> object:
    """A Generator may be written as the rulebook does: ``"[4][3][1]"``."""
    return re.findall(r"[^\s,\[\]]+", value) if isinstance(value, str) else value


Hexes = Annotated[list[str], BeforeValidator(_words), Field(max_length=1000)]


class CityTable(MemoryTable):
    hex: str | None = None
    generator: Annotated[list[Pips], BeforeValidator(_pips), Field(max_length=MOST_DICE)] | None = (
        None
    )
    armor: int | None = Field(default=None, ge=0, le=999)
    rerolls: int | None = Field(default=None, ge=0)
    die: Annotated[str, BeforeValidator(str)] | None = None
    developments: Hexes | None = None
    bought: list[Pips] | None = None
    done: list[Literal["Move", "Develop", "Upgrade"]] | None = None


class BoardTable(FilePart):
    turn: str | None = None
    round: int | None = Field(default=None, ge=0)
    tracks: Hexes | None = None
    dice: dict[str, Pips] | None = Field(default=None, max_length=1000)
    terrain: dict[str, str] | None = Field(default=None, max_length=1000)


class PositionTable(BoardTable):
    phase: Literal["Generate", "Survey", "Council", "City Phase"] | None = None
    order: list[str] | None = Field(default=None, max_length=3)
    turns_left: int | None = Field(default=None, ge=0, le=99)
    ending: Literal["no die to Survey", "no hex to Survey", "target score"] | None = None
    cities: dict[str, CityTable] = Field(default={})


def map_of(board: Board) -> list[str]:
    """As it was dealt. Terrain that has been placed or removed since is part of a position."""
    starts = range(0, len(board.dealt), REGION_SIZE)
    return [str(Region(tuple(board.dealt[at : at + REGION_SIZE]))) for at in starts]


def changed_terrain(board: Board) -> dict[str, str]:
    return dict(sorted((board.grid.names[at], board.terrain(at)) for at, _ in board.changes))


def phases_of(position: Position) -> list[str]:
    """The phases of a turn under this ruleset, in order."""
    return [*(phase.title() for phase in position.rules.phases), CITY_PHASE]


def find_city(position: Position, name: str, rules: Ruleset) -> City:
    """A City of this game, by its name or an alias."""
    cities = {city.rules.name: city for city in position.cities}
    proper = rules.city(name).name
    if proper not in cities:
        raise CityscapeError(f"{proper} is not in this game. Choose {either(cities)}.")
    return cities[proper]


def named_cities(position: Position, names: Iterable[str], rules: Ruleset) -> dict[City, str]:
    """Each City that a table of ``cities`` names, with its key there."""
    found: dict[City, str] = {}
    for name in names:
        with under("cities", name):
            city = find_city(position, name, rules)
            if city in found:
                raise CityscapeError(f"{city.rules.name} is given twice. Keep one.")
        found[city] = name
    return found


def find_hexes(position: Position, key: str, names: Iterable[str]) -> list[int]:
    with under(key):
        return [find_hex(position.grid, name) for name in names]


def hex_names(position: Position, places: Iterable[int]) -> list[str]:
    """In reading order."""
    grid = position.grid
    return [grid.names[at] for at in sorted(set(places), key=lambda at: grid.coordinates[at][::-1])]


def changed_sides(city: City) -> list[int]:
    """The sides that differ from the City's card, and so must have been bought."""
    return [side for side in SIDES if city.sides[side - 1] is not city.rules.die[side - 1]]


def city_values(position: Position, city: City) -> dict[str, Any]:
    owned = (at for at, owner in enumerate(position.owners) if owner == city.index)
    return {
        "hex": None if city.hex == NOWHERE else position.grid.names[city.hex],
        "generator": generator.listed(city.dice),
        "armor": city.armor,
        "rerolls": city.rerolls,
        "die": format_die([Side(mount.face.card, mount.towards) for mount in city.sides]),
        "developments": hex_names(position, owned),
        "bought": sides.listed(city.bought),
        "done": [order for order, flag in ORDERS.items() if getattr(city, flag)],
        **memory_of(position, city),
    }


def board_values(position: Position) -> dict[str, Any]:
    names = position.grid.names
    lying = {names[at]: pips for at, pips in enumerate(position.pips) if pips}
    return {
        "turn": position.movers()[0].rules.name,
        "round": position.round(),
        "phase": phase_of(position),
        "tracks": hex_names(position, (at for at, laid in enumerate(position.tracks) if laid)),
        "dice": dict(sorted(lying.items())),
        **({"terrain": changed_terrain(position.board)} if position.board.changes else {}),
    }


def closing_values(position: Position) -> dict[str, Any]:
    """The turns after this one and the ending, of a game that is about to end."""
    if position.last_turn < 0:
        return {}
    return {"turns_left": position.last_turn - position.turn, "ending": position.closing}


def position_of(position: Position) -> dict[str, Any]:
    """A position that a game can begin from. The set-up counts as the first turn's start."""
    data, phases = board_values(position), phases_of(position)
    if not data["round"]:
        data.update(round=1, phase=phases[0])
    elif data["phase"] not in phases:
        data["phase"] = CITY_PHASE
    if position.rules.settings.draw_after_placing:
        firsts = {city.seat: city.rules.name for city in reversed(position.cities)}
        data["order"] = [firsts[seat] for seat in position.order]
    data |= closing_values(position)
    data["cities"] = {}
    for city in position.cities:
        values = city_values(position, city)
        if data["phase"] != CITY_PHASE:
            values["done"] = []
        usual = {"hex": None, "bought": changed_sides(city)}
        for key in (*usual, "done", *KEYS):
            if values[key] == usual.get(key, []):
                del values[key]
        data["cities"][city.rules.name] = values
    return data


def shown(key: str, value: Any) -> str:
    """One of a position's values, for a sentence."""
    if key == "generator":
        return generator.text(generator.of(value))
    if key in ("statuses", "used"):
        value = [entry_text(it) for it in value]
    if isinstance(value, Mapping):
        value = [f"{it if key == 'terrain' else [it]} on {place}" for place, it in value.items()]
    if isinstance(value, list):
        return ", ".join(map(str, value)) or "none"
    return str(value).lower() if isinstance(value, bool | None) else str(value)
