"""Whether ending the turn kills a City, found by playing it on a copy."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

from cityscape.engine.state import CityscapeState
from cityscape.table.actions import END_TURN, verb_of

_MOST_STEPS = 300
_SAFE, _RISKY, _FATAL = range(3)


@dataclass(frozen=True)
class Death:
    """``lines`` is the log of one way there. Luck or another seat makes it not ``certain``."""

    city: str
    certain: bool
    lines: tuple[str, ...]

    @property
    def title(self) -> str:
        return f"{self.city} {'will' if self.certain else 'may'} perish"

    def __str__(self) -> str:
        return f"Warning: {self.title} if the turn ends now."


def death_at_end(state: CityscapeState) -> Death | None:
    """Up to the next turn's first phase. One that the seat can still choose to avoid is none."""
    endings = [it for it in state.options if verb_of(it) == END_TURN]
    return _outcome(state, endings[0], state, count())[1] if endings else None


def _outcome(
    state: CityscapeState, action: int, start: CityscapeState, steps: Iterator[int]
) -> tuple[int, Death | None]:
    after = state.clone()
    lines, position = tuple(after.narrate(action)), after.position
    if dead := [city.name for city in position.cities if city.perished]:
        return _FATAL, Death(dead[0], True, lines)
    begun = not position.ending and position.turn > start.turn() and after.job().task.phase
    if position.ending or begun or next(steps) > _MOST_STEPS:
        return _SAFE, None
    ways = [_outcome(after, option, start, steps) for option in after.options]
    least, worst = (pick(ways, key=lambda way: way[0]) for pick in (min, max))
    risk, death = least if after.actor() == start.position.seat else worst
    if death is None:
        return _SAFE, None
    risk = risk if least[0] == _FATAL else _RISKY
    return risk, Death(death.city, risk == _FATAL, lines + death.lines)
