"""The best chain on a die, given a worth for each side."""

from typing import Final

from mypy_extensions import i64, mypyc_attr

from cityscape.table import sides
from cityscape.table.rules import Mount
from cityscape.table.sides import Marks

_LIMIT: Final = 511


@mypyc_attr(acyclic=True)
class Chains:
    """A die packed into three numbers, since a bot tries some hundred dice for each Upgrade."""

    def __init__(self, die: list[Mount]) -> None:
        self._arrows: i64 = 0  # a byte for each side
        self._times: Marks = sides.NONE
        self._worths: i64 = 0  # ten bits for each side
        for mount in die:
            self.attach(mount, 0)

    def attach(self, mount: Mount, worth: i64) -> None:
        side = mount.side
        self._arrows = self._arrows & ~(i64(255) << 8 * side) | mount.arrows << 8 * side
        self._times += (mount.face.times - sides.marks_on(self._times, side)) * sides.mark(side)
        self.value(side, worth)

    def value(self, side: i64, worth: i64) -> None:
        at = 10 * side - 10
        stored = max(i64(-_LIMIT), min(worth, i64(_LIMIT))) + _LIMIT
        self._worths = self._worths & ~(i64(1023) << at) | stored << at

    def best_from(self, side: i64, used: Marks = 0) -> i64:
        return _best(self._arrows, self._worths, self._times - used, side)

    def total(self) -> i64:
        """Six times the worth of a roll."""
        total: i64 = 0
        for side in range(i64(1), 7):
            total += self.best_from(side)
        return total


def _best(arrows: i64, worths: i64, left: Marks, side: i64) -> i64:
    left -= sides.mark(side)
    best: i64 = 0
    targets = arrows >> 8 * side & 255
    target: i64 = 0
    while targets:
        if targets & 1 and sides.marks_on(left, target):
            best = max(best, _best(arrows, worths, left, target))
        targets >>= 1
        target += 1
    return (worths >> 10 * side - 10 & 1023) - _LIMIT + best
