"""Actions as text, such as ``Sangfroid: move to C4``. Saved games are written in these words.

Here are the turn's own. An effect words its actions itself.
"""

from cityscape.effects.develop import offer_to_develop
from cityscape.effects.move import offer_to_move
from cityscape.engine.narration import seat_name
from cityscape.engine.setup import drawn_order
from cityscape.names import either
from cityscape.table import actions as act
from cityscape.table.actions import Offer
from cityscape.table.position import City, Position

_OF_THE_SEAT = (act.GENERATE, act.END_TURN, act.SURVEY_WITH, act.DRAW_ORDER)


def offer(position: Position, action: int) -> Offer:
    assert position.agenda is not None
    city = position.cities[act.city_of(action)]
    own = position.agenda.task.offer(position, city, action)
    return own or _of_the_turn(position, city, action)


def spellings(position: Position, action: int) -> list[str]:
    """The first is the action's text. The City's name may be left out."""
    deeds = offer(position, action).spellings
    if act.verb_of(action) in _OF_THE_SEAT:
        return deeds
    name = position.cities[act.city_of(action)].name
    return [*(f"{name}: {text}" for text in deeds), *deeds]


def _of_the_turn(position: Position, city: City, action: int) -> Offer:
    a = act.first(action)

    def at_hex(words: str, prompt: str, mark: str) -> Offer:
        return Offer(f"{words} {position.grid.names[a]}", prompt, a, mark, only_a_hex=True)

    match act.verb_of(action):
        case act.PLACE_CITY:
            return at_hex("start on", "choose where to start", "Start")
        case act.PLACE_PICKUP:
            return at_hex("place [1] on", "place a [1] beside the City", "Place")
        case act.DRAW_ORDER:
            order = ", then ".join(seat_name(position, it) for it in drawn_order(position, a))
            return Offer(f"Roll {a} for the turn order", "roll for the turn order", gloss=order)
        case act.SURVEY_WITH:
            return Offer(f"Survey with {city.name}", "choose the City that Surveys")
        case act.GENERATE:
            return Offer("Generate", "Generate")
        case act.SURVEY_ROLL:
            return Offer(f"Survey rolls {a}", "roll for the Survey’s number")
        case act.SURVEY_AT:
            return at_hex("Survey on", "choose where the Survey lands", "Survey")
        case act.SURVEY_FIND:
            return Offer(f"Survey finds [{a}]", "roll for the Survey’s pips")
        case act.ROLL:
            return Offer(f"roll {a}", "roll the City die", gloss=city.mount(a).face.name)
        case act.REROLL:
            return Offer("Reroll")
        case act.SHIFT:
            return Offer(f"shift to side {a}", gloss=city.mount(a).face.name)
        case act.RESOLVE:
            return Offer(f"resolve side {a}", gloss=city.mount(a).face.name)
        case act.MOVE | act.RAM:
            return offer_to_move(position, city, action)
        case act.DEVELOP:
            return offer_to_develop(position, a)
        case act.UPGRADE:
            return Offer("Upgrade")
        case act.TAKE_FACE:
            return Offer(f"take {position.rules.faces[a].name}", "choose a face to buy")
        case act.ATTACH:
            face = position.rules.faces[act.third(action)]
            towards = face.mounts[a - 1][act.second(action)].towards
            arrows = f" towards {either(towards, 'and')}" if towards else ""
            return Offer(f"attach {face.name} to side {a}{arrows}", "attach the new face")
        case act.USE_ABILITY:
            which = f" {a + 1}" if len(city.rules.in_city_phase) > 1 else ""
            return Offer(f"use ability{which}", gloss=city.rules.in_city_phase[a].gloss)
    assert act.verb_of(action) == act.END_TURN
    return Offer("End turn")
