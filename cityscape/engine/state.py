"""Cityscape as a step machine."""

from collections.abc import Hashable

from mypy_extensions import i64

from cityscape.engine import narration, wording
from cityscape.engine.scoring import result_of
from cityscape.engine.turn import ORDERS, has_duty, phase_of
from cityscape.errors import CityscapeError, IllegalActionError
from cityscape.play.protocol import CHANCE, NOBODY, OVER, Result, State
from cityscape.table import events
from cityscape.table.actions import (
    DRAW_ORDER,
    END_TURN,
    GENERATE,
    SURVEY_WITH,
    Action,
    city_of,
    verb_of,
)
from cityscape.table.position import NO_ROLL, STREAMS, Job, Position
from cityscape.table.powers import refresh


def settle(position: Position) -> list[Action]:
    """Run the agenda up to the next job with something to decide, and give its options."""
    while not position.ending:
        job = position.agenda
        assert job is not None
        if position.rules.passing:
            refresh(position)
        city = position.cities[job.city]
        options = job.task.options(position, city, job.value)
        if options:
            return options
        position.agenda = job.later
        job.task.lapse(position, city, job.value)
    return []


class CityscapeState(State):
    """A position with its legal actions. Nothing in it is hidden, so a view is the state itself."""

    def __init__(self, position: Position, options: list[Action]) -> None:
        self.position = position
        self.options = options

    def job(self) -> Job:
        """The job that waits for a decision."""
        job = self.position.agenda
        if job is None or self.position.ending:
            raise IllegalActionError("The game is over.")
        return job

    def actor(self) -> i64:
        if not self.options:
            return OVER
        job = self.position.agenda
        assert job is not None
        return self.position.cities[job.city].seat if job.task.stream == NO_ROLL else CHANCE

    def legal_actions(self) -> list[Action]:
        return self.options

    def apply(self, action: Action) -> None:
        position, job = self.position, self.job()
        city = position.cities[job.city]
        position.tell(events.ACTING, city, action)
        position.agenda = job.later
        job.task.apply(position, city, job.value, action)
        self.options = settle(position)

    def clone(self) -> "CityscapeState":
        return CityscapeState(self.position.clone(), self.options)

    def key(self) -> Hashable:
        return self.position.key()

    def result(self) -> Result:
        return result_of(self.position)

    def stream(self) -> i64:
        job = self.job()
        return job.city * STREAMS + job.task.stream

    def player(self, action: Action) -> i64:
        verb = verb_of(action)
        return NOBODY if verb in (GENERATE, END_TURN, SURVEY_WITH, DRAW_ORDER) else city_of(action)

    def must_act(self, player: i64) -> bool:
        return self.job().task is not ORDERS or has_duty(
            self.position, self.position.cities[player]
        )

    def turn(self) -> i64:
        return self.position.turn

    def phase(self) -> str:
        return "Game Over" if self.position.ending else phase_of(self.position)

    def describe(self, action: Action) -> str:
        return wording.spellings(self.position, action)[0]

    def spellings(self, action: Action) -> list[str]:
        return wording.spellings(self.position, action)

    def narrate(self, action: Action) -> list[str]:
        with narration.Narrator(self.position) as narrator:
            self.apply(action)
        return narrator.lines


def position_in(view: State) -> Position:
    """For a bot that knows only this game."""
    if not isinstance(view, CityscapeState):
        raise CityscapeError("This bot plays only Cityscape.")
    return view.position
