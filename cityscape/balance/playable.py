"""What a run can be of: a ruleset of Cityscape, or another design."""

import os
from collections.abc import Sequence
from typing import Any

from cityscape.cardtext import custom
from cityscape.engine.game import EVERY_PAIRING, Cityscape, Teams
from cityscape.errors import CityscapeError
from cityscape.games import catalogue
from cityscape.games.design import Design
from cityscape.rules import Ruleset

Loaded = Ruleset | Design
Rules = Loaded | str | os.PathLike[str]


def load_rules(rules: Rules, like: Loaded | None = None) -> Loaded:
    """Given ``like``, it must be a variant of that same game."""
    another = isinstance(like, Design) and not isinstance(rules, Ruleset)
    loaded: Loaded
    if isinstance(rules, Design) or another or catalogue.is_design(rules):
        loaded = Design.load(rules)  # type: ignore[arg-type]
    else:
        loaded = Ruleset.load(rules)
    if like is not None and game_name(loaded) != game_name(like):
        raise CityscapeError(
            f"Compare {game_name(like)} with a variant of itself, not with {game_name(loaded)}."
        )
    return loaded


def game_name(rules: Loaded) -> str:
    return rules.game if isinstance(rules, Design) else catalogue.CITYSCAPE


def ruleset_for(study: str, rules: Loaded) -> Ruleset:
    if isinstance(rules, Design):
        raise CityscapeError(f"{study} is about Cityscape's own pieces, and not {rules.game}'s.")
    return rules


def settings_of(rules: Loaded) -> dict[str, Any]:
    """Each setting by the name that ``change`` takes."""
    return rules.values() if isinstance(rules, Design) else dict(rules.settings)


def own_clauses(rules: Ruleset) -> list[str]:
    """The wordings of the user's own clauses that its cards use."""
    return rules._draft.own_clauses()


def game_of(
    rules: Loaded, teams: Teams | None, seats: int | None, forbid: Sequence[Sequence[str]] = ()
) -> Cityscape | Design:
    if isinstance(rules, Ruleset):
        custom.renew(own_clauses(rules))
        return Cityscape(rules, teams, seats, forbid=forbid)
    if teams not in (None, EVERY_PAIRING):
        raise CityscapeError(f"Only Cityscape has teams. Leave them out for {rules.game}.")
    if seats not in (None, rules.seats()):
        if "players" not in rules.values():
            raise CityscapeError(f"{rules.game} has {rules.seats()} seats. Name a bot for each.")
        rules = rules.change(players=seats)
    return rules.forbidding(forbid)
