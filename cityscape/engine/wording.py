"""Actions as text, such as ``Sangfroid: move to C4``. Saved games are written in these words."""

from cityscape.effects.parts.abilities import Trigger
from cityscape.engine.charging import Charging
from cityscape.engine.combat import Attack, Shield
from cityscape.engine.council import Fork
from cityscape.engine.custom import CustomEffect
from cityscape.engine.pushing import Shove
from cityscape.engine.spending import Cost
from cityscape.engine.travel import Drive, Flight, Lay, Onward, TrackBehind
from cityscape.names import either
from cityscape.rules import clauses_text
from cityscape.table import actions as act
from cityscape.table import generator
from cityscape.table.grid import NO_DIRECTION
from cityscape.table.position import City, Position, Task

_GLOSSED = (act.ROLL, act.SHIFT, act.RESOLVE, act.USE_ABILITY, act.CHOOSE)
_DECLINED = (
    (Cost, "decline to Spend"),
    (Attack, "decline to attack"),
    (Shove, "decline to Push"),
    (Drive | Flight, "decline to move"),
    (Onward, "decline to go on"),
    (Lay | TrackBehind, "decline to lay track"),
)


def describe(position: Position, action: int) -> str:
    if act.verb_of(action) in (act.GENERATE, act.END_TURN):
        return deed(position, action)
    return f"{position.cities[act.city_of(action)].rules.name}: {deed(position, action)}"


def spellings(position: Position, action: int) -> list[str]:
    """The City's name and a gloss in brackets may be left out, and a payment has other forms."""
    verb, city = act.verb_of(action), position.cities[act.city_of(action)]
    deeds = [deed(position, action)]
    if verb in (act.GENERATE, act.END_TURN):
        return deeds
    if verb in _GLOSSED:
        deeds.append(deeds[0].partition(" (")[0])
    elif verb in (act.PAY, act.SUFFER) and act.second(action):
        deeds += _other_payments(position, city, action)
    deeds = list(dict.fromkeys(deeds))
    return [*(f"{city.rules.name}: {text}" for text in deeds), *deeds]


def _other_payments(position: Position, city: City, action: int) -> list[str]:
    """A payment may start from any die that leaves the same Generator, and name only that die."""
    pips, amount = act.first(action), act.second(action)
    left = generator.drain(city.dice, pips, amount)
    firsts = [pips] if position.rules.payer_picks_each else generator.listed(city.dice)
    return [
        f"{_loss(act.verb_of(action), amount)} from {dice}"
        for first in dict.fromkeys(firsts)
        if generator.drain(city.dice, first, amount) == left
        for dice in (_drained(position, city, first, amount), f"[{first}]")
    ]


def _loss(verb: int, amount: int) -> str:
    return f"Spend {amount}" if verb == act.PAY else f"take {amount} Damage"


def _drained(position: Position, city: City, first: int, amount: int) -> str:
    """The dice that a loss touches, in order."""
    if position.rules.payer_picks_each and first < amount:
        return f"[{first}] first"
    touched, others = [first], generator.listed(city.dice - generator.one(first))
    while others and sum(touched) < amount:
        touched.append(others.pop())
    return "".join(f"[{pips}]" for pips in touched)


def deed(position: Position, action: int) -> str:
    """An action's text without its City's name."""
    assert position.agenda is not None
    task, city = position.agenda.task, position.cities[act.city_of(action)]
    return (
        _of_the_turn(position, city, action)
        or _on_the_board(position, city, action)
        or _of_a_clause(position, city, task, action)
    )


