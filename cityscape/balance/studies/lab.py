"""`Balance`: the questions that can be put to a ruleset."""

import copy
import os
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from cityscape.balance.plan import Bots, listed
from cityscape.balance.playable import Rules, load_rules, playable
from cityscape.balance.studies.study import Setup, Study
from cityscape.balance.tuning.patch import Patch, find_patch
from cityscape.bots.names import usual_bot
from cityscape.engine.game import Teams
from cityscape.errors import CityscapeError
from cityscape.folder import user_path


class Balance:
    """Studies of one ruleset, or of another design, by bots.

    Each is played at once, unless ``play=False``.
    The ``bots`` are ``expert`` for Cityscape and ``heuristic`` for another design, unless named.
    ``teams`` is ``"all"`` for every pairing in turn, a line-up, or None to deal at random.
    With a ``folder``, games are kept there, and a study goes on from where it stopped.
    """

    if TYPE_CHECKING:
        # Each module of `kinds` adds its method.
        def __getattr__(self, kind: str) -> Callable[..., Any]: ...

    def __init__(
        self,
        rules: Rules = "rulebook",
        bots: Bots | None = None,
        teams: Teams | None = "all",
        seed: int = 0,
        jobs: int | None = None,
        cluster: Any = None,
        folder: str | os.PathLike[str] | None = None,
    ) -> None:
        kept = None if folder is None else user_path(folder)
        loaded = load_rules(rules)
        self._bots_named = bots is not None
        players = listed(usual_bot(loaded) if bots is None else bots, loaded)
        self._setup = Setup(loaded, players, teams, seed, jobs, cluster, kept)

    def _given(self, study: Study, play: bool) -> Study:
        return study.play() if play else study

    def patch(
        self, games: int = 2700, between: tuple[float, float] = (0.45, 0.55), most: int = 3
    ) -> Patch:
        """`tune`, with the goal that every City's win rate is ``between`` two bounds.

        It also leaves no win by dying, and under 1% time-outs. An answer is confirmed on four
        times the ``games``. ``heuristic`` plays, unless bots are named.
        """
        if self._setup.line_up is not None:
            raise CityscapeError("A patch balances all the Cities, so leave teams out.")
        playable(self._setup.rules).ruleset("A patch")
        lab = copy.copy(self)
        if not self._bots_named:
            lab._setup = replace(self._setup, bots=("heuristic",))
        return find_patch(lab.tune, games, between, most)

    def __repr__(self) -> str:
        setup = self._setup
        return f"<Balance of {setup.rules.name}: {setup.bot_names}, seed {setup.seed}>"
