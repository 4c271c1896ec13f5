"""What to say about words that no phrase holds: how they are used, or a near one."""

import difflib
import re
from collections.abc import Sequence
from dataclasses import fields, is_dataclass
from functools import cache
from itertools import takewhile

from cityscape.cardtext.first_words import FIRST_WORDS
from cityscape.cardtext.vocabulary import (
    COUSINS,
    EFFECTS,
    PHRASES,
    RANGE,
    RULES,
    SLOTS,
    SMALL_WORDS,
    SPELLINGS,
)
from cityscape.cardtext.words import OWN_WORDINGS, USUAL, Word, spelt
from cityscape.effects.flow.lasting import Span
from cityscape.effects.parts.abilities import NOTATED_TRIGGERS, Modifier, Often
from cityscape.effects.parts.phrases import Phrases, fault
from cityscape.effects.parts.quantities import Quantity
from cityscape.errors import CardTextError
from cityscape.names import quote
from cityscape.table.abilities import When

EVERY_TRIGGER = ", ".join(f"'{text}:'" for text, _ in NOTATED_TRIGGERS.values())
_CONDITION = (
    "is a condition that is not understood. Write one such as 'If you have 3 or more dice,' "
    "or 'If the target took Damage last turn,'."
)
_CAUSES = {
    **dict.fromkeys(["if", "unless", "while"], _CONDITION),
    "each": "counts nothing that is known. Write it as in '+1 Armor for each Development you own'.",
    "equal": "names no known quantity. Write it as in 'Damage equal to your Armor'.",
    "until": "is no known status. Write 'Until your next turn, you cannot be Pushed'.",
    **dict.fromkeys(
        ["when", "start", "beginning", "end"],
        f"is no known trigger. Use {EVERY_TRIGGER}, or one such as 'Whenever you are Pushed,'.",
    ),
}
_MISPLACED = "is not understood here. Put a comma between effects, and write a price as 'Spend 1:'."
_OF_A_MODIFIER = "is understood only in a City's modifier, such as '+1 dice cap' or '+1 Range'."
_OWN = " If it is a clause of your own, it is not defined: run its @clause first."
_AMOUNT = re.compile(r"[-+]?\d+|x|all|half")


def not_understood(
    text: str, words: list[Word], stuck: int, terrain: Sequence[str]
) -> CardTextError:
    """No phrase starts at the word ``stuck``, or none that the rest of the text could follow."""
    if error := unknown_word(text, words, set(_uses()), terrain):
        return error
    small = list(takewhile(lambda word: word.value in SMALL_WORDS, words[stuck:]))
    word, *later = words[stuck + len(small) :] or small
    uses, counts = _uses().get(word.value, []), _AMOUNT.fullmatch(word.value)
    whole = any(it.value in PHRASES for it in later[:1])
    if word.value in _CAUSES:
        clause = [word, *takewhile(lambda it: it.value not in ",;:¶", later)]
        return fault(text, word.start, clause[-1].end, _CAUSES[word.value])
    if small and (whole or not counts):
        return fault(text, small[0].start, small[-1].end, _MISPLACED)
    if word.wording:
        cause = f"needs a number, as in {word.wording.replace('{n}', '2')!r}."
    elif counts:
        cause = "belongs to nothing. Say what it counts, as in '3 Damage' or 'Charge 2'."
    elif word.value in PHRASES and PHRASES[word.value] in (*EFFECTS, RANGE):
        cause = f"is not understood as it stands. Write it as in '{PHRASES[word.value].usage}'."
        cause += "" if word.typed in FIRST_WORDS else _OWN
    elif uses:
        examples = "' or '".join(dict.fromkeys(it.usage for it in uses[-2:]))
        cause = f"is understood only in a phrase, as in '{examples}'."
    else:
        cause = "is not understood here. A face reads like 'Spend 1: Range 1-3, 3 Damage, (→)'."
    return fault(text, word.start, word.end, cause)


def unknown_word(
    text: str, words: list[Word], known: set[str], terrain: Sequence[str]
) -> CardTextError | None:
    """The error for the first word that is not ``known``, if there is one."""
    own = {part: wording for wording, sides in OWN_WORDINGS.items() for part in sum(sides, ())}
    kinds = tuple(
        word.removesuffix("s").removesuffix("y") for name in terrain for word in spelt(name)
    )
    for word in words:
        if (
            word.value.startswith(kinds)
            or word.value in known
            or word.wording
            or re.search("[0-9]", word.value)
        ):
            continue
        if word.value in _uses():
            continue
        if word.value in own:
            return fault(text, word.start, word.end, f"is understood only in {own[word.value]!r}.")
        if word.typed in FIRST_WORDS:
            return fault(text, word.start, word.end, _OF_A_MODIFIER)
        said = f"Unknown word {quote(text[word.start : word.end])} at character {word.start + 1}."
        spellings = {*FIRST_WORDS, *SPELLINGS, *USUAL, *own}
        if near := COUSINS.get(word.value) or _near(word.value, spellings):
            said += f" Did you mean {near!r}?"
        else:
            said += " Cards use words such as Spend, Range, Damage, Armor, Charge and Move."
            said += _OWN * word.value.isalpha()
        return CardTextError(said, text, word.start, word.end)
    return None


def _near(word: str, known: set[str]) -> str:
    alike = sorted(it for it in known if len(it) > 2 and (it[0] in word[:2] or it[1:] == word))
    return "".join(difflib.get_close_matches(word, alike, 1, 0.74)) if len(word) > 2 else ""


@cache
def _uses() -> dict[str, list[Phrases]]:
    """Each word of any phrase, and what it can say."""
    uses: dict[str, list[Phrases]] = {
        word: []
        for word in {
            *SMALL_WORDS,
            *words_of(*SLOTS.values(), *(it for r in RULES.values() for it in r)),
        }
    }
    for phrases in PHRASES.values():
        for word in words_of(*phrases.say, *phrases.after.values()):
            uses.setdefault(word, []).append(phrases)
    return uses


def words_of(*phrases: str) -> set[str]:
    return {*re.findall(r"[^\s(){}|?]+", re.sub(r"\{\w+[:}]|<\w+>|<=|>", " ", " ".join(phrases)))}


def two_readings(one: object, other: object) -> str:
    first, second = sorted(map(_meaning, (one, other)))
    return f"can be read in two ways: “{first}”, or “{second}”. Say which."


def _meaning(value: object) -> str:
    """Of what nests, the outermost parts that can explain themselves."""
    if isinstance(value, Quantity | Span | Often):
        return value.explanation()
    if isinstance(value, Modifier):
        return value.sentence()
    if isinstance(value, When):
        return f"when {value.value.format(city='the City')}"
    if is_dataclass(value):
        value = tuple(getattr(value, it.name) for it in fields(value))
    return ", ".join(filter(None, map(_meaning, value))) if isinstance(value, tuple) else ""
