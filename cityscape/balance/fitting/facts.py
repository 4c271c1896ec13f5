"""What was written down of a real game, beside the same figure of each bot game."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from cityscape.balance.studies.cityscape_measures import Games
from cityscape.balance.studies.samples import RATE, Array, Sample
from cityscape.names import counted
from cityscape.playtest.records import results
from cityscape.playtest.records.entry import Record
from cityscape.table.position import ENDINGS, NO_DICE, NO_HEX, PERISHED

WINNER, ENDING, FALLEN = "Winner", "Ending", "Perished"
LENGTH, MARGIN, TOTAL = "Length", "Margin", "Total score"
# The figures that are numbers: each one's unit, and how far off is a near miss.
NUMBERS = {LENGTH: ("rounds", 0.6), MARGIN: ("points", 0.7), TOTAL: ("points", 1.0)}

_DRAW, _TIME_OUT = -1, -2


@dataclass(frozen=True)
class Fact:
    """One figure: its ``real`` value, and its ``values`` in the bot games of these ``numbers``.

    Where it is no number, a value stands for an outcome. ``said`` is the real one in words.
    """

    figure: str
    said: str
    real: int
    values: Array
    numbers: Array

    def _side(self) -> tuple[str, Array]:
        if self.figure not in NUMBERS:
            return "", self.values == self.real
        below, above = self.values <= self.real, self.values >= self.real
        return (" or less", below) if below.sum() < above.sum() else (" or more", above)

    @property
    def words(self) -> str:
        """What the games that are `alike` have."""
        return self.said + self._side()[0]

    def alike(self) -> Sample:
        """The bot games with the real value. For a number, also those that are further out."""
        return Sample(self.numbers, self._side()[1])

    def chance(self) -> float:
        """The p-value: how often a game like the bots' would be at least this far out."""
        count = int(self._side()[1].sum())
        if self.figure in NUMBERS:
            return min(1.0, 2 * (count + 1) / (len(self.values) + 1))
        outcomes = np.unique(np.append(self.values, self.real), return_counts=True)[1]
        return float(outcomes[outcomes <= count + 1].sum() / outcomes.sum())

    def closeness(self) -> Array:
        """For each bot game, 1 if it has the real value, and less the further it misses."""
        if self.figure not in NUMBERS:
            return np.asarray(self.values == self.real, float)
        misses = (self.values - self.real) / NUMBERS[self.figure][1]
        return np.asarray(np.exp(-np.square(misses) / 2))

    @property
    def unit(self) -> str:
        return NUMBERS[self.figure][0] if self.figure in NUMBERS else RATE


def was_played_out(record: Record) -> bool:
    """Bots never stop early, so their games say nothing of one that did."""
    return record.ending not in (results.STOPPED, results.CONCEDED)


def real_numbers(record: Record) -> dict[str, int | None]:
    scores = sorted(record.scores)
    margin, total = (scores[-1] - scores[-2], sum(scores)) if scores[1:] else (None, None)
    return {LENGTH: record.rounds, MARGIN: margin, TOTAL: total}


def bot_numbers(games: Games) -> dict[str, Array]:
    return {LENGTH: games["rounds"], MARGIN: games.margins(), TOTAL: games.totals()}


def _endings(record: Record) -> tuple[str, tuple[str, ...]]:
    """How the game ended, in words, and the engine's endings that those may stand for."""
    if record.ending in ENDINGS:
        return record.ending, (record.ending,)
    if record.ending == results.NO_SURVEY:
        return "a failed Survey", (NO_DICE, NO_HEX)
    if results.says_nobody_perished(record.ending_text):
        return "no City perished", tuple(it for it in ENDINGS if it != PERISHED)
    return "", ()


def _fallen(record: Record) -> str | None:
    return next((city for team in record.teams for city in team if city == record.perished), None)


def has_result(record: Record) -> bool:
    """Whether `facts_of` gives anything that can be judged."""
    numbers = any(it is not None for it in real_numbers(record).values())
    written = record.winner is not None or record.draw or numbers or bool(_endings(record)[1])
    return written and was_played_out(record)


def facts_of(record: Record, games: Games) -> Iterator[Fact]:
    """One for each thing that was written down. The games are of the record's line-up."""

    def fact(figure: str, said: str, real: int, values: Array) -> Fact:
        return Fact(figure, said, real, values.astype(int), games["game"])

    winners = np.where(games["timeout"].astype(bool), _TIME_OUT, games["winner"])
    if record.winner is not None:
        yield fact(WINNER, f"{'+'.join(record.teams[record.winner])} wins", record.winner, winners)
    elif record.draw:
        yield fact(WINNER, "a draw", _DRAW, winners)
    said, meant = _endings(record)
    if meant:
        codes, own = games.frame["ending"].cat.codes.to_numpy(), [*map(ENDINGS.index, meant)]
        yield fact(ENDING, said, own[0], np.where(np.isin(codes, own), own[0], codes))
    if city := _fallen(record):
        yield fact(FALLEN, f"{city} perishes", 1, games.perished(city).values)
    values = bot_numbers(games)
    for figure, real in real_numbers(record).items():
        if real is not None:
            size = counted(real, "round") if figure == LENGTH else real
            yield fact(figure, f"a {figure.lower()} of {size}", real, values[figure])
