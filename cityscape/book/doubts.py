"""Why a study's games may not speak for a claim about a real table."""

import math
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from functools import cache

import pandas as pd

from cityscape.balance.fitting.assumptions import FITTED, Alternative, alternatives
from cityscape.balance.fitting.facts import has_result
from cityscape.balance.fitting.resemblance import contrast
from cityscape.balance.plan import Plan
from cityscape.balance.playable import playable
from cityscape.balance.runs import Run
from cityscape.balance.studies.figures import Figure
from cityscape.balance.studies.kinds.playtests import MEANS, PLAYTESTS, Playtests, loaded
from cityscape.balance.studies.measures import Measures
from cityscape.balance.studies.study import Setup, Study
from cityscape.balance.studies.tables import Tables, row_label
from cityscape.balance.studies.verdicts import CLEAR, verdict
from cityscape.balance.studies.wording import amount
from cityscape.book.marks import with_stand_ins
from cityscape.book.mode import Mode
from cityscape.book.results import recall
from cityscape.names import fold, one_of
from cityscape.playtest.records import PlaytestLog
from cityscape.rules import Ruleset

Log = PlaytestLog | str | os.PathLike[str] | None

# To withhold a verdict takes less than to announce a difference, which takes one in twenty.
_SUSPECT = 1 / 10
_GAMES = 1000
_AS_GIVEN = "As given"

_alternatives = cache(lambda _name, _reasons, rules: alternatives(rules))


def _open_in(rules: Ruleset) -> dict[str, Alternative]:
    found = _alternatives(rules.name, tuple(rules.reasons.items()), rules)
    return {name: it for name, it in found.items() if it.is_of_the_map}


def _rules_of(run: Run) -> Ruleset:
    return playable(run.plan.game).ruleset("A doubt")


def _read(rules: Ruleset, reading: str) -> Ruleset:
    other = _open_in(rules).get(reading)
    return rules if other is None else other.apply(rules)


@dataclass(frozen=True)
class _Reread(Setup):
    """Each run plays its ruleset with the alternative of this name, if it has one."""

    reading: str = _AS_GIVEN

    def plan(self, forbid: Mapping[int, Sequence[str]]) -> Plan:
        rules = _read(playable(self.rules).ruleset("A doubt"), self.reading)
        return Setup.plan(replace(self, rules=rules), forbid)


class _Readings(Study):
    """One table of a study, as given and under each other map, pile and Survey that we might have
    assumed. A reading is left out if it would undo what the study compares."""

    def __init__(self, setup: Setup, games: int, study: Study, table: str) -> None:
        super().__init__(setup, games, study=study, table=table)
        self.title, self._table = f"{study.title}, under other assumptions", table
        rulesets = [*dict.fromkeys(map(_rules_of, study.runs.values()))]
        shared = {it.name: getattr(setup, it.name) for it in fields(Setup)}
        self._parts = {
            name: study._again(_Reread(**shared, reading=name), games)
            for name in dict.fromkeys([_AS_GIVEN, *(it for at in rulesets for it in _open_in(at))])
            if len({_read(it, name) for it in rulesets}) == len(rulesets)
        }
        for name, part in self._parts.items():
            self.runs |= {f"{name}: {label}": run for label, run in part.runs.items()}

    def _tables(self, played: Callable[[str], Measures]) -> Tables:
        def table(name: str) -> pd.DataFrame:
            return self._parts[name]._tables(lambda label: played(f"{name}: {label}"))[self._table]

        return {name: table(name) for name in self._parts}

    def _findings(self, tables: Tables) -> Iterator[str]:
        yield from ()


@dataclass(frozen=True)
class Doubt:
    """Given a claim's bounds, it says why the games cannot tell, or else nothing."""

    study: Study
    # The table of the claim's figures, and then the labels of its row if it has just one.
    figure: tuple[object, ...]
    log: Log
    mode: Mode

    def __call__(self, above: float | None = None, below: float | None = None) -> str:
        if not self.study.done:
            return ""
        bounds = -math.inf if above is None else above, math.inf if below is None else below
        return next(self._unlike_the_table(), "") or next(self._assumed(*bounds), "")

    @property
    def _games(self) -> int:
        return min(self.study.games, _GAMES)

    def _runs(self) -> list[Run]:
        """Those that the row names, as a ruleset that is compared or as styles that meet."""
        named = {fold(str(it)) for it in self.figure[1:]}
        parts = {label: set(map(fold, label.split(" vs "))) for label in self.study.runs}
        most = max(len(it & named) for it in parts.values())
        return [self.study.runs[label] for label, it in parts.items() if len(it & named) == most]

    def _unlike_the_table(self) -> Iterator[str]:
        log = loaded(self.log, solo=True)
        played = {(_rules_of(it).name, _rules_of(it), it.plan.bots): None for it in self._runs()}
        for name, rules, bots in played:
            own = [it for it in log if fold(it.ruleset) == fold(name.removesuffix(FITTED))]
            if own := [it for it in own if has_result(it) and len(it.teams) == len(bots)]:
                setup = replace(self.study._setup, rules=rules, bots=bots, until=None, practice=0)
                found = recall(Playtests(setup, PlaytestLog(own), self._games), self.mode)
                for it in (it for at, it in found.tables().items() if at in (MEANS, PLAYTESTS)):
                    if it.attrs.get("chance", 1) <= _SUSPECT:
                        yield (
                            f"The games of {found.bots} are unlike the table's in {name}: "
                            f"{contrast(it, tuple(it.attrs['oddest']))}."
                        )

    def _figures(self, study: Study, title: str) -> dict[str, Figure]:
        if row := self.figure[1:]:
            return {"": study.figure(title, *row)}
        return {f" for {row_label(key)}": it for key, it in study.figures(title).items()}

    def _assumed(self, above: float, below: float) -> Iterator[str]:
        """Quick bots show how far a reading moves the figure, since each would need a practice."""
        if not self.figure:
            return
        study, title = self.study, one_of("table", self.figure[0], self.study.tables())
        own = self._figures(study, title)
        setup = replace(study._setup, until=None, asks_weaker=False, practice=0)
        setup = replace(setup, bots=with_stand_ins(setup))
        others = recall(_Readings(setup, self._games, study, title), self.mode)
        given = self._figures(others, _AS_GIVEN)
        moves = []
        for reading in others.tables():
            for row, it in self._figures(others, reading).items():
                if row in own and row in given:
                    moved, value = it - given[row], own[row].value
                    crosses = (above < value < below) != (above < value + moved.value < below)
                    if crosses and verdict(moved) in CLEAR:
                        moves.append((abs(moved.value), reading, row, moved))
        if moves:
            _, reading, row, moved = max(moves, key=lambda it: it[0])
            yield (
                f"The verdict turns on a value that we assumed. With {reading}, the figure{row} "
                f"moves by {amount(moved.value, moved.unit, signed=True)} in games of "
                f"{others.bots}, which would take it across the bound."
            )
