"""Several rulesets on the same luck."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace

from cityscape.balance.playable import Loaded
from cityscape.balance.studies.kinds.overview import best_and_worst
from cityscape.balance.studies.measures import Measures
from cityscape.balance.studies.samples import Sample
from cityscape.balance.studies.study import Setup, Study
from cityscape.balance.studies.tables import GRID, Tables, estimates
from cityscape.errors import CityscapeError

MOST_RULESETS = 200


class SideBySide(Study):
    def __init__(self, setup: Setup, games: int, rulesets: Mapping[str, Loaded]) -> None:
        super().__init__(setup, games)
        if not 1 <= len(rulesets) <= MOST_RULESETS:
            raise CityscapeError(f"Compare 1 to {MOST_RULESETS} rulesets, not {len(rulesets):,}.")
        self._rulesets = dict(rulesets)
        self.title = f"{len(rulesets)} rulesets side by side"
        for label, rules in rulesets.items():
            self._add(label, replace(setup, rules=rules))

    def _again(self, setup: Setup, games: int) -> Study:
        return SideBySide(setup, games, self._rulesets)

    def _tables(self, played: Callable[[str], Measures]) -> Tables:
        cities: dict[tuple[str, str], Sample] = {}
        game: dict[tuple[str, str], Sample] = {}
        shares = set()
        for label in self.runs:
            games = played(label)
            shares.add(games.even)
            cities |= {(label, name): sample for name, sample in games.win_rates()}
            game |= {(label, name): sample for name, sample in games.headlines()}
        even = shares.pop() if len(shares) == 1 else None
        title, noun = games.contenders
        return {
            title: estimates(
                cities.items(),
                ("ruleset", noun),
                self.bots,
                kind=GRID,
                note=games.counting,
                even=even,
            ),
            "Game": estimates(game.items(), ("ruleset", "figure"), self.bots),
        }

    def _findings(self, tables: Tables) -> Iterator[str]:
        for label, rows in next(iter(tables.values())).groupby(level=0, sort=False):
            yield f"{label!s}: {best_and_worst(rows.droplevel(0))}"
