"""`Playtest`: one game of Cityscape, for a notebook or the dashboard."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from cityscape.die import Die
from cityscape.engine.game import Cityscape, Teams
from cityscape.engine.translate import mount_die
from cityscape.errors import CityscapeError
from cityscape.files.toml import Document
from cityscape.play.timeline import Timeline, checked_text
from cityscape.playtest import values
from cityscape.playtest.comparison import BranchComparison, compare_branches
from cityscape.playtest.danger.by_hex import Danger
from cityscape.playtest.diagram import diagram
from cityscape.playtest.hints import Hint, hint_for
from cityscape.playtest.log import Log, log_of
from cityscape.playtest.placing import positions
from cityscape.playtest.placing.arranging import arranged, board_of
from cityscape.playtest.placing.correcting import corrected
from cityscape.playtest.saved import scenario
from cityscape.playtest.saved.expectations import Failure, failures_of
from cityscape.playtest.stepping import Player, Stepping, checked_luck
from cityscape.playtest.story import Story, story_of
from cityscape.playtest.summary import headline, initials
from cityscape.playtest.values import CityStatus, Outcome, state_at
from cityscape.rules import Ruleset

if TYPE_CHECKING:
    import networkx as nx


class Playtest(Stepping):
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
        luck = checked_luck(seed, number)
        if dice is not None and not isinstance(dice, Mapping):
            raise CityscapeError("Say whose die it is, as in dice={'Sangfroid': die}.")
        self._game: Cityscape = Cityscape(rules, teams, dice=dice, forbid=forbid)
        board = None if map is None else board_of(self._game, map)
        # A file holds the position filled in, so that no default can change under it.
        self._opening: dict[str, Any] | None = None
        if position is None:
            start = self._game.start(luck, board)
        else:
            start, self._opening = arranged(self._game, self._game.lay_table(luck, board), position)
        super().__init__(Timeline(self._game, luck, start), bots)
        for name, die in (dice or {}).items():
            self._index(name)
            if isinstance(die, Die):
                mount_die(self._game.table_rules, die.sides)  # Refuses another ruleset's faces.

    @classmethod
    def _read(cls, document: Document, folder: Path) -> Self:
        return scenario.read(cls, document, folder)

    @staticmethod
    def scenarios() -> dict[str, str]:
        """The title of each shipped scenario, by the name that ``load`` takes."""
        return dict(scenario.titles())

    def to_toml(self) -> str:
        """The whole game as a file: ruleset, map, players, every branch and the present step."""
        return scenario.to_toml(self, self._timeline, self._saved_players(), self._opening)

    @property
    def rules(self) -> Ruleset:
        return self._game.rules

    @property
    def round(self) -> int:
        """From 1. The set-up is round 0."""
        return state_at(self._timeline.current).position.round()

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

    def compare(self, a: str, b: str) -> BranchComparison:
        """Two branches side by side: where they part, and how each ends."""
        find = self._timeline.find_branch
        return compare_branches(find(a), find(b), self.rules)

    def failures(self) -> list[Failure]:
        """The scenario's expectations that do not hold, on every branch."""
        return failures_of(self._timeline)

    def _index(self, name: str) -> int:
        position = state_at(self._timeline.root).position
        return positions.find_city(position, str(name), self.rules).index

    def __repr__(self) -> str:
        now = headline(state_at(self._timeline.current))
        return f"<Playtest of {' vs '.join(self.scores)}, seed {self.seed}. {now}>"

    def __str__(self) -> str:
        return diagram(state_at(self._timeline.current))

    def _repr_svg_(self) -> str:
        from cityscape.board.drawing.table import table_svg

        state = state_at(self._timeline.current)
        return table_svg(state.position, initials(state.position), headline(state))
