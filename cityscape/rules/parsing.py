"""Read a face or a City's ability from card text."""

import re
import unicodedata
from itertools import pairwise

from cityscape.errors import NotationError
from cityscape.names import fold, quote
from cityscape.rules.abilities import Ability, Modifier, Trait, Trigger, When
from cityscape.rules.assembly import without_joints
from cityscape.rules.building import FARTHEST, LARGEST, build, whole
from cityscape.rules.cards import Face
from cityscape.rules.clauses import Clause, Either, Spend
from cityscape.rules.cube import Arrows
from cityscape.rules.grammar import Part, parts
from cityscape.rules.lexer import LONGEST_TEXT, tokens
from cityscape.rules.printing import ability_text
from cityscape.rules.words import CardTextError, Word, fault

LONGEST_NAME = 60
MOST_TIMES = 3

_DIRECTIONS = ("right", "down", "left", "up")
_ARROWS = {*_DIRECTIONS, "arrow", "arrows"}
_COSTS = {Trait.DEVELOP_COST, Trait.TAKEOVER_COST, Trait.UPGRADE_COST}
_UNSAID_IN_A_MODIFIER = {"COMMA", "COLON", "DASH", "STOP", "MAY"}


def clean_name(kind: str, name: str) -> str:
    """A name for a face, a City or a layout, tidied. It must be usable in a die's notation."""
    if not isinstance(name, str) or not fold(name):
        raise NotationError(f"A {kind} needs a name, in text.")
    name = " ".join(unicodedata.normalize("NFC", name).split())
    if len(name) > LONGEST_NAME:
        raise NotationError(f"The name {quote(name)} is over {LONGEST_NAME} characters long.")
    for letter in name:
        if fold(letter) in {"|", ">", "→"} or unicodedata.category(letter) in {"Cc", "Cs"}:
            raise NotationError(f"A {kind}'s name cannot hold {letter!r}, as {quote(name)} does.")
    return name


def parse_face(name: str, text: str) -> Face:
    """The face that card text describes, such as ``Spend 1: Range 2-4, 4 Damage, (→)``."""
    name = clean_name("face", name)
    found = without_joints(parts(text, _words_after(name, text)))
    if not any(part.kind != "stop" for part in found):
        message = "The card text is empty. Write an effect such as 'Charge 2', or 'No effect'."
        raise CardTextError(message, text, 0, len(text))
    times = [part for part in found if part.kind == "times"]
    if len(times) > 1:
        raise times[1].refuse("says a second time how often the side resolves.")
    arrows, rest = _arrows([part for part in found if part.kind != "times"])
    blanks = [part for part in rest if part.kind == "nothing"]
    clauses = build([part for part in rest if part.kind != "nothing"])
    if blanks and clauses:
        raise blanks[0].refuse("stands alone. For an effect that can be declined, write 'may'.")
    face = Face(name, clauses, arrows, whole(times[0], 1, MOST_TIMES) if times else 1)
    _check_length(text, face.text)
    return face


def parse_ability(text: str) -> Ability:
    """A City's ability: a trigger (``When damaged: Charge 1``) or a modifier (``+1 Range``)."""
    words = tokens(text)
    triggers = [word for word in words if word.kind in When.__members__]
    if len(triggers) > 1:
        second = triggers[1]
        raise fault(text, second.start, second.end, "is a second trigger. Write two abilities.")
    if triggers:
        return _trigger(When[triggers[0].kind], text, words)
    if [word.kind for word in words[:2]] == ["MAY", "SPEND"]:
        return _trigger(When.CITY_PHASE, text, words)
    return _modifier(text, [word for word in words if word.kind not in _UNSAID_IN_A_MODIFIER])


def _is_card_text(name: str) -> bool:
    try:
        tokens(name)
    except CardTextError:
        return False
    return True


def _words_after(name: str, text: str) -> list[Word]:
    """A line pasted from a glossary starts with the face's name, which is no part of its text."""
    title = isinstance(text, str) and re.match(rf"\W*{re.escape(name)}\s*[:–—-]+(?!>)", text, re.I)
    if not title or _is_card_text(name):
        return tokens(text)
    try:
        return tokens(" " * title.end() + text[title.end() :])
    except CardTextError as error:
        error.text = text
        raise


