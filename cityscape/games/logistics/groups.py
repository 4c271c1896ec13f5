"""Groups: chains of units that take one turn, with their allies and captives."""

from collections.abc import Iterator, Sequence

from cityscape.games.logistics import pieces as p
from cityscape.games.logistics.board import Board
from cityscape.games.logistics.pieces import Move

Group = tuple[int, ...]


def band_of(board: Board, square: int) -> Group:
    """A unit, and those that are bound to it from an earlier turn."""
    band = board.units[square].band
    bound = (at for at, it in board.units.items() if it.band == band)
    return tuple(sorted(bound)) if band else (square,)


def party_of(board: Board, square: int) -> Group:
    """Units that stand together are captured together, with any that they hold."""
    leader = board.units[square].leader
    led = {at for at, it in board.units.items() if it.leader == leader}
    return tuple(sorted(board.kit.grid.chain(square, led)))


def moved(group: Group, move: Move) -> Group:
    return tuple(move.to if it == move.at else it for it in group)


def changes(board: Board, group: Group, seat: int) -> Iterator[Move]:
    """The ways in which a group can grow or shrink."""
    units, grid = board.units, board.kit.grid
    met = {it for at in group for it in grid.around[at] if it in units and it not in group}
    for to in sorted(met):
        other = units[to]
        if other.leader == seat:
            if other.owner == seat and not other.done:
                yield Move(p.ADD, to=to)
            continue
        if not other.done and not other.band:
            yield Move(p.ALLY, to=to)
        party = party_of(board, to)
        taken = sum(units[it].owner != seat for it in party)
        if 2 * (_captives(board, group) + taken) < len(group) + len(party):
            yield Move(p.CAPTURE, to=to)
    for to in group:
        rest = [it for it in group if it != to]
        led = any(units[it].owner == seat for it in rest)
        if led and 2 * _captives(board, rest) < len(rest) and grid.is_chain(rest):
            yield Move(p.RELEASE, to=to)
    if any(units[it].owner != seat for it in group):
        yield Move(p.DISBAND)


def _captives(board: Board, squares: Sequence[int]) -> int:
    return sum(board.units[it].captive for it in squares)


def joined(board: Board, group: Group, move: Move, seat: int) -> Group:
    capture = move.verb == p.CAPTURE
    new = party_of(board, move.to) if capture else band_of(board, move.to)
    for square in new:
        unit = board.units[square]
        captive = unit.owner != seat if capture else unit.captive
        board.units[square] = unit._replace(leader=seat, captive=captive, done=True)
    return (*group, *new)


def release(board: Board, square: int) -> None:
    unit = board.units[square]
    board.units[square] = unit._replace(leader=unit.owner, captive=False, band=0)


def settle(board: Board, group: Group, band: int) -> None:
    """After its turn, a group lasts only if it has another player's units."""
    mixed = any(board.units[it].owner != board.units[it].leader for it in group)
    for square in group:
        board.units[square] = board.units[square]._replace(band=band if mixed else 0)
