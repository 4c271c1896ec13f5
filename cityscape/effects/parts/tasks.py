"""Clauses as they resolve, on a face or in a City's ability: each is a task that leads on."""

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from cityscape.effects.parts.profile import MID_GAME, Profile
from cityscape.effects.parts.rates import Rates
from cityscape.table import sides
from cityscape.table.actions import DECLINE, Action, Offer, make, target_of, verb_of
from cityscape.table.events import Event
from cityscape.table.position import REPEAT_LIMIT, City, Position, Task
from cityscape.table.rules import Power, TableRules

if TYPE_CHECKING:
    from cityscape.effects.parts.clause import Clause, Effect


class ClauseTask(Task):
    """One clause, linked to the next.

    A task on the ``same`` City as the one before it is told that City by its job's value: the
    City's index plus 1, or 0 when that task reached nobody.
    """

    def __init__(self, clause: "Clause", then: "ClauseTask | None") -> None:
        super().__init__()
        self.profile: Profile = clause.profile(MID_GAME)
        self.optional: bool = clause.optional
        self.then = then
        self.same = False
        self.runs: list[ClauseTask] = []  # the first task of each run inside it
        self.on_face = False
        self.number: i64 = 0

    def choices(self, position: Position, city: City, value: i64) -> list[Action]:
        """A new list of the ways to resolve the clause."""
        raise NotImplementedError

    def resolve(self, position: Position, city: City, action: Action) -> None:
        raise NotImplementedError

    def own_worth(self, rates: Rates) -> i64:
        raise NotImplementedError

    def worth(self, rates: Rates) -> i64:
        """To a bot, with the rest of its run."""
        return self.own_worth(rates) + (0 if self.then is None else self.then.worth(rates))

    def is_possible(self, position: Position, city: City) -> bool:
        return len(self.choices(position, city, 0)) > 0

    def leads_to_anything(self, position: Position, city: City) -> bool:
        """Whether this clause, or one after it, can do something."""
        if not self.same and self.is_possible(position, city):
            return True
        return self.then is not None and self.then.leads_to_anything(position, city)

    def may_decline(self, position: Position, city: City, choices: list[Action]) -> bool:
        return self.optional

    def why_skipped(self, position: Position, city: City) -> str:
        return "has no target"

    def options(self, position: Position, city: City, value: i64) -> list[Action]:
        choices = self.choices(position, city, value)
        if choices and self.may_decline(position, city, choices):
            choices.append(make(DECLINE, city.index))
        return choices

    def apply(self, position: Position, city: City, value: i64, action: Action) -> None:
        if verb_of(action) == DECLINE:
            self.skip(position, city, value)
        else:
            self.go_on(position, city, target_of(action) + 1)
            self.resolve(position, city, action)

    def lapse(self, position: Position, city: City, value: i64) -> None:
        position.tell(SKIPPED, city, self.number)
        self.skip(position, city, value)

    def go_on(self, position: Position, city: City, reached: i64) -> None:
        then = self.then
        if then is not None:
            position.schedule(then, city, reached if then.same else 0)

    def skip(self, position: Position, city: City, value: i64) -> None:
        self.go_on(position, city, value)
        self.forfeit_arrow(position, city)

    def forfeit_arrow(self, position: Position, city: City) -> None:
        # After a refresh no side is used, and what waits is the new roll, not an arrow.
        if self.on_face and not position.rules.arrow_after_skip and city.has_used_a_side():
            city.waiting = sides.NONE


class EffectTask(ClauseTask):
    """Finds an effect's targets, and asks it the rest."""

    def __init__(self, effect: "Effect", then: ClauseTask | None, same: bool = False) -> None:
        super().__init__(effect, then)
        self.effect = effect
        self.same = same

    def choices(self, position: Position, city: City, value: i64) -> list[Action]:
        reach = self.profile.reach
        if self.same:
            if value == 0 or reach is None:
                return []
            target = position.cities[value - 1]
            if target is not city:
                admitted = reach.admits(city, target)
                return self.effect.choices_on(position, city, target) if admitted else []
        found = self.effect.choices(position, city)
        if reach is not None and not self.same:
            for target in position.cities:
                if reach.covers(position, city, target):
                    found += self.effect.choices_on(position, city, target)
        return found

    def resolve(self, position: Position, city: City, action: Action) -> None:
        self.effect.resolve(position, city, action)

    def own_worth(self, rates: Rates) -> i64:
        return self.effect.worth(rates, self.profile)

    def is_possible(self, position: Position, city: City) -> bool:
        return self.effect.is_possible(position, city) or (
            self.profile.reach is not None and super().is_possible(position, city)
        )

    def may_decline(self, position: Position, city: City, choices: list[Action]) -> bool:
        if not self.optional:
            for action in choices:
                if not self.effect.is_unwelcome(position, city, action):
                    return False
        return True

    def why_skipped(self, position: Position, city: City) -> str:
        return self.effect.why_skipped()

    def offer(self, position: Position, city: City, action: Action) -> Offer:
        if verb_of(action) == DECLINE:
            return Offer(self.effect.declined())
        return self.effect.offer(position, city, action)


class Sequel(Task):
    """A further decision of an effect. The job's value is the action that came before."""

    def __init__(self, effect: "Effect") -> None:
        super().__init__()
        self.effect = effect
        self.may_add_pips = True

    def options(self, position: Position, city: City, value: i64) -> list[Action]:
        return self.effect.further(position, city, value)

    def apply(self, position: Position, city: City, value: i64, action: Action) -> None:
        self.effect.resolve(position, city, action)

    def offer(self, position: Position, city: City, action: Action) -> Offer:
        return self.effect.offer(position, city, action)


@cache
def sequel(effect: "Effect") -> Sequel:
    """Always the same task for one effect, so that equal positions have equal keys."""
    return Sequel(effect)


def link(rules: TableRules, run: "Sequence[Clause]", on_face: bool) -> ClauseTask | None:
    """The first task of a run of clauses."""
    task: ClauseTask | None = None
    for clause in reversed(run):
        task = clause.task(task)
        task.runs = [first for it in clause.runs() if (first := link(rules, it, on_face))]
        task.on_face = on_face
        task.number = len(rules.tasks)
        if rules.settings.optional_effects and isinstance(task, EffectTask):
            task.optional |= task.effect.is_move_or_attack()
        rules.tasks.append(task)
    return task


def _skipped(position: Position, city: City, task: i64, _: i64) -> str:
    return f"{city.name} {position.rules.tasks[task].why_skipped(position, city)}."


def _fired(position: Position, city: City, number: i64, _: i64) -> str:
    asked_for = any(power.number == number for power in city.rules.in_city_phase)
    return "" if asked_for else f"{city.name}'s ability acts ({city.rules.ability_texts[number]})."


SKIPPED: Final = Event(_skipped)
ABILITY_FIRED: Final = Event(_fired)


class Announcement(Task):
    """Reports the ability ``value`` when its moment comes, so that a log reads in order."""

    def lapse(self, position: Position, city: City, value: i64) -> None:
        position.tell(ABILITY_FIRED, city, value)


_ANNOUNCEMENT: Final = Announcement()


def fire(position: Position, city: City, powers: list[Power]) -> None:
    """Schedule a City's abilities, to resolve in the order of its card."""
    for power in reversed(powers):
        if city.repeats < REPEAT_LIMIT:
            city.repeats += 1
            position.schedule(power.task, city)
            position.schedule(_ANNOUNCEMENT, city, power.number)
