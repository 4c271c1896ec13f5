"""One turn of the die: a roll, and another after each Express."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction

from cityscape.die.assumptions import Exact
from cityscape.die.roll import MASK, Roll
from cityscape.errors import CityscapeError
from cityscape.rules.cards import Side

MOST_CHAINS = 100_000

# How likely each side is to come up first, as a ratio.
Starts = tuple[int, ...]
FAIR: Starts = (1, 1, 1, 1, 1, 1)

# What each side adds to a total, given whether Express still fires.
Score = Callable[[bool], Sequence[Exact]]
Count = Callable[[bool], Sequence[int]]


def resolutions(express: bool) -> Sequence[int]:
    """The score that makes a total the chain's length."""
    return FAIR


def convolve(first: Mapping[int, int], second: Mapping[int, int]) -> dict[int, int]:
    """The shares of each sum of two independent totals."""
    sums: dict[int, int] = {}
    for a, a_shares in first.items():
        for b, b_shares in second.items():
            sums[a + b] = sums.get(a + b, 0) + a_shares * b_shares
    return sums


def add_to(shares: dict[int, int], more: Mapping[int, int], times: int = 1) -> None:
    for amount, extra in more.items():
        shares[amount] = shares.get(amount, 0) + times * extra


def too_many_chains(cure: str) -> CityscapeError:
    return CityscapeError(
        f"This die has more than {MOST_CHAINS:,} chains, too many to list. "
        f"Its other odds are still exact. To list chains, {cure}."
    )


class Turn:
    """Express clears the marks, so rolls are independent and are combined from the last back.

    At a fork the owner seeks the highest mean of ``aim``, or picks at random without one.
    """

    def __init__(self, sides: Sequence[Side], express: int, aim: Score | None) -> None:
        again = 0
        for side in range(6):
            if sides[side].face.rolls_again:
                again |= MASK[side]
        # The roll at index n is made with n Expresses still to fire.
        self._rolls = [Roll(sides, 0, aim(False) if aim else None)]
        for _ in range(express if again else 0):
            gains = None
            if aim is not None:
                later = self._rolls[-1].mean_gain()
                gains = [g + later * bool(again & m) for g, m in zip(aim(True), MASK, strict=True)]
            alike = aim is None and self._rolls[-1].again
            self._rolls.append(self._rolls[-1] if alike else Roll(sides, again, gains))

    def total(self, count: Count, starts: Starts) -> dict[int, int]:
        """The shares of each total. Their sum is proportional to ``sum(starts)``."""
        later: dict[int, int] = {}
        whole = 1
        for roll, first in self._in_order(starts):
            a, b, c, d, e, f = count(roll.again != 0)
            ended: dict[int, int] = {}
            going: dict[int, int] = {}
            for marks, shares in roll.ends(first).items():
                amount = (marks & 255) * a + (marks >> 8 & 255) * b + (marks >> 16 & 255) * c
                amount += (marks >> 24 & 255) * d + (marks >> 32 & 255) * e + (marks >> 40) * f
                if marks & roll.again:
                    going[amount] = going.get(amount, 0) + shares
                else:
                    ended[amount] = ended.get(amount, 0) + shares * whole
            if going:
                add_to(ended, convolve(going, later))
            later, whole = ended, whole * sum(first) * roll.shares
        return later

    def resolve(self, wanted: int, starts: Starts) -> Fraction:
        """The chance that some side in the mask ``wanted`` resolves."""
        later, whole = 0, 1
        for roll, first in self._in_order(starts):
            later = sum(
                shares * (whole if marks & wanted else later)
                for marks, shares in roll.ends(first).items()
                if marks & (wanted | roll.again)
            )
            whole *= sum(first) * roll.shares
        return Fraction(later, whole)

    def reach(self, wanted: int, starts: Starts) -> Fraction:
        """The same chance for an owner who steers towards those sides."""
        later, whole = 0, 1
        for roll, first in self._in_order(starts):
            later = sum(
                shares * (whole if found & wanted else later)
                for shares, found in zip(first, roll.reachable(), strict=True)
                if found & (wanted | roll.again)
            )
            whole *= sum(first)
        return Fraction(later, whole)

    def chains(self, starts: Starts) -> dict[tuple[int, ...], Fraction]:
        """Every chain with its chance, likeliest first."""
        later: dict[tuple[int, ...], int] = {}
        whole = 1
        for roll, first in self._in_order(starts):
            found: dict[tuple[int, ...], int] = {}
            for chain, shares in roll.chains(first):
                if roll.again & MASK[chain[-1] - 1]:
                    found.update((chain + rest, shares * more) for rest, more in later.items())
                else:
                    found[chain] = shares * whole
                if len(found) > MOST_CHAINS:
                    cure = "let Express fire less often" if roll.again else "use fewer arrows"
                    raise too_many_chains(cure)
            later, whole = found, whole * sum(first) * roll.shares
        ranked = sorted(later.items(), key=lambda item: (-item[1], item[0]))
        chances = {shares: Fraction(shares, whole) for shares in set(later.values())}
        return {chain: chances[shares] for chain, shares in ranked}

    def _in_order(self, starts: Starts) -> list[tuple[Roll, Starts]]:
        """The rolls from last to first. Only the first can be rerolled, so the rest are fair."""
        last = len(self._rolls) - 1
        return [(roll, starts if n == last else FAIR) for n, roll in enumerate(self._rolls)]
