"""Changing the roll of the City die, before any of it resolves."""

from dataclasses import dataclass
from typing import Final

from mypy_extensions import i64

from cityscape.effects.chain.wording import trigger_of
from cityscape.effects.parts.clause import Effect
from cityscape.effects.parts.phrases import Phrases, Term
from cityscape.effects.parts.profile import Guess, Profile
from cityscape.table import sides
from cityscape.table.abilities import When
from cityscape.table.actions import DO, ROLL, Action, Offer, first, make
from cityscape.table.position import CITY_DIE, City, Position
from cityscape.table.rolls import COUNCIL, DieRoll


def _has_just_rolled(city: City) -> bool:
    return city.waiting != sides.NONE and not city.has_used_a_side()


@dataclass(frozen=True)
class TurnDie(Effect):
    touching: bool
    opposite: bool

    def explanation(self) -> str:
        if self.touching and self.opposite:
            return "turn your City die to any other side"
        side = "a side that touches" if self.touching else "the side opposite"
        return f"turn your City die to {side} the one rolled"

    def profile(self, guess: Guess) -> Profile:
        return Profile()

    def choices(self, position: Position, city: City) -> list[Action]:
        rolled = sides.listed(city.waiting) if _has_just_rolled(city) else []
        return [
            make(DO, city.index, side)
            for side in range(1, 7)
            if side not in rolled
            and any(self.opposite if side == sides.opposite(it) else self.touching for it in rolled)
        ]

    def resolve(self, position: Position, city: City, action: Action) -> None:
        city.waiting = sides.only(first(action))

    def offer(self, position: Position, city: City, action: Action) -> Offer:
        side = first(action)
        name = city.mount(side).face.name
        return Offer(f"turn the City die to side {side}", "choose a side", gloss=name)

    def declined(self) -> str:
        return "keep the roll"

    def why_skipped(self) -> str:
        return "has no roll to change"


class SecondRoll(DieRoll):
    """It sets off no ability, or one could ask for it without end."""

    def apply(self, position: Position, city: City, value: i64, action: Action) -> None:
        city.waiting = sides.only(first(action))


_SECOND_ROLL: Final = SecondRoll(COUNCIL, CITY_DIE, ROLL)


@dataclass(frozen=True)
class RollAnew(Effect):
    def explanation(self) -> str:
        return "roll your City die anew, which uses no Reroll and sets off no ability"

    def profile(self, guess: Guess) -> Profile:
        return Profile()

    def choices(self, position: Position, city: City) -> list[Action]:
        return [make(DO, city.index)] if _has_just_rolled(city) else []

    def resolve(self, position: Position, city: City, action: Action) -> None:
        city.waiting = sides.NONE
        position.schedule(_SECOND_ROLL, city)

    def offer(self, position: Position, city: City, action: Action) -> Offer:
        return Offer("roll the City die anew")

    def declined(self) -> str:
        return "keep the roll"

    def why_skipped(self) -> str:
        return "has no roll to change"


def _read(said: Term) -> Effect:
    if trigger_of(said) is not When.ROLLS:
        raise said.refuse(
            "changes a roll, so it needs 'After you roll' before it. A face can say 'Resolve the "
            "opposite side' or 'Roll again'."
        )
    if said.says("reroll", "again"):
        return RollAnew()
    if said.says("adjacent", "touching"):
        return TurnDie(touching=True, opposite=False)
    flips = said.says("opposite") or not said.says("side", "face")
    return TurnDie(touching=not flips, opposite=True)


_SIDE: Final = (
    "(its? opposite | (any|1)? adjacent|touching | any other? | another) side|face"
    " (of your choice)?"
)
PHRASES: Final = Phrases(
    "turn_die",
    [
        f"turn|rotate|shift|tip|flip|set|change your|its? city die to {_SIDE}",
        "flip your|its? city die over?",
        "<ability> reroll your|its? city die once?",
        f"<rolled> turn|rotate|shift|tip|flip|set|change (it | the die|result) to {_SIDE}",
        "<rolled> resolve its? opposite side|face instead",
        "<rolled> (reroll (it | the die)? once? | roll (it | your city die)? again) $",
    ],
    "After you roll, you may Spend 1: turn your City die to an adjacent side",
    _read,
    cue="side face flip reroll again",
)
