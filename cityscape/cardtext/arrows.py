"""The arrows on a face. Only their shape counts, since a face is turned as it is attached."""

from enum import Enum

from cityscape.effects.parts.phrases import Term

# The ways that each word points, as quarter turns.
_TURNS = {
    word: turns
    for words, turns in {
        "right →": [0],
        "down v ↓": [1],
        "left ←": [2],
        "up ↑": [3],
        "opposite opposing l": [0, 2],
        "adjacent touching corner perpendicular": [0, 1],
        "all each": [0, 1, 2, 3],
    }.items()
    for word in words.split()
}


class Arrows(Enum):
    """The shape of a face's arrows, as quarter turns clockwise from the first."""

    NONE = ()
    ONE = (0,)
    CORNER = (0, 1)
    ACROSS = (0, 2)
    THREE = (0, 1, 2)
    FOUR = (0, 1, 2, 3)

    def __new__(cls, *turns: int) -> "Arrows":
        # Left to itself, Python 3.11.2 gives the empty tuple's member a bare object as its value.
        member = object.__new__(cls)
        member._value_ = turns
        return member


def shape(terms: list[Term]) -> Arrows:
    """The arrows among a face's terms."""
    arrows = [term for term in terms if term.kind == "arrow"]
    turns: list[int] = []
    for arrow in arrows:
        if any(term.phrases.build for term in terms[terms.index(arrows[0]) : terms.index(arrow)]):
            raise arrows[0].refuse("is apart from the others. Write the arrows together, last.")
        said = [turn for word in arrow.said for turn in _TURNS.get(word, [])]
        turns += said or range(arrow.count(1, 4))
        if len({*turns}) < len(turns) or (not said and (arrows[1:] or arrow.amount == 2)):
            raise arrow.refuse("needs a direction for each arrow: '(←) or (→)', or '(↓) or (→)'.")
    if len(turns) == 2:
        return Arrows.CORNER if sum(turns) % 2 else Arrows.ACROSS
    return next(arrows for arrows in Arrows if len(arrows.value) == len(turns))
