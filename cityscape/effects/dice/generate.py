"""Generate, in its phase or on a card."""

from dataclasses import dataclass
from typing import Final

from cityscape.effects.parts.clause import Effect
from cityscape.effects.parts.phrases import Phrases
from cityscape.effects.parts.profile import Guess, Profile
from cityscape.effects.parts.quantities import ALL_DICE
from cityscape.table import generator
from cityscape.table.abilities import Trait, When
from cityscape.table.actions import DO, Action, Offer, make
from cityscape.table.position import City, Position
from cityscape.table.powers import happen


@dataclass(frozen=True)
class GenerateAgain(Effect):
    def explanation(self) -> str:
        return "Generate, as at the start of your turn"

    def profile(self, guess: Guess) -> Profile:
        return Profile(charge=ALL_DICE.guessed(guess))

    def choices(self, position: Position, city: City) -> list[Action]:
        idle = city.dice == generator.EMPTY or city.rules.has(Trait.NO_GENERATE)
        return [] if idle else [make(DO, city.index)]

    def resolve(self, position: Position, city: City, action: Action) -> None:
        generate(position, city)

    def offer(self, position: Position, city: City, action: Action) -> Offer:
        return Offer("Generate again")

    def why_skipped(self) -> str:
        return "cannot Generate"


def generate(position: Position, city: City) -> None:
    for _ in range(1 + city.rules.amount(Trait.GENERATE)):
        city.dice = generator.charge(city.dice, city.dice)
    happen(position, When.GENERATES, city)


PHRASES: Final = Phrases(
    "generate",
    ["generate (again | once more | (1 more | a more | a second) time)?"],
    "Generate again",
    lambda _: GenerateAgain(),
    lead="{you}",
    cue="generate",
)
