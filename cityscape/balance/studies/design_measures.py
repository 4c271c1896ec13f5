"""What the games of another design measure."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from cityscape.balance.rows import endings_of
from cityscape.balance.studies.measures import SHARED, TOGETHER, Measures, Named, TableSpec
from cityscape.balance.studies.samples import Array, Sample
from cityscape.games.design import Design
from cityscape.games.verdict import TEAM, team_name, together


class DesignGames(Measures):
    contenders = ("Players", "player")

    def __init__(self, frame: pd.DataFrame, design: Design) -> None:
        super().__init__(frame)
        self._design = design
        self._endings = endings_of(design)
        self.together = together(design)

    def win_rates(self) -> Named:
        if self.together:
            return iter([(team_name(self._design), self.wins(TEAM))])
        return ((self._design.player_name(seat), self.wins(seat)) for seat in range(self.seats))

    def headlines(self) -> Named:
        timeout = self["timeout"].astype(bool)
        unwon = Sample.of((self["winner"] < 0) & ~timeout)
        if not self.together:
            yield "First turn wins", self.wins(self["first"])
        yield "Length", Sample.of(self["rounds"], "rounds")
        yield "Score", Sample.of(self.totals() / self.seats, "points")
        if self.together:
            yield "Losses", unwon
        else:
            yield "Margin", Sample.of(self.margins(), "points")
            yield "Draws", unwon
        yield "Time-outs", Sample.of(timeout)
        for name, unit in self._design.figures().items():
            yield name, Sample.of(self[f"figure_{name}"], unit)

    def _holders(self) -> Iterator[tuple[str, Array]]:
        for name in self._design.traits():
            yield name, np.stack([self[f"trait_{seat}_{name}"] for seat in range(self.seats)])

    def sections(self) -> dict[str, TableSpec]:
        note = TOGETHER if self.together else f"Seats take turns to start. {SHARED}"
        sections = {
            "Players": TableSpec(self.win_rates, "player", note, True),
            "Game": TableSpec(self.headlines, "figure", "A score is the mean of the seats'."),
            "Endings": TableSpec(self.endings, "ending", "The share of games that ended so."),
        }
        if self._design.traits():
            note = "The share of games in which any player had it."
            sections["Pick rates"] = TableSpec(self.picks, "pick", note)
            whose = "in games where anyone" if self.together else "of a player who alone"
            note = f"The win rate {whose} had it. That may be cause or effect."
            sections["Picks and winning"] = TableSpec(self.holders_wins, "pick", note, True)
        return sections
