"""Which Cities sit where in each game of a run. A City is its number in the ruleset."""

from itertools import combinations
from math import comb, factorial
from typing import Final, TypeAlias

from mypy_extensions import i64

from cityscape.errors import CityscapeError
from cityscape.play.luck import Luck

LineUp: TypeAlias = list[list[i64]]

MOST_PAIRINGS: Final = 100_000

# The part of a game's luck that deals its line-up.
_LINE_UP: Final = 1


class LineUps:
    def deal(self, luck: Luck) -> LineUp:
        raise NotImplementedError


class Fixed(LineUps):
    def __init__(self, teams: LineUp) -> None:
        self.teams = teams

    def deal(self, luck: Luck) -> LineUp:
        return self.teams


class AtRandom(LineUps):
    def __init__(self, cities: int, sizes: list[int]) -> None:
        self.deck: list[i64] = list(range(cities))
        self.sizes = sizes

    def deal(self, luck: Luck) -> LineUp:
        deck = self.deck.copy()
        luck.deal(_LINE_UP).shuffle(deck)
        return [[deck.pop() for _ in range(size)] for size in self.sizes]


class InTurn(LineUps):
    """Each pairing once before any comes again. Luck decides who takes which seat."""

    def __init__(self, line_ups: list[LineUp]) -> None:
        self.line_ups = line_ups
        # A run that stops partway through them should not favour the first Cities.
        Luck(0).deal(_LINE_UP).shuffle(line_ups)

    def deal(self, luck: Luck) -> LineUp:
        rng = luck.deal(_LINE_UP)
        teams = [team.copy() for team in self.line_ups[luck.index % len(self.line_ups)]]
        rng.shuffle(teams)
        for team in teams:
            rng.shuffle(team)
        return teams


def pairings(cities: int, sizes: list[int]) -> list[LineUp]:
    """Every way to form the teams, which are all of one size, whatever their seats."""
    seats, size = len(sizes), sizes[0]
    count = 1
    for seat in range(seats):
        count *= comb(cities - seat * size, size)
    count //= factorial(seats)
    if count > MOST_PAIRINGS:
        raise CityscapeError(
            f"{cities} Cities make {count:,} pairings, and the limit is {MOST_PAIRINGS:,}. "
            "Deal the teams at random."
        )
    found: list[LineUp] = [[]]
    for _ in range(seats):
        grown: list[LineUp] = []
        for teams in found:
            taken = [city for team in teams for city in team]
            lowest = teams[-1][0] if teams else 0
            free = [city for city in range(int(lowest), cities) if city not in taken]
            grown += [[*teams, list(team)] for team in combinations(free, size)]
        found = grown
    return found
