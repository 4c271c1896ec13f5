"""If this, then that, and otherwise the other."""

from dataclasses import dataclass
from typing import Final

from mypy_extensions import i64

from cityscape.effects.parts.clause import Clause, in_a_sentence
from cityscape.effects.parts.conditions import Condition
from cityscape.effects.parts.course import Course
from cityscape.effects.parts.profile import Guess, Profile
from cityscape.effects.parts.quantities import target_in_focus
from cityscape.effects.parts.rates import Rates
from cityscape.effects.parts.tasks import ClauseTask
from cityscape.table.events import Event
from cityscape.table.position import City, Position


@dataclass(frozen=True)
class If(Clause):
    """The condition is looked at once, when the clause's turn comes."""

    condition: Condition
    then: tuple[Clause, ...]
    otherwise: tuple[Clause, ...] = ()

    def runs(self) -> tuple[tuple[Clause, ...], ...]:
        return (self.then, self.otherwise) if self.otherwise else (self.then,)

    def explanation(self) -> str:
        text = f"if {self.condition.explanation()}: {in_a_sentence(self.then)}"
        return f"{text}; otherwise: {in_a_sentence(self.otherwise)}" if self.otherwise else text

    def profile(self, guess: Guess) -> Profile:
        return Profile()

    def follow(self, course: Course) -> list[Course]:
        course.play(self.then if self.condition.is_so_in(course) else self.otherwise)
        return []

    def task(self, then: ClauseTask | None) -> ClauseTask:
        return Branching(self, then)


class Branching(ClauseTask):
    def __init__(self, clause: If, then: ClauseTask | None) -> None:
        super().__init__(clause, then)
        self.condition = clause.condition

    def _holds(self, position: Position, city: City) -> bool:
        return self.condition.holds(position, city, target_in_focus(position, city))

    def lapse(self, position: Position, city: City, value: i64) -> None:
        holds = self._holds(position, city)
        position.tell(_CHECKED, city, self.number, i64(holds))
        self.go_on(position, city)
        if holds or len(self.runs) > 1:
            position.schedule(self.runs[0 if holds else 1], city)

    def is_possible(self, position: Position, city: City) -> bool:
        """What comes before it may yet make the condition true."""
        return any(run.leads_to_anything(position, city) for run in self.runs)

    def is_dormant(self, position: Position, city: City) -> bool:
        if self.then is not None or len(self.runs) > 1:
            return False
        return not self._holds(position, city) or self.runs[0].is_dormant(position, city)

    def own_worth(self, rates: Rates) -> i64:
        """It holds half of the time."""
        return sum([int(run.worth(rates)) for run in self.runs]) // 2


def _checked(position: Position, city: City, number: i64, holds: i64) -> str:
    task = position.rules.tasks[number]
    assert isinstance(task, Branching)
    verdict = "holds" if holds else "does not hold"
    return f"For {city.name}, the condition {verdict} ({task.condition.explanation()})."


_CHECKED: Final = Event(_checked)
