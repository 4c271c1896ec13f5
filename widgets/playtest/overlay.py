"""Which figures lie over the board, and the thread that works out the slow ones."""

import threading
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

import traitlets

from cityscape.play.timeline import Step
from cityscape.playtest import overlays
from cityscape.playtest.values import state_at
from cityscape.table.grid import NOWHERE
from cityscape.widgets.playtest.model import PlaytestTable
from cityscape.widgets.toolkit.banner import Banner
from cityscape.widgets.toolkit.scripted import Beat

OFF, DANGER, RANGE, SURVEY = KINDS = ("Off", "Danger", "Range", "Survey")
MOST_DAMAGE = 40
_POLL_MS = 120


@dataclass(frozen=True)
class OverlayQuestion:
    """With no ``city``, it is asked of a City whose turn it is."""

    kind: str = OFF
    city: int | None = None
    perishes: bool = False
    at_least: int = 1
    rerolls: bool = True


class Answer:
    """One question's figures at one step. A worker fills in its own answer, and never another."""

    def __init__(self, step: Step, question: OverlayQuestion, city: int) -> None:
        self.figures: dict[int, Fraction] = {}
        self.error: Exception | None = None
        self.cancelled = threading.Event()
        self.done = threading.Event()
        position = state_at(step).position
        if question.kind == DANGER:
            threading.Thread(target=self._work, args=(step, question, city), daemon=True).start()
            return
        work = overlays.range_by_hex if question.kind == RANGE else overlays.survey_by_hex
        self.figures = {place: Fraction(figure) for place, figure in work(position, city).items()}
        self.done.set()

    def _work(self, step: Step, question: OverlayQuestion, city: int) -> None:
        at_least = None if question.perishes else question.at_least
        try:
            for place, chance in overlays.danger_by_hex(
                state_at(step).position, city, at_least, question.rerolls, self.cancelled.is_set
            ):
                self.figures[place] = chance
        except Exception as error:  # The next poll raises it, where the banner can show it.
            self.error = error
            self.cancelled.set()
        finally:
            self.done.set()


class Overlay(traitlets.HasTraits):
    """The question that is asked of the table, and as much of its answer as the page may show.

    Make it before its views, so that it drops the old figures before they draw a new position.
    """

    revision = traitlets.Int(0)

    def __init__(self, table: PlaytestTable, banner: Banner) -> None:
        super().__init__()
        self.question = OverlayQuestion()
        self.answer: Answer | None = None
        self.figures: dict[int, Fraction] = {}
        self.working = False
        self.beat = Beat(banner.guard(self._poll), _POLL_MS)
        self._table = table
        self._asked: tuple[Step, OverlayQuestion, int] | None = None
        table.observe(banner.guard(self._follow), "revision")

    @property
    def city(self) -> int:
        position, bots = self._table.position, self._table.timeline.bots
        if self.question.city is not None and self.question.city < len(position.cities):
            return self.question.city
        return min(position.movers(), key=lambda city: bots[city.index] is not None).index

    @property
    def obstacle(self) -> str:
        """Why there are no figures at this step, if there can be none."""
        position = self._table.position
        if self._table.game.over:
            return "The game is over."
        if not position.round() or position.cities[self.city].hex == NOWHERE:
            return "The figures show once the set-up is done."
        if self._table.playing and self.question.kind == DANGER:
            return "The figures show when play stops."
        return ""

    def ask(self, **changes: Any) -> None:
        self.question = replace(self.question, **changes)
        self._follow()
        self.revision += 1

    def cancel(self) -> None:
        """Stop the work, and keep the hexes that are done."""
        if self.answer is not None and self.working:
            self.answer.cancelled.set()
            self._poll()

    def again(self) -> None:
        self._asked = None
        self.ask()

    def _follow(self, _change: object = None) -> None:
        wanted = self.question.kind != OFF and not self.obstacle
        asked = (self._table.timeline.current, self.question, self.city) if wanted else None
        if asked == self._asked:
            return
        if self.answer is not None:
            self.answer.cancelled.set()
        self._asked, self.answer = asked, None
        try:
            self.answer = Answer(*asked) if asked else None
        finally:
            self._collect()

    def _collect(self) -> None:
        answer = self.answer
        # In this order, so that a worker that ends in between loses no figure.
        self.working = bool(answer and not answer.done.is_set() and not answer.cancelled.is_set())
        self.figures = answer.figures.copy() if answer else {}
        if self.working or (answer and answer.error):
            self.beat.stamp += 1

    def _poll(self) -> None:
        before = (self.working, len(self.figures))
        self._collect()
        if before != (self.working, len(self.figures)):
            self.revision += 1
        if self.answer is not None and (error := self.answer.error):
            self.answer.error = None
            raise error
