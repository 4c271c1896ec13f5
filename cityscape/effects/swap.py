"""Swapping places."""

from dataclasses import dataclass
from typing import Final

from mypy_extensions import i64

from cityscape.effects.move import relocate
from cityscape.effects.parts.clause import Aimed
from cityscape.effects.parts.phrases import Aim, Phrases
from cityscape.effects.parts.profile import Guess, Profile
from cityscape.effects.parts.targets import Range, Reach
from cityscape.effects.teleport import leap, put
from cityscape.table.abilities import Trait, When
from cityscape.table.actions import HARM, HELP, Action, Offer, first, make, second
from cityscape.table.events import Event
from cityscape.table.position import City, Position


@dataclass(frozen=True)
class Swap(Aimed):
    """With a City in Range, or of two ``others`` there. Each must be able to enter its new hex."""

    range: Range
    others: bool = False

    def explanation(self) -> str:
        whom = self.target_explanation(self.range)
        if self.others:
            return f"choose {whom} and a second such City, and swap their places"
        return f"swap places with {whom}"

    def _reach(self) -> Reach:
        return Reach(self.range, self.whom, attack=False)

    def profile(self, guess: Guess) -> Profile:
        move = 0 if self.others else min(leap(guess), i64(self.range.high))
        return Profile(move=move, reach=self._reach(), needs_target=True)

    def choices_on(self, position: Position, city: City, target: City) -> list[Action]:
        partners = [city]
        if self.others:
            later = position.cities[target.index + 1 :]
            partners = [it for it in later if self._reach().covers(position, city, it)]
        verb = HELP if target.seat == city.seat else HARM
        return [
            make(verb, city.index, target.index, it.index)
            for it in partners
            if it is not target
            and _can_go(position, city, it, target)
            and _can_go(position, city, target, it)
        ]

    def resolve(self, position: Position, city: City, action: Action) -> None:
        target, partner = position.cities[first(action)], position.cities[second(action)]
        place = target.hex
        put(position, target, partner.hex)
        (relocate if partner is city else put)(position, partner, place)
        position.tell(_SWAPPED, partner, target.index)

    def offer(self, position: Position, city: City, action: Action) -> Offer:
        target, partner = position.cities[first(action)], position.cities[second(action)]
        words = f"swap {'places' if partner is city else partner.name} with {target.name}"
        return Offer(words, "choose a target", target.hex, "Swap")

    def is_move_or_attack(self) -> bool:
        return True

    def terms(self) -> dict[str, str]:
        return {
            "Swap": "The two Cities trade hexes, if each can enter the other's. It is no attack."
        }


def _can_go(position: Position, city: City, mover: City, other: City) -> bool:
    held = mover.rules.has(Trait.NO_MOVE if mover is city else Trait.UNMOVABLE)
    held |= mover is not city and mover.rules.has(Trait.UNSWAPPABLE)
    return not held and position.can_enter(mover, other.hex)


def _swapped(position: Position, city: City, other: i64, _: i64) -> str:
    names, target = position.grid.names, position.cities[other]
    return f"{city.name} is now on {names[city.hex]}, and {target.name} on {names[target.hex]}."


_SWAPPED: Final = Event(_swapped)
_SWAP: Final = "swap|swaps|switch|trade|exchange"
_PLACES: Final = "<=place|places|position|positions|location|locations|spots|tiles|hexes|spaces>"
_CUE: Final = _SWAP.replace("|", " ")
PHRASES: Final = Phrases(
    "swap",
    [
        f"{_SWAP} your? {_PLACES} with 1? {{target}}",
        f"{_SWAP} your? {_PLACES} with <targets>",
        "swap|swaps|switch with 1? {target}",
        f"and your? {{city}} {_SWAP} {_PLACES}",
    ],
    "Range 1-3, Swap places with another City",
    lambda said: Swap(said.reach()),
    Aim.CITY,
    tells=[When.MOVES],
    cue=_CUE,
)
OF_OTHERS: Final = Phrases(
    "swap_others",
    [f"{_SWAP} {_PLACES} of any? 2 other? city|opponent city?", "swap any? 2 other city"],
    "Range 1-4, Swap the positions of two other Cities",
    lambda said: Swap(said.reach(), others=True),
    lambda said: Aim.OPPONENT if said.says("opponent") else Aim.CITY,
    cue=_CUE,
)
