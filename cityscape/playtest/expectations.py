"""What a scenario says must hold at a step, and whether it does."""

import difflib
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Any, Literal

from pydantic import Field

from cityscape.engine.narration import seat_name
from cityscape.engine.state import CityscapeState
from cityscape.errors import CityscapeError
from cityscape.files.checking import DataError, Texts, check, under
from cityscape.names import fold, look_up, one_of, quote
from cityscape.play.parsing import matching_actions, stems, words_of
from cityscape.play.protocol import State
from cityscape.play.script import own_steps
from cityscape.play.timeline import Step, Timeline
from cityscape.playtest.placing import memory, positions
from cityscape.playtest.placing.positions import (
    BoardTable,
    CityTable,
    find_city,
    find_hexes,
    hex_names,
    named_cities,
    shown,
)
from cityscape.playtest.values import outcome_of, state_at
from cityscape.rules import Ruleset
from cityscape.rules.notation import format_die
from cityscape.rules.settings import Pips
from cityscape.table.position import ENDINGS, Position
from cityscape.table.score import scores
from cityscape.table.terrain import OPEN

ACTIONS = ("legal", "illegal")
NO_WINNER = "nobody"
GOING_ON = "undecided, as the game goes on"

# What is expected of, the value expected, and the value found.
Misses = Iterator[tuple[str, str, str]]

Actions = Annotated[Texts, Field(max_length=200)]

# The words that actions are written in, by which a misspelt one is told from an illegal one.
_ACTION_WORDS = """
    ability and armor attach attack by charge choose city clear damage decline develop die dig end
    finds first fly for from gain generate give go ignoring in itself lay move nothing of on option
    perish place push ram refresh reroll resolve roll rolls set shift side spend start survey take
    the to towards track turn up upgrade use vain way x
"""


class CityExpected(CityTable):
    perished: bool | None = None
    chain: list[Pips] | None = None


class Expected(BoardTable):
    phase: (
        Literal["Set Up", "Generate", "Survey", "Council", "City Phase", "End Turn", "Game Over"]
        | None
    ) = None
    cities: dict[str, CityExpected] = Field(default={})
    pile: int | None = None
    score: list[int] | None = None
    over: bool | None = None
    winner: str | None = None
    ending: str | None = None
    legal: Actions = Field(default=[])
    illegal: Actions = Field(default=[])


@dataclass(frozen=True)
class Failure:
    """An expectation that does not hold. ``step`` is the step's number in the log."""

    branch: str
    step: int
    action: str
    expectation: str
    expected: str
    found: str

    def __str__(self) -> str:
        miss = _miss_text(self.expectation, self.expected, self.found)
        return f"Branch {quote(self.branch)}, step {self.step} ({self.action}): {miss}"


def _miss_text(expectation: str, expected: str, found: str) -> str:
    return f"expected {expectation} to be {expected}, but it is {found}."


def read_expectation(position: Position, rules: Ruleset, data: object) -> dict[str, Any]:
    """An expectation with its names spelt, and its lists ordered, as the game gives them."""
    table = check(Expected, data)
    read = _tidy(position, table.model_dump(exclude_defaults=True, exclude={"cities"}))
    if table.turn is not None:
        with under("turn"):
            seat = find_city(position, table.turn, rules).seat
        read["turn"] = next(c.rules.name for c in position.cities if c.seat == seat)
    if table.winner is not None:
        with under("winner"):
            read["winner"] = _winner(position, rules, table.winner)
    if table.ending is not None:
        endings = {ending: ending for ending in ENDINGS}
        with under("ending"):
            read["ending"] = look_up("ending", table.ending, endings)
    if table.score is not None and len(table.score) != len(position.order):
        raise DataError(f"score lists {len(position.order)} numbers, one a team.", ("score",))
    with under("illegal"):
        for text in table.illegal:
            refuse_misspelt(rules, text)
    for city, name in named_cities(position, table.cities, rules).items():
        with under("cities", name):
            values = _tidy(position, table.cities[name].model_dump(exclude_defaults=True))
            values |= memory.tidied(position, table.cities[name])
            if "die" in values:
                values["die"] = format_die(rules.parse_die(values["die"]))
        read.setdefault("cities", {})[city.rules.name] = values
    return read


