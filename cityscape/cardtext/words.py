"""Card text as typed, cut into single words. Each keeps its place in the text."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from cityscape.cardtext.first_words import FIRST_WORDS
from cityscape.cardtext.vocabulary import (
    EFFECTS,
    EMPTY_WORDS,
    SIGNS,
    SMALL_WORDS,
    SPELLINGS,
    SYNONYMS,
)
from cityscape.effects.parts.phrases import fault

# The wording of each clause of the user's own, and its words before and after its number.
OWN_WORDINGS: dict[str, tuple[tuple[str, ...], tuple[str, ...]]] = {}

# Each other spelling of a word, and the usual one.
USUAL = {other: word for word, others in SPELLINGS.items() for other in others.split()}
_SYNONYM = {
    tuple(other.split()): plain.split()
    for plain, others in SYNONYMS.items()
    for other in others.split(", ")
}
_SIGN = {other: sign for sign, others in SIGNS.items() for other in others}
_COUNTERS = {word for effect in EFFECTS for word in effect.words}
_CITIES = {"city", "opponent", "ally", "it"}
_PRONOUNS = {"you", "it", "this", "that"}
_BRACKETS = {"(": "[", ")": "]", "$": "¤", "§": "?"}
_ARROWS = {"across": "←→", "upright": "↑↓", "right": "→", "left": "←"}
_PIECE = re.compile(
    r"(?P<across>←[-:]*→|↔|⇔|⟷|⬌|⇄|⇆)|(?P<upright>↕|⇕|⬍)|(?P<right>[-:]*→+)|(?P<left>←+[-:]*)"
    r"|(?P<pips>\[ *[0-9]+ *\])|(?P<fraction>[0-9]+;[0-9]+)|(?P<dash>-+|(?<=[0-9]);;+(?=[0-9]))"
    r"|d6\b|[0-9]+|[^\W0-9]+(?:'[^\W0-9]*)?|\S"
)


@dataclass(frozen=True)
class Word:
    """A word, a number or a sign: its usual spelling, and where it was typed."""

    value: str
    start: int
    end: int
    typed: str = ""
    wording: str = ""  # set if it stands for a clause of the user's own


@lru_cache(maxsize=1024)
def spelt(text: str) -> tuple[str, ...]:
    """The words of ``text`` in their usual spelling."""
    return tuple(word.value for word in words_in(text))


def words_in(text: str) -> Iterator[Word]:
    """Single words in their usual spelling."""
    plain, places = "", []
    for place, typed in enumerate(text):
        if unicodedata.category(typed) == "Cf" or typed in "\ufe0e\ufe0f":
            continue
        if typed in "½¼¾²³":
            letters = " half " if typed == "½" else "?"
        else:
            letters = typed if typed in _SIGN else unicodedata.normalize("NFKC", typed).casefold()
        letters = "".join(_SIGN.get(letter, letter) for letter in letters)
        letters = f" {letters} " if typed in "&×@≤" else letters
        plain += letters
        places += [place] * len(letters)
    for match in _PIECE.finditer(plain):
        start, end = places[match.start()], places[match.end() - 1] + 1
        piece = USUAL.get(match[0], match[0])
        if match.lastgroup == "fraction":
            raise fault(text, start, end, "is not a whole number.")
        if text[start:end] == "<=" and text[end:].lstrip()[:1].isdecimal():
            yield Word("range", start, end)
        elif arrows := _ARROWS.get(match.lastgroup or ""):
            yield from (Word(arrow, start, end) for arrow in arrows)
        elif match.lastgroup == "pips":
            yield Word(f"[{piece.strip('[ ]')}]", start, end)
        elif match.lastgroup == "dash":
            if not (text[start - 1 : start].isalpha() and text[end : end + 1].isalpha()):
                yield Word("-", start, end)
        elif piece == "+" and text[start - 1 : start].isdecimal() and not text[end:][:1].isalnum():
            yield from (Word(word, start, end) for word in ("or", "more"))
        elif piece != "'":
            yield Word(_BRACKETS.get(piece, piece), start, end, match[0])


def plain_words(text: str) -> list[Word]:
    """The words that phrases are matched against: synonyms replaced, signs joined to numbers."""
    return list(_remembered_words(text, tuple(OWN_WORDINGS.items())))


@lru_cache(maxsize=2048)
def _remembered_words(text: str, _own_wordings: object) -> list[Word]:
    return _numbers(text, _plainer(_own_clauses(list(words_in(text)))))


def first_spelt(text: str) -> tuple[str, ...]:
    """The words of a clause's wording. No spelling that is newer than the clause changes them."""
    return tuple(map(_first_spelling, words_in(text)))


