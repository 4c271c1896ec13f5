"""A game in words and figures, for logs, scenarios and studies."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cityscape.games.logistics import pieces as p
from cityscape.games.logistics.board import Board
from cityscape.games.logistics.pieces import Move

if TYPE_CHECKING:
    from cityscape.games.logistics.state import LogisticsState

FIGURES = {
    "Regions": "regions",
    "Largest region": "tiles",
    "Lone tiles": "tiles",
    "Gatherers": "buildings",
    "Captures": "captures",
}


def words(board: Board, move: Move) -> str:
    names = board.kit.grid.names
    blanks = move._asdict() | {"at": names[move.at], "to": names[move.to]}
    return move.verb.format_map(blanks)


def outcome(state: LogisticsState, move: Move, burnt: int) -> str:
    board, kit = state.board, state.board.kit
    if move.verb == p.CAPTURE:
        held = sum(board.units[it].captive for it in state.group)
        return f"The group holds {held} captive with {len(state.group) - held} free units."
    if move.at == p.NOWHERE or move.verb == p.BUILD:
        return ""
    travelled = move.verb in (p.STEP, p.FLY)
    unit = board.units[move.to if travelled else move.at]
    lines = [f"The {unit.kind} has {kit.power(unit)} power and carries {kit.listed(unit.load)}."]
    if burnt:
        lines.append(f"That burnt {burnt} {kit.settings.fuel}.")
    if travelled and unit.stage == p.STOPPED:
        lines.append("The barrier stops it for this turn.")
    return " ".join(lines)


def unit_words(board: Board, square: int) -> str:
    unit = board.units[square]
    words = f"{unit.kind} of player {unit.owner + 1} on {board.kit.grid.names[square]}"
    if unit.leader != unit.owner:
        words += f", {'held' if unit.captive else 'led'} by player {unit.leader + 1}"
    return words


def building_words(board: Board, square: int) -> str:
    kind, owner = board.buildings[square]
    whose = f" of player {owner + 1}" if kind in p.OWNED else ""
    return f"{kind}{whose} on {board.kit.grid.names[square]}"


def facts(state: LogisticsState) -> dict[str, object]:
    board, kit = state.board, state.board.kit
    names, width, units = kit.grid.names, kit.grid.width, sorted(board.units.items())
    letters = "".join(kit.settings.terrain[it].letter if it else "?" for it in board.tiles)
    return {
        "map": [letters[at : at + width] for at in range(0, len(letters), width)],
        "world points": state.world.points,
        "hands": state.world.hands,
        "bases": [names[it] if it != p.NOWHERE else "" for it in board.bases],
        "units": [unit_words(board, at) for at, _ in units],
        "power": {names[at]: kit.power(it) for at, it in units},
        "loads": {names[at]: kit.listed(it.load) for at, it in units if any(it.load)},
        "piles": {names[at]: kit.listed(it) for at, it in sorted(board.piles.items())},
        "buildings": [building_words(board, at) for at in sorted(board.buildings)],
        "group": [names[at] for at in sorted(state.group)],
        "fuel burnt": board.burnt,
    }


def figures(state: LogisticsState) -> dict[str, int]:
    board = state.board
    regions = board.kit.grid.regions(board.tiles)
    return {
        "Regions": len(regions),
        "Largest region": regions[0],
        "Lone tiles": regions.count(1),
        "Gatherers": sum(it.kind == p.GATHERER for it in board.buildings.values()),
        "Captures": state.captures,
    }
