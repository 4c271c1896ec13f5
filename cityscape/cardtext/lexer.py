"""Cut a card's words into terms, each one of the phrases that the vocabulary declares."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import accumulate, count
from typing import Final

from cityscape.cardtext.hints import not_understood
from cityscape.cardtext.vocabulary import EMPTY_WORDS, PHRASES, SLOTS, SMALL_WORDS
from cityscape.cardtext.words import Word
from cityscape.effects.parts.phrases import Phrases, Term, fault
from cityscape.effects.parts.quantities import ALL_DICE, HALF_DICE, HALF_X, Amount, X

# The slots that are one word. The last number in each is its amount.
NUMBERS: Final = {
    "n": r"\d+",
    "signed": r"[-+]\d+",
    "span": r"\d+-\d+",
    "from_1": r"1-\d+",
    "pips": r"\[\d+\]",
}
# The amounts that a word can stand for, as in ``{two:twice}``.
_AMOUNTS: Final[dict[str, Amount]] = {
    "once": 1,
    "two": 2,
    "thrice": 3,
    "x": X,
    "half_x": HALF_X,
    "all": ALL_DICE,
    "half_dice": HALF_DICE,
}
# In a line each word ends in a space, or in a tab if "a" or "an" follows. A small word has a "~".
_FREE = SMALL_WORDS - {"gain", "give"}
_SIGNS: Final = {
    "..": r"(?:~\w+\s){0,4}",
    "...": r"(?:(?!~(?:at|to|on|for) ~(?:you|it)\s)(?:~\w+|gain|give)\s)*",
    "a": "(?<=\t)",
    ",": r"[,¶]\s",
    "^": r"(?<=^\s)",
    "$": "(?:)",
    "{after_colon}": r"(?<=:\s)",
    "{own_clause}": r"§\s",
    "{counted_clause}": r"§n\s",
}
_STEP = re.compile(r"\(|\)\??|[^\s()]+")
_EDGE = SMALL_WORDS | EMPTY_WORDS | {*",;:[]¶", "and", "then"}
_NO_EFFECT = {*"-,;[]¶/←→↓↑"}
_LONGEST_PHRASE = 24


class Line:
    """The words of a text, to match phrases against."""

    def __init__(self, text: str, words: list[Word]) -> None:
        self.text = text
        self.words: list[Word] = []
        self._skipped: list[list[str]] = [[]]  # the empty words before each
        for word in words:
            if word.value in EMPTY_WORDS:
                self._skipped[-1].append(word.value)
            else:
                self.words.append(word)
                self._skipped.append([])
        spaces = ["\t" if {"a", "an"} & {*skipped} else " " for skipped in self._skipped]
        pieces = [_marked(word.value) + spaces[at + 1] for at, word in enumerate(self.words)]
        self._line = spaces[0] + "".join(pieces)
        self._places = list(accumulate(map(len, pieces), initial=1))
        self._index = {place: at for at, place in enumerate(self._places)}
        self._present = {word.value for word in self.words}

    def may_hold(self, phrase: str) -> bool:
        """A quick test, which spares most phrases from ever being compiled."""
        return any(all(need & self._present for need in way) for way in _needs(phrase))

    def matches(self, phrase: str, at: int) -> Iterator[tuple[int, re.Match[str]]]:
        """Each way that a phrase starts ``at`` a word, with the index after it."""
        pattern, start = _pattern(phrase), self._places[at]
        if not pattern.match(self._line, start):
            return
        for end in range(min(at + _LONGEST_PHRASE, len(self.words)), at, -1):
            match = pattern.fullmatch(self._line, start, self._places[end])
            if match and (phrase[-1] != "$" or {it.value for it in self.words[end:]} <= _NO_EFFECT):
                yield end, match

    def find(self, phrase: str) -> tuple[int, int] | None:
        """Where in the text a phrase is first said."""
        for at in range(len(self.words) if self.may_hold(phrase) else 0):
            for end, _ in self.matches(phrase, at):
                return self.words[at].start, self.words[end - 1].end
        return None

    def check(self, refusals: Mapping[str, str]) -> None:
        for phrase, cause in refusals.items():
            if place := self.find(phrase):
                raise fault(self.text, *place, cause)

    def terms(self, phrases: Phrases, match: re.Match[str]) -> list[Term]:
        """The term that was matched, and then each qualifier in a slot of its phrase."""
        found = [self._term(phrases, *match.span())]
        for group, words in match.groupdict().items():
            slot = group.rpartition("__")[0]
            if words and slot in PHRASES:
                found.append(self._term(PHRASES[slot], *match.span(group)))
                found[-1].bound = True
            elif words and found[0].amount is None:
                found[0].amount = _AMOUNTS.get(slot) or int(re.findall(r"(?<!\d)-?\d+", words)[-1])
        return found

    def _term(self, phrases: Phrases, start: int, end: int) -> Term:
        first, after = self._index[start], self._index[end]
        solid = [at for at in range(first, after) if self.words[at].value not in _EDGE]
        pronoun = self.words[after - 1].value in {"it", "you"}
        head = solid[0] if solid else after - 1 if pronoun else first
        lead = [
            it for at in range(first, head) for it in (*self._skipped[at], self.words[at].value)
        ]
        said = self.words[head:after]
        return Term(
            phrases,
            self.text,
            self.words[head if solid else first].start,
            self.words[solid[-1] if solid else after - 1].end,
            tuple(word.value for word in said),
            (*lead, *self._skipped[head]),
            wording="".join(word.wording for word in said),
        )


def terms(line: Line) -> list[Term]:
    """The longest phrase comes first, unless the words after it could then not be read."""
    for phrases in PHRASES.values():
        line.check(phrases.refusals)
    usable = [it for it in _all_phrases() if line.may_hold(it[1])]
    furthest, tried = 0, set[tuple[int, str]]()
    paths: list[tuple[int, str, list[tuple[Phrases, re.Match[str]]]]] = [(0, "", [])]
    while paths:
        at, last, path = paths.pop()
        if at == len(line.words):
            return [term for step in path for term in line.terms(*step)]
        if (at, last) in tried:
            continue
        tried.add((at, last))
        furthest = max(furthest, at)
        steps = [
            (end, phrases.name, [*path, (phrases, match)])
            for phrases, phrase, after in usable
            if not after or last in after
            for end, match in line.matches(phrase, at)
        ]
        paths += sorted(steps, key=lambda step: step[0])
    raise not_understood(line.text, line.words, furthest)


@cache
def _all_phrases() -> list[tuple[Phrases, str, list[str]]]:
    """Each phrase, with the terms that it must follow. Of two as long, the later one is taken."""
    listed = PHRASES.values()
    free = [(it, _led(it.lead, say), list[str]()) for it in listed for say in it.say]
    return free[::-1] + [
        (it, say, names.split()) for it in listed for names, say in it.after.items()
    ]


def _led(lead: str, phrase: str) -> str:
    return f"({lead}) ({phrase}){' $' * phrase.endswith('$')}"


@cache
def _needs(phrase: str) -> list[list[set[str]]]:
    """For each way to say a phrase, sets of words of which a text must have one each."""
    ways: list[list[list[set[str]]]] = [[[]]]
    for step in _STEP.findall(phrase):
        if step == "(":
            ways.append([[]])
        elif step == "|":
            ways[-1].append([])
        elif step[0] == ")":
            group = ways.pop()
            if step == ")" and len(group) == 1:
                ways[-1][-1] += group[0]
            elif step == ")" and all(group):
                ways[-1][-1].append({word for way in group for word in min(way, key=_commonness)})
        elif re.fullmatch(r"(\{\w+:)?[^{}?,]+\}?", step) and step not in _SIGNS:
            ways[-1][-1].append({*re.sub(r"\{\w+:|\}", "", step).split("|")})
    return ways[0]


def _commonness(words: set[str]) -> int:
    return len(words & _EDGE)


@cache
def _pattern(phrase: str) -> re.Pattern[str]:
    return re.compile(_regex(phrase, count()))


def _regex(phrase: str, groups: Iterator[int] | None) -> str:
    """With ``groups``, each number and each qualifier in the phrase is a named group."""
    pieces = []
    for step in _STEP.findall(phrase):
        if step in {"(", ")", ")?", "|"}:
            pieces.append(step.replace("(", "(?:"))
        else:
            options = re.findall(r"\{.*?\}|[^|?]+", step)
            words = [it for it in options if it[0] != "{" and it not in _SIGNS]
            either = [_SIGNS.get(it) or _slot(it, groups) for it in options if it not in words]
            if words:
                choice = "|".join(re.escape(_marked(word)) for word in words)
                either.append(rf"(?:{choice})\s" if words[1:] else rf"{choice}\s")
            regex = "|".join(either)
            bare = len(either) == 1 and words and step[-1] != "?"
            pieces.append(regex if bare else f"(?:{regex}){'?' * step.endswith('?')}")
    return "".join(pieces)


def _marked(word: str) -> str:
    return f"~{word}" if word in _FREE else word


def _slot(option: str, groups: Iterator[int] | None) -> str:
    slot, _, words = option[1:-1].partition(":")
    if slot in NUMBERS:
        inner = rf"{NUMBERS[slot]}\s"
    elif slot in _AMOUNTS or slot in PHRASES:
        inner = _regex(words or SLOTS.get(slot) or " | ".join(PHRASES[slot].say), None)
    else:
        return _regex(SLOTS[slot], groups)
    return f"(?P<{slot}__{next(groups)}>{inner})" if groups else inner
