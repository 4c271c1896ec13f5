"""Who starts where, so that a run of games is fair to every seat."""

from functools import cache
from itertools import permutations


@cache
def _orders(seats: int) -> list[tuple[int, ...]]:
    return list(permutations(range(seats)))


def turn_order(seats: int, index: int) -> tuple[int, ...]:
    """The seats of game ``index`` in playing order. A run cycles through every order."""
    orders = _orders(seats)
    return orders[index % len(orders)]


def starting_ends(seats: int, index: int) -> tuple[int, ...]:
    """Which start each seat takes. Two seats swap ends after every second game."""
    return (1, 0) if seats == 2 and index // 2 % 2 else tuple(range(seats))
