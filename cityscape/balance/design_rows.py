"""One row of numbers for each game of another design."""

from __future__ import annotations

from array import array
from numbers import Integral
from typing import TYPE_CHECKING, Any, cast

from cityscape.balance.rows import Column
from cityscape.errors import CityscapeError
from cityscape.games.design import Design
from cityscape.games.state import TIME_OUT, DesignState
from cityscape.names import look_up
from cityscape.play.loop import play_out

if TYPE_CHECKING:
    from cityscape.balance.plan import Plan


def endings_of(design: Design) -> tuple[str, ...]:
    return tuple(dict.fromkeys((*design.endings, TIME_OUT)))


class DesignRows:
    def __init__(self, plan: Plan) -> None:
        design = cast(Design, plan.game)
        self.plan, self._design = plan, design
        self._figures = list(design.figures())
        self._traits = {name: name for name in design.traits()}

    def columns(self) -> list[Column]:
        """In the order of ``_row``."""
        columns = [
            *(Column(name, "int32") for name in ("game", "steps", "rounds")),
            *(Column(name, "int8") for name in ("first", "winner")),
            Column("timeout", "bool"),
            Column("ending", "int8", endings_of(self._design)),
            *(Column(f"figure_{name}", "int32") for name in self._figures),
        ]
        for seat in range(self._design.seats()):
            columns.append(Column(f"score_{seat}", "int32"))
            columns += [Column(f"trait_{seat}_{name}", "bool") for name in self._traits]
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
            had = {look_up("trait", name, self._traits) for name in state.traits(seat)}
            row += [score, *(name in had for name in self._traits)]
        return row

    def play(self, numbers: range) -> array[int]:
        rows = array("i")
        for state, bots, luck in self.plan.deal(numbers):
            assert isinstance(state, DesignState)
            rows.extend(self._row(luck.index, state, play_out(state, bots, luck)))
        return rows
