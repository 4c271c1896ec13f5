"""Sides of a City die packed into numbers, which cost nothing to copy or to compare."""

from collections.abc import Iterable
from typing import Final, TypeAlias

from mypy_extensions import i64

Sides: TypeAlias = i64  # a set: bit n for side n
Marks: TypeAlias = i64  # two bits for each side count up to 3
Chain: TypeAlias = i64  # the latest twenty sides in order, three bits each

NONE: Final = 0
ALL: Final = 0b1111110


def only(side: i64) -> Sides:
    return i64(1) << side


def of(numbers: Iterable[int]) -> Sides:
    return sum([only(side) for side in set(numbers)])


def has(sides: Sides, side: i64) -> bool:
    return sides & only(side) != 0


def including(sides: Sides, side: i64) -> Sides:
    return sides | only(side)


def without(sides: Sides, side: i64) -> Sides:
    return sides & ~only(side)


def listed(sides: Sides) -> list[int]:
    return [side for side in range(1, 7) if has(sides, side)]


def opposite(side: i64) -> i64:
    return 7 - side


def mark(side: i64) -> Marks:
    """Add it to some marks, or take it away."""
    return i64(1) << 2 * side


def marks_on(marks: Marks, side: i64) -> i64:
    return marks >> 2 * side & 3


def unmarked(marks: Marks, cleared: Sides) -> Marks:
    return marks & ~sum([3 * mark(side) for side in listed(cleared)])


def extended(chain: Chain, side: i64) -> Chain:
    return (chain & (1 << 57) - 1) << 3 | side


def in_order(chain: Chain) -> list[int]:
    return [chain >> at & 7 for at in range(57, -1, -3) if chain >> at]
