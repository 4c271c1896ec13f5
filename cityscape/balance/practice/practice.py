"""The nets for one game: those that ship, those that were learnt before, or new ones."""

from __future__ import annotations

import hashlib
import json
import os
from collections.abc import Generator
from contextlib import closing, suppress
from functools import cached_property
from pathlib import Path

from platformdirs import user_cache_path

from cityscape import version
from cityscape.balance.gifts import Gifted
from cityscape.balance.playable import playable
from cityscape.balance.practice.telling import wait_for
from cityscape.balance.practice.training import Course, Training
from cityscape.balance.workers import Cancelled, Workers, never
from cityscape.bots.expert import shelf
from cityscape.bots.expert.bot import NETS
from cityscape.engine.game import Cityscape
from cityscape.errors import CityscapeError
from cityscape.folder import make_folder, user_path

CACHE_VARIABLE = "CITYSCAPE_CACHE"

_ROUND = 75
# Each net's games of practice, for a study of at least so many games.
_BY_SIZE = {1000: 10 * _ROUND, 400: 7 * _ROUND, 100: 3 * _ROUND, 0: _ROUND}
MOST = max(_BY_SIZE.values())
_RATES = (0.8, 0.3)
_MEMORY = 30_000
_SPANS = 10  # A net is smoothed over about the last quarter of its steps.
_MOST_FILES = 300


def games_for(game: Cityscape, study: int) -> int:
    """How much each net practises for a study of that many games: not at all if its nets ship."""
    shipped = shelf.nearest(game)[1] and not isinstance(game, Gifted)
    return 0 if shipped else practice_for(study)


def practice_for(study: int) -> int:
    """The same, on rules that are new to the nets."""
    return next(it for least, it in _BY_SIZE.items() if study >= least)


def _any_line_up(game: Cityscape) -> Cityscape:
    """What is learnt from all the Cities serves every line-up of the same size."""
    if isinstance(game, Gifted):
        return game
    with suppress(CityscapeError):
        dealt = Cityscape(game.rules, None, game.seats(), forbid=game.forbid)
        if shelf.facts_of(dealt) == shelf.facts_of(game):
            return dealt
    return game


class Practice:
    """Each of ``count`` nets starts from a shipped one, and plays ``each`` games against itself.

    ``nets`` is empty until all is ``done`` of its ``games``. It can be stopped and taken up again.
    """

    def __init__(
        self, game: Cityscape, each: int, seed: int = 0, count: int = NETS, start: str = ""
    ) -> None:
        """``start`` names the shipped nets to start from, in place of the nearest."""
        self._game, self._seed = _any_line_up(game) if each else game, seed
        self.start = shelf.shipped(start or shelf.nearest(game)[0])[: count if each else NETS]
        self.games, self.done = each * count, 0
        self.nets = () if each else self.start
        self._course = Course(each // _ROUND, _ROUND, _RATES, _MEMORY, 1 + each // _SPANS)
        self._training: Training | None = None
        self.recall(self._file())

    @cached_property
    def topic(self) -> str:
        """The same for practices that would give the same nets."""
        played, starts = playable(self._game).describe(self._game), [it.digest for it in self.start]
        return json.dumps([played, self._game.team_sizes, starts, self.games, self._seed])

    def _file(self) -> Path | None:
        """There is no telling what the user's code reads, so what it taught is never kept."""
        if not self.games or playable(self._game).has_own_code():
            return None
        name = hashlib.sha256((self.topic + version.running()).encode()).hexdigest()
        cache = os.environ.get(CACHE_VARIABLE) or user_cache_path("cityscape")
        return user_path(cache) / "practice" / f"{name[:24]}.npz"

    def recall(self, path: Path | None) -> None:
        """Take the nets in a file, if it is there and whole. Any can be learnt again."""
        if path is not None and not self.nets:
            with suppress(CityscapeError):
                self.nets, self.done = shelf.load(path), self.games

    def batches(self, workers: Workers, cancelled: Cancelled = never) -> Generator[int]:
        """Practise what is left, and yield ``done`` as it grows."""
        self.recall(path := None if self.nets else self._file())
        if self.nets:
            return
        if self._training is None:
            self._training = Training([self._game], self.start, self._course, self._seed)
        training = self._training
        with closing(training.batches(workers, cancelled)) as playing:
            for self.done in playing:
                if self.done == self.games:
                    self.nets, self._training = training.nets, None
                    _keep(path, self.nets)
                yield self.done

    def finish(self, workers: Workers | None = None) -> shelf.Nets:
        with closing(self.batches(workers or Workers())) as batches:
            wait_for(batches, lambda: (self.done, self.games))
        return self.nets

    def __repr__(self) -> str:
        return f"<Practice: {self.done:,} of {self.games:,} games>"


def _keep(path: Path | None, nets: shelf.Nets) -> None:
    """Where it cannot be kept, it is practised again the next time."""
    with suppress(CityscapeError, OSError):
        if path is not None:
            kept = sorted(make_folder(path.parent).glob("*.npz"), key=lambda it: it.stat().st_mtime)
            shelf.save(path, nets)
            for old in kept[:-_MOST_FILES]:
                old.unlink()
