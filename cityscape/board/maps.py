"""`Maps`: the maps that a ruleset deals, one at a time or by the thousand."""

from os import PathLike

from cityscape.board.dealer import MapDealer
from cityscape.board.deals import Deals
from cityscape.board.editing import habits, use_layout
from cityscape.board.figures import Gauge
from cityscape.board.report import MapReport
from cityscape.names import literally, whole
from cityscape.rules import Layout, Ruleset

MOST_DEALS = 100_000
MOST_MOVES = 20
MOST_SEED = 2**63


class Maps:
    """The maps of a ruleset's regions on one of its layouts.

    rules: a ``Ruleset``, a shipped ruleset's name or a file.
    layout, seats: by default, those that the ruleset's games use.
    moves: access is counted within 1 move, 2 moves, and so on up to this.
    """

    def __init__(
        self,
        rules: Ruleset | str | PathLike[str] = "rulebook",
        layout: str | None = None,
        *,
        seats: int | None = None,
        moves: int = 4,
    ) -> None:
        rules = Ruleset.load(rules)
        self.seats = whole("seats", rules.settings.seats if seats is None else seats, 2, 3)
        self.rules = rules if layout is None else use_layout(rules, layout, self.seats)
        moves = whole("moves", moves, 1, MOST_MOVES)
        self._dealer = MapDealer(
            rules.regions, self.rules._layout_for(self.seats), self.seats, moves, rules._terrain
        )

    @property
    def layout(self) -> Layout:
        """The layout that the regions are dealt on."""
        return self._dealer.layout

    @property
    def warnings(self) -> list[str]:
        """Where the regions depart from the rulebook's habits. They are dealt all the same."""
        return habits(self.rules)

    def one(self, seed: int = 1) -> MapReport:
        """The map that ``Playtest(seed=seed, rules=maps.rules)`` is played on."""
        seed = whole("The seed", seed, -MOST_SEED, MOST_SEED)
        return MapReport(self._dealer, seed, *self._dealer.deal(seed))

    def many(self, deals: int = 2000, seed: int = 1) -> Deals:
        """The maps of ``deals`` seeds, counting up from ``seed``."""
        deals = whole("The number of deals", deals, 1, MOST_DEALS)
        seed = whole("The seed", seed, -MOST_SEED, MOST_SEED)
        measure = Gauge(self._dealer).measure
        return Deals(self._dealer, [measure(seed + step) for step in range(deals)])

    def __repr__(self) -> str:
        regions = len(self.rules.regions)
        return f"<Maps: {regions} regions on the layout {self.layout.name!r}, {self.seats} seats>"

    def _repr_html_(self) -> str:
        from cityscape.board.drawing.maps import design_html

        return literally(design_html(self.rules, self.layout, self.seats, self.warnings))
