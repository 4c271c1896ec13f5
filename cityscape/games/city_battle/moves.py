"""City Battle's moves: their text, and where to click for them."""

from collections import Counter
from collections.abc import Iterable
from enum import Enum
from typing import NamedTuple

from cityscape.games.city_battle.settings import HQ


class Verb(Enum):
    """Each value is the move's text, which saved games hold."""

    BRING = "bring {name}"
    READY = "bring no more"
    DEAL = "Deal {place}"
    ATTACK = "{player} attacks: die shows {name}"
    REROLL = "{player} rerolls: die shows {name}"
    DEFENCE = "Defence against {player}: die shows {name}"
    KNOCK_OUT = "knock out {name} of {player}"
    WOUND = "wound {name} of {player}"
    ROUTE = "move from {name} to {place}"
    STAY = "stay"
    SEND = "send one {name}"
    SEND_ALL = "send all"
    HALT = "send no more"
    BUILD = "build {name}"
    ERECT = "build {name} on {place}"
    DONE = "end the turn"


class Move(NamedTuple):
    verb: Verb
    name: str = ""
    place: str = ""
    seat: int = 0  # whose die or unit it is


def place_spot(place: str, seat: int) -> str:
    return f"HQ of Player {seat + 1}" if place == HQ else place


def piece_spot(name: str, seat: int, place: str = "its card") -> str:
    return f"{name} of Player {seat + 1} on {place}"


def card_spot(name: str) -> str:
    return f"Card: {name}"


def spots_of(move: Move, mover: int) -> list[str]:
    match move.verb:
        case Verb.BRING:
            return [card_spot(move.name)]
        case Verb.KNOCK_OUT | Verb.WOUND | Verb.SEND:
            return [piece_spot(move.name, move.seat, move.place)]
        case Verb.ROUTE:
            return [place_spot(move.name, mover), move.place]
        case Verb.BUILD:
            return [piece_spot(move.name, mover)]
        case Verb.ERECT:
            return [piece_spot(move.name, mover), move.place]
    return []


def listed(names: Iterable[str]) -> str:
    return ", ".join(f"{count} {name}" for name, count in Counter(names).items())
