"""Who has won, whether the seats play against each other or all together against the game."""

from __future__ import annotations

from numbers import Integral
from typing import TYPE_CHECKING

from cityscape.errors import CityscapeError
from cityscape.names import quote
from cityscape.play.protocol import NOBODY, Result

if TYPE_CHECKING:
    from cityscape.games.design import Design

# The seat that stands for all of them when they win together. When they lose, it is NOBODY.
TEAM = 0


def together(design: Design) -> bool:
    """Whether it is solo or co-operative, so that it is won or lost and never drawn."""
    return design.cooperative or design.seats() == 1


def team_name(design: Design) -> str:
    return design.player_name(TEAM) if design.seats() == 1 else "Everyone"


def winner_of(
    design: Design, scores: list[int], timeout: bool, winner: int | None, won: bool | None
) -> int:
    """What the arguments of ``DesignState.finish`` come to."""
    name = type(design).__name__
    if won is not None and winner is not None:
        raise CityscapeError("Give finish() a winner or won=, and not both.")
    if won is not None and not together(design):
        raise CityscapeError(
            f"won= is for seats that win or lose together. Set cooperative = True in {name}, "
            "or give finish() the winner's seat."
        )
    if won is not None:
        return TEAM if won else NOBODY
    if winner is None:
        if design.cooperative and not timeout:
            raise CityscapeError(f"{name} is co-operative, so give finish() won=True or won=False.")
        alone = scores.count(max(scores)) == 1 and not timeout
        return scores.index(max(scores)) if alone else NOBODY
    if together(design) and not (isinstance(winner, Integral) and type(winner) is not bool):
        raise CityscapeError(f"Write finish(ending, won={winner!r}): a winner is a seat's number.")
    if winner not in range(NOBODY, design.seats()):
        raise CityscapeError(
            f"finish() was given the winner {quote(repr(winner))}, but {name} has the seats 0 to "
            f"{design.seats() - 1}. For nobody, give -1."
        )
    return TEAM if together(design) and winner != NOBODY else int(winner)


def winner_name(design: Design, result: Result) -> str | None:
    if result.winner == NOBODY:
        return None
    return team_name(design) if together(design) else design.player_name(result.winner)


def verdict(design: Design, result: Result) -> str:
    """As in ``Player 1 wins: game over.``"""
    winner = winner_name(design, result)
    if winner is None and together(design) and not result.timeout:
        return f"{team_name(design)} loses: {result.ending}."
    return f"{winner or 'Nobody'} wins: {result.ending}."
