"""What an action leads to, tried on a copy: on through the seat's own choices, to a resting point.

A roll on the way is weighed over its outcomes. No real roll is ever looked at.
"""

from typing import Final

from mypy_extensions import i64, mypyc_attr

from cityscape.bots.expert import surprises
from cityscape.bots.expert.judging import WIN, Judge, final_value
from cityscape.bots.expert.reading import is_opening, surveys_due
from cityscape.effects.charge import charged
from cityscape.engine.setup import SET_UP
from cityscape.engine.state import CityscapeState
from cityscape.engine.survey import SURVEY_NUMBER_ROLL
from cityscape.engine.turn import ORDERS
from cityscape.play.protocol import CHANCE, NOBODY
from cityscape.table import actions as act
from cityscape.table import generator
from cityscape.table.actions import Action, city_of, first, second, verb_of
from cityscape.table.position import Position
from cityscape.table.rolls import CITY_DIE_ROLL

# How many ends one action may branch into. Past that, each choice looks one step ahead.
ROOM: Final = 30
WORST: Final = -1_000_000
ALL_DONE: Final = 0xAAAA  # as the reader takes stages
_MOST_STEPS: Final = 60


@mypyc_attr(acyclic=True)
class Line:
    """Where play comes to rest, and its value. After a roll it has no one ``end``."""

    def __init__(self, value: i64, end: CityscapeState | None) -> None:
        self.value = value
        self.end = end


def picks_dice(action: Action) -> bool:
    return act.PAY <= verb_of(action) <= act.CHARGE_ONE


def _first_like(state: CityscapeState, outcomes: list[Action], at: i64) -> i64:
    """Rolls of one face with no arrow are all alike, unless a card may tell sides apart."""
    job = state.job()
    if job.task is CITY_DIE_ROLL and not state.position.rules.lively:
        city = state.position.cities[job.city]
        mount = city.mount(first(outcomes[at]))
        for earlier in range(0 if mount.arrows else at):
            if city.mount(first(outcomes[earlier])).face is mount.face:
                return earlier
    return at


