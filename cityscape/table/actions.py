"""An action is one number that packs a verb, the City that acts, and the verb's details."""

from collections.abc import Sequence
from typing import Final, TypeAlias

from mypy_extensions import i64

from cityscape.table.grid import NOWHERE, Hex

Action: TypeAlias = i64

# The turn's verbs. Each comment lists the details: `first`, `second` and `third`.
PLACE_CITY: Final = 0  # hex
PLACE_PICKUP: Final = 1  # hex
GENERATE: Final = 2
SURVEY_ROLL: Final = 3  # number
SURVEY_AT: Final = 4  # hex
SURVEY_FIND: Final = 5  # pips
ROLL: Final = 6  # side
REROLL: Final = 7
SHIFT: Final = 8  # side
RESOLVE: Final = 9  # side
MOVE: Final = 10  # hex
RAM: Final = 11  # target, direction, the hex it comes from
DEVELOP: Final = 12  # hex
UPGRADE: Final = 13
TAKE_FACE: Final = 14  # face
ATTACH: Final = 15  # side, rotation, face
USE_ABILITY: Final = 16  # which of its City Phase abilities
END_TURN: Final = 17
# Decisions so common that bots have a quick answer for them.
PAY: Final = 18  # the first die's pips, amount
SUFFER: Final = 19  # the first die's pips, amount
CHARGE: Final = 20  # the chosen dice fill all the details
CHARGE_ONE: Final = 21  # the die's pips, amount
ATTACK: Final = 22  # target, Damage
# Any effect can use these, and says what their other details mean. So none needs a new verb.
HARM: Final = 23  # target
HELP: Final = 24  # target
AT_HEX: Final = 25  # hex
DO: Final = 26
DECLINE: Final = 27
# The turn's verbs that only a setting brings in.
DRAW_ORDER: Final = 28  # pips
SURVEY_WITH: Final = 29


def make(verb: i64, city: i64, first: i64 = 0, second: i64 = 0, third: i64 = 0) -> Action:
    """Each detail is a number from 0 to 4,095."""
    return verb | city << 6 | first << 9 | second << 21 | third << 33


def verb_of(action: Action) -> i64:
    return action & 63


def city_of(action: Action) -> i64:
    return action >> 6 & 7


def details(action: Action) -> i64:
    return action >> 9


def first(action: Action) -> i64:
    return action >> 9 & 4095


def second(action: Action) -> i64:
    return action >> 21 & 4095


def third(action: Action) -> i64:
    return action >> 33


def is_aimed(action: Action) -> bool:
    verb = verb_of(action)
    return verb in (ATTACK, HARM, HELP)


def target_of(action: Action) -> i64:
    """The City that an action is aimed at, or else the one that acts."""
    return first(action) if is_aimed(action) else city_of(action)


class Offer:
    """An action as a person meets it.

    ``prompt`` names the decision that it is part of. On the board it is a click on ``hex``, which
    bears the word ``mark``; if it is ``only_a_hex``, it needs no button. Typed, its ``gloss`` may
    be left out, and it is ``also`` known by other words.
    """

    def __init__(
        self,
        words: str,
        prompt: str = "choose",
        hex: Hex = NOWHERE,
        mark: str = "",
        only_a_hex: bool = False,
        gloss: str = "",
        also: Sequence[str] = (),
    ) -> None:
        self.text = f"{words} ({gloss})" if gloss else words
        self.spellings = list(dict.fromkeys([self.text, words, *also]))
        self.prompt = prompt
        self.hex = hex
        self.mark = mark
        self.only_a_hex = only_a_hex
