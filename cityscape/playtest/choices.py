"""Legal actions as a person is offered them: where each lies on the table, and what it costs."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from cityscape.engine.developing import develop_cost
from cityscape.engine.effect import Effect
from cityscape.engine.state import CityscapeState
from cityscape.engine.turn import ORDERS
from cityscape.engine.wording import deed
from cityscape.play.protocol import NOBODY
from cityscape.playtest.summary import counted
from cityscape.rules.cards import Face
from cityscape.table import actions as act
from cityscape.table import generator
from cityscape.table.grid import NO_DIRECTION
from cityscape.table.position import City, Position

# Actions that are nothing but a hex, so the board alone can offer them.
_ONLY_A_HEX = {
    act.PLACE_CITY: "Start",
    act.PLACE_PICKUP: "Place",
    act.SURVEY_AT: "Survey",
    act.MOVE: "Move",
    act.FLY: "Fly",
    act.LAY_TRACK: "Track",
}
_CHANGES_GENERATOR = (act.PAY, act.SUFFER, act.CHARGE, act.CHARGE_ONE)
_TASKS = {
    act.PLACE_CITY: "choose where to start",
    act.PLACE_PICKUP: "place a [1] beside the City",
    act.GENERATE: "Generate",
    act.SURVEY_ROLL: "roll for the Survey’s number",
    act.SURVEY_AT: "choose where the Survey lands",
    act.SURVEY_FIND: "roll for the Survey’s pips",
    act.ROLL: "roll the City die",
    act.TAKE_FACE: "choose a face to buy",
    act.ATTACH: "attach the new face",
    act.PAY: "choose how to pay",
    act.SET_X: "choose X",
    act.SUFFER: "choose where the Damage falls",
    act.CHARGE: "choose the dice to Charge",
    act.CHARGE_ONE: "choose the die to Charge",
    act.ATTACK: "choose a target",
    act.PUSH: "choose where to Push",
    act.MOVE: "choose where to move",
    act.FLY: "choose where to fly",
}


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
    # The Generator that it leaves.
    leaves: tuple[int, ...] | None = None
    # The face that it takes, attaches or resolves, and where on the die.
    face: Face | None = None
    side: int | None = None
    towards: tuple[int, ...] = ()

    @property
    def only_a_hex(self) -> bool:
        return act.verb_of(self.action) in _ONLY_A_HEX

    @property
    def attaches(self) -> bool:
        return act.verb_of(self.action) == act.ATTACH


def choices_of(state: CityscapeState, actions: Sequence[int]) -> list[Choice]:
    return [_choice(state, action) for action in actions]


def _choice(state: CityscapeState, action: int) -> Choice:
    position, verb = state.position, act.verb_of(action)
    city, words = position.cities[act.city_of(action)], deed(position, action)
    choice = Choice(
        action, state.player(action), state.describe(action), words[0].upper() + words[1:]
    )
    if verb in _ONLY_A_HEX:
        return replace(choice, hex=act.first(action), mark=_ONLY_A_HEX[verb])
    if verb in _CHANGES_GENERATOR:
        after = state.clone()
        after.apply(action)
        left = generator.listed(after.position.cities[city.index].dice)
        return replace(choice, leaves=tuple(left))
    if verb == act.DEVELOP and state.job().task is ORDERS:
        choice = replace(choice, note=f"Spend {develop_cost(position, city, act.first(action))}")
    return _on_the_die(position, city, _on_the_board(position, choice))


def _on_the_board(position: Position, choice: Choice) -> Choice:
    a, b = act.first(choice.action), act.second(choice.action)
    match act.verb_of(choice.action):
        case act.DEVELOP:
            return replace(choice, hex=a, mark="Develop")
        case act.DEMOLISH:
            return replace(choice, hex=a, mark="Clear")
        case act.ATTACK:
            return replace(choice, hex=position.cities[a].hex, mark="Attack")
        case act.RAM:
            return replace(choice, hex=position.cities[a].hex, mark="Ram")
        case act.CUSTOM if a != act.city_of(choice.action):
            return replace(choice, hex=position.cities[a].hex, mark="Target")
        case act.GIVE_ARMOR | act.GIVE_CHARGE:
            return replace(choice, hex=position.cities[a].hex, mark="Give")
        case act.PUSH:
            start = position.cities[a].hex
            end = start if b == NO_DIRECTION else position.grid.step(start, b)
            return replace(choice, hex=end, mark="Push")
    return choice


def _on_the_die(position: Position, city: City, choice: Choice) -> Choice:
    a, faces = act.first(choice.action), position.rules.faces
    match act.verb_of(choice.action):
        case act.RESOLVE:
            face = city.sides[a - 1].face.card
            return replace(choice, face=face, side=a, note=face.text)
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
            return replace(choice, face=face, label=f"{face.name} ({left})", note=face.text)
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
    task = _TASKS.get(act.verb_of(choices[0].action), "choose")
    chain = cities[job.city].resolved_sides()
    if isinstance(job.task, Effect) and job.task.on_face and chain:
        return f"{task}, for {cities[job.city].sides[chain[-1] - 1].face.name}"
    return task
