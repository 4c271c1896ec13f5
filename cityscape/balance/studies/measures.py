"""What a run's games measure: each figure as a sample with one value a game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from cityscape.balance.studies.samples import (
    FEWEST_FOR_A_VERDICT,
    RATE,
    Array,
    Sample,
    game_numbers,
)
from cityscape.balance.studies.wording import capital
from cityscape.errors import CityscapeError
from cityscape.names import look_up

SHARED = "A draw or a time-out counts as an equal share of a win for everyone."
TOGETHER = "A game that is not won is lost or timed out."
# From these shares of games on, a win rate says more about the games that nobody won.
_MOST_TIME_OUTS, _MOST_UNWON = 1 / 10, 1 / 3
# So many rounds in a row in which no score changes are a stall.
LULL = 3

Named = Iterator[tuple[str, Sample]]
Paired = Iterator[tuple[tuple[str, str], Sample]]


class Outcomes:
    """The rows of a run, read as one number a game."""

    def __init__(self, frame: pd.DataFrame) -> None:
        self.frame = frame
        self.seats, self.slots = self._count("score"), self._count("city")
        self._rows = game_numbers(len(frame))

    def __getitem__(self, column: str) -> Array:
        return self.frame[column].to_numpy()

    def _count(self, stem: str) -> int:
        return next(n for n in range(99) if f"{stem}_{n}" not in self.frame)

    def _stack(self, pattern: str, count: int) -> Array:
        """The numbered columns, a row for each."""
        return np.stack([self[pattern.format(n)] for n in range(count)])

    @cached_property
    def _seat_of(self) -> Array:
        return self._stack("seat_{}", self.slots)

    def margins(self) -> Array:
        """The best score's lead on the next. A lone score leads by all of it."""
        scores = np.sort(self._stack("score_{}", self.seats), axis=0)
        margins: Array = scores[-1] - (scores[-2] if self.seats > 1 else 0)
        return margins

    def totals(self) -> Array:
        totals: Array = self._stack("score_{}", self.seats).sum(axis=0)
        return totals

    def deficits(self) -> Array:
        """How far the winner was behind at halfway. It is 0 where nobody won."""
        halfway, winner = self._stack("halfway_{}", self.seats), self["winner"]
        behind = halfway.max(axis=0) - halfway[np.maximum(winner, 0), self._rows]
        return np.where(winner >= 0, behind, 0)

    def stalled(self) -> Array:
        stalled: Array = (self["lull"] >= LULL) | self["timeout"].astype(bool)
        return stalled

    def won_by_dying(self) -> Array:
        lost = self._stack("perished_{}", self.slots).astype(bool)
        own = (lost & (self._seat_of == self["winner"])).any(axis=0)
        won: Array = self["own_turn_death"].astype(bool) & own
        return won


class TableSpec(NamedTuple):
    """A table that both an overview and a comparison have."""

    figures: Callable[[], Named | Paired]
    labels: str | tuple[str, str]
    note: str
    wins: bool = False


class Measures(Outcomes, ABC):
    """The rows of a run of any game, read as figures."""

    # The title of the table of `win_rates`, and what its rows are.
    contenders: tuple[str, str]
    _endings: tuple[str, ...]
    # Whether the seats win or lose together, as in a solo or co-operative game.
    together = False

    @property
    def even(self) -> float | None:
        """A fair win rate. Against the game itself there is none."""
        return None if self.together else 1 / self.seats

    @property
    def counting(self) -> str:
        """How a win rate counts a game that nobody won."""
        return TOGETHER if self.together else SHARED

    @cached_property
    def spoilt(self) -> str:
        """Why its win rates cannot be taken as they stand, if they cannot."""
        if len(self.frame) < FEWEST_FOR_A_VERDICT:
            return ""
        if (stopped := self["timeout"].mean()) >= _MOST_TIME_OUTS:
            return f"{stopped:.0%} of games time out"
        unwon = 0 if self.together else (self["winner"] < 0).mean()
        return f"{unwon:.0%} of games have no winner" if unwon >= _MOST_UNWON else ""

    @abstractmethod
    def win_rates(self) -> Named: ...

    @abstractmethod
    def headlines(self) -> Named: ...

    @abstractmethod
    def _holders(self) -> Iterator[tuple[str, Array]]:
        """For each thing that can be bought or picked, whether each seat had it."""

    @abstractmethod
    def sections(self) -> dict[str, TableSpec]: ...

    def _shares(self, seat: int | Array, games: Array | slice = slice(None)) -> Array:
        winner = self["winner"][games]
        if self.together:
            return np.where(winner < 0, np.float32(0), True)
        return np.where(winner < 0, np.float32(1 / self.seats), winner == seat)

    def wins(self, seat: int | Array, where: Array | None = None) -> Sample:
        """The share of a win that a seat took in each game."""
        return replace(Sample.of_outcome(self._shares(seat), RATE, where), spoilt=bool(self.spoilt))

    def wins_in(self, games: Array, seats: Array) -> Sample:
        """The same, for one seat in each of some games."""
        return Sample(games, self._shares(seats, games), outcome=True, spoilt=bool(self.spoilt))

    def picks(self) -> Named:
        return ((name, Sample.of(held.max(axis=0))) for name, held in self._holders())

    def holders_wins(self) -> Named:
        for name, held in self._holders():
            holders = held.sum(axis=0)
            counted = holders > 0 if self.together else holders == 1
            yield name, self.wins(held.argmax(axis=0), counted)

    def ended(self, ending: str) -> Sample:
        return Sample.of((self.frame["ending"] == ending).to_numpy())

    def endings(self) -> Named:
        return ((capital(ending), self.ended(ending)) for ending in self._endings)


# How well each game fits, with NaN for one that does not fit at all.
EXAMPLES: dict[str, Callable[[Outcomes], Array]] = {
    "a game of median length": lambda it: -np.abs(it["rounds"] - np.median(it["rounds"])),
    "the longest": lambda it: it["rounds"],
    "the shortest": lambda it: -it["rounds"].astype(int),
    "the widest margin": Outcomes.margins,
    "the biggest comeback": lambda it: np.where(it.deficits() > 0, it.deficits(), np.nan),
    "a win by dying": lambda it: np.where(it.won_by_dying(), 1, np.nan),
}


def example(frame: pd.DataFrame, which: str) -> int:
    """The number of the first game that fits best."""
    fitting = look_up("kind of game", which, EXAMPLES)
    fits = fitting(Outcomes(frame)).astype(float) if len(frame) else np.zeros(0)
    if np.isnan(fits).all():
        raise CityscapeError(f"The games so far do not include {which}.")
    return int(np.nanargmax(fits))
