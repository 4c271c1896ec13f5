"""`search`: the expert, which also plays out its best few options in imagined games.

All options meet the same imagined luck. It never sees the game's own, and its effort is counted in
turns, so a seed gives the same play on any machine.
"""

from typing import Final

from mypy_extensions import i64

from cityscape.bots.expert.directions import Directions
from cityscape.bots.expert.judging import WIN, Mind
from cityscape.bots.expert.outlook import within
from cityscape.bots.expert.player import Option, Player, rivals
from cityscape.engine.state import CityscapeState
from cityscape.play.loop import play_out
from cityscape.play.luck import Luck, Rng
from cityscape.play.protocol import Bot
from cityscape.table.actions import REROLL, Action, verb_of
from cityscape.table.position import City, Position

_SEEDS: Final = 1 << 30
_AT_A_TIME: Final = 8
# The net's own word counts as so many imagined games. It errs most just where options are close.
_TRUST: Final = 2
# Games that agree may have missed a rare roll, so they count as if one had differed by this much.
_SURPRISE: Final = 1500
# The percent of an imagined game's worth, at the end of a turn, that comes from the turns after it.
_FORESIGHT: Final = 80
# A die that is spent whole refills the pile, which counts from so many half turns before the end.
_PILE_COUNTS: Final = 10


class Contender:
    """An option, and what it came to in each imagined game."""

    def __init__(self, option: Option) -> None:
        self.option = option
        self.worths: list[i64] = []
        self.total: i64 = _TRUST * option.line.value

    def count(self, worth: i64) -> None:
        self.worths.append(worth)
        self.total += worth

    def may_pass(self, leader: "Contender", slight: i64) -> bool:
        """Whether it may yet prove more than slightly better, by one and a half standard errors."""
        games = len(self.worths)
        gaps, squares = i64(0), i64(0)
        for at in range(games):
            gap = self.worths[at] - leader.worths[at]
            gaps, squares = gaps + gap, squares + gap * gap
        spread = squares - gaps * gaps // games + _SURPRISE * _SURPRISE
        behind = leader.total - self.total + slight * (games + _TRUST)
        return 4 * behind * behind < 9 * spread


class Searcher(Player):
    """It plays out the ``width`` best options that are within ``reach``, to the end of ``turns``.

    It drops one that cannot be better than the best by ``slight``, and stops once it has imagined
    a ``budget`` of turns. In those games ``own`` plays its seat, and ``other`` the rest.
    """

    def __init__(
        self,
        mind: Mind,
        directions: Directions,
        own: Player,
        other: Player,
        width: i64,
        reach: i64,
        turns: i64,
        budget: i64,
        slight: i64,
    ) -> None:
        super().__init__(mind, directions)
        self._own, self._other = own, other
        self.width, self.reach = width, reach
        self.turns, self.budget, self.slight = turns, budget, slight
        self._spent: i64 = 0

    def minds_dice(self, position: Position, city: City) -> bool:
        self.ahead.value(position)
        return self.ahead.judge.reader.left <= _PILE_COUNTS or super().minds_dice(position, city)

    def _option(self, state: CityscapeState, action: Action, room: i64) -> Option:
        option = super()._option(state, action, room)
        if verb_of(action) == REROLL:
            option.line.end = rerolling = state.clone()
            rerolling.apply(action)
        return option

    def pick(self, options: list[Option], rng: Rng) -> Option:
        best = super().pick(options, rng)
        field = rivals(options, best, self.reach, self.width)
        return self._play_off([Contender(it) for it in field], rng.fork()) if field else best

    def _play_off(self, field: list[Contender], rng: Rng) -> Option:
        leader, self._spent = field[0], 0
        while len(field) > 1 and self._spent < self.budget:
            for _ in range(_AT_A_TIME):
                # Each turn has luck of its own, so that an extra roll does not shift all the rest.
                seed = rng.below(_SEEDS)
                lucks = [Luck(seed, turn) for turn in range(self.turns)]
                for it in field:
                    it.count(self._imagined(it.option, lucks))
            for it in field:
                leader = it if it.total > leader.total else leader
            field = [it for it in field if it is leader or it.may_pass(leader, self.slight)]
        return leader.option

    def _imagined(self, option: Option, lucks: list[Luck]) -> i64:
        """A mean of the net's words after each turn, which has less luck in it than the last."""
        assert option.line.end is not None
        state, own, seat = option.line.end.clone(), self._own, self.ahead.seat
        position = state.position
        bots: list[Bot] = [own if it == seat else self._other for it in range(len(position.order))]
        self.hand_over(own, position)
        self._other.forget()
        until, total, share, worth = self._turn, i64(0), i64(WIN), i64(0)
        for luck in lucks:
            until, self._spent = until + 1, self._spent + 1
            play_out(state, bots, luck, until)
            worth = within(own.ahead.worth(state, seat), -WIN, WIN)
            if position.ending:
                break
            worth, later = own.ahead.judge.win, share * _FORESIGHT // 100
            total, share = total + (share - later) * worth, later
        return (total + share * worth) // WIN
