"""Correcting a game under way, so that it matches the real table."""

from collections.abc import Iterator

from cityscape.effects.spend import PAYMENT
from cityscape.engine.game import Cityscape
from cityscape.engine.state import CityscapeState, settle
from cityscape.errors import CityscapeError
from cityscape.play.shorthand import Corrected
from cityscape.play.timeline import Timeline
from cityscape.playtest.placing import positions
from cityscape.playtest.placing.arranging import checked_table, mark_done, restart, set_round
from cityscape.playtest.placing.pieces import lay_out
from cityscape.playtest.placing.positions import shown
from cityscape.playtest.values import state_at
from cityscape.table import actions
from cityscape.table.position import SURVEY_PIPS, Position


def corrected(timeline: Timeline, changes: object) -> Corrected:
    """The present state with some of its position replaced."""
    game, before = timeline.game, state_at(timeline.current)
    assert isinstance(game, Cityscape)
    if timeline.over:
        raise CityscapeError("The game is over. Go back a step, and correct it there.")
    table, position = checked_table(changes), before.position.clone()
    saved = table.model_dump(exclude_none=True, exclude_defaults=True)
    if not saved:
        raise CityscapeError("Say what to correct, as in {'cities': {'Aeres': {'armor': 3}}}.")
    lay_out(game, position, table)
    restarts = table.turn is not None or table.phase is not None
    if restarts or (table.round is not None and position.turn < 0):
        restart(game, position, table)
    else:
        set_round(position, table.round)
        _check_unfinished(before, position)
    mark_done(game, position, table)
    lines = list(_differences(before.position, position))
    return CityscapeState(position, settle(position)), saved, lines or ["Nothing changes."]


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


def _differences(before: Position, after: Position) -> Iterator[str]:
    tables = [("The", positions.board_values(before), positions.board_values(after))]
    for was, city in zip(before.cities, after.cities, strict=True):
        values = positions.city_values(before, was), positions.city_values(after, city)
        tables.append((f"{city.rules.name}'s", *values))
    for whose, old, new in tables:
        for key in new:
            if old[key] != new[key] and key != "bought":
                yield f"{whose} {key}: {shown(key, new[key])} (was {shown(key, old[key])})."
