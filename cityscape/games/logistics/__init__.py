"""Logistics: units carry resources over a square grid, and build where they have piled them."""

from collections.abc import Mapping, Sequence

from cityscape.games import Design
from cityscape.games.logistics import goals, settings
from cityscape.games.logistics.board import Board
from cityscape.games.logistics.bots import Foreman
from cityscape.games.logistics.freight import Route
from cityscape.games.logistics.kit import Kit
from cityscape.games.logistics.state import LogisticsState
from cityscape.games.players import Tuned

__all__ = ["Logistics", "Route"]


class Logistics(Design):
    game = "logistics"
    about = (
        "Lay the world tile by tile, then choose a base. Players take turns to act with one unit "
        "or group. Leaving a tile and carrying a load both take power. Pile a cost on a tile, and "
        "a pedestrian next to it can build there."
    )
    Settings, State, Heuristic = settings.Settings, LogisticsState, Foreman
    endings = tuple(goals.ENDINGS.values())
    search = Tuned(budget=4, width=2, turns=2, trust=3)

    def prepare(self) -> None:
        assert isinstance(self.settings, settings.Settings)
        self.board = Board(Kit(self.settings))

    def figures(self) -> Mapping[str, str]:
        return {
            "Regions": "regions",
            "Largest region": "tiles",
            "Lone tiles": "tiles",
            "Gatherers": "buildings",
            "Captures": "captures",
        }

    def traits(self) -> Sequence[str]:
        return list(self.board.kit.kinds)
