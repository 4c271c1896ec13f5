"""What one unit can do: travel, gather, build and pass resources."""

from collections.abc import Iterator
from operator import ge

from cityscape.games.logistics import pieces as p
from cityscape.games.logistics.board import Board
from cityscape.games.logistics.pieces import Building, Move, Unit
from cityscape.play.protocol import NOBODY


def journeys(board: Board, at: int) -> list[Move]:
    kit, unit = board.kit, board.units[at]
    if unit.stage == p.STOPPED:
        return []
    if kit.kinds[unit.kind].travels == "air":
        return [
            Move(p.FLY, at, to)
            for to in sorted(board.buildings)
            if board.has(to, p.AIRPORT) and to not in board.units
            if kit.fuel_needed(unit, _fare(board, at, to)) >= 0
        ]
    leave = kit.kinds[unit.kind].leave.get(board.tiles[at])
    if leave is None or leave > kit.power(unit):
        return []
    free = (to for to in kit.grid.around[at] if to not in board.units)
    return [Move(p.STEP, at, to) for to in free if board.admits(to, unit.kind)]


def _fare(board: Board, at: int, to: int) -> int:
    """A unit pays for the tile that it leaves, and a plane for the shortest way."""
    kit = board.kit
    kind = kit.kinds[board.units[at].kind]
    if kind.travels == "air":
        return kit.settings.flight * kit.grid.distance[at][to]
    return kind.leave[board.tiles[at]]


def work(board: Board, at: int) -> Iterator[Move]:
    """Gathering and building each take the whole turn."""
    kit, unit = board.kit, board.units[at]
    if unit.stage != p.FRESH or not kit.kinds[unit.kind].works:
        return
    for name in dict.fromkeys(kit.settings.terrain[board.tiles[at]].yields):
        if kit.room(unit, name, 1):
            yield Move(p.GATHER, at, at, name)
    for to in kit.grid.reach[at]:
        if pile := board.piles.get(to):
            for what, cost in kit.costs[board.tiles[to]].items():
                if all(map(ge, pile, cost)) and is_site(board, at, to, what):
                    yield Move(p.BUILD, at, to, what)


def is_site(board: Board, at: int, to: int, what: str) -> bool:
    """Whether the unit ``at`` a square has room to build something on another."""
    if what not in board.kit.kinds:
        empty = to not in board.buildings and (to == at or to not in board.units)
        return empty and what in board.kit.costs[board.tiles[to]]
    if to in board.units or not board.admits(to, what):
        return False
    flies = board.kit.kinds[what].travels == "air"
    return not flies or board.buildings[to].owner == board.units[at].leader


def transfers(board: Board, at: int) -> list[Move]:
    """One resource, or as many as can go. Other amounts take several moves."""
    kit, unit, moves = board.kit, board.units[at], []

    def offer(verb: str, to: int, goods: p.Goods, taker: Unit | None) -> None:
        for name, amount in zip(kit.goods, goods, strict=True):
            if amount and (most := kit.room(taker, name, amount) if taker else amount):
                moves.append(Move(verb, at, to, name, 1))
                if most > 1:
                    moves.append(Move(verb, at, to, name, most))

    laden = any(unit.load)
    for to in kit.grid.reach[at]:
        if to in board.piles:
            offer(p.PICK_UP, to, board.piles[to], unit)
        if laden:
            offer(p.DROP, to, unit.load, None)
        if to != at and (other := board.units.get(to)):
            offer(p.TAKE, to, other.load, unit)
            offer(p.GIVE, to, unit.load, other)
    return moves


def must_agree(board: Board, move: Move, seat: int) -> list[int]:
    """The other players whose consent a move needs."""
    if move.verb in (p.STEP, p.FLY):
        guarded = board.has(move.to, p.GATE if move.verb == p.STEP else p.AIRPORT)
        owners = [board.buildings[move.to].owner] if guarded else []
    elif move.verb == p.ALLY:
        owners = [board.units[move.to].owner]
    elif move.at == p.NOWHERE:
        return []
    else:
        hands = (move.at, move.to) if move.verb in (p.TAKE, p.GIVE) else (move.at,)
        units = (board.units[it] for it in hands)
        owners = [it.owner for it in units if it.captive or it.leader != seat]
    return [it for it in dict.fromkeys(owners) if it != seat]


def travel(board: Board, move: Move, *, shut: bool) -> None:
    """Going onto a fence stops a unit, and so does a gate that is ``shut`` to it."""
    used = board.units[move.at].used + _fare(board, move.at, move.to)
    unit = board.units.pop(move.at)
    fenced = shut or board.has(move.to, p.FENCE)
    stops = fenced or (unit.fenced and board.kit.kinds[unit.kind].crawls)
    stage = p.STOPPED if stops else p.MOVED
    board.put(move.to, unit._replace(used=used, fenced=fenced, stage=stage))


def handle(board: Board, move: Move) -> None:
    """Gather, build or pass resources."""
    verb, at, to, what, amount = move
    if verb in (p.GATHER, p.BUILD):
        board.units[at] = board.units[at]._replace(stage=p.STOPPED)
    if verb == p.GATHER:
        board.add_to_load(at, what, 1)
    elif verb == p.BUILD:
        _build(board, to, what, board.units[at].leader)
    else:
        gained = amount if verb in (p.PICK_UP, p.TAKE) else -amount
        board.add_to_load(at, what, gained)
        other = board.add_to_pile if verb in (p.PICK_UP, p.DROP) else board.add_to_load
        other(to, what, -gained)


def _build(board: Board, square: int, what: str, seat: int) -> None:
    kit = board.kit
    for name, amount in zip(kit.goods, kit.costs[board.tiles[square]][what], strict=True):
        board.add_to_pile(square, name, -amount)
    if what in kit.kinds:
        fenced = board.bars(square, seat)
        new = Unit(what, seat, seat, kit.nothing, stage=p.STOPPED, done=True, fenced=fenced)
        board.units[square] = new
    else:
        board.buildings[square] = Building(what, seat if what in p.OWNED else NOBODY)
