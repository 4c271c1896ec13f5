"""The dice with a face that depends on the chain. No ceiling holds for them, so each is tried."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator
from itertools import combinations, product
from math import comb

from cityscape.die.market import KEPT, Arrows, Market, Ranks
from cityscape.rules.cards import Face
from cityscape.rules.cube import SIDES


def how_many(market: Market, upgrades: int, chained: Collection[Face]) -> int:
    """About as many as `every_die` gives, and seldom fewer."""
    ways = {
        face: len(kind.ways[0]) for face, kind in zip(market.faces, market.offered, strict=True)
    }
    every, plain = sum(ways.values()), sum(n for face, n in ways.items() if face not in chained)
    held = any(side.face in chained for side in market.start)
    dice = sum(comb(6, n) * (every**n - (0 if held else plain**n)) for n in range(upgrades + 1))
    return int(dice // len(market.symmetries))


def every_die(
    market: Market, upgrades: int, wanted: Callable[[Ranks], bool]
) -> Iterator[tuple[Ranks, Arrows]]:
    """Each ``wanted`` die within reach, without those that mirror or turn another."""
    for count in range(upgrades + 1):
        for bought in product(range(len(market.faces)), repeat=count):
            if sum(market.unique[rank] for rank in bought) > 1:
                continue
            if any(n > market.copies[rank] for rank, n in Counter(bought).items()):
                continue
            for places in combinations(range(len(SIDES)), count):
                placed = dict(zip(places, bought, strict=True))
                ranks = tuple([placed.get(side, KEPT) for side in range(len(SIDES))])
                if wanted(ranks) and market.first_placing(ranks)[0] == ranks:
                    for arrows in product(*(market.ways(*it) for it in enumerate(ranks))):
                        if market.first_alike(ranks, arrows) == (ranks, arrows):
                            yield ranks, arrows
