"""One player's city: where a tile may go, the zones, where a tourist can walk, and the moves."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import networkx as nx

from cityscape.games.cities.settings import ATTRACTION, PARK, TERRACE, WATER, Kind

# A field is one number, so that a step is a sum. A tile lies at its north-west field.
EAST, SOUTH = 1, 256
CENTRE = 128 * (EAST + SOUTH)
SIDES = (-SOUTH, EAST, SOUTH, -EAST)
AROUND = (*SIDES, -SOUTH - EAST, -SOUTH + EAST, SOUTH + EAST, SOUTH - EAST)
CORNERS = {0: "NW", EAST: "NE", SOUTH + EAST: "SE", SOUTH: "SW"}

# Each kind of zone, and what it likes on its border.
LIKES = {ATTRACTION: TERRACE, PARK: WATER}


def column_and_row(field: int) -> tuple[int, int]:
    return field % SOUTH, field // SOUTH


def place_name(place: int) -> str:
    """In tiles from the first one, as in ``E2 N1``."""
    (x, y), (x0, y0) = column_and_row(place), column_and_row(CENTRE)
    ways = (("WE"[x > x0], abs(x - x0) // 2), ("NS"[y > y0], abs(y - y0) // 2))
    return " ".join(f"{way}{far}" for way, far in ways if far) or "the centre"


def turned(fields: Sequence[Kind], quarters: int) -> tuple[Kind, ...]:
    """A tile's fields after some quarter turns clockwise."""
    return (*fields[-quarters:], *fields[:-quarters])


class Zone(NamedTuple):
    kind: Kind
    fields: frozenset[int]
    liked: frozenset[int]  # the terraces beside attractions, or the water beside a park
    room: frozenset[int]  # the empty fields beside it


class City:
    """It never changes: `with_tile` returns a new one."""

    def __init__(self, tiles: Mapping[int, str], fields: Mapping[int, Kind]) -> None:
        self.tiles, self.fields = tiles, fields

    def with_tile(self, number: str, place: int, kinds: Sequence[Kind]) -> City:
        new = {place + corner: kind for corner, kind in zip(CORNERS, kinds, strict=True)}
        return City({**self.tiles, place: number}, {**self.fields, **new})

    def places(self, span: int = 0) -> list[int]:
        """Where a tile would meet another along a whole side, or at a corner."""
        if not self.tiles:
            return [CENTRE]
        free = sorted({at + 2 * step for at in self.tiles for step in AROUND} - self.tiles.keys())
        return [place for place in free if self._span_with(place) <= span] if span else free

    def _span_with(self, place: int) -> int:
        taken = [column_and_row(at) for at in (place, *self.tiles)]
        axes = [x for x, _ in taken], [y for _, y in taken]
        return max(max(axis) - min(axis) for axis in axes) // 2 + 1

    def graph(self) -> nx.Graph[int]:
        """Attractions and parks, each joined to those of its kind that share a side with it."""
        fields = self.fields
        graph: nx.Graph[int] = nx.Graph()
        graph.add_nodes_from(at for at, kind in fields.items() if kind in LIKES)
        pairs = [(at, at + step) for at in graph for step in (EAST, SOUTH)]
        graph.add_edges_from(pair for pair in pairs if fields[pair[0]] == fields.get(pair[1]))
        return graph

    def zones(self) -> Mapping[int, Zone]:
        """The zone of each attraction and park."""
        return self._zones

    @cached_property
    def _zones(self) -> dict[int, Zone]:
        zones: dict[int, Zone] = {}
        for component in nx.connected_components(self.graph()):
            kind = self.fields[min(component)]
            beside = {at + step for at in component for step in SIDES}
            liked = frozenset(at for at in beside if self.fields.get(at) == LIKES[kind])
            zone = Zone(
                kind, frozenset(component), liked, frozenset(beside.difference(self.fields))
            )
            zones |= dict.fromkeys(component, zone)
        return zones

    def is_land(self, field: int) -> bool:
        return self.fields.get(field, WATER) != WATER

    def walks(self, start: int, steps: int) -> Iterator[int]:
        """The fields within some steps over land, by side or by corner."""
        seen, edge = {start}, {start}
        for _ in range(steps):
            edge = set(filter(self.is_land, {at + step for at in edge for step in AROUND} - seen))
            seen |= edge
            yield from sorted(edge)

    def field_name(self, field: int) -> str:
        """By its tile's number and its corner as the tile lies, as in ``tile 7 NW``."""
        x, y = column_and_row(field)
        corner = x % 2 * EAST + y % 2 * SOUTH
        return f"tile {self.tiles[field - corner]} {CORNERS[corner]}"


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
