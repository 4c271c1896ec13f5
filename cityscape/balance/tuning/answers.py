"""What a tuning hands over: its answers, and the record from which stored tables give them back."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape
from typing import TYPE_CHECKING

from pydantic import BaseModel

from cityscape.balance.tuning.goals import MET, MISSED, Goal
from cityscape.draw.tables import Html, Table
from cityscape.names import counted, either, literally
from cityscape.rules import Ruleset

if TYPE_CHECKING:
    from cityscape.balance.studies.figures import Figure

NO_CHANGE = "No change"
KEY = "✓ The whole interval is inside the goal. ✗ It is outside. ? It is undecided, or spoilt."
_SIGNS = {MET: "✓", MISSED: "✗"}


class Record(BaseModel):
    """``tries`` has each run's label, with its edits' words and its place among confirmations."""

    goals: list[str]
    keep: list[str]
    limits: tuple[bool, int, int]
    tries: dict[str, tuple[list[str], int]]
    games: int
    effects: dict[str, list[float]]


@dataclass(frozen=True, repr=False)
class Answer:
    """Some ``changes``, the ``rules`` that they make, and how those did on a ``seed`` of their own.

    ``figures`` and ``results`` are by the name of each goal's figure.
    """

    label: str
    changes: tuple[str, ...]
    rules: Ruleset
    seed: int
    figures: dict[str, Figure]
    results: dict[str, str]

    @property
    def confirmed(self) -> bool:
        """Whether every goal was met."""
        return bool(self.results) and all(it == MET for it in self.results.values())

    def _verdict(self) -> str:
        if self.confirmed:
            return "It meets every goal."
        said = []
        for result in dict.fromkeys(it for it in self.results.values() if it != MET):
            names = [name for name, it in self.results.items() if it == result]
            listed = either((f"{it} {self.figures[it]:short}" for it in names), "and")
            said.append(f"{result.capitalize()}: {listed}.")
        return " ".join(said)

    def __repr__(self) -> str:
        return f"<{self.label}: {'; '.join(self.changes) or NO_CHANGE}. {self._verdict()}>"

    def _repr_html_(self) -> str:
        return literally(changes_html(self))


def changes_html(answer: Answer) -> str:
    count = counted(len(answer.changes), "change") if answer.changes else NO_CHANGE.lower()
    lines = "".join(f"<li>{escape(it)}</li>" for it in answer.changes)
    heading = f"<b>{escape(answer.label)}</b>, with {count}. {escape(answer._verdict())}"
    return f"<p>{heading}</p>" + f"<ol>{lines}</ol>" * bool(lines)


def _cells(goal: Goal, answers: Sequence[Answer]) -> Iterator[tuple[str, str]]:
    from cityscape.balance.studies.wording import interval, number

    for it in answers:
        figure, sign = it.figures[goal.name], _SIGNS.get(it.results[goal.name], "?")
        yield f"{sign} {number(figure.value, figure.unit)}", interval(figure)


def goals_table(goals: Sequence[Goal], answers: Sequence[Answer], *, html: bool = False) -> Table:
    """A row for each goal, and a column for each answer."""
    rows = [
        [
            goal.name,
            goal.wanted,
            *(
                Html(f"{value}<br><small>{span}</small>") if html else f"{value} ({span})"
                for value, span in _cells(goal, answers)
            ),
        ]
        for goal in goals
    ]
    return Table(["Figure", "Goal", *(it.label for it in answers)], rows, labels=2)
