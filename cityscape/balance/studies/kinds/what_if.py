"""Two rulesets on the same luck."""

import re
from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from cityscape.balance.playable import Loaded
from cityscape.balance.studies.measures import Measures
from cityscape.balance.studies.samples import HIGHER, LOWER, NOISE, Sample
from cityscape.balance.studies.study import Setup, Study
from cityscape.balance.studies.tables import Tables, comparison
from cityscape.balance.studies.wording import figure, number
from cityscape.names import either
from cityscape.rules import Ruleset
from cityscape.rules.difference import Change

BEFORE, AFTER = "Before", "After"

_MOST_NAMED = 3
_PICKS = "Pick rates"


def moved(name: object, row: Any) -> str:
    old, new = number(row.before, row.unit), number(row.after, row.unit)
    return f"{name}: from {old} to {new}, {figure(row, signed=True)}."


def by_chance(figures: int) -> str:
    return (
        f"Where there is no real difference, one figure in twenty still looks clear by chance, "
        f"and here are {figures}. Confirm a surprise with another seed."
    )


def _never(picks: dict[Hashable, Sample]) -> dict[Hashable, Sample]:
    """What is not on sale is bought in no game."""
    return {key: replace(it, values=np.zeros_like(it.values)) for key, it in picks.items()}


class WhatIf(Study):
    def __init__(self, setup: Setup, games: int, other: Loaded) -> None:
        super().__init__(setup, games)
        self._other = other
        changes = other.diff(setup.rules)  # type: ignore[arg-type]
        named = [str(it) if it.kind == "setting" else it.title for it in changes[:_MOST_NAMED]]
        if len(changes) > _MOST_NAMED:
            named.append(f"{len(changes) - _MOST_NAMED} more")
        self.title = f"What if, from {setup.rules.name}: {'; '.join(named) or 'no change'}"
        edits = [it for it in changes if isinstance(it, Change)]
        self._old_names = {(it.kind, it.name): str(it.before) for it in edits if it.field == "name"}
        self._faces = [
            self._as_before("face", it.name)
            for it in edits
            if it.kind == "face" and it.after is not None and it.field in ("", "text")
        ]
        self._add(BEFORE, setup)
        self._add(AFTER, replace(setup, rules=other))

    def _again(self, setup: Setup, games: int) -> Study:
        return WhatIf(setup, games, self._other)

    def _as_before(self, labels: object, key: Any) -> Hashable:
        """A row of the other ruleset, under the label that it has in the first."""
        if isinstance(key, tuple) and isinstance(labels, tuple):
            return tuple(map(self._as_before, labels, key))
        old, new = self._setup.rules, self._other
        if labels == "alliance" and isinstance(old, Ruleset) and isinstance(new, Ruleset):
            names = "|".join(map(re.escape, sorted(new.cities, key=len, reverse=True)))
            team = [self._old_names.get(("city", it), it) for it in re.findall(names, key)]
            if all(it in old.cities for it in team):
                team = [it for it in old.cities if it in team]
            return "+".join(team)
        return self._old_names.get((str(labels).lower(), key), key)

    def _row_label(self, kind: Hashable, name: str) -> str:
        return super()._row_label(kind, str(self._as_before(kind, name)))

    def _tables(self, played: Callable[[str], Measures]) -> Tables:
        before, after, tables = played(BEFORE).sections(), played(AFTER).sections(), {}
        for title, section in before.items():
            if title != "Pairings" and title in after:
                old = dict[Hashable, Sample](section.figures())
                new = {self._as_before(section.labels, k): it for k, it in after[title].figures()}
                keys = old | new
                if title == _PICKS:
                    old, new = _never(new) | old, _never(old) | new
                pairs = ((key, old.get(key), new.get(key)) for key in keys)
                tables[title] = comparison(pairs, section.labels, self.bots, section.note)
        return tables

    def _findings(self, tables: Tables) -> Iterator[str]:
        if self._other == self._setup.rules:
            yield "The two rulesets are the same, so every game is the same."
            return
        for (_, name), was in self._old_names.items():
            yield f"{name} is listed under its earlier name, {was}."
        if self._setup.line_up is None and self._deals_otherwise():
            yield (
                "The rulesets deal other line-ups, so games of one number share less of their "
                "luck and the intervals are wider. Each City also meets a different field."
            )
        # A face that the bots pass over cannot show its worth in the other figures.
        for row in tables[_PICKS].itertuples() if self._faces else ():
            if row.Index in self._faces[:_MOST_NAMED]:
                yield moved(f"{row.Index!s} is bought", row)
        wins = next(iter(tables.values()))
        rows = [*wins.itertuples(), *tables["Game"].itertuples()]
        clear = [row for row in rows if row.verdict in (HIGHER, LOWER)]
        quiet = [row.Index for row in rows if row.verdict == NOISE]
        for row in clear:
            yield moved(f"{row.Index} wins" if row.Index in wins.index else row.Index, row)
        if not clear and not quiet:
            yield "The games are too few to judge any difference."
        elif not clear:
            yield "Every headline difference is within noise. More games could show a small one."
        else:
            if quiet:
                yield f"Within noise: {either(quiet, 'and')}."
            yield by_chance(len(clear) + len(quiet))

    def _deals_otherwise(self) -> bool:
        old, new = self._setup.rules, self._other
        if not isinstance(old, Ruleset) or not isinstance(new, Ruleset):
            return False
        sizes = {(it.settings.seats, it.settings.cities_per_seat) for it in (old, new)}
        return len(sizes) > 1 or list(old.cities) != [
            self._as_before("City", it) for it in new.cities
        ]
