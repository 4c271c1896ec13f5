"""Bots for any design: one that rates moves, and the guide that lets the search bot play."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from cityscape.bots.search import Guide, outcome_sign
from cityscape.games.state import DesignState
from cityscape.play.loop import ask, roll
from cityscape.play.luck import Luck, Rng
from cityscape.play.protocol import CHANCE, OVER, Bot, State

View = TypeVar("View", bound=DesignState[Any])

_WIN = 100


class MoveBot(Bot, Generic[View]):
    """Plays the move that it rates highest. As it stands, it looks one move ahead.

    Write `rate`, or `ratings` to share work between moves. Neither may change the view.
    """

    def rate(self, view: View, move: Any, rng: Rng) -> float:
        seat, state = view.to_move, view.sample(rng)
        state.make(move)
        return worth(state, seat)

    def ratings(self, view: View, moves: Sequence[Any], rng: Rng) -> Sequence[float]:
        """One for each of ``moves``, which may be only some of the legal ones."""
        return [self.rate(view, move, rng) for move in moves]

    def _rated(self, view: Any, actions: list[int], rng: Rng) -> Sequence[float]:
        moves = view.legal_moves()
        return self.ratings(view, [moves[action] for action in actions], rng)

    def choose(self, view: State, actions: list[int], rng: Rng) -> int:
        ratings = self._rated(view, actions, rng)
        best = max(ratings)
        return rng.choice([a for a, it in zip(actions, ratings, strict=True) if it == best])

    def only_looks(self) -> bool:
        """A user's bot is not taken at its word."""
        return type(self).__module__.startswith("cityscape.")


def worth(state: DesignState[Any], seat: int) -> float:
    if state.to_move == OVER:
        return float(outcome_sign(state.result(), seat))
    return state.promise(seat)


class Search(NamedTuple):
    """How the search bot spends its effort on a design."""

    budget: int = 150  # imagined steps for each move that it weighs
    width: int = 4  # the heuristic bot's best moves, which are all that it weighs
    turns: int | None = None  # how far it imagines; None is to the end
    trust: int = 5  # hundredths of a win by which a move must beat the heuristic bot's


class DesignGuide(Guide):
    """Imagines the design's heuristic bot playing on."""

    def __init__(self, policy: MoveBot[Any], search: Search) -> None:
        super().__init__(policy, search.trust)
        self._rater, self._search = policy, search

    def candidates(self, view: State, actions: list[int], favourite: int) -> list[int]:
        others = [action for action in actions if action != favourite]
        if len(others) < self._search.width:
            return others
        ratings = self._rater._rated(view, others, Luck(favourite).bot(0))
        ranked = sorted(zip(ratings, others, strict=True), key=lambda it: -it[0])
        return [action for _, action in ranked[: self._search.width - 1]]

    def imagine(self, state: State, seat: int, turn: int, luck: Luck) -> tuple[int, int]:
        assert isinstance(state, DesignState)
        turns, rolls, whims, steps = self._search.turns, luck.rolls(0), luck.bot(0), 0
        while state.to_move != OVER and (turns is None or state.turn() < turn + turns):
            actions = state.legal_actions()
            if state.to_move == CHANCE:
                state.apply(roll(state, rolls))
            else:
                state.apply(ask(self.policy, state, actions, whims) if actions[1:] else actions[0])
            steps += 1
        return round(_WIN * worth(state, seat)), steps
