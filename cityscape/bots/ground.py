"""What ending its turn on a hex would do to a City, found by trying it on a copy of the game."""

from typing import Final

from mypy_extensions import i64

from cityscape.effects.armor import expire_armor
from cityscape.effects.parts.rates import Rates
from cityscape.effects.parts.tasks import ClauseTask
from cityscape.table import generator
from cityscape.table.abilities import When
from cityscape.table.footing import arrive
from cityscape.table.generator import Dice
from cityscape.table.grid import Hex
from cityscape.table.position import NO_ROLL, City, Position
from cityscape.table.powers import Power, happen, lent_powers, refresh

# What befalls a City that ends its turn on a hex, before it can leave again.
_WHILE_IT_STAYS: Final = (When.END_OF_TURN, When.START_OF_TURN, When.GENERATES)
_ON_THE_WAY: Final = (When.MOVES, When.ENTERS, When.LEAVES)
_MOST_STEPS: Final = 40


class Stay:
    """A City after ending its turn on a hex. ``boons`` is the worth of its modifiers there."""

    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        self.loss: i64 = 0  # the pips that it needs to live through it
        self.armor: i64 = 0
        self.developments: i64 = 0
        self.boons: i64 = 0


def _is_tried(power: Power) -> bool:
    """The glossary's own abilities, such as an upkeep, are weighed by rules of thumb."""
    return power.lent or not power.notated


def _is_eventful(position: Position, lent: list[Power]) -> bool:
    for city in position.cities:
        for power in lent + city.rules.triggers + [it.power for it in city.statuses]:
            if _is_tried(power) and (power.when in _WHILE_IT_STAYS or power.when in _ON_THE_WAY):
                return True
    return False


def _set_off(position: Position, city: City, when: When, amount: i64 = 1) -> None:
    refresh(position)
    happen(position, when, city, None, amount, city.hex)
    _play_out(position)


def stay(position: Position, rates: Rates, place: Hex) -> Stay:
    """For the City whose rates they are. If it is not there yet, the way there counts too."""
    city = rates.city
    found, lent = Stay(city.dice), lent_powers(position, city.rules, place)
    for power in lent:
        if power.modifier is not None:
            found.boons += rates.of_change(power.modifier.trait, power.modifier.amount)
    if position.turn < 0 or not _is_eventful(position, lent):
        return found
    trial = position.clone()
    twin = trial.cities[city.index]
    trial.agenda, twin.repeats = None, 0
    if place != city.hex:
        twin.hex = place
        arrive(trial, twin, city.hex)
        _set_off(trial, twin, When.MOVES, position.grid.distance(city.hex, place))
    _set_off(trial, twin, When.END_OF_TURN)
    found.armor = twin.armor - city.armor
    trial.turn = position.next_turn_of(city)
    twin.statuses = [it for it in twin.statuses if it.last >= trial.turn]
    expire_armor(trial, twin)
    _set_off(trial, twin, When.START_OF_TURN)
    _set_off(trial, twin, When.GENERATES)
    found.dice = twin.dice
    found.loss = max(i64(0), generator.total(city.dice) - generator.total(twin.dice))
    if twin.perished:
        found.loss = generator.total(city.dice) + generator.HIGHEST + 1
    found.developments = twin.developments - city.developments
    return found


def _play_out(position: Position) -> None:
    """It declines what has a price, and takes the first way of the rest and a middling roll."""
    for _ in range(_MOST_STEPS):
        job = position.agenda
        if job is None or position.ending:
            return
        refresh(position)
        city = position.cities[job.city]
        options = job.task.options(position, city, job.value)
        position.agenda = job.later
        task = job.task
        if isinstance(task, Power) and not _is_tried(task):
            continue
        if options:
            action = options[0 if task.stream == NO_ROLL else len(options) // 2]
            if isinstance(task, ClauseTask) and task.optional and not task.profile.upkeep:
                action = options[-1] if task.profile.spend + task.profile.own_damage else action
            job.task.apply(position, city, job.value, action)
        else:
            job.task.lapse(position, city, job.value)
