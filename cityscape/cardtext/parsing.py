"""Read a face or a City's ability from card text."""

import re
import unicodedata
from dataclasses import replace

from cityscape.cardtext.arrows import Arrows
from cityscape.cardtext.assembly import without_joints
from cityscape.cardtext.building import FARTHEST, LARGEST, build, whole
from cityscape.cardtext.doubts import check_neighbours, check_trigger
from cityscape.cardtext.face import Face
from cityscape.cardtext.filler import check_filler, check_modifier
from cityscape.cardtext.grammar import Part, parts
from cityscape.cardtext.lexer import tokens
from cityscape.cardtext.markup import LONGEST_TEXT, unmarked
from cityscape.cardtext.printing import ability_text
from cityscape.cardtext.words import CardTextError, Word, fault, spelt
from cityscape.effects.develop import Develop
from cityscape.effects.either import Either
from cityscape.effects.parts.clause import Clause
from cityscape.effects.parts.targets import Whom
from cityscape.effects.spend import Spend
from cityscape.errors import NotationError
from cityscape.names import fold, quote
from cityscape.table.abilities import Ability, Modifier, Trait, Trigger, When

LONGEST_NAME = 60
MOST_TIMES = 3

_DIRECTIONS = ("right", "down", "left", "up")
_ARROWS = {*_DIRECTIONS, "arrow", "arrows"}
_COSTS = {Trait.DEVELOP_COST, Trait.TAKEOVER_COST, Trait.UPGRADE_COST}
_PAUSES = {"COMMA", "BREAK", "COLON", "DASH", "STOP"}
_UNSAID_IN_A_MODIFIER = {*_PAUSES, "MAY"}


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
    with unmarked(text) as plain:
        return _titled_face(name, plain)


def parse_ability(text: str) -> Ability:
    """A City's ability: a trigger (``When damaged: Charge 1``) or a modifier (``+1 Range``)."""
    with unmarked(text) as plain:
        return _ability(plain)


def _parts(text: str, words: list[Word]) -> list[Part]:
    found = parts(text, words)
    check_filler(found)
    found = without_joints(found)
    check_neighbours(found)
    return found


def _titled_face(name: str, text: str) -> Face:
    """A line pasted from a glossary starts with the face's name, which is no part of its text."""
    title = re.match(rf"\W*{re.escape(name)}\s*[:–—\n-]+(?!>|(?<=[\s:]-)\d)", text, re.I)
    if not title:
        return _face(name, text)
    rest = " " * title.end() + text[title.end() :]
    try:
        face = _face(name, text)
    except CardTextError:
        return _face(name, rest)
    try:
        # A face may be named for its cost, and is printed with that first.
        if "spend" in spelt(name) or _face(name, rest) == face:
            return face
    except CardTextError:
        return face
    cause = "could be the face's name or one of its effects. Leave it out, or write a comma."
    raise fault(text, 0, title.end(), cause)


def _face(name: str, text: str) -> Face:
    found = _parts(text, tokens(text))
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


def _ability(text: str) -> Ability:
    words = tokens(text)
    triggers = [word for word in words if word.kind in When.__members__]
    if len(triggers) > 1:
        second = triggers[1]
        raise fault(text, second.start, second.end, "is a second trigger. Write two abilities.")
    if triggers:
        at = words.index(triggers[0])
        return _trigger(When[words[at].kind], text, _around(text, words, at))
    if [word.kind for word in words[:2]] == ["MAY", "SPEND"]:
        trigger = _trigger(When.CITY_PHASE, text, words)
        if trigger.clauses[1:] == (Develop(),):
            cause = (
                "could be a price or a further Develop. Write 'Develop costs 2', or "
                "'City Phase: Spend 2: Develop'."
            )
            raise fault(text, 0, len(text), cause)
        return trigger
    return _modifier(text, words)


def _around(text: str, words: list[Word], trigger: int) -> list[Word]:
    """The words on both sides of a trigger, if all of them are plainly what it sets off."""
    before, after = words[:trigger], words[trigger + 1 :]
    # An ability has no arrows, so one straight after its trigger can only mean "then".
    if after and after[0].kind == "RIGHT":
        after[0] = replace(after[0], kind="COLON")
    first = words[trigger].start  # An idiom may have put later words before it.
    said = [at for at, word in enumerate(before) if word.kind not in _PAUSES and word.end <= first]
    goes_on = any(word.kind not in _PAUSES for word in after)
    stopped = said and any(
        word.kind in {"STOP", "BREAK"}
        for word in before[said[0] : said[-1]]
        if word.value != "then"
    )
    if stopped or (said and goes_on and before[-1].kind in {*_PAUSES, "AND"}):
        cause = "may not wait for the trigger. Put the trigger first, or write two abilities."
        raise fault(text, 0, before[said[-1]].end, cause)
    if not said and after and after[0].kind not in _PAUSES:
        placed = {word.value for word in after[0].filler} & {"at", "by", "for", "in", "on", "with"}
        head = next((word for word in after if word.kind in {"COLON", "COMMA"}), None)
        if head and (
            placed or text[after[0].start :].casefold().startswith(("within", "adjacent"))
        ):
            start = (*after[0].filler, after[0])[0].start
            cause = (
                "reads as a condition, which a trigger cannot have. Put a colon after the trigger."
            )
            raise fault(text, start, head.start, cause)
    return before + after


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
    return next(shape for shape in Arrows if len(shape.value) == len(turns)), before + after


def _trigger(when: When, text: str, words: list[Word]) -> Trigger:
    implied = "ANY_TIMES" if when is When.CITY_PHASE else ""
    found = _parts(text, [word for word in words if word.kind != implied])
    check_trigger(found, when is When.DAMAGED)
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


def _modifier(text: str, typed: list[Word]) -> Modifier:
    words = [word for word in typed if word.kind not in _UNSAID_IN_A_MODIFIER]
    if not words:
        message = "The ability is empty. Write one such as '+1 Range' or 'When damaged: Charge 1'."
        raise CardTextError(message, text, 0, len(text))
    try:
        [part] = parts(text, words, "modifier")
    except CardTextError:
        raise fault(text, 0, len(text), _why_no_modifier(words)) from None
    check_modifier(text, typed)
    trait = Trait(part.kind)
    if trait in {Trait.RAMS, Trait.RAMS_ON_TRACK} and any(it.whom is not Whom.ANY for it in words):
        raise part.refuse("cannot be kept to one side. Write 'Its moves may Push Cities'.")
    if trait in _COSTS and re.search(r"costs? *[-−–] +\d", text, re.I):
        raise part.refuse("needs the new value itself, with no dash, as in 'Develop costs 2'.")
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
    if "DIE" in kinds and kinds <= {"SIGNED", "NUMBER", "MORE", "DIE"}:
        return "could be a die more, or room for one. For the room, write '+1 dice cap'."
    if "AND" in kinds:
        return "seems to hold two abilities. Write each by itself."
    triggers = ", ".join(f"'{when.value}:'" for when in When)
    return (
        f"is not an ability. Start with when it acts ({triggers}), or write a modifier such as "
        "'+1 Range', 'Develop costs 2', '+1 dice cap', 'Its Move is 2' or 'Ignores Lakes'."
    )
