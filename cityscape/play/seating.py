"""Who starts where, so that a run of games is fair to every seat."""

from itertools import permutations


def turn_order(seats: int, index: int) -> tuple[int, ...]:
    """The seats of game ``index`` in playing order. A run cycles through every order."""
    orders = list(permutations(range(seats)))
    return orders[index % len(orders)]


def starting_ends(seats: int, index: int) -> tuple[int, ...]:
    """Which start each seat takes. Two seats swap ends after every second game."""
    return (1, 0) if seats == 2 and index // 2 % 2 else tuple(range(seats))
