"""The words of card text, joined into the grammar's terminals: phrases, numbers and spans."""

import re
from dataclasses import dataclass, field, replace
from functools import cache

from cityscape.cardtext.hints import unknown_word
from cityscape.cardtext.idioms import IDIOMS, REFUSED
from cityscape.cardtext.vocabulary import FILLER, PHRASES, SPELLINGS
from cityscape.cardtext.words import Word, fault, spelt, words_in

# The wording of each clause of the user's own, and its words before and after its number.
OWN_WORDINGS: dict[str, tuple[tuple[str, ...], tuple[str, ...]]] = {}

_MARKS = {"-": "DASH", "+": "PLUS"}
_TAKES_A_NUMBER = {"SPEND", "CHARGE", "MOVE", "PUSH", "BLOCK", "DAMAGE", "ARMOR", "OWN_COUNTED"}


@dataclass
class _Node:
    kind: str = ""
    next: dict[str, "_Node"] = field(default_factory=dict)


def tokens(text: str) -> list[Word]:
    """The terminals of ``text``. Each keeps the filler before it, and a last comma any left."""
    words = _plainer(text, _own_clauses(list(words_in(text))))
    found: list[Word] = []
    filler: list[Word] = []
    at = 0
    while at < len(words):
        word = words[at]
        kind, after = _phrase(words, at)
        if kind or word.kind:
            said, end = tuple(it.value for it in words[at:after]), words[after - 1].end
            found.append(Word(kind or word.kind, word.value, word.start, end, said, tuple(filler)))
            filler = []
        elif word.value not in FILLER:
            raise unknown_word(text, word, OWN_WORDINGS)
        elif _takes_damage(words, at):
            cause = "cannot be played: Damage goes to an opponent. For a price, write 'Spend 2'."
            raise fault(text, word.start, words[at + 2].end, cause)
        elif _takes_more_damage(text, words, at):
            cause = "cannot be played: no modifier changes the Damage that a City takes."
            raise fault(text, word.start, words[at + 3].end, cause)
        else:
            filler.append(word)
        at = after
    if filler:
        found.append(Word("COMMA", ",", len(text), len(text), (), tuple(filler)))
    return _numbers(text, found)


def has_new_word(text: str) -> bool:
    return not set(spelt(text)) <= _known() | FILLER


@cache
def _known() -> frozenset[str]:
    phrases = " ".join(phrase for listed in PHRASES.values() for phrase in listed)
    return frozenset([*re.split(r"[ |?]+", phrases), *SPELLINGS, "-"])


def _own_clauses(words: list[Word]) -> list[Word]:
    """Each of the user's clauses becomes one word, beside its number. The longest comes first."""
    for wording in sorted(OWN_WORDINGS, key=len, reverse=True):
        before, after = OWN_WORDINGS[wording]
        before, after = (before, after) if before else (after, ())
        kind = "OWN_COUNTED" if "{n}" in wording else "OWN"
        for at in reversed(range(len(words))):
            values = tuple(word.value for word in words[at : at + len(before) + len(after) + 3])
            size = len(before)
            if values[:size] != before or words[at].kind.startswith("OWN"):
                continue
            gaps = [size + n for n in (1, 2, 3) if values[size + n :][: len(after)] == after]
            if gaps:
                name = Word(kind, wording, words[at].start, words[at + size - 1].end)
                number = words[at + size : at + gaps[0]]
                words[at : at + gaps[0] + len(after)] = [name, *number]
    return words


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<= )(?:{pattern.replace('#', '[0-9]+')})(?= )")


def _plainer(text: str, words: list[Word]) -> list[Word]:
    """Reword each idiom. New words stand where the whole of it was typed."""
    line = _line(words)
    for pattern, plain in IDIOMS:
        if matches := list(_compiled(pattern).finditer(line)):
            for match in reversed(matches):
                old = _group(match, 0)
                start, end = words[old][0].start, words[old][-1].end
                new: list[Word] = []
                for piece in plain.split():
                    kind = "NUMBER" if piece.isdecimal() else _MARKS.get(piece, "")
                    if piece.startswith("$"):
                        new += words[_group(match, int(piece[1]))]
                    else:
                        new.append(Word(kind, piece, start, end))
                words[old] = new
            line = _line(words)
    for pattern, cause in REFUSED:
        if found := _compiled(pattern).search(line):
            said = words[_group(found, 0)]
            raise fault(text, said[0].start, said[-1].end, cause)
    return words


def _line(words: list[Word]) -> str:
    hidden = {"PIPS": "[]", "OWN": "?", "OWN_COUNTED": "?"}
    line = " ".join(hidden.get(word.kind, word.value) for word in words)
    return f" {line.replace('¶', ',')} "


