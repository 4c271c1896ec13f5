"""What a run plays. Game *i* depends on nothing but the plan and *i*."""

from __future__ import annotations

import copy
import hashlib
import json
import secrets
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from numbers import Integral
from typing import Any, NamedTuple

from cityscape.balance.playable import playable
from cityscape.bots.names import SLOW_BOTS, bot_name, bots_of, label, make_bot
from cityscape.errors import CityscapeError
from cityscape.names import quote
from cityscape.play.loop import ask, play_out
from cityscape.play.luck import Luck, Rng
from cityscape.play.protocol import Bot, Game, State

Bots = str | Bot | Sequence[str | Bot]


class Played(NamedTuple):
    """One finished game."""

    winner: int
    ending: str
    timeout: bool
    steps: int


def listed(bots: Bots, game: object) -> tuple[str | Bot, ...]:
    """One or more bots for a game or its rules, each by its proper name or as the user's own."""
    given: list[Any] = list(bots) if isinstance(bots, list | tuple) else [bots]
    for bot in given or [None]:
        if isinstance(bot, type) and issubclass(bot, Bot):
            raise CityscapeError(f"Give a bot, not its class: write {bot.__name__}().")
        if not isinstance(bot, str | Bot):
            raise CityscapeError(f"Give a bot's name or a Bot of your own, not {quote(bot)}.")
    return tuple(bot if isinstance(bot, Bot) else bot_name(bot, bots_of(game)) for bot in given)


@dataclass(frozen=True)
class Plan:
    """``bots`` has one for each seat. Build it with ``of``."""

    game: Game
    bots: tuple[str | Bot, ...]
    seed: int

    @classmethod
    def of(cls, game: Game, bots: Bots, seed: int) -> Plan:
        if not isinstance(seed, Integral):
            raise CityscapeError(f"The seed must be a whole number, not {quote(seed)}.")
        players = listed(bots, game)
        if len(players) not in (1, game.seats()):
            raise CityscapeError(
                f"There are {game.seats()} teams but {len(players)} bots. "
                "Name one bot for each team."
            )
        return cls(game, players * (game.seats() // len(players)), int(seed))

    @property
    def slow(self) -> bool:
        """Whether one game may take seconds."""
        return any(isinstance(bot, Bot) or bot in SLOW_BOTS for bot in self.bots)

    @property
    def has_own_code(self) -> bool:
        """Whether it plays a bot, a clause or a design that the user wrote."""
        own = playable(self.game).has_own_code()
        return own or any(isinstance(bot, Bot) and not _pastes_back(bot) for bot in self.bots)

    def deal(self, numbers: range) -> Iterator[tuple[State, list[Bot], Luck]]:
        """Each game, ready for ``play_out``. A user's bot starts each one as a fresh copy."""
        players = [make_bot(bot, bots_of(self.game)) for bot in self.bots]
        own = [(seat, bot) for seat, bot in enumerate(self.bots) if isinstance(bot, Bot)]
        for number in numbers:
            for seat, bot in own:
                players[seat] = _fresh(bot)
            luck = Luck(self.seed, number)
            yield self.game.start(luck), players, luck

    def outcomes(self, numbers: range) -> list[Played]:
        played = []
        for state, bots, luck in self.deal(numbers):
            steps = play_out(state, bots, luck)
            result = state.result()
            played.append(Played(result.winner, result.ending, result.timeout, steps))
        return played

    def choices(self, numbers: range) -> list[list[int]]:
        """What the bots chose in each game. With its luck, that is the whole game."""
        games: list[list[int]] = []
        for state, bots, luck in self.deal(numbers):
            games.append([])
            play_out(state, [_Noted(bot, games[-1]) for bot in bots], luck)
        return games


def _pastes_back(bot: object) -> bool:
    """Whether it is a shipped bot whose ``repr`` says all that it was given."""
    return type(bot).__module__.startswith("cityscape.") and "__repr__" in vars(type(bot))


def _fresh(bot: Bot) -> Bot:
    try:
        return copy.deepcopy(bot)
    except TypeError as error:
        raise CityscapeError(
            f"{type(bot).__name__} holds something that cannot be copied ({error}), and each game "
            "needs a fresh copy of it. Keep that outside the bot, and play with jobs=1."
        ) from error


class _Noted(Bot):
    def __init__(self, bot: Bot, notes: list[int]) -> None:
        self._bot = bot
        self._notes = notes

    def only_looks(self) -> bool:
        return True

    def choose(self, view: State, actions: list[int], rng: Rng) -> int:
        self._notes.append(ask(self._bot, view, actions, rng))
        return self._notes[-1]


def describe(plan: Plan) -> str:
    """All that is played but the user's own code, as JSON. Stored games and results carry it."""
    about = playable(plan.game).describe(plan.game)
    bots = [repr(bot) if _pastes_back(bot) else label(bot) for bot in plan.bots]
    return json.dumps(about | {"bots": bots, "seed": plan.seed}, ensure_ascii=False)


def fingerprint(plan: Plan, code: str) -> str:
    """Changes with the plan and with ``code``, our version. The user's is never the same twice."""
    if plan.has_own_code:
        return secrets.token_hex(8)
    text = f"{describe(plan)}\n{code}"
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]
