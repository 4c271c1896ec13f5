"""A bot that tries each action in many imagined games. It plays any game on the protocol.

Every candidate meets the same imagined luck, so differences between them show early, and the worse
half is dropped after each round. It never sees the real game's rolls. Its budget is counted in
steps, so a seed reproduces its play on any machine.
"""

from typing import Final

from mypy_extensions import i64, mypyc_attr

from cityscape.bots.random_bot import RandomBot
from cityscape.play.loop import ask, play_out
from cityscape.play.luck import Luck, Rng
from cityscape.play.protocol import NOBODY, Bot, Result, State

_SEEDS: Final = 1 << 30
_MOST_SEATS: Final = 8


@mypyc_attr(allow_interpreted_subclasses=True)
class Guide:
    """What the search is told about one game. This one knows nothing, and imagines random play."""

    def __init__(self, policy: Bot, trust: i64 = 0) -> None:
        self.policy = policy
        # How much better than the policy's own choice another must seem, in units of `worth`.
        self.trust = trust

    def candidates(self, view: State, actions: list[i64], favourite: i64) -> list[i64]:
        """The actions to try besides the policy's ``favourite``."""
        return [action for action in actions if action != favourite]

    def imagine(self, state: State, seat: i64, turn: i64, luck: Luck) -> tuple[i64, i64]:
        """Play on from a choice made in ``turn``. Returns the worth to the seat, and the steps."""
        steps = play_out(state, [self.policy] * _MOST_SEATS, luck)
        return outcome_sign(state.result(), seat) * 100, steps


def outcome_sign(result: Result, seat: i64) -> i64:
    return 0 if result.winner == NOBODY else 1 if result.winner == seat else -1


class Candidate:
    def __init__(self, action: i64, head_start: i64) -> None:
        self.action = action
        self.head_start = head_start
        self.total: i64 = 0


class SearchBot(Bot):
    """``budget`` is the steps that it imagines for each action that it weighs."""

    def __init__(self, budget: i64 = 2000, guide: Guide | None = None) -> None:
        self.budget = budget
        self.guide = Guide(RandomBot()) if guide is None else guide

    def only_looks(self) -> bool:
        return True

    def choose(self, view: State, actions: list[i64], rng: Rng) -> i64:
        guide, whims = self.guide, rng.fork()
        favourite = ask(guide.policy, view, actions, whims)
        others = guide.candidates(view, actions, favourite)
        field = [Candidate(favourite, guide.trust), *[Candidate(other, 0) for other in others]]
        rounds = (len(field) - 1).bit_length()
        allowance = self.budget * len(field) // max(1, rounds)
        games: i64 = 0
        while len(field) > 1:
            spent: i64 = 0
            while spent <= allowance:
                spent += self._try_all(view, field, whims)
                games += 1
            field = _better_half(field, games)
        return field[0].action

    def _try_all(self, view: State, field: list[Candidate], rng: Rng) -> i64:
        """One more imagined game for each candidate. Returns the steps taken."""
        seat, luck = view.actor(), Luck(rng.below(_SEEDS))
        world = view.sample(rng)
        spent: i64 = 0
        for candidate in field:
            state = world.clone()
            state.apply(candidate.action)
            worth, steps = self.guide.imagine(state, seat, view.turn(), luck)
            candidate.total += worth
            spent += steps + 1
        return spent


def _better_half(field: list[Candidate], games: i64) -> list[Candidate]:
    ranked = sorted([(-c.total - c.head_start * games, place) for place, c in enumerate(field)])
    return [field[place] for _, place in ranked[: (len(field) + 1) // 2]]
