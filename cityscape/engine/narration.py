"""What came of an action, in sentences for a log."""

from typing import Self

from cityscape.effects.spend import CITY_PERISHED
from cityscape.engine.scoring import deciding_tie_break, result_of
from cityscape.names import either
from cityscape.play.protocol import NOBODY
from cityscape.table import events, generator
from cityscape.table.events import Event, Watcher
from cityscape.table.position import City, Position
from cityscape.table.powers import ABILITY_FIRED


def seat_name(position: Position, seat: int) -> str:
    return " + ".join(city.rules.name for city in position.cities if city.seat == seat)


def closing(position: Position) -> str:
    """When a game that is about to end will do so."""
    last, seats = position.last_turn, len(position.order)
    seat = seat_name(position, position.order[last % seats])
    when = "this turn" if last == position.turn else f"{seat}'s turn in round {last // seats + 1}"
    return f"The game will end after {when}: {position.closing}."


def verdict(position: Position) -> str:
    """How a finished game came out."""
    result = result_of(position)
    if result.winner != NOBODY:
        others = [score for seat, score in enumerate(result.scores) if seat != result.winner]
        outcome = (
            f"Victory for {seat_name(position, result.winner)}, "
            f"{result.scores[result.winner]} to {either(others, 'and')}"
        )
        if tie_break := deciding_tie_break(position):
            outcome += f", on the tie-break ({tie_break})"
    else:
        kind = "A time-out" if result.timeout else "A draw"
        outcome = f"{kind} at {' to '.join(map(str, result.scores))}"
    if position.rules.settings.own_turn_death_loses and any(
        city.perished for city in position.movers()
    ):
        outcome = f"{seat_name(position, position.seat)} lost a City in its own turn. {outcome}"
    return f"The game ends: {result.ending}. {outcome}."


class Narrator(Watcher):
    """Watches a position for the length of a ``with`` block, and fills ``lines``."""

    def __init__(self, position: Position) -> None:
        self.lines: list[str] = []
        self._position = position
        self._dice = [city.dice for city in position.cities]
        self._other = position.watcher

    def __enter__(self) -> Self:
        self._position.watcher = self
        return self

    def __exit__(self, *_: object) -> None:
        self._position.watcher = self._other
        self._report_generators()
        if self._position.ending:
            self.lines.append(verdict(self._position))

    def notice(self, position: Position, event: Event, city: City, a: int, b: int) -> None:
        if self._other is not None:
            self._other.notice(position, event, city, a, b)
        if event in (events.TURN_BEGAN, ABILITY_FIRED, CITY_PERISHED):
            self._report_generators()
        if event.sentence and (sentence := event.sentence(position, city, a, b)):
            self.lines.append(sentence)

    def _report_generators(self) -> None:
        for city in self._position.cities:
            if city.dice != self._dice[city.index]:
                self._dice[city.index] = city.dice
                self.lines.append(f"{city.rules.name} now has {generator.text(city.dice)}.")
