"""Every die within reach of a start, best first.

A die is chosen in stages: the sides to keep, the faces to buy, where they go, how each is turned.
One queue holds choices at every stage, ordered by a ceiling on what they can still become and then
by the order of ties. So a finished die at its front is proven to be the next best.

Only the best faces of each family are bought. A die with a lesser one ranks behind the same die
with the next better, so it joins the queue when that die has left it.
"""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from heapq import heappop, heappush
from itertools import combinations, permutations

from cityscape.die.ceilings import Ceilings
from cityscape.die.market import KEPT, Arrows, Market, Ranks
from cityscape.die.walks import ENTRY_STEPS, Kind, Walker, rough_ceiling

# With fewer upgrades, trying their rotations is quicker than asking about all six faces'.
_FEWEST_FOR_CEILINGS = 4
# What it costs to ask the odds for one die's value.
_ODDS_STEPS = 20 * ENTRY_STEPS

# Minus the ceiling, the number of upgrades, the ranks bought, the rank on each side, the arrows,
# and the sides to keep. A part that is not chosen yet is short or empty, and so sorts first.
Entry = tuple[int, int, Ranks, Ranks, Arrows, tuple[int, ...]]


class BestFirst:
    """``check`` is often told the steps taken, and may raise to end the search.

    Under a policy that the walker does not follow, its score of a finished die is one more
    ceiling, and ``score`` gives the true one.
    """

    def __init__(
        self,
        market: Market,
        upgrades: int,
        check: Callable[[int], None],
        score: Callable[[Ranks, Arrows], int] | None = None,
    ) -> None:
        self._market, self._upgrades, self._score = market, upgrades, score
        self._scores: dict[tuple[Ranks, Arrows], int] = {}
        self._walker = Walker(market.manner, check)
        self._ceilings = Ceilings(market.kinds, self._walker)
        self._queue: list[Entry] = []
        self._seen: set[tuple[Ranks, Arrows]] = set()
        # For each family, the ranks of the copies that it would sell first.
        self._shelves = [
            [rank for rank in family[:upgrades] for _ in range(market.copies[rank])][:upgrades]
            for family in market.families
        ]

    def dice(self) -> Iterator[tuple[int, Ranks, Arrows]]:
        """Each die's score, ranks and arrows, without those that mirror or turn an earlier one."""
        for count in range(self._upgrades + 1):
            for kept in combinations(range(6), 6 - count):
                self._offer(None, count, (), kept)
        while self._queue:
            self._walker.count(ENTRY_STEPS // 4)
            entry = heappop(self._queue)
            loss, count, bought, ranks, arrows, kept = entry
            if len(bought) < count:
                for rank in {shelf[0] for shelf in self._on_sale(bought)}:
                    self._offer(-loss, count, (*bought, rank), kept)
            elif not ranks:
                self._place(entry)
            elif len(arrows) < 6:
                self._turn(entry)
            elif (die := self._market.first_alike(ranks, arrows)) not in self._seen:
                if (score := self._true_score(die, -loss)) < -loss:
                    self._push((-score, count, bought, ranks, arrows, kept))
                    continue
                self._seen.add(die)
                yield score, *die
                self._add_lesser(*die)

    def _true_score(self, die: tuple[Ranks, Arrows], walked: int) -> int:
        if self._score is None:
            return walked
        if die not in self._scores:
            self._walker.count(_ODDS_STEPS)
            self._scores[die] = self._score(*die)
        return self._scores[die]

    def _push(self, entry: Entry) -> None:
        self._walker.count(ENTRY_STEPS)
        heappush(self._queue, entry)

    def _on_sale(self, bought: Ranks) -> list[list[int]]:
        """What is left of each shelf that can come next. Faces are bought in order of rank."""
        market = self._market
        has_unique = any(market.unique[rank] for rank in bought)
        found = []
        for family, shelf in zip(market.families, self._shelves, strict=True):
            rest = shelf[sum([market.family[rank] is family for rank in bought]) :]
            if rest and (not bought or rest[0] >= bought[-1]):
                if not market.unique[rest[0]]:
                    found.append(rest)
                elif not has_unique:
                    found.append(rest[:1])
        return found

    def _held(self, bought: Ranks, kept: tuple[int, ...]) -> list[Kind]:
        market = self._market
        return [market.start_kinds[s] for s in kept] + [market.offered[r] for r in bought]

    def _offer(self, most: int | None, count: int, bought: Ranks, kept: tuple[int, ...]) -> None:
        """Queues a purchase that is to grow to ``count`` faces, if it can."""
        wanted = count - len(bought)
        shelves = self._on_sale(bought) if wanted else []
        pool = [self._market.offered[rank] for shelf in shelves for rank in shelf[:wanted]]
        if len(pool) >= wanted:
            self._walker.count(4 * len(pool))
            ceiling = rough_ceiling(self._held(bought, kept), pool, wanted, self._market.manner)
            ceiling = ceiling if most is None else min(most, ceiling)
            self._push((-ceiling, count, bought, (), (), kept))

    def _place(self, entry: Entry) -> None:
        loss, count, bought, _, _, kept = entry
        if count >= _FEWEST_FOR_CEILINGS:
            ceiling = self._ceilings.anywhere(self._held(bought, kept), -loss)
            if ceiling < -loss:
                heappush(self._queue, (-ceiling, count, bought, (), (), kept))
                return
        for order in set(permutations(bought)):
            faces = iter(order)
            ranks = tuple([KEPT if side in kept else next(faces) for side in range(6)])
            if self._market.first_placing(ranks)[0] == ranks:
                self._push((loss, count, bought, ranks, (), kept))

    def _turn(self, entry: Entry) -> None:
        """Queues each way to turn the next face that has a choice."""
        loss, count, bought, ranks, arrows, kept = entry
        kinds = self._market.kinds_of(ranks)
        if not arrows and count >= _FEWEST_FOR_CEILINGS:
            ceiling = self._ceilings.in_place(kinds, -loss)
            if ceiling < -loss:
                heappush(self._queue, (-ceiling, count, bought, ranks, (), kept))
                return
        ways = [[way] for way in arrows]
        ways += [self._market.ways(side, ranks[side]) for side in range(len(arrows), 6)]
        if not all(ways):
            return
        undecided = [side for side in range(6) if len(ways[side]) > 1] or [5]
        side, settled = undecided[0], undecided[1] if len(undecided) > 1 else 6
        for way in ways[side]:
            ways[side] = [way]
            ceiling = min(-loss, self._walker.score(kinds, ways))
            chosen = tuple([options[0] for options in ways[:settled]])
            self._push((-ceiling, count, bought, ranks, chosen, kept))

    def _add_lesser(self, ranks: Ranks, arrows: Arrows) -> None:
        """Queues this die with each face in turn swapped for the next one of its family."""
        market = self._market
        for side, rank in enumerate(ranks):
            if rank == KEPT:
                rank = market.start_ranks[side]
            if rank == KEPT:
                continue
            family = market.family[rank]
            # The other five sides can have used up five of them.
            following = family[bisect_right(family, rank) :][:6]
            spare = [r for r in following if ranks.count(r) < market.copies[r]]
            if not spare or arrows[side] not in market.ways(side, spare[0]):
                continue
            swapped = (*ranks[:side], spare[0], *ranks[side + 1 :])
            bought = tuple(sorted(r for r in swapped if r != KEPT))
            if len(bought) <= self._upgrades:
                score = self._walker.score(market.kinds_of(swapped), [[way] for way in arrows])
                self._push((-score, len(bought), bought, *market.first_alike(swapped, arrows), ()))
