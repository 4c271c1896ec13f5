"""The grammar of card text. It groups words into parts, which ``assembly`` then joins."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from typing import TYPE_CHECKING

from cityscape.cardtext.vocabulary import PHRASES
from cityscape.cardtext.words import CardTextError, Word, fault
from cityscape.effects.parts.quantities import ALL_DICE, HALF_DICE, HALF_X, Amount, X
from cityscape.effects.parts.targets import Range, Whom

if TYPE_CHECKING:
    from lark import Lark

# A number goes with the keyword before it if that still needs one, so commas can be left out.
GRAMMAR = r"""
card: (part | word)*

part: SPEND COLON? _amount                       -> spend
    | NUMBER SPEND                               -> spend
    | (SPEND COLON?)? _amount OPPONENTS_TILE     -> opponents_tile
    | (SPEND COLON?)? _amount EACH               -> each
    | RANGE COLON? _reach TILE?                  -> range
    | (NUMBER | SPAN) RANGE                      -> range
    | (UP_TO NUMBER TILE | SPAN TILE?)           -> range
    | _amount NO_ARMOR? DAMAGE                   -> damage
    | DAMAGE COLON? _amount                      -> damage
    | ATTACKS COLON? _amount DAMAGE?             -> damage
    | _amount ATTACKS                            -> damage
    | _amount ARMOR                              -> armor
    | ARMOR COLON? _amount                       -> armor
    | BLOCK COLON? _amount DAMAGE?               -> armor
    | _amount BLOCK                              -> armor
    | CHARGE COLON? _amount DIE?                 -> charge
    | CHARGE_ONE _amount                         -> charge
    | _amount CHARGE                             -> charge
    | MOVE COLON? UP_TO? _amount TILE?           -> move
    | _amount MOVE                               -> move
    | _push BACK? (NUMBER TILE? BACK?)?   -> push
    | NUMBER PUSH                                -> push
    | OWN_COUNTED COLON? _amount                 -> custom
    | _amount OWN_COUNTED                        -> custom
    | OWN                                        -> custom
    | NEW_DIE (NUMBER | PIPS)                    -> gain_die
    | PIPS DIE?                                  -> gain_die
    | NUMBER DIE                                 -> one_die
    | WHERE_X COLON? _amount                     -> where_x
    | NUMBER (ARROW | ARROWS)                    -> arrows
    | RESOLVES UP_TO? _often PER_TURN?           -> times
    | _often PER_TURN                            -> times

_amount: NUMBER | SIGNED | X | HALF_X | ALL | HALF_DICE
_push: PUSH (TARGET | OTHER)? | PUSH_IT
_reach: SPAN | (UP_TO | EXACTLY)? NUMBER
_often: OFTEN | NUMBER TIMES

word: DEMOLISH | DEVELOP | COLLECT | LAY_TRACK | ROLL_AGAIN | NOTHING
    | ADJACENT | LINE | NO_ARMOR | NO_TERRAIN | PUSHING | TRAIL | ONE_DIE | OR_PERISH
    | TARGET | IT | OTHER | TO_OTHER | BOTH | TO_BOTH | SELF | IF_CITY | CRASH | UNTIL
    | ROUNDED_UP | ROUNDED_DOWN | MAY | OPTIONAL
    | COMMA | BREAK | COLON | DASH | PLUS | SLASH | AND | STOP | EITHER | CHOOSE | OR
    | RIGHT | LEFT | UP | DOWN | ARROW

