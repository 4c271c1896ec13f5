"""Cityscape's part of the file of a scenario or a saved game: ruleset, teams, map and position."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from pydantic import Field

from cityscape.engine.setup import SET_UP
from cityscape.engine.state import CityscapeState
from cityscape.engine.turn import END_OF_TURN
from cityscape.files.checking import DataError, fold_key, known_keys, under
from cityscape.files.toml import Document, dumps, read_toml
from cityscape.games import catalogue
from cityscape.names import quote
from cityscape.play.protocol import State
from cityscape.play.script import FORMAT, Script, shipped
from cityscape.play.shorthand import Dialect
from cityscape.play.timeline import Step, Timeline
from cityscape.playtest.expectations import read_expectation
from cityscape.playtest.placing.arranging import correct
from cityscape.rules import Ruleset, loading
from cityscape.rules.schema import RulesetFile
from cityscape.table import actions

# Keys that people put at the top of a file, where the nearest spelling would mislead.
_MEANT = {
    "name": "Did you mean 'title'?",
    **dict.fromkeys(("note", "notes", "comment"), "Did you mean 'description'?"),
    **dict.fromkeys(("moves", "actions", "turns"), "Did you mean 'steps'?"),
    **dict.fromkeys(("turn", "round", "phase", "tracks", "dice"), "It belongs under [position]."),
    "cities": "Name the Cities in 'teams', and place them under [position].",
}


class ScenarioFile(Script):
    rules: str | dict[str, Any] = "rulebook"
    teams: list[str | list[str]] | str | None = None
    starting_dice: dict[str, str] = Field(default={})
    forbid: list[list[str]] = Field(default=[])
    map: list[str] | None = None
    position: dict[str, Any] | None = None


class CityscapeDialect(Dialect):
    def __init__(self, rules: Ruleset) -> None:
        self.rules = rules

    def alike(self, state: State, outcomes: Sequence[int]) -> bool:
        """Sides are alike when they hold one face, with no arrows to tell them apart."""
        assert isinstance(state, CityscapeState)
        if actions.verb_of(outcomes[0]) != actions.ROLL:
            return False
        sides = state.position.cities[actions.city_of(outcomes[0])].sides
        mounts = [sides[actions.first(outcome) - 1] for outcome in outcomes]
        return all(mount.face is mounts[0].face and not mount.arrows for mount in mounts)

    def between_turns(self, state: State) -> bool:
        return state.phase() in (SET_UP, END_OF_TURN)

    def correct(self, timeline: Timeline, changes: Mapping[str, Any]) -> Step:
        return correct(timeline, changes)

    def expectation(self, state: State, expected: Mapping[str, Any]) -> Mapping[str, Any]:
        assert isinstance(state, CityscapeState)
        return read_expectation(state.position, self.rules, expected)


@cache
def titles() -> Mapping[str, str]:
    return {name: read_toml(it, newest=FORMAT).data["title"] for name, it in shipped().items()}


def check_top(document: Document) -> None:
    """Faults that would otherwise show as mere unknown keys."""
    for key, value in document.data.items():
        if advice := _MEANT.get(fold_key(key)):
            raise DataError(f"Unknown key {quote(key)}. {advice}", (key,))
        if fold_key(key) == "game":
            with under(key):
                if fold_key(value) != catalogue.CITYSCAPE:
                    raise DataError(
                        f"This is a game of {catalogue.class_of(str(value)).game}: open it with "
                        "Match, or in the Other games tab."
                    )
        elif fold_key(key) in ("position", "expect", "players", "rules"):
            _refuse_strays(value, (key,))


def _refuse_strays(table: object, keys: tuple[str, ...]) -> None:
    if isinstance(table, dict) and len(keys) < 4:
        for key, value in table.items():
            if fold_key(key) in ("steps", "teams", "seed", "map") and not isinstance(value, dict):
                message = f"{key} belongs at the top of the file, above the first [table]."
                raise DataError(message, (*keys, key))
            if fold_key(key) not in ("faces", "layouts"):
                _refuse_strays(value, (*keys, key))


def read_rules(rules: str | dict[str, Any], folder: Path) -> Ruleset:
    """A ruleset's name or file, a whole ruleset, or changes to the one that they extend."""
    if isinstance(rules, str):
        return Ruleset.load(loading.locate(rules, folder))
    changes = known_keys(RulesetFile, rules)
    if "extends" not in changes and "regions" in changes and "cities" in changes:
        return Ruleset.from_data(changes)
    if "include" in changes:
        raise DataError("Only a ruleset's own file can include others.", ("include",))
    with under("extends"):
        base = read_rules(str(changes.pop("extends", "rulebook")), folder)
    return base._edited(changes)


def rules_text(rules: Ruleset) -> str:
    return _rules_text(rules, rules.name, rules.description, rules._written)


@lru_cache(maxsize=16)
def _rules_text(rules: Ruleset, *_keys: str) -> str:
    """Equal rulesets may differ in name, description and wording, so those key the cache too."""
    return dumps({"rules": rules.to_data(reasons=False)}, depth=2)
