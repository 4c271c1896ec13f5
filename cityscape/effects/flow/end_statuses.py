"""Ending the statuses that a City has."""

from dataclasses import dataclass
from typing import Final

from cityscape.effects.parts.phrases import Aim, Phrases, Term
from cityscape.effects.parts.profile import Guess, Profile
from cityscape.effects.parts.taking import Handling, range_of
from cityscape.effects.parts.targets import Whom
from cityscape.table.actions import Action, Offer, first
from cityscape.table.memory import USED, Status
from cityscape.table.position import City, Position
from cityscape.table.powers import refresh


@dataclass(frozen=True)
class EndStatuses(Handling):
    """All of them, or only the ``hostile``. A card that is used up stays so."""

    hostile: bool = False

    def deed(self, whose: str) -> str:
        return f"end all of {whose} statuses" + " that its opponents gave" * self.hostile

    def is_kind(self) -> bool:
        return self.hostile or self.whom is Whom.ALLY

    def profile(self, guess: Guess) -> Profile:
        return Profile(reach=self.reach(), needs_target=self.range is not None)

    def _kept(self, position: Position, holder: City) -> list[Status]:
        return [
            it
            for it in holder.statuses
            if it.stage == USED or (self.hostile and position.cities[it.source].seat == holder.seat)
        ]

    def ways(self, position: Position, city: City, target: City) -> list[Action]:
        some = len(self._kept(position, target)) < len(target.statuses)
        return [self.action(city, target, 0)] if some else []

    def resolve(self, position: Position, city: City, action: Action) -> None:
        target = position.cities[first(action)]
        target.statuses = self._kept(position, target)
        refresh(position)

    def offer(self, position: Position, city: City, action: Action) -> Offer:
        return self.offered("end the statuses", city, position.cities[first(action)])

    def why_skipped(self) -> str:
        return "finds no status to end"


def _read(said: Term) -> EndStatuses:
    hostile = said.says("negative", "harmful", "hostile", "debuff", "debuffs")
    return EndStatuses(hostile, range=range_of(said))


PHRASES: Final = Phrases(
    "end_statuses",
    [
        "end|remove|clear|cancel|cleanse all|any|each? (of? your)? negative|harmful|hostile?"
        " (statuses|debuffs | status|lasting|ongoing|negative|harmful effect|effects)"
        " (on|from|affecting (you|yourself | {target}))?"
    ],
    "End all lasting effects on you",
    _read,
    Aim.EITHER,
    cue="status statuses debuffs effect effects",
)
