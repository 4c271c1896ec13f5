"""A Generator's dice, as one number: a byte for each of [1] to [6] counts the dice showing it.

That makes a Generator a value. It costs nothing to copy or compare, and a bot can try a payment
without touching the game.
"""

from collections.abc import Iterable
from typing import Final, TypeAlias

from mypy_extensions import i64

Dice: TypeAlias = i64

EMPTY: Final = 0
HIGHEST: Final = 6

_SIXES: Final = 0xFF << 40


def one(pips: i64) -> Dice:
    """A single die. Add it to a Generator or take it away; a die at 0 is no die."""
    return i64(1) << (8 * pips - 8) if pips > 0 else EMPTY


def of(pips: Iterable[int]) -> Dice:
    dice: Dice = EMPTY
    for shown in pips:
        dice += one(shown)
    return dice


def showing(dice: Dice, pips: i64) -> i64:
    return (dice >> (8 * pips - 8)) & 0xFF


def listed(dice: Dice) -> list[int]:
    """Highest first."""
    return [pips for pips in range(HIGHEST, 0, -1) for _ in range(showing(dice, pips))]


def text(dice: Dice) -> str:
    return "".join([f"[{pips}]" for pips in listed(dice)]) or "no dice"


def count(dice: Dice) -> i64:
    # 256 is 1 more than 255, so the remainder is the sum of the bytes.
    return dice % 255


def total(dice: Dice) -> i64:
    pips: i64 = 0
    for shown in range(i64(1), HIGHEST + 1):
        pips += shown * showing(dice, shown)
    return pips


def lowest(dice: Dice) -> i64:
    """What the lowest die shows. There must be one."""
    pips: i64 = 1
    while not dice & 0xFF:
        dice >>= 8
        pips += 1
    return pips


def charge(dice: Dice, chosen: Dice) -> Dice:
    """Raise each of the chosen dice by 1. A [6] stays as it is."""
    rising = chosen & ~_SIXES
    return dice - rising + (rising << 8)


def raise_one(dice: Dice, pips: i64, amount: i64) -> Dice:
    """Raise one die that shows ``pips``. What goes above 6 is lost."""
    return dice - one(pips) + one(min(pips + amount, HIGHEST))


def drain_lowest(dice: Dice, amount: i64) -> Dice:
    while amount > 0 and dice:
        pips = lowest(dice)
        dice += one(pips - amount) - one(pips)
        amount -= pips
    return dice


def drain_highest(dice: Dice, amount: i64) -> Dice:
    for pips in listed(dice):
        if amount > 0:
            dice += one(pips - amount) - one(pips)
            amount -= pips
    return dice


def drain(dice: Dice, first: i64, amount: i64) -> Dice:
    """Take from a die that shows ``first``. Any shortfall comes from the rest, lowest first."""
    return drain_lowest(dice - one(first) + one(first - amount), amount - first)


def selections(dice: Dice, amount: i64) -> list[Dice]:
    """Every distinct way to pick ``amount`` different dice, or all of them if there are fewer."""
    found: list[Dice] = []
    _select(dice, min(amount, count(dice)), 1, EMPTY, found)
    return found


def _select(left: Dice, amount: i64, pips: i64, chosen: Dice, found: list[Dice]) -> None:
    if amount == 0:
        found.append(chosen)
        return
    taken = min(left & 0xFF, amount)
    fewest = max(i64(0), amount - count(left >> 8))
    while taken >= fewest:
        _select(left >> 8, amount - taken, pips + 1, chosen + taken * one(pips), found)
        taken -= 1
