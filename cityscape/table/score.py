"""The score as it stands."""

from mypy_extensions import i64

from cityscape.table.position import City, Position


def worth(position: Position, city: City) -> i64:
    """What a City's Developments score in full: 1 each, unless terrain says otherwise."""
    total = city.developments
    if position.rules.rough:
        for place, extra in position.board.extras.items():
            if position.owners[place] == city.index:
                total += extra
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
