"""The numbers and cards of City Battle, and their limits."""

from collections.abc import Iterable
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from cityscape.games import Numbers
from cityscape.names import either, quote
from cityscape.play.parsing import words_of

# In a cost, it stands for whichever resource is left.
ANY = "any"
HQ = "HQ"

Amount = Annotated[int, Field(ge=0, le=20)]
Power = Literal["reroll", "dice", "moves", "score"]

_LONGEST_NAME = 40


class Unit(Numbers):
    kind: Literal["champion", "minion", "monster"] = Field(description="How it takes damage.")
    count: int = Field(ge=1, le=12, description="How many its card holds.")
    attack: int = Field(ge=0, le=12, description="Its attack dice.")
    health: int = Field(ge=1, le=30, description="The damage that removes it.")
    cost: dict[str, Amount] = Field(description="The resources that build one.")

    @model_validator(mode="after")
    def _one_marker(self) -> Self:
        if self.kind == "monster" and self.count > 1:
            raise ValueError("A Monster's card has one health marker, so its count must be 1.")
        return self


class Card(Numbers):
    points: int = Field(ge=0, le=99, description="Its price in starting points.")
    ability: dict[Power, Amount] = Field(
        description="The highest face that it rerolls, or the dice, moves or score that it adds."
    )


class Character(Card):
    units: dict[str, Unit] = Field(min_length=1, max_length=6)


class Home(Card):
    gives: dict[str, Amount] = Field(description="Resources for each Build.")


class Structure(Home):
    cost: dict[str, Amount] = Field(description="The resources that build it.")


class Location(Numbers):
    score: Amount = Field(description="Victory points a round for whoever controls it.")
    gives: dict[str, Amount] = Field(description="Resources for whoever controls it.")


class Settings(Numbers):
    players: int = Field(ge=2, le=4, description="How many play.")
    victory_points: int = Field(ge=1, le=200, description="The Victory points that win.")
    neighborhoods: int = Field(ge=1, le=12, description="How many Locations are dealt.")
    starting_points: int = Field(ge=1, le=99, description="What a player's cards may add up to.")
    round_limit: int = Field(ge=1, le=200, description="The last round before a time-out.")
    hit_on: int = Field(ge=1, le=6, description="The lowest attack die that hits.")
    block_on: int = Field(ge=2, le=7, description="The lowest defence die that blocks; 7 is none.")
    knockout: Literal["equal", "exceed"] = Field(
        description="Whether damage must equal or exceed a Champion's or Minion's health."
    )
    moves: int = Field(ge=1, le=9, description="The groups that a player may move in a round.")
    structures_per_build: int = Field(ge=0, le=9, description="The most Structures in a Build.")
    resources: list[str] = Field(min_length=1, max_length=8, description="The kinds of resource.")
    characters: dict[str, Character] = Field(min_length=1, max_length=16)
    homes: dict[str, Home] = Field(min_length=1, max_length=8)
    structures: dict[str, Structure] = Field(max_length=16)
    locations: dict[str, Location] = Field(min_length=1, max_length=40)

    @model_validator(mode="after")
    def _playable(self) -> Self:
        if self.neighborhoods > len(self.locations):
            raise ValueError(
                f"neighborhoods is {self.neighborhoods}, but there are only "
                f"{len(self.locations)} locations to deal. Deal fewer, or add some."
            )
        least = sum(min(it.points for it in of.values()) for of in (self.homes, self.characters))
        if self.starting_points < least:
            raise ValueError(
                f"starting_points must be {least} or more, for a Home and a Character."
            )
        return self

    @model_validator(mode="after")
    def _names_fit(self) -> Self:
        units = [it for card in self.characters.values() for it in card.units.items()]
        buildings = [*self.homes, *self.structures]
        _distinct([*self.characters, *buildings])
        _distinct([*(name for name, _ in units), *buildings])
        _distinct([HQ, *self.locations])
        _distinct([ANY, *self.resources])
        priced: dict[str, Unit | Structure] = {**dict(units), **self.structures}
        for name, built in priced.items():
            _known(f"{name} costs", built.cost, [*self.resources, ANY])
        for givers in (self.homes, self.structures, self.locations):
            for name, giver in givers.items():
                _known(f"{name} gives", giver.gives, self.resources)
        return self


def _distinct(names: Iterable[str]) -> None:
    """Moves are told apart by their words alone."""
    seen = set()
    for name in names:
        words = tuple(words_of(name))
        if not words or len(name) > _LONGEST_NAME or not name.isprintable():
            raise ValueError(f"A name needs 1 to {_LONGEST_NAME} letters, unlike {quote(name)}.")
        if words in seen:
            raise ValueError(f"The name {quote(name)} is taken. Choose another.")
        seen.add(words)


def _known(what: str, amounts: Iterable[str], resources: list[str]) -> None:
    for name in amounts:
        if name not in resources:
            raise ValueError(
                f"{what} {quote(name)}. Use {either(resources)}, or add it to resources."
            )
