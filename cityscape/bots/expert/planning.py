"""The expert's close calls, settled by playing out the rest of the turn after each option.

That takes several times as long as the net's word. So it is kept for where it gains most: in an
open game that is near its end, and above all for the choices that faces offer.
"""

from typing import Final

from mypy_extensions import i64

from cityscape.bots.expert.directions import Directions
from cityscape.bots.expert.judging import WIN, Mind
from cityscape.bots.expert.lookahead import ALL_DONE, WORST, picks_dice
from cityscape.bots.expert.player import Option, Player, rivals
from cityscape.engine.state import CityscapeState
from cityscape.play.luck import Rng
from cityscape.table.actions import END_TURN, Action, verb_of
from cityscape.table.position import City

_MOST_STEPS: Final = 80
_FAR_FROM_THE_END: Final = 14


class Finisher(Player):
    """Plays on to the end of a turn. It takes no Reroll, and any other roll to be middling."""

    def __init__(self, mind: Mind, directions: Directions) -> None:
        super().__init__(mind, Directions(0, [*directions.never, "Reroll"], directions.aims))

    def _upgrades(self, state: CityscapeState, city: City, rng: Rng) -> bool:
        """An Upgrade seldom tells two options apart, unless it is a way to starve."""
        starves = self.ahead.judge.reader.sight(state.position, city).kit.upkeep > 0
        return starves and super()._upgrades(state, city, rng)

    def value(self, start: CityscapeState, seat: i64, stages: i64, rng: Rng) -> i64:
        state, turn = start.clone(), start.position.turn
        self.take_over(state.position, stages)
        for _ in range(_MOST_STEPS):
            options = state.options
            if len(options) == 0 or state.position.turn != turn:
                break
            action: Action = options[len(options) // 2]
            if len(options) > 1 and state.actor() == seat:
                action = self.choose(state, options, rng)
            if verb_of(action) == END_TURN:
                self._begin(state, ALL_DONE, True)
                return self.ahead.at_rest(state).value
            state.apply(action)
        return self.ahead.worth(state, seat)


class Planner(Player):
    """It plays out the ``width`` best options that are within ``reach``.

    In an even game, it does so from so many half turns before the end: ``for_faces`` in the
    Council, and ``for_moves`` after it.
    """

    def __init__(
        self,
        mind: Mind,
        directions: Directions,
        width: i64,
        reach: i64,
        for_faces: i64,
        for_moves: i64,
    ) -> None:
        super().__init__(mind, directions)
        self.finisher = Finisher(mind, directions)
        self.finisher.ahead.judge = self.ahead.judge
        self.width, self.reach, self.for_faces, self.for_moves = width, reach, for_faces, for_moves

    def _is_worth_it(self, value: i64) -> bool:
        ahead = self.ahead
        if not ahead.is_in_turn() or ahead.ending_turn:
            return False
        doubt = WIN - value * value // (WIN + WIN // 10)
        left = min(ahead.judge.reader.left, i64(_FAR_FROM_THE_END))
        return doubt * (self.for_moves if ahead.stages else self.for_faces) >= WIN * (left + 2)

    def pick(self, options: list[Option], rng: Rng) -> Option:
        best, ahead, most = super().pick(options, rng), self.ahead, i64(WORST)
        if not picks_dice(best.action) and self._is_worth_it(best.line.value):
            for option in rivals(options, best, self.reach, self.width):
                end = option.line.end
                assert end is not None
                value = self.finisher.value(end, ahead.seat, ahead.stages_in(end.position), rng)
                value = 4 * value + option.line.value
                if value > most:
                    most, best = value, option
        return best
