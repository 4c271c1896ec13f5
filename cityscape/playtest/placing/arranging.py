"""Beginning a game from a given map and position: whose turn it is, and how far it has got."""

from collections.abc import Mapping, Sequence
from typing import Any

from cityscape.engine.game import Cityscape
from cityscape.engine.state import CityscapeState, settle
from cityscape.engine.turn import phase_of, schedule_phases
from cityscape.engine.upgrading import CITY_PHASE
from cityscape.errors import CityscapeError
from cityscape.files.checking import DataError, check, under
from cityscape.names import either, quote
from cityscape.playtest.placing import positions
from cityscape.playtest.placing.pieces import lay_out, named_cities
from cityscape.playtest.placing.positions import PositionTable, find_city
from cityscape.rules.tiles import Region
from cityscape.table.grid import NOWHERE, REGION_SIZE, Board
from cityscape.table.position import City, Position


def board_of(game: Cityscape, regions: Sequence[str]) -> Board:
    wanted = len(game.layout.centres)
    with under("map"):
        if not isinstance(regions, list | tuple) or len(regions) != wanted:
            raise CityscapeError(
                f"A map on the layout {game.layout.name!r} is a list of {wanted} regions, "
                "each as in '5 M 1 2 L 3 4'."
            )
        shows: list[int] = []
        for index, text in enumerate(regions):
            with under(index):
                shows += Region.parse(text).hexes
        board = Board(game.grid, shows)
        if not board.is_connected():
            raise CityscapeError(
                "This map's open hexes are not all connected. Turn a region, or move an obstacle."
            )
    return board


def arranged(
    game: Cityscape, position: Position, data: object
) -> tuple[CityscapeState, dict[str, Any]]:
    """The game that begins from a position laid on a bare table, and that position filled in."""
    with under("position"):
        table = checked_table(data)
        lay_out(game, position, table)
        restart(game, position, table)
        mark_done(game, position, table)
    # Read first, since the rules may run on from it: a Survey with no die ends the game.
    filled = positions.position_of(position)
    return CityscapeState(position, settle(position)), filled


def checked_table(data: object) -> PositionTable:
    if not isinstance(data, Mapping):
        raise CityscapeError(f"A position is a table such as {{'round': 3}}, not {quote(data)}.")
    return check(PositionTable, data)


def set_round(position: Position, number: int | None) -> None:
    if number is None:
        return
    if not 1 <= number <= position.rules.settings.round_limit:
        message = f"round must be from 1 to {position.rules.settings.round_limit}, not {number}."
        raise DataError(message, ("round",))
    turn = (number - 1) * len(position.order) + position.order.index(position.seat)
    if position.last_turn >= 0:
        position.last_turn += turn - position.turn
    position.turn = turn


def restart(game: Cityscape, position: Position, table: PositionTable) -> None:
    """Drop whatever was going on, and stand at the start of a phase."""
    if table.turn is not None:
        with under("turn"):
            position.seat = find_city(position, table.turn, game.rules).seat
    set_round(position, max(1, position.round()) if table.round is None else table.round)
    phases = positions.phases_of(position)
    if table.phase not in (None, *phases):
        message = f"This ruleset has no {table.phase} phase. Choose {either(phases)}."
        raise DataError(message, ("phase",))
    for city in position.cities:
        if city.hex == NOWHERE:
            city.hex = _start(position, city, game.starts[city.seat])
        city.waiting = city.used = city.chain = city.repeats = city.x = 0
        city.may_reroll = city.may_shift = False
        city.has_moved = city.has_developed = city.has_upgraded = False
    position.agenda = None
    schedule_phases(position, position.rules.phases[phases.index(table.phase or phases[0]) :])


def _start(position: Position, city: City, region: int) -> int:
    for place in range(region * REGION_SIZE, (region + 1) * REGION_SIZE):
        if position.board.is_open(place) and position.city_at(place) is None:
            return place
    raise DataError(f"{city.rules.name}'s starting region is full. Give it a hex.", ("cities",))


def mark_done(game: Cityscape, position: Position, table: PositionTable) -> None:
    for city, name in named_cities(game, position, table).items():
        # Only the Cities in their City Phase have orders to use up.
        ordering = city.seat == position.seat and phase_of(position) == CITY_PHASE
        if (done := table.cities[name].done) is not None and ordering:
            for order, flag in positions.ORDERS.items():
                setattr(city, flag, order in done)
