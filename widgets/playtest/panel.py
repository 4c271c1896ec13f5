"""The Playtest tab, put together."""

import ipywidgets

from cityscape.playtest import Playtest
from cityscape.widgets.banner import Banner
from cityscape.widgets.model import Workbench
from cityscape.widgets.playtest.board import BoardView
from cityscape.widgets.playtest.chain import Chain
from cityscape.widgets.playtest.cities import Cities
from cityscape.widgets.playtest.dealer import DieOffer, NewGame
from cityscape.widgets.playtest.log import LogView
from cityscape.widgets.playtest.model import LineUp, Table
from cityscape.widgets.playtest.orders import Orders
from cityscape.widgets.playtest.pacer import Pacer
from cityscape.widgets.playtest.stepper import Standing, Stepper
from cityscape.widgets.style import box


class PlaytestPanel(ipywidgets.Box):  # type: ignore[misc]
    """The Cities on the left, the board over its options, and the die over the log."""

    def __init__(self, bench: Workbench, banner: Banner) -> None:
        self.table = table = Table(LineUp.opening(bench.rules))
        pacer = Pacer(table, banner)
        games = box(
            "cs-bar", NewGame(bench, table, banner).view, DieOffer(bench, table, banner).view
        )
        steps = box(
            "cs-bar",
            Stepper(table, banner, "cs-stepper").view,
            pacer.speed,
            Standing(table, banner, "cs-standing cs-grow").view,
            pacer,
        )
        middle = box(
            "cs-column",
            BoardView(table, banner, "cs-card cs-board").view,
            Orders(table, banner, "cs-card cs-orders").view,
        )
        right = box(
            "cs-column",
            Chain(table, banner, "cs-card cs-chain").view,
            LogView(table, banner, "cs-card cs-log").view,
        )
        children = [games, steps, Cities(table, banner).view, middle, right]
        super().__init__(children, _dom_classes=["cs-playtest"])

    @property
    def game(self) -> Playtest:
        """The game on the table. Assign a game to show it, or the same one again to redraw it."""
        return self.table.game

    @game.setter
    def game(self, game: Playtest) -> None:
        self.table.show(game)
