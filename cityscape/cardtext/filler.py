"""Where filler may stand. Out of its place it says something: "a City with 2 Armor" is no gift.

A run of filler is skipped only if it can end the part before it and start the part after it.
Each pattern is matched against words in their usual spelling, and a space after a word is implied.
"""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import Final

from cityscape.cardtext.grammar import Part
from cityscape.cardtext.vocabulary import EMPTY_WORDS
from cityscape.cardtext.words import CardTextError, Word, fault

_WHO = "(you|it|this)?"
_POINTS = "(point|points|pt|pts)?"
_OWN = "(your|its)? (resource)?"
_VERB = f"({_WHO} (deal|give|gain))?"
_WHICH = "(that|this|it|you)? (is|are|be|has)?"
_UNDERFOOT = "((that)? (you are|it is) (on|in|at))?"
_ANYTHING = "(\\w+)*"

# For each kind of part: the filler that may come before it, inside it and after it.
_PLACES: Final = {
    "spend": (
        f"{_WHO} (has (to)?)?|that|its|at|for|with|by",
        f"of|is|you|{_POINTS}",
        f"(of|from)? {_OWN} {_POINTS} (to|for)?",
    ),
    "opponents_tile each": (f"{_WHO} (is|has to)? (at|for|by|with)?", _ANYTHING, ""),
    "range": (
        f"{_VERB} {_WHICH} (at|in|with|from|of|to|on|for|by)? (your|its)?",
        "(of|is|at|to|in)*",
        "((of|from|to) (you|it))?",
    ),
    "damage": (f"({_WHO} (deal|give) (it)?)?", f"{_POINTS} (worth)? (of)?", _POINTS),
    "attack": (f"{_WHO} (deal)?", "(it)? (for|of|is|by|with|to)? (deal)?", _POINTS),
    "armor": (
        f"{_WHO} (gain|give|deal)? (you|your|its)?|(you|it|this) has",
        f"(you)? (by|for)?|{_POINTS} (worth)? (of|on|to)? (your|its)?",
        _POINTS,
    ),
    "charge": (
        f"{_WHO} (gain|give|deal)? (you|your|its)?",
        f"(you)? (by|for|with)?|{_POINTS} (worth)? (of|on|to)? {_OWN}",
        _POINTS,
    ),
    "move": (
        f"{_WHO} (has to|gain (to)?|give (you)?|deal)?|(you|it|this) has",
        f"(you)? (by|for)?|{_POINTS} (of|to)? (your|its)?",
        f"{_POINTS} (with you)?",
    ),
    "push": (
        f"{_WHO} (has to|gain (to)?|give|deal)?|with",
        "by|for|of|that|this|your|its",
        "(from you)?",
    ),
    "custom": (f"{_VERB} (you|your|its)?|{_WHO}", _ANYTHING, _POINTS),
    "gain_die": (f"{_WHO} (gain|give (you)?)? (resource)?", "(at|on|with|of|worth|resource)*", ""),
    "develop": (f"{_WHO} (has to|gain (to)?|deal)?", "", f"(it)? {_UNDERFOOT}"),
    "collect": (f"{_WHO} (has to|gain (to)?)? (resource)?", "", f"(resource|it)? {_UNDERFOOT}"),
    "demolish lay_track roll_again": (f"{_WHO} (has to|gain (to)?)?", "", "(with you)?"),
    "target": (f"{_VERB} (to|on|at)? (this|that|your|its)?", "", ""),
    "other": (f"{_VERB} (on|at)? (your|its)?", "", ""),
    "it to_other both to_both": (_VERB, "", ""),
    "self": (f"{_VERB} (to|for|on)?", "", ""),
    "one_die": ("(to|on|in)? (your)?", f"(of)? {_OWN}", ""),
    "line": (f"{_VERB} {_WHICH} (in|on)?", "", "(from you)?"),
    "no_armor no_terrain pushing": (f"{_VERB} {_WHICH} (with|by)?", "", ""),
    "trail": (_WHO, "", "(you|it)?"),
    "may": (_WHO, "", ""),
    "either": (f"{_WHO} (deal|give|gain)?", "", "(to|from|of)?"),
    "comma or": ("", "", f"{_POINTS} (to)?"),
    "optional rounded_up rounded_down": (_WHICH, "", ""),
    "nothing": (f"{_WHO} (deal|has|is|gain)?", "", ""),
    "times": ("(this|it|you)? (is|be)?", _ANYTHING, ""),
    "where_x": ("", _ANYTHING, ""),
    "right left up down arrow arrows": (f"({_WHO} (has|gain)|with)?", "", f"{_POINTS} (to)?"),
}
# Filler that joins these two kinds of part, and no others.
_LINKS: Final = (
    ("target range line", "(for|with|to deal|(it)? gain)", "damage"),
    ("target", "(to|for|gain)", "damage attack push custom"),
    ("other", f"{_WHO} (for|has|is)", "armor charge"),
    ("move line no_terrain", "to", "collect develop"),
    ("custom", "(from|of) (your|that)?", "target other"),
)
# A modifier is one phrase, so only the filler that would turn it round is named.
_TURNS_A_MODIFIER: Final = re.compile(
    r"brawl|(at|to|on|from) (you|it)(?= (has |deal |gain )?signed| $)(?<!from you)(?<!from it)"
    r"|move (it|to|on)|(on|in|at|from) (your |its )?tile|signed (on|to) reroll|damage from target"
    r"|damage (with|on|for|by) number or_more|rams (you|it)"
)
_PURPOSE = (
    "A card cannot set a condition, pay with anything but pips, or make another City act. "
    "Put a comma between effects, and write a price as 'Spend 1:'."
)


