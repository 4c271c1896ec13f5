"""When a game ends, other than by a City's perishing."""

from typing import Final

from mypy_extensions import i64

from cityscape.effects.survey import FOUND_NOTHING
from cityscape.engine.narration import closing
from cityscape.table.events import Event
from cityscape.table.position import LAST_ROUND, NO_DICE, TARGET, TIME_OUT, City, Position
from cityscape.table.score import scores

_CLOSING: Final = Event(lambda position, _city, _a, _b: closing(position))


def end_of_round(position: Position, turn: i64) -> i64:
    """The last turn of the round that this turn is in."""
    seats = len(position.order)
    return turn - turn % seats + seats - 1


def _close(position: Position, ending: str, last_turn: i64) -> bool:
    """Have the game end after that turn or its round. Returns whether that is news."""
    if position.rules.settings.finish_round:
        last_turn = end_of_round(position, last_turn)
    if 0 <= position.last_turn <= last_turn:
        return False
    position.last_turn, position.closing = last_turn, ending
    return True


def survey_fails(position: Position, city: City, ending: str) -> None:
    settings = position.rules.settings
    more: i64 = 1 if ending == NO_DICE and settings.empty_pile == "last turn" else 0
    if settings.survey_ends_game and not (more or settings.finish_round):
        position.ending = ending
        return
    position.tell(FOUND_NOTHING, city, i64(ending == NO_DICE))
    if settings.survey_ends_game and _close(position, ending, position.turn + more):
        position.tell(_CLOSING, city)


def ending_after_turn(position: Position, city: City) -> str:
    """How the game ends now that a turn is over, or "" if it goes on."""
    rules, turn = position.rules, position.turn
    reached = rules.target_score > 0 and max(scores(position)) >= rules.target_score
    if reached and _close(position, TARGET, turn) and position.last_turn > turn:
        position.tell(_CLOSING, city)
    if 0 <= position.last_turn <= turn:
        return position.closing
    if turn + 1 >= rules.most_rounds * len(position.order):
        return LAST_ROUND if rules.last_round else TIME_OUT
    return ""


def most_turns_left(position: Position) -> i64:
    """After this one."""
    last = position.rules.most_rounds * len(position.order) - 1
    return (min(last, position.last_turn) if position.last_turn >= 0 else last) - position.turn
