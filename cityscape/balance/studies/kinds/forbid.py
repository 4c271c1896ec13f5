"""Restricted play: what a face or an action is worth to the side that may not use it."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from cityscape.balance.playable import playable
from cityscape.balance.studies.declaring import Control, FirstClaim, Kind, Parameter, Tell, Texts
from cityscape.balance.studies.findings import for_weaker
from cityscape.balance.studies.measures import Measures
from cityscape.balance.studies.pages import Page, card
from cityscape.balance.studies.samples import Sample, pooled
from cityscape.balance.studies.study import GAMES, Setup, Study
from cityscape.balance.studies.tables import Tables, comparison
from cityscape.balance.studies.touched import differing
from cityscape.balance.studies.verdicts import (
    CLEAR,
    HARDLY,
    HIGHER,
    LOWER,
    NOT_TESTED,
    TOO_FEW,
    headlines_of,
)
from cityscape.balance.studies.wording import moved
from cityscape.engine.restrictions import ACTIONS
from cityscape.errors import CityscapeError
from cityscape.games.verdict import TEAM
from cityscape.names import either, look_up, quote
from cityscape.rules import Ruleset

Names = str | Sequence[str | Sequence[str]]

FREE = "Unrestricted"
_EACH_FACE, _EACH_ACTION = "each common face", "each action"
_SIDES = {"each side in turn": None, "seat 1": 0, "seat 2": 1, "seat 3": 2}


class _Banned(Parameter):
    def from_command(self, words: list[str], setup: Setup, remark: Tell) -> Names:
        faces = getattr(setup.rules, "faces", ())
        return [[it] if it in faces else [name.strip() for name in it.split("+")] for it in words]

    def fields(self) -> Texts:
        return {"banned": _EACH_ACTION}

    def controls(self, typed: Texts, rules: Ruleset) -> Iterator[Control]:
        options = (_EACH_ACTION, _EACH_FACE, *ACTIONS, *rules.faces)
        yield Control("banned", "Forbid", "Forbid", typed["banned"], options)

    def from_tab(self, shown: Texts, rules: Ruleset, found: None) -> Names:
        groups = {_EACH_FACE: [it.name for it in rules.common_faces], _EACH_ACTION: list(ACTIONS)}
        return groups.get(shown["banned"], [shown["banned"]])


class _Seat(Parameter):
    """People count the seats from 1, and Python from 0."""

    def from_command(self, words: int | None, setup: Setup, remark: Tell) -> int | None:
        if words is not None and words > setup.seats:
            raise CityscapeError(f"--seat is from 1 to {setup.seats} in this game, not {words}.")
        return None if words is None else words - 1

    def fields(self) -> Texts:
        return {"side": next(iter(_SIDES))}

    def controls(self, typed: Texts, rules: Ruleset) -> Iterator[Control]:
        yield Control("side", "to", "Side", typed["side"], [*_SIDES][: rules.settings.seats + 1])

    def from_tab(self, shown: Texts, rules: Ruleset, found: None) -> int | None:
        return look_up("side", shown["side"], _SIDES)


def _bans(names: Names) -> list[list[str]]:
    """Each entry is studied by itself. One that is a list is forbidden all together."""
    entries = names if isinstance(names, list | tuple) else [names]
    bans: list[Any] = [list(it) if isinstance(it, list | tuple) else [it] for it in entries]
    if not bans or not all(ban and all(isinstance(name, str) for name in ban) for ban in bans):
        raise CityscapeError(f"Name a face or an action, such as 'Artillery', not {quote(names)}.")
    return bans


def _comes_up(ban: Sequence[str], free: Measures) -> bool:
    """A face that is hardly ever on a die is not missed, whatever it is worth."""
    peaks = [free[f"peak_{it}"] for it in ban if f"peak_{it}" in free.frame]
    return len(peaks) < len(ban) or (len(free.frame) > 0 and np.any(peaks, 0).mean() >= HARDLY)


@Kind(
    "forbid",
    "Restricted play",
    "what a face or an action is worth",
    place=40,
    parameters=(
        _Banned("names", "NAME...", 'each by itself, or together as "Evict+Pave"'),
        _Seat("seat", "--seat N", "the side that goes without (default: each)", limits=(1, 3)),
    ),
    note="What the side loses is what the thing is worth.",
    claim=FirstClaim("A side that goes without wins less.", "Win rate", "below=0"),
)
class Forbid(Study):
    """What each face or action is worth. A list among the names is forbidden together.

    Each side goes without in turn, unless ``seat`` picks one, counting from 0.
    """

    _is_judged = True

    def __init__(
        self, setup: Setup, names: Names, games: int = GAMES, *, seat: int | None = None
    ) -> None:
        self._bans = {" + ".join(ban): ban for ban in _bans(names)}
        super().__init__(setup, games, names=list(self._bans.values()), seat=seat)
        self._add(FREE)
        self._seat = seat
        everyone = list(range(setup.seats))
        self._seats = everyone if seat is None else [seat]
        # Seats that win together are one side, so they all go without at once.
        self._at_once = seat is None and playable(self.runs[FREE].plan.game).team is not None
        if self._at_once:
            self._seats = [TEAM]
        named = either(self._bans) if len(self._bans) < 4 else f"each of {len(self._bans)} things"
        self.title = f"Without {named}, in {setup.rules.name}"
        for name, ban in self._bans.items():
            for at in self._seats:
                bans = dict.fromkeys(everyone if self._at_once else [at], ban)
                self._add(self._run_name(name, at), bans)

    def _run_name(self, name: str, seat: int) -> str:
        return f"Without {name}" if self._at_once else f"Seat {seat + 1} without {name}"

    def _measured(self, games_of: Callable[[int], Measures]) -> list[Sample]:
        """The restricted side's wins and score, averaged over the seats that take a turn at it."""
        runs = [(seat, games_of(seat)) for seat in self._seats]
        scores = [it.totals() / it.seats if self._at_once else it[f"score_{n}"] for n, it in runs]
        return [
            pooled([games.wins(seat) for seat, games in runs]),
            pooled([Sample.of(score, "points") for score in scores]),
        ]

    def _tables(self, played: Callable[[str], Measures]) -> Tables:
        free = played(FREE)
        before = self._measured(lambda seat: free)
        after = {
            name: self._measured(lambda seat, name=name: played(self._run_name(name, seat)))  # type: ignore[misc]
            for name in self._bans
        }
        who = "Each side goes without in turn." if self._seat is None else "One side goes without."
        if self._at_once:
            who = "The whole side goes without."
        notes = {
            "Win rate": f"{who} This is its win rate. {free.counting}",
            "Score": "That side's score.",
        }
        tested = [
            name
            for name, ban in self._bans.items()
            if _comes_up(ban, free)
            and any(differing(free, played(self._run_name(name, seat))) for seat in self._seats)
        ]
        tables = {
            title: comparison(
                ((name, before[at], after[name][at]) for name in after),
                "without",
                self.bots,
                note,
                tested=tested,
            )
            for at, (title, note) in enumerate(notes.items())
        }
        tables["Win rate"].attrs["headline"] = "Win rate without {}"
        if self._seat is None and not self._at_once:
            # Taken in turn, free sides win exactly an even share, which is all they have to lose.
            wins = tables["Win rate"]
            wins["low"] = wins["low"].clip(lower=-wins["before"])
        return tables

    def _pages(self, tables: Tables) -> dict[str, Page]:
        wins = card(tables, "Win rate", "Win rate of the side that goes without")
        score = card(tables, "Score", "Score of the side that goes without, in points")
        if len(self._bans) > 8:
            return {"Win rate": [[wins]], "Score": [[score]]}
        return {"Summary": [[wins], [score]]}

    def _findings(self, tables: Tables) -> Iterator[str]:
        headlines = headlines_of(tables)
        meanings = {
            LOWER: "It is worth that much to these bots.",
            HIGHER: "These bots do better without it.",
            TOO_FEW: "The games are too few to tell.",
        }
        felt, said = [it for it in headlines if it.said != NOT_TESTED], set()
        for it in sorted(felt, key=lambda it: (it.said not in CLEAR, it.row.value)):
            meaning = " " + meanings.get(it.said, f"That is {it.said}.")
            plain = it.said == LOWER and LOWER in said
            said.add(it.said)
            yield (
                moved(it.name, it.row) + meaning * (not plain) + for_weaker(it) * (it.said in CLEAR)
            )
        if idle := [it.row.Index for it in headlines if it.said == NOT_TESTED]:
            yield (
                f"Not tested: these bots hardly use {either(idle)}. That shows their habits, and "
                "not what people would lose. A study of a face's worth puts it on the die."
            )