// Each is named for its Trait.
modifier: (DEVELOP SPEND NUMBER | SPEND NUMBER DEVELOP)               -> develop_cost
    | (OPPONENTS_TILE SPEND NUMBER | SPEND NUMBER OPPONENTS_TILE)     -> takeover_cost
    | (UPGRADE SPEND NUMBER | SPEND NUMBER UPGRADE)                   -> upgrade_cost
    | HOLDS? (SIGNED CAP | _more_dice CAP)                            -> dice_cap
    | (HOLDS (SIGNED DIE | _more_dice) | CAP SIGNED)                  -> dice_cap
    | (SIGNED REROLL | REROLL SIGNED | NUMBER MORE REROLL)            -> rerolls
    | _range                                                          -> range
    | (ATTACKS _range | _range ATTACKS)                               -> attack_range
    | (ATTACKED _range | _range ATTACKED | SIGNED ATTACKED RANGE)     -> incoming_range
    | ATTACKS? (SIGNED DAMAGE | DAMAGE SIGNED) (ATTACKS | _far)?      -> damage
    | MOVE UP_TO? NUMBER TILE?                                        -> move
    | MOVE UP_TO? NUMBER TILE? ON_TRACK                               -> track_move
    | NO_LAKES                                                        -> ignores_lakes
    | NO_MOUNTAINS                                                    -> ignores_mountains
    | NO_TERRAIN                                                      -> ignores_terrain
    | (RAMS | PUSH TARGET? BY_MOVING | MOVE PUSHING)                  -> rams
    | (RAMS ON_TRACK | PUSH TARGET? ON_TRACK BY_MOVING)               -> rams_on_track
    | MUST_DEVELOP                                                    -> must_develop

_more_dice: NUMBER (MORE DIE | DIE MORE)
_range: SIGNED (EACH | ALL)? RANGE | RANGE SIGNED
_far: TARGET? RANGE? NUMBER TILE? OR_MORE
"""

_VARIABLES = {
    "X": X,
    "HALF_X": HALF_X,
    "ALL": ALL_DICE,
    "HALF_DICE": HALF_DICE,
}

_OWN = ("OWN", "OWN_COUNTED")
_COUNTED = {"DAMAGE", "ARMOR", "CHARGE", "MOVE", "RANGE", "SPEND", "ARROWS", "OWN_COUNTED"}
_PUSHED = {"TARGET", "OTHER"}

# How a word that the grammar did not expect is used.
_USAGE = {
    "SPEND": "Spend 2",
    "RANGE": "Range 1-3",
    "OR_MORE": "Range 4-9",
    "DAMAGE": "3 Damage",
    "ARMOR": "+2 Armor",
    "BLOCK": "+2 Armor",
    "CHARGE": "Charge 2",
    "PUSH_YOU": "Range 1-2, Push a City",
    "MOVE": "Move 1",
    "NEW_DIE": "Gain a [1]' or 'Gain a resource die on current tile",
    "ARROWS": "(←) or (→)",
    "OFTEN": "This side may be resolved twice per turn",
    "RESOLVES": "This side may be resolved twice per turn",
    "TIMES": "This side may be resolved 3 times per turn",
    "REROLL": "Refresh your City die and roll again",
    "NO_LAKES": "Move 1, Ignoring terrain",
    "NO_MOUNTAINS": "Move 1, Ignoring terrain",
    "RAMS": "Move 1, Pushing Cities",
    "OPPONENTS_TILE": "Spend 3 (4 on an opponent's tile): Develop",
}


@dataclass(eq=False)
class Part:
    """A few words that mean one thing, such as a cost, a Range or an effect."""

    kind: str
    words: list[Word]
    text: str
    joint: str = ""  # the separator before it
    row: int = 0  # the line breaks before it that end a sentence
    amount: Amount | None = None
    range: Range | None = None
    marks: dict[str, "Part"] = field(default_factory=dict)  # what qualifies it, by kind
    whom: Whom = Whom.ANY
    same: bool = False

    def has(self, kind: str) -> bool:
        return kind in self.marks or any(word.kind == kind.upper() for word in self.words)

    def led_by(self, *fillers: str) -> bool:
        return any(word.value in fillers for word in self.words[0].filler)

    @property
    def is_yours(self) -> bool:
        """Whether it is said in so many words to be for the City whose card it is."""
        words = (*self.marks.get("optional", self).words[:1], *self.words)
        said = " ".join(it.value for word in dict.fromkeys(words) for it in word.filler)
        return "self" in self.marks or bool(re.search(r"\byour?\b(?! give)", said))

    @property
    def typed(self) -> str:
        return self.text[self.start : self.end].casefold()

    @property
    def start(self) -> int:
        return min(word.start for word in self.words)

    @property
    def end(self) -> int:
        return max(word.end for word in self.words)

    @property
    def wording(self) -> str:
        """Which of the user's own clauses it is."""
        return next(word.value for word in self.words if word.kind in _OWN)

    def refuse(self, cause: str) -> CardTextError:
        return fault(self.text, self.start, self.end, cause)


