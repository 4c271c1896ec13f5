"""The numbers of Cities. Their values are in data/games/cities.toml."""

from typing import Annotated, Literal, Self

from pydantic import Field, field_validator, model_validator

from cityscape.games import Numbers

Kind = Literal["attraction", "park", "terrace", "water"]
ATTRACTION: Kind = "attraction"
PARK: Kind = "park"
TERRACE: Kind = "terrace"
WATER: Kind = "water"

_Fields = Annotated[list[Kind], Field(min_length=4, max_length=4)]
_Points = Annotated[int, Field(ge=0, le=20)]


class Points(Numbers):
    zone_field: _Points = Field(description="For each field of a zone that has a tourist.")
    water_in_view: _Points = Field(description="From level 2: for water seen from a terrace.")
    park_in_view: _Points = Field(description="At level 3: for a park seen from a terrace.")
    terrace_by_attraction: _Points = Field(
        description="At level 3: for a terrace beside a zone of attractions that has a tourist."
    )
    water_by_park: _Points = Field(
        description="At level 3: for water beside a park zone that has a tourist."
    )


class Settings(Numbers):
    level: int = Field(ge=1, le=3, description="1 scores zones, 2 adds views, 3 adds borders.")
    players: int = Field(ge=2, le=6, description="Each builds a city of their own.")
    drawn: int = Field(ge=1, le=36, description="The tiles drawn before the game ends.")
    same_tiles: bool = Field(description="All place the same tile. If not, each draws their own.")
    span: int = Field(ge=0, le=36, description="The most tiles across a city. 0 is no limit.")
    tourists: int = Field(ge=1, le=36, description="Each player's supply of tourists.")
    walk: int = Field(ge=0, le=72, description="The steps that a moved tourist may take.")
    place_and_move: bool = Field(description="A turn may both place a tourist and move one.")
    points: Points
    tiles: dict[str, _Fields] = Field(
        max_length=48, description="A tile's fields, clockwise from the north-west."
    )

    @field_validator("tiles")
    @classmethod
    def _numbered(cls, tiles: dict[str, list[Kind]]) -> dict[str, list[Kind]]:
        for name in tiles:
            if name not in map(str, range(1, 100)):
                raise ValueError(f"A tile is named by a number from 1 to 99, not {name[:20]!r}.")
        return dict(sorted(tiles.items(), key=lambda it: int(it[0])))

    @model_validator(mode="after")
    def _playable(self) -> Self:
        if self.drawn > len(self.tiles):
            raise ValueError(
                f"drawn is {self.drawn}, but there are {len(self.tiles)} tiles. "
                "Draw fewer, or add tiles."
            )
        if 0 < self.span**2 < self.drawn:
            raise ValueError(
                f"A span of {self.span} has no room for {self.drawn} tiles. "
                "Widen it, draw fewer, or use 0 for no limit."
            )
        return self