def check_filler(parts: list[Part]) -> None:
    """Refuse filler that stands where it would mean something. ``parts`` has its joints."""
    last, topic, waiting = "", "", list[Word]()
    for at, part in enumerate(parts):
        gap = waiting + _telling(part.words[0])
        untyped = part.kind == "comma" and part.words[0].value.isdecimal()  # See `_with_pauses`.
        if part.kind == "colon" or part.typed == "(" or untyped:  # As in "Gain: 2 Armor".
            waiting = gap
            continue
        kind, waiting = _kind(part), []
        if _starts_an_attack(parts[at:]):
            gap = _without_label(gap)
        if gap and not any(_fits(pattern, gap) for pattern in _between(last, topic, kind)):
            raise _misplaced(part, gap)
        for before, word in pairwise(part.words):
            inside = _telling(word)
            if inside and not _fits_inside(kind, before, inside, word):
                raise _misplaced(part, inside)
        # "Siphon 2 within 3 from an enemy" goes on about what came before the Range.
        last, topic = kind, topic if kind == "range" else kind
    if waiting and not _fits(_place(last)[2], waiting):
        raise _misplaced(parts[-1], waiting)


def check_modifier(text: str, words: list[Word]) -> None:
    """The same for a modifier. ``words`` has its joints."""
    said = [
        spelling
        for word in words
        for spelling in (*(it.value for it in _telling(word)), word.kind.lower())
        if spelling not in {"comma", "colon", "stop"}
    ]
    if _TURNS_A_MODIFIER.search(" ".join([*said, ""])):
        cause = (
            "says more than a modifier can. Write one such as '+1 Range', 'Its Move is 2', "
            "'Attacks on it have -1 Range' or '+1 Damage at distance 3 or more'."
        )
        raise fault(text, 0, len(text), cause)


def _telling(word: Word) -> list[Word]:
    return [filler for filler in word.filler if filler.value not in EMPTY_WORDS]


def _kind(part: Part) -> str:
    """ "You attack for 2" has a subject, and "you 2 Damage" has none."""
    verb = part.kind == "damage" and part.words[0].kind in {"DAMAGE", "ATTACKS"}
    return "attack" if verb else part.kind


def _starts_an_attack(parts: list[Part]) -> bool:
    return next((it.kind for it in parts if it.kind != "comma"), "") in {"range", "damage"}


def _without_label(gap: list[Word]) -> list[Word]:
    """The rulebook calls Ericston's attack Brawl: "Brawl: Range 1-2, 1 Damage"."""
    at = next((at for at, word in enumerate(gap) if word.value == "brawl"), None)
    return gap if at is None else [word for word in gap[at + 1 :] if word.value != "for"]


def _fits_inside(kind: str, before: Word, inside: list[Word], word: Word) -> bool:
    pair = " ".join(filler.value for filler in inside), word.kind
    if before.kind in {"ARMOR", "CHARGE", "MOVE"} and pair in {("to", "NUMBER"), ("on", "NUMBER")}:
        return False  # "Charge to 6" sets a value.
    return pair in {("from", "SPAN"), ("to", "TILE")} or _fits(_place(kind)[1], inside)


@cache
def _place(kind: str) -> tuple[str, str, str]:
    return next((it for kinds, it in _PLACES.items() if kind in kinds.split()), ("", "", ""))


def _between(left: str, topic: str, right: str) -> Iterator[str]:
    yield f"({_place(left)[2]}) ({_place(right)[0]})"
    for lefts, pattern, rights in _LINKS:
        if {left, topic} & set(lefts.split()) and right in rights.split():
            yield pattern


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(re.sub(r"(\\w\+|[a-z]+)", r"(?:\1,)", pattern).replace(" ", ""))


def _fits(pattern: str, gap: list[Word]) -> bool:
    return bool(_compiled(pattern).fullmatch("".join(f"{word.value}," for word in gap)))


def _misplaced(part: Part, gap: list[Word]) -> CardTextError:
    return fault(part.text, gap[0].start, gap[-1].end, f"is not understood here. {_PURPOSE}")
