"""Two branches of a game, side by side."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from html import escape
from typing import TYPE_CHECKING

from cityscape.board.drawing.board import board_size, board_svg
from cityscape.draw.svg import document
from cityscape.draw.tables import Html, Table
from cityscape.engine.state import CityscapeState
from cityscape.errors import CityscapeError
from cityscape.names import literally, quote
from cityscape.play.timeline import Branch
from cityscape.playtest.placing.positions import shown
from cityscape.playtest.summary import headline, initials
from cityscape.playtest.values import (
    CityStatus,
    Outcome,
    outcome_of,
    state_at,
    status_of,
    team_scores,
)
from cityscape.rules import Ruleset

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class BranchEnd:
    """Where a branch ends. ``first`` is its first action after the parting, if it has one."""

    name: str
    step: int
    first: str | None
    scores: dict[str, int]
    cities: tuple[CityStatus, ...]
    result: Outcome | None
    _state: CityscapeState = field(repr=False, compare=False)

    def _facts(self) -> dict[str, str]:
        facts = {
            "Goes on with": self.first or "nothing",
            "Last step": str(self.step),
            "Result": str(self.result or "The game goes on."),
        }
        facts |= {f"{team}: score": str(score) for team, score in self.scores.items()}
        for city in self.cities:
            facts[f"{city.name}: hex"] = shown("hex", city.hex) + " (perished)" * city.perished
            facts[f"{city.name}: Generator"] = shown("generator", city.generator)
            facts[f"{city.name}: Armor"] = str(city.armor)
            if self._state.position.rules.lively:
                facts[f"{city.name}: statuses"] = "; ".join(city.notes) or "none"
        return facts


@dataclass(frozen=True)
class BranchComparison:
    """Two branches that share every step up to the one numbered ``parting``."""

    parting: int
    a: BranchEnd
    b: BranchEnd

    def _table(self) -> Table:
        theirs = self.b._facts()
        rows = [(fact, value, theirs[fact]) for fact, value in self.a._facts().items()]
        return Table(("", self.a.name, self.b.name), rows, labels=3)

    def _heading(self) -> str:
        return f"{quote(self.a.name)} and {quote(self.b.name)} part after step {self.parting}."

    def to_frame(self) -> pd.DataFrame:
        """A row for each fact, and a column for each branch."""
        import pandas as pd

        return pd.DataFrame({end.name: end._facts() for end in (self.a, self.b)})

    def __repr__(self) -> str:
        return f"{self._heading()}\n{self._table().text()}"

    def _repr_html_(self) -> str:
        boards = []
        for end in (self.a, self.b):
            position, words = end._state.position, headline(end._state)
            drawing = board_svg(position, initials(position))
            picture = document(*board_size(position.grid), words, drawing, scale=0.6)
            boards.append(
                f'<div style="flex:1 1 0;min-width:0"><b>{escape(end.name)}</b><br>{picture}'
                f"<br>{escape(words)}</div>"
            )
        table = self._table()
        rows = [
            row if row[1] == row[2] else [Html(f"<b>{escape(it)}</b>") for it in row]
            for row in table.words()
        ]
        facts = replace(table, rows=rows).html(aligned=True, cells="padding:2px 12px")
        return literally(
            f"<p>{escape(self._heading())} "
            f'Differences are in bold.</p><div style="display:flex;gap:12px">{"".join(boards)}'
            f"</div>{facts}"
        )


def compare_branches(a: Branch, b: Branch, rules: Ruleset) -> BranchComparison:
    if a is b:
        raise CityscapeError(f"Both branches are {quote(a.name)}. Name two different ones.")
    paths = a.end.path(), b.end.path()
    shared = sum(one is other for one, other in zip(*paths, strict=False))
    ends = []
    for branch, path in zip((a, b), paths, strict=True):
        state = state_at(branch.end)
        position = state.position
        ends.append(
            BranchEnd(
                branch.name,
                branch.end.number,
                path[shared].text if shared < len(path) else None,
                team_scores(position),
                tuple(status_of(position, city, rules) for city in position.cities),
                outcome_of(position),
                state,
            )
        )
    return BranchComparison(shared - 1, *ends)
