"""How card text was understood, in plain sentences that leave nothing to the notation."""

from collections.abc import Sequence

from cityscape.cardtext.face import Arrows, Face
from cityscape.effects.parts.abilities import Ability, Modifier, Trigger
from cityscape.effects.parts.clause import explanations
from cityscape.effects.parts.terrain import Terrain
from cityscape.errors import CityscapeError
from cityscape.names import quote

_ARROWS = {
    Arrows.ONE: "One arrow: the side that it points at resolves next.",
    Arrows.CORNER: "Two arrows at a right angle: choose which side resolves next.",
    Arrows.ACROSS: "Two arrows in opposite directions: choose which side resolves next.",
    Arrows.THREE: "Three arrows: choose which side resolves next.",
    Arrows.FOUR: "Four arrows: choose which side resolves next.",
}


def explain(card: Face | Ability | Terrain) -> list[str]:
    """A sentence for each clause of a face or an ability, and for its trigger or its arrows."""
    if isinstance(card, Modifier | Trigger | Terrain):
        return _sentences(card.explanations())
    if not isinstance(card, Face):
        raise CityscapeError(
            f"Give a face or an ability, such as rules.face('Pave'), not {quote(card)}."
        )
    sentences = _sentences(explanations(card.clauses)) or ["It has no effect of its own."]
    if card.arrows in _ARROWS:
        sentences.append(_ARROWS[card.arrows])
    if card.times > 1:
        sentences.append(f"This side can resolve {card.times} times in a turn.")
    return sentences


def _sentences(said: Sequence[str]) -> list[str]:
    return [f"{text[0].upper()}{text[1:].rstrip(',')}." for text in said]
