"""Abilities in play: which are in force for a City, and setting off those that wait.

A City card, a status and terrain all give the same `Power`.
"""

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from cityscape.play.protocol import NOBODY
from cityscape.table.abilities import Trait, When
from cityscape.table.actions import city_of, first, make, second, third
from cityscape.table.events import Event
from cityscape.table.grid import NOWHERE, Hex
from cityscape.table.memory import (
    LATEST,
    NO_DEEDS,
    THIS_SIDE,
    USED,
    Deeds,
    Focus,
    Key,
    Status,
    added,
)
from cityscape.table.position import REPEAT_LIMIT, City, Job, Position, Task
from cityscape.table.rules import CityRules, TableRules

if TYPE_CHECKING:
    from cityscape.effects.parts.abilities import Modifier
    from cityscape.effects.parts.sets import Cities
    from cityscape.effects.parts.tasks import ClauseTask

# What befalls a City in the turns of others. "Last turn" then means those before its own.
_SUFFERED: Final = (
    *(When.ATTACKED, When.HIT, When.DAMAGED, When.BLOCKS, When.LOSES_TILE),
    *(When.PUSHED, When.PULLED, When.CRASHES),
)
# Played hex by hex or die by die, and yet one happening.
_STEPWISE: Final = (When.PUSHES, When.PUSHED, When.PULLS, When.PULLED, When.MOVES, When.SPENDS)


class Power(Task):
    """One ability of the ``card`` so named: a trigger's clauses, or a modifier.

    As a job it sets off its clauses. The job's value packs the City that has the ability or the
    status, "it", "there" and "that much".
    """

    def __init__(self, rules: TableRules, card: str, text: str) -> None:
        super().__init__()
        self.index: i64 = len(rules.powers)
        rules.powers.append(self)
        self.card = card
        self.text = text
        self.number: i64 = -1  # its place on a City card
        self.lent = False  # by terrain
        self.notated = False  # The glossary's notation can say it.
        self.once = False  # As a status, it ends when it has worked.
        self.keeps_spot = False  # As a status, it remembers a hex.
        self.ability: object = None  # as its card says it
        self.modifier: Modifier | None = None
        self.when: When | None = None
        self.also: When | None = None
        self.watches: Cities | None = None  # with none, its own City
        self.of_other = False  # "It" is not the City that it watches, but that one's other.
        self.task: ClauseTask | None = None
        self.gloss = ""  # its clauses in brief

    def is_usual(self) -> bool:
        """Whether it is a City's own, and in the glossary's notation."""
        return self.notated and self.number >= 0

    def hears(self, position: Position, when: When, owner: City, city: City) -> bool:
        if self.when is not when and self.also is not when:
            return False
        if position.hushed and not self.is_usual():
            return False
        watches = self.watches
        return owner is city if watches is None else city in watches.members(position, owner, None)

    def is_on_the_way(self) -> bool:
        """Whether it waits for its City to enter or leave. Terrain's act for that hex alone."""
        return self.watches is None and (self.when is When.ENTERS or self.when is When.LEAVES)

    def lapse(self, position: Position, city: City, value: i64) -> None:
        task = self.task
        assert task is not None
        assert self.when is not None
        if position.rules.lively:
            if any(other.perished for other in position.cities):
                return
            begin_card(position, city)
            focus = city.focus
            focus.power = self.index
            focus.aim(first(value) - 1)
            focus.spot, focus.deeds = second(value) - 1, added(NO_DEEDS, self.when, third(value))
            if task.is_dormant(position, city):
                return
            if self.once and not _end_status(position, position.cities[city_of(value)], self):
                return
        position.tell(ABILITY_FIRED, city, self.index)
        position.schedule(task, city)


def _fired(position: Position, city: City, index: i64, _: i64) -> str:
    power = position.rules.powers[index]
    if power.when is When.CITY_PHASE:
        return ""
    text = power.text.rstrip(".")
    if power.lent:
        return f"The {power.card} acts on {city.name} ({text})."
    return f"{city.name}'s {'ability' if power.number >= 0 else power.card} acts ({text})."


ABILITY_FIRED: Final = Event(_fired)


class EndOfCard(Task):
    def lapse(self, position: Position, city: City, value: i64) -> None:
        city.focus = city.focus.outer or city.focus


_END_OF_CARD: Final = EndOfCard()


def begin_card(position: Position, city: City) -> None:
    """Give the City a fresh focus, until the jobs that are scheduled after this are done."""
    position.schedule(_END_OF_CARD, city)
    city.focus = Focus(city.focus)


