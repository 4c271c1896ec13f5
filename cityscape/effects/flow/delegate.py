"""Letting an ally act, as in "An adjacent ally may Move 1"."""

from dataclasses import dataclass
from functools import cache
from typing import Final

from mypy_extensions import i64

from cityscape.effects.dice.generate import GenerateAgain
from cityscape.effects.move import Move
from cityscape.effects.parts.clause import Aimed, Effect
from cityscape.effects.parts.phrases import Aim, Phrases, Term
from cityscape.effects.parts.profile import Guess, Profile
from cityscape.effects.parts.rates import Rates
from cityscape.effects.parts.targets import Range, Reach, Whom
from cityscape.effects.survey import Survey
from cityscape.table.actions import HELP, Action, Offer, first, make
from cityscape.table.position import City, Position, Task
from cityscape.table.powers import begin_card


@dataclass(frozen=True)
class Delegate(Aimed):
    """The ally does the ``deed`` as if the card were its own."""

    range: Range
    deed: Effect

    def explanation(self) -> str:
        ally = self.target_explanation(self.range, Whom.ALLY)
        return f"have {ally} do this, as if on its own card: {self.deed.explanation()}"

    def profile(self, guess: Guess) -> Profile:
        own, reach = self.deed.profile(guess), Reach(self.range, Whom.ALLY, attack=False)
        return Profile(charge=own.charge, move=own.move, reach=reach, needs_target=True)

    def choices_on(self, position: Position, city: City, target: City) -> list[Action]:
        able = self.deed.is_possible(position, target)
        return [make(HELP, city.index, target.index)] if able else []

    def resolve(self, position: Position, city: City, action: Action) -> None:
        ally = position.cities[first(action)]
        begin_card(position, ally)
        position.schedule(_acting(self.deed), ally)

    def offer(self, position: Position, city: City, action: Action) -> Offer:
        ally = position.cities[first(action)]
        return Offer(f"let {ally.name} act", "choose a target", ally.hex, "Target")

    def worth(self, rates: Rates, profile: Profile) -> i64:
        return rates.of(profile) + rates.move // 2


class Acting(Task):
    def __init__(self, deed: Effect) -> None:
        super().__init__()
        self.deed = deed
        self.may_add_pips = True

    def options(self, position: Position, city: City, value: i64) -> list[Action]:
        return self.deed.choices(position, city)

    def apply(self, position: Position, city: City, value: i64, action: Action) -> None:
        self.deed.resolve(position, city, action)

    def offer(self, position: Position, city: City, action: Action) -> Offer:
        return self.deed.offer(position, city, action)


@cache
def _acting(deed: Effect) -> Acting:
    return Acting(deed)


def _read(said: Term) -> Delegate:
    following = [it for it in said.later if it.kind != "range"][:1]
    if any(it.acts and it.joint == "and" and not it.led_by("you") for it in following):
        raise following[0].refuse("could be yours or the ally's. Start a new sentence for it.")
    deed: Effect = Survey() if said.says("survey", "surveys") else GenerateAgain()
    if said.says("move"):
        deed = Move(said.hexes())
    return Delegate(said.reach(), deed)


_ALLY: Final = "your|1? {range:adjacent}? {city:ally} city? {placed}?"
_FAR: Final = "(up to)? {n} tile?"
PHRASES: Final = Phrases(
    "ally_acts",
    [
        f"{_ALLY} {{may:may}} (move {_FAR} | generate again? | survey)",
        f"{_ALLY} <=moves> {_FAR}",
        f"{_ALLY} <=generates|surveys> again?",
        f"move your {{city:ally}} {_FAR}",
    ],
    "An adjacent ally may Move 1",
    _read,
    Aim.CITY,
    lead="",
    cue="ally",
)
