"""What a run plays. Game *i* depends on nothing but the plan and *i*."""

from __future__ import annotations

import copy
import hashlib
import json
import secrets
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from numbers import Integral
from threading import get_ident
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from cityscape.balance.gifts import Gifted
from cityscape.balance.playable import playable
from cityscape.bots.expert.bot import LEVELS, Expert, net_of
from cityscape.bots.names import BOTS, SLOW_BOTS, STYLES, bot_name, bots_of, label, make_bot
from cityscape.engine.game import Cityscape
from cityscape.errors import CityscapeError
from cityscape.names import quote
from cityscape.play.loop import ask, play_out
from cityscape.play.luck import Luck, Rng
from cityscape.play.protocol import Bot, Game, State

if TYPE_CHECKING:
    from cityscape.balance.practice.practice import Practice
    from cityscape.bots.expert.shelf import Nets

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
        if isinstance(bot, Expert) and bots_of(game) is not BOTS:
            raise CityscapeError(
                "The expert plays only Cityscape. Another design has its own bots."
            )
    return tuple(bot if isinstance(bot, Bot) else bot_name(bot, bots_of(game)) for bot in given)


@dataclass(frozen=True)
class Plan:
    """``bots`` has one for each seat. Build it with ``of``.

    If it ``learns``, it cannot be played until it has the ``nets`` that come of its ``practice``,
    which is each net's games.
    """

    game: Game
    bots: tuple[str | Bot, ...]
    seed: int
    practice: int = 0
    nets: Nets = ()
    # Whether each game's row also holds its openings and the course of its lead.
    course: bool = False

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
        plan = cls(game, players * (game.seats() // len(players)), int(seed))
        for expert in plan._experts().values():
            expert.directions(cast(Cityscape, game))
        return plan

    def _experts(self) -> dict[int, Expert]:
        if bots_of(self.game) is not BOTS:
            return {}
        named = (Expert(it) if isinstance(it, str) and it in LEVELS else it for it in self.bots)
        return {seat: bot for seat, bot in enumerate(named) if isinstance(bot, Expert)}

    @property
    def learns(self) -> bool:
        return any(not it.weights for it in self._experts().values())

    @property
    def lessons(self) -> Cityscape:
        """The game that its experts practise."""
        game = cast(Cityscape, self.game)
        return game.lessons if isinstance(game, Gifted) else game

    @property
    def start(self) -> str:
        """The name of the shipped nets that their practice starts from."""
        from cityscape.bots.expert import shelf

        return shelf.nearest(self.lessons)[0]

    @property
    def also(self) -> dict[str, object]:
        """Whatever else decides the games of a subclass, fit for JSON."""
        return {}

    def sized(self, games: int) -> Plan:
        """With the practice that a run of so many games needs."""
        if not self.learns:
            return self
        from cityscape.balance.practice.practice import games_for

        return replace(self, practice=games_for(self.lessons, games))

    def to_practise(self) -> Practice | None:
        if not self.learns:
            return None
        from cityscape.balance.practice.practice import Practice

        return Practice(self.lessons, self.practice, self.seed, start=self.start)

    @property
    def slow(self) -> bool:
        """Whether one game may take seconds."""
        bots = (it.level if isinstance(it, Expert) else it for it in self.bots)
        return any(isinstance(bot, Bot) or bot in SLOW_BOTS for bot in bots)

    @property
    def has_own_code(self) -> bool:
        """Whether it plays a bot, a clause or a design that the user wrote."""
        own = playable(self.game).has_own_code()
        return own or any(isinstance(bot, Bot) and not _pastes_back(bot) for bot in self.bots)

    def deal(self, numbers: range) -> Iterator[tuple[State, list[Bot], Luck]]:
        """Each game, ready for ``play_out``. A user's bot starts each one as a fresh copy."""
        players = [
            _veteran(bot, self.game, get_ident())
            if bots_of(self.game) is BOTS and bot in ("heuristic", *STYLES)
            else make_bot(bot, bots_of(self.game))
            for bot in self.bots
        ]
        experts, taught = self._experts(), {}
        own = [at for at, bot in enumerate(self.bots) if isinstance(bot, Bot) and at not in experts]
        for number in numbers:
            for seat in own:
                players[seat] = _fresh(cast(Bot, self.bots[seat]))
            for seat, expert in experts.items():
                if (key := (seat, net_of(number))) not in taught:
                    taught[key] = expert.player(cast(Cityscape, self.game), self.nets, key[1])
                players[seat] = taught[key]
            luck = Luck(self.seed, number)
            seated = self.game.seated(players, luck) if isinstance(self.game, Gifted) else players
            yield self.game.start(luck), seated, luck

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


@lru_cache(maxsize=8)
def _veteran(name: str, game: Game, thread: int) -> Bot:
    """What such a bot works out about a game's dice makes the next batch quicker."""
    return make_bot(name)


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
    about = playable(plan.game).describe(plan.game) | plan.also
    bots = [repr(bot) if _pastes_back(bot) else label(bot) for bot in plan.bots]
    if plan.learns:
        from cityscape.bots.expert import shelf

        start = shelf.shipped(plan.start)
        about["expert"] = {"from": [it.digest for it in start], "practice": plan.practice}
        if plan.lessons is not plan.game:
            about["lessons"] = playable(plan.lessons).describe(plan.lessons)
    return json.dumps(about | {"bots": bots, "seed": plan.seed}, ensure_ascii=False)


def fingerprint(plan: Plan, code: str) -> str:
    """Changes with the plan and with ``code``, our version. The user's is never the same twice."""
    if plan.has_own_code:
        return secrets.token_hex(8)
    text = f"{describe(plan)}\n{code}" + "\ncourse" * plan.course
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]