def _tidy(position: Position, values: dict[str, Any]) -> dict[str, Any]:
    for key, value in values.items():
        if key in ("tracks", "developments"):
            values[key] = hex_names(position, find_hexes(position, key, value))
        elif key == "hex":
            values[key] = position.grid.names[find_hexes(position, key, [value])[0]]
        elif key == "dice":
            names = (position.grid.names[at] for at in find_hexes(position, key, value))
            values[key] = dict(zip(names, value.values(), strict=True))
        elif key == "terrain":
            names = (position.grid.names[at] for at in find_hexes(position, key, value))
            with under(key):
                kinds = [
                    one_of(key, it, (OPEN, *position.board.legend.named)) for it in value.values()
                ]
            values[key] = dict(zip(names, kinds, strict=True))
        elif key in ("generator", "bought"):
            values[key] = sorted(value, reverse=key == "generator")
        elif key == "done":
            values[key] = [order for order in positions.ORDERS if order in value]
    return values


def _winner(position: Position, rules: Ruleset, text: str) -> str:
    """A team, named in full or by any of its Cities."""
    if fold(text) in (NO_WINNER, "draw", "none"):
        return NO_WINNER
    names = [text] if text in rules.cities else text.split("+")
    seats = {find_city(position, name, rules).seat for name in names}
    if len(seats) > 1:
        raise CityscapeError(f"{quote(text)} is not one team.")
    return seat_name(position, seats.pop())


def _facts(state: CityscapeState) -> dict[str, Any]:
    position, outcome = state.position, outcome_of(state.position)
    return positions.board_values(position) | {
        "terrain": positions.changed_terrain(position.board),
        "phase": state.phase(),
        "pile": position.pile,
        "score": scores(position),
        "over": bool(position.ending),
        "winner": (outcome.winner or NO_WINNER) if outcome else GOING_ON,
        "ending": position.ending or GOING_ON,
    }


def _misses(state: CityscapeState, expected: Mapping[str, Any]) -> Misses:
    position, facts = state.position, _facts(state)
    for key, value in expected.items():
        if key in facts and facts[key] != value:
            yield key, shown(key, value), shown(key, facts[key])
    for city in position.cities:
        facts = positions.city_values(position, city)
        facts.update(perished=city.perished, chain=city.resolved_sides())
        for key, value in expected.get("cities", {}).get(city.rules.name, {}).items():
            if not (
                memory.fits(position, city, key, value)
                if key in memory.KEYS
                else facts[key] == value
            ):
                yield f"{city.rules.name}'s {key}", shown(key, value), shown(key, facts[key])
    yield from action_misses(state, expected)


def action_misses(state: State, expected: Mapping[str, Any]) -> Misses:
    for wanted in ACTIONS:
        for text in expected.get(wanted, ()):
            found = "legal" if matching_actions(state, text) else "illegal"
            if found != wanted:
                yield quote(text), wanted, found


def misses_at(step: Step) -> list[str]:
    """Each of a step's expectations that fails, as "expected ..., but it is ..."."""
    return [_miss_text(*miss) for it in step.expectations for miss in _misses(state_at(step), it)]


def failures_of(
    timeline: Timeline, _misses: Callable[[Any, Mapping[str, Any]], Misses] = _misses
) -> list[Failure]:
    """``_misses`` holds a state of the timeline's game to one expectation."""
    return [
        Failure(branch.name, step.number, step.text or "the start", *miss)
        for branch in timeline.branches
        for step in own_steps(branch)
        for expected in step.expectations
        for miss in _misses(step.state, expected)
    ]


def count_expectations(timeline: Timeline) -> int:
    """How many single values and actions the scenario speaks of."""
    return sum(
        sum(map(len, value.values()))
        if key == "cities" and isinstance(step.state, CityscapeState)
        else (len(value) if key in ACTIONS else 1)
        for branch in timeline.branches
        for step in own_steps(branch)
        for expected in step.expectations
        for key, value in expected.items()
    )


@lru_cache(maxsize=16)
def _known_words(rules: Ruleset) -> frozenset[str]:
    """The ruleset gives the names of Cities and faces, and the text of their clauses."""
    return frozenset(
        re.findall(r"\w+", f"{_ACTION_WORDS} {rules.to_data(reasons=False)}".casefold())
    )


def refuse_misspelt(rules: Ruleset, text: str) -> None:
    """A word that is merely unknown passes, as it may be that of an effect of the user's own."""
    known = _known_words(rules)
    for word in words_of(text):
        if word.isalpha() and not stems(word) & known:
            for near in difflib.get_close_matches(word, known, 1, 0.75):
                raise CityscapeError(
                    f"No action has the word {quote(word)}, so {quote(text)} would always count "
                    f"as illegal. Did you mean {near!r}?"
                )
