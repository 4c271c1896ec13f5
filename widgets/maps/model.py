"""What the Maps tab is looking at."""

import traitlets

from cityscape.board.maps import Maps
from cityscape.rules import Ruleset
from cityscape.widgets.model import Workbench


class MapChoice(traitlets.HasTraits):
    """The bench's ``maps`` for a number of ``seats``, and the ``seed`` of the map on show.

    ``maps`` changes only when the deals would, so editing a face leaves a run alone.
    """

    seats = traitlets.Int(2)
    moves = traitlets.Int(4)
    seed = traitlets.Int(1)
    view = traitlets.Unicode("chokepoints")
    maps = traitlets.Instance(Maps)

    def __init__(self, bench: Workbench) -> None:
        super().__init__(seats=bench.rules.settings.seats)
        self.bench = bench
        self.maps = self._maps(bench.rules)

    def _maps(self, rules: Ruleset) -> Maps:
        return Maps(rules, seats=self.seats, moves=self.moves)

    def follow(self, _change: object = None) -> None:
        maps = self._maps(self.bench.rules)
        if maps._dealer != self.maps._dealer:
            self.maps = maps

    def edit(self, rules: Ruleset) -> None:
        """Put an edit on the bench, unless no connected map can be dealt from it."""
        maps = self._maps(rules)
        maps._dealer.deal(self.seed)
        self.bench.use_rules(rules)
