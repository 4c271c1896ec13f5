"""An action is one number that packs a verb, the City that acts, and the verb's details."""

from typing import Final, TypeAlias

from mypy_extensions import i64

Action: TypeAlias = i64

# Each verb's comment lists its details: `first`, `second` and `third`.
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
PAY: Final = 18  # the first die's pips, amount
SET_X: Final = 19  # amount
SUFFER: Final = 20  # the first die's pips, amount
CHARGE: Final = 21  # the chosen dice fill all the details
CHARGE_ONE: Final = 22  # the die's pips, amount
GIVE_CHARGE: Final = 23  # target, amount
ARMOR: Final = 24  # amount
GIVE_ARMOR: Final = 25  # target, amount
ATTACK: Final = 26  # target, Damage
PUSH: Final = 27  # target, direction
FLY: Final = 28  # hex
DEMOLISH: Final = 29  # hex, direction
COLLECT: Final = 30
GAIN_DIE: Final = 31  # pips
LAY_TRACK: Final = 32  # hex
ROLL_AGAIN: Final = 33
CHOOSE: Final = 34  # which of the options
DECLINE: Final = 35
PERISH: Final = 36
CUSTOM: Final = 37  # the target or the City itself, amount


def make(verb: i64, city: i64, first: i64 = 0, second: i64 = 0, third: i64 = 0) -> Action:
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
