"""The score as it stands."""

from mypy_extensions import i64

from cityscape.table.abilities import Trait
from cityscape.table.grid import Hex
from cityscape.table.position import City, Position


def tile_worth(position: Position, city: City, place: Hex) -> i64:
    """What a Development of the City's scores on a hex, or would."""
    total, bonuses = position.board.worth(place), position.board.grounds[place].bonuses
    if bonuses and position.board.grounds[place].developed:
        stands, city.hex = city.hex, place
        for bonus in bonuses:
            total = bonus.changed(total, bonus.counted.in_play(position, city, city))
        city.hex = stands
    if city.rules.unusual:
        total = max(city.rules.on_hex(Trait.TILE_WORTH, position, city, place), default=total)
        total += sum(city.rules.on_hex(Trait.TILE_BONUS, position, city, place))
    return max(i64(0), total)


def worth(position: Position, city: City) -> i64:
    """What a City's Developments score in full: 1 each, unless terrain or a card says otherwise."""
    total = city.developments
    if position.rules.rough:
        own = city.rules.has(Trait.TILE_WORTH) or city.rules.has(Trait.TILE_BONUS)
        for place in list(range(position.grid.size)) if own else position.board.extras:
            if position.owners[place] == city.index:
                total += tile_worth(position, city, place) - 1
        for _, modifier, _ in city.rules.changes:
            if modifier.trait is Trait.POINTS:
                total += modifier.size(position, city, None)
    return total


def points(position: Position, city: City, perished: bool) -> i64:
    """What a City's Developments count for, if it has perished or not."""
    rule = position.rules.settings.perished_score if perished else "full"
    if rule == "full":
        return worth(position, city)
    return (worth(position, city) + (1 if rule == "half up" else 0)) // 2


def head_start(position: Position, seat: i64) -> i64:
    """The points that a seat has for its place in the turn order, once that is known."""
    rules = position.rules
    if not rules.seat_points or (position.turn < 0 and rules.settings.draw_after_placing):
        return 0
    return rules.seat_points[position.order.index(seat)]


def scores(position: Position) -> list[int]:
    """Each seat's points as they stand."""
    totals: list[int] = [head_start(position, seat) for seat in range(len(position.order))]
    for city in position.cities:
        totals[city.seat] += points(position, city, city.perished)
    return totals
