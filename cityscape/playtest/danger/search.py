"""The exact chance that a City is hurt before its next turn, by playing the engine out.

The opponents choose to make that chance highest, and the City's own seat to make it lowest.
Equal positions are worked out once. It runs up to the first phase of the City's next turn.
"""

from collections.abc import Callable, Hashable
from fractions import Fraction
from typing import Any, Final

from mypy_extensions import i64

from cityscape.effects.charge import charged
from cityscape.effects.damage import DAMAGED
from cityscape.effects.parts.tasks import ClauseTask
from cityscape.engine.survey import SURVEY, PickSurveyor
from cityscape.engine.turn import ORDERS
from cityscape.engine.upgrading import CITY_PHASE
from cityscape.errors import CityscapeError
from cityscape.playtest.danger.bounds import Arms, Threat, most_damage
from cityscape.playtest.danger.unusual import Unusual
from cityscape.table import actions as act
from cityscape.table import generator, sides
from cityscape.table.abilities import When
from cityscape.table.actions import Action, city_of, verb_of
from cityscape.table.events import Event, Watcher
from cityscape.table.position import NO_ROLL, City, Job, Position
from cityscape.table.powers import happen, refresh
from cityscape.table.rolls import COUNCIL

MOST_POSITIONS: Final = 400_000

# Chances are whole numbers out of 6**23, which is exact for up to 23 rolls in a row.
_SURE: Final = 789_730_223_053_602_816
_UNKNOWN: Final = -1


class CancelledError(Exception):
    """The caller no longer wants the answer."""


class _Tally(Watcher):
    def __init__(self, target: i64) -> None:
        self.target = target
        self.damage: i64 = 0

    def notice(self, position: Position, event: Event, city: City, a: i64, b: i64) -> None:
        if event is DAMAGED and city.index == self.target:
            self.damage += a


