"""Putting plainer words in the place of others, until a text can be read."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from typing import Final, NamedTuple, TypeVar

from cityscape.cardtext.lexer import Line
from cityscape.cardtext.markup import LONGEST_TEXT
from cityscape.cardtext.words import plain_words
from cityscape.errors import CardTextError

Card = TypeVar("Card")
# A piece of a phrase: where it starts and ends, in words.
_Place = tuple[int, int]

_MOST_TRIES: Final = 10
_MOST_WORDS: Final = 80
_PIECE: Final = re.compile(r"(«[^»]*»)")
_GAPS: Final = {"*": {*",:;¶"}, "**": {*";¶"}, "***": set[str]()}
_PRONOUNS: Final = {
    "~": {"your": "its", "their": "its", "you": "it"},
    "^": {"its": "your", "their": "your"},
}


class Rewording(NamedTuple):
    """A ``phrase``, and the ``new`` words that mean the same.

    What the phrase has in «» is kept, as $1, $2 and so on. «*» is any words within a clause, «**»
    within a sentence, and «***» anywhere. $1~ has "its" for "your", and $1^ the reverse.
    The phrase ``after`` must stand somewhere before it, and the phrase ``unless`` must not.
    """

    phrase: str
    new: str
    after: str = ""
    unless: str = ""


def reworded(
    read: Callable[[str], Card], text: str, terrain: Sequence[str], table: Sequence[Rewording]
) -> Card:
    """What ``read`` makes of a text, or else of the same in other words. An error is the text's."""
    try:
        return read(text)
    except CardTextError:
        with suppress(CardTextError):
            for said in _ways(text, terrain, table):
                with suppress(CardTextError):
                    return read(said)
        raise


def _ways(text: str, terrain: Sequence[str], table: Sequence[Rewording]) -> Iterator[str]:
    """Those with the fewest changes come first."""
    found = [text]
    for said in found:
        line = Line(said, plain_words(said), terrain)
        for rewording in table if len(line.words) <= _MOST_WORDS else ():
            new = _applied(line, rewording)
            if new not in found and len(new) <= LONGEST_TEXT:
                if len(found) > _MOST_TRIES:
                    return
                found.append(new)
                yield new


@cache
def _pieces(phrase: str) -> list[tuple[str, bool]]:
    """Each with whether it is kept."""
    pieces = [it.strip() for it in _PIECE.split(phrase) if it.strip()]
    return [(it.strip("«»"), it[0] == "«") for it in pieces]


def _applied(line: Line, rewording: Rewording) -> str:
    """The text, with the first place that says the phrase reworded."""
    pieces, words = _pieces(rewording.phrase), line.words
    for piece, _ in pieces:
        if piece not in _GAPS and not line.may_hold(piece):
            return line.text
    after = line.find(rewording.after) if rewording.after else (0, 0)
    unless = line.find(rewording.unless) if rewording.unless else None
    for at, word in enumerate(words if after else ()):
        if after and word.start >= after[1] and not (unless and unless[0] < word.start):
            for places in _matches(line, [it for it, _ in pieces], at):
                kept = [it for it, (_, keeps) in zip(places, pieces, strict=True) if keeps]
                return _written(line, rewording.new, (at, places[-1][1]), kept)
    return line.text


def _matches(line: Line, pieces: list[str], at: int) -> Iterator[list[_Place]]:
    """A gap is as short as it can be, and any other piece as long."""
    words = line.words
    if 0 < at < len(words) and words[at].start < words[at - 1].end:
        return  # Both stand for the same typed words.
    if not pieces:
        yield []
        return
    if pieces[0] in _GAPS:
        stops = (n for n in range(at, len(words)) if words[n].value in _GAPS[pieces[0]])
        ends = list(range(at + 1, next(stops, len(words)) + 1))
    else:
        ends = sorted({end for end, _ in line.parses(pieces[0], at)}, reverse=True)
    for end in ends:
        for rest in _matches(line, pieces[1:], end):
            yield [(at, end), *rest]


def _written(line: Line, new: str, whole: _Place, kept: list[_Place]) -> str:
    text, words = line.text, line.words

    def start_of(at: int) -> int:
        """With any article before it."""
        return words[at - 1].end if at else 0

    def piece(match: re.Match[str]) -> str:
        first, after = kept[int(match[1]) - 1]
        said = text[start_of(first) : words[after - 1].end].strip() if after > first else ""
        pronouns = _PRONOUNS.get(match[2], {})
        return re.sub(r"\w+", lambda it: pronouns.get(it[0].casefold(), it[0]), said)

    first, after = whole
    # An article before the phrase goes with it, unless what is new could use one.
    owned = (
        new.startswith(("$", "the ", "a ", "an ", "your "))
        or not line.skipped[first]
        or (kept and kept[0][0] == first)
    )
    before = text[: start_of(first) if owned else words[first].start]
    said = re.sub(r"\$(\d)([~^]?)", piece, new)
    return f"{before} {said} {text[start_of(after) :]}"
