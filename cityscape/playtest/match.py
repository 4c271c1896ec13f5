"""`Match`: one game of another design, for a notebook or the dashboard."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Self

from cityscape.files.toml import Document
from cityscape.games import Canvas, Design, DesignState
from cityscape.games.verdict import together, verdict, winner_name
from cityscape.names import look_up
from cityscape.play.protocol import NOBODY
from cityscape.play.timeline import Step, Timeline
from cityscape.playtest.log import Entry, Log
from cityscape.playtest.saved import match_file
from cityscape.playtest.saved.expectations import Failure, failures_of
from cityscape.playtest.stepping import Player, Stepping, checked_luck
from cityscape.playtest.values import Outcome


class Match(Stepping):
    """A game to play by hand, by bots or by both. It steps and saves as a `Playtest` does.

    design: a ``Design``, its name or its file.
    bots: one bot's name for every seat, or one for each player named. People play the rest.
    number: which game of a run with this seed it is. That also decides who starts.
    """

    def __init__(
        self,
        design: Design | str | os.PathLike[str],
        *,
        seed: int = 1,
        bots: Player | Mapping[str, Player] = None,
        number: int = 0,
    ) -> None:
        self._design = Design.load(design)
        super().__init__(Timeline(self._design, checked_luck(seed, number)), bots)

    @classmethod
    def _read(cls, document: Document, folder: Path) -> Self:
        return match_file.read(cls, document)

    def to_toml(self) -> str:
        """The whole game as a file: settings, players, every branch and the present step."""
        return match_file.to_toml(self, self._timeline, self._saved_players())

    @property
    def design(self) -> Design:
        return self._design

    @property
    def round(self) -> int:
        return _state(self._timeline.current).round

    @property
    def scores(self) -> dict[str, int]:
        """Each player's points as they stand."""
        return dict(zip(self._names, _state(self._timeline.current).scores(), strict=True))

    @property
    def result(self) -> Outcome | None:
        """How the game ended, or None while it goes on."""
        if not self.over:
            return None
        result = self._timeline.state.result()
        winner = winner_name(self._design, result)
        said = f"{verdict(self._design, result)} {self._score()}"
        return Outcome(winner, self.scores, result.ending, result.timeout, said)

    @property
    def log(self) -> Log:
        """Every action so far, secret ones too, with what came of it."""
        return self._log(range(len(self._names)))

    def log_for(self, player: str | None = None) -> Log:
        """The log as a player may read it, or else an onlooker. It counts only what it lists."""
        return self._log([] if player is None else [self._index(player)])

    def _log(self, seats: Sequence[int]) -> Log:
        entries: list[Entry] = []
        for step in self._timeline.past():
            if step.parent is not None and step.action is not None:
                before = _state(step.parent)
                known = before.to_move in seats or len(seats) == len(self._names)
                text = step.text if known else before.announce(step.action)
                said = (text, tuple(step.lines), step.note)
                if text or step.lines:
                    entries.append(Entry(len(entries) + 1, before.round, "", before.phase(), *said))
        return Log(entries)

    def position(self) -> dict[str, Any]:
        """The table as plain data, secrets too. A scenario may expect any of these."""
        return match_file.facts_of(_state(self._timeline.current))

    def picture(self, player: str | None = None) -> Canvas:
        """The table as a player sees it, or else an onlooker."""
        seat = None if player is None else self._index(player)
        return _state(self._timeline.current).view(NOBODY if seat is None else seat).draw(seat)

    def play(self, action: str) -> Self:
        """Take one action. Words may be left out while only one fits."""
        self._timeline.play(str(action))
        return self

    def failures(self) -> list[Failure]:
        """The scenario's expectations that do not hold, on every branch."""
        return failures_of(self._timeline, match_file.misses)

    def _index(self, name: str) -> int:
        return look_up("player", str(name), {it: at for at, it in enumerate(self._names)})

    def _headline(self) -> str:
        now = f"Round {self.round}{self.phase and f': {self.phase}'}"
        return str(self.result or f"{now}. {self._score()}")

    def _score(self) -> str:
        between = " + " if together(self._design) else " to "
        return f"Score {between.join(map(str, self.scores.values()))}."

    def __repr__(self) -> str:
        return f"<Match of {self.design.name}, seed {self.seed}. {self._headline()}>"

    def __str__(self) -> str:
        facts = (f"{name}: {value}" for name, value in self.position().items())
        return "\n".join([self._headline(), *facts])

    def _repr_svg_(self) -> str:
        return self.picture().to_svg(self._headline())


def _state(step: Step) -> DesignState[Any]:
    assert isinstance(step.state, DesignState)
    return step.state