def _arrows(found: list[Part]) -> tuple[Arrows, list[Part]]:
    """The shape of the arrows, and the parts that are not about them."""
    places = [at for at, part in enumerate(found) if part.kind in _ARROWS]
    if not places:
        return Arrows.NONE, found
    before, after = found[: places[0]], found[places[-1] + 1 :]
    among = found[places[0] : places[-1] + 1]
    if any(part.kind not in {*_ARROWS, "or", "stop"} for part in among) or all(
        any(part.kind != "stop" for part in side) for side in (before, after)
    ):
        raise among[0].refuse("is an arrow among the effects. Write the arrows together, last.")
    arrows = [found[at] for at in places]
    turns: list[int] = []
    for arrow in arrows:
        if arrow.kind in _DIRECTIONS and _DIRECTIONS.index(arrow.kind) not in turns:
            turns.append(_DIRECTIONS.index(arrow.kind))
        elif len(arrows) > 1 or arrow.amount == 2:
            raise arrow.refuse("needs a direction for each arrow: '(←) or (→)', or '(↓) or (→)'.")
        else:
            turns = list(range(whole(arrow, 1, 4) if arrow.kind == "arrows" else 1))
    if len(turns) == 2:
        return Arrows.CORNER if sum(turns) % 2 else Arrows.ACROSS, before + after
    return Arrows(tuple(range(len(turns)))), before + after


def _trigger(when: When, text: str, words: list[Word]) -> Trigger:
    implied = {when.name, "ANY_TIMES"} if when is When.CITY_PHASE else {when.name}
    # An ability has no arrows, so one straight after its trigger can only mean "then".
    pauses = [b for a, b in pairwise(words) if (a.kind, b.kind) == (when.name, "RIGHT")]
    said = [word for word in words if word.kind not in implied and word not in pauses]
    found = without_joints(parts(text, said))
    for part in found:
        if part.kind in {*_ARROWS, "times", "roll_again", "nothing"}:
            raise part.refuse("belongs on a face. An ability cannot have it.")
    clauses = build(found)
    if not clauses:
        raise fault(text, 0, len(text), f"needs an effect, as in '{when.value}: Charge 1'.")
    if when is When.CITY_PHASE and not _starts_with_a_cost(clauses):
        cause = "could be used without end. Start with a cost: 'City Phase: Spend 1: Lay track'."
        raise fault(text, 0, len(text), cause)
    trigger = Trigger(when, clauses)
    _check_length(text, ability_text(trigger))
    return trigger


def _check_length(typed: str, printed: str) -> None:
    """A card is stored as it prints, so that text must be short enough to read back."""
    if len(printed) > LONGEST_TEXT:
        cause = f"is over {LONGEST_TEXT} characters once written out in full. Shorten it."
        raise fault(typed, 0, len(typed), cause)


def _starts_with_a_cost(clauses: tuple[Clause, ...]) -> bool:
    if isinstance(clauses[0], Either):
        return all(map(_starts_with_a_cost, clauses[0].options))
    return isinstance(clauses[0], Spend)


def _modifier(text: str, words: list[Word]) -> Modifier:
    if not words:
        message = "The ability is empty. Write one such as '+1 Range' or 'When damaged: Charge 1'."
        raise CardTextError(message, text, 0, len(text))
    try:
        [part] = parts(text, words, "modifier")
    except CardTextError:
        raise fault(text, 0, len(text), _why_no_modifier(words)) from None
    trait = Trait(part.kind)
    if part.amount is None:
        return Modifier(trait)
    if trait in _COSTS:
        return Modifier(trait, whole(part, 0, LARGEST))
    if trait in {Trait.MOVE, Trait.TRACK_MOVE}:
        return Modifier(trait, whole(part, 1, FARTHEST))
    if part.amount == 0:
        raise part.refuse("changes nothing. Choose a number other than 0.")
    far = [int(word.value) for word in words if word.kind == "NUMBER" and trait is Trait.DAMAGE]
    if far and not 1 <= far[0] <= LARGEST:
        raise part.refuse(f"cannot be played. Choose a distance from 1 to {LARGEST}.")
    return Modifier(trait, whole(part, -LARGEST, LARGEST), far[0] if far else 0)


def _why_no_modifier(words: list[Word]) -> str:
    kinds = {word.kind for word in words}
    if "LESS" in kinds:
        return "needs the new value itself, as in 'An opponent's tile costs 3' or '-1 dice cap'."
    if "SIGNED" in kinds and kinds & {"MOVE", "SPEND"} and not kinds & {"ARMOR", "AND"}:
        return "needs the new value itself, as in 'Its Move is 2' or 'Develop costs 2'."
    if "AND" in kinds:
        return "seems to hold two abilities. Write each by itself."
    triggers = ", ".join(f"'{when.value}:'" for when in When)
    return (
        f"is not an ability. Start with when it acts ({triggers}), or write a modifier such as "
        "'+1 Range', 'Develop costs 2', '+1 dice cap', 'Its Move is 2' or 'Ignores Lakes'."
    )
