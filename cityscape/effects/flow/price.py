"""A price other than pips, as in "Take 2 Damage: Move 3"."""

from dataclasses import dataclass

from mypy_extensions import i64

from cityscape.effects.parts.clause import Clause, Effect
from cityscape.effects.parts.course import Course
from cityscape.effects.parts.profile import Guess, Profile
from cityscape.effects.parts.rates import Rates
from cityscape.effects.parts.tasks import ClauseTask, EffectTask
from cityscape.table.actions import Action
from cityscape.table.position import City, Position


@dataclass(frozen=True)
class Price(Clause):
    """Like a Spend it gates what follows and may be declined. It must be paid in full."""

    paid: Effect

    def explanation(self) -> str:
        return f"{self.paid.explanation()}, or skip the effects that follow"

    def profile(self, guess: Guess) -> Profile:
        return self.paid.profile(guess)

    def follow(self, course: Course) -> list[Course]:
        paid = course.clone()
        ways = self.paid.follow(paid) or [paid]
        if self.paid.could_pay(course) and any(it.could(course.rest()) for it in ways):
            return self.paid.follow(course)
        course.skip(with_rest=True)
        return []

    def task(self, then: ClauseTask | None) -> ClauseTask:
        return Paying(self.paid, then)


class Paying(EffectTask):
    def __init__(self, effect: Effect, then: ClauseTask | None) -> None:
        super().__init__(effect, then)
        self.optional = True
        self.profile.bounded = False

    def leads_to_anything(self, position: Position, city: City) -> bool:
        assert self.then is not None
        return self.effect.is_payable(position, city) and self.then.leads_to_anything(
            position, city
        )

    def choices(self, position: Position, city: City, value: i64) -> list[Action]:
        return (
            super().choices(position, city, value) if self.leads_to_anything(position, city) else []
        )

    def skip(self, position: Position, city: City, value: i64) -> None:
        self.forfeit_arrow(position, city)

    def why_skipped(self, position: Position, city: City) -> str:
        assert self.then is not None
        if not self.effect.is_payable(position, city):
            return "cannot pay the price"
        return f"{self.then.why_skipped(position, city)}, so it does not pay the price"

    def worth(self, rates: Rates) -> i64:
        return max(i64(0), super().worth(rates))
