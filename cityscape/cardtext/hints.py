"""What to say about a word that no card uses: the phrase that it needs, or a near one."""

import difflib
import re
from collections.abc import Mapping

from cityscape.cardtext.vocabulary import COUSINS, PHRASES
from cityscape.cardtext.words import USUAL, CardTextError, Word, fault
from cityscape.names import quote
from cityscape.table.abilities import When


def unknown_word(
    text: str, word: Word, wordings: Mapping[str, tuple[tuple[str, ...], ...]]
) -> CardTextError:
    """``wordings`` has the words of the user's own clauses."""
    phrases = [phrase for listed in PHRASES.values() for phrase in listed]
    if word.value in {"when", "start", "beginning", "end"}:
        triggers = ", ".join(f"'{when.value}:'" for when in When)
        return fault(text, word.start, word.end, f"starts no known trigger. Use {triggers}.")
    if word.value in {"if", "unless", "otherwise", "instead", "while"}:
        cause = (
            "sets a condition, which cannot be played. Write a choice with 'or', a cost with "
            "'Spend 1:', or a clause of your own."
        )
        return fault(text, word.start, word.end, cause)
    uses = [phrase for phrase in phrases if word.value in re.split(r"[ |?]+", phrase)]
    if uses and not any(word.value in sum(sides, ()) for sides in wordings.values()):
        examples = " or ".join(repr(_example(phrase, word.value)) for phrase in uses[:3])
        return fault(text, word.start, word.end, f"is understood only in a phrase: {examples}.")
    known = {step for phrase in phrases for step in re.findall("[a-z]{3,}", phrase)}
    known |= {other for other in USUAL if len(other) > 2}
    own = {part: wording for wording, sides in wordings.items() for part in sum(sides, ())}
    if word.value in own:
        return fault(text, word.start, word.end, f"is understood only in {own[word.value]!r}.")
    known |= set(own)
    near = COUSINS.get(word.value)
    if near is None and len(word.value) > 2:
        alike = sorted(
            other for other in known if other[0] in word.value[:2] or other[1:] == word.value
        )
        near = next(iter(difflib.get_close_matches(word.value, alike, 1, 0.74)), None)
    message = f"Unknown word {quote(text[word.start : word.end])} at character {word.start + 1}."
    if near is not None:
        message += f" Did you mean {near!r}?"
    else:
        message += " Cards use words such as Spend, Range, Damage, Armor, Charge, Move and Push."
        if word.value.isalpha():
            message += " If it is a clause of your own, it is not defined: run its @clause first."
    return CardTextError(message, text, word.start, word.end)


def _example(phrase: str, word: str) -> str:
    """The shortest wording of a phrase that holds ``word``."""
    said = []
    for step in phrase.split():
        options = step.rstrip("?").split("|")
        if word in options or not step.endswith("?"):
            said.append(word if word in options else options[0])
    return " ".join(said)
