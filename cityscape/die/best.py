"""The best dice within some upgrades of a start, and the best next upgrades."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from itertools import islice

from cityscape.die.assumptions import Assumptions, Weights, check_whole, read_weights
from cityscape.die.city_die import Die
from cityscape.die.market import KEPT, Market
from cityscape.die.plans import Advice, BestDice, BestDie, Upgrade
from cityscape.die.roll import LONGEST_CHAIN
from cityscape.die.search import Search
from cityscape.errors import CityscapeError
from cityscape.names import quote
from cityscape.rules.cards import Face
from cityscape.rules.cube import SIDES

MOST_TOP = 1_000
MOST_SUPPLY = 99

Faces = Iterable[str | Face] | str | Face | None


class SearchCancelledError(CityscapeError):
    """The caller's ``cancelled`` said to stop."""


def optimize(
    start: Die,
    upgrades: int,
    weights: Weights | None,
    supply: int | None,
    top: int,
    faces: Faces,
    cancelled: Callable[[], bool] | None,
) -> BestDice:
    check_whole("upgrades", upgrades, 0, len(SIDES))
    check_whole("top", top, 1, MOST_TOP)
    if cancelled is not None and not callable(cancelled):
        raise CityscapeError("cancelled must be a function that returns True to stop the search.")

    def check() -> None:
        if cancelled is not None and cancelled():
            raise SearchCancelledError("The search for the best die was cancelled.")

    assumed = Assumptions("best", read_weights(weights))
    found = _ranked(start, upgrades, assumed, supply, faces, check)
    return BestDice(start, assumed.weights_text, islice(found, top))


def advice(
    start: Die, weights: Weights | None, supply: int | None, top: int, faces: Faces
) -> Advice:
    check_whole("top", top, 1, MOST_TOP)
    assumed = Assumptions("best", read_weights(weights))
    now = start.odds("best", weights).value
    found = (
        Upgrade(best.die, side, best.die[side].face, best.value, best.value - now)
        for best in _ranked(start, 1, assumed, supply, faces, lambda: None)
        for side in SIDES
        if best.die[side] != start[side]
    )
    return Advice(start, assumed.weights_text, islice(found, top))


def _ranked(
    start: Die,
    upgrades: int,
    assumed: Assumptions,
    supply: int | None,
    faces: Faces,
    check: Callable[[], None],
) -> Iterator[BestDie]:
    rules = start.rules
    supply = rules.settings.face_supply if supply is None else supply
    check_whole("supply", supply, 0, MOST_SUPPLY)
    offered = _read_faces(start, faces)
    names = set(rules.faces) - {face.name for face in rules.common_faces}
    unique = frozenset(face for face in offered if face.name in names)
    # A City takes one unique face, ever, and it does not come from the pile.
    may_take = not any(side.face.name in names for side in start)
    copies = {face: int(may_take) if face in unique else supply for face in offered}
    _refuse_long_chains(start, copies, unique, upgrades)
    market = Market(start.sides, copies, unique, assumed)
    for score, ranks, arrows in Search(market, upgrades, check).dice():
        die = Die(market.sides(ranks, arrows), rules)
        yield BestDie(die, Fraction(score, market.unit), len(SIDES) - ranks.count(KEPT))


def _read_faces(start: Die, faces: Faces) -> list[Face]:
    if faces is None:
        return list(start.rules.common_faces)
    if isinstance(faces, str | Face):
        faces = [faces]
    if not isinstance(faces, Iterable):
        raise CityscapeError(f"faces must be a list of faces or their names, not {quote(faces)}.")
    return [face if isinstance(face, Face) else start.rules.face(str(face)) for face in faces]


def _refuse_long_chains(
    start: Die, copies: dict[Face, int], unique: frozenset[Face], upgrades: int
) -> None:
    """No die within reach may be one that has no odds."""
    times = [face.times for face in copies.keys() - unique for _ in range(copies[face])]
    times += sorted(face.times for face in unique if copies[face])[-1:]
    bought = sorted(times, reverse=True)[:upgrades]
    longest = sum(sorted(bought + [side.face.times for side in start])[-len(SIDES) :])
    if longest > LONGEST_CHAIN:
        raise CityscapeError(
            f"The search is limited to dice whose sides can resolve {LONGEST_CHAIN} times in all, "
            f"and these faces could make {longest}. Lower the supply or the upgrades, or let "
            "fewer faces resolve more than once."
        )