def has_new_word(text: str) -> bool:
    return any(word.value != "-" and word.typed not in FIRST_WORDS for word in words_in(text))


def _first_spelling(word: Word) -> str:
    return word.value if word.typed in FIRST_WORDS or not word.typed.isalpha() else word.typed


def _own_clauses(words: list[Word]) -> list[Word]:
    """Each of the user's clauses becomes one word, before its number. The longest comes first."""
    for wording in sorted(OWN_WORDINGS, key=len, reverse=True):
        before, after = OWN_WORDINGS[wording]
        before, after = (before, after) if before else (after, ())
        counted, size = "{n}" in wording, len(before)
        for at in reversed(range(len(words))):
            values = tuple(map(_first_spelling, words[at : at + size + len(after) + 3]))
            if values[:size] != before:
                continue
            gaps = [size + n for n in (1, 2, 3) if values[size + n :][: len(after)] == after]
            # With no number, "Pull a City" is not the user's "Pull {n}", and may be a stored card.
            following = next((it for it in values[size:] if it not in EMPTY_WORDS), "")
            numbered = after or (wording[0] == "{" and at and words[at - 1].value.isdecimal())
            built_in = counted and not numbered and before[0] in SPELLINGS and following in _CITIES
            if gaps and not built_in:
                name = Word(
                    "§n" if counted else "§", words[at].start, words[at + size - 1].end, "", wording
                )
                words[at : at + gaps[0] + len(after)] = [name, *words[at + size : at + gaps[0]]]
    return words


def _plainer(words: list[Word]) -> list[Word]:
    plain: list[Word] = []
    values, at = tuple(word.value for word in words), 0
    while at < len(words):
        size = next((n for n in (5, 4, 3, 2, 1) if values[at : at + n] in _SYNONYM), 0)
        if size:
            start, end = words[at].start, words[at : at + size][-1].end
            plain += [Word(word, start, end) for word in _SYNONYM[values[at : at + size]]]
        elif values[at].isdecimal() and values[at + 1 : at + 4] == ("[", values[at], "]"):
            plain, size = [*plain, words[at]], 4  # "two (2)"
        elif not (at and values[at] in {":", "["} and values[at - 1] in SMALL_WORDS - _PRONOUNS):
            plain.append(words[at])  # The colon of "Gain: 2 Armor" parts nothing.
        at += size or 1
    return plain


def _numbers(text: str, words: list[Word]) -> list[Word]:
    """Settle what each dash and plus is: a span of Range, a sign, or a pause."""
    settled: list[Word] = []
    for at, word in enumerate(words):
        last = settled[-1].value if settled and word.value.isdecimal() else ""
        following = words[at + 1].value if at + 1 < len(words) else ""
        if last in {"-", "to"} and _spans(settled, word, following):
            low = settled[-2]
            settled[-2:] = [replace(low, value=f"{low.value}-{word.value}", end=word.end)]
        elif last == "+" or (last == "-" and _is_minus(text, settled, word)):
            settled[-1] = replace(settled[-1], value=last + word.value, end=word.end)
        else:
            settled.append(word)
    return settled


def _spans(before: list[Word], high: Word, following: str) -> bool:
    """Whether the word that ends ``before`` joins two numbers, as in ``Range 1 - 3``."""
    if len(before) < 2 or not before[-2].value.isdecimal():
        return False
    if before[-1].value == "to":
        return high.value != "1" or following not in {"die", "single", "of", *_CITIES}
    counter = next((it.value for it in reversed(before[:-2]) if it.value != ":"), "")
    if counter == "range" or high.start - before[-2].end == 1:
        return True
    return following == "range" and not _counts(counter)


def _is_minus(text: str, before: list[Word], number: Word) -> bool:
    """A dash is a pause only with a space after it, and where there is no pause already."""
    dash = before[-1]
    if len(before) == 1:
        return dash.end == number.start or "\n" not in text[number.end :]  # Else, a list.
    # In "+3 Armor - 1 Move" the plus shows that numbers have signs.
    signed = any(it.value[0] in "+-" and it.value[1:] for it in before[-3:])
    signed = signed and text[dash.start] in "-−" and _counts(before[-2].value)
    return dash.end == number.start or text[before[-2].start] == "," or signed


def _counts(word: str) -> bool:
    """Whether it is an effect's word, which a number may follow."""
    return word in _COUNTERS or word == "§n"
