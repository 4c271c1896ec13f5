"""Trading with another City: a die for a die, or all the Armor of each."""

from dataclasses import dataclass, replace
from typing import Final

from mypy_extensions import i64

from cityscape.effects.dice.chosen import DICE, THEIRS, Chosen, is_guarded
from cityscape.effects.parts.phrases import Aim, Phrases, Term
from cityscape.effects.parts.profile import Guess, Profile
from cityscape.effects.parts.sets import EVERY
from cityscape.effects.parts.taking import Handling
from cityscape.table import generator
from cityscape.table.abilities import Trait
from cityscape.table.actions import Action, Offer, first, second, third
from cityscape.table.events import Event
from cityscape.table.position import City, Position


@dataclass(frozen=True)
class Trade(Handling):
    """With no dice named, it is their Armor."""

    yours: Chosen | None = None
    theirs: Chosen | None = None

    def deed(self, whose: str) -> str:
        if self.yours is None or self.theirs is None:
            return f"swap your Armor with {whose}"
        return f"swap {self.yours.explanation('your')} with {self.theirs.explanation(whose)}"

    def profile(self, guess: Guess) -> Profile:
        return Profile(reach=self.reach(), needs_target=True)

    def is_unwelcome(self, position: Position, city: City, action: Action) -> bool:
        return False

    def ways(self, position: Position, city: City, target: City) -> list[Action]:
        if target is city:
            return []
        if self.yours is None or self.theirs is None:
            return [self.action(city, target, 0)]
        return [
            self.action(city, target, generator.total(given), generator.total(taken))
            for given in self.yours.picks(city.dice)
            for taken in ([] if is_guarded(city, target) else self.theirs.picks(target.dice))
        ]

    def resolve(self, position: Position, city: City, action: Action) -> None:
        target = position.cities[first(action)]
        if self.yours is None:
            city.armor, target.armor = _gained(city, target.armor), _gained(target, city.armor)
            position.tell(_ARMOR_SWAPPED, city, target.index)
        else:
            change = generator.one(third(action)) - generator.one(second(action))
            city.dice += change
            target.dice -= change

    def offer(self, position: Position, city: City, action: Action) -> Offer:
        target = position.cities[first(action)]
        what = (
            "Armor with" if self.yours is None else f"[{second(action)}] for [{third(action)}] of"
        )
        return Offer(f"swap {what} {target.name}", "choose a target", target.hex, "Swap")


def _gained(city: City, armor: i64) -> i64:
    return min(armor, city.armor) if city.rules.has(Trait.NO_ARMOR) else armor


def _swapped(position: Position, city: City, other: i64, _: i64) -> str:
    target = position.cities[other]
    return f"{city.name} now has {city.armor} Armor, and {target.name} has {target.armor}."


_ARMOR_SWAPPED: Final = Event(_swapped)


def _read(said: Term) -> Trade:
    if said.kind == "swap_armor":
        return Trade(range=said.reach())
    dice = [it for it in said.values if isinstance(it, Chosen)]
    return Trade(dice[0], dice[1] if dice[1:] else Chosen(), range=said.reach())


def _one(dice: Chosen) -> Chosen | None:
    return None if dice.most == EVERY or dice.most > 1 else replace(dice, most=1)


_SWAP: Final = "swap|switch|trade|exchange"
_VALUES: Final = "(value|values|number|numbers of|on)?"
PHRASES: Final = Phrases(
    "swap_dice",
    [
        f"{_SWAP} {_VALUES} <your_die> with|for|and {THEIRS} <one_die_of>",
        f"{_SWAP} {_VALUES} <your_die> with|for|and 1 of {THEIRS} <=dice>",
        f"{_SWAP} {_VALUES} <your_die> with|for <one_die_of> of|from {{target}}",
        f"{_SWAP} <any_die> with {{target}}",
        f"{_SWAP} <your_die> with|for 1 of {THEIRS} <a_die>",
    ],
    "Range 1, Swap your lowest die with the target's highest die",
    _read,
    Aim.CITY,
    rules={
        **DICE,
        "one_die_of": {"<dice>": _one},
        "a_die": {"": Chosen()},
        "any_die": {"(a | 1) resource? <=die>": Chosen()},
        "your_die": {"your? <dice>": _one, "1 of your resource? <=dice>": Chosen()},
    },
    cue="swap switch trade exchange",
)
ARMOR: Final = Phrases(
    "swap_armor",
    [f"{_SWAP} your? armor totals|values? with ({{target}} | {THEIRS} armor)"],
    "Range 1-2, Swap Armor with another City",
    _read,
    Aim.CITY,
    cue="swap switch trade exchange",
)
