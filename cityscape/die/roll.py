"""One roll of the die: every way that its chain of arrows can run.

What a chain yields depends only on how often each side resolved, so chains that reach the same
side with the same marks are merged. Marks are packed in one integer, a byte a side, and chances
are whole numbers of equal shares.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import lcm

from cityscape.die.assumptions import Exact
from cityscape.errors import CityscapeError
from cityscape.rules.cards import Side

LONGEST_CHAIN = 24

# Sides count from 0 here.
MASK = tuple(255 << 8 * side for side in range(6))
_ONE = tuple(1 << 8 * side for side in range(6))
# By a face's number of arrows: the shares that any choice among them divides evenly.
_SHARES = (1, 1, 2, 6, 12)


class Roll:
    """The chains of one roll. Those that meet a side in the mask ``again`` end there.

    At a fork every open arrow is as likely. Given ``gains``, one a side, only the arrows that
    allow the highest sum are.
    """

    def __init__(
        self, sides: Sequence[Side], again: int, gains: Sequence[Exact] | None = None
    ) -> None:
        self.again = again
        self.shares = 1
        self._arrows: list[list[int]] = []
        self._unused = longest = 0
        for index, side in enumerate(sides):
            longest += side.face.times
            if longest > LONGEST_CHAIN:
                raise CityscapeError(
                    f"Odds are limited to dice whose sides can resolve {LONGEST_CHAIN} times "
                    "in all. Let fewer faces resolve more than once."
                )
            self._arrows.append([] if again & MASK[index] else [t - 1 for t in side.towards])
            self._unused += side.face.times * _ONE[index]
            self.shares *= _SHARES[len(side.towards)] ** side.face.times
        self._scale = 1 if gains is None else lcm(*(gain.denominator for gain in gains))
        self._gains = [int(gain * self._scale) for gain in gains or ()]
        self._best: dict[tuple[int, int], int] = {}

    def ends(self, starts: Sequence[int]) -> dict[int, int]:
        """The marks when the chain ends, with their shares of ``sum(starts) * self.shares``."""
        unused, arrows, choosy = self._unused, self._arrows, bool(self._gains)
        ended: dict[int, int] = {}
        layer = {(s, unused - _ONE[s]): n * self.shares for s, n in enumerate(starts) if n}
        while layer:
            following: dict[tuple[int, int], int] = {}
            for (side, left), shares in layer.items():
                # This repeats the start of `_next`, as a call would double the time of this loop.
                ways = [way for way in arrows[side] if left & MASK[way]]
                if not ways:
                    ended[unused - left] = ended.get(unused - left, 0) + shares
                    continue
                if len(ways) > 1:
                    ways = self._next(side, left) if choosy else ways
                    shares //= len(ways)
                for way in ways:
                    state = way, left - _ONE[way]
                    following[state] = following.get(state, 0) + shares
            layer = following
        return ended

    def chains(self, starts: Sequence[int]) -> Iterator[tuple[tuple[int, ...], int]]:
        """Each chain, with sides counted from 1, and its shares as in ``ends``."""
        pending: list[tuple[tuple[int, ...], int, int]] = [
            ((s + 1,), self._unused - _ONE[s], n * self.shares) for s, n in enumerate(starts) if n
        ]
        while pending:
            chain, left, shares = pending.pop()
            ways = self._next(chain[-1] - 1, left)
            if not ways:
                yield chain, shares
            for way in ways:
                pending.append(((*chain, way + 1), left - _ONE[way], shares // len(ways)))

    def reachable(self, start: int) -> int:
        """A mask of the sides that some choice of arrows leads to, ``start`` included."""
        found, pending = MASK[start], [start]
        while pending:
            for way in self._arrows[pending.pop()]:
                if not found & MASK[way]:
                    found |= MASK[way]
                    pending.append(way)
        return found

    def mean_gain(self) -> Fraction:
        """The mean sum of ``gains`` over a fair roll."""
        total = sum(self._gain(side, self._unused) for side in range(6))
        return Fraction(total, 6 * self._scale)

    def _next(self, side: int, left: int) -> list[int]:
        """The arrows that the policy picks among."""
        ways = [way for way in self._arrows[side] if left & MASK[way]]
        if len(ways) < 2 or not self._gains:
            return ways
        gains = [self._gain(way, left) for way in ways]
        best = max(gains)
        return [way for way, gain in zip(ways, gains, strict=True) if gain == best]

    def _gain(self, side: int, left: int) -> int:
        """The highest sum from resolving ``side`` onwards. An open arrow must be followed."""
        best = self._best.get((side, left))
        if best is None:
            after = left - _ONE[side]
            onwards = [self._gain(way, after) for way in self._arrows[side] if after & MASK[way]]
            best = self._best[side, left] = self._gains[side] + max(onwards, default=0)
        return best
