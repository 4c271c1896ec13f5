"""The value of a die, and ceilings on it while faces or rotations are still to be chosen.

Sides count from 0, and a set of sides is a bit mask. A *score* is a whole number: the mean weighted
yield times ``SCORE_UNIT`` times the common denominator of the weights.
"""

from collections.abc import Callable
from typing import Final

from mypy_extensions import i64

# Six first rolls, and six more after an Express.
SCORE_UNIT: Final = 36
# What it costs to store one candidate, so that a limit on steps is one on memory too.
ENTRY_STEPS: Final = 100

_MEMBERS: Final = [[side for side in range(6) if mask >> side & 1] for mask in range(64)]
_FIRST: Final = bytes([sides[0] if sides else 0 for sides in _MEMBERS])
# The uses left of all sides are one number, with two bits for each.
_BITS: Final = 2
MOST_USES: Final = 3
_STATES: Final = 8 << 6 * _BITS


class Kind:
    """All that a face's value depends on. Faces that are alike in it share one Kind.

    ``gain`` is the weighted yield when rolling again is declined, and ``paid_gain`` when it is
    paid for. ``ways`` holds, for each side, the masks that the arrows can point at from there.
    """

    def __init__(
        self, number: int, gain: int, paid_gain: int, again: bool, times: int, ways: list[list[int]]
    ) -> None:
        self.number = number
        self.gain = gain
        self.paid_gain = paid_gain
        self.again = again
        self.times: i64 = times
        self.ways = ways
        self.arrows: i64 = len(_MEMBERS[ways[0][0]])


class Walker:
    """Finds the best chain from each side. ``check`` is told the steps so far, and may raise."""

    def __init__(self, check: Callable[[int], None]) -> None:
        self.steps: i64 = 0
        self._check = check
        self._gains = [0] * 6
        self._ways: list[list[int]] = []
        self._reach: i64 = 0  # A byte for each side: where it may point.
        self._ends: i64 = 0
        # What is known of each state holds only if it was found in this roll.
        self._roll_number = 0
        self._found_in = [0] * _STATES
        self._known = [0] * _STATES

    def count(self, steps: i64) -> None:
        """Counts other work as so many steps along a chain."""
        self.steps += steps
        self._check(self.steps)

    def score(self, kinds: list[Kind], ways: list[list[int]]) -> int:
        """The exact score if each side has one way to point, and otherwise a ceiling on it.

        The ceiling lets every chain turn the undecided sides to suit itself.
        """
        self.count(ENTRY_STEPS)
        self._ways = ways
        last = self._roll(kinds, False, 0)
        for kind in kinds:
            if kind.again:
                return self._roll(kinds, True, last)
        return 6 * last

    def _roll(self, kinds: list[Kind], paid: bool, later: int) -> int:
        """The sum over the six first sides. A paid Express ends its chain and adds ``later``."""
        left: i64 = 0
        chained = ending = 0
        self._ends = self._reach = 0
        for side in range(i64(6)):
            kind = kinds[side]
            gain = 6 * kind.gain if paid else kind.gain
            reach: i64 = 0
            if paid and kind.again:
                gain = 6 * kind.paid_gain + later
            else:
                for way in self._ways[side]:
                    reach |= way
            self._gains[side] = gain
            self._reach |= reach << 8 * side
            left |= kind.times << _BITS * side
            if not reach:
                self._ends |= i64(1) << side
                ending = max(ending, gain)
            elif gain > 0:
                chained += gain * int(kind.times)
        self._roll_number += 1
        total = 0
        for side in range(i64(6)):
            total += self._walk(side, left, 63, chained + ending)
        return total

    def _walk(self, side: i64, left: i64, open_sides: i64, room: int) -> int:
        """The best sum from ``side`` on. ``room`` is all that the uses ``left`` could add."""
        self.steps += 1
        gain = self._gains[side]
        left -= i64(1) << _BITS * side
        if not left >> _BITS * side & MOST_USES:
            open_sides ^= i64(1) << side
        onward: i64 = open_sides & self._reach >> 8 * side
        if not onward:
            return gain
        state = left << 3 | side
        if self._found_in[state] == self._roll_number:
            return self._known[state]
        if gain > 0:
            room -= gain
        best = 0
        found = False
        while onward and not (found and best >= room):
            # The ends come first: they cost nothing to try.
            following: i64 = _FIRST[onward & self._ends or onward]
            onward ^= i64(1) << following
            rest = self._walk(following, left, open_sides, room)
            if not found or rest > best:
                best, found = rest, True
        if best < 0:
            # An open arrow must be followed, unless the face can be turned away from them all.
            for way in self._ways[side]:
                if not way & open_sides:
                    best = 0
        self._found_in[state] = self._roll_number
        self._known[state] = gain + best
        return gain + best


def rough_ceiling(held: list[Kind], pool: list[Kind], wanted: int) -> int:
    """A ceiling for ``held`` and any ``wanted`` more from ``pool``, wherever they go.

    A chain takes at most every face with arrows, and then one without.
    """
    last = _rough_roll(held, pool, wanted, False, 0)
    if any(kind.again for kind in held):
        return _rough_roll(held, pool, wanted, True, last)
    if wanted and any(kind.again for kind in pool):
        return max(6 * last, _rough_roll(held, pool, wanted, True, last))
    return 6 * last


def _rough_roll(held: list[Kind], pool: list[Kind], wanted: int, paid: bool, later: int) -> int:
    links, ends = _split(held, paid, later)
    if not wanted:
        return _rough_sum(links, ends)
    more_links, more_ends = _split(pool, paid, later)
    more_links.sort(reverse=True)
    more_ends.sort(reverse=True)
    return max(
        [
            _rough_sum(links + more_links[: wanted - count], ends + more_ends[:count])
            for count in range(max(0, wanted - len(more_links)), min(wanted, len(more_ends)) + 1)
        ]
    )


def _split(kinds: list[Kind], paid: bool, later: int) -> tuple[list[int], list[int]]:
    """The most that each face adds to a chain: those that pass it on, and those that end it."""
    links: list[int] = []
    ends: list[int] = []
    for kind in kinds:
        gain = 6 * kind.gain if paid else kind.gain
        if paid and kind.again:
            ends.append(6 * kind.paid_gain + later)
        elif kind.arrows:
            links.append(gain * int(kind.times) if gain > 0 else gain)
        else:
            ends.append(gain)
    return links, ends


def _rough_sum(links: list[int], ends: list[int]) -> int:
    total = chain = 0
    for gain in ends:
        total += gain
        chain = max(chain, gain)
    for gain in links:
        if gain > 0:
            chain += gain
        else:
            total += gain
    if not chain:
        # Nothing gains, but a first arrow must still be followed to some face.
        chain = max(links + ends)
    return total + chain * len(links)
