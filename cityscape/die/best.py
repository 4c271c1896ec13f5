"""The best dice within some upgrades of a start, and the best next upgrades."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from functools import cache
from itertools import islice

from cityscape.die.assumptions import Assumptions, check_whole
from cityscape.die.city_die import Die
from cityscape.die.market import KEPT, Arrows, Market, Ranks
from cityscape.die.odds import Odds
from cityscape.die.plans import Advice, BestDice, BestDie, BuildOrder, Upgrade
from cityscape.die.search import BestFirst
from cityscape.die.walks import MOST_USES
from cityscape.errors import CityscapeError
from cityscape.names import quote
from cityscape.rules.cards import Face
from cityscape.rules.cube import SIDES

MOST_TOP = 1_000
MOST_SUPPLY = 99
MOST_STEPS = 60_000_000

Faces = Iterable[str | Face] | str | Face | None
Supply = int | Mapping[str, int] | None


class SearchCancelledError(CityscapeError):
    """The caller's ``cancelled`` said to stop."""


def optimize(
    start: Die,
    upgrades: int,
    assumed: Assumptions,
    supply: Supply,
    top: int,
    faces: Faces,
    cancelled: Callable[[], bool] | None,
) -> BestDice:
    check_whole("upgrades", upgrades, 0, len(SIDES))
    check_whole("top", top, 1, MOST_TOP)
    if cancelled is not None and not callable(cancelled):
        raise CityscapeError("cancelled must be a function that returns True to stop the search.")

    found = _ranked(start, upgrades, assumed, supply, faces, cancelled)
    return BestDice(start, assumed, islice(found, top))


def advice(start: Die, assumed: Assumptions, supply: Supply, top: int, faces: Faces) -> Advice:
    check_whole("top", top, 1, MOST_TOP)
    now = Odds(start, assumed).value
    found = (
        Upgrade(best.die, side, best.die[side].face, best.value, best.value - now)
        for best in _ranked(start, 1, assumed, supply, faces, None)
        for side in SIDES
        if best.die[side] != start[side]
    )
    return Advice(start, assumed, islice(found, top))


def _ranked(
    start: Die,
    upgrades: int,
    assumed: Assumptions,
    supply: Supply,
    faces: Faces,
    cancelled: Callable[[], bool] | None,
) -> Iterator[BestDie]:
    def check(steps: int) -> None:
        if cancelled is not None and cancelled():
            raise SearchCancelledError("The search for the best die was cancelled.")
        if steps > MOST_STEPS:
            raise CityscapeError(
                f"Proving the best die would take more than {MOST_STEPS:,} steps. Ask for fewer "
                "upgrades or a shorter list, or offer fewer faces that resolve more than once "
                "or roll again."
            )

    rules = start.rules
    offered = _read_faces(start, faces)
    pile = _read_supply(start, supply, offered)
    names = set(rules.faces) - {face.name for face in rules.common_faces}
    unique = frozenset(face for face in offered if face.name in names)
    # A City takes one unique face, ever, and it does not come from the pile.
    may_take = not any(side.face.name in names for side in start)
    copies = {face: int(may_take) if face in unique else pile[face] for face in offered}
    for face in [*offered, *(side.face for side in start)]:
        check_whole(f"The times that {face.name} resolves", face.times, 1, MOST_USES)
    market = Market(start.sides, copies, unique, assumed, rules.settings)

    def by_the_odds(ranks: Ranks, arrows: Arrows) -> int:
        return int(Odds(Die(market.sides(ranks, arrows), rules), assumed).value * market.unit)

    search = BestFirst(
        market, upgrades, check, by_the_odds if assumed.policy == "longest" else None
    )
    for score, ranks, arrows in search.dice():
        die = Die(market.sides(ranks, arrows), rules)
        yield BestDie(die, Fraction(score, market.unit), len(SIDES) - ranks.count(KEPT))


def _read_supply(start: Die, supply: Supply, offered: list[Face]) -> dict[Face, int]:
    rules, named = start.rules, {}
    if isinstance(supply, Mapping):
        named = {rules.face(str(name)).name: copies for name, copies in supply.items()}
    usual = rules.settings.face_supply if isinstance(supply, Mapping | None) else supply
    for copies in (usual, *named.values()):
        check_whole("supply", copies, 0, MOST_SUPPLY)
    if isinstance(supply, Mapping | None):
        named = {**rules.supply, **named}
    return {face: named.get(face.name, usual) for face in offered}


def _read_faces(start: Die, faces: Faces) -> list[Face]:
    if faces is None:
        return list(start.rules.common_faces)
    if isinstance(faces, str | Face):
        faces = [faces]
    if not isinstance(faces, Iterable):
        raise CityscapeError(f"faces must be a list of faces or their names, not {quote(faces)}.")
    return [face if isinstance(face, Face) else start.rules.face(str(face)) for face in faces]


def build_order(start: Die, target: Die, assumed: Assumptions) -> BuildOrder:
    """The order of upgrades that is worth most on the way to a target die."""

    @cache
    def built(waiting: frozenset[int]) -> tuple[Die, Fraction]:
        die = Die((start[n] if n in waiting else target[n] for n in SIDES), target.rules)
        return die, Odds(die, assumed).value

    @cache
    def best_from(waiting: frozenset[int]) -> tuple[Upgrade, ...]:
        orders = []
        for side in sorted(waiting):
            die, value = built(waiting - {side})
            step = Upgrade(die, side, target[side].face, value, value - built(waiting)[1])
            orders.append((step, *best_from(waiting - {side})))
        return max(orders, key=lambda steps: sum(step.value for step in steps), default=())

    steps = best_from(frozenset(n for n in SIDES if start[n] != target[n]))
    return BuildOrder(start, assumed, steps)
