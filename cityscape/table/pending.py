"""Something that is about to happen, and waits while abilities change it or stop it."""

from typing import Final

from mypy_extensions import i64

from cityscape.play.protocol import NOBODY
from cityscape.table.abilities import When
from cityscape.table.actions import city_of, first, make, second, verb_of
from cityscape.table.position import PERISHED, City, Job, Position, Task

# The flags of Damage.
PIERCING: Final = 1
OF_AN_ATTACK: Final = 2
ON_HIGHEST: Final = 4


class Pending(Task):
    """Its job's value is made by `packed`. With an amount of 0 it has been stopped."""

    def __init__(self, phase: str = "") -> None:
        super().__init__(phase)
        self.may_add_pips = self.ends_an_effect = True

    def happens(
        self, position: Position, city: City, other: City | None, amount: i64, flags: i64
    ) -> None:
        raise NotImplementedError

    def lapse(self, position: Position, city: City, value: i64) -> None:
        if second(value):
            other = position.cities[first(value) - 1] if first(value) else None
            suffers = position.cities[city_of(value)]
            self.happens(position, suffers, other, second(value), verb_of(value))
        if any(it.perished for it in position.cities) and not position.is_in_an_effect():
            position.ending = PERISHED


def packed(city: City, other: City | None = None, amount: i64 = 1, flags: i64 = 0) -> i64:
    """The City that it befalls, the one that does it, how much, and how."""
    doer: i64 = NOBODY if other is None else other.index
    return make(flags, city.index, doer + 1, amount)


def is_awaited(position: Position, when: When, city: City) -> bool:
    """Whether any ability would answer."""
    if not position.rules.heeds(when):
        return False
    for owner in position.cities:
        held = [it.power for it in owner.statuses if it.holds(position.turn)]
        if any(it.hears(position, when, owner, city) for it in held + owner.rules.triggers):
            return True
    return False


def pending(position: Position) -> Job | None:
    """The one that the running ability answers."""
    job = position.agenda
    while job is not None and not isinstance(job.task, Pending):
        job = job.later
    return job


def is_pending(position: Position, task: Pending, city: City) -> bool:
    job = position.agenda
    while job is not None and not (job.task is task and job.city == city.index):
        job = job.later
    return job is not None


def change_pending(position: Position, value: i64) -> None:
    """Clones share jobs, so it and those on top of it are made anew."""
    above: list[Job] = []
    job = position.agenda
    while job is not None and not isinstance(job.task, Pending):
        above.append(job)
        job = job.later
    assert job is not None
    position.agenda = Job(job.task, job.city, value, job.later)
    for it in reversed(above):
        position.agenda = Job(it.task, it.city, it.value, position.agenda)
