"""The expert's play: whichever option leads to the position that its net likes best.

Both allies' chains come first. Then it plans one City at a time: its Move, Develop and abilities
together, and after them its Upgrade.
"""

from typing import Final

from mypy_extensions import i64, mypyc_attr

from cityscape.bots.expert import surprises
from cityscape.bots.expert.directions import Directions
from cityscape.bots.expert.judging import WIN, Judge, Mind
from cityscape.bots.expert.lookahead import ROOM, WORST, Line, Lookahead, picks_dice
from cityscape.effects.upgrade import faces_on_offer
from cityscape.engine.state import CityscapeState
from cityscape.engine.turn import ORDERS, has_duty
from cityscape.errors import CityscapeError
from cityscape.play.luck import Rng
from cityscape.play.protocol import Bot, State
from cityscape.table import actions as act
from cityscape.table.actions import Action, city_of, first, verb_of
from cityscape.table.position import City, Position
from cityscape.table.rules import Mount

PASS: Final = -1
# A Reroll is weighed in full only if a glance finds it at most this much worse than the roll.
_WORTH_A_LOOK: Final = 150
# It tries its likeliest few faces, and more if one of them comes this near to being bought.
_FEW_FACES: Final = 2
_MOST_FACES: Final = 10
_NEARLY: Final = 250
# How much of its chance to win a directed player gives up for a face of the die that it goes for.
_ZEAL: Final = WIN // 2


@mypyc_attr(acyclic=True)
class Option:
    """An action, the one that is planned after it, and where they lead."""

    def __init__(self, action: Action, line: Line, then: Action = PASS) -> None:
        self.action = action
        self.line = line
        self.then = then
        self.mark: i64 = 0  # the City's, between the two
        self.mount: Mount | None = None


def _mark(city: City) -> i64:
    """What is planned for a City holds only while this is unchanged."""
    return city.hex << 2 | i64(city.has_moved) | i64(city.has_developed) << 1


def rivals(options: list[Option], best: Option, reach: i64, most: i64) -> list[Option]:
    """The best options that can be played on from, if there are several.

    Which face is best shows only over many turns, so Upgrades are left to the net.
    """
    if best.line.end is None or options[-1].mount is not None:
        return []
    field: list[Option] = []
    for _, at in sorted([(-it.line.value, at) for at, it in enumerate(options)]):
        option, value = options[at], options[at].line.value
        near = len(field) < most and value >= best.line.value - reach
        if near and option.line.end is not None and (not field or value < field[-1].line.value):
            field.append(option)
    return field if len(field) > 1 else []


def attaching(city: i64, mount: Mount) -> Action:
    rotation = mount.face.mounts[mount.side - 1].index(mount)
    return act.make(act.ATTACH, city, mount.side, rotation, mount.face.index)


def with_mount(mounts: list[Mount], mount: Mount) -> list[Mount]:
    changed = mounts.copy()
    changed[mount.side - 1] = mount
    return changed


