"""What the search bot knows about Cityscape: what is worth weighing, and how a game stands."""

from mypy_extensions import i64

from cityscape.bots.foresight import loses
from cityscape.bots.heuristic import HeuristicBot
from cityscape.bots.search import Guide, outcome_sign
from cityscape.bots.worth import rounds_left
from cityscape.engine.state import CityscapeState, position_in
from cityscape.play.loop import play_out
from cityscape.play.luck import Luck
from cityscape.play.protocol import State
from cityscape.table import actions as act
from cityscape.table import generator
from cityscape.table.actions import Action, city_of, verb_of
from cityscape.table.position import Position
from cityscape.table.score import scores


class CityscapeGuide(Guide):
    """It imagines the heuristic bot playing some turns on. Worth is in hundredths of a point."""

    def __init__(self) -> None:
        super().__init__(HeuristicBot(), 15)
        self.turns: i64 = 5
        self.victory: i64 = 250
        self.biggest_lead: i64 = 500

    def candidates(self, view: State, actions: list[Action], favourite: Action) -> list[Action]:
        """Allies mostly act apart, so it weighs one City at a time, and no small choices."""
        verb = verb_of(favourite)
        minor = verb in (act.PAY, act.CHARGE, act.CHARGE_ONE, act.SUFFER, act.ATTACH)
        if isinstance(view, CityscapeState) and view.position.rules.lively:
            # Far behind, every imagined game is lost, and losing at once would seem no worse.
            actions = [action for action in actions if not loses(view, action)]
        return [
            action
            for action in actions
            if action != favourite
            and not (minor and verb_of(action) == verb)
            and (
                city_of(action) == city_of(favourite)
                or verb == act.END_TURN
                or (verb_of(action) == act.END_TURN and verb != act.DEVELOP)
            )
        ]

    def imagine(self, state: State, seat: i64, turn: i64, luck: Luck) -> tuple[i64, i64]:
        position = position_in(state)
        bots = [self.policy] * len(position.order)
        steps = play_out(state, bots, luck, turn + self.turns)
        totals = scores(position)
        own = totals.pop(seat)
        lead: i64 = 100 * (own - max(totals))
        if position.ending:
            victory = self.victory * outcome_sign(state.result(), seat)
        else:
            lead += _promise(position, seat)
            victory = max(-self.victory, min(lead * self.victory // 400, self.victory))
        return victory + max(-self.biggest_lead, min(lead, self.biggest_lead)), steps


def _promise(position: Position, seat: i64) -> i64:
    """The further lead that a seat's Generators promise, against its rivals'."""
    rounds = min(rounds_left(position) + 1, i64(4))
    total: i64 = 0
    for city in position.cities:
        dice = min(generator.total(city.dice), i64(14)) * 2 + generator.count(city.dice) * 4
        total += dice if city.seat == seat else -dice // (len(position.order) - 1)
    return total * rounds
