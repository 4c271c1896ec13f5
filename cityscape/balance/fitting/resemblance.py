"""Whether real games could pass for the bots', allowing for how many figures are looked at."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from cityscape.balance.fitting.facts import ENDING, NUMBERS, Fact, facts_of, was_played_out
from cityscape.balance.intervals import RISK
from cityscape.balance.studies.cityscape_measures import Games
from cityscape.balance.studies.samples import RATE, Sample
from cityscape.balance.studies.tables import table
from cityscape.balance.studies.wording import amount, figure
from cityscape.names import counted
from cityscape.playtest.records.entry import Record
from cityscape.table.position import ENDINGS, PERISHED

# A rare figure would be unlike the bots' if it were the only one that was looked at.
UNLIKE, RARE, USUAL, CUT_SHORT = "unlike", "rare", "usual", "cut short"
FALLS = "A City perishes"


class Real(NamedTuple):
    """A real game, the name of its ruleset, and bot games of its line-up."""

    record: Record
    ruleset: str
    games: Games


@dataclass(frozen=True)
class Trend:
    """One figure over several real games of a ruleset. Each may be usual, and their mean not."""

    # By line-up.
    facts: list[list[Fact]]

    def _each(self) -> list[Fact]:
        return [fact for alike in self.facts for fact in alike]

    @property
    def words(self) -> str:
        each = self._each()
        if each[0].unit == RATE:
            return f"a City perished in {sum(it.real for it in each)} of {len(each)} games"
        mean = amount(round(sum(it.real for it in each) / len(each), 1), each[0].unit)
        return f"a mean {each[0].figure.lower()} of {mean} in {len(each)} games"

    def alike(self) -> Sample:
        """The bots' mean, over the same line-ups."""
        each = self._each()
        return Sample(each[0].numbers, np.mean([it.values for it in each], axis=0), each[0].unit)

    def chance(self) -> float:
        """The p-value of the real sum, if each game were drawn from all those of its line-up."""
        sums = np.ones(1)
        for alike in self.facts:
            pool = np.append(alike[0].values, [it.real for it in alike])
            shares = np.bincount(pool - pool.min()) / len(pool)
            for _ in alike:
                sums = np.convolve(sums, shares)
        lowest = (min(it[0].values.min(), *(one.real for one in it)) for it in self.facts)
        at = sum(
            it.real - low for alike, low in zip(self.facts, lowest, strict=True) for it in alike
        )
        return min(1.0, 2 * float(min(sums[: at + 1].sum(), sums[at:].sum())))


def _to_sum(fact: Fact) -> Fact | None:
    if fact.figure == ENDING:
        fell = ENDINGS.index(PERISHED)
        values = (fact.values == fell).astype(int)
        return replace(fact, figure=FALLS, real=int(fact.real == fell), values=values)
    return fact if fact.figure in NUMBERS else None


class Resemblance:
    """The real games, by label, among their bot games.

    Its figures are those of single games and the trends. Each sort has half of the risk, if there
    are both, and shares it out equally. So at most one log in twenty is wrongly called unlike.
    """

    def __init__(self, reals: Mapping[str, Real]) -> None:
        self.facts = {
            (label, fact.figure): fact
            for label, it in reals.items()
            for fact in facts_of(it.record, it.games)
        }
        judged = {key: it for key, it in self.facts.items() if was_played_out(reals[key[0]].record)}
        grouped: dict[tuple[str, str], dict[object, list[Fact]]] = defaultdict(dict)
        for (label, _), fact in judged.items():
            if summed := _to_sum(fact):
                record, ruleset, _ = reals[label]
                grouped[ruleset, summed.figure].setdefault(record.teams, []).append(summed)
        self.trends = {
            key: Trend([*it.values()])
            for key, it in grouped.items()
            if sum(map(len, it.values())) > 1
        }
        self._alone: dict[tuple[str, str], float] = {}
        # Each figure's chance, times the number of tries that the log had at it.
        self.chances: dict[tuple[str, str], float] = {}
        for sort in (judged, self.trends):
            for key, it in sort.items():
                self._alone[key] = it.chance() if len(it.alike()) else 1.0
                self.chances[key] = self._alone[key] * len(sort) * (2 if self.trends else 1)

    @property
    def chance(self) -> float:
        """How often a log of bot games would have some figure as far out as this one's oddest."""
        return min([1.0, *self.chances.values()])

    def _verdict(self, key: tuple[str, str]) -> str:
        if key not in self.chances:
            return CUT_SHORT
        return UNLIKE if self.chances[key] <= RISK else RARE if self._alone[key] <= RISK else USUAL

    def table(self, bots: str, trends: bool = False) -> pd.DataFrame:
        """A row for each figure of each game, or else for each trend."""
        figures: Mapping[tuple[str, str], Fact | Trend] = self.trends if trends else self.facts
        rows = {
            key: (*(alike := it.alike()).estimate(), bots, alike.unit, it.words, self._verdict(key))
            for key, it in figures.items()
        }
        note = "The share of bot games that went as the real one did."
        note = "The bots' mean, beside that of the real games." if trends else note
        labels = ("ruleset" if trends else "playtest", "figure")
        found = table(rows, labels, {"people": str, "resemblance": str}, note=note)
        if own := {key: it for key, it in self.chances.items() if key in rows}:
            oddest = min(own, key=own.__getitem__)
            found.attrs |= {"oddest": [*oddest], "chance": round(min(1.0, own[oddest]), 6)}
        return found


def contrast(found: pd.DataFrame, key: tuple[str, str]) -> str:
    """One row of a `Resemblance`'s table: what the real game had, and what the bots' games have."""
    row: Any = next(it for it in found.itertuples() if it.Index == key)
    if found.index.names[0] == "ruleset":
        return f"{row.people}, against {figure(row)} for the bots"
    if not row.value:
        return f"none of {counted(row.games, 'bot game')} has “{row.people}”"
    return f"{figure(row)} of bot games have “{row.people}”"


def is_suspect(found: pd.DataFrame) -> bool:
    """Whether a table has a rare figure that most logs of as many figures would not have."""
    return bool((found["resemblance"] == RARE).any() and found.attrs["chance"] < 1 / 2)


def with_verdict(found: pd.DataFrame, verdict: str) -> Iterator[tuple[str, str]]:
    """Each game or ruleset that has such figures, and what they are."""
    keys: list[tuple[str, str]] = [*found.index[found["resemblance"] == verdict]]
    for label in dict.fromkeys(key[0] for key in keys):
        yield label, "; ".join(contrast(found, key) for key in keys if key[0] == label)