class Lookahead:
    def __init__(self, judge: Judge, shuns_dying: bool) -> None:
        self.judge = judge
        self.shuns_dying = shuns_dying
        self.victim: i64 = (
            NOBODY  # its own City that perished, on the last line that ended the game
        )
        self.seat: i64 = 0
        self.stages: i64 = 0  # as the reader takes them
        self.rolling: i64 = NOBODY  # the City whose new roll is resolved too
        self.ending_turn = False  # No ally acts after this, so the turn's end may be tried.
        self._turn: i64 = 0
        self._opening = self._moving = False
        self._steps: i64 = 0

    def begin(self, state: CityscapeState, stages: i64 = 0) -> None:
        self.seat, self.stages = state.actor(), stages
        self.rolling, self.ending_turn = NOBODY, False
        self._turn, self._opening = state.position.turn, is_opening(state.position)
        self._moving = self._turn >= 0 and self.seat == state.position.seat

    def value(self, position: Position) -> i64:
        return self.judge.value(position, self.seat, self.stages_in(position))

    def worth(self, state: CityscapeState, seat: i64) -> i64:
        """Of a game that is over, or in which nothing is planned."""
        self.seat, self.stages = seat, 0
        return self._final(state) if state.position.ending else self.value(state.position)

    def is_in_turn(self) -> bool:
        """Whether the decision is the moving seat's, and all the turn's rolls are made."""
        return self._moving and not self._opening

    def stages_in(self, position: Position) -> i64:
        return self.stages if position.turn == self._turn else 0

    def after(self, state: CityscapeState, action: Action, room: i64 = ROOM) -> Line:
        self._steps = 0
        return self._after(state, action, room)

    def onwards(self, state: CityscapeState) -> Line:
        """From a copy that may be played on."""
        self._steps = 0
        return self._follow(state, ROOM)

    def _after(self, state: CityscapeState, action: Action, room: i64) -> Line:
        trial = state.clone()
        trial.apply(action)
        return self._follow(trial, room)

    def at_rest(self, state: CityscapeState) -> Line:
        """The net's word, unless ending the turn will do more than it can be sure to foresee."""
        position = state.position
        value = self.value(position)
        if not (self.ending_turn or self.stages) or verb_of(state.options[-1]) != act.END_TURN:
            return Line(value, state)
        if self.ending_turn and self.judge.reader.may_end():
            return Line(self.ended(state).value, state)
        if position.turn != self._turn or not surprises.between_turns(position):
            return Line(value, state)
        ended = self.ended(state)
        if ended.end is None and abs(ended.value) > WIN:
            return Line(ended.value if self.ending_turn else value, state)
        # The net's word allows for the rest of the plan, such as an Upgrade. So it stands, and only
        # what the surprise changes is added.
        hushed = state.clone()
        hushed.position.hushed = True
        return Line(value + ended.value - self.ended(hushed).value, state)

    def ended(self, state: CityscapeState) -> Line:
        """After ending the turn, which must be legal."""
        ending, self.ending_turn = self.ending_turn, False
        line = self._after(state, state.options[-1], 1)
        self.ending_turn = ending
        return line

    def _follow(self, state: CityscapeState, room: i64) -> Line:
        position, steps = state.position, self._steps
        while not position.ending:
            self._steps = steps = steps + 1
            options = self._choices(state) if steps < _MOST_STEPS else []
            if len(options) == 0:
                return self.at_rest(state)
            if len(options) == 1:
                state.apply(options[0])
            elif state.actor() == CHANCE:
                if room < len(options) or verb_of(options[0]) == act.SURVEY_FIND:
                    state.apply(options[len(options) // 2])
                    continue
                return Line(self._mean(state, options, room // len(options)), None)
            elif room < len(options):
                state.apply(self._likeliest(state, options))
            else:
                best = Line(WORST, None)
                for action in options:
                    self._steps = steps
                    line = self._after(state, action, room // len(options))
                    if line.value > best.value:
                        best = line
                return best
        return Line(self._final(state), None)

    def _mean(self, state: CityscapeState, outcomes: list[Action], room: i64) -> i64:
        steps, total = self._steps, i64(0)
        values: list[i64] = []
        for outcome in outcomes:
            self._steps, like = steps, _first_like(state, outcomes, len(values))
            same = like < len(values)
            values.append(values[like] if same else self._after(state, outcome, room).value)
            total += values[-1]
        return total // len(outcomes)

    def _final(self, state: CityscapeState) -> i64:
        self.victim = NOBODY
        for city in state.position.cities:
            if city.perished and city.seat == self.seat:
                self.victim = city.index
        shunned = self.shuns_dying and self.victim != NOBODY
        return -2 * WIN if shunned else final_value(state.result(), self.seat)

    def _likeliest(self, state: CityscapeState, options: list[Action]) -> Action:
        best, choice = i64(WORST), options[0]
        for action in options[:ROOM]:
            trial = state.clone()
            trial.apply(action)
            over = len(trial.options) == 0
            value = self._final(trial) if over else self.value(trial.position)
            if value > best:
                best, choice = value, action
        return choice

    def _choices(self, state: CityscapeState) -> list[Action]:
        """The options that are worth following. With none, play is at rest."""
        position, options, task = state.position, state.options, state.job().task
        if task is ORDERS:
            if self.rolling == NOBODY or position.cities[self.rolling].has_used_a_side():
                return []
            resolves = act.make(act.RESOLVE, self.rolling)
            return [it for it in options if it & 511 == resolves]
        if task is CITY_DIE_ROLL or task is SURVEY_NUMBER_ROLL:
            if (
                task is SURVEY_NUMBER_ROLL
                and position.turn != self._turn
                and self._must_fail(position)
            ):
                return options[:1]
            return [] if self._opening or position.turn != self._turn else options
        if position.turn < 0 and task.phase == SET_UP:
            return []
        actor = state.actor()
        if len(options) == 1 or actor == CHANCE:
            return options
        if not picks_dice(options[0]):
            return options if actor == self.seat else options[:1]
        found = [self.best_dice(position, options)]
        for action in options:
            if actor == self.seat and not picks_dice(action):
                found.append(action)
        return found

    def _must_fail(self, position: Position) -> bool:
        """Whether the Surveys that are due end the game, whatever they roll."""
        settings, due = position.rules.settings, surveys_due(position)
        if not settings.survey_ends_game or settings.finish_round:
            return False
        if position.pile < due:
            return bool(settings.empty_pile != "last turn")
        for place in range(position.grid.size):
            due -= i64(
                position.takes("dice", position.board.grounds[place]) and position.is_empty(place)
            )
            if due == 0:
                return False
        return True

    def best_dice(self, position: Position, options: list[Action]) -> Action:
        city = position.cities[city_of(options[0])]
        kit = self.judge.reader.sight(position, city).kit
        best, choice = i64(-(1 << 60)), options[0]
        for action in options:
            if picks_dice(action):
                if verb_of(action) <= act.SUFFER:
                    dice = generator.drain(city.dice, first(action), second(action))
                else:
                    dice = charged(city.dice, action)
                worth = self.judge.mind.of_generator(kit, dice)
                if worth > best:
                    best, choice = worth, action
        return choice
