"""One roll of the die: every way that its chain of arrows can run.

What a chain yields depends only on how often each side resolved, so chains that reach the same
side with the same marks are merged. Chances are whole numbers of equal shares.

Sides count from 0 here. A *state* is one integer: a byte for each side, and above them the side
that is resolving. A byte holds 127 plus the side's uses left, so its top bit says "still open".
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import lcm
from typing import Final

from cityscape.die.assumptions import Exact
from cityscape.errors import CityscapeError
from cityscape.rules.cards import Side

LONGEST_CHAIN: Final = 24

MASK: Final = tuple(255 << 8 * side for side in range(6))
_ONE: Final = [1 << 8 * side for side in range(6)]
_USES: Final = (1 << 48) - 1
_SPENT: Final = 127 * sum(_ONE)
# What resolving each side adds to the uses left, to give the next state.
_STEP: Final = [(side << 48) - _ONE[side] for side in range(6)]
# The steps to the sides whose top bits are in the key.
_STEPS: Final = {
    sum(_ONE[side] << 7 for side in sides): [_STEP[side] for side in sides]
    for sides in ([side for side in range(6) if bits >> side & 1] for bits in range(64))
}
# By a face's number of arrows: the shares that any choice among them divides evenly.
_SHARES: Final = [1, 1, 2, 6, 12]


class Roll:
    """The chains of one roll. Those that meet a side in the mask ``again`` end there.

    At a fork every open arrow is as likely. Given ``gains``, one a side, only the arrows that
    allow the highest sum are.
    """

    def __init__(self, sides: Sequence[Side], again: int, gains: Sequence[Exact] | None) -> None:
        arrows: list[int] = []
        unused, shares, longest = _SPENT, 1, 0
        for number in range(6):
            one, side = _ONE[number], sides[number]
            times, towards, pointed = side.face.times, side.towards, 0
            longest += times
            if longest > LONGEST_CHAIN:
                raise CityscapeError(
                    f"Odds are limited to dice whose sides can resolve {LONGEST_CHAIN} times "
                    "in all. Let fewer faces resolve more than once."
                )
            unused += times * one
            if towards and not again & one:
                for _ in range(times):
                    shares *= _SHARES[len(towards)]
                for target in towards:
                    pointed |= _ONE[target - 1]
            arrows.append(pointed << 7)
        self.again, self.shares = again, shares
        self._arrows, self._unused = arrows, unused
        self._scale = lcm(*(gain.denominator for gain in gains)) if gains else 1
        self._gains = [int(gain * self._scale) for gain in gains] if gains else []
        self._best: dict[int, int] = {}
        self._ends: dict[tuple[int, ...], dict[int, int]] = {}

    def ends(self, starts: tuple[int, ...]) -> dict[int, int]:
        """The shares, of ``sum(starts) * self.shares``, of each way that the chain can end.

        A key is the marks: a byte for each side, which says how often it resolved.
        """
        if starts in self._ends:
            return self._ends[starts]
        unused, arrows, choosy = self._unused, self._arrows, bool(self._gains)
        ended: dict[int, int] = {}
        layer = self._first(starts)
        while layer:
            following: dict[int, int] = {}
            for state, shares in layer.items():
                left = state & _USES
                steps = _STEPS[state & arrows[state >> 48]]
                if not steps:
                    marks = unused - left
                    ended[marks] = ended.get(marks, 0) + shares
                    continue
                if choosy:
                    steps = self._chosen(state)
                shares //= len(steps)
                for step in steps:
                    state = left + step
                    following[state] = following.get(state, 0) + shares
            layer = following
        self._ends[starts] = ended
        return ended

    def chains(self, starts: tuple[int, ...]) -> Iterator[tuple[tuple[int, ...], int]]:
        """Each chain, with sides counted from 1, and its shares as in ``ends``."""
        pending: list[tuple[tuple[int, ...], int, int]]
        pending = [((), state, shares) for state, shares in self._first(starts).items()]
        while pending:
            before, state, shares = pending.pop()
            chain, steps = (*before, (state >> 48) + 1), self._chosen(state)
            if not steps:
                yield chain, shares
            for step in steps:
                pending.append((chain, (state & _USES) + step, shares // len(steps)))

    def reachable(self) -> list[int]:
        """For each first side, the marks of the sides that some choice of arrows leads to."""
        found = [one | pointed >> 7 for one, pointed in zip(_ONE, self._arrows, strict=True)]
        for via, one in enumerate(_ONE):
            found = [marks | found[via] if marks & one else marks for marks in found]
        return found

    def mean_gain(self) -> Fraction:
        """The mean sum of ``gains`` over a fair roll."""
        return Fraction(sum(self._gain(self._unused + step) for step in _STEP), 6 * self._scale)

    def _first(self, starts: tuple[int, ...]) -> dict[int, int]:
        unused, shares = self._unused, self.shares
        return {unused + _STEP[side]: starts[side] * shares for side in range(6) if starts[side]}

    def _chosen(self, state: int) -> list[int]:
        """The steps that the policy picks among."""
        steps = _STEPS[state & self._arrows[state >> 48]]
        if len(steps) < 2 or not self._gains:
            return steps
        best = self._gain(state) - self._gains[state >> 48]
        return [step for step in steps if self._gain((state & _USES) + step) == best]

    def _gain(self, state: int) -> int:
        """The highest sum from this side onwards. An open arrow must be followed."""
        best = self._best.get(state)
        if best is None:
            side, left = state >> 48, state & _USES
            onwards = [self._gain(left + step) for step in _STEPS[state & self._arrows[side]]]
            best = self._best[state] = self._gains[side] + max(onwards, default=0)
        return best
