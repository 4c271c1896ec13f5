"""The world-building game: tiles score for their like, and nobody's points go under 0."""

from collections.abc import Sequence
from copy import copy

from cityscape.games.logistics.kit import Kit
from cityscape.games.logistics.pieces import LAY, Move
from cityscape.games.state import joined, without


class WorldGame:
    def __init__(self, kit: Kit) -> None:
        self._kit = kit
        self.points = [0] * kit.settings.players
        self.hands: list[tuple[str, ...]] = [()] * kit.settings.players
        self.passes = 0  # in a row

    def clone(self) -> "WorldGame":
        twin = copy(self)
        twin.points, twin.hands = self.points[:], self.hands[:]
        return twin

    def gain(self, tiles: Sequence[str], square: int, terrain: str) -> int:
        grid = self._kit.grid
        near = grid.around if self._kit.settings.world.corners else grid.beside
        return sum([1 if tiles[it] == terrain else -1 for it in near[square] if tiles[it]])

    def lays(self, tiles: Sequence[str], seat: int) -> list[Move]:
        # Once everybody has passed, the map could not be finished without a tile on credit.
        stuck = self.passes >= len(self.points)
        return [
            Move(LAY, to=square, what=terrain)
            for terrain in dict.fromkeys(self.hands[seat])
            for square, tile in enumerate(tiles)
            if not tile and (stuck or self.points[seat] + self.gain(tiles, square, terrain) >= 0)
        ]

    def draw(self, seat: int, terrain: str) -> None:
        self.hands[seat] = joined(self.hands[seat], [terrain])

    def holds_every_kind(self, seat: int) -> bool:
        return len(set(self.hands[seat])) == len(self._kit.drawn)

    def lay(self, tiles: list[str], seat: int, square: int, terrain: str) -> None:
        self.points[seat] = max(0, self.points[seat] + self.gain(tiles, square, terrain))
        self.hands[seat] = without(self.hands[seat], terrain)
        tiles[square], self.passes = terrain, 0
