"""Other ways to say a City's ability, which are tried when its own words cannot be read."""

import re
from collections.abc import Iterator
from typing import Final

from cityscape.cardtext.lexer import Line
from cityscape.cardtext.words import Word, plain_words

_ONCE: Final = "once|twice each game|turn|round ,|: you? may?"
_AN_ATTACK: Final = "(a | any? 1 | 1 of your) single? attack"
# What must stand somewhere before, a phrase, and what takes its place. A "#" keeps its number.
_REWORDINGS: Final = (
    ("when .. move", "move # more tile?", "move #"),
    ("attack", "give (it | that|this? attack)", "deal"),
    ("", "to (its | the) owner", "to it"),
    (
        "",
        "^ when you end your turn adjacent to your? ally",
        "at the end of your turn , if you are adjacent to an ally",
    ),
    ("", "charge # more die", "charge #"),
    (
        "resolve|resolving side|face",
        "resolve (it | that side|face) again",
        "resolve previous side again",
    ),
    ("development", "remove|destroy it", "remove the development there"),
    ("when .. move|enter|enters", "develop it", "develop there"),
    ("1|+1 armor | charge 1", "(up to | max|maximum of?) # armor? each turn", "# times each turn"),
    ("", "(in | during) (a | 1 | single) turn", "this turn"),
    ("when|time", ",? when (its|that? damage {be} deal|dealt | attack resolve)", ""),
    ("roll", "before (you resolve | resolving) (it | that? side|face)", ""),
    (_ONCE, f"double damage of|from {_AN_ATTACK}", "when you attack , double that damage"),
    (_ONCE, f"(make|has) {_AN_ATTACK} ignore armor", "when you attack , ignore armor"),
    (
        _ONCE,
        f"ignore|negate|block|cancel (all? damage of|from)? {_AN_ATTACK} (against|on you)",
        "when you are attacked , ignore that damage",
    ),
    (
        _ONCE,
        f"ignore|negate|block|cancel all? damage of|from {_AN_ATTACK}",
        "when you are attacked , ignore that damage",
    ),
)
EVERY_PHRASE: Final = tuple(phrase for it in _REWORDINGS for phrase in it[:2])
_COUNTED: Final = re.compile(r"\d (?:or \w+ )?((?:resource )?dice|armou?r|developments|pips)", re.I)


def rewordings(text: str, words: list[Word], earlier: str) -> Iterator[list[Word]]:
    """``earlier`` has the sentences before these, whose nouns they may leave out."""
    table = list(_REWORDINGS)
    if counted := _COUNTED.findall(earlier):
        table.append(("you has # or more|fewer|less", ",", f"{counted[-1]} ,"))
    if re.search(r"(?i)\byour (team|alliance)\b", earlier):
        table.append(("^ while|if|when", "it", "your alliance"))
    said = words
    for before, phrase, new in table:
        said = _reworded(Line(text, said), said, before, phrase, new)
    if said != words:
        yield said
    # A text that never says "you" may call its own City "it".
    used = {word.value for word in words}
    asks = used & {"if", "unless", "while", "when", "each", "equal"}
    if asks and used & {"it", "its"} and not used & {"you", "your", "range"}:
        own = {"it": "you", "its": "your"}
        yield [Word(own.get(w.value, w.value), w.start, w.end, w.typed, w.wording) for w in words]


def _reworded(line: Line, words: list[Word], before: str, phrase: str, new: str) -> list[Word]:
    lead = line.find(before) if before else (0, 0)
    if lead is None or not line.may_hold(phrase):
        return words
    for at in [at for at, word in enumerate(line.words) if word.start >= lead[1]]:
        for after, _ in line.matches(phrase, at):
            start, end = line.words[at].start, line.words[after - 1].end
            number = next((it.value for it in line.words[at:after] if it.value.isdecimal()), "")
            put = [
                Word(it.value, start, end, it.typed) for it in plain_words(new.replace("#", number))
            ]
            return [
                *(it for it in words if it.start < start),
                *put,
                *(it for it in words if it.start >= end),
            ]
    return words
