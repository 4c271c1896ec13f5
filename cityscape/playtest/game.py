"""`Playtest`: one game of Cityscape, for a notebook or the dashboard."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from numbers import Integral
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Self

from cityscape.bots.names import bot_name, make_bot
from cityscape.die import Die
from cityscape.engine.game import Cityscape, Teams
from cityscape.engine.translate import mount_die
from cityscape.errors import CityscapeError
from cityscape.names import either, fold, look_up, quote
from cityscape.play.luck import Luck
from cityscape.play.protocol import Bot
from cityscape.play.script import Heading
from cityscape.play.timeline import Step, Timeline, Unit, checked_text
from cityscape.playtest import people, positions, scenario, values
from cityscape.playtest.arranging import arranged, board_of, corrected
from cityscape.playtest.comparison import BranchComparison, compare_branches
from cityscape.playtest.danger import Danger
from cityscape.playtest.diagram import diagram
from cityscape.playtest.expectations import Failure, failures_of
from cityscape.playtest.hints import Hint, hint_for
from cityscape.playtest.log import Log, log_of
from cityscape.playtest.story import Story, story_of
from cityscape.playtest.summary import headline, initials
from cityscape.playtest.values import CityStatus, Outcome, state_at
from cityscape.rules import Ruleset
from cityscape.rules.files import write_atomically

if TYPE_CHECKING:
    import networkx as nx

PERSON = "person"

# A bot's name, a bot of your own, or "person" (None means that too).
Player = str | Bot | None
Stride = Unit | Literal["choice"]

_STRIDES: tuple[Stride, ...] = ("action", "choice", "phase", "turn", "game")


class Playtest(Heading):
    """A game to play by hand, by bots or by both, and to step through forwards and back.

    teams: one entry for each seat, such as ``["Ericston+Aeres", "Sangfroid+Nautingham"]``.
        The first plays first. Left out, the Cities are dealt by the seed.
    seed: decides the map and every roll.
    rules: a ``Ruleset``, a shipped ruleset's name or a file.
    bots: one bot's name for all the Cities, or one for each City named. People play the rest.
    dice: another starting die for each City named, as a ``Die`` or its notation.
    map: the regions as they lie, each as in ``"5 M 1 2 L 3 4"``. Left out, they are dealt.
    position: where to begin in place of the set-up, in the form that ``position()`` gives.
        Whatever it leaves out takes its default.
    number: which game of a run with this seed it is. That also decides who starts, and where.
    forbid: for each seat, the faces and actions that it does without, as in ``[["Upgrade"], []]``.
    """

    def __init__(
        self,
        teams: Teams | None = None,
        *,
        seed: int = 1,
        rules: Ruleset | str | Path = "rulebook",
        bots: Player | Mapping[str, Player] = None,
        dice: Mapping[str, Die | str] | None = None,
        map: Sequence[str] | None = None,
        position: Mapping[str, Any] | None = None,
        number: int = 0,
        forbid: Sequence[Sequence[str]] = (),
    ) -> None:
        if not isinstance(seed, Integral):
            raise CityscapeError(f"The seed must be a whole number, not {quote(seed)}.")
        if not isinstance(number, Integral) or int(number) < 0:
            raise CityscapeError(f"A game's number counts from 0, and cannot be {quote(number)}.")
        if dice is not None and not isinstance(dice, Mapping):
            raise CityscapeError("Say whose die it is, as in dice={'Sangfroid': die}.")
        self._game: Cityscape = Cityscape(rules, teams, dice=dice, forbid=forbid)
        luck = Luck(int(seed), int(number))
        board = None if map is None else board_of(self._game, map)
        # A file holds the position filled in, so that no default can change under it.
        self._opening: dict[str, Any] | None = None
        if position is None:
            start = self._game.start(luck, board)
        else:
            start, self._opening = arranged(self._game, self._game.lay_table(luck, board), position)
        self._timeline: Timeline = Timeline(self._game, luck, start)
        self._names: list[str] = [name for name, _ in self._timeline.players]
        self._players: dict[str, str] = dict.fromkeys(self._names, PERSON)
        self._shipped: dict[str, Bot] = {}
        for name, die in (dice or {}).items():
            self._index(name)
            if isinstance(die, Die):
                mount_die(self._game.design, die.sides)  # Refuses another ruleset's faces.
        chosen = bots if isinstance(bots, Mapping) else dict.fromkeys(self._names, bots)
        for name, player in chosen.items():
            self.set_player(name, player)

    @classmethod
    def load(cls, name_or_path: str | os.PathLike[str]) -> Self:
        """A shipped scenario by its name, or the scenario or saved game in a file."""
        return scenario.load(cls, name_or_path)

    @classmethod
    def from_toml(cls, text: str | bytes, source: str = "scenario.toml") -> Self:
        """As ``load``, for a file's contents. ``source`` names it in errors."""
        return scenario.from_toml(cls, text, source)

    @staticmethod
    def scenarios() -> dict[str, str]:
        """The title of each shipped scenario, by the name that ``load`` takes."""
        return dict(scenario.titles())

    def to_toml(self) -> str:
        """The whole game as a file: ruleset, map, players, every branch and the present step."""
        # A file cannot hold a user's own bot.
        players = {c: who if who in self._shipped else PERSON for c, who in self._players.items()}
        return scenario.to_toml(self, self._timeline, players, self._opening)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write ``to_toml()`` to a file, whole or not at all."""
        write_atomically(path, self.to_toml())

    @property
    def rules(self) -> Ruleset:
        return self._game.rules

    @property
    def seed(self) -> int:
        return self._timeline.luck.seed

    @property
    def players(self) -> dict[str, str]:
        """Who plays each City: a bot's name, or ``"person"``."""
        return dict(self._players)

    @property
    def round(self) -> int:
        """From 1. The set-up is round 0."""
        return state_at(self._timeline.current).position.round()

    @property
    def phase(self) -> str:
        """The phase that the next action belongs to."""
        return self._timeline.state.phase()

    @property
    def over(self) -> bool:
        return self._timeline.over

    @property
    def scores(self) -> dict[str, int]:
        """Each team's points as they stand."""
        return values.team_scores(state_at(self._timeline.current).position)

    @property
    def result(self) -> Outcome | None:
        """How the game ended, or None while it goes on."""
        position = state_at(self._timeline.current).position
        return values.outcome_of(position) if self.over else None

    @property
    def log(self) -> Log:
        """Every action so far, with what came of it."""
        return log_of(self._timeline.past())

    @property
    def map(self) -> list[str]:
        """The regions as they lie: each one's centre, then its ring clockwise from the east."""
        return positions.map_of(state_at(self._timeline.root).position.board)

    @property
    def branches(self) -> dict[str, Step]:
        """Each line of play by its name, with its last step."""
        return {branch.name: branch.end for branch in self._timeline.branches}

    @property
    def branch(self) -> str:
        """The name of the line that the game is on."""
        return self._timeline.branch.name

    def position(self) -> dict[str, Any]:
        """The table as plain data. A game made from it begins at the start of this phase."""
        return positions.position_of(state_at(self._timeline.current).position)

    def city(self, name: str) -> CityStatus:
        """A City's hex, Generator, Armor and die as they are now."""
        position = state_at(self._timeline.current).position
        return values.status_of(position, position.cities[self._index(name)], self.rules)

    def graph(self) -> nx.Graph[str]:
        """The hexes by name, joined where they touch.

        Each has ``terrain``, ``number``, ``region``, ``axial`` and ``pos``, and what lies on it:
        ``city`` and ``development`` (a City's name or None), ``die`` (pips or None) and ``track``.
        """
        return values.graph_of(state_at(self._timeline.current).position)

    def danger(self, city: str, at_least: int | None = None, *, rerolls: bool = True) -> Danger:
        """The exact chance that a City perishes, or takes ``at_least`` Damage, by its next turn.

        It is given for the City's hex and for each hex that it can Move to.
        """
        position = state_at(self._timeline.current).position
        return Danger(position, self._index(city), at_least, rerolls)

    def hint(self) -> Hint:
        """The search bot's move now, and the chance of winning after it."""
        state = self._timeline.state
        hint = hint_for(state, state.legal_actions(), self.seed)
        assert hint is not None
        return hint

    def story(self) -> Story:
        """Each City's Developments, Generator total, Damage and upgrades along the present line."""
        return story_of(self)

    def legal(self) -> list[str]:
        """The actions that ``play`` accepts now. Before a roll, they are its outcomes."""
        return self._timeline.legal()

    def play(self, action: str) -> Self:
        """Take one action. Words may be left out while only one fits: ``play("move to C4")``."""
        self._timeline.play(
            scenario.CityscapeDialect(self.rules).parse(self._timeline.state, str(action))
        )
        return self

    def correct(self, changes: Mapping[str, Any], note: str = "") -> Self:
        """Put the table as it really was, in a marked step. ``changes`` is part of a position.

        The turn goes on where it is, unless ``turn`` or ``phase`` is given.
        """
        note = checked_text("note", note)
        step = self._timeline.correct(*corrected(self._timeline, changes))
        step.note = note or step.note
        return self

    def annotate(self, text: str) -> Self:
        """Set the present step's note. Empty text removes it."""
        self._timeline.current.note = checked_text("note", text)
        return self

    def name_branch(self, name: str) -> Self:
        """Rename the line that the game is on."""
        self._timeline.rename(self._timeline.branch, name)
        return self

    def go_to(self, step: int | None = None, branch: str | None = None) -> Self:
        """Go to a step by its number in the log, or to the end, of this branch or the one named."""
        timeline = self._timeline
        timeline.visit(timeline.branch if branch is None else timeline.find_branch(branch), step)
        return self

    def compare(self, a: str, b: str) -> BranchComparison:
        """Two branches side by side: where they part, and how each ends."""
        find = self._timeline.find_branch
        return compare_branches(find(a), find(b), self.rules)

    def failures(self) -> list[Failure]:
        """The scenario's expectations that do not hold, on every branch."""
        return failures_of(self._timeline)

    def forward(self, unit: Stride = "action", *, stand_in: str | Bot | None = None) -> Self:
        """Play to the end of the ``action``, ``phase``, ``turn`` or ``game``.

        Steps that were taken back are replayed. It stops early where a person must choose, unless
        the bot ``stand_in`` chooses for them. ``"choice"`` plays just up to that point.
        """
        timeline, stride = self._timeline, _read_stride(unit)
        if stride == "choice":
            while people.step_unattended(timeline):
                pass
            return self
        if not timeline.forward(stride, self._bot(stand_in)) and not self.over:
            actions = people.peoples_actions(timeline, timeline.state)
            players = sorted({timeline.state.player(action) for action in actions})
            who = either(self._names[player] for player in players if player >= 0) or "A person"
            raise CityscapeError(
                f"{who} must choose. Play one of legal(), "
                f"or let a bot choose: forward({stride!r}, stand_in='heuristic')."
            )
        return self

    def back(self, unit: Stride = "action") -> Self:
        """Take back the latest ``action``, person's ``choice``, ``phase``, ``turn`` or ``game``."""
        timeline, stride = self._timeline, _read_stride(unit)
        if stride == "choice":
            timeline.go_to(people.last_choice(timeline) or timeline.current)
        else:
            timeline.back(stride)
        return self

    def set_player(self, city: str, player: Player) -> None:
        """From now on, a City is played by this bot, or by a ``"person"``."""
        index, bot = self._index(city), self._bot(player)
        if bot is not None and bot is not self._timeline.bots[index]:
            # Going forward should show the new bot's play, and not replay the old line.
            for step in self._timeline.line()[self._timeline.current.number :]:
                step.onward = None
        self._timeline.bots[index] = bot
        self._players[self._names[index]] = bot_name(player) if bot and player else PERSON

    def _bot(self, player: Player) -> Bot | None:
        if player is None or isinstance(player, Bot):
            return player
        if not isinstance(player, str):
            raise CityscapeError(
                f"{quote(player)} is no player. Give a bot's name, a Bot or 'person', "
                "or name the Cities: bots={'Aeres': 'heuristic'}."
            )
        if fold(player) == PERSON:
            return None
        # Allies with the same bot share one, so that it plans for both.
        return self._shipped.setdefault(bot_name(player), make_bot(player))

    def _index(self, city: str) -> int:
        name = self.rules.city(str(city)).name
        if name not in self._names:
            raise CityscapeError(f"{name} is not in this game. Choose {either(self._names)}.")
        return self._names.index(name)

    def __repr__(self) -> str:
        now = headline(state_at(self._timeline.current))
        return f"<Playtest of {' vs '.join(self.scores)}, seed {self.seed}. {now}>"

    def __str__(self) -> str:
        return diagram(state_at(self._timeline.current))

    def _repr_svg_(self) -> str:
        from cityscape.draw.table import table_svg

        state = state_at(self._timeline.current)
        return table_svg(state.position, initials(state.position), headline(state))


def _read_stride(unit: str) -> Stride:
    return look_up("unit", str(unit), {stride: stride for stride in _STRIDES})


def timeline_of(game: Playtest) -> Timeline:
    """The steps behind a game, for the workbench's own panels."""
    return game._timeline
