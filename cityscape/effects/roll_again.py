"""Rolling the City die again."""

from dataclasses import dataclass
from typing import Final

from cityscape.effects.parts.clause import Effect
from cityscape.effects.parts.course import Course
from cityscape.effects.parts.performing import perform
from cityscape.effects.parts.phrases import Phrases
from cityscape.effects.parts.profile import Guess, Profile
from cityscape.table.actions import DO, Action, Offer, make
from cityscape.table.position import REPEAT_LIMIT, City, Position
from cityscape.table.rolls import roll_city_die


@dataclass(frozen=True)
class RollAgain(Effect):
    """Clear every used mark, this side's too, and roll again."""

    def text(self) -> str:
        return "Refresh your City die and roll again"

    def explanation(self) -> str:
        return "clear the used marks of your City die, and roll it again"

    def profile(self, guess: Guess) -> Profile:
        return Profile(rolls_again=True, idle=not guess.express)

    def follow(self, course: Course) -> list[Course]:
        if perform(course, self):
            course.roll_again()
        return []

    def choices(self, position: Position, city: City) -> list[Action]:
        return [make(DO, city.index)] if city.repeats < REPEAT_LIMIT else []

    def resolve(self, position: Position, city: City, action: Action) -> None:
        city.repeats += 1
        city.clear_marks()
        roll_city_die(position, city)

    def offer(self, position: Position, city: City, action: Action) -> Offer:
        return Offer("refresh the City die")

    def why_skipped(self) -> str:
        return "has reached the limit of repeats for one turn"


PHRASES: Final = Phrases(
    "roll_again",
    [
        "(refresh .. city? die and? ..)? roll .. city? die? again (with you)?",
        "{after_colon} reroll $",
    ],
    "Refresh your City die and roll again",
    lambda _: RollAgain(),
    words={"reroll": "rerolls"},
    refusals={
        "roll (a resource? | your? resource) die again": (
            "could be the City die. For the other, write 'Reroll one of your resource dice'."
        )
    },
)