def _group(match: re.Match[str], number: int) -> slice:
    """The words that a group of the match covers."""
    said = match[number] or ""
    first = match.string.count(" ", 0, match.start(number) + said.startswith(" ")) - 1
    return slice(first, first + len(said.split())) if said else slice(0, 0)


def _takes_damage(words: list[Word], at: int) -> bool:
    """Whether filler would hide who is hurt, as in "you take 2 Damage"."""
    who = words[at - 1].value if at else ""
    named = {word.value for word in words[max(0, at - 6) : at]} & {"opponent", "target", "you"}
    if named and "you" not in named and (who.isdecimal() or who in {"tile", "away"}):
        return False  # "An enemy within 2 takes 3 Damage."
    said = [word.value if word.kind != "NUMBER" else "x" for word in words[at : at + 3]]
    return said == ["gain", "x", "damage"] and who not in {"city", "opponent", "target", "it"}


def _takes_more_damage(text: str, words: list[Word], at: int) -> bool:
    """Whether it is "takes -1 Damage". "Gets +1 Damage" is about the City's own attacks."""
    verb, *rest = words[at : at + 4]
    signed = [word.kind or word.value for word in rest] in (
        ["PLUS", "NUMBER", "damage"],
        ["DASH", "NUMBER", "damage"],
    )
    return signed and text[verb.start : verb.end].casefold().startswith(("take", "receive"))


@cache
def _phrases() -> _Node:
    root = _Node()
    for kind, phrases in PHRASES.items():
        for phrase in phrases:
            ends = [root]
            for step in phrase.split():
                options = step.rstrip("?").split("|")
                further = [end.next.setdefault(word, _Node()) for end in ends for word in options]
                ends = further + ends if step.endswith("?") else further
            for end in ends:
                end.kind = end.kind or kind
    return root


def _phrase(words: list[Word], at: int) -> tuple[str, int]:
    """The longest phrase that starts ``at`` a word, and the index after it."""
    kind, after = "", at + 1
    first = _phrases().next.get(words[at].value) if words[at].kind != "PIPS" else None
    paths = [(first, at + 1)] if first else []
    while paths:
        node, index = paths.pop()
        if node.kind and (index > after or not kind):
            kind, after = node.kind, index
        for ahead in range(index, min(index + 5, len(words))):
            word = words[ahead]
            value = "," if word.value == "¶" else word.value
            if word.kind != "PIPS" and value in node.next:
                paths.append((node.next[value], ahead + 1))
            if word.value not in FILLER or word.value in {"gain", "give"}:
                break
    return kind, after


def _numbers(text: str, words: list[Word]) -> list[Word]:
    """Settle what each dash and plus is: a span of Range, a sign, or a pause."""
    settled: list[Word] = []
    for word in words:
        last = settled[-1] if settled else None
        if word.kind != "NUMBER" or last is None:
            settled.append(word)
        elif last.kind == "NUMBER" and text[last.end : word.start].strip().lower() == "to":
            settled[-1] = _span(last, word)
        elif last.kind == "DASH" and _spans(settled, word, words):
            settled[-2:] = [_span(settled[-2], word)]
        elif not word.filler and (last.kind == "PLUS" or _is_minus(text, settled, word)):
            settled[-1] = replace(last, kind="SIGNED", value=last.value + word.value, end=word.end)
        else:
            settled.append(word)
    return settled


def _span(low: Word, high: Word) -> Word:
    return replace(low, kind="SPAN", value=f"{low.value}-{high.value}", end=high.end)


def _is_minus(text: str, before: list[Word], number: Word) -> bool:
    """A dash is a pause only with a space after it, and where there is no pause already."""
    dash = before[-1]
    if dash.kind != "DASH":
        return False
    if len(before) == 1:
        return dash.end == number.start or not text[number.end :].count("\n")  # Else, a list.
    pause = text[before[-2].start : before[-2].end]
    # In "+3 Armor - 1 Move" the plus shows that numbers have signs.
    signs = text[dash.start] in "-−" and any(word.kind == "SIGNED" for word in before[-3:])
    signs = signs and before[-2].kind in _TAKES_A_NUMBER
    return dash.end == number.start or pause == "," or signs


def _spans(before: list[Word], high: Word, words: list[Word]) -> bool:
    """Whether the dash that ends ``before`` joins two numbers, as in ``Range 1 - 3``."""
    kinds = ["", "", ""] + [word.kind for word in before if word.kind != "COLON"]
    if kinds[-2] != "NUMBER" or before[-2].kind != "NUMBER":
        return False
    after = next((word.kind for word in words if word.start >= high.end), "")
    if kinds[-3] == "RANGE" or high.start - before[-2].end == 1:
        return True
    return after == "RANGE" and kinds[-3] not in _TAKES_A_NUMBER
