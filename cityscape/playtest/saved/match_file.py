"""Another design's part of a scenario or a saved game: its settings, and what it may expect."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from pydantic import Field

from cityscape.files.checking import DataError, fold_key, under
from cityscape.files.toml import Document, dumps, value_text
from cityscape.games import Design, DesignState, catalogue
from cityscape.games.verdict import winner_name
from cityscape.names import fold, quote, unknown
from cityscape.play.protocol import OVER, State
from cityscape.play.script import Heading, Script
from cityscape.play.shorthand import Dialect
from cityscape.play.timeline import Timeline
from cityscape.play.tree import read_tree, write_tree
from cityscape.playtest.saved.expectations import (
    ACTIONS,
    GOING_ON,
    NO_WINNER,
    Misses,
    action_misses,
)

if TYPE_CHECKING:
    from cityscape.playtest.match import Match

M = TypeVar("M", bound="Match")


class MatchFile(Script):
    settings: dict[str, Any] = Field(default={})
    forbid: list[list[str]] = Field(default=[])


def facts_of(state: DesignState[Any]) -> dict[str, Any]:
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
    return usual | ended | facts_of(state)


class DesignDialect(Dialect):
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


def misses(state: State, expected: Mapping[str, Any]) -> Misses:
    facts = _all_facts(state)
    for name, value in expected.items():
        if name in ACTIONS:
            yield from action_misses(state, {name: value})
        elif fold(value_text(value)) != fold(value_text(facts[name])) and value != facts[name]:
            yield name, value_text(value), value_text(facts[name])


def other_game_in(document: Document) -> str | None:
    """The design that a scenario names, as it is written there. None is Cityscape."""
    name = next((str(it) for key, it in document.data.items() if fold_key(key) == "game"), None)
    return None if fold_key(name) == catalogue.CITYSCAPE else name


def read(kind: type[M], document: Document) -> M:
    if (game := other_game_in(document)) is None:
        with document.blamed():
            raise DataError(
                "This is a game of Cityscape: open it with Playtest, or in the Playtest tab. "
                'A file of another design names it, as in game = "cities".'
            )
    with document.blamed(), under("game"):
        design: Design = catalogue.class_of(game)()
    file = document.check(MatchFile)
    with document.blamed():
        with under("settings"):
            # A saved table is whole, so that an entry which is shipped later stays out of it.
            whole = design.to_data() | file.settings
            design = type(design)(whole) if file.saved else design.change(file.settings)
        with under("forbid"):
            design = design.forbidding(file.forbid)
        match = kind(design, seed=file.seed, number=file.number)
        for name, player in file.players.items():
            with under("players", name):
                match.set_player(name, player)
        read_tree(file, match, match._timeline, DesignDialect())
    return match


def to_toml(heading: Heading, timeline: Timeline, players: Mapping[str, str]) -> str:
    design = timeline.game
    assert isinstance(design, Design)
    keys = {"game": design.game, "players": players, "forbid": design.forbid or None}
    return write_tree(heading, timeline, keys, dumps({"settings": design.to_data()}, depth=2))
