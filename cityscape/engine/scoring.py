"""Who has won."""

from mypy_extensions import i64

from cityscape.play.protocol import NOBODY, Result
from cityscape.table import generator, sides
from cityscape.table.position import TIME_OUT, City, Position
from cityscape.table.score import head_start, points, scores


def _count(tie_break: str, city: City, perished: bool) -> i64:
    if tie_break == "upgrades":
        return len(sides.listed(city.bought))
    if tie_break == "developments":
        return city.developments
    if tie_break == "rerolls":
        return city.rerolls
    if perished:
        return 0
    if tie_break == "pips":
        return generator.total(city.dice)
    if tie_break == "dice":
        return generator.count(city.dice)
    if tie_break == "armor":
        return city.armor
    assert tie_break == "survivors"
    return 1


def rank(position: Position, seat: i64, victim: City | None = None) -> list[int]:
    """A seat's score and then its tie-breaks, were ``victim`` to perish. The highest wins."""
    allies = [(it, it.perished or it is victim) for it in position.cities if it.seat == seat]
    found: list[int] = [head_start(position, seat)]
    for city, perished in allies:
        found[0] += points(position, city, perished)
    for tie_break in position.rules.tie_breaks:
        if tie_break == "later seat":
            found.append(position.order.index(seat))
        elif tie_break == "earlier seat":
            found.append(-position.order.index(seat))
        else:
            found.append(sum([int(_count(tie_break, it, perished)) for it, perished in allies]))
    return found


def _contenders(position: Position) -> list[int]:
    seats = list(range(len(position.order)))
    if position.rules.settings.own_turn_death_loses and any(
        city.perished for city in position.movers()
    ):
        seats.remove(position.seat)
    return seats


def result_of(position: Position) -> Result:
    """The highest score wins, then the tie-breaks, or it is a draw. Nobody wins a time-out."""
    totals = scores(position)
    if position.ending == TIME_OUT:
        return Result(NOBODY, totals, position.ending, timeout=True)
    ranks = {seat: rank(position, seat) for seat in _contenders(position)}
    best = max(ranks.values())
    leaders = [seat for seat in ranks if ranks[seat] == best]
    return Result(leaders[0] if len(leaders) == 1 else NOBODY, totals, position.ending)


def deciding_tie_break(position: Position) -> str:
    """The one that parted the winner from the next seat, or "" if none did."""
    ranks = sorted([rank(position, seat) for seat in _contenders(position)], reverse=True)
    if position.ending != TIME_OUT and len(ranks) > 1:
        for at, name in enumerate(["", *position.rules.tie_breaks]):
            if ranks[0][at] != ranks[1][at]:
                return name
    return ""
