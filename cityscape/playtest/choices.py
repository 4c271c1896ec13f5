"""Legal actions as a person is offered them: where each lies on the table, and what it costs."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from cityscape.effects.develop import develop_cost
from cityscape.effects.parts.tasks import ClauseTask
from cityscape.engine.state import CityscapeState
from cityscape.engine.turn import ORDERS
from cityscape.engine.wording import offer
from cityscape.names import counted
from cityscape.play.protocol import NOBODY
from cityscape.rules.cards import Face
from cityscape.rules.wording import wording
from cityscape.table import actions as act
from cityscape.table import generator
from cityscape.table.grid import NOWHERE
from cityscape.table.position import City, Position

_CHANGES_GENERATOR = (act.PAY, act.SUFFER, act.CHARGE, act.CHARGE_ONE)


@dataclass(frozen=True)
class Choice:
    """One legal action. ``city`` is an index, or NOBODY for an action of the whole seat."""

    action: int
    city: int
    text: str
    label: str
    note: str = ""
    # The hex to click for it, and the word to mark that hex with.
    hex: int | None = None
    mark: str = ""
    only_a_hex: bool = False
    # The Generator that it leaves.
    leaves: tuple[int, ...] | None = None
    # The face that it takes, attaches or resolves, and where on the die.
    face: Face | None = None
    side: int | None = None
    towards: tuple[int, ...] = ()

    @property
    def attaches(self) -> bool:
        return act.verb_of(self.action) == act.ATTACH

    @property
    def ends_turn(self) -> bool:
        return act.verb_of(self.action) == act.END_TURN


def choices_of(state: CityscapeState, actions: Sequence[int]) -> list[Choice]:
    return [_choice(state, action) for action in actions]


def _choice(state: CityscapeState, action: int) -> Choice:
    position, verb = state.position, act.verb_of(action)
    city, offered = position.cities[act.city_of(action)], offer(position, action)
    label = offered.text[0].upper() + offered.text[1:]
    choice = Choice(action, state.player(action), state.describe(action), label)
    if offered.hex != NOWHERE:
        choice = replace(choice, hex=offered.hex, mark=offered.mark, only_a_hex=offered.only_a_hex)
    if verb in _CHANGES_GENERATOR:
        after = state.clone()
        after.apply(action)
        left = generator.listed(after.position.cities[city.index].dice)
        return replace(choice, leaves=tuple(left))
    if verb == act.DEVELOP and state.job().task is ORDERS:
        choice = replace(choice, note=f"Spend {develop_cost(position, city, act.first(action))}")
    return _on_the_die(position, city, choice)


def _on_the_die(position: Position, city: City, choice: Choice) -> Choice:
    a, faces = act.first(choice.action), position.rules.faces
    match act.verb_of(choice.action):
        case act.RESOLVE:
            face = city.sides[a - 1].face.card
            return replace(choice, face=face, side=a, note=wording(face))
        case act.SHIFT:
            cost = f"Spend {position.rules.shift_cost}"
            return replace(choice, face=city.sides[a - 1].face.card, side=a, note=cost)
        case act.REROLL:
            return replace(choice, note=f"{counted(city.rerolls, 'Reroll')} left in this game")
        case act.UPGRADE:
            return replace(choice, note=f"Spend {city.rules.upgrade_cost}")
        case act.TAKE_FACE:
            left = "unique" if faces[a].unique else f"{position.supply[a]} left"
            face = faces[a].card
            return replace(choice, face=face, label=f"{face.name} ({left})", note=wording(face))
        case act.ATTACH:
            mount = faces[act.third(choice.action)].mounts[a - 1][act.second(choice.action)]
            return replace(choice, face=mount.face.card, side=a, towards=mount.towards)
    return choice


def task_of(state: CityscapeState, choices: Sequence[Choice]) -> str:
    """What is to be done, in a few words, with the face that asks for it."""
    job, cities = state.job(), state.position.cities
    if job.task is ORDERS:
        waiting = all(c.city != NOBODY and cities[c.city].waiting for c in choices)
        return "resolve the City die" if waiting else "give orders in any order"
    task = offer(state.position, choices[0].action).prompt
    chain = cities[job.city].resolved_sides()
    if isinstance(job.task, ClauseTask) and job.task.on_face and chain:
        return f"{task}, for {cities[job.city].sides[chain[-1] - 1].face.name}"
    return task
