"""The City die as a real cube: which sides touch, and where a face's arrows can point."""

from functools import cache

from cityscape.cardtext.face import Arrows

__all__ = ["RING", "SIDES", "Arrows", "opposite", "rotations"]

SIDES = (1, 2, 3, 4, 5, 6)

# The four sides that touch each side, clockwise as seen from outside a right-handed die.
RING = {
    1: (2, 4, 5, 3),
    2: (1, 3, 6, 4),
    3: (1, 5, 6, 2),
    4: (1, 2, 6, 5),
    5: (1, 4, 6, 3),
    6: (2, 3, 5, 4),
}


def opposite(side: int) -> int:
    return 7 - side


@cache
def rotations(arrows: Arrows, side: int) -> tuple[tuple[int, ...], ...]:
    """The sides pointed at, for each distinct way to attach a face, turning it clockwise."""
    ring = RING[side]
    turned = (tuple(sorted(ring[(turn + k) % 4] for k in arrows.value)) for turn in range(4))
    return tuple(dict.fromkeys(turned))
