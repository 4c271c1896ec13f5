"""The heuristic bot: it lays tiles for points, settles on a border and keeps its units at work."""

from collections.abc import Sequence

from cityscape.games import MoveBot
from cityscape.games.logistics import pieces as p
from cityscape.games.logistics.errands import POINTLESS, Errand, wanted_goods
from cityscape.games.logistics.pieces import Move
from cityscape.games.logistics.state import LogisticsState
from cityscape.play.luck import Rng

_FAR = 9


class Foreman(MoveBot[LogisticsState]):
    def ratings(self, view: LogisticsState, moves: Sequence[Move], rng: Rng) -> Sequence[float]:
        if view.request or not view.group:
            return [self.rate(view, move, rng) for move in moves]
        errands = {at: Errand(view.board, at, view.group) for at in view.group}
        return [
            errands[it.at].rate(it) if it.at != p.NOWHERE else _regrouping(view, it) for it in moves
        ]

    def rate(self, view: LogisticsState, move: Move, rng: Rng) -> float:
        if move.verb == p.LAY:
            return view.world.gain(view.board.tiles, move.to, move.what)
        if move.verb == p.START:
            return _as_a_base(view, move.to)
        if move.verb == p.SELECT:
            return sum(view.board.units[move.to].load)
        # It accepts gifts, and does a rival no favour.
        gift = view.request is not None and view.request.verb == p.GIVE
        return (move.verb == p.ALLOW) == gift


def _as_a_base(view: LogisticsState, square: int) -> float:
    """The nearer to three tiles of each resource that it needs, the better."""
    board, kit = view.board, view.board.kit
    distance, terrain, rating = kit.grid.distance[square], kit.settings.terrain, 0.0
    for name in wanted_goods(kit):
        found = (at for at, it in enumerate(board.tiles) if it and name in terrain[it].yields)
        nearest = sorted(distance[at] for at in found)
        rating -= sum([*nearest, _FAR, _FAR, _FAR][:3])
    return rating


def _regrouping(view: LogisticsState, move: Move) -> float:
    """It forms a group only to seize a king."""
    board = view.board
    if move.verb == p.END:
        return 0
    if board.kit.settings.goal.kind != "king":
        return POINTLESS
    if move.verb == p.CAPTURE and board.units[move.to].king:
        return 100
    near = (it for at in view.group for it in board.kit.grid.around[at] if it not in view.group)
    met = (board.units[it] for it in near if it in board.units)
    at_hand = any(it.king and it.leader != view.seat for it in met)
    return 90 if move.verb == p.ADD and at_hand else POINTLESS
