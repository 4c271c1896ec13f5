"""`Balance`: the questions that can be put to a ruleset."""

import os
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from cityscape.balance.patching.search import Patch, find_patch
from cityscape.balance.plan import Bots, listed
from cityscape.balance.playable import Rules, load_rules, playable
from cityscape.balance.studies.study import Setup, Study
from cityscape.engine.game import Teams
from cityscape.errors import CityscapeError
from cityscape.folder import user_path


class Balance:
    """Studies of one ruleset, or of another design, by bots.

    Each is played at once, unless ``play=False``.
    ``teams`` is ``"all"`` for every pairing in turn, a line-up, or None to deal at random.
    With a ``folder``, games are kept there, and a study goes on from where it stopped.
    """

    if TYPE_CHECKING:
        # Each module of `kinds` adds its method.
        def __getattr__(self, kind: str) -> Callable[..., Any]: ...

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

    def patch(
        self, games: int = 2700, between: tuple[float, float] = (0.45, 0.55), most: int = 3
    ) -> Patch:
        """The fewest small changes that bring every City's win rate ``between`` two bounds.

        It also leaves no win by dying, and under 1% time-outs. Confirm it with another seed.
        """
        if self._setup.line_up is not None:
            raise CityscapeError("A patch balances all the Cities, so leave teams out.")
        rules = playable(self._setup.rules).ruleset("A patch")
        return find_patch(rules, self.compare, games, between, most)

    def __repr__(self) -> str:
        setup = self._setup
        return f"<Balance of {setup.rules.name}: {setup.bot_names}, seed {setup.seed}>"
