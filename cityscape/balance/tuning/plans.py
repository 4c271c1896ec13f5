"""What the tuner plays: one set of edits, or many sets in one run."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from cityscape.balance.plan import Plan
from cityscape.balance.tuning.edits import Edit, game_with
from cityscape.engine.game import Cityscape
from cityscape.play.luck import Luck
from cityscape.play.protocol import Bot, State

# Games that are so far apart go through the pairings and the seatings quickly, and evenly.
_STRIDE = 37
# No run of one ruleset gets this far.
_FIRST_GAME = 10_000_000


@dataclass(frozen=True)
class Edited(Plan):
    """Its ``game`` is the ``original`` with some edits.

    Its experts start from the original's nets. So all edits get like players, and the search takes
    the same course once an answer ships with nets of its own.
    """

    original: Cityscape | None = None

    @property
    def start(self) -> str:
        assert self.original is not None
        return Plan(self.original, self.bots, self.seed).start


@dataclass(frozen=True)
class Mixture(Edited):
    """Each of the ``sets`` of edits plays ``each`` games in turn. Only ``game`` is practised.

    ``after`` counts the games of earlier mixtures, so that this one has luck of its own.
    """

    sets: tuple[tuple[Edit, ...], ...] = ()
    each: int = 1
    after: int = 0

    @property
    def also(self) -> dict[str, object]:
        sets = [[it.words for it in edits] for edits in self.sets]
        assert self.original is not None
        original = self.original.rules._as_played()
        return {"mixture": {"of": original, "sets": sets, "each": self.each, "after": self.after}}

    def deal(self, numbers: range) -> Iterator[tuple[State, list[Bot], Luck]]:
        assert self.original is not None
        for at, some in groupby(numbers, lambda number: number // self.each):
            plain = Plan(game_with(self.original, self.sets[at]), self.bots, self.seed)
            luck = [_FIRST_GAME + _STRIDE * (self.after + it) for it in some]
            yield from replace(plain, nets=self.nets).deal(range(luck[0], luck[-1] + 1, _STRIDE))
