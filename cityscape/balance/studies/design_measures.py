"""What the games of another design measure."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from cityscape.balance.design_rows import endings_of
from cityscape.balance.playable import Loaded
from cityscape.balance.studies.cityscape_measures import Games
from cityscape.balance.studies.measures import SHARED, Measures, Named, Section
from cityscape.balance.studies.samples import Array, Sample
from cityscape.games.design import Design


class DesignGames(Measures):
    contenders = ("Players", "player")

    def __init__(self, frame: pd.DataFrame, design: Design) -> None:
        super().__init__(frame)
        self._design = design
        self._endings = endings_of(design)

    def win_rates(self) -> Named:
        return ((self._design.player_name(seat), self.wins(seat)) for seat in range(self.seats))

    def headlines(self) -> Named:
        timeout = self["timeout"].astype(bool)
        yield "First turn wins", self.wins(self["first"])
        yield "Length", Sample.of(self["rounds"], "rounds")
        yield "Score", Sample.of(self.totals() / self.seats, "points")
        yield "Margin", Sample.of(self.margins(), "points")
        yield "Draws", Sample.of((self["winner"] < 0) & ~timeout)
        yield "Time-outs", Sample.of(timeout)
        for name, unit in self._design.figures().items():
            yield name, Sample.of(self[f"figure_{name}"], unit)

    def _holders(self) -> Iterator[tuple[str, Array]]:
        for name in self._design.traits():
            yield name, np.stack([self[f"trait_{seat}_{name}"] for seat in range(self.seats)])

    def picks(self) -> Named:
        return ((name, Sample.of(held.max(axis=0))) for name, held in self._holders())

    def holders_wins(self) -> Named:
        for name, held in self._holders():
            yield name, self.wins(held.argmax(axis=0), held.sum(axis=0) == 1)

    def sections(self) -> dict[str, Section]:
        sections = {
            "Players": Section(
                self.win_rates, "player", f"Seats take turns to start. {SHARED}", True
            ),
            "Game": Section(self.headlines, "figure", "A score is the mean of the seats'."),
            "Endings": Section(self.endings, "ending", "The share of games that ended so."),
        }
        if self._design.traits():
            note = "The share of games in which any player had it."
            sections["Pick rates"] = Section(self.picks, "pick", note)
            note = "The win rate of a player who alone had it. That may be cause or effect."
            sections["Picks and winning"] = Section(self.holders_wins, "pick", note, True)
        return sections


def measures_of(frame: pd.DataFrame, rules: Loaded) -> Measures:
    return DesignGames(frame, rules) if isinstance(rules, Design) else Games(frame, rules)
