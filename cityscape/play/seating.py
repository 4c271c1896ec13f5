"""Who starts where, so that a run of games is fair to every seat."""

from itertools import permutations
from typing import Final

MOST_SEATS: Final = 6

_ORDERS: Final = [list(permutations(range(seats))) for seats in range(MOST_SEATS + 1)]


def turn_order(seats: int, index: int) -> tuple[int, ...]:
    """The seats of game ``index`` in playing order. A run cycles through every order."""
    orders = _ORDERS[seats]
    return orders[index % len(orders)]


def starting_ends(seats: int, index: int) -> tuple[int, ...]:
    """Which start each seat takes. Two seats swap ends after every second game."""
    return _ORDERS[seats][index // 2 % 2 if seats == 2 else 0]
