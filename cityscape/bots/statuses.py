"""What the statuses on the table, and the uses that are spent, are worth to a seat."""

from typing import Final

from mypy_extensions import i64

from cityscape.bots.worth import Prices
from cityscape.effects.parts.rates import IN_COUNCIL, IN_DEFENSE, MOST_TURNS
from cityscape.table.abilities import When
from cityscape.table.memory import FOR_EVER, USED, Status
from cityscape.table.position import City, Position

# A use that comes once in a game is worth more for each round that is left, up to this many.
_PATIENCE: Final = 5


def _turns(position: Position, holder: City, status: Status, own: bool) -> i64:
    """The coming turns in which it holds: those of its holder, or the others."""
    seats: i64 = len(position.order)
    found: i64 = 0
    last = min(status.last, position.turn + MOST_TURNS * seats)
    for turn in range(max(status.first, position.turn + 1), last + 1):
        found += i64((position.order[turn % seats] == holder.seat) == own)
    return found if own else (found + seats - 2) // (seats - 1)


def _halves(position: Position, holder: City, status: Status) -> i64:
    """Twice the number of times that it is likely to act."""
    power = status.power
    now = status.first <= position.turn and holder.seat == position.seat
    own = 2 * _turns(position, holder, status, True)
    if power.modifier is None:
        if power.when is When.START_OF_TURN or power.when is When.END_OF_TURN:
            return own + 2 * i64(now and power.when is When.END_OF_TURN)
        return max(own // 2, _turns(position, holder, status, False), i64(now))
    if power.modifier.trait in IN_DEFENSE:
        attacked = status.first <= position.turn and not now
        return 2 * _turns(position, holder, status, False) + i64(attacked)
    if power.modifier.trait in IN_COUNCIL:
        return own + 2 * i64(now and (holder.waiting != 0 or not holder.has_used_a_side()))
    return own + i64(now)


def _status_worth(prices: Prices, holder: City, status: Status) -> i64:
    """A modifier's to its holder, and a trigger's to the City that gave it."""
    position, power = prices.position, status.power
    if status.stage == USED:
        kept = prices.style.keep * min(prices.rounds, i64(_PATIENCE))
        return -kept if status.last == FOR_EVER else 0
    halves = min(_halves(position, holder, status), 2 if power.once else 2 * prices.rounds + 2)
    if power.modifier is not None:
        return prices.rates(holder).of_change(power.modifier.trait, status.amount) * halves // 2
    assert power.task is not None
    return power.task.worth(prices.rates(position.cities[status.source])) * halves // 2


def statuses_worth(prices: Prices, seat: i64) -> i64:
    position = prices.position
    total: i64 = 0
    for holder in position.cities:
        for number, status in enumerate(holder.statuses):
            worth = _status_worth(prices, holder, status)
            owner = position.cities[status.source]
            if status.power.modifier is not None:
                # A second of the same modifier adds less than the first.
                alike = [it for it in holder.statuses[:number] if it.power is status.power]
                owner, worth = holder, worth // (1 + len(alike)) ** 2
            total += worth if owner.seat == seat else -worth // (len(position.order) - 1)
    return total
