"""Who has won."""

from mypy_extensions import i64

from cityscape.play.protocol import NOBODY, Result
from cityscape.table.position import TIME_OUT, City, Position


def points(position: Position, city: City, perished: bool) -> i64:
    """What a City's Developments count for, if it has perished or not."""
    rule = position.rules.settings.perished_score if perished else "full"
    if rule == "full":
        return city.developments
    return (city.developments + (1 if rule == "half up" else 0)) // 2


def scores(position: Position) -> list[int]:
    """Each seat's points as they stand."""
    totals = [0] * len(position.order)
    for city in position.cities:
        totals[city.seat] += points(position, city, city.perished)
    return totals


def result_of(position: Position) -> Result:
    """Most Developments wins, and equal scores are a draw. Nobody wins a time-out."""
    totals = scores(position)
    if position.ending == TIME_OUT:
        return Result(NOBODY, totals, position.ending, timeout=True)
    seats = list(range(len(totals)))
    if position.rules.settings.own_turn_death_loses and any(
        city.perished for city in position.movers()
    ):
        seats.remove(position.seat)
    best = max([totals[seat] for seat in seats])
    leaders = [seat for seat in seats if totals[seat] == best]
    return Result(leaders[0] if len(leaders) == 1 else NOBODY, totals, position.ending)
