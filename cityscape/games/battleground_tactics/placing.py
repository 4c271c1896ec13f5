"""What a player may place behind the screen, and what lifting the screen makes public."""

from collections import Counter

from cityscape.games.battleground_tactics.pieces import (
    NOWHERE,
    READY,
    Card,
    Move,
    Side,
    aims,
    put,
    units_of,
)
from cityscape.games.battleground_tactics.settings import ON_A_LANE, Settings
from cityscape.games.state import without


class Placing:
    """Every way to place each card, worked out once for a design."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.zones = range(2 * settings.lanes)
        self.aims = {
            name: [aims(unit, zone, settings.lanes) for zone in self.zones]
            for name, unit in settings.units.items()
        }
        self._units = {
            Card(name, health): [
                Move("unit", name, zone, health, facing)
                for zone in self.zones
                for facing in self.aims[name][zone]
            ]
            for name, unit in settings.units.items()
            for health in range(1, unit.health + 1)
        }
        places = {"call": [NOWHERE], **dict.fromkeys(ON_A_LANE, self.zones[::2])}
        self._items = {
            name: [Move("item", name, zone) for zone in places.get(item.effect, self.zones)]
            for name, item in settings.items.items()
        }

    def moves(self, side: Side) -> list[Move]:
        if len(side.plan) < len(side.stunned):
            # A stunned unit goes back to its zone before anything else, but it may turn.
            zone, card = side.stunned[len(side.plan)]
            return [move for move in self._units[card] if move.zone == zone]
        settings, taken = self._settings, units_of(side.plan)
        moves: list[Move] = []
        if len(taken) < settings.most_placed:
            for card in dict.fromkeys(side.reserve(settings)):
                moves += [move for move in self._units[card] if move.zone not in taken]
        enough = len(taken) >= settings.fewest_placed or not moves
        for name in dict.fromkeys(side.stock + side.called):
            if self.tokens_left(side, name):
                moves += self._item_moves(side, name)
        return [*moves, READY] if enough else moves

    def tokens_left(self, side: Side, name: str) -> int:
        held = (side.stock + side.called).count(name) * self._settings.items[name].tokens
        return held - sum(move.name == name for move in side.plan)

    def _item_moves(self, side: Side, name: str) -> list[Move]:
        items = self._settings.items
        item, laid = items[name], [move for move in side.plan if move.verb == "item"]
        if item.effect == "call" or (item.tokens > 1 and self._settings.tokens_share_zones):
            return self._items[name]
        if item.effect in ("cover", "mine"):
            lying = side.covers if item.effect == "cover" else side.mines
            full = {zone for zone in self.zones if lying[zone]}
            full |= {move.zone for move in laid if items[move.name].effect == item.effect}
        else:
            full = {move.zone for move in laid if move.name == name}
        return [move for move in self._items[name] if move.zone not in full]

    def revealed(self, side: Side) -> Side:
        """Cards that were public already count first, so that no more is told than was shown."""
        items = self._settings.items
        unseen, known, unplaced = side.unseen, list(side.known), list(side.known)
        for move in units_of(side.plan).values():
            if move.card in unplaced:
                unplaced.remove(move.card)
            else:
                unseen = without(unseen, move.name)
                known.append(move.card)
        stock, called, covers, mines = side.stock, side.called, side.covers, side.mines
        tokens: Counter[str] = Counter()
        for move in side.plan:
            if move.verb != "item":
                continue
            item = items[move.name]
            if tokens[move.name] % item.tokens == 0:
                if move.name in stock:
                    stock = without(stock, move.name)
                else:
                    called = without(called, move.name)
            tokens[move.name] += 1
            if item.effect == "cover":
                covers = put(covers, move.zone, Card(move.name, item.strength))
            elif item.effect == "mine":
                mines = put(mines, move.zone, move.name)
        # Sorted, since nobody saw in which order the cards went down.
        shown = tuple(sorted(side.plan, key=lambda move: (move.verb == "item", move.zone, move)))
        return Side(
            unseen, called, (), tuple(sorted(known)), side.dead, stock, covers, mines, (), shown
        )
