"""What every run of a study shares."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cityscape.balance.plan import Plan
from cityscape.balance.runs import Run
from cityscape.bots.names import bot_name
from cityscape.engine.game import Cityscape, Teams
from cityscape.play.protocol import Bot
from cityscape.rules import Ruleset

Bots = str | Bot | Sequence[str | Bot]


@dataclass(frozen=True)
class Setup:
    rules: Ruleset
    bots: tuple[str | Bot, ...]
    teams: Teams | None
    seed: int
    jobs: int | None
    cluster: Any
    folder: Path | None

    @property
    def bot_names(self) -> str:
        names = [bot_name(bot) for bot in self.bots]
        return names[0] if len(set(names)) == 1 else " vs ".join(names)

    @property
    def every_pairing(self) -> bool:
        return isinstance(self.teams, str) and self.teams.strip().lower() == "all"

    @property
    def line_up(self) -> Teams | None:
        return None if self.every_pairing else self.teams

    @property
    def seats(self) -> int:
        if self.line_up is None and len(self.bots) > 1:
            return len(self.bots)
        return Cityscape(self.rules, self.line_up).seats()

    def run(self, games: int, forbid: Mapping[int, Sequence[str]] | None = None) -> Run:
        bots = self.bots[0] if len(self.bots) == 1 else self.bots
        plan = Plan(self.rules, teams=self.teams, bots=bots, seed=self.seed, forbid=forbid or {})
        folder = None
        if self.folder is not None:
            # Named by what is played, so that studies which need the same games share them.
            what = [self.rules.to_data(), self.teams, self.bot_names, self.seed, forbid or {}]
            folder = self.folder / hashlib.sha256(json.dumps(what).encode()).hexdigest()[:12]
        return Run(plan, games, jobs=self.jobs, cluster=self.cluster, folder=folder)


def listed(bots: Bots) -> tuple[str | Bot, ...]:
    return tuple(bots) if isinstance(bots, list | tuple) else (bots,)  # type: ignore[return-value]
