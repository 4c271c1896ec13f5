"""A start and the faces on offer, reduced to the numbers that the best-die search works with."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import permutations
from math import lcm
from operator import itemgetter

from cityscape.die import ruling
from cityscape.die.assumptions import Assumptions
from cityscape.die.nominal import amounts
from cityscape.die.walks import Kind, Manner
from cityscape.rules.cards import Face, Side
from cityscape.rules.cube import SIDES, rotations
from cityscape.rules.settings import Settings

# A die, as each side's rank among the faces on offer, and the sides that it points at.
Ranks = tuple[int, ...]
Arrows = tuple[int, ...]
# The rank of a side that is not upgraded. It sorts last, so that ties upgrade low sides first.
KEPT = 1 << 20

# Rotations and mirror images, each as the side that it brings to each place.
_SYMMETRIES = [
    (a, b, c, 5 - c, 5 - b, 5 - a)
    for a, b, c in permutations(range(6), 3)
    if 5 not in (a + b, a + c, b + c)
]


class Market:
    """``copies`` says how many of each face can be bought. At most one of ``unique`` can be.

    Faces are ranked by their weighted yield. Those of one *family* differ in nothing else, so
    the better ranked is never the worse buy.
    """

    def __init__(
        self,
        start: Sequence[Side],
        copies: Mapping[Face, int],
        unique: frozenset[Face],
        assumed: Assumptions,
        settings: Settings,
    ) -> None:
        self._assumed, self._settings = assumed, settings
        rerolls = ruling.rerolls(settings, assumed)
        self.manner = Manner(assumed.policy == "uniform", assumed.express, rerolls)
        self.unit = self._unit([*copies, *(side.face for side in start)])
        self._kinds: dict[object, Kind] = {}
        kinds = {face: self._kind(face) for face in copies if copies[face]}
        self.faces = sorted(kinds, key=lambda face: -kinds[face].gain)
        self.offered = [kinds[face] for face in self.faces]
        self.copies = [copies[face] for face in self.faces]
        self.unique = [face in unique for face in self.faces]

        self.start = tuple(start)
        self.start_kinds = [self._kind(side.face) for side in start]
        self.start_arrows = tuple(_mask(side.towards) for side in start)
        ranks = {face: rank for rank, face in enumerate(self.faces)}
        self.start_ranks = [ranks.get(side.face, KEPT) for side in start]
        self.kinds = list(self._kinds.values())
        self.symmetries = [moves for moves in _SYMMETRIES if self._keeps_start(moves)]
        self._movers = [itemgetter(*moves) for moves in self.symmetries]

        families: dict[object, list[int]] = {}
        self.family: list[list[int]] = []
        for rank, (face, kind) in enumerate(zip(self.faces, self.offered, strict=True)):
            traits = face.arrows, kind.arrows, kind.times, kind.again, kind.paid_gain - kind.gain
            self.family.append(families.setdefault((traits, self.unique[rank]), []))
            self.family[rank].append(rank)
        self.families = list(families.values())

    def kinds_of(self, ranks: Ranks) -> list[Kind]:
        return [
            self.start_kinds[side] if rank == KEPT else self.offered[rank]
            for side, rank in enumerate(ranks)
        ]

    def ways(self, side: int, rank: int) -> list[int]:
        """Where a face can point from a side. Buying exactly what is there changes nothing."""
        if rank == KEPT:
            return [self.start_arrows[side]]
        ways = self.offered[rank].ways[side]
        if rank == self.start_ranks[side]:
            return [way for way in ways if way != self.start_arrows[side]]
        return ways

    def sides(self, ranks: Ranks, arrows: Arrows) -> list[Side]:
        return [
            old if rank == KEPT else Side(self.faces[rank], _sides(mask))
            for old, rank, mask in zip(self.start, ranks, arrows, strict=True)
        ]

    def first_alike(self, ranks: Ranks, arrows: Arrows) -> tuple[Ranks, Arrows]:
        """The first in order among this die's images under the symmetries of the start."""
        first, ways = self.first_placing(ranks)
        return first, min(_moved_arrows(arrows, moves) for moves in ways)

    def first_placing(self, ranks: Ranks) -> tuple[Ranks, list[tuple[int, ...]]]:
        """The first of the images of these ranks, and the symmetries that give it."""
        images = [move(ranks) for move in self._movers]
        first = min(images)
        return first, [m for m, i in zip(self.symmetries, images, strict=True) if i == first]

    def _keeps_start(self, moves: tuple[int, ...]) -> bool:
        return (
            all(
                side.face == self.start[to].face for side, to in zip(self.start, moves, strict=True)
            )
            and _moved_arrows(self.start_arrows, moves) == self.start_arrows
        )

    def _unit(self, faces: Sequence[Face]) -> int:
        """The score of one point. Each roll, Reroll and random fork divides it evenly."""
        assumed, forks = self._assumed, 1
        if assumed.policy != "best":
            forks = lcm(*(_fork_shares(face) for face in faces)) ** len(SIDES)
        rolls = 1 + assumed.express * any(face.rolls_again for face in faces)
        weights = lcm(*(weight.denominator for weight in assumed.weights))
        return int(weights * (6 * forks) ** rolls * 6**self.manner.rerolls)

    def _kind(self, face: Face) -> Kind:
        assumed, worth = self._assumed, self.unit * ruling.is_rolled(self._settings)
        gain, paid_gain = (
            int(assumed.weigh(amounts(face, assumed, paid)) * worth) for paid in (False, True)
        )
        stops = not face.arrows.value or ruling.stops(face, self._settings, assumed)
        # A face with no arrows ends its chain, so it never resolves a second time.
        traits = gain, paid_gain, face.rolls_again, 1 if stops else face.times, stops
        if (traits, face.arrows) not in self._kinds:
            ways = [sorted(map(_mask, rotations(face.arrows, side))) for side in SIDES]
            self._kinds[traits, face.arrows] = Kind(len(self._kinds), *traits, ways)
        return self._kinds[traits, face.arrows]


def _fork_shares(face: Face) -> int:
    """What any choices among a face's arrows in one chain divide evenly."""
    arrows = len(rotations(face.arrows, SIDES[0])[0])
    return int(lcm(*range(1, arrows + 1)) ** face.times)


def _moved_arrows(arrows: Arrows, moves: tuple[int, ...]) -> Arrows:
    return tuple([_moved_mask(arrows[side], moves) for side in moves])


@cache
def _moved_mask(mask: int, moves: tuple[int, ...]) -> int:
    return sum((mask >> side & 1) << to for to, side in enumerate(moves))


def _mask(sides: Sequence[int]) -> int:
    return sum(1 << side - 1 for side in sides)


def _sides(mask: int) -> tuple[int, ...]:
    return tuple(side for side in SIDES if mask >> side - 1 & 1)
