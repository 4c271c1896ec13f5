"""Beginning a game from a given map and position, and correcting one that is under way."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from cityscape.effects.spend import PAYMENT
from cityscape.engine.game import Cityscape
from cityscape.engine.narration import closing
from cityscape.engine.setup import seat_in_order
from cityscape.engine.state import CityscapeState, settle
from cityscape.engine.turn import phase_of, schedule_phases, use_up_skipped
from cityscape.engine.upgrading import CITY_PHASE
from cityscape.errors import CityscapeError
from cityscape.files.checking import DataError, check, under
from cityscape.names import either, quote
from cityscape.play.timeline import Step, Timeline
from cityscape.playtest.placing import positions
from cityscape.playtest.placing.memory import MemoryTable, memory_of, remember, still_possible
from cityscape.playtest.placing.pieces import lay_out
from cityscape.playtest.placing.positions import PositionTable, find_city, named_cities, shown
from cityscape.playtest.values import state_at
from cityscape.rules import Ruleset
from cityscape.rules.terrain import unknown_letter
from cityscape.rules.tiles import Region
from cityscape.table import actions
from cityscape.table.grid import NOWHERE, REGION_SIZE, Board
from cityscape.table.memory import NO_FOCUS
from cityscape.table.position import City, Position
from cityscape.table.terrain import letter_of


def board_of(game: Cityscape, regions: Sequence[str]) -> Board:
    wanted = len(game.layout.centres)
    with under("map"):
        if not isinstance(regions, list | tuple) or len(regions) != wanted:
            raise CityscapeError(
                f"A map on the layout {game.layout.name!r} is a list of {wanted} regions, "
                "each as in '5 M 1 2 L 3 4'."
            )
        shows: list[int] = []
        letters = {it.letter: name for name, it in game.rules.terrain.items()}
        for index, text in enumerate(regions):
            with under(index):
                shows += Region.parse(text).hexes
                if unknown := sorted({*map(letter_of, shows)} - {"", *letters}):
                    raise CityscapeError(unknown_letter(text, unknown[0], letters))
        board = Board(game.grid, shows, game.table_rules.legend)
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
        table = _checked_table(data)
        set_order(position, table.order, game.rules)
        lay_out(game, position, table)
        _restart(game, position, table)
        _set_closing(position, table)
        _mark_done(game, position, table)
        _set_memories(game, position, table)
    # Read first, since the rules may run on from it: a Survey with no die ends the game.
    filled = positions.position_of(position)
    return CityscapeState(position, settle(position)), filled


def _checked_table(data: object) -> PositionTable:
    if not isinstance(data, Mapping):
        raise CityscapeError(f"A position is a table such as {{'round': 3}}, not {quote(data)}.")
    return check(PositionTable, data)


def set_order(position: Position, order: Sequence[str] | None, rules: Ruleset) -> None:
    """Seat a bare table in the order of these Cities."""
    if order is not None:
        with under("order"):
            seats = [find_city(position, name, rules).seat for name in order]
            if sorted(seats) != sorted(position.order):
                raise CityscapeError("order names one City of each team, in playing order.")
        seat_in_order(position, seats)


def _set_closing(position: Position, table: PositionTable) -> None:
    if table.turns_left is not None and table.ending is not None:
        position.last_turn, position.closing = position.turn + table.turns_left, table.ending
    elif table.turns_left is not None or table.ending is not None:
        given = "turns_left" if table.ending is None else "ending"
        raise DataError("A game that is about to end needs both turns_left and ending.", (given,))


def _set_round(position: Position, number: int | None) -> None:
    if number is None:
        return
    if not 1 <= number <= position.rules.most_rounds:
        message = f"round must be from 1 to {position.rules.most_rounds}, not {number}."
        raise DataError(message, ("round",))
    turn = (number - 1) * len(position.order) + position.order.index(position.seat)
    if position.last_turn >= 0 and position.rules.settings.finish_round:
        position.last_turn += (number - position.round()) * len(position.order)
    elif position.last_turn >= 0:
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
        city.focus = NO_FOCUS
        city.has_moved = city.has_developed = city.has_upgraded = False
    position.agenda = None
    schedule_phases(position, position.rules.phases[phases.index(table.phase or phases[0]) :])


def _start(position: Position, city: City, region: int) -> int:
    for place in range(region * REGION_SIZE, (region + 1) * REGION_SIZE):
        if position.board.grounds[place].started_on and position.city_at(place) is None:
            return place
    raise DataError(f"{city.rules.name}'s starting region is full. Give it a hex.", ("cities",))


def _mark_done(game: Cityscape, position: Position, table: PositionTable) -> None:
    for city, name in named_cities(position, table.cities, game.rules).items():
        # Only the Cities in their City Phase have orders to use up.
        ordering = city.seat == position.seat and phase_of(position) == CITY_PHASE
        if (done := table.cities[name].done) is not None and ordering:
            for order, flag in positions.ORDERS.items():
                setattr(city, flag, order in done)
    use_up_skipped(position)


def _set_memories(game: Cityscape, position: Position, table: PositionTable) -> None:
    for city, name in named_cities(position, table.cities, game.rules).items():
        with under("cities", name):
            remember(position, city, table.cities[name])


def _carry_memories(before: Position, position: Position) -> None:
    """At another turn, each status has as many turns left as it had."""
    for was, city in zip(before.cities, position.cities, strict=True):
        kept = still_possible(position, city, memory_of(before, was))
        city.statuses = []
        remember(position, city, check(MemoryTable, kept))


def correct(timeline: Timeline, changes: object) -> Step:
    """Take a step that replaces some of the present position."""
    game, before = timeline.game, state_at(timeline.current)
    assert isinstance(game, Cityscape)
    if timeline.over:
        raise CityscapeError("The game is over. Go back a step, and correct it there.")
    table, position = _checked_table(changes), before.position.clone()
    saved = table.model_dump(exclude_none=True, exclude_defaults=True)
    if not saved:
        raise CityscapeError("Say what to correct, as in {'cities': {'Aeres': {'armor': 3}}}.")
    if table.order is not None:
        raise CityscapeError("A correction cannot change the turn order. Start from a position.")
    lay_out(game, position, table)
    restarts = table.turn is not None or table.phase is not None
    if restarts or (table.round is not None and position.turn < 0):
        _restart(game, position, table)
    else:
        _set_round(position, table.round)
        _check_unfinished(before, position)
    if position.turn < 0 and table.turns_left is not None:
        raise CityscapeError("The set-up is not finished. Give a round with turns_left.")
    _set_closing(position, table)
    _mark_done(game, position, table)
    if restarts or position.turn != before.position.turn:
        _carry_memories(before.position, position)
    _set_memories(game, position, table)
    lines = list(_differences(before.position, position)) or ["Nothing changes."]
    return timeline.correct(CityscapeState(position, settle(position)), saved, lines)


def _check_unfinished(before: CityscapeState, position: Position) -> None:
    """A correction in the middle of an action must leave what that action needs."""
    advice = "Finish that first, or give a phase to restart from."
    job, action = position.agenda, before.options[0]
    assert job is not None
    if actions.verb_of(action) == actions.SURVEY_FIND and not position.is_empty(job.value):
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


def _differences(before: Position, after: Position) -> Iterator[str]:
    tables = [("The", positions.board_values(before), positions.board_values(after))]
    for was, city in zip(before.cities, after.cities, strict=True):
        values = positions.city_values(before, was), positions.city_values(after, city)
        tables.append((f"{city.rules.name}'s", *values))
    for whose, old, new in tables:
        for key in new | old:
            then, now = old.get(key, {}), new.get(key, {})
            if then != now and key != "bought":
                name = "used cards" if key == "used" else key.replace("_", " ")
                yield f"{whose} {name}: {shown(key, now)} (was {shown(key, then)})."
    if (before.last_turn, before.closing) != (after.last_turn, after.closing):
        yield closing(after)