@cache
def _parser() -> "Lark":
    from lark import Lark, Token
    from lark.lexer import Lexer

    class Fed(Lexer):
        """Words are fed to the parser one by one, so there is nothing left to cut."""

        def __init__(self, configuration: object) -> None:
            pass

        def lex(self, *state: object) -> Iterator[Token]:
            return iter(())

    terminals = " ".join([*PHRASES, "NUMBER", "SIGNED", "SPAN", "PIPS", "DASH", "PLUS", *_OWN])
    grammar = f"{GRAMMAR}\n%declare {terminals}"
    return Lark(grammar, parser="lalr", lexer=Fed, start=["card", "modifier"])


def parts(text: str, words: list[Word], start: str = "card") -> list[Part]:
    """The parts of a face or a trigger, or with ``start="modifier"`` the one part of that."""
    from lark import Token, UnexpectedToken

    parser = _parser().parse_interactive("", start=start)
    words = list(_with_pauses(words)) if start == "card" else words
    at = 0
    try:
        for at, word in enumerate(words):
            parser.feed_token(Token(word.kind, at))
        at = len(words)
        tree = parser.feed_token(Token("$END", ""))
    except UnexpectedToken as error:
        raise _unexpected(text, words, at, "DEVELOP" in error.expected) from None
    return [
        _part(text, str(node.data), [words[token.value] for token in node.children])
        for node in (tree.children if start == "card" else [tree])
    ]


def _with_pauses(words: list[Word]) -> Iterator[Word]:
    """A Push needs no number, so the 2 of ``Push 2 Damage`` belongs to the Damage."""
    kinds = ["", ""] + [word.kind for word in words] + ["", "", ""]
    for at, word in enumerate(words):
        earlier, last, _, following, then, later = kinds[at : at + 6]
        pushed = last in {"PUSH", "PUSH_IT", "BACK"} or (earlier == "PUSH" and last in _PUSHED)
        if (
            pushed
            and word.kind == "NUMBER"
            and following in _COUNTED
            and (later if then == "COLON" else then)
            not in {"NUMBER", "SIGNED", "SPAN", "UP_TO", "EXACTLY", *_VARIABLES}
        ):
            yield replace(word, kind="COMMA", filler=())
        yield word


def _part(text: str, kind: str, words: list[Word]) -> Part:
    part = Part(words[0].kind.lower() if kind == "word" else kind, words, text)
    for word in words:
        if word.kind in _VARIABLES and part.amount is None:
            part.amount = _VARIABLES[word.kind]
        elif word.kind in {"NUMBER", "SIGNED", "PIPS"} and part.amount is None:
            part.amount = int(word.value)
        elif word.kind == "OFTEN":
            part.amount = ("once", "twice", "thrice").index(word.value) + 1
        elif word.kind == "SPAN":
            low, high = word.value.split("-")
            part.range = Range(int(low), int(high))
    if part.kind == "choose":
        part.kind = "either"
    elif part.kind == "adjacent":
        part.kind, part.range = "range", Range(1, 1)
    elif part.kind == "range" and isinstance(part.amount, int):
        part.range = Range(part.amount if part.has("exactly") else 1, part.amount)
    return part


def _unexpected(text: str, words: list[Word], at: int, complete: bool) -> CardTextError:
    """Point at the part that was left unfinished, or else at the word that cannot start one."""
    word = words[min(at, len(words) - 1) if complete else max(at - 1, 0)]
    if not complete and word.kind == "COLON" and at > 1:
        word = words[at - 2]
    if word.kind in {"NUMBER", "SIGNED", *_VARIABLES}:
        cause = "belongs to nothing. Say what it counts, as in '3 Damage' or 'Charge 2'."
    elif word.kind == "OWN_COUNTED":
        cause = f"needs a number, as in {word.value.replace('{n}', '2')!r}."
    elif word.kind in _USAGE:
        cause = f"is not understood as it stands. Write it as in '{_USAGE[word.kind]}'."
    else:
        cause = "is not understood here. A face reads like 'Spend 1: Range 1-3, 3 Damage, (→)'."
    return fault(text, word.start, word.end, cause)
