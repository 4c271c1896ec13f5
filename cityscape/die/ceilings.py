"""How much six faces can score if they may go anywhere and turn any way.

The cube's 48 symmetries leave six faces at most 15 layouts, one for each way to pair them as
opposites. Each layout is searched once, and only as far as the questions about it need.
"""

from heapq import heappop, heappush

from cityscape.die.walks import ENTRY_STEPS, Kind, Walker

Pairs = tuple[tuple[int, int], ...]


class Layout:
    """Faces on their sides, with a best-first search of their rotations that can be resumed."""

    def __init__(self, kinds: list[Kind], walker: Walker) -> None:
        self._kinds, self._walker = kinds, walker
        ways = [kind.ways[side] for side, kind in enumerate(kinds)]
        # Fixing a face with few arrows and many uses lowers the ceiling soonest.
        urgency = [(k.arrows, -k.times, -abs(k.gain), side) for side, k in enumerate(kinds)]
        self._order = [side for n, _, _, side in sorted(urgency) if n and len(ways[side]) > 1]
        self._open = [(-walker.score(kinds, ways), len(self._order), ways)]

    def ceiling(self, target: int) -> int:
        """The best score if that reaches ``target``, and otherwise a ceiling below ``target``."""
        while True:
            loss, undecided, ways = self._open[0]
            if -loss < target or not undecided:
                return -loss
            heappop(self._open)
            side = self._order[-undecided]
            for way in ways[side]:
                turned = ways.copy()
                turned[side] = [way]
                score = self._walker.score(self._kinds, turned)
                heappush(self._open, (-score, undecided - 1, turned))


class Ceilings:
    """Each method returns ``target`` if some die reaches it, and otherwise a lower ceiling."""

    def __init__(self, kinds: list[Kind], walker: Walker) -> None:
        self._kinds, self._walker = kinds, walker
        self._layouts: dict[Pairs, Layout] = {}
        self._pairings: dict[tuple[int, ...], list[Pairs]] = {}

    def in_place(self, kinds: list[Kind], target: int) -> int:
        """For the faces on these sides."""
        pairs = [(kinds[side].number, kinds[5 - side].number) for side in range(3)]
        key = tuple(sorted([(min(a, b), max(a, b)) for a, b in pairs]))
        return min(target, self._layout(key).ceiling(target))

    def anywhere(self, kinds: list[Kind], target: int) -> int:
        """For the faces on any sides."""
        numbers = tuple(sorted([kind.number for kind in kinds]))
        if numbers not in self._pairings:
            self._walker.count(15 * ENTRY_STEPS)
            self._pairings[numbers] = sorted(set(_pairings(numbers)))
        found = []
        for pairs in self._pairings[numbers]:
            ceiling = self._layout(pairs).ceiling(target)
            if ceiling >= target:
                return target
            found.append(ceiling)
        return max(found)

    def _layout(self, pairs: Pairs) -> Layout:
        layout = self._layouts.get(pairs)
        if layout is None:
            self._walker.count(3 * ENTRY_STEPS)
            numbers = [pair[0] for pair in pairs] + [pair[1] for pair in pairs[::-1]]
            layout = self._layouts[pairs] = Layout([self._kinds[n] for n in numbers], self._walker)
        return layout


def _pairings(numbers: tuple[int, ...]) -> list[Pairs]:
    """Every way to pair off ascending numbers, each in ascending order."""
    if not numbers:
        return [()]
    return [
        tuple(sorted([(numbers[0], numbers[other]), *rest]))
        for other in range(1, len(numbers))
        for rest in _pairings(numbers[1:other] + numbers[other + 1 :])
    ]
