"""The tab's searches, one after another on a worker thread."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from itertools import combinations
from typing import NamedTuple

from cityscape.die import Die
from cityscape.die.plans import BestDie, Upgrade
from cityscape.rules import Ruleset
from cityscape.rules.cards import Face
from cityscape.rules.cube import SIDES
from cityscape.widgets.worker import Cancelled, Worker

UPGRADES = range(7)
SHOWN = 4
ADVISED = 6


class Question(NamedTuple):
    """Everything that the values depend on. Equal dice may differ in their rules, hence both."""

    die: Die
    rules: Ruleset
    weights: str
    supply: int
    unique: tuple[Face, ...]

    def value(self, die: Die) -> Fraction:
        return die.odds("best", self.weights).value

    @property
    def wait(self) -> int:
        """How many more faces must be bought before a unique one can be."""
        starts = (city.die for city in self.rules.cities.values())
        bought = min(sum(self.die[n] != start[n - 1] for n in SIDES) for start in starts)
        return max(0, self.rules.settings.unique_requires - bought)

    def faces(self, upgrades: int) -> tuple[Face, ...]:
        return self.rules.common_faces + (self.unique if upgrades > self.wait else ())

    def order(self, target: Die) -> Sequence[Upgrade]:
        """The best build order in which a unique face waits for its turn."""
        new = [n for n in SIDES if target[n] != self.die[n]]
        common = [n for n in new if target[n].face in self.rules.common_faces]
        orders = []
        for first in combinations(common, min(self.wait, len(common)) if common != new else 0):
            ready = Die((target[n] if n in first else self.die[n] for n in SIDES), self.rules)
            before = self.die.build_order(ready, weights=self.weights)
            orders.append((*before, *ready.build_order(target, weights=self.weights)))
        return max(orders, key=lambda steps: sum(step.value for step in steps))


@dataclass
class Findings:
    """What is known so far about one question."""

    question: Question
    best: dict[int, Sequence[BestDie]] = field(default_factory=dict)
    advice: Sequence[Upgrade] | None = None
    orders: dict[Die, Sequence[Upgrade]] = field(default_factory=dict)
    failed: bool = False

    def target(self, upgrades: int, chosen: Die | None) -> Die | None:
        """The die to build: the chosen one, or else the best, once that is known."""
        if chosen is None and upgrades in self.best:
            return self.best[upgrades][0].die
        return chosen


class Searcher:
    """Fills in findings. Once ``start`` or ``cancel`` returns, no earlier search reports again."""

    def __init__(self, show: Callable[[], None], fail: Callable[[Exception], None]) -> None:
        self._show, self._fail = show, fail
        self._worker = Worker(self._give_up)
        self.cancel, self.wait = self._worker.cancel, self._worker.wait

    def start(self, found: Findings, upgrades: int, chosen: Die | None) -> None:
        def job(cancelled: Cancelled) -> Iterator[Callable[[], None]]:
            for keep in _fill(found, upgrades, chosen, cancelled):
                yield partial(self._keep, keep)

        self.cancel()
        self._found, found.failed = found, False
        self._show()
        self._worker.start(job)

    def _keep(self, keep: Callable[[], None]) -> None:
        keep()
        self._show()

    def _give_up(self, error: Exception) -> None:
        self._found.failed = True
        self._fail(error)
        self._show()


def _fill(
    found: Findings, upgrades: int, chosen: Die | None, cancelled: Callable[[], bool]
) -> Iterator[Callable[[], None]]:
    """Works out what is missing, most wanted first. Each result comes as a call that keeps it."""
    asked = found.question
    die, weights, supply = asked.die, asked.weights, asked.supply

    def search(most: int) -> Iterator[Callable[[], None]]:
        if most not in found.best:
            best = die.optimize(
                most,
                weights,
                supply=supply,
                top=SHOWN,
                faces=asked.faces(most),
                cancelled=cancelled,
            )
            yield lambda: found.best.update({most: best})

    def plan() -> Iterator[Callable[[], None]]:
        target = found.target(upgrades, chosen)
        if target is not None and target not in found.orders:
            order = asked.order(target)
            yield lambda: found.orders.update({target: order})

    if found.advice is None:
        advice = die.advice(weights=weights, supply=supply, top=ADVISED, faces=asked.faces(1))
        yield lambda: setattr(found, "advice", advice)
    yield from plan()
    yield from search(upgrades)
    yield from plan()
    for most in UPGRADES:
        yield from search(most)
