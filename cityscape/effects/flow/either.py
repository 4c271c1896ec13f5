"""A choice: "either this or that"."""

from dataclasses import dataclass
from itertools import pairwise

from mypy_extensions import i64

from cityscape.effects.parts.clause import (
    Clause,
    gloss_of,
    in_a_sentence,
    rolls_again,
    text_of,
)
from cityscape.effects.parts.course import CHOICE, Course
from cityscape.effects.parts.profile import Guess, Profile
from cityscape.effects.parts.rates import Rates
from cityscape.effects.parts.tasks import ClauseTask
from cityscape.table.actions import DECLINE, DO, Action, Offer, first, make, verb_of
from cityscape.table.position import City, Position


@dataclass(frozen=True)
class Either(Clause):
    """The owner picks one of the runs of clauses that can do something."""

    options: tuple[tuple[Clause, ...], ...]

    def runs(self) -> tuple[tuple[Clause, ...], ...]:
        return self.options

    def text(self) -> str:
        text = text_of(self.options[0])
        for before, option in pairwise(self.options):
            text += f" or {option[0].text_as_option_after(before[-1])}{text_of(option, False)}"
        return text

    def text_after(self, last: Clause | None, alone: bool) -> str:
        plain = alone and all(len(option) == 1 for option in self.options)
        opening = "You may either " if self.optional else "" if plain else "Either "
        return ("" if last is None else last.joint()) + opening + self.text()

    def joint(self) -> str:
        return "; "

    def explanation(self) -> str:
        runs = [in_a_sentence(option) for option in self.options]
        return f"choose one: {'; or '.join(runs)}"

    def profile(self, guess: Guess) -> Profile:
        return Profile(bounded=True)

    def follow(self, course: Course) -> list[Course]:
        again = [option for option in self.options if course.express and rolls_again(option)]
        ways = []
        for option in again or self.options:
            if course.could(option):
                ways.append(course.clone(CHOICE))
                ways[-1].act()
                ways[-1].play(option)
        if not ways:
            course.skip()
        return ways

    def task(self, then: ClauseTask | None) -> ClauseTask:
        return Choosing(self, then)


class Choosing(ClauseTask):
    def __init__(self, either: Either, then: ClauseTask | None) -> None:
        super().__init__(either, then)
        self.either = either

    def choices(self, position: Position, city: City, value: i64) -> list[Action]:
        return [
            make(DO, city.index, number)
            for number, run in enumerate(self.runs)
            if run.leads_to_anything(position, city)
        ]

    def resolve(self, position: Position, city: City, action: Action) -> None:
        position.schedule(self.runs[first(action)], city)

    def offer(self, position: Position, city: City, action: Action) -> Offer:
        if verb_of(action) == DECLINE:
            return Offer("decline")
        number = first(action)
        return Offer(f"choose option {number + 1}", gloss=gloss_of(self.either.options[number]))

    def own_worth(self, rates: Rates) -> i64:
        return max([run.worth(rates) for run in self.runs])
