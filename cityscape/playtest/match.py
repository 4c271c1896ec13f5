"""`Match`: one game of another design, with its file and what that may expect."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Self

from pydantic import Field

from cityscape.files.checking import DataError, check, fold_key, under
from cityscape.files.toml import Document, dumps, value_text
from cityscape.games import Canvas, Design, DesignState, catalogue
from cityscape.games.verdict import together, verdict, winner_name
from cityscape.names import fold, look_up, quote, unknown
from cityscape.play.protocol import NOBODY, OVER, State
from cityscape.play.script import Script, open_file, write_tree
from cityscape.play.shorthand import Dialect
from cityscape.play.timeline import Step, Timeline
from cityscape.playtest.expectations import (
    ACTIONS,
    GOING_ON,
    NO_WINNER,
    Failure,
    Misses,
    action_misses,
    failures_of,
)
from cityscape.playtest.game import Playtest
from cityscape.playtest.log import Log, LogEntry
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
        super().__init__(Timeline(self._design, checked_luck(seed, number)), _DesignDialect(), bots)

    @classmethod
    def _read(cls, document: Document, folder: Path) -> Self:
        with document.blamed():
            if (game := _other_game_in(document)) is None:
                raise DataError(
                    "This is a game of Cityscape: open it with Playtest, or in the Playtest tab. "
                    'A file of another design names it, as in game = "cities".'
                )
            with under("game"):
                design: Design = catalogue.class_of(game)()
            file = check(MatchFile, document.data)
            with under("settings"):
                # A saved table is whole, so that an entry which is shipped later stays out of it.
                whole = design.to_data() | file.settings
                design = type(design)(whole) if file.saved else design.change(file.settings)
            with under("forbid"):
                design = design.forbidding(file.forbid)
            return cls(design, seed=file.seed, number=file.number)._replay(file)

    def to_toml(self) -> str:
        """The whole game as a file: settings, players, every branch and the present step."""
        design, players = self._design, self._saved_players()
        keys = {"game": design.game, "players": players, "forbid": design.forbid or None}
        settings = dumps({"settings": design.to_data()}, depth=2)
        return write_tree(self, self._timeline, keys, settings)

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
        entries: list[LogEntry] = []
        for step in self._timeline.past():
            if step.parent is not None and step.action is not None:
                before = _state(step.parent)
                known = before.to_move in seats or len(seats) == len(self._names)
                text = step.text if known else before.announce(step.action)
                said = (text, tuple(step.lines), step.note)
                if text or step.lines:
                    entries.append(
                        LogEntry(len(entries) + 1, before.round, "", before.phase(), *said)
                    )
        return Log(entries)

    def position(self) -> dict[str, Any]:
        """The table as plain data, secrets too. A scenario may expect any of these."""
        return _facts(_state(self._timeline.current))

    def picture(self, player: str | None = None) -> Canvas:
        """The table as a player sees it, or else an onlooker."""
        seat = None if player is None else self._index(player)
        return _state(self._timeline.current).view(NOBODY if seat is None else seat).draw(seat)

    def failures(self) -> list[Failure]:
        """The scenario's expectations that do not hold, on every branch."""
        return failures_of(self._timeline, _misses)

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


class MatchFile(Script):
    settings: dict[str, Any] = Field(default={})
    forbid: list[list[str]] = Field(default=[])


def _facts(state: DesignState[Any]) -> dict[str, Any]:
    """As JSON has them, so that a tuple equals the list in a file."""
    facts: dict[str, Any] = json.loads(json.dumps(dict(state.facts()), default=str))
    return facts


def _all_facts(state: State) -> dict[str, Any]:
    assert isinstance(state, DesignState)
    over, name = state.to_move == OVER, state.design.player_name
    winner = ending = GOING_ON
    if over:
        result = state.result()
        winner = winner_name(state.design, result) or NO_WINNER
        ending = result.ending
    turn = name(state.to_move) if state.to_move >= 0 else "nobody"
    usual = {"round": state.round, "phase": state.phase(), "turn": turn, "over": over}
    ended = {"score": list(state.scores()), "winner": winner, "ending": ending}
    return usual | ended | _facts(state)


class _DesignDialect(Dialect):
    def expectation(self, state: State, expected: Mapping[str, Any]) -> Mapping[str, Any]:
        known = {fold_key(name): name for name in (*_all_facts(state), *ACTIONS)}
        read = {}
        for typed, value in expected.items():
            with under(typed):
                if (name := known.get(fold_key(typed))) is None:
                    raise unknown("expectation", typed, known.values())
                if name in ACTIONS and isinstance(value, str):
                    value = [value]
                texts = isinstance(value, list) and all(isinstance(it, str) for it in value)
                if name in ACTIONS and not texts:
                    raise DataError(f"{name} lists actions in quotes, not {quote(value)}.")
                try:
                    json.dumps(value, allow_nan=False)
                except (TypeError, ValueError):
                    raise DataError(f"{name} cannot be {quote(value)}.") from None
                read[name] = value
        return read


def _misses(state: State, expected: Mapping[str, Any]) -> Misses:
    facts = _all_facts(state)
    for name, value in expected.items():
        if name in ACTIONS:
            yield from action_misses(state, {name: value})
        elif fold(value_text(value)) != fold(value_text(facts[name])) and value != facts[name]:
            yield name, value_text(value), value_text(facts[name])


def _other_game_in(document: Document) -> str | None:
    """The design that a scenario names, as it is written there. None is Cityscape."""
    name = next((str(it) for key, it in document.data.items() if fold_key(key) == "game"), None)
    return None if fold_key(name) == catalogue.CITYSCAPE else name


def open_game(name_or_path: str | os.PathLike[str]) -> Playtest | Match:
    """A scenario or a saved game, whichever game it is of."""
    document, folder = open_file(name_or_path)
    kind = Playtest if _other_game_in(document) is None else Match
    return kind._read(document, folder)
