"""The cards and the numbers of Battleground Tactics."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from cityscape.games.numbers import Numbers
from cityscape.play.parsing import words_of

Job = Literal["defuse", "retrieve", "repair"]
Effect = Literal["cover", "mine", "smoke", "call", "lane strike", "zone strike"]
ON_A_LANE = ("smoke", "lane strike")

_LONGEST_NAME = 24


class Unit(Numbers):
    health: int = Field(ge=1, le=20, description="The damage that kills it.")
    damage: int = Field(ge=0, le=20, description="With 0 it is a non-damaging unit.")
    aim: Literal["first hit", "set range", "beside"] = Field(description="How it finds its target.")
    reach: list[Annotated[int, Field(ge=1, le=3)]] = Field(description="Zones ahead that it hits.")
    breaks: Literal["never", "instead", "first"] = Field(
        description="Whether it destroys a Cover instead of dealing damage, or first."
    )
    gun: bool = Field(description="Whether Smoke stops it.")
    stuns: bool = Field(description="Whether its target must stay put for a round.")
    heals: int = Field(ge=0, le=20, description="The health that its target gets back.")
    jobs: list[Job] = Field(description="What it does to items in its zone, one each round.")

    @model_validator(mode="after")
    def _fits(self) -> Self:
        if (self.aim == "beside") == bool(self.reach):
            raise ValueError('A unit that aims "beside" has reach = []. Any other needs a reach.')
        if len(set(self.reach)) < len(self.reach) or len(set(self.jobs)) < len(self.jobs):
            raise ValueError("List each reach and each job once.")
        return self


class Item(Numbers):
    effect: Effect = Field(description="What kind of item it is.")
    count: int = Field(ge=0, le=6, description="How many each player starts with.")
    special: bool = Field(description="Whether a Walkie can call for it.")
    strength: int = Field(ge=0, le=20, description="A Cover's health, or else the damage.")
    tokens: int = Field(ge=1, le=6, description="How many times one card is placed.")

    @model_validator(mode="after")
    def _fits(self) -> Self:
        if self.effect == "cover" and not self.strength:
            raise ValueError("A cover needs a strength of at least 1.")
        if self.effect in ("cover", "mine", "call") and self.tokens > 1:
            raise ValueError("Only smoke and strikes come in several tokens. Set tokens = 1.")
        return self


class Settings(Numbers):
    deck_size: int = Field(ge=1, le=16, description="The units in a deck.")
    copies: int = Field(ge=1, le=16, description="The most units of one class in a deck.")
    lanes: int = Field(ge=2, le=4, description="Each has a front and a back zone on either side.")
    fewest_placed: int = Field(ge=1, le=8, description="Units that must be placed each round.")
    most_placed: int = Field(ge=1, le=8, description="Units that may be placed each round.")
    round_limit: int = Field(ge=1, le=500, description="After this round nobody wins.")
    damage_passes_cover: bool = Field(description="Whether what a Cover cannot take goes on.")
    tokens_share_zones: bool = Field(description="Whether one card's tokens may be stacked.")
    units: dict[str, Unit] = Field(min_length=1, max_length=12)
    items: dict[str, Item] = Field(max_length=8)

    @model_validator(mode="after")
    def _fits(self) -> Self:
        if self.deck_size > (most := self.copies * len(self.units)):
            raise ValueError(
                f"These classes fill a deck of at most {most}. Lower deck_size, or raise copies."
            )
        if not self.fewest_placed <= self.most_placed <= 2 * self.lanes:
            raise ValueError(
                f"most_placed must lie between fewest_placed and the {2 * self.lanes} zones."
            )
        if not any(unit.damage for unit in self.units.values()):
            raise ValueError("At least one unit must deal damage.")
        calls = any(item.effect == "call" and item.count for item in self.items.values())
        if calls and not any(item.special for item in self.items.values()):
            raise ValueError("There is nothing to call for. Give an item special = true.")
        names = [*self.units, *self.items]
        spelt = [words_of(name) for name in names]
        for name, words in zip(names, spelt, strict=True):
            if not words or spelt.count(words) > 1 or len(name) > _LONGEST_NAME:
                raise ValueError(
                    f"Each card needs a name of its own, of 1 to {_LONGEST_NAME} letters. "
                    f"Rename {name[:_LONGEST_NAME]!r}."
                )
        return self
