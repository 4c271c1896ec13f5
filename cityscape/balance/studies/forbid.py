"""Restricted play: what a face or an action is worth to the side that may not use it."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from cityscape.balance.studies.measures import SHARED, Games
from cityscape.balance.studies.samples import HIGHER, LOWER, NOISE, Sample, pooled
from cityscape.balance.studies.setup import Setup
from cityscape.balance.studies.study import Study
from cityscape.balance.studies.tables import Tables, comparison
from cityscape.balance.studies.what_if import by_chance, moved
from cityscape.errors import CityscapeError
from cityscape.names import either, quote

Names = str | Sequence[str | Sequence[str]]

FREE = "Unrestricted"


def _bans(names: Names) -> list[list[str]]:
    """Each entry is studied by itself. One that is a list is forbidden all together."""
    entries = names if isinstance(names, list | tuple) else [names]
    bans: list[Any] = [list(it) if isinstance(it, list | tuple) else [it] for it in entries]
    if not bans or not all(ban and all(isinstance(name, str) for name in ban) for ban in bans):
        raise CityscapeError(f"Name a face or an action, such as 'Artillery', not {quote(names)}.")
    return bans


class Forbid(Study):
    def __init__(self, setup: Setup, games: int, names: Names, seat: int | None) -> None:
        super().__init__(setup, games)
        self._bans = {" + ".join(ban): ban for ban in _bans(names)}
        self._seat = seat
        self._seats = list(range(setup.seats)) if seat is None else [seat]
        self.title = f"Without {either(self._bans)}, in {setup.rules.name}"
        self._add(FREE, setup)
        for name, ban in self._bans.items():
            for at in self._seats:
                self._add(self._label(name, at), setup, {at: ban})

    @staticmethod
    def _label(name: str, seat: int) -> str:
        return f"Seat {seat + 1} without {name}"

    def _again(self, setup: Setup, games: int) -> Study:
        return Forbid(setup, games, list(self._bans.values()), self._seat)

    def _measured(self, games_of: Callable[[int], Games]) -> list[Sample]:
        """The restricted side's wins and score, averaged over the seats that take a turn at it."""
        runs = [(seat, games_of(seat)) for seat in self._seats]
        return [
            pooled([games.wins(seat) for seat, games in runs]),
            pooled([Sample.of(games[f"score_{seat}"], "points") for seat, games in runs]),
        ]

    def _tables(self, played: Callable[[str], Games]) -> Tables:
        free = played(FREE)
        before = self._measured(lambda seat: free)
        after = {
            name: self._measured(lambda seat, name=name: played(self._label(name, seat)))  # type: ignore[misc]
            for name in self._bans
        }
        who = "Each side goes without in turn." if self._seat is None else "One side goes without."
        notes = {"Win rate": f"{who} This is its win rate. {SHARED}", "Score": "That side's score."}
        tables = {
            title: comparison(
                ((name, before[at], after[name][at]) for name in after), "without", self.bots, note
            )
            for at, (title, note) in enumerate(notes.items())
        }
        if self._seat is None:
            # Taken in turn, free sides win exactly an even share, which is all they have to lose.
            wins = tables["Win rate"]
            wins["low"] = wins["low"].clip(lower=-wins["before"])
        return tables

    def _findings(self, tables: Tables) -> Iterator[str]:
        meanings = {
            LOWER: "",
            HIGHER: " These bots do better without it.",
            NOISE: " That is within noise.",
        }
        yield "A fall in its side's win rate is what a face or an action is worth to these bots."
        for row in tables["Win rate"].itertuples():
            meaning = meanings.get(str(row.verdict), " The games are too few to judge.")
            yield f"{moved(f'Without {row.Index}', row)}{meaning}"
        if len(self._bans) > 2:
            yield by_chance(len(self._bans))