class DangerSearch:
    """``at_least`` is the Damage past Armor that counts, or 0 for perishing.

    With ``shortcuts`` off it tries every legal action, which the tests use as the yardstick.
    """

    def __init__(
        self,
        position: Position,
        target: i64,
        at_least: i64,
        rerolls: bool,
        cancelled: Callable[[], bool],
        shortcuts: bool = True,
    ) -> None:
        self._target = target
        self._seat = position.cities[target].seat
        self._first_turn = position.turn
        self._at_least = at_least
        self._rerolls = rerolls
        self._cancelled = cancelled
        self._tally = _Tally(target)
        self._known: dict[Hashable, i64] = {}
        self._parts: dict[Hashable, int] = {}
        self._visits: i64 = 0
        self._shortcuts = shortcuts
        self._unusual = Unusual(position, target)
        # Then every position of the search is plain.
        self._printed = not position.rules.lively and self._unusual.is_plain(position)
        self._only_total_matters = [_only_total_matters(position, c) for c in position.cities]
        self._useful_tracks = [_useful_tracks(position, city) for city in position.cities]

    def chance(self, position: Position) -> Fraction:
        """For the position given at the start, or one of the same turn. It is used up."""
        self._known.clear()
        self._parts.clear()
        self._visits = 0
        return Fraction(self._value(position, 0, 0), _SURE)

    def _value(self, position: Position, damage: i64, laid: i64) -> i64:
        """``damage`` is what the target has taken so far; ``laid`` counts abilities used."""
        while True:
            self._tally.damage = 0
            position.watcher = self._tally
            options = self._advance(position)
            damage += self._tally.damage
            target = position.cities[self._target]
            if damage >= self._at_least if self._at_least else target.perished:
                return _SURE
            job = position.agenda
            if job is None or not options:
                return 0
            if position.seat != self._seat and job.task.stream == NO_ROLL:
                options = self._worth_trying(position, job, options, damage, laid)
            if not options:
                return 0
            if len(options) > 1:
                return self._branch(position, job, options, damage, laid)
            damage += self._apply(position, job, options[0])

    def _branch(
        self, position: Position, job: Job, options: list[Action], damage: i64, laid: i64
    ) -> i64:
        key = self._key(position, damage if self._at_least else 0, laid)
        value = self._known.get(key, _UNKNOWN)
        if value != _UNKNOWN:
            return value
        self._count_visit()
        rolling = job.task.stream != NO_ROLL
        defending = not rolling and position.cities[job.city].seat == self._seat
        value = _SURE if defending else 0
        for action in options:
            after = position.clone()
            taken = damage + self._apply(after, job, action)
            more = 1 if verb_of(action) == act.USE_ABILITY else 0
            outcome = self._value(after, taken, laid + more)
            if rolling:
                value += outcome
            else:
                value = min(value, outcome) if defending else max(value, outcome)
                if value == (0 if defending else _SURE):
                    break
        if rolling:
            if value % len(options):
                raise CityscapeError("These dice can roll again too many times for exact odds.")
            value //= len(options)
        self._known[key] = value
        return value

    def _key(self, position: Position, damage: i64, laid: i64) -> Hashable:
        """Positions share most of their parts, so each part is kept once and given a number.

        Kept whole, their many tuples cost the garbage collector more time than the search takes.
        """
        whole: Any = position.key()
        numbers: list[int] = [damage, laid]
        for part in whole[0] + whole[1:]:
            numbers.append(self._parts.setdefault(part, len(self._parts)))
        return tuple(numbers)

    def _count_visit(self) -> None:
        self._visits += 1
        if self._visits % 64 == 0 and self._cancelled():
            raise CancelledError
        if self._visits > MOST_POSITIONS:
            raise CityscapeError(
                f"The opponents' turn has over {MOST_POSITIONS:,} positions, too many for exact "
                "odds. Try it without their Rerolls."
            )

    def _apply(self, position: Position, job: Job, action: Action) -> i64:
        """Returns the Damage that the target takes."""
        self._tally.damage = 0
        position.watcher = self._tally
        position.agenda = job.later
        job.task.apply(position, position.cities[job.city], job.value, action)
        return self._tally.damage

    def _advance(self, position: Position) -> list[Action]:
        """The next options, with Surveys left out and the City's own turn ended as it stands."""
        while not position.ending:
            job = position.agenda
            own_turn = position.seat == self._seat
            if job is None or (own_turn and position.turn > self._first_turn and job.task.phase):
                break
            if position.rules.passing:
                refresh(position)
            task, city = job.task, position.cities[job.city]
            if own_turn and task is ORDERS:
                for mover in position.movers():
                    mover.waiting = sides.NONE
                return [act.make(act.END_TURN, job.city)]
            # A Survey lands no die, but abilities still answer it.
            picks = isinstance(task, PickSurveyor) and position.rules.heeds(When.SURVEYS)
            dropped = (task.phase == SURVEY and not picks) or (
                own_turn and (task.phase in (COUNCIL, CITY_PHASE) or task.moves_on)
            )
            if not dropped:
                options = task.options(position, city, job.value)
                if options:
                    return options
            position.agenda = job.later
            if not dropped:
                task.lapse(position, city, job.value)
            elif task.phase == SURVEY and position.pile and not own_turn:
                happen(position, When.SURVEYS, city)
        return []

    def _is_plain(self, position: Position) -> bool:
        """Whether the shortcuts hold."""
        return self._shortcuts and (self._printed or self._unusual.is_plain(position))

    def _worth_trying(
        self, position: Position, job: Job, options: list[Action], damage: i64, laid: i64
    ) -> list[Action]:
        """The options that could matter. None at all if the target is now out of danger."""
        if job.task is not ORDERS:
            return self._one_way(position, job, options)
        options = [
            action
            for action in options
            if (self._unusual.upgrades or verb_of(action) != act.UPGRADE)
            and (self._rerolls or verb_of(action) != act.REROLL)
        ]
        last = position.order[(position.turn + 1) % len(position.order)] == self._seat
        if self._shortcuts and last and not self._printed and self._unusual.is_calm(position):
            return []
        if not self._is_plain(position):
            return options
        options = [a for a in options if not self._is_idle_ability(position, a, laid)]
        if not last:
            return options  # Another opponent plays next, and anything may matter to it.
        target = position.cities[self._target]
        threats = [Threat(position, city, self._rerolls) for city in position.movers()]
        needed = self._at_least - damage if self._at_least else generator.total(target.dice) + 1
        if most_damage(position, threats, target) < needed:
            return []
        return [action for action in options if _could_matter(threats, action)]

    def _is_idle_ability(self, position: Position, action: Action, laid: i64) -> bool:
        if verb_of(action) != act.USE_ABILITY:
            return False
        city = position.cities[city_of(action)]
        useful = self._useful_tracks[city.index]
        return useful != _UNKNOWN and (city.has_moved or laid >= useful)

    def _one_way(self, position: Position, job: Job, options: list[Action]) -> list[Action]:
        """When nothing can Charge a City later, only its total of pips matters."""
        fitting = verb_of(options[0]) in (act.TAKE_FACE, act.ATTACH)
        if fitting and self._shortcuts and not self._unusual.reads_dice:
            return options[:1]
        if not (self._only_total_matters[job.city] and self._is_plain(position)):
            return options
        city, verb = position.cities[job.city], verb_of(options[0])
        if city.seat != position.seat or verb not in (act.PAY, act.CHARGE, act.CHARGE_ONE):
            return options
        if _may_gain_pips(position, city, job, self._rerolls):
            return options
        best = options[0]
        others = [action for action in options if verb_of(action) != verb]
        if verb != act.PAY:
            for action in options:
                if verb_of(action) == verb and _total_after(city, action) > _total_after(
                    city, best
                ):
                    best = action
        return [best, *others]


