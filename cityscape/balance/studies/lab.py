"""`Balance`: the questions that can be put to a ruleset."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, cast

from cityscape.balance.patching.search import Patch, Target, find_patch
from cityscape.balance.plan import Bots, listed
from cityscape.balance.playable import Loaded, Rules, load_rules, ruleset_for
from cityscape.balance.studies.kinds.box import Box
from cityscape.balance.studies.kinds.forbid import Forbid, Names
from cityscape.balance.studies.kinds.overview import Overview
from cityscape.balance.studies.kinds.playtests import Playtests
from cityscape.balance.studies.kinds.side_by_side import SideBySide
from cityscape.balance.studies.kinds.styles import Styles
from cityscape.balance.studies.kinds.sweep import Sweep
from cityscape.balance.studies.kinds.what_if import WhatIf
from cityscape.balance.studies.study import Setup, Study
from cityscape.bots.names import BOTS, SLOW_BOTS, STYLES, bots_of
from cityscape.engine.game import Teams
from cityscape.errors import CityscapeError
from cityscape.folder import user_path
from cityscape.play.protocol import Bot
from cityscape.playtest.records import PlaytestLog

if TYPE_CHECKING:
    from cityscape.balance.why.study import Why

GAMES = 1000


class Balance:
    """Studies of one ruleset, or of another design, by bots.

    Each is played at once, unless ``play=False``.
    ``teams`` is ``"all"`` for every pairing in turn, a line-up, or None to deal at random.
    With a ``folder``, games are kept there, and a study goes on from where it stopped.
    """

    def __init__(
        self,
        rules: Rules = "rulebook",
        bots: Bots = "heuristic",
        teams: Teams | None = "all",
        seed: int = 0,
        jobs: int | None = None,
        cluster: Any = None,
        folder: str | os.PathLike[str] | None = None,
    ) -> None:
        kept = None if folder is None else user_path(folder)
        loaded = load_rules(rules)
        self._setup = Setup(loaded, listed(bots, loaded), teams, seed, jobs, cluster, kept)

    def _given(self, study: Study, play: bool) -> Study:
        return study.play() if play else study

    def _variant(self, rules: Rules) -> Loaded:
        return load_rules(rules, like=self._setup.rules)

    def _other_side(self, other: Rules) -> Loaded:
        return self._variant(other)

    def overview(self, games: int = GAMES, *, play: bool = True) -> Study:
        """Cities, pairings, length, endings, comebacks, faces and abilities."""
        return self._given(Overview(self._setup, games), play)

    def what_if(
        self, other: Rules | None = None, games: int = GAMES, *, play: bool = True, **settings: Any
    ) -> Study:
        """What another ruleset changes, or other settings, on the same luck."""
        if other is None and not settings:
            raise CityscapeError("Give another ruleset, or a setting to change, as in dice_cap=5.")
        rules = self._setup.rules if other is None else self._other_side(other)
        return self._given(WhatIf(self._setup, games, rules.change(**settings)), play)

    def compare(
        self,
        rulesets: Mapping[str, Rules] | Sequence[Rules],
        games: int = GAMES,
        *,
        play: bool = True,
    ) -> Study:
        """Several rulesets on the same luck, each by its label or else its name."""
        if isinstance(rulesets, Mapping):
            named = {str(label): self._variant(rules) for label, rules in rulesets.items()}
        else:
            loaded = [*map(self._variant, rulesets if isinstance(rulesets, list | tuple) else [])]
            named = {rules.name: rules for rules in loaded}
            if not loaded or len(named) < len(loaded):
                raise CityscapeError(
                    "Give a list of differently named rulesets, or a dict of them."
                )
        return self._given(SideBySide(self._setup, games, named), play)

    def patch(
        self, games: int = 2700, between: tuple[float, float] = (0.45, 0.55), most: int = 3
    ) -> Patch:
        """The fewest small changes that bring every City's win rate ``between`` two bounds.

        It also leaves no win by dying, and under 1% time-outs. Confirm it with another seed.
        """
        if self._setup.line_up is not None:
            raise CityscapeError("A patch balances all the Cities, so leave teams out.")
        return find_patch(
            ruleset_for("A patch", self._setup.rules), self.compare, games, Target(*between), most
        )

    def why(
        self, name: str, games: int = GAMES, *, number: int | None = None, play: bool = True
    ) -> "Why":
        """A value's history and reason, and the results with it one lower and one higher.

        ``number`` picks one of several numbers on a card, counting from 1.
        """
        from cityscape.balance.why.study import Why  # It builds on this package.

        return cast(Why, self._given(Why(self._setup, games, name, number), play))

    def sweep(
        self, settings: Mapping[str, Iterable[object]], games: int = GAMES, *, play: bool = True
    ) -> Study:
        """The figures at each value of a setting, or each pair of values of two."""
        return self._given(Sweep(self._setup, games, settings), play)

    def forbid(
        self, names: Names, games: int = GAMES, *, seat: int | None = None, play: bool = True
    ) -> Study:
        """What each face or action is worth. A list among the names is forbidden together.

        Each side goes without in turn, unless ``seat`` picks one, counting from 0.
        """
        return self._given(Forbid(self._setup, games, names, seat), play)

    def styles(
        self, games: int = GAMES, bots: Sequence[str | Bot] | None = None, *, play: bool = True
    ) -> Study:
        """Each of these bots against each other one. By default, the styles or a design's own."""
        rules = self._setup.rules
        if bots is None:
            known = bots_of(rules)
            bots = STYLES if known is BOTS else [it for it in known if it not in SLOW_BOTS]
        return self._given(Styles(replace(self._setup, bots=listed(bots, rules)), games), play)

    def playtests(
        self,
        log: PlaytestLog | str | os.PathLike[str] | None = None,
        games: int = GAMES,
        *,
        play: bool = True,
    ) -> Study:
        """Each real playtest of a log, or of the designer's, among bot games of its line-up."""
        if not isinstance(log, PlaytestLog):
            if not isinstance(log, str | os.PathLike | None):
                raise CityscapeError("Give a PlaytestLog or its file, and then games=.")
            log = PlaytestLog.shipped() if log is None else PlaytestLog.load(log)
        return self._given(Playtests(self._setup, games, log), play)

    def box(self, games: int = GAMES, *, play: bool = True) -> Study:
        """How many faces, dice, tokens and tracks games use."""
        return self._given(Box(self._setup, games), play)

    def __repr__(self) -> str:
        setup = self._setup
        return f"<Balance of {setup.rules.name}: {setup.bot_names}, seed {setup.seed}>"
