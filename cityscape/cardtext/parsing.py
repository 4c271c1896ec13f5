"""Read a face or a City's ability from card text."""

import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from cityscape.cardtext import lexer
from cityscape.cardtext.building import clauses
from cityscape.cardtext.face import Arrows, Face
from cityscape.cardtext.grammar import STANDS_ALONE
from cityscape.cardtext.layout import laid_out
from cityscape.cardtext.markup import LONGEST_TEXT, unmarked
from cityscape.cardtext.modifiers import modifier
from cityscape.cardtext.vocabulary import PHRASES, TRIGGERS
from cityscape.cardtext.words import plain_words, spelt
from cityscape.effects.flow.either import Either
from cityscape.effects.parts.abilities import Ability, Trigger, ability_text
from cityscape.effects.parts.clause import Clause, rolls_again
from cityscape.effects.parts.phrases import Term, fault
from cityscape.effects.spend import Spend
from cityscape.errors import CardTextError, NotationError
from cityscape.names import fold, quote
from cityscape.table.abilities import When

LONGEST_NAME = 60
MOST_TIMES = 3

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
_NO_TRIGGER = {
    "when|if you|it has? (hit|hits|damage|damaged | deal damage) | on hit": (
        "is no trigger: dealing Damage sets nothing off. For taking it, write 'When damaged'."
    ),
    "(^ | ,|;|:|and|then) end your|its|this turn": (
        "cannot be played: no effect ends a turn. For a trigger, write 'End of turn:'."
    ),
}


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
        face = _titled_face(name, plain)
        _check_stored(plain, face, face.text, partial(_face, name))
        return face


def parse_ability(text: str) -> Ability:
    """A City's ability: a trigger (``When damaged: Charge 1``) or a modifier (``+1 Range``)."""
    with unmarked(text) as plain:
        ability = _ability(plain)
        _check_stored(plain, ability, ability_text(ability), _ability)
        return ability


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
    terms = laid_out(lexer.terms(lexer.Line(text, plain_words(text))))
    if not terms:
        message = "The card text is empty. For a blank face, write 'No effect'."
        raise CardTextError(message, text, 0, len(text))
    for term in terms:
        if term.phrases in TRIGGERS or term.kind == "any_times":
            raise term.refuse("belongs in a City's ability. A face acts when it resolves.")
    said = clauses(terms, "face")
    if said and (blanks := [term for term in terms if term.kind == "nothing"]):
        raise blanks[0].refuse(STANDS_ALONE)
    return Face(name, said, _arrows(terms), _times(terms))


def _arrows(terms: list[Term]) -> Arrows:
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


def _times(terms: list[Term]) -> int:
    said = [term for term in terms if term.kind == "times"]
    if said[1:]:
        raise said[1].refuse("says a second time how often the side resolves.")
    for times in said:
        limit = times.says("turn", "up") or times.amount == 1
        repeats = times.typed.startswith(("resolve", "fire", "trigger")) and not limit
        if repeats and any(term.phrases.build for term in terms):
            raise times.refuse(
                f"could repeat the effect. Write it out again, or write '{times.phrases.usage}'."
            )
    return said[0].count(1, MOST_TIMES) if said else 1


def _ability(text: str) -> Ability:
    words = plain_words(text)
    line = lexer.Line(text, words)
    line.check(_NO_TRIGGER)
    may_spend = line.find("^ {you} may .. spend")
    if not may_spend and not any(line.find(say) for it in TRIGGERS for say in it.say):
        return modifier(text, words)
    terms = lexer.terms(line)
    triggers = [term for term in terms if term.phrases in TRIGGERS]
    if triggers[1:]:
        raise triggers[1].refuse("is a second trigger. Write two abilities.")
    if triggers:
        return _trigger(text, _trigger_first(terms, triggers[0]))
    implied = Term(PHRASES[When.CITY_PHASE.name], text, 0, 0, ())
    trigger = _trigger(text, [implied, *terms])
    try:
        other = modifier(text, words)
    except CardTextError:
        return trigger
    cause = f"can be read in two ways. Write '{ability_text(other)}', or '{ability_text(trigger)}'."
    raise fault(text, 0, len(text), cause)


def _trigger_first(terms: list[Term], trigger: Term) -> list[Term]:
    """A trigger may stand anywhere, if all the other words are plainly what it sets off."""
    before, after = terms[: terms.index(trigger)], terms[terms.index(trigger) + 1 :]
    # An ability has no arrows, so one straight after its trigger can only mean "then".
    if after and after[0].said == ("→",):
        after[0] = replace(after[0], phrases=PHRASES["joint"])
    pauses = {"joint", "stop"}
    said = [at for at, term in enumerate(before) if term.kind not in pauses]
    stopped = said and any(it.said[0] in ";¶" for it in before[said[0] : said[-1]])
    goes_on = any(term.kind not in pauses for term in after)
    if stopped or (said and goes_on and before[-1].kind in pauses):
        cause = "may not wait for the trigger. Put the trigger first, or write two abilities."
        raise fault(trigger.text, 0, before[said[-1]].end, cause)
    for first in after[:1] if not said and trigger.said[-1].isalpha() else ():
        placed = first.led_by("at", "by", "for", "in", "on", "with")
        placed = placed or first.typed.startswith(("within", "adjacent"))
        if placed and any(term.said[0] in ":,[" for term in after):
            raise first.refuse(
                "reads as a condition, which a trigger cannot have. Put a colon after the trigger."
            )
    return [trigger, *before, *after]


def _trigger(text: str, typed: list[Term]) -> Trigger:
    when = When[typed[0].kind]
    terms = laid_out([it for it in typed if it.kind != "any_times" or when is not When.CITY_PHASE])
    for term in terms:
        if term.kind in {"arrow", "times", "nothing", "any_times"}:
            raise term.refuse("belongs on a face. An ability cannot have it.")
    said = clauses(terms, "ability")
    if rolls_again(said):
        raise fault(text, 0, len(text), "rolls again, which belongs on a face.")
    if not said:
        raise fault(text, 0, len(text), f"needs an effect, as in '{typed[0].phrases.usage}'.")
    if when is When.CITY_PHASE and not _starts_with_a_cost(said):
        cause = "could be used without end. Start with a cost: 'City Phase: Spend 1: Lay track'."
        raise fault(text, 0, len(text), cause)
    return Trigger(when, said)


def _check_stored(typed: str, card: object, printed: str, read: Callable[[str], object]) -> None:
    """A card is stored as it prints, so that text must read back as the same card."""
    if len(printed) > LONGEST_TEXT:
        cause = f"is over {LONGEST_TEXT} characters once written out in full. Shorten it."
        raise fault(typed, 0, len(typed), cause)
    # Only a clause of the user's own can take the words that an effect prints.
    if printed != typed and any(word.wording for word in plain_words(printed)):
        with suppress(CardTextError):
            if read(printed) == card:
                return
        cause = f"would be stored as '{printed}', in which a clause of your own takes a word."
        raise fault(typed, 0, len(typed), f"{cause} Rename that clause.")


def _starts_with_a_cost(clauses: tuple[Clause, ...]) -> bool:
    if isinstance(clauses[0], Either):
        return all(map(_starts_with_a_cost, clauses[0].options))
    return isinstance(clauses[0], Spend)
