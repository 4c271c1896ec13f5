"""How card text was understood, in plain sentences that leave nothing to the notation."""

from collections.abc import Sequence

from cityscape.cardtext.face import Arrows, Face
from cityscape.effects.parts.clause import Clause, explanations
from cityscape.effects.parts.quantities import hexes
from cityscape.errors import CityscapeError
from cityscape.names import quote
from cityscape.table.abilities import Ability, Modifier, Trait, Trigger, When

_ARROWS = {
    Arrows.ONE: "One arrow: the side that it points at resolves next.",
    Arrows.CORNER: "Two arrows at a right angle: choose which side resolves next.",
    Arrows.ACROSS: "Two arrows in opposite directions: choose which side resolves next.",
    Arrows.THREE: "Three arrows: choose which side resolves next.",
    Arrows.FOUR: "Four arrows: choose which side resolves next.",
}
_WHEN = {
    When.START_OF_TURN: "This happens at the start of each of the City's turns.",
    When.END_OF_TURN: "This happens at the end of each of the City's turns.",
    When.AFTER_DEVELOP: "This happens each time that the City has Developed.",
    When.DAMAGED: "This happens when Damage gets past the City's Armor, and it lives.",
    When.CITY_PHASE: "The City may do this in its City Phase, any number of times.",
}
_TRAITS = {
    Trait.DEVELOP_COST: "Developing an empty tile costs the City {n}.",
    Trait.TAKEOVER_COST: "Developing an opponent's tile costs the City {n}.",
    Trait.UPGRADE_COST: "An Upgrade costs the City {n}.",
    Trait.DICE_CAP: "The cap on the dice in its Generator is {size} {higher}.",
    Trait.REROLLS: "Its number of Rerolls in a game is {size} {higher}.",
    Trait.RANGE: "Every Range of its own is {size} {longer}, for attacks and gifts alike.",
    Trait.ATTACK_RANGE: "The Range of its attacks is {size} {longer}.",
    Trait.INCOMING_RANGE: "The Range of attacks on it is {size} {longer}.",
    Trait.DAMAGE: "The Damage of its attacks is {size} {higher}{far}.",
    Trait.MOVE: "Its Move in the City Phase is up to {hexes}.",
    Trait.TRACK_MOVE: "Its Move is up to {hexes} when every hex that it enters has track.",
    Trait.IGNORES_LAKES: "It may enter Lakes, and does not crash into them.",
    Trait.IGNORES_MOUNTAINS: "It may enter Mountains, and does not crash into them.",
    Trait.IGNORES_TERRAIN: "It may enter Lakes and Mountains, and does not crash into them.",
    Trait.RAMS: "Any of its moves may enter another City's hex and Push that City.",
    Trait.RAMS_ON_TRACK: "Any of its moves may Push a City that stands on track.",
    Trait.MUST_DEVELOP: "Its turn cannot end while it can Develop.",
}


def explain(card: Face | Ability) -> list[str]:
    """A sentence for each clause of a face or an ability, and for its trigger or its arrows."""
    if isinstance(card, Modifier):
        return [_modifier(card)]
    if isinstance(card, Trigger):
        return [_WHEN[card.when], *_sentences(card.clauses)]
    if not isinstance(card, Face):
        raise CityscapeError(
            f"Give a face or an ability, such as rules.face('Pave'), not {quote(card)}."
        )
    sentences = _sentences(card.clauses) or ["It has no effect of its own."]
    if card.arrows in _ARROWS:
        sentences.append(_ARROWS[card.arrows])
    if card.times > 1:
        sentences.append(f"This side can resolve {card.times} times in a turn.")
    return sentences


def _modifier(modifier: Modifier) -> str:
    up = modifier.amount >= 0
    return _TRAITS[modifier.trait].format(
        n=modifier.amount,
        size=abs(modifier.amount),
        hexes=hexes(modifier.amount),
        higher="higher" if up else "lower",
        longer="longer" if up else "shorter",
        far=f" at {hexes(modifier.distance)} or more" if modifier.distance else "",
    )


def _sentences(clauses: Sequence[Clause]) -> list[str]:
    return [f"{text[0].upper()}{text[1:]}." for text in explanations(clauses)]
