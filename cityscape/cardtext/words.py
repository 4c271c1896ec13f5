"""Card text as typed, cut into single words. Each keeps its place in the text."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from cityscape.cardtext.vocabulary import SIGNS, SPELLINGS
from cityscape.effects.parts.targets import Whom
from cityscape.errors import NotationError
from cityscape.names import quote

# Each other spelling of a word, and the usual one.
USUAL = {other: word for word, others in SPELLINGS.items() for other in others.split()}
_SIGN = {other: sign for sign, others in SIGNS.items() for other in others}
_PIECE = re.compile(
    r"(?P<across>←[-:]*→|↔|⇔|⟷|⬌|⇄|⇆)|(?P<upright>↕|⇕|⬍)|(?P<right>[-:]*→+)|(?P<left>←+[-:]*)"
    r"|(?P<pips>\[ *[0-9]+ *\])|(?P<fraction>[0-9]+;[0-9]+)|(?P<dash>-+|(?<=[0-9]);;+(?=[0-9]))"
    r"|d6\b|[0-9]+|[^\W0-9]+(?:'[^\W0-9]*)?|\S"
)


class CardTextError(NotationError):
    """Card text that cannot be read or played. ``text[start:end]`` is the part at fault."""

    def __init__(self, message: str, text: str = "", start: int = 0, end: int = 0) -> None:
        super().__init__(message)
        self.text = text
        self.start = start
        self.end = end


@dataclass(frozen=True)
class Word:
    """A word or phrase: its terminal, its usual spelling, and where it was typed."""

    kind: str
    value: str
    start: int
    end: int
    said: tuple[str, ...] = ()  # every word of a phrase, in its usual spelling
    filler: tuple["Word", ...] = ()  # what was skipped just before it

    @property
    def whom(self) -> Whom:
        if "opponent" in self.said:
            return Whom.OPPONENT
        return Whom.ALLY if {"ally", "allied", "friendly"} & set(self.said) else Whom.ANY


def fault(text: str, start: int, end: int, cause: str) -> CardTextError:
    """The error that quotes the words at fault and gives the ``cause``."""
    return CardTextError(f"{quote(text[start:end])} {cause}", text, start, end)


def spelt(text: str) -> tuple[str, ...]:
    """The words of ``text`` in their usual spelling."""
    return tuple(word.value for word in words_in(text))


def words_in(text: str) -> Iterator[Word]:
    """Single words in their usual spelling. Numbers and dashes already have a kind."""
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
            yield Word("", "range", start, end)
        elif arrows := {"across": "←→", "upright": "↑↓", "right": "→", "left": "←"}.get(
            match.lastgroup or ""
        ):
            yield from (Word("", arrow, start, end) for arrow in arrows)
        elif match.lastgroup == "pips":
            yield Word("PIPS", piece.strip("[ ]"), start, end)
        elif match.lastgroup == "dash":
            if not (text[start - 1 : start].isalpha() and text[end : end + 1].isalpha()):
                yield Word("DASH", "-", start, end)
        elif piece.isascii() and piece.isdecimal():
            yield Word("NUMBER", piece, start, end)
        elif piece == "+":
            at_least = text[start - 1 : start].isdecimal() and not text[end : end + 1].isalnum()
            yield Word("OR_MORE" if at_least else "PLUS", piece, start, end)
        elif piece != "'":
            yield Word("", {"[": "(", "]": ")"}.get(piece, piece), start, end)
