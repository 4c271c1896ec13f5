"""Deal the maps that a ruleset's games are played on, and say where the seats start."""

from dataclasses import dataclass
from functools import cached_property

from cityscape.board.graph import grid_of
from cityscape.play.luck import Luck
from cityscape.rules import Layout, Region, Terrain
from cityscape.rules.terrain import USUAL_TERRAIN, legend_of
from cityscape.table.grid import REGION_SIZE, Board, Grid, deal, deal_once
from cityscape.table.terrain import Legend

# The part of a game's luck that deals its map.
_MAP = 0


@dataclass(frozen=True)
class MapDealer:
    """All that decides a map's figures, but for the seed. Equal dealers give equal figures."""

    regions: tuple[Region, ...]
    layout: Layout
    seats: int
    moves: int
    terrain: tuple[Terrain, ...] = tuple(USUAL_TERRAIN.values())

    @cached_property
    def legend(self) -> Legend:
        return legend_of(self.terrain)

    @property
    def grid(self) -> Grid:
        return grid_of(self.layout)

    @property
    def start_regions(self) -> tuple[int, ...]:
        return self.layout.starts(self.seats)

    def deal(self, seed: int) -> tuple[Board, int]:
        """A seed's map, and how many deals were thrown out as unconnected before it."""
        tiles, luck = [list(region.hexes) for region in self.regions], Luck(seed)
        rng = luck.deal(_MAP)
        board = deal_once(self.grid, tiles, self.legend, rng)
        if board.is_connected():
            return board, 0
        # Every attempt draws as many numbers as the first, so the stream counts the attempts.
        each, rng = rng.count, luck.deal(_MAP)
        return deal(self.grid, tiles, self.legend, rng), rng.count // each - 1

    def homes(self, board: Board) -> list[list[int]]:
        """The open hexes of each seat's region."""
        firsts = (region * REGION_SIZE for region in self.start_regions)
        return [[at for at in range(n, n + REGION_SIZE) if board.is_open(at)] for n in firsts]

    def starts(self, board: Board) -> list[list[int]]:
        """Where each seat may place a City. One of three seats takes its region's centre."""
        homes = [[at for at in it if board.grounds[at].started_on] for it in self.homes(board)]
        return [it[:1] if self.seats == 3 and it[0] % REGION_SIZE == 0 else it for it in homes]
