"""What a hex's terrain would do to a City, found by trying its abilities on a copy of the game."""

from typing import Final

from mypy_extensions import i64

from cityscape.effects.flow.lasting import is_harmful
from cityscape.table import generator
from cityscape.table.abilities import Trait, When
from cityscape.table.generator import Dice
from cityscape.table.grid import Hex
from cityscape.table.position import NO_ROLL, City, Position
from cityscape.table.powers import fire, lent_powers, refresh

# What befalls a City that ends its turn on a hex, before it can leave again.
_WHILE_IT_STAYS: Final = (When.END_OF_TURN, When.START_OF_TURN, When.GENERATES)
_DEAR: Final = (Trait.NO_MOVE, Trait.NO_GENERATE, Trait.NO_ROLL)
_MOST_STEPS: Final = 40


class Stay:
    """A City after ending its turn on a hex. ``boons`` counts its other abilities there."""

    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        self.loss: i64 = 0  # the pips that it needs to live through it
        self.armor: i64 = 0
        self.developments: i64 = 0
        self.boons: i64 = 0


def stay(position: Position, city: City, place: Hex) -> Stay:
    """If it is not there yet, what entering does counts too."""
    found = Stay(city.dice)
    acting = []
    for power in lent_powers(position, city.rules, place):
        modifier = power.modifier
        if modifier is not None:
            size = 8 if modifier.trait in _DEAR else min(abs(modifier.amount), 3)
            found.boons += -size if is_harmful(modifier) else size
        elif power.when in _WHILE_IT_STAYS or (power.when is When.ENTERS and place != city.hex):
            acting.append(power)
    if not acting or position.turn < 0:
        return found
    trial = position.clone()
    twin = trial.cities[city.index]
    trial.agenda, twin.hex, twin.repeats = None, place, 0
    for power in acting:
        fire(trial, power, twin, None, 1, place)
    _play_out(trial)
    found.dice = twin.dice
    found.loss = max(i64(0), generator.total(city.dice) - generator.total(twin.dice))
    if twin.perished:
        found.loss = generator.total(city.dice) + generator.HIGHEST + 1
    found.armor = twin.armor - city.armor
    found.developments = twin.developments - city.developments
    return found


def _play_out(position: Position) -> None:
    """It takes the first way of everything, and a middling roll."""
    for _ in range(_MOST_STEPS):
        job = position.agenda
        if job is None or position.ending:
            return
        refresh(position)
        city = position.cities[job.city]
        options = job.task.options(position, city, job.value)
        position.agenda = job.later
        if options:
            action = options[0 if job.task.stream == NO_ROLL else len(options) // 2]
            job.task.apply(position, city, job.value, action)
        else:
            job.task.lapse(position, city, job.value)
