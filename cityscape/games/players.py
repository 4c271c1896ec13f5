"""Bots for any design: one that rates moves, and the guide that lets the search bot play."""

from __future__ import annotations

from collections.abc import Sequence
from math import sqrt
from typing import Any, Generic, NamedTuple, TypeVar

from cityscape.bots.search import Guide, SearchBot, outcome_sign
from cityscape.games.state import DesignState
from cityscape.games.verdict import TEAM, together
from cityscape.play.loop import ask, roll
from cityscape.play.luck import Luck, Rng
from cityscape.play.protocol import CHANCE, OVER, Bot, State

View = TypeVar("View", bound=DesignState[Any])

_WIN = 100
_SEEDS = 1 << 30
# A challenger's trial. It has at least so many pairs of games to prove itself, or more while they
# cost under so many budgets. It must lead by `_CLEAR` standard errors, and is out at `_BEHIND`.
_PAIRS, _BUDGETS = 20, 30
_CLEAR, _BEHIND = 1.9, -1.2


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
    if state.to_move != OVER:
        return state.promise(seat)
    if together(state.design):
        return 1.0 if state.result().winner == TEAM else -1.0
    return float(outcome_sign(state.result(), seat))


class Search(NamedTuple):
    """How the search bot spends its effort on a design."""

    budget: int = 150  # imagined steps for each move that it weighs
    width: int = 4  # the heuristic bot's best moves, which are all that it weighs
    turns: int | None = None  # how far it imagines; None is to the end
    trust: int = 5  # hundredths of a win by which a move must beat the heuristic bot's


class Tuned(Search):
    """Numbers that were measured against a design's heuristic bot, so that they need no trial."""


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
        # With a stream for each turn, one more roll now does not shift all the rolls after it.
        by_turn, dealt = not isinstance(self._search, Tuned), turn
        while state.to_move != OVER and (turns is None or state.turn() < turn + turns):
            actions = state.legal_actions()
            if state.to_move == CHANCE:
                if by_turn and state.turn() != dealt:
                    dealt = state.turn()
                    rolls = luck.rolls(dealt - turn)
                state.apply(roll(state, rolls))
            else:
                state.apply(ask(self.policy, state, actions, whims) if actions[1:] else actions[0])
            steps += 1
        return round(_WIN * worth(state, seat)), steps


class WarySearch(Bot):
    """Leaves the heuristic bot's move only for one that also wins a trial of fresh games.

    A budget may buy a single game of a long design, and then the search's pick is mere luck.
    """

    def __init__(self, search: SearchBot) -> None:
        self._search, self._guide = search, search.guide

    def only_looks(self) -> bool:
        return True

    def choose(self, view: State, actions: list[int], rng: Rng) -> int:
        whims = rng.fork()
        # The search breaks the heuristic's ties with a fork of its stream, and so does this.
        keys = whims.below(_SEEDS), whims.below(_SEEDS)
        favourite = ask(self._guide.policy, view, actions, Rng(*keys).fork())
        challenger = self._search.choose(view, actions, Rng(*keys))
        if challenger != favourite and self._beats(view, challenger, favourite, whims):
            return challenger
        return favourite

    def _beats(self, view: State, challenger: int, favourite: int, rng: Rng) -> bool:
        pairs = steps = lead = squares = 0
        while pairs < _PAIRS or steps < _BUDGETS * self._search.budget:
            world, luck = view.sample(rng), Luck(rng.below(_SEEDS))
            new, old = (self._imagine(world, it, luck) for it in (challenger, favourite))
            gap = new[0] - old[0]
            pairs, steps = pairs + 1, steps + new[1] + old[1] + 2
            lead, squares = lead + gap, squares + gap * gap
            if lead > self._guide.trust * pairs and lead > _CLEAR * sqrt(squares):
                return True
            if lead < _BEHIND * sqrt(squares):
                break
        return False

    def _imagine(self, world: State, action: int, luck: Luck) -> tuple[int, int]:
        state = world.clone()
        state.apply(action)
        return self._guide.imagine(state, world.actor(), world.turn(), luck)


def search_bot(policy: MoveBot[Any], search: Search) -> Bot:
    bot = SearchBot(search.budget, DesignGuide(policy, search))
    return bot if isinstance(search, Tuned) else WarySearch(bot)
