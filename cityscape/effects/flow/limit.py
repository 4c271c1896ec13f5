"""Once a turn, or once a game."""

from dataclasses import dataclass

from mypy_extensions import i64

from cityscape.effects.parts.abilities import Often, Period
from cityscape.effects.parts.clause import Clause
from cityscape.effects.parts.course import Course
from cityscape.effects.parts.profile import Guess, Profile
from cityscape.effects.parts.rates import Rates
from cityscape.effects.parts.tasks import ClauseTask
from cityscape.table.actions import DECLINE, DO, Action, Offer, make, verb_of
from cityscape.table.position import City, Position
from cityscape.table.powers import Power, mark_used, uses
from cityscape.table.rules import TableRules


@dataclass(frozen=True)
class Limit(Clause):
    """Like a cost it gates what follows, and is kept when nothing could happen.

    A City's copies of one face share their uses.
    """

    often: Often

    def explanation(self) -> str:
        return f"do what follows only {self.often.explanation()}"

    def in_words(self) -> str:
        return self.explanation() + ", and you may keep it for later" * self.optional

    def profile(self, guess: Guess) -> Profile:
        return Profile(limit=self.often.times)

    def follow(self, course: Course) -> list[Course]:
        """A use is never kept for later."""
        left = self.often.times
        course.setting.read.add("limit")
        if self.often.is_for_good():
            words = f"the value counts {course.card.name} in full, though it works only "
            course.setting.remarks[words + self.often.explanation()] = None
            left = min(left, course.assume(f"the uses that {course.card.name} has left", left))
        if course.uses(self) < left and course.could(course.rest()):
            course.use(self, self.often)
            course.card.did = True
        else:
            course.skip(with_rest=True)
        return []

    def task(self, then: ClauseTask | None) -> ClauseTask:
        return Using(self, then)

    def terms(self) -> dict[str, str]:
        return self.often.terms()


class Using(ClauseTask):
    def __init__(self, limit: Limit, then: ClauseTask | None) -> None:
        super().__init__(limit, then)
        self.often = limit.often
        assert then is not None
        self.gated = then

    def linked(self, rules: TableRules) -> None:
        self.mark = Power(rules, self.card, self.often.explanation())

    def is_dormant(self, position: Position, city: City) -> bool:
        return uses(city, self.mark) >= self.often.times or self.gated.is_dormant(position, city)

    def leads_to_anything(self, position: Position, city: City) -> bool:
        return not self.is_dormant(position, city) and self.gated.leads_to_anything(position, city)

    def choices(self, position: Position, city: City, value: i64) -> list[Action]:
        return [make(DO, city.index)] if self.leads_to_anything(position, city) else []

    def resolve(self, position: Position, city: City, action: Action) -> None:
        mark_used(position, city, self.mark, self.often.last_turn(position, city))

    def skip(self, position: Position, city: City, value: i64) -> None:
        self.forfeit_arrow(position, city)

    def offer(self, position: Position, city: City, action: Action) -> Offer:
        if verb_of(action) == DECLINE:
            return Offer("keep it for later")
        return Offer("use it", gloss=self.often.explanation())

    def why_skipped(self, position: Position, city: City) -> str:
        if uses(city, self.mark) >= self.often.times:
            return f"has used this {self.often.explanation()} already"
        return f"{self.gated.why_skipped(position, city)}, and keeps its use"

    def own_worth(self, rates: Rates) -> i64:
        return 0

    def worth(self, rates: Rates) -> i64:
        """A face comes up about twice in a game."""
        return super().worth(rates) // (2 if self.often == Often(1, Period.GAME) else 1)
