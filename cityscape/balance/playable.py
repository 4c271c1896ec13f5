"""What a run can be of: a ruleset of Cityscape, or another design, behind one protocol."""

from __future__ import annotations

import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from cityscape.balance.gifts import Gifted
from cityscape.balance.rows import DesignRows, Rows
from cityscape.cardtext import custom
from cityscape.engine.game import EVERY_PAIRING, Cityscape, Teams
from cityscape.errors import CityscapeError
from cityscape.games import Design, catalogue
from cityscape.games.verdict import team_name, together
from cityscape.play.luck import Luck
from cityscape.play.protocol import Game
from cityscape.rules import Ruleset

if TYPE_CHECKING:
    import pandas as pd

    from cityscape.balance.plan import Plan
    from cityscape.balance.studies.measures import Measures
    from cityscape.playtest import Playtest
    from cityscape.playtest.match import Match

Loaded = Ruleset | Design
Rules = Loaded | str | os.PathLike[str]
Bans = Sequence[Sequence[str]]


class Playable(ABC):
    """What runs, studies and the book ask of either. Get one from `playable`.

    A worker needs neither pandas nor the playtest table, so those are imported when asked for.
    """

    rules: Loaded
    game_name: str
    load: Callable[[Any], Loaded]
    rows: Callable[[Plan], Rows | DesignRows]
    # Who wins or loses together, if all the seats do.
    team: str | None = None
    # The Cities that line-ups are dealt from, and the numbers of seats and of Cities in each.
    cities: Sequence[str] = ()
    seating: tuple[int, ...] = ()
    # Whether it comes from the ruleset of `check --rules`.
    checked = False

    @abstractmethod
    def settings(self) -> dict[str, Any]:
        """Each setting by the name that ``change`` takes."""

    @abstractmethod
    def has_own_code(self) -> bool:
        """Whether the user wrote the design, or a clause of its cards."""

    @abstractmethod
    def ruleset(self, study: str) -> Ruleset:
        """For a study of Cityscape's own pieces. Another design refuses it."""

    @abstractmethod
    def game(self, teams: Teams | None, seats: int | None, forbid: Bans = ()) -> Game: ...

    @abstractmethod
    def describe(self, game: Any) -> dict[str, object]:
        """All that a `game` of it plays, fit for JSON."""

    @abstractmethod
    def table(self, game: Any, seed: int, number: int) -> Playtest | Match:
        """One deal of a `game` of it, at its start."""

    @abstractmethod
    def measures(self, frame: pd.DataFrame) -> Measures: ...

    def line_up(self, game: Any) -> tuple[str, ...] | None:
        """Each seat's name, if every deal of a `game` of it has the same Cities."""
        return None

    def as_checked(self) -> Loaded:
        return self.rules


class _Checked(Ruleset):
    """The ruleset of ``check --rules``, or an edit of it, since an edit keeps its class."""


class _CityscapeRules(Playable):
    rules: Ruleset
    game_name = catalogue.CITYSCAPE

    def __init__(self, rules: Ruleset) -> None:
        self.rules, self.load, self.rows = rules, Ruleset.load, Rows
        self.cities, self.checked = list(rules.cities), isinstance(rules, _Checked)
        self.seating = rules.settings.seats, rules.settings.cities_per_seat

    def settings(self) -> dict[str, Any]:
        return dict(self.rules.settings)

    def _own_clauses(self) -> list[str]:
        return list(self.rules._data().get("clauses", ()))

    def has_own_code(self) -> bool:
        return bool(self._own_clauses())

    def ruleset(self, study: str) -> Ruleset:
        return self.rules

    def game(self, teams: Teams | None, seats: int | None, forbid: Bans = ()) -> Game:
        custom.renew(self._own_clauses())
        return Cityscape(self.rules, teams, seats, forbid=forbid)

    def describe(self, game: Cityscape) -> dict[str, object]:
        return {
            "rules": game.rules._as_played(),
            "teams": "all" if game.every_pairing else game.teams,
            "dice": game.dice,
            "forbid": game.forbid,
            **({"gifts": game.gifts} if isinstance(game, Gifted) else {}),
        }

    def table(self, game: Cityscape, seed: int, number: int) -> Playtest:
        from cityscape.playtest import Playtest

        players = game.players(game.start(Luck(seed, number)))
        teams = [[name for name, at in players if at == seat] for seat in range(game.seats())]
        dice = game.dice_in(Luck(seed, number)) if isinstance(game, Gifted) else game.dice
        return Playtest(
            teams, seed=seed, rules=game.rules, dice=dice, number=number, forbid=game.forbid
        )

    def measures(self, frame: pd.DataFrame) -> Measures:
        from cityscape.balance.studies.cityscape_measures import Games

        return Games(frame, self.rules)

    def line_up(self, game: Cityscape) -> tuple[str, ...] | None:
        return None if game.teams is None else tuple("+".join(team) for team in game.teams)

    def as_checked(self) -> Ruleset:
        return _Checked.from_data(self.rules.to_data())


class _OtherDesign(Playable):
    rules: Design

    def __init__(self, design: Design) -> None:
        self.rules, self.load, self.rows = design, Design.load, DesignRows
        self.game_name, self.team = design.game, team_name(design) if together(design) else None

    def settings(self) -> dict[str, Any]:
        return self.rules.values()

    def has_own_code(self) -> bool:
        return not type(self.rules).__module__.startswith("cityscape.")

    def ruleset(self, study: str) -> Ruleset:
        name = self.game_name
        raise CityscapeError(f"{study} is about Cityscape's own pieces, and not {name}'s.")

    def game(self, teams: Teams | None, seats: int | None, forbid: Bans = ()) -> Game:
        design, name = self.rules, self.game_name
        if teams not in (None, EVERY_PAIRING):
            raise CityscapeError(f"Only Cityscape has teams. Leave them out for {name}.")
        if seats not in (None, design.seats()):
            if "players" not in design.values():
                raise CityscapeError(f"{name} has {design.seats()} seats. Name a bot for each.")
            design = design.change(players=seats)
        return design.forbidding(forbid)

    def describe(self, game: Design) -> dict[str, object]:
        settings = game.to_data()
        return {
            "game": game.game,
            "settings": settings,
            "forbid": game.forbid,
            "search": game.search,
        }

    def table(self, game: Design, seed: int, number: int) -> Match:
        from cityscape.playtest.match import Match

        return Match(game, seed=seed, number=number)

    def measures(self, frame: pd.DataFrame) -> Measures:
        from cityscape.balance.studies.design_measures import DesignGames

        return DesignGames(frame, self.rules)


def playable(rules: Loaded | Game) -> Playable:
    """The one place that tells them apart. It takes rules, or a game that was made of them."""
    if isinstance(rules, Design):
        return _OtherDesign(rules)
    return _CityscapeRules(getattr(rules, "rules", rules))  # type: ignore[arg-type]


def load_rules(rules: Rules, like: Loaded | None = None) -> Loaded:
    """Given ``like``, it must be a variant of that same game."""
    if not isinstance(rules, Loaded):
        usual = Ruleset.load if like is None else playable(like).load
        rules = Design.load(rules) if catalogue.is_design(rules) else usual(rules)
    wanted, found = (playable(it).game_name for it in (rules if like is None else like, rules))
    if wanted != found:
        raise CityscapeError(f"Compare {wanted} with a variant of itself, not with {found}.")
    return rules
