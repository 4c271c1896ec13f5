"""Clauses that happen several times."""

from dataclasses import dataclass

from mypy_extensions import i64

from cityscape.effects.parts.clause import Clause, in_a_sentence
from cityscape.effects.parts.course import Course
from cityscape.effects.parts.profile import MID_GAME, Guess, Profile
from cityscape.effects.parts.quantities import Amount, explained, guessed, in_play
from cityscape.effects.parts.rates import Rates
from cityscape.effects.parts.tasks import ClauseTask
from cityscape.table.position import REPEAT_LIMIT, City, Position


@dataclass(frozen=True)
class Repeat(Clause):
    """Each time picks its own targets. All of a City's repeats in a turn share one limit."""

    times: Amount
    run: tuple[Clause, ...]

    def runs(self) -> tuple[tuple[Clause, ...], ...]:
        return (self.run,)

    def explanation(self) -> str:
        if self.times == 1:
            return in_a_sentence(self.run)
        number = "a number of " * (not isinstance(self.times, int))
        return f"{number}{explained(self.times, 'times')}: {in_a_sentence(self.run)}"

    def profile(self, guess: Guess) -> Profile:
        return Profile()

    def follow(self, course: Course) -> list[Course]:
        times = min(guessed(self.times, course), max(i64(1), REPEAT_LIMIT - course.repeats))
        course.repeats += max(i64(0), times - 1)
        for _ in range(times):
            course.play(self.run)
        return []

    def task(self, then: ClauseTask | None) -> ClauseTask:
        return Repeating(self, then)


class Repeating(ClauseTask):
    def __init__(self, repeat: Repeat, then: ClauseTask | None) -> None:
        super().__init__(repeat, then)
        self.times = repeat.times

    def lapse(self, position: Position, city: City, value: i64) -> None:
        self.go_on(position, city)
        times = min(in_play(self.times, position, city), max(1, REPEAT_LIMIT - city.repeats))
        city.repeats += max(0, times - 1)
        for _ in range(times):
            position.schedule(self.runs[0], city)

    def is_possible(self, position: Position, city: City) -> bool:
        return self.runs[0].leads_to_anything(position, city)

    def own_worth(self, rates: Rates) -> i64:
        return self.runs[0].worth(rates) * guessed(self.times, MID_GAME)
