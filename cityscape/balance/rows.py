"""One row of numbers for each game of a run."""

from __future__ import annotations

from array import array
from dataclasses import dataclass
from typing import TYPE_CHECKING

from cityscape.engine.game import Cityscape
from cityscape.engine.state import position_in
from cityscape.engine.tally import Tally
from cityscape.play.loop import play_out
from cityscape.play.protocol import State
from cityscape.play.seating import starting_ends
from cityscape.table.position import NO_DICE, NO_HEX, PERISHED, TIME_OUT

if TYPE_CHECKING:
    from cityscape.balance.plan import Plan

ENDINGS = (PERISHED, NO_DICE, NO_HEX, TIME_OUT)

# Only an ability that runs away for hundreds of rounds is used more often.
_MOST_USES = 32_767


@dataclass(frozen=True)
class Column:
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

    def columns(self) -> list[Column]:
        """In the order of ``_row``. A number in a name is a seat's, or a City's place in play."""
        faces, cities = self._game.rules.faces, tuple(self._numbers)
        columns = [
            *(Column(name, "int32") for name in ("game", "steps")),
            *(Column(name, "int8") for name in ("first", "winner")),
            *(Column(name, "bool") for name in ("timeout", "own_turn_death")),
            Column("ending", "int8", ENDINGS),
            *(Column(name) for name in ("rounds", "peak_dice", "peak_tokens", "peak_tracks")),
            *(Column(f"peak_{face}", "int8") for face in faces),
        ]
        for seat in range(self._game.seats()):
            columns += [Column(f"score_{seat}"), Column(f"halfway_{seat}")]
            columns += [Column(f"pips_{seat}"), Column(f"end_{seat}", "int8")]
            columns += [Column(f"bought_{seat}_{face}") for face in faces]
        for slot in range(sum(self._game.team_sizes)):
            columns += [Column(f"city_{slot}", "int16", cities), Column(f"seat_{slot}", "int8")]
            columns += [Column(f"perished_{slot}", "bool"), Column(f"upgrades_{slot}")]
            columns += [Column(f"ability_{slot}_{place}") for place in range(self._abilities)]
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
            row += [tally.upgrades[city.index], *(min(count, _MOST_USES) for count in uses)]
            row += [0] * (self._abilities - len(uses))
        return row

    def play(self, numbers: range) -> array[int]:
        """The games' rows, end to end. A worker then needs no numpy."""
        rows = array("i")
        for state, bots, luck in self.plan.deal(numbers):
            tally = Tally(position_in(state))
            steps = play_out(state, bots, luck)
            rows.extend(self._row(luck.index, state, steps, tally))
        return rows
