"""The value of a die, and ceilings on it while faces or rotations are still to be chosen.

Sides count from 0, and a set of sides is a bit mask. A *score* is a whole number: the mean weighted
yield, in units so small that every mean of gains comes out whole.
"""

from collections.abc import Callable
from typing import Final

from mypy_extensions import i64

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
    A face that ``stops`` forfeits its arrows.
    """

    def __init__(
        self,
        number: int,
        gain: int,
        paid_gain: int,
        again: bool,
        times: int,
        stops: bool,
        ways: list[list[int]],
    ) -> None:
        self.number = number
        self.gain = gain
        self.paid_gain = paid_gain
        self.again = again
        self.times: i64 = times
        self.ways = ways
        self.arrows: i64 = 0 if stops else len(_MEMBERS[ways[0][0]])


class Manner:
    """How a turn is played: with any open arrow as likely (``uniform``) or else the best one,
    with so many rolls after an Express, and with so many Rerolls in hand.
    """

    def __init__(self, uniform: bool, express: int, rerolls: int) -> None:
        self.uniform = uniform
        self.express = express
        self.rerolls = rerolls

    def mean(self, firsts: list[int]) -> int:
        """A turn's score, from its score after each first side."""
        mean = sum(firsts) // 6
        for _ in range(self.rerolls):
            mean = sum([max(first, mean) for first in firsts]) // 6
        return mean


class Walker:
    """Follows the chains from each side. ``check`` is told the steps so far, and may raise."""

    def __init__(self, manner: Manner, check: Callable[[int], None]) -> None:
        self.steps: i64 = 0
        self._manner = manner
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
        firsts = self._roll(kinds, False, 0)
        if any(kind.again for kind in kinds):
            for _ in range(self._manner.express):
                firsts = self._roll(kinds, True, sum(firsts) // 6)
        return self._manner.mean(firsts)

    def _roll(self, kinds: list[Kind], paid: bool, later: int) -> list[int]:
        """The score after each first side. A paid Express ends its chain and adds ``later``."""
        left: i64 = 0
        chained = ending = 0
        self._ends = self._reach = 0
        for side in range(i64(6)):
            kind = kinds[side]
            gain = kind.gain
            reach: i64 = 0
            if paid and kind.again:
                gain = kind.paid_gain + later
            elif kind.arrows:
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
        if self._manner.uniform:
            return [self._wander(side, left, 63) for side in range(i64(6))]
        return [self._walk(side, left, 63, chained + ending) for side in range(i64(6))]

    def _wander(self, side: i64, left: i64, open_sides: i64) -> int:
        """The mean sum from ``side`` on, when every open arrow is as likely."""
        self.steps += 1
        gain = self._gains[side]
        left -= i64(1) << _BITS * side
        if not left >> _BITS * side & MOST_USES:
            open_sides ^= i64(1) << side
        if not open_sides & self._reach >> 8 * side:
            return gain
        state = left << 3 | side
        if self._found_in[state] == self._roll_number:
            return self._known[state]
        best = 0
        found = False
        for way in self._ways[side]:
            onward = _MEMBERS[way & open_sides]
            rest = 0
            for following in onward:
                rest += self._wander(following, left, open_sides)
            if len(onward) > 1:
                rest //= len(onward)
            if not found or rest > best:
                best, found = rest, True
        self._found_in[state] = self._roll_number
        self._known[state] = gain + best
        return gain + best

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


def rough_ceiling(held: list[Kind], pool: list[Kind], wanted: int, manner: Manner) -> int:
    """A ceiling for ``held`` and any ``wanted`` more from ``pool``, wherever they go.

    A chain takes at most every face with arrows, and then one without.
    """
    hands = _rough_rolls(held, pool, wanted, False, 0)
    holds = any(kind.again for kind in held)
    if holds or (wanted and any(kind.again for kind in pool)):
        without = [] if holds else hands
        for _ in range(manner.express):
            later = max([sum(firsts) for firsts in hands]) // 6
            hands = _rough_rolls(held, pool, wanted, True, later)
        hands = hands + without
    return max([manner.mean(firsts) for firsts in hands])


def _rough_rolls(
    held: list[Kind], pool: list[Kind], wanted: int, paid: bool, later: int
) -> list[list[int]]:
    """Ceilings after each first side, for each number of the new faces that may end a chain."""
    links, ends = _split(held, paid, later)
    if not wanted:
        return [_rough_firsts(links, ends)]
    more_links, more_ends = _split(pool, paid, later)
    more_links.sort(reverse=True)
    more_ends.sort(reverse=True)
    return [
        _rough_firsts(links + more_links[: wanted - count], ends + more_ends[:count])
        for count in range(max(0, wanted - len(more_links)), min(wanted, len(more_ends)) + 1)
    ]


def _split(kinds: list[Kind], paid: bool, later: int) -> tuple[list[int], list[int]]:
    """The most that each face adds to a chain: those that pass it on, and those that end it."""
    links: list[int] = []
    ends: list[int] = []
    for kind in kinds:
        gain = kind.gain
        if paid and kind.again:
            ends.append(kind.paid_gain + later)
        elif kind.arrows:
            links.append(gain * int(kind.times) if gain > 0 else gain)
        else:
            ends.append(gain)
    return links, ends


def _rough_firsts(links: list[int], ends: list[int]) -> list[int]:
    chain = 0
    for gain in ends:
        chain = max(chain, gain)
    for gain in links:
        if gain > 0:
            chain += gain
    if not chain:
        # Nothing gains, but a first arrow must still be followed to some face.
        chain = max(links + ends)
    return ends + [chain + min(gain, 0) for gain in links]