def happen(
    position: Position,
    when: When,
    city: City,
    other: City | None = None,
    amount: i64 = 1,
    place: Hex = NOWHERE,
) -> None:
    """A City did or suffered something, with the ``other``. Abilities answer once it is over."""
    rules = position.rules
    if amount <= 0 or not rules.heeds(when):
        return
    if rules.lively:
        if when in rules.counted:
            city.deeds = added(city.deeds, when, amount)
            if city.focus.outer is not None:
                city.refocus().deeds = added(city.focus.deeds, when, amount)
        if when in rules.by_side and city.focus.side:
            city.deeds = added(city.deeds, (when, THIS_SIDE), amount)
        if when in rules.paired and other is not None:
            city.deeds = {**city.deeds, (when, other.index): 1}
            city.past = {**city.past, (when, LATEST): other.index + 1}
        _use_up(position, when, city)
        _answer(position, when, city, other, amount, place)
    else:
        for power in reversed(city.rules.triggers):
            if power.when is when:
                fire(position, power, city)


def _answer(
    position: Position, when: When, city: City, other: City | None, amount: i64, place: Hex
) -> None:
    heard: list[tuple[Power, City, City, City | None, Hex]] = []
    for owner in reversed(position.cities):
        it = other if owner is city else city
        for status in reversed(owner.statuses):
            if status.holds(position.turn) and status.power.hears(position, when, owner, city):
                source = position.cities[status.source]
                spot, known = place, it
                if status.power.keeps_spot:
                    spot = status.amount - 1
                elif it is None and status.amount:
                    known = position.cities[status.amount - 1]
                heard.append(
                    (status.power, source, owner, known if source is owner else owner, spot)
                )
        for power in reversed(owner.rules.triggers):
            if power.hears(position, when, owner, city):
                heard.append((power, owner, owner, other if power.of_other else it, place))
    heard = [it for it in heard if not _is_resolving(it[0], it[1])]
    # All are taken back first, so that one of two like statuses does not take back the other.
    earlier = [
        _take_back(position, power, source, it) if when in _STEPWISE else 0
        for power, source, _, it, _ in heard
    ]
    for (power, source, owner, it, spot), more in zip(heard, earlier, strict=True):
        fire(position, power, source, it, amount + more, spot, owner)


def _is_resolving(power: Power, city: City) -> bool:
    """Then nothing sets it off again. Only the glossary's own triggers can feed each other."""
    focus: Focus | None = None if power.notated else city.focus
    while focus is not None and focus.power != power.index:
        focus = focus.outer
    return focus is not None


def fire(
    position: Position,
    power: Power,
    city: City,
    it: City | None = None,
    amount: i64 = 1,
    place: Hex = NOWHERE,
    holder: City | None = None,
) -> None:
    """Set off a City's ability, or the status that it gave to the ``holder``."""
    if city.repeats < REPEAT_LIMIT:
        city.repeats += 1
        target: i64 = NOBODY if it is None else it.index
        value = make(0, (holder or city).index, target + 1, place + 1, amount)
        position.schedule(power, city, value if position.rules.lively else 0)


def _take_back(position: Position, power: Power, city: City, it: City | None) -> i64:
    """Drop the answer to an earlier step of the same happening. Returns that step's amount."""
    target: i64 = NOBODY if it is None else it.index
    kept: list[Job] = []
    job = position.agenda
    while job is not None and isinstance(job.task, Power):
        if job.task is power and job.city == city.index and first(job.value) == target + 1:
            position.agenda = job.later
            for other in reversed(kept):
                position.schedule(other.task, position.cities[other.city], other.value)
            city.repeats -= 1
            return third(job.value)
        kept.append(job)
        job = job.later
    return 0


def uses(city: City, power: Power) -> i64:
    return len([it for it in city.statuses if it.power is power and it.stage == USED])


def mark_used(position: Position, city: City, power: Power, last_turn: i64) -> None:
    city.statuses = [*city.statuses, Status(power, city.index, 0, last_turn, 0, USED)]


def _spare(city: City, trait: Trait) -> Power | None:
    if city.rules.has(trait):
        for power, modifier, _ in city.rules.changes:
            stacked = sum([int(amount) for it, _, amount in city.rules.changes if it is power])
            if modifier.trait is trait and uses(city, power) < stacked:
                return power
    return None


def may_go_again(city: City, trait: Trait) -> bool:
    """Whether a modifier lets the City repeat a City Phase order that it has taken."""
    return city.rules.unusual and _spare(city, trait) is not None


def go_again(position: Position, city: City, trait: Trait) -> None:
    power = _spare(city, trait)
    assert power is not None
    mark_used(position, city, power, position.turn)


