"""The end goals: each one's score, and the score that wins."""

from cityscape.games.logistics.board import Board
from cityscape.games.logistics.pieces import NOWHERE, Unit
from cityscape.games.logistics.settings import Goal

ENDINGS = {
    "units": "enough units",
    "value": "enough value",
    "resource": "enough resources",
    "flag": "flag brought home",
    "king": "king brought home",
    "sandbox": "last round",
}


def target(goal: Goal) -> int | None:
    scores = {"units": goal.units, "value": goal.value, "resource": goal.amount}
    return None if goal.kind == "sandbox" else scores.get(goal.kind, 1)


def in_words(goal: Goal) -> str:
    return {
        "units": f"First to {goal.units} units",
        "value": f"First to a value of {goal.value}",
        "resource": f"First to {goal.amount} {goal.resource}",
        "flag": "Bring a rival's flag home",
        "king": "Bring a rival's king home",
        "sandbox": "Most value at the end",
    }[goal.kind]


def _free(board: Board, seat: int) -> list[Unit]:
    return [it for it in board.units.values() if it.owner == seat and not it.captive]


def value(board: Board, seat: int) -> int:
    """What a player's free units, airports and gates cost, and what those units carry."""
    worth = board.kit.value
    owned = sum(worth[it.kind] for it in board.buildings.values() if it.owner == seat)
    return owned + sum(worth[it.kind] + sum(it.load) for it in _free(board, seat))


def score(board: Board, seat: int) -> int:
    kit, base = board.kit, board.bases[seat]
    goal = kit.settings.goal
    if base == NOWHERE:
        return 0
    if goal.kind == "units":
        return len(_free(board, seat))
    if goal.kind == "resource":
        at = kit.index[goal.resource]
        return board.pile(base)[at] + sum(it.load[at] for it in _free(board, seat))
    if goal.kind == "flag":
        return sum(board.pile(base)[kit.index[it]] for it in kit.flags if it != kit.flags[seat])
    if goal.kind == "king":
        near = (board.units[it] for it in kit.grid.reach[base] if it in board.units)
        return sum(it.king and it.captive and it.leader == seat for it in near)
    return value(board, seat)
