"""Doubling, copying, splitting and merging one's own dice."""

from dataclasses import dataclass
from typing import Final

from mypy_extensions import i64

from cityscape.effects.dice.chosen import DICE, UP_TO_SIX, OnDice, chosen, on_dice, turn
from cityscape.effects.gain_die import gain_die
from cityscape.effects.parts.phrases import Phrases, Term
from cityscape.effects.parts.profile import Guess, Profile
from cityscape.effects.spend import lose_pips
from cityscape.table import generator
from cityscape.table.abilities import When
from cityscape.table.actions import Action
from cityscape.table.generator import Dice
from cityscape.table.position import City, Position


@dataclass(frozen=True)
class Double(OnDice):
    def deed(self, whose: str) -> str:
        return f"double {self.dice.explanation(whose)}, up to 6"

    def act(self, position: Position, city: City, target: City, dice: Dice, number: i64) -> None:
        doubled = [min(2 * pips, generator.HIGHEST) for pips in generator.listed(dice)]
        turn(position, city, city, dice, generator.of(doubled))

    def words(self, dice: str, number: i64) -> str:
        return f"double {dice}"


@dataclass(frozen=True)
class Copy(OnDice):
    def deed(self, whose: str) -> str:
        return f"take a die from the pile that shows the same as {self.dice.explanation(whose)}"

    def profile(self, guess: Guess) -> Profile:
        return Profile(takes_die=True)

    def ways(self, position: Position, city: City, target: City) -> list[Action]:
        return super().ways(position, city, target) if position.pile else []

    def act(self, position: Position, city: City, target: City, dice: Dice, number: i64) -> None:
        gain_die(position, city, generator.total(dice))

    def words(self, dice: str, number: i64) -> str:
        return f"copy {dice}"

    def why_skipped(self) -> str:
        return "has no die to copy, or none to take"


@dataclass(frozen=True)
class Split(OnDice):
    """The ``number`` is what the new die shows."""

    def deed(self, whose: str) -> str:
        return (
            f"share the pips of {self.dice.explanation(whose)} between it and a die from the pile, "
            "as you choose, if you are below your cap"
        )

    def profile(self, guess: Guess) -> Profile:
        return Profile(takes_die=True)

    def ways(self, position: Position, city: City, target: City) -> list[Action]:
        if not position.pile or generator.count(city.dice) >= city.rules.dice_cap:
            return []
        return [
            self.action(city, city, number, pick)
            for pick, die in enumerate(self.dice.picks(city.dice))
            for number in range(1, generator.total(die) // 2 + 1)
        ]

    def act(self, position: Position, city: City, target: City, dice: Dice, number: i64) -> None:
        halves = generator.one(generator.total(dice) - number) + generator.one(number)
        position.set_dice(city, city.dice - dice + halves)

    def words(self, dice: str, number: i64) -> str:
        return f"split [{number}] off {dice}"

    def why_skipped(self) -> str:
        return "cannot split a die"


@dataclass(frozen=True)
class Merge(OnDice):
    def deed(self, whose: str) -> str:
        return f"make one die of {self.dice.explanation(whose)}, with their total, up to 6"

    def ways(self, position: Position, city: City, target: City) -> list[Action]:
        return super().ways(position, city, target) if self.is_payable(position, city) else []

    def act(self, position: Position, city: City, target: City, dice: Dice, number: i64) -> None:
        merged = generator.one(min(generator.total(dice), i64(generator.HIGHEST)))
        lose_pips(position, city, city.dice - dice + merged)

    def words(self, dice: str, number: i64) -> str:
        return f"merge {dice}"


def _read(said: Term) -> OnDice:
    dice = chosen(said)
    if said.kind == "double_die":
        return Double(dice=dice)
    if said.kind == "merge_dice" and dice.most > 1 and not dice.up_to:
        return Merge(dice=dice)
    if said.kind == "merge_dice" or dice.most != 1:
        raise said.refuse(f"cannot be played on that many dice. Write '{said.phrases.usage}'.")
    return Copy(dice=dice) if said.kind == "copy_die" else Split(dice=dice)


_YOUR: Final = "your own?"
DOUBLE: Final = Phrases(
    "double_die",
    on_dice("double (value|pips of|on)?", UP_TO_SIX, _YOUR),
    "Double your lowest die",
    _read,
    tells=[When.SETS_DIE],
    rules=DICE,
    cue="double",
)
COPY: Final = Phrases(
    "copy_die",
    on_dice(
        "(copy|duplicate|clone | gain (copy of | new? resource? die"
        " (x equal to | matching | showing same number|value as)))",
        whose=_YOUR,
    ),
    "Gain a copy of your lowest die",
    _read,
    tells=[When.PICKS_UP],
    rules=DICE,
    cue="copy duplicate clone equal matching same",
)
SPLIT: Final = Phrases(
    "split_die",
    on_dice("split", "(in|into 2 resource? die? (with same total)?)?", _YOUR),
    "Split one of your dice into two",
    _read,
    rules=DICE,
    cue="split",
)
MERGE: Final = Phrases(
    "merge_dice",
    on_dice("merge|combine", "(into (1 | a) single? die?)?", _YOUR),
    "Merge your two lowest dice",
    _read,
    rules=DICE,
    cue="merge combine",
)
