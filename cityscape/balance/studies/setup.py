"""What every run of a study shares."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cityscape.balance.plan import Plan
from cityscape.balance.playable import Loaded, game_of
from cityscape.balance.runs import Run
from cityscape.balance.workers import Workers
from cityscape.bots.names import label
from cityscape.engine.game import Teams
from cityscape.errors import CityscapeError
from cityscape.names import either
from cityscape.play.protocol import Bot


@dataclass(frozen=True)
class Setup:
    rules: Loaded
    bots: tuple[str | Bot, ...]
    teams: Teams | None
    seed: int
    jobs: int | None
    cluster: Any
    folder: Path | None

    @property
    def bot_names(self) -> str:
        names = [label(bot) for bot in self.bots]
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
        return game_of(self.rules, self.line_up, None).seats()

    def run(
        self, games: int, workers: Workers, forbid: Mapping[int, Sequence[str]] | None = None
    ) -> Run:
        seats, forbid = self.seats, forbid or {}
        if not all(seat in range(seats) for seat in forbid):
            raise CityscapeError(f"The seats are 0 to {seats - 1}, not {either(forbid)}.")
        bans = [list(forbid.get(seat, ())) for seat in range(seats)]
        game = game_of(self.rules, self.teams, seats, bans)
        return Run(Plan.of(game, self.bots, self.seed), games, workers, self.folder)