def _end_status(position: Position, city: City, power: Power) -> bool:
    for status in city.statuses:
        if status.power is power and status.holds(position.turn):
            city.statuses = [it for it in city.statuses if it is not status]
            return True
    return False


def _use_up(position: Position, when: When, city: City) -> None:
    for power, modifier, _ in city.rules.changes:
        if (power.once or modifier.often is not None) and modifier.used_when() is when:
            if modifier.often is None:
                _end_status(position, city, power)
            else:
                mark_used(position, city, power, modifier.often.last_turn(position, city))
            refresh(position)


def lent_powers(position: Position, rules: CityRules, place: Hex) -> list[Power]:
    """The abilities that terrain gives on a hex, to a City with these rules."""
    found: list[Power] = []
    here, beside, grounds = (
        position.rules.lent_here,
        position.rules.lent_beside,
        position.board.grounds,
    )
    if rules.has(Trait.TREATS):
        grounds = [rules.takes_for(it, position.rules.legend) for it in grounds]
    if grounds[place].name in here and not rules.ignores(grounds[place]):
        found += here[grounds[place].name]
    if beside:
        for at in position.grid.neighbours[place]:
            if grounds[at].name in beside and not rules.ignores(grounds[at]):
                found += [
                    it
                    for it in beside[grounds[at].name]
                    if it.modifier is None or it.modifier.stacks or it not in found
                ]
    return found


def refresh(position: Position) -> None:
    """Give each City the rules that hold for it now, with its statuses and what it stands on."""
    if position.turn < 0:
        return
    passing: list[list[tuple[Power, i64]]] = [[] for _ in position.cities]
    for owner in position.cities:
        for power in owner.rules.passing:
            _put_in_force(position, power, owner, owner, None, passing)
        for status in owner.statuses:
            if status.power.modifier is not None and status.holds(position.turn):
                source = position.cities[status.source]
                _put_in_force(position, status.power, source, owner, status, passing)
    if position.rules.rough:
        for city in position.cities:
            # What it ignores may itself come and go.
            own = city.rules.with_passing(passing[city.index])
            for power in lent_powers(position, own, city.hex):
                if not power.is_on_the_way():
                    _put_in_force(position, power, city, city, None, passing)
            for place in range(position.grid.size if position.rules.lent_owned else 0):
                if position.owners[place] == city.index:
                    for power in position.rules.lent_owned.get(position.board.terrain(place), []):
                        _put_in_force(position, power, city, city, None, passing)
    for city in position.cities:
        city.rules = city.rules.with_passing(passing[city.index])


def _put_in_force(
    position: Position,
    power: Power,
    source: City,
    owner: City,
    status: Status | None,
    passing: list[list[tuple[Power, i64]]],
) -> None:
    modifier = power.modifier
    if modifier is None:
        passing[owner.index].append((power, 0))
        return
    if modifier.often is not None and uses(owner, power) >= modifier.often.times:
        return
    whom = modifier.holders
    for city in [owner] if whom is None else whom.members(position, owner, None):
        if modifier.condition is None or modifier.condition.holds(position, source, city):
            amount = modifier.size(position, source, city) if status is None else status.amount
            passing[city.index].append((power, amount))


def _only(deeds: Deeds, suffered: bool) -> Deeds:
    return {
        key: amount
        for key, amount in deeds.items()
        if _mark(key) >= 0 and (_when(key) in _SUFFERED) == suffered
    }


def _when(key: Key) -> When:
    return key[0] if isinstance(key, tuple) else key


def _mark(key: Key) -> int:
    return key[1] if isinstance(key, tuple) else 0


def turn_over(position: Position, ended: i64) -> None:
    """As a turn begins, statuses run out, and the turn of the seat ``ended`` becomes the past."""
    for city in position.cities:
        city.statuses = [status for status in city.statuses if status.last >= position.turn]
        latest = {key: it for key, it in city.past.items() if _mark(key) == LATEST}
        if city.seat == ended:
            city.past = {**_only(city.deeds, False), **_only(city.past, True)}
        else:
            for when, amount in city.deeds.items():
                # It loses dice in any turn, so both count.
                if when is When.LOSES_DIE or (_when(when) in _SUFFERED and _mark(when) >= 0):
                    city.lately = added(city.lately, when, amount)
        if city.seat == position.seat:
            city.past = _only(city.past, False)
            for when, amount in city.lately.items():
                city.past = added(city.past, when, amount)
            city.lately = NO_DEEDS
        city.deeds, city.past = NO_DEEDS, {**city.past, **latest}
    refresh(position)
