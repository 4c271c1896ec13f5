"""Figures for each hex of a position: danger, Range, and where the next Survey lands."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from numbers import Integral

from cityscape.effects.move import add_city_moves, move
from cityscape.effects.parts.clause import every_clause
from cityscape.effects.parts.profile import Guess
from cityscape.effects.survey import survey_sites
from cityscape.errors import CityscapeError
from cityscape.names import quote
from cityscape.playtest.danger.search import CancelledError, DangerSearch
from cityscape.table import actions as act
from cityscape.table.footing import is_hidden
from cityscape.table.grid import NO_DIRECTION, NOWHERE
from cityscape.table.position import City, Position

MOST_DAMAGE = 999

DANGER_ASSUMPTIONS = (
    "Exact odds for the opponents' coming turn, if this turn ends with the City on that hex. "
    "They play to make the chance highest. Surveys and Upgrades are left out, "
    "and only Damage past Armor counts."
)

_USUAL = Guess(x=2, dice=3)


def _standing_places(position: Position, city: City) -> dict[int, list[Position]]:
    """The positions after staying and after each Move, by the hex where the City ends."""
    places = {city.hex: [position.clone()]}
    moves: list[int] = []
    add_city_moves(position, city, moves)
    for action in moves:
        after = position.clone()
        move(after, after.cities[city.index], action)
        if act.verb_of(action) == act.MOVE or after.cities[city.index].hex != city.hex:
            places.setdefault(after.cities[city.index].hex, []).append(after)
    return places


def danger_by_hex(
    position: Position,
    city_index: int,
    at_least: int | None = None,
    rerolls: bool = True,
    cancelled: Callable[[], bool] = lambda: False,
) -> Iterator[tuple[int, Fraction]]:
    """The chance of ``at_least`` Damage, or of perishing, on the City's hex and one Move away.

    Of several ways to reach a hex, the safest counts.
    """
    if at_least is not None and not (
        isinstance(at_least, Integral) and 1 <= at_least <= MOST_DAMAGE
    ):
        raise CityscapeError(
            f"The Damage must be a whole number from 1 to {MOST_DAMAGE}, not {quote(at_least)}."
        )
    if position.ending or position.turn < 0:
        cause = "The game is over" if position.ending else "The set-up is not finished"
        raise CityscapeError(f"{cause}, so there is no coming turn to give odds for.")
    search = DangerSearch(position, city_index, int(at_least or 0), rerolls, cancelled)
    for place, ways in _standing_places(position, position.cities[city_index]).items():
        if cancelled():
            return
        try:
            yield place, min(search.chance(way) for way in ways)
        except CancelledError:
            return


def range_by_hex(position: Position, city_index: int) -> dict[int, int]:
    """The most Damage that one attack on the City's die deals on each hex that it reaches.

    Where an opponent stands, its own change to Range counts too. X is taken as 2.
    """
    city, grid = position.cities[city_index], position.grid
    found: dict[int, int] = {}
    if city.hex == NOWHERE:
        return found
    clauses = [it for mount in city.sides for it in every_clause(mount.face.card.clauses)]
    attacks = [it for clause in clauses if (it := clause.profile(_USUAL)).attack]
    for place in range(grid.size):
        distance, there = grid.distance(city.hex, place), position.city_at(place)
        for attack in attacks:
            reach = attack.reach
            assert reach is not None
            if there is not None and there.seat != city.seat:
                hits = reach.covers(position, city, there)
            else:
                low, high = reach.changed_by(position, city.rules.attack_range_bonus)
                in_line = grid.direction(city.hex, place) != NO_DIRECTION
                hits = max(1, low) <= distance <= high and (in_line or not reach.line)
                hits = hits and not is_hidden(position, city, city.hex, place)
            if hits:
                damage = attack.damage + city.rules.damage_bonus(distance)
                found[place] = max(found.get(place, 0), damage)
    return found


def survey_by_hex(position: Position, city_index: int) -> dict[int, Fraction]:
    """The chance that the City's next Survey can land on each hex, from where it stands.

    Tied hexes each count in full, since the surveyor picks.
    """
    city = position.cities[city_index]
    found: dict[int, Fraction] = {}
    if city.hex != NOWHERE:
        for number in range(1, 7):
            for place in survey_sites(position, city, number):
                found[place] = found.get(place, 0) + Fraction(1, 6)
    return found
