"""Cut a card's words into terms, each one of the phrases that the vocabulary declares."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from itertools import accumulate, count
from typing import Any, Final

from cityscape.cardtext.hints import not_understood, two_readings
from cityscape.cardtext.sensing import SENSES
from cityscape.cardtext.vocabulary import EMPTY_WORDS, PHRASES, RULES, SLOTS, SMALL_WORDS
from cityscape.cardtext.words import USUAL, Word
from cityscape.effects.parts.clause import Clause
from cityscape.effects.parts.phrases import NOTHING, Phrases, Term, fault
from cityscape.effects.parts.quantities import ALL_DICE, HALF_DICE, HALF_X, Amount, Per, X

# The slots that are one word. The last number in each is its amount.
NUMBERS: Final = {
    "n": r"\d+",
    "signed": r"[-+]\d+",
    "positive": r"\+\d+",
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
    "double_x": Per(2, X),
    "all": ALL_DICE,
    "half_dice": HALF_DICE,
}
# In a line each word ends in a space, or in a tab if "a" or "an" follows, or in a vertical tab if
# "the" does. A small word has a "~".
_FREE = SMALL_WORDS - {"gain", "give"}
_SIGNS: Final = {
    "..": r"(?:~\w+\s){0,4}",
    "...": r"(?:(?!~(?:at|to|on|for) ~(?:you|it)\s)(?:~\w+|gain|give)\s)*",
    "a": "(?<=\t)",
    "the": "(?<=\v)",
    "#": r"\d+\s",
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
_MOST_VALUES = 300
_PART = re.compile(r"(<[^<> ]+>\??)")

# Where a phrase ends, and each of its matches and values in order.
Parse = tuple[int, tuple[Any, ...]]


Reader = Callable[[str, Sequence[str]], tuple[Clause, ...]]


class Line:
    """The words of a text, to match phrases against. ``terrain`` has the names that it may use."""

    def __init__(
        self,
        text: str,
        words: list[Word],
        terrain: Sequence[str] = (),
        ability: bool = False,
        read: Reader | None = None,
    ) -> None:
        self.read = read  # for clauses within a phrase
        self.text = text
        self.terrain = terrain
        self.is_ability = ability
        self._values: dict[tuple[str, int], list[tuple[int, Any]]] = {}
        self._rules: dict[str, list[tuple[str, Any]]] = {}
        self.words: list[Word] = []
        self.skipped: list[list[str]] = [[]]  # the empty words before each
        for word in words:
            if word.value in EMPTY_WORDS:
                self.skipped[-1].append(word.value)
            else:
                self.words.append(word)
                self.skipped.append([])
        spaces = ["\t" if {"a", "an"} & {*it} else " \v"["the" in it] for it in self.skipped]
        pieces = [_marked(word.value) + spaces[at + 1] for at, word in enumerate(self.words)]
        self._line = spaces[0] + "".join(pieces)
        self._places = list(accumulate(map(len, pieces), initial=1))
        self._index = {place: at for at, place in enumerate(self._places)}
        self._present = {word.value for word in self.words}

    def may_hold(self, phrase: str) -> bool:
        """A quick test, which spares most phrases from ever being compiled."""
        # Plain loops, since a card asks this of a thousand phrases.
        lacks = self._present.isdisjoint
        for way in _needs(phrase):
            for need in way:
                if lacks(need):
                    break
            else:
                return True
        return False

    def matches(self, phrase: str, at: int) -> Iterator[tuple[int, re.Match[str]]]:
        """Each way that a phrase starts ``at`` a word, with the index after it."""
        pattern, start = _pattern(phrase), self._places[at]
        if not pattern.match(self._line, start):
            return
        for end in range(min(at + _LONGEST_PHRASE, len(self.words)), at - 1, -1):
            match = pattern.fullmatch(self._line, start, self._places[end])
            if match and (phrase[-1] != "$" or {it.value for it in self.words[end:]} <= _NO_EFFECT):
                yield end, match

    def parses(self, phrase: str, at: int) -> list[Parse]:
        """The same for a phrase with ``<parts>``."""
        found: list[Parse] = [(at, ())]
        for step in _steps(phrase):
            if not found:
                break
            if step[0] != "<":
                found = [(end, (*it, m)) for pos, it in found for end, m in self.matches(step, pos)]
                continue
            name = step.strip("<>?")
            left_out = [(pos, (*it, None)) for pos, it in found] if step[-1] == "?" else []
            found = left_out + [
                (end, it if value is NOTHING else (*it, value))
                for pos, it in found
                for end, value in self.values(name, pos, at)
            ]
        return found

    def said(self, phrase: str, at: int) -> list[tuple[int, list[Any]]]:
        """Where each way to say a phrase ends, with its numbers and ``<parts>`` in order."""
        return [(end, list(_arguments(said))) for end, said in self.parses(phrase, at)]

    def values(self, name: str, at: int, start: int = 0) -> list[tuple[int, Any]]:
        """Each way that a part starts ``at`` a word, in a phrase that began at ``start``."""
        if name[0] == "=":
            typed = at < len(self.words) and self.words[at].typed in name[1:].split("|")
            return [(at + 1, NOTHING)] * typed
        if name in SENSES:
            return SENSES[name](self, at, start)
        if (name, at) not in self._values:
            if name not in self._rules:
                self._rules[name] = [it for it in RULES[name].items() if self.may_hold(it[0])]
            found: dict[tuple[int, Any], None] = {}
            for phrase, make in self._rules[name]:
                for end, said in self.said(phrase, at):
                    value = make(*said) if callable(make) else make
                    if value is not None:
                        found[end, value] = None
            if len(found) > _MOST_VALUES:
                raise fault(
                    self.text, self.words[at].start, len(self.text), "is too long a phrase."
                )
            self._values[name, at] = list(found)
        return self._values[name, at]

    def find(self, phrase: str) -> tuple[int, int] | None:
        """Where in the text a phrase is first said."""
        return next(self._places_of(phrase), None)

    def _places_of(self, phrase: str) -> Iterator[tuple[int, int]]:
        for at in range(len(self.words) if self.may_hold(phrase) else 0):
            for end, _ in self.matches(phrase, at):
                if end > at:
                    yield self.words[at].start, self.words[end - 1].end

    def check(self, refusals: Mapping[str, str], but_for: Sequence[Term] = ()) -> None:
        for phrase, cause in refusals.items():
            for start, end in self._places_of(phrase):
                if not any(start < it.end and it.start < end for it in but_for):
                    raise fault(self.text, start, end, cause)

    def terms(self, phrases: Phrases, at: int, parse: Parse) -> list[Term]:
        """The term that was matched, and then each qualifier in a slot of its phrase."""
        end, said = parse
        found = [self._term(phrases, self._places[at], self._places[end])]
        found[0].values = tuple(it for it in said if not isinstance(it, re.Match))
        for match in (it for it in said if isinstance(it, re.Match)):
            for group, words in match.groupdict().items():
                slot = group.rpartition("__")[0]
                if words and slot in PHRASES:
                    found.append(self._term(PHRASES[slot], *match.span(group)))
                    found[-1].bound = True
                elif words and found[0].amount is None:
                    found[0].amount = _number(slot, words)
        return found

    def _term(self, phrases: Phrases, start: int, end: int) -> Term:
        first, after = self._index[start], self._index[end]
        solid = [at for at in range(first, after) if self.words[at].value not in _EDGE]
        pronoun = self.words[after - 1].value in {"it", "you"}
        head = solid[0] if solid else after - 1 if pronoun else first
        lead = [it for at in range(first, head) for it in (*self.skipped[at], self.words[at].value)]
        said = self.words[head:after]
        return Term(
            phrases,
            self.text,
            self.words[head if solid else first].start,
            self.words[solid[-1] if solid else after - 1].end,
            tuple(word.value for word in said),
            (*lead, *self.skipped[head]),
            wording="".join(word.wording for word in said),
        )


def _number(slot: str, words: str) -> Amount:
    return _AMOUNTS.get(slot) or int(re.findall(r"(?<!\d)-?\d+", words)[-1])


def _arguments(said: tuple[Any, ...]) -> Iterator[Any]:
    for part in said:
        if not isinstance(part, re.Match):
            yield part
            continue
        for group, words in part.groupdict().items():
            slot = group.rpartition("__")[0]
            if words and slot == "span":
                yield tuple(map(int, words.split("-")))
            elif words:
                yield _number(slot, words)


@cache
def _steps(phrase: str) -> list[str]:
    return [step.strip() for step in _PART.split(phrase) if step.strip()]


def terms(line: Line) -> list[Term]:
    """The longest phrase comes first, unless the words after it could then not be read."""
    words = {word.value for word in line.words}
    usable = [
        it
        for it in _all_phrases()
        if line.may_hold(it[1]) and (not it[0].cue or not words.isdisjoint(it[0].cue.split()))
    ]
    furthest, tried = 0, set[tuple[int, str]]()
    best: list[tuple[Phrases, int, Parse]] = []
    paths: list[tuple[int, str, list[tuple[Phrases, int, Parse]]]] = [(0, "", [])]
    while paths and furthest < len(line.words):
        at, last, path = paths.pop()
        if (at, last) in tried:
            continue
        tried.add((at, last))
        if at > furthest:
            furthest, best = at, path
        steps = [
            (parse[0], phrases.name, [*path, (phrases, at, parse)])
            for phrases, phrase, after in usable
            if at < len(line.words) and (not after or last in after)
            for parse in line.parses(phrase, at)
            if parse[0] > at
        ]
        paths += sorted(steps, key=lambda step: step[0])
    found = [term for step in best for term in line.terms(*step)]
    # The refusals are of shorthand. Within a part that nests, the same words may be quite clear.
    nested = [term for term in found if term.values or term.phrases.cue]
    for phrases in PHRASES.values():
        line.check(phrases.refusals, nested)
    if furthest < len(line.words):
        raise not_understood(line.text, line.words, furthest, line.terrain)
    for phrases, at, (end, said) in best:
        if values := line.terms(phrases, at, (end, said))[0].values:
            ways = (p for it in usable if it[0] is phrases for p in line.parses(it[1], at))
            others = {line.terms(phrases, at, p)[0].values for p in ways if p[0] == end}
            if other := next((it for it in others if it and it != values), None):
                place = line.words[at].start, line.words[end - 1].end
                raise fault(line.text, *place, two_readings(values, other))
    return found


@cache
def _all_phrases() -> list[tuple[Phrases, str, list[str]]]:
    """Each phrase, with the terms that it must follow. Of two as long, the later one is taken."""
    listed = PHRASES.values()
    free = [(it, _led(it.lead, say), list[str]()) for it in listed for say in it.say]
    return free[::-1] + [
        (it, say, names.split()) for it in listed for names, say in it.after.items()
    ]


def _led(lead: str, phrase: str) -> str:
    if "<" in phrase:
        return f"({lead}) {phrase}" if lead else phrase
    return f"({lead}) ({phrase}){' $' * phrase.endswith('$')}"


@cache
def _needs(phrase: str) -> list[list[set[str]]]:
    """For each way to say a phrase, sets of words of which a text must have one each."""
    ways: list[list[list[set[str]]]] = [[[]]]
    for step in _STEP.findall(_PART.sub("", phrase)):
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
        elif re.fullmatch(r"(\{\w+:)?[^{}?,]+\}?", step) and not {*step.split("|")} & {*_SIGNS}:
            words = re.sub(r"\{\w+:|\}", "", step).split("|")
            ways[-1][-1].append({USUAL.get(word, word) for word in words})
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
                choice = "|".join(re.escape(_marked(USUAL.get(word, word))) for word in words)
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
