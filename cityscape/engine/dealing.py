"""Dealing game number *i* of a run: its map, its line-up and its seating."""

from typing import Final

from mypy_extensions import i64

from cityscape.engine.line_ups import LineUps
from cityscape.engine.setup import bare_position, schedule_set_up
from cityscape.engine.state import CityscapeState, settle
from cityscape.play.luck import Luck
from cityscape.play.seating import starting_ends, turn_order
from cityscape.table.grid import Board, Grid, deal
from cityscape.table.position import Position
from cityscape.table.rules import CityRules, Mount, TableRules

# The part of a game's luck that deals its map.
_MAP: Final = 0


class Dealer:
    """``cards`` has every City's rules for each seat, and ``dice`` any other starting dice."""

    def __init__(
        self,
        in_play: TableRules,
        grid: Grid,
        regions: list[list[i64]],
        starts: list[i64],
        line_ups: LineUps,
        cards: list[list[CityRules]],
        dice: dict[str, list[Mount]],
    ) -> None:
        self.table_rules = in_play
        self.grid = grid
        self.regions = regions
        self.starts = starts
        self.line_ups = line_ups
        self.cards = cards
        self.dice = dice

    def deal_map(self, luck: Luck) -> Board:
        return deal(self.grid, self.regions, self.table_rules.legend, luck.deal(_MAP))

    def lay_table(self, luck: Luck, board: Board | None) -> Position:
        teams = [
            [self.cards[seat][city] for city in team]
            for seat, team in enumerate(self.line_ups.deal(luck))
        ]
        order: list[i64] = list(turn_order(len(teams), luck.index))
        position = bare_position(self.table_rules, board or self.deal_map(luck), teams, order)
        if self.dice:
            for city in position.cities:
                city.sides = self.dice.get(city.rules.name, city.sides)
        return position

    def start(self, luck: Luck, board: Board | None) -> CityscapeState:
        position = self.lay_table(luck, board)
        ends = starting_ends(len(self.cards), luck.index)
        schedule_set_up(position, [self.starts[end] for end in ends])
        return CityscapeState(position, settle(position))