def _of_the_turn(position: Position, city: City, action: int) -> str:
    a = act.first(action)
    match act.verb_of(action):
        case act.GENERATE:
            return "Generate"
        case act.END_TURN:
            return "End turn"
        case act.SURVEY_ROLL:
            return f"Survey rolls {a}"
        case act.SURVEY_FIND:
            return f"Survey finds [{a}]"
        case act.ROLL:
            return f"roll {a} ({city.sides[a - 1].face.name})"
        case act.REROLL:
            return "Reroll"
        case act.SHIFT:
            return f"shift to side {a} ({city.sides[a - 1].face.name})"
        case act.RESOLVE:
            return f"resolve side {a} ({city.sides[a - 1].face.name})"
        case act.UPGRADE:
            return "Upgrade"
        case act.TAKE_FACE:
            return f"take {position.rules.faces[a].name}"
        case act.ATTACH:
            face = position.rules.faces[act.third(action)]
            towards = face.mounts[a - 1][act.second(action)].towards
            arrows = f" towards {either(towards, 'and')}" if towards else ""
            return f"attach {face.name} to side {a}{arrows}"
        case act.USE_ABILITY:
            ability = city.rules.card.abilities[city.rules.in_city_phase[a].number]
            assert isinstance(ability, Trigger)
            which = f" {a + 1}" if len(city.rules.in_city_phase) > 1 else ""
            return f"use ability{which} ({clauses_text(ability.clauses)})"
    return ""


def _on_the_board(position: Position, city: City, action: int) -> str:
    a, b = act.first(action), act.second(action)
    grid = position.grid
    match act.verb_of(action):
        case act.PLACE_CITY:
            return f"start on {grid.names[a]}"
        case act.PLACE_PICKUP:
            return f"place [1] on {grid.names[a]}"
        case act.SURVEY_AT:
            return f"Survey on {grid.names[a]}"
        case act.MOVE:
            return f"move to {grid.names[a]}"
        case act.FLY:
            return f"fly to {grid.names[a]}"
        case act.DEVELOP:
            return f"Develop {grid.names[a]}"
        case act.LAY_TRACK:
            return f"lay track on {grid.names[a]}"
        case act.PUSH:
            return f"Push {_pushed(position, position.cities[a], b)}"
        case act.RAM:
            source = act.third(action)
            detour = "" if source == city.hex else f" by way of {grid.names[source]}"
            return f"ram {_pushed(position, position.cities[a], b)}{detour}"
        case act.DEMOLISH:
            target = position.city_at(a)
            push = "" if target is None else f" and Push {_pushed(position, target, b)}"
            return f"clear {grid.names[a]}{push}"
    return ""


def _pushed(position: Position, target: City, direction: int) -> str:
    if direction == NO_DIRECTION:
        return f"{target.rules.name} in vain"
    return (
        f"{target.rules.name} to {position.grid.names[position.grid.step(target.hex, direction)]}"
    )


def _of_a_clause(position: Position, city: City, task: Task, action: int) -> str:
    a, b = act.first(action), act.second(action)
    match act.verb_of(action):
        case act.PAY if not b:
            return "Spend nothing"
        case act.PAY | act.SUFFER as verb:
            return f"{_loss(verb, b)} from {_drained(position, city, a, b)}"
        case act.SET_X:
            return f"set X to {a}"
        case act.CHARGE:
            return f"Charge {generator.text(act.details(action))}"
        case act.CHARGE_ONE:
            return f"Charge [{a}] by {b}"
        case act.GIVE_CHARGE | act.GIVE_ARMOR:
            gift = f"{b} Armor" if isinstance(task, Shield) else f"Charge {b}"
            shared = isinstance(task, Shield | Charging) and task.for_self
            return (
                f"give {gift} to {'itself and ' if shared else ''}{position.cities[a].rules.name}"
            )
        case act.ARMOR:
            return f"gain {a} Armor"
        case act.ATTACK:
            piercing = " ignoring Armor" if isinstance(task, Attack) and task.ignore_armor else ""
            return f"attack {position.cities[a].rules.name} for {b} Damage{piercing}"
        case act.COLLECT:
            return f"dig up the [{position.pips[city.hex]}]"
        case act.GAIN_DIE:
            return f"gain a [{a}]"
        case act.ROLL_AGAIN:
            return "refresh the City die"
        case act.CHOOSE:
            assert isinstance(task, Fork)
            return f"choose option {a + 1} ({clauses_text(task.printed[a])})"
        case act.CUSTOM:
            assert isinstance(task, CustomEffect)
            target = "" if task.reach is None else f" on {position.cities[a].rules.name}"
            return task.definition.wording.replace("{n}", str(b)) + target
        case act.PERISH:
            return "perish"
    return next((text for kind, text in _DECLINED if isinstance(task, kind)), "decline")
