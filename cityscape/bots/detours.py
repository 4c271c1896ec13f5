"""Where to go with a move from a face, when the City Phase is still to come."""

from mypy_extensions import i64

from cityscape.bots.rolls import best_hit
from cityscape.bots.worth import Prices
from cityscape.effects.parts.tasks import ClauseTask
from cityscape.table.grid import Hex
from cityscape.table.position import City


def _ending_worth(prices: Prices, city: City, place: Hex, in_hand: i64) -> i64:
    """Ending the turn on a hex, having passed a tile worth ``in_hand``. It Develops the better."""
    position, style = prices.position, prices.style
    tile = prices.of_tile(city, place)
    return (
        max(tile, in_hand)
        + (tile * style.next_turn // 100 if in_hand >= tile else 0)
        + prices.of_pickup(city, position.pips[place])
        + prices.of_ground(city, place)
        - style.central * position.grid.remoteness[place] // 4
    )


def detour_worth(prices: Prices, city: City, move: ClauseTask, place: Hex) -> i64:
    """What the rest of the face, the next side and the City Phase can make of a hex."""
    position = prices.position
    tile = prices.of_tile(city, place)
    worth: i64 = 0
    dug = False
    task = move.then
    while task is not None:
        if task.profile.digs:
            worth += prices.of_pickup(city, position.pips[place])
            dug = True
        if task.profile.develops:
            worth += tile
            tile = 0
        task = task.then
    best = _ending_worth(prices, city, place, 0) - (worth if dug else 0)
    for beside in position.board.neighbours[place]:
        if position.can_enter(city, beside):
            other = position.city_at(beside)
            if other is None or other is city:
                best = max(best, _ending_worth(prices, city, beside, tile))
    hit: i64 = 0
    for mount in city.sides:
        if city.waits_for(mount.side):
            value = best_hit(prices, city, mount, place)
            hit = value if hit == 0 else max(hit, value)
    if position.rules.lively:
        # Its City Phase Move can still take it away, but not from what the way here costs.
        worth += min(i64(0), prices.of_ground(city, place)) // 2
    return worth + best + hit
