"""The board as the flat tables that the engine reads, and dealing a map into them."""

from typing import Final, TypeAlias

from mypy_extensions import i64, mypyc_attr

from cityscape.errors import CityscapeError
from cityscape.play.luck import Rng

Hex: TypeAlias = i64

NOWHERE: Final = -1
NO_DIRECTION: Final = 6
REGION_SIZE: Final = 7

# What a hex shows. An open hex shows its number, 1 to 6.
MOUNTAIN: Final = -1
LAKE: Final = -2

_MOST_DEALS: Final = 2000


class Grid:
    """A layout's geometry. Hex ``7 * n`` is the centre of region ``n``, and its ring follows."""

    def __init__(
        self,
        layout: str,
        names: list[str],
        coordinates: list[tuple[int, int]],
        neighbours: list[list[Hex]],
        steps: list[Hex],
        distances: bytes,
        directions: bytes,
    ) -> None:
        self.layout = layout
        self.size: i64 = len(names)
        self.names = names
        self.coordinates = coordinates
        self.neighbours = neighbours
        self._steps = steps
        self._distances = distances
        self._directions = directions
        # Each hex's mean distance to the others, in quarters of a hex.
        self.remoteness: list[i64] = [
            4 * sum(distances[start : start + len(names)]) // len(names)
            for start in range(0, len(distances), len(names))
        ]

    def step(self, start: Hex, direction: i64) -> Hex:
        """The next hex in one of the six directions, or NOWHERE at the map's edge."""
        return self._steps[start * 6 + direction]

    def distance(self, a: Hex, b: Hex) -> i64:
        return self._distances[a * self.size + b]

    def direction(self, start: Hex, end: Hex) -> i64:
        """Which of the six lines from ``start`` holds ``end``, or NO_DIRECTION."""
        return self._directions[start * self.size + end]

    def in_line(self, start: Hex, end: Hex) -> bool:
        return self.direction(start, end) != NO_DIRECTION

    def is_between(self, start: Hex, place: Hex, end: Hex) -> bool:
        """Whether it lies on the line from ``start`` to ``end``, which must be in line."""
        on_the_line = self.direction(start, place) == self.direction(start, end)
        return on_the_line and self.distance(start, place) < self.distance(start, end)


@mypyc_attr(acyclic=True)
class Board:
    """A dealt map. ``shows[hex]`` is the hex's number, or MOUNTAIN, or LAKE."""

    def __init__(self, grid: Grid, shows: list[i64]) -> None:
        self.grid = grid
        self.shows = shows
        self.open_hexes: list[Hex] = []
        self.numbered: list[list[Hex]] = [[] for _ in range(7)]
        for place in range(grid.size):
            if shows[place] > 0:
                self.open_hexes.append(place)
                self.numbered[shows[place]].append(place)

    def is_open(self, place: Hex) -> bool:
        return self.shows[place] > 0

    def terrain(self, place: Hex) -> str:
        return (
            "open" if self.is_open(place) else "Lake" if self.shows[place] == LAKE else "Mountain"
        )

    def is_connected(self) -> bool:
        """Whether a City can walk from any open hex to any other."""
        return _is_connected(self.grid, self.shows)


def _is_connected(grid: Grid, shows: list[i64]) -> bool:
    unseen = [shown > 0 for shown in shows]
    reached: list[Hex] = [unseen.index(True)] if True in unseen else []
    for place in reached:
        unseen[place] = False
        for beside in grid.neighbours[place]:
            if unseen[beside]:
                unseen[beside] = False
                reached.append(beside)
    return True not in unseen


def deal_once(grid: Grid, regions: list[list[i64]], rng: Rng) -> Board:
    return Board(grid, _shuffled(grid, regions, rng))


def _shuffled(grid: Grid, regions: list[list[i64]], rng: Rng) -> list[i64]:
    """Shuffle and turn the regions. A layout with more places than tiles uses further sets."""
    shows: list[i64] = []
    stack: list[list[i64]] = []
    while len(shows) < grid.size:
        if not stack:
            stack = list(regions)
            rng.shuffle(stack)
        region = stack.pop()
        turn = rng.below(6)
        shows.append(region[0])
        for place in range(i64(6)):
            shows.append(region[1 + (place + turn) % 6])
    return shows


def deal(grid: Grid, regions: list[list[i64]], rng: Rng) -> Board:
    """Deal until the open hexes are all connected."""
    for _ in range(_MOST_DEALS):
        shows = _shuffled(grid, regions, rng)
        if _is_connected(grid, shows):
            return Board(grid, shows)
    raise CityscapeError(
        f"In {_MOST_DEALS} deals on the layout {grid.layout!r}, the open hexes were never all "
        "connected. Give the regions fewer obstacles, or let more regions touch."
    )
