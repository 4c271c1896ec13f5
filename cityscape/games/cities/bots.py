"""Bots of three strengths. None looks at another player's city, or at the tiles to come."""

from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter
from typing import cast

from cityscape.games import MoveBot
from cityscape.games.cities.appraisal import Appraisal, Foresight
from cityscape.games.cities.moves import Guide, Move, Place
from cityscape.games.cities.state import PLACE, CitiesState
from cityscape.play.luck import Rng

# A tourist is left alone unless guiding it gains something.
_BOTHER = 0.01


class Greedy(MoveBot[CitiesState]):
    """Takes the most points that this tile and one tourist give at once."""

    foresight = Foresight()

    def ratings(self, view: CitiesState, moves: Sequence[Move], rng: Rng) -> Sequence[float]:
        worth = Appraisal(view, self.foresight)
        if view.step == PLACE:
            places = groupby(cast(Sequence[Place], moves), itemgetter(0))
            return [it for place, turns in places for it in worth.place(place, list(turns))]
        return [worth.guide(move) - _BOTHER if isinstance(move, Guide) else 0 for move in moves]


class Novice(Greedy):
    """As greedy, but it tries the tile in only a few of the ways that it could go."""

    tries = 8

    def ratings(self, view: CitiesState, moves: Sequence[Move], rng: Rng) -> Sequence[float]:
        if view.step != PLACE:
            return super().ratings(view, moves, rng)
        tried = list(dict.fromkeys(moves[rng.below(len(moves))] for _ in range(self.tries)))
        rated = dict(zip(tried, super().ratings(view, tried, rng), strict=True))
        return [rated.get(move, -1) for move in moves]


class Planner(Greedy):
    """Also keeps zones and views open, and saves tourists for good spots."""

    foresight = Foresight(room=0.35, outlook=0.9, spare=0.5, reserve=6)
    # Without a whim, two of these would build the same city from the same tiles, and tie.
    whim = 0.4

    def ratings(self, view: CitiesState, moves: Sequence[Move], rng: Rng) -> Sequence[float]:
        ratings = super().ratings(view, moves, rng)
        if view.step != PLACE:
            return ratings
        close = max(ratings) - self.whim
        return [it + self.whim * rng.random() if it > close else it for it in ratings]
