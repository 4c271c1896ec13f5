"""The numbers of Logistics, and what they must agree on."""

import re
from collections.abc import Collection, Iterable
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from cityscape.games.numbers import Numbers
from cityscape.names import quote

WIDEST, TALLEST = 26, 16
FLAG = "flag"

Name = Annotated[str, Field(min_length=1, max_length=20)]
Amount = Annotated[int, Field(ge=0, le=100)]
Cost = Annotated[dict[str, Amount], Field(description="What must lie on the tile to build it.")]


class Goal(Numbers):
    kind: Literal["units", "value", "resource", "flag", "king", "sandbox"] = Field(
        description="What wins the game."
    )
    units: int = Field(ge=2, le=100, description="The free units that win a game of units.")
    value: int = Field(ge=1, le=10_000, description="The value that wins a game of value.")
    resource: str = Field(description="What a game of resource is about.")
    amount: int = Field(ge=1, le=10_000, description="How much of it wins.")


class World(Numbers):
    made: Literal["built", "dealt", "hidden", "written"] = Field(
        description="Where the map comes from."
    )
    width: int = Field(ge=2, le=WIDEST, description="Columns, unless the map is written.")
    height: int = Field(ge=2, le=TALLEST, description="Rows, unless the map is written.")
    corners: bool = Field(description="Whether tiles at a corner score in world-building.")
    map: list[str] = Field(max_length=TALLEST, description="A written world's rows of letters.")


class Terrain(Numbers):
    letter: str = Field(min_length=1, max_length=1, description="Its letter in a written map.")
    colour: Literal["green", "grey", "yellow", "sky", "purple", "vermilion"] = Field(
        description="Its colour on the board."
    )
    share: Amount = Field(description="The relative odds of drawing it.")
    yields: list[Name] = Field(max_length=3, description="What can be gathered on it.")


class UnitKind(Numbers):
    travels: Literal["land", "track", "air"] = Field(description="Where it can go.")
    power: Amount = Field(description="Its power at the start of a round.")
    carries: int = Field(ge=1, le=100, description="The resources that take 1 power to hold.")
    works: bool = Field(description="Whether it gathers and builds.")
    crawls: bool = Field(description="Whether a step off a fence is its only step that turn.")
    leave: dict[str, Annotated[int, Field(ge=1, le=100)]] = Field(
        description="The power to step off a terrain. It cannot enter one that is not listed."
    )
    cost: Cost


class BuildingKind(Numbers):
    cost: Cost
    on: dict[str, Amount] = Field(description="Times the cost on a terrain. 0 forbids it there.")


class Buildings(Numbers):
    airport: BuildingKind
    track: BuildingKind
    gatherer: BuildingKind
    fence: BuildingKind
    gate: BuildingKind


class Settings(Numbers):
    players: int = Field(ge=2, le=4, description="The number of seats.")
    rounds: int = Field(ge=1, le=500, description="The last round.")
    actions: int = Field(ge=5, le=1000, description="The most actions in a turn, for each unit.")
    first_unit: str = Field(description="What each player starts with.")
    apart: int = Field(ge=1, le=WIDEST, description="Tiles between bases, if there is room.")
    fuel: str = Field(description="The resource that a plane burns for power.")
    flight: int = Field(ge=1, le=100, description="The power for each tile of a flight.")
    load_doubles: bool = Field(description="Whether a load costs 1, 2, 4 power, not 1, 2, 3.")
    pieces: list[str] = Field(max_length=500, description="What is on the board at the start.")
    goal: Goal
    world: World
    terrain: dict[Name, Terrain] = Field(min_length=1, max_length=6)
    units: dict[Name, UnitKind] = Field(min_length=1, max_length=8)
    buildings: Buildings

    def resources(self) -> list[str]:
        return list(dict.fromkeys(it for kind in self.terrain.values() for it in kind.yields))

    @model_validator(mode="after")
    def _names_agree(self) -> Self:
        resources = self.resources()
        names = [*self.terrain, *resources, *self.units, *Buildings.model_fields, FLAG]
        for name in names:
            if not re.fullmatch(r"[a-z]+( [a-z]+)*", name):
                raise ValueError(f"Write the name {quote(name)} in small letters from a to z")
            if names.count(name) > 1:
                raise ValueError(f"Two things are named {quote(name)}. Rename one")
        _among("first_unit", [self.first_unit], self.units)
        _among("fuel", [self.fuel], resources)
        _among("goal.resource", [self.goal.resource], resources)
        for table, kinds in (("units", self.units), ("buildings", dict(self.buildings))):
            for name, kind in kinds.items():
                _among(f"{table}.{name}.cost", kind.cost, resources)
                field = "leave" if table == "units" else "on"
                _among(f"{table}.{name}.{field}", getattr(kind, field), self.terrain)
                if not any(kind.cost.values()):
                    raise ValueError(f"{table}.{name}.cost needs at least one resource")
        if self.units[self.first_unit].travels != "land":
            raise ValueError("first_unit must travel on land, as nothing is built at the start")
        return self

    @model_validator(mode="after")
    def _the_world_can_be_made(self) -> Self:
        rows, letters = self.world.map, [it.letter for it in self.terrain.values()]
        if len(set(letters)) < len(letters):
            raise ValueError("Give each terrain a letter of its own")
        if not any(it.share for it in self.terrain.values()):
            raise ValueError("At least one terrain needs a share above 0")
        if bool(rows) != (self.world.made == "written"):
            raise ValueError('Give world.map and world.made = "written" together, or neither')
        if rows and (len(rows) < 2 or not 2 <= len(rows[0]) <= WIDEST):
            raise ValueError(f"world.map needs 2 or more rows, each of 2 to {WIDEST} letters")
        for number, row in enumerate(rows, start=1):
            if len(row) != len(rows[0]):
                raise ValueError(f"Row {number} of world.map needs {len(rows[0])} letters")
            _among(f"Row {number} of world.map", row, letters)
        if self.pieces and not rows:
            raise ValueError('pieces need a known map: give world.map and world.made = "written"')
        return self


def _among(where: str, names: Iterable[str], known: Collection[str]) -> None:
    for name in names:
        if name not in known:
            raise ValueError(f"{where} has {quote(name)}. Choose from {', '.join(known)}")