class Player(Bot):
    def __init__(self, mind: Mind, directions: Directions) -> None:
        self.ahead = Lookahead(Judge(mind), directions.shuns_dying)
        self.directions = directions
        self._turn: i64 = -2
        self._map: object = None
        # Of this turn: the mark at which each City finished moving and finished upgrading,
        # the order that is planned next and its City's mark then, and the face to be bought.
        self._moved: list[i64] = []
        self._upgraded: list[i64] = []
        self._then: Action = PASS
        self._then_mark: i64 = 0
        self._mount: Mount | None = None
        self._stages: i64 = 0

    def only_looks(self) -> bool:
        return True

    def pick(self, options: list[Option], rng: Rng) -> Option:
        """Every decision that is weighed comes through here."""
        blur, best, choice = self.directions.blur, i64(2 * WORST), options[0]
        for option in options:
            value = option.line.value + (rng.below(blur) + rng.below(blur) if blur else 0)
            if value > best:
                best, choice = value, option
        return choice

    def forget(self) -> None:
        """Drop its plans, as before a position that does not follow from the last."""
        self._turn = -2

    def take_over(self, position: Position, stages: i64) -> None:
        """Go on with a turn in which the Cities have come so far, as the reader takes it."""
        self._turn, self._map = position.turn, position.board.dealt
        self._moved, self._upgraded = [PASS] * 8, [PASS] * 8
        self._then, self._mount, self._stages = PASS, None, stages
        for city in position.cities:
            past = stages >> 2 * city.index & 3
            self._moved[city.index] = _mark(city) if past > 0 else PASS
            self._upgraded[city.index] = _mark(city) if past > 1 else PASS

    def hand_over(self, heir: "Player", position: Position) -> None:
        """Let another player go on from one of its options, with the order that it has planned."""
        heir.take_over(position, self.ahead.stages_in(position))
        if position.turn == self._turn:
            heir._then, heir._then_mark = self._then, self._then_mark

    def choose(self, view: State, actions: list[Action], rng: Rng) -> Action:
        if not isinstance(view, CityscapeState):
            raise CityscapeError("The expert plays only Cityscape.")
        position = view.position
        if position.turn != self._turn or position.board.dealt is not self._map:
            self.take_over(position, 0)
        actions = self.directions.allowed(position, actions)
        if len(actions) == 1:
            return actions[0]
        if view.job().task is ORDERS:
            return self._order(view, actions, rng)
        self.ahead.begin(view, self._stages)
        if verb_of(actions[0]) == act.TAKE_FACE or verb_of(actions[0]) == act.ATTACH:
            return self._fit(view, actions, rng)
        only_dice = picks_dice(actions[0]) and picks_dice(actions[-1])
        if only_dice and not self.minds_dice(position, position.cities[city_of(actions[0])]):
            return self.ahead.best_dice(position, actions)
        room: i64 = 1 if picks_dice(actions[-1]) or len(actions) > ROOM else ROOM
        return self.pick([self._option(view, it, room) for it in actions], rng).action

    def minds_dice(self, position: Position, city: City) -> bool:
        """They are seldom worth the net's time. But a City may want few, in order to starve."""
        starves = self.ahead.judge.reader.sight(position, city).kit.upkeep > 0
        return starves or surprises.with_dice(position, city)

    def _option(self, state: CityscapeState, action: Action, room: i64) -> Option:
        return Option(action, self.ahead.after(state, action, room))

    def _order(self, state: CityscapeState, actions: list[Action], rng: Rng) -> Action:
        position = state.position
        for action in actions:
            if verb_of(action) == act.RESOLVE:
                return self._in_council(state, position.cities[city_of(action)], actions, rng)
        then, self._then = self._then, PASS
        if then in actions and _mark(position.cities[city_of(then)]) == self._then_mark:
            return then
        movers, stages = self._in_order(position), i64(0)
        for city in movers:
            own = [
                it for it in actions if city_of(it) == city.index and verb_of(it) != act.END_TURN
            ]
            last = city is movers[-1]
            if own and self._moved[city.index] != _mark(city):
                self._begin(state, stages | 1 << 2 * city.index, last)
                choice = self._in_city_phase(state, city, own, rng)
                if choice != PASS:
                    return choice
            stages |= 2 << 2 * city.index
            upgrade = act.make(act.UPGRADE, city.index)
            if upgrade in own and self._upgraded[city.index] != _mark(city):
                self._begin(state, stages, last)
                if self._upgrades(state, city, rng):
                    return upgrade
                self._upgraded[city.index] = _mark(city)
        self._begin(state, stages, False)
        if verb_of(actions[-1]) == act.END_TURN:
            return self.ends_turn(state, actions[-1], rng)
        return self.pick([self._option(state, it, ROOM) for it in actions], rng).action

    def _in_order(self, position: Position) -> list[City]:
        """A City with an upkeep goes last, when it is known exactly what perishing would bring."""
        movers: list[City] = []
        for city in reversed(position.movers()):
            if self.ahead.judge.reader.sight(position, city).kit.upkeep:
                movers.append(city)
            else:
                movers.insert(0, city)
        return movers

    def ends_turn(self, state: CityscapeState, action: Action, rng: Rng) -> Action:
        return action

    def _begin(self, state: CityscapeState, stages: i64, last: bool) -> None:
        self._stages = stages
        self.ahead.begin(state, stages)
        self.ahead.ending_turn = last

    def _in_council(
        self, state: CityscapeState, city: City, actions: list[Action], rng: Rng
    ) -> Action:
        self._stages = 0
        own = [it for it in actions if city_of(it) == city.index]
        if len(own) == 1:
            return own[0]
        self.ahead.begin(state)
        if not city.waiting & city.waiting - 1:
            now, resolve = self.glance(state), i64(PASS)
            won = now > WIN + self.directions.blur
            for action in own.copy():
                if verb_of(action) == act.RESOLVE:
                    resolve = action
                elif won or (
                    self.ahead.after(state, action).value
                    < now - _WORTH_A_LOOK - self.directions.blur
                ):
                    own.remove(action)
            if len(own) == 1 and resolve != PASS:
                return resolve
        self.ahead.rolling = city.index
        return self.pick([self._option(state, it, 3 * ROOM) for it in own], rng).action

    def glance(self, state: CityscapeState) -> i64:
        return self.ahead.value(state.position)

    def _in_city_phase(
        self, state: CityscapeState, city: City, own: list[Action], rng: Rng
    ) -> Action:
        if verb_of(own[0]) == act.UPGRADE and len(own) == 1:
            return PASS
        options = self._plans(state, city, own)
        if city.rules.must_develop:
            options = [it for it in options if not _shirks(it.line, city)] or options
        choice = self._safe_pick(options, city, rng)
        end = choice.line.end
        self._then, self._then_mark = choice.then, choice.mark
        simple = not city.rules.unusual and verb_of(choice.action) != act.USE_ABILITY
        if end is not None and (simple or choice.action == PASS):
            self._moved[city.index] = _mark(end.position.cities[city.index])
        return choice.action

    def _plans(self, state: CityscapeState, city: City, own: list[Action]) -> list[Option]:
        """A Move that could go with a Develop is judged alone only if that may be the better."""
        options = [Option(PASS, self.ahead.at_rest(state))]
        bare: list[Option] = []
        for action in own:
            if verb_of(action) == act.MOVE:
                moved = state.clone()
                moved.apply(action)
                if len(moved.options) > 0 and moved.job().task is ORDERS:
                    option = Option(action, Line(WORST, moved))
                    bare.append(option)
                else:
                    option = Option(action, self.ahead.onwards(moved))
            elif verb_of(action) == act.UPGRADE:
                continue
            else:
                option = self._option(state, action, ROOM)
            options.append(option)
            self._add_sequels(option, city, options)
        self._judge_bare(bare, options)
        return [it for it in options if it.line.value > WORST]

    def _add_sequels(self, option: Option, city: City, options: list[Option]) -> None:
        action, end = option.action, option.line.end
        if end is not None and end.job().task is ORDERS:
            for then in self.directions.allowed(end.position, end.options):
                if city_of(then) == city.index and _follows(verb_of(action), verb_of(then)):
                    options.append(Option(action, self._option(end, then, ROOM).line, then))
                    options[-1].mark = _mark(end.position.cities[city.index])

    def _judge_bare(self, bare: list[Option], options: list[Option]) -> None:
        """Those with no Develop come first, and that of the best plan that has one."""
        best = options[0]
        for option in options:
            if option.then != PASS and (best.then == PASS or option.line.value > best.line.value):
                best = option
        close = False
        for option in bare:
            if option.action in (best.action, best.then):
                self._judge(option)
                close = option.line.value > best.line.value - _NEARLY - self.directions.blur
        for option in bare:
            if option.line.value == WORST and (close or not _develops_too(option, options)):
                self._judge(option)

    def _judge(self, option: Option) -> None:
        end = option.line.end
        assert end is not None
        option.line = self.ahead.at_rest(end)

    def _safe_pick(self, options: list[Option], city: City, rng: Rng) -> Option:
        """A card may kill a City as the turn ends, which is tried before it is risked."""
        reader = self.ahead.judge.reader
        wary = self.ahead.judge.mind.rules.lively or reader.has_upkeep(city)
        for _ in range(len(options) if wary and not self.ahead.ending_turn else 0):
            best = options[0]
            for option in options:
                best = option if option.line.value > best.line.value else best
            end = best.line.end
            if end is None or verb_of(end.options[-1]) != act.END_TURN:
                break
            ended = self.ahead.ended(end)
            if ended.end is not None or ended.value > -WIN or self.ahead.victim != city.index:
                break
            best.line = ended
        return self.pick(options, rng)

    def _upgrades(self, state: CityscapeState, city: City, rng: Rng) -> bool:
        mounts = self._mounts(state.position, city, faces_on_offer(state.position, city))
        if not mounts:
            return False
        keeping = Option(PASS, self.ahead.at_rest(state))
        trial = state.clone()
        take = act.make(act.TAKE_FACE, city.index, mounts[0].face.index)
        trial.apply(act.make(act.UPGRADE, city.index))
        trial.apply(take)
        paid = self.ahead.after(trial, attaching(city.index, mounts[0]), 1)
        if self.directions.lacking(city) is not None:
            keeping.line.value -= _ZEAL
        options = [keeping, *self._fitted(paid, city, mounts, keeping.line.value)]
        self._mount = self._safe_pick(options, city, rng).mount
        return self._mount is not None

    def _mounts(self, position: Position, city: City, faces: list[i64]) -> list[Mount]:
        """The Upgrades that it will consider, the likeliest first."""
        mounts = self.directions.lacking(city)
        if mounts is None:
            die = self.ahead.judge.reader.sight(position, city).die
            mounts = self.ahead.judge.mind.upgrades(position, die)
        never = self.directions.never
        return [it for it in mounts if it.face.index in faces and it.face.name not in never]

    def _fitted(self, paid: Line, city: City, mounts: list[Mount], bar: i64) -> list[Option]:
        """``paid`` has the first of them attached. The others differ from it in the die alone."""
        options: list[Option] = []
        end, best = paid.end, i64(WORST)
        base = paid.value
        if end is not None and self.ahead.ending_turn:
            base = self.ahead.value(end.position)
        for mount in mounts[: 1 if end is None else _MOST_FACES]:
            near = _NEARLY * (2 if len(options) == _FEW_FACES else 1) + self.directions.blur
            if len(options) >= _FEW_FACES and best < bar - near:
                break
            line = Line(paid.value, end)
            if end is not None and options:
                line.end = fitted = end.clone()
                fitted.position.cities[city.index].sides = with_mount(city.sides, mount)
                line.value += self.ahead.value(fitted.position) - base
            best = max(best, line.value)
            options.append(Option(act.make(act.UPGRADE, city.index), line))
            options[-1].mount = mount
        return options

    def _fit(self, state: CityscapeState, actions: list[Action], rng: Rng) -> Action:
        """Take the face that it means to buy, or attach it. With none in mind, it picks one."""
        city = state.position.cities[city_of(actions[0])]
        taking = verb_of(actions[0]) == act.TAKE_FACE
        faces = [first(it) for it in actions] if taking else [act.third(actions[0])]
        mount = self._mount
        if mount is None or mount.face.index not in faces:
            mounts = self._mounts(state.position, city, faces)
            if not mounts:
                return actions[0]
            trial = state.clone()
            if taking:
                trial.apply(act.make(act.TAKE_FACE, city.index, mounts[0].face.index))
            paid = self.ahead.after(trial, attaching(city.index, mounts[0]), 1)
            mount = self.pick(self._fitted(paid, city, mounts, WORST), rng).mount
            assert mount is not None
        self._mount = mount if taking else None
        action = act.make(act.TAKE_FACE, city.index, mount.face.index)
        action = action if taking else attaching(city.index, mount)
        return action if action in actions else actions[0]


def _follows(verb: i64, then: i64) -> bool:
    """Whether a plan may go on so. Move and Develop come in either order, or after an ability."""
    if then == act.DEVELOP:
        return verb != act.DEVELOP
    return (then == act.MOVE or then == act.RAM) and verb != act.MOVE and verb != act.RAM


def _develops_too(move: Option, options: list[Option]) -> bool:
    for it in options:
        if it.then != PASS and move.action in (it.action, it.then):
            other = it.then if it.action == move.action else it.action
            if verb_of(other) == act.DEVELOP:
                return True
    return False


def _shirks(line: Line, city: City) -> bool:
    end = line.end
    return end is not None and has_duty(end.position, end.position.cities[city.index])
