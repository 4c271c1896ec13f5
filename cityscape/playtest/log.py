"""What has happened in a game, to read or to tabulate."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import asdict, dataclass, fields
from itertools import groupby
from typing import TYPE_CHECKING

from cityscape.engine.narration import seat_name
from cityscape.play.timeline import Step
from cityscape.playtest.values import state_at

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class LogEntry:
    """One action, and what came of it. The set-up is round 0, and belongs to no ``team``.

    A ``correction`` is no action of the rules: its effects are the changes to the position.
    """

    step: int
    round: int
    team: str
    phase: str
    action: str
    effects: tuple[str, ...]
    note: str = ""
    correction: bool = False

    def __str__(self) -> str:
        note = [f"Note: {self.note}"] if self.note else []
        return " ".join([f"{self.action}.", *self.effects, *note])


class Log(tuple[LogEntry, ...]):
    """A game's entries, oldest first. It prints under a heading for each turn."""

    __slots__ = ()

    def __repr__(self) -> str:
        lines = []
        for heading, entries in groupby(self, turn_heading):
            lines += [heading, *(f"{entry.step:5}  {entry}" for entry in entries)]
        return "\n".join(lines) or "Nothing has happened yet."

    def to_frame(self) -> pd.DataFrame:
        """A row for each action."""
        import pandas as pd

        rows = [{**asdict(entry), "effects": " ".join(entry.effects)} for entry in self]
        return pd.DataFrame(rows, columns=[field.name for field in fields(LogEntry)]).set_index(
            "step"
        )


def turn_heading(entry: LogEntry) -> str:
    if not entry.round:
        return "Set-up"
    return f"Round {entry.round}: {entry.team}" if entry.team else f"Round {entry.round}"


def log_of(steps: Iterable[Step]) -> Log:
    entries = []
    for step in steps:
        if step.parent is not None:
            before = state_at(step.parent)
            number = before.position.round()
            team = seat_name(before.position, before.position.seat) if number else ""
            said = (step.text, tuple(step.lines), step.note, step.correction is not None)
            entries.append(LogEntry(step.number, number, team, before.phase(), *said))
    return Log(entries)
