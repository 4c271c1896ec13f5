"""Setting up a position or correcting one. One that cannot be is refused with its cause."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from cityscape.board.graph import terrain_name
from cityscape.board.tables import NOWHERE, REGION_SIZE, Board
from cityscape.engine import actions, generator
from cityscape.engine.design import Mount
from cityscape.engine.game import Cityscape
from cityscape.engine.position import SURVEY_PIPS, City, Position
from cityscape.engine.spending import PAYMENT
from cityscape.engine.state import CityscapeState, settle
from cityscape.engine.translate import mount_die
from cityscape.engine.turn import phase_of, schedule_phases
from cityscape.engine.upgrading import CITY_PHASE
from cityscape.errors import CityscapeError
from cityscape.names import either, quote
from cityscape.play.protocol import NOBODY
from cityscape.play.shorthand import Corrected
from cityscape.play.timeline import Timeline
from cityscape.playtest import positions
from cityscape.playtest.positions import CityTable, PositionTable, find_city, find_hexes
from cityscape.playtest.summary import counted
from cityscape.playtest.values import state_at
from cityscape.rules import clauses
from cityscape.rules.checking import DataError, check, under
from cityscape.rules.tiles import Region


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
        table = _checked(data)
        _lay_out(game, position, table)
        _restart(game, position, table)
        _mark_done(game, position, table)
    # Read first, since the rules may run on from it: a Survey with no die ends the game.
    filled = positions.position_of(position)
    return CityscapeState(position, settle(position)), filled


def corrected(timeline: Timeline, changes: object) -> Corrected:
    """The present state with some of its position replaced."""
    game, before = timeline.game, state_at(timeline.current)
    assert isinstance(game, Cityscape)
    if timeline.over:
        raise CityscapeError("The game is over. Go back a step, and correct it there.")
    table, position = _checked(changes), before.position.clone()
    saved = table.model_dump(exclude_none=True, exclude_defaults=True)
    if not saved:
        raise CityscapeError("Say what to correct, as in {'cities': {'Aeres': {'armor': 3}}}.")
    _lay_out(game, position, table)
    restarts = table.turn is not None or table.phase is not None
    if restarts or (table.round is not None and position.turn < 0):
        _restart(game, position, table)
    else:
        _set_round(position, table.round)
        _check_unfinished(before, position)
    _mark_done(game, position, table)
    lines = list(_differences(before.position, position))
    return CityscapeState(position, settle(position)), saved, lines or ["Nothing changes."]


def _checked(data: object) -> PositionTable:
    if not isinstance(data, Mapping):
        raise CityscapeError(f"A position is a table such as {{'round': 3}}, not {quote(data)}.")
    return check(PositionTable, data)


def _cities(game: Cityscape, position: Position, table: PositionTable) -> dict[City, str]:
    """Each City that the table names, with its key there."""
    found: dict[City, str] = {}
    for name in table.cities:
        with under("cities", name):
            city = find_city(position, name, game.rules)
            if city in found:
                raise CityscapeError(f"{city.rules.name} is given twice. Keep one.")
        found[city] = name
    return found


def _lay_out(game: Cityscape, position: Position, table: PositionTable) -> None:
    cities = _cities(game, position, table)
    if table.tracks is not None:
        laid = _open_hexes(position, "tracks", table.tracks, "Track")
        position.tracks = [place in laid for place in range(position.grid.size)]
    if table.dice is not None:
        places = _open_hexes(position, "dice", list(table.dice), "A die")
        lying = dict(zip(places, table.dice.values(), strict=True))
        position.pips = [lying.get(place, 0) for place in range(position.grid.size)]
    redone = {c.index for c, name in cities.items() if table.cities[name].developments is not None}
    position.owners = [NOBODY if owner in redone else owner for owner in position.owners]
    position.supply = position.supply.copy()
    for city, name in cities.items():
        with under("cities", name):
            _set_city(game, position, city, table.cities[name], redone)
    for city in position.cities:
        city.developments = position.owners.count(city.index)
    # Checked last, since two Cities may swap hexes or faces.
    for city, name in reversed(cities.items()):
        with under("cities", name):
            _check_clashes(position, city)
    _count_pile(position)


def _open_hexes(position: Position, key: str, names: list[str], thing: str) -> list[int]:
    places = find_hexes(position, key, names)
    for index, place in enumerate(places):
        name = position.grid.names[place]
        if not position.board.is_open(place):
            terrain = terrain_name(position.board, place)
            raise DataError(f"{thing} cannot lie on the {terrain} on {name}.", (key,))
        if place in places[:index]:
            raise DataError(f"{name} is given twice in {key}. Keep one.", (key,))
    return places


def _set_city(
    game: Cityscape, position: Position, city: City, table: CityTable, redone: set[int]
) -> None:
    name, rules = city.rules.name, city.rules
    if table.die is not None:
        with under("die", label=f"{name}'s die"):
            _set_die(position, city, mount_die(game.design, game.rules.parse_die(table.die)))
    if table.bought is not None:
        city.bought = sum(1 << side for side in set(table.bought))
    if table.hex is not None:
        _place(position, city, find_hexes(position, "hex", [table.hex])[0])
    if table.generator is not None:
        if len(table.generator) > max(rules.dice_cap, generator.count(city.dice)):
            message = f"{name} has {len(table.generator)} dice, and its cap is {rules.dice_cap}."
            raise DataError(message, ("generator",))
        city.dice = generator.of(table.generator)
    if table.armor is not None:
        city.armor = table.armor
    if table.rerolls is not None:
        if table.rerolls > rules.rerolls:
            message = f"{name} has {counted(rules.rerolls, 'Reroll')} a game, not {table.rerolls}."
            raise DataError(message, ("rerolls",))
        city.rerolls = table.rerolls
    for place in _open_hexes(position, "developments", table.developments or [], "A Development"):
        if position.owners[place] in redone:
            other = position.cities[position.owners[place]].rules.name
            raise DataError(
                f"{other} and {name} both have a Development on {position.grid.names[place]}. "
                "A hex holds one.",
                ("developments",),
            )
        position.owners[place] = city.index


def _place(position: Position, city: City, place: int) -> None:
    paves = any(
        isinstance(clause, clauses.Move) and clause.ignore_terrain
        for mount in city.sides
        for clause in mount.face.card.clauses
    )
    if place != city.hex and not position.can_enter(city, place) and not paves:
        raise DataError(
            f"{city.rules.name} cannot stand on the {terrain_name(position.board, place)} on "
            f"{position.grid.names[place]}: neither its abilities nor its die ignore that terrain.",
            ("hex",),
        )
    city.hex = place


def _set_die(position: Position, city: City, die: list[Mount]) -> None:
    """As if by Upgrades: new faces come from the pile, and the old ones join it."""
    uniques = [mount.face for mount in die if mount.face.unique]
    for face in uniques:
        if face in [mount.face for mount in city.sides]:
            continue
        if face not in city.rules.unique_faces:
            raise CityscapeError(f"{face.name} is another City's unique face.")
        if not position.design.unique_faces:
            raise CityscapeError(f"{face.name} is a unique face. Set the rule unique_faces = true.")
        if len(uniques) > 1:
            names = either((each.name for each in uniques), "and")
            raise CityscapeError(f"A City takes only one unique face, not {names}.")
        city.took_unique = True
    if not uniques and any(mount.face.unique for mount in city.sides):
        city.took_unique = False
    for side, (old, new) in enumerate(zip(city.sides, die, strict=True), start=1):
        if new is not old:
            position.supply[old.face.index] += not old.face.unique
            position.supply[new.face.index] -= not new.face.unique
            city.bought &= ~(1 << side)
            city.bought |= (new is not city.rules.die[side - 1]) << side
    city.sides = die


def _check_clashes(position: Position, city: City) -> None:
    for other in position.cities:
        if other is not city and other.hex == city.hex != NOWHERE:
            raise DataError(
                f"{other.rules.name} and {city.rules.name} both stand on "
                f"{position.grid.names[city.hex]}. A hex holds one City.",
                ("hex",),
            )
    for mount in city.sides:
        if (short := -position.supply[mount.face.index]) > 0:
            raise DataError(
                f"The dice hold {short} more {mount.face.name} than the supply has. "
                "Use fewer, or raise the rule face_supply.",
                ("die",),
            )


def _count_pile(position: Position) -> None:
    held = sum(generator.count(city.dice) for city in position.cities)
    lying, box = sum(map(bool, position.pips)), position.design.resource_dice
    if held + lying > box:
        raise DataError(
            f"This takes {held + lying} resource dice, {held} in Generators and {lying} on the "
            f"map, and the game has {box}.",
            ("dice",),
        )
    position.pile = box - held - lying


def _set_round(position: Position, number: int | None) -> None:
    if number is None:
        return
    if not 1 <= number <= position.design.round_limit:
        message = f"round must be from 1 to {position.design.round_limit}, not {number}."
        raise DataError(message, ("round",))
    turn = (number - 1) * len(position.order) + position.order.index(position.seat)
    if position.last_turn >= 0:
        position.last_turn += turn - position.turn
    position.turn = turn


def _restart(game: Cityscape, position: Position, table: PositionTable) -> None:
    """Drop whatever was going on, and stand at the start of a phase."""
    if table.turn is not None:
        with under("turn"):
            position.seat = find_city(position, table.turn, game.rules).seat
    _set_round(position, max(1, position.round()) if table.round is None else table.round)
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
    schedule_phases(position, position.design.phases[phases.index(table.phase or phases[0]) :])


def _start(position: Position, city: City, region: int) -> int:
    for place in range(region * REGION_SIZE, (region + 1) * REGION_SIZE):
        if position.board.is_open(place) and position.city_at(place) is None:
            return place
    raise DataError(f"{city.rules.name}'s starting region is full. Give it a hex.", ("cities",))


def _mark_done(game: Cityscape, position: Position, table: PositionTable) -> None:
    for city, name in _cities(game, position, table).items():
        # Only the Cities in their City Phase have orders to use up.
        ordering = city.seat == position.seat and phase_of(position) == CITY_PHASE
        if (done := table.cities[name].done) is not None and ordering:
            for order, flag in positions.ORDERS.items():
                setattr(city, flag, order in done)


def _check_unfinished(before: CityscapeState, position: Position) -> None:
    """A correction in the middle of an action must leave what that action needs."""
    advice = "Finish that first, or give a phase to restart from."
    job, action = position.agenda, before.options[0]
    assert job is not None
    if job.task.stream == SURVEY_PIPS and not position.is_empty(job.value):
        raise CityscapeError(
            f"A die is about to land on {position.grid.names[job.value]}. {advice}"
        )
    if actions.verb_of(action) in (actions.SURVEY_AT, actions.SURVEY_FIND) and not position.pile:
        raise CityscapeError(f"The Survey needs a die from the pile. {advice}")
    if actions.verb_of(action) == actions.ATTACH and position.supply != before.position.supply:
        raise CityscapeError(f"A face is being attached. {advice}")
    while job is not None:
        city = position.cities[job.city]
        if job.task is PAYMENT and not city.can_pay(job.value):
            raise CityscapeError(f"{city.rules.name} has still to Spend {job.value}. {advice}")
        job = job.later


def shown(key: str, value: Any) -> str:
    """One of a position's values, for a sentence."""
    if key == "generator":
        return generator.text(generator.of(value))
    if isinstance(value, Mapping):
        value = [f"[{pips}] on {place}" for place, pips in value.items()]
    if isinstance(value, list):
        return ", ".join(map(str, value)) or "none"
    return str(value).lower() if isinstance(value, bool | None) else str(value)


def _differences(before: Position, after: Position) -> Iterator[str]:
    tables = [("The", positions.board_values(before), positions.board_values(after))]
    for was, city in zip(before.cities, after.cities, strict=True):
        values = positions.city_values(before, was), positions.city_values(after, city)
        tables.append((f"{city.rules.name}'s", *values))
    for whose, old, new in tables:
        for key in new:
            if old[key] != new[key] and key != "bought":
                yield f"{whose} {key}: {shown(key, new[key])} (was {shown(key, old[key])})."