def _total_after(city: City, charge: Action) -> i64:
    return generator.total(charged(city.dice, charge))


def _may_gain_pips(position: Position, city: City, job: Job, rerolls: bool) -> bool:
    """Whether a clause that is still to come this turn could add to the City's dice."""
    coming = Threat(position, city, rerolls).faces
    task = job.task
    if isinstance(task, ClauseTask):
        coming.add(task.then)
    later = job.later
    while later is not None and later.task is not ORDERS:
        task = later.task
        if isinstance(task, ClauseTask):
            coming.add(task)
        elif task.may_add_pips or task.stream != NO_ROLL:
            return True
        later = later.later
    return later is None or coming.gains_pips or coming.unknown


def _could_matter(threats: list[Threat], action: Action) -> bool:
    verb = verb_of(action)
    own = threats[0]
    watched = False  # by an ally, to which its place matters
    ends_with_harm = False
    for threat in threats:
        if threat.unknown or threat.city.rules.must_develop:
            return True
        if threat.city.index == city_of(action):
            own = threat
        elif not threat.is_bystander() and threat.cares_where_allies_stand():
            watched = True
        ends_with_harm |= threat.acts_at_end
    if verb == act.UPGRADE:
        return False
    if verb == act.END_TURN:
        return ends_with_harm
    if verb == act.DEVELOP:
        return len(own.city.rules.after_develop) > 0 and own.cares_where_it_stands()
    if verb in (act.MOVE, act.USE_ABILITY):
        return watched or own.cares_where_it_stands()
    return watched or ends_with_harm or not own.is_bystander()


def _only_total_matters(position: Position, city: City) -> bool:
    own = Arms()
    own.add_powers(city.rules.after_develop + city.rules.in_city_phase)
    ending = Arms()
    ending.add_powers(city.rules.at_end)
    others = Arms()
    for other in position.cities:
        if other is not city and (other.seat == city.seat or len(position.order) > 2):
            rules = other.rules
            others.add_powers(rules.at_start + rules.after_develop + rules.in_city_phase)
            others.add_powers(rules.at_end)
            for mount in other.sides:
                others.add(mount.face.task)
    charged_later = own.gains_pips or own.unknown or others.gives
    charged_later |= others.unknown and position.rules.lively
    return not (charged_later or city.rules.must_develop) and ending.is_idle()


def _useful_tracks(position: Position, city: City) -> i64:
    """How many uses of an ability that only lays track can help one Move, or _UNKNOWN."""
    laying, rest = Arms(), Arms()
    laying.add_powers(city.rules.in_city_phase)
    rest.add_powers(city.rules.after_develop + city.rules.at_end)
    if not laying.is_idle() or laying.gains_pips or rest.travel or rest.unknown:
        return _UNKNOWN
    for other in position.cities:
        rules = other.rules
        if other is not city and (rules.track_move or rules.rams_on_track or rules.in_city_phase):
            return _UNKNOWN
        if position.rules.lively and any(_is_unknown(it.face.task) for it in other.sides):
            return _UNKNOWN
    return max(i64(1), city.rules.track_move)


def _is_unknown(task: ClauseTask | None) -> bool:
    arms = Arms()
    arms.add(task)
    return arms.unknown
