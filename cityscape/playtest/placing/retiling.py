"""How a map that is on the table follows an edit of the regions or the layout."""

from collections import Counter
from collections.abc import Sequence
from itertools import cycle, product

from cityscape.engine.game import Cityscape
from cityscape.names import either
from cityscape.play.luck import Luck
from cityscape.playtest.summary import counted
from cityscape.rules.tiles import Axial, Region
from cityscape.table.grid import REGION_SIZE, Board

_TURNS = range(REGION_SIZE - 1)
_Hexes = tuple[int, ...]


def retiled(board: Board, old: Cityscape, new: Cityscape, luck: Luck) -> tuple[Board, list[str]]:
    """The board with each tile where and as it lay, showing its edits, and what was done to it."""
    before, after = old.rules.regions, new.rules.regions
    heirs, used = _heirs(before, after), Counter[int]()
    laid: dict[Axial, _Hexes] = {}
    edited, foreign = set(), 0
    for place, centre in enumerate(old.layout.centres):
        if centre not in new.layout.centres:
            continue
        tile = tuple(board.shows[place * REGION_SIZE : (place + 1) * REGION_SIZE])
        ways = product(range(len(before)), _TURNS)
        fits = [(at, turn) for at, turn in ways if _turned(before[at], turn) == tile]
        if not fits:
            laid[centre], foreign = tile, foreign + 1
            continue
        at, turn = min(fits, key=lambda fit: used[heirs.get(fit[0], -1)])
        if (heir := heirs.get(at)) is not None:
            laid[centre] = _turned(after[heir], turn)
            used[heir] += 1
            if laid[centre] != tile:
                edited.add(heir + 1)

    spares = cycle(sorted(range(len(after)), key=lambda at: used[at]))
    added = {centre: next(spares) for centre in new.layout.centres if centre not in laid}
    for turn in _TURNS:
        laid |= {centre: _turned(after[at], turn) for centre, at in added.items()}
        board = Board(new.grid, [shows for centre in new.layout.centres for shows in laid[centre]])
        if board.is_connected():
            break
    else:
        return new.deal_map(luck), ["The edit cut the map in two, so another map was dealt."]

    remarks = []
    if edited:
        remarks.append(f"The map shows your edit of {_regions(sorted(edited))}.")
    if gone := len(set(old.layout.centres) - set(new.layout.centres)):
        remarks.append(f"The layout lacks {counted(gone, 'place')} that the map had.")
    if added:
        numbers = sorted({at + 1 for at in added.values()})
        remarks.append(f"The map was filled out with {_regions(numbers)}.")
    if foreign and before != after:
        remarks.append(f"The map keeps {counted(foreign, 'tile')} of its own, not the ruleset’s.")
    return board, remarks


def _turned(region: Region, turn: int) -> _Hexes:
    centre, *ring = region.hexes
    return (centre, *ring[turn:], *ring[:turn])


def _heirs(before: Sequence[Region], after: Sequence[Region]) -> dict[int, int]:
    """Which region each old one has become. Regions have no names, so the likest are paired."""

    def unlikeness(pair: tuple[int, int]) -> tuple[int, int]:
        old, new = pair
        hexes = zip(before[old].hexes, after[new].hexes, strict=True)
        return sum(a != b for a, b in hexes), abs(old - new)

    heirs: dict[int, int] = {}
    for old, new in sorted(product(range(len(before)), range(len(after))), key=unlikeness):
        if old not in heirs and new not in heirs.values():
            heirs[old] = new
    return heirs


def _regions(numbers: Sequence[int]) -> str:
    return f"region{'s' * (len(numbers) > 1)} {either(numbers, 'and')}"
