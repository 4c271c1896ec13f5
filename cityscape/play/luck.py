"""Random streams. A draw depends on the seed, the game's number, its stream and its count alone.

Arithmetic on ``i64`` stays under 63 bits, so the compiled and the plain code give the same numbers.
"""

import hashlib
from typing import Final, TypeVar

from mypy_extensions import i64, mypyc_attr

T = TypeVar("T")

_LOW: Final = 0xFFFFFFFF
# The largest limit whose product with a draw fits an i64.
_SMALL: Final = 1 << 31

# Kinds of stream, so that a game's rolls, its deal and its bots never share one.
_ROLLS: Final = 0
_DEALS: Final = 1
_BOTS: Final = 2


def _mix(x: i64) -> i64:
    """A 32-bit bijection in which every bit of the input stirs every bit of the output."""
    x = ((x ^ (x >> 16)) * 0x21F0AAAD) & _LOW
    x = ((x ^ (x >> 15)) * 0x735A2D97) & _LOW
    return x ^ (x >> 15)


@mypyc_attr(acyclic=True)
class Rng:
    """One stream of random numbers."""

    def __init__(self, first_key: i64, second_key: i64, count: i64 = 0) -> None:
        self._first = first_key
        self._second = second_key
        self.count = count

    def _draw(self) -> i64:
        self.count += 1
        return _mix(_mix((self.count + self._first) & _LOW) ^ self._second)

    def below(self, limit: i64) -> i64:
        """A whole number from 0 to ``limit - 1``."""
        if limit > _SMALL:
            return self.below_any(limit)
        return (self._draw() * limit) >> 32

    def below_any(self, limit: int) -> int:
        """The same for a limit of any size. It counts as one draw.

        Further digits only refine that draw, so odds that are scaled up meet the same luck.
        """
        draw = int(self._draw())
        if limit <= _SMALL:
            return (draw * limit) >> 32
        size = limit.bit_length() // 8 + 8
        digits = hashlib.shake_128(f"{self._first}/{self._second}/{self.count}".encode())
        fine = draw << 8 * size | int.from_bytes(digits.digest(size), "big")
        return (fine * limit) >> (32 + 8 * size)

    def random(self) -> float:
        """A number from 0 up to 1."""
        return float(self._draw()) / 4294967296.0

    def choice(self, items: list[T]) -> T:
        return items[self.below(len(items))]

    def shuffle(self, items: list[T]) -> None:
        for last in range(len(items) - 1, 0, -1):
            other = self.below(last + 1)
            items[last], items[other] = items[other], items[last]

    def fork(self) -> "Rng":
        """A new stream that depends only on where this one stands."""
        return Rng(self._draw(), self._draw())


@mypyc_attr(acyclic=True)
class Luck:
    """All the chance of game number ``index`` in the run with this ``seed``."""

    def __init__(self, seed: int, index: int = 0) -> None:
        self.seed = seed
        self.index = index
        key = hashlib.blake2b(f"{seed}/{index}".encode(), digest_size=8).digest()
        self._first: i64 = int.from_bytes(key[:4], "big")
        self._second: i64 = int.from_bytes(key[4:], "big")

    def _stream(self, kind: i64, number: i64, count: i64) -> Rng:
        salt = _mix((number * 3 + kind + 1) & _LOW)
        return Rng(_mix(self._first ^ salt), _mix((self._second + salt) & _LOW), count)

    def rolls(self, stream: i64, count: i64 = 0) -> Rng:
        """One of the game's streams of rolls, after ``count`` of them."""
        return self._stream(_ROLLS, stream, count)

    def deal(self, part: i64) -> Rng:
        """The stream that deals one part of the set-up, such as the map."""
        return self._stream(_DEALS, part, 0)

    def bot(self, number: i64) -> Rng:
        """A stream for a bot's own whims."""
        return self._stream(_BOTS, number, 0)
