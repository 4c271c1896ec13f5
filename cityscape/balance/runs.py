"""Playing many bot games, on one core or several."""

from __future__ import annotations

import multiprocessing
import os
import signal
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from itertools import repeat
from typing import NamedTuple

from cityscape.bots.names import make_bot
from cityscape.play.loop import play_out
from cityscape.play.luck import Luck
from cityscape.play.protocol import Bot, Game

# A worker takes about a second to start, so a short run is quicker without any.
_FEWEST_GAMES_A_WORKER = 500
_BATCH = 250


class Played(NamedTuple):
    """One finished game."""

    game: int
    teams: tuple[str, ...]
    winner: int
    scores: tuple[int, ...]
    ending: str
    timeout: bool
    turns: int
    steps: int


def play_batch(game: Game, bots: Sequence[str | Bot], seed: int, numbers: range) -> list[Played]:
    players = [make_bot(bot) for bot in bots]
    batch = []
    for number in numbers:
        luck = Luck(seed, number)
        state = game.start(luck)
        steps = play_out(state, players, luck)
        result, pieces = state.result(), game.players(state)
        teams = ["+".join(name for name, at in pieces if at == s) for s in range(len(players))]
        batch.append(
            Played(
                number,
                tuple(teams),
                result.winner,
                tuple(result.scores),
                result.ending,
                result.timeout,
                state.turn() + 1,
                steps,
            )
        )
    return batch


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def play_games(
    game: Game, bots: Sequence[str | Bot], games: int, seed: int, jobs: int | None
) -> Iterator[Played]:
    """Games 0 to ``games - 1``, in order. They are the same for any number of ``jobs``."""
    if jobs is None:
        jobs = min(cores(), games // _FEWEST_GAMES_A_WORKER)
    size = max(1, min(_BATCH, games // max(1, jobs)))
    batches = [range(start, min(start + size, games)) for start in range(0, games, size)]
    # A class written in a notebook cannot be sent to another process.
    if jobs <= 1 or not all(isinstance(bot, str) for bot in bots):
        for numbers in batches:
            yield from play_batch(game, bots, seed, numbers)
        return
    pool = ProcessPoolExecutor(
        min(jobs, len(batches)),
        multiprocessing.get_context("spawn"),
        initializer=signal.signal,
        initargs=(signal.SIGINT, signal.SIG_IGN),
    )
    try:
        for batch in pool.map(play_batch, repeat(game), repeat(bots), repeat(seed), batches):
            yield from batch
    finally:
        pool.shutdown(cancel_futures=True)
