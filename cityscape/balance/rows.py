"""One row of numbers for each game of a run, of Cityscape or of another design."""

from __future__ import annotations

from array import array
from dataclasses import dataclass
from numbers import Integral
from typing import TYPE_CHECKING, Any, cast

from cityscape.engine.game import Cityscape
from cityscape.engine.scoring import deciding_tie_break
from cityscape.engine.state import position_in
from cityscape.engine.tally import Tally, is_counted
from cityscape.errors import CityscapeError
from cityscape.games.design import Design
from cityscape.games.state import TIME_OUT as DESIGN_TIME_OUT
from cityscape.games.state import DesignState
from cityscape.names import one_of
from cityscape.play.loop import play_out
from cityscape.play.protocol import State
from cityscape.play.seating import starting_ends
from cityscape.table.position import ENDINGS

if TYPE_CHECKING:
    from cityscape.balance.plan import Plan

# Only an ability that runs away for hundreds of rounds is used more often.
_MOST_USES = 32_767
_UNCOUNTED = -1


@dataclass(frozen=True)
class RowField:
    """``labels`` name the column's numbers, if they stand for text."""

    name: str
    dtype: str = "int16"
    labels: tuple[str, ...] = ()


class Rows:
    """Plays a plan's games into rows. Narrow types keep a million of them small."""

    def __init__(self, plan: Plan) -> None:
        assert isinstance(plan.game, Cityscape)
        self.plan = plan
        self._game = plan.game
        self._numbers = {name: number for number, name in enumerate(plan.game.rules.cities)}
        self._abilities = max(len(card.abilities) for card in plan.game.rules.cities.values())
        self._counted = {
            name: [*map(is_counted, card.abilities)]
            for name, card in self._game.rules.cities.items()
        }

    def columns(self) -> list[RowField]:
        """In the order of ``_row``. A number in a name is a seat's, or a City's place in play."""
        faces, cities = self._game.rules.faces, tuple(self._numbers)
        columns = [
            *(RowField(name, "int32") for name in ("game", "steps")),
            *(RowField(name, "int8") for name in ("first", "winner")),
            *(RowField(name, "bool") for name in ("timeout", "own_turn_death")),
            RowField("ending", "int8", ENDINGS),
            *(RowField(name) for name in ("rounds", "peak_dice", "peak_tokens", "peak_tracks")),
            *(RowField(f"peak_{face}", "int8") for face in faces),
        ]
        for seat in range(self._game.seats()):
            columns += [RowField(f"score_{seat}"), RowField(f"halfway_{seat}")]
            columns += [RowField(f"pips_{seat}"), RowField(f"end_{seat}", "int8")]
            columns += [RowField(f"bought_{seat}_{face}") for face in faces]
        for slot in range(sum(self._game.team_sizes)):
            columns += [RowField(f"city_{slot}", "int16", cities), RowField(f"seat_{slot}", "int8")]
            columns += [RowField(f"perished_{slot}", "bool"), RowField(f"upgrades_{slot}")]
            columns += [RowField(f"ability_{slot}_{place}") for place in range(self._abilities)]
        if self._game.table_rules.tie_breaks:
            columns.append(RowField("tie_break", "bool"))
        if self.plan.course:
            columns += [RowField(name) for name in ("lead_changes", "decided", "lull")]
            columns += [RowField(f"opening_{it}") for it in range(sum(self._game.team_sizes))]
        return columns

    def _row(self, number: int, state: State, steps: int, tally: Tally) -> list[int]:
        position, result = position_in(state), state.result()
        row = [
            number,
            steps,
            position.order[0],
            result.winner,
            result.timeout,
            any(city.perished for city in position.movers()),
            ENDINGS.index(result.ending),
            position.round(),
            position.rules.resource_dice - min(tally.lowest_pile, position.pile),
            tally.peak_tokens,
            tally.peak_tracks,
            *tally.peak_faces,
        ]
        ends = starting_ends(len(position.order), number)
        pips = tally.pips_at_halfway()
        for seat, halfway in enumerate(tally.halfway()):
            row += [result.scores[seat], halfway, pips[seat], ends[seat], *tally.bought[seat]]
        for city, uses in zip(position.cities, tally.uses.counts, strict=True):
            row += [self._numbers[city.rules.name], city.seat, city.perished]
            row.append(tally.upgrades[city.index])
            seen = self._counted[city.rules.name]
            row += [min(it, _MOST_USES) if seen[at] else _UNCOUNTED for at, it in enumerate(uses)]
            row += [0] * (self._abilities - len(uses))
        if self._game.table_rules.tie_breaks:
            row.append(bool(deciding_tie_break(position)))
        return [*row, *tally.course(result), *tally.openings] if self.plan.course else row

    def play(self, numbers: range) -> array[int]:
        """The games' rows, end to end. A worker then needs no numpy."""
        rows = array("i")
        for state, bots, luck in self.plan.deal(numbers):
            tally = Tally(position_in(state))
            steps = play_out(state, bots, luck)
            rows.extend(self._row(luck.index, state, steps, tally))
        return rows


def endings_of(design: Design) -> tuple[str, ...]:
    return tuple(dict.fromkeys((*design.endings, DESIGN_TIME_OUT)))


class DesignRows:
    def __init__(self, plan: Plan) -> None:
        design = cast(Design, plan.game)
        self.plan, self._design = plan, design
        self._figures = list(design.figures())
        self._traits = list(dict.fromkeys(design.traits()))

    def columns(self) -> list[RowField]:
        """In the order of ``_row``."""
        columns = [
            *(RowField(name, "int32") for name in ("game", "steps", "rounds")),
            *(RowField(name, "int8") for name in ("first", "winner")),
            RowField("timeout", "bool"),
            RowField("ending", "int8", endings_of(self._design)),
            *(RowField(f"figure_{name}", "int32") for name in self._figures),
        ]
        for seat in range(self._design.seats()):
            columns.append(RowField(f"score_{seat}", "int32"))
            columns += [RowField(f"trait_{seat}_{name}", "bool") for name in self._traits]
        return columns

    def _row(self, number: int, state: DesignState[Any], steps: int) -> list[int]:
        result, figures = state.result(), state.figures()
        ending = endings_of(self._design).index(result.ending)
        row = [number, steps, state.round, state.order[0], result.winner, result.timeout, ending]
        for name in self._figures:
            if not isinstance(figures.get(name), Integral):
                raise CityscapeError(
                    f"{type(state).__name__}.figures() must give a whole number for {name!r}."
                )
            row.append(figures[name])
        for seat, score in enumerate(result.scores):
            had = {one_of("trait", name, self._traits) for name in state.traits(seat)}
            row += [score, *(name in had for name in self._traits)]
        return row

    def play(self, numbers: range) -> array[int]:
        rows = array("i")
        for state, bots, luck in self.plan.deal(numbers):
            assert isinstance(state, DesignState)
            rows.extend(self._row(luck.index, state, play_out(state, bots, luck)))
        return rows
