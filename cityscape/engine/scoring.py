"""Who has won."""

from cityscape.play.protocol import NOBODY, Result
from cityscape.table.position import TIME_OUT, Position
from cityscape.table.score import scores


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
