"""Fingerprints that tell whether stored results still describe the game and the bots.

A user's results are tied to the code that made them. The shipped ones are tied to behaviour alone:
a few games on fixed seeds are played afresh. So a comment or a faster engine keeps the book
current, and a changed rule, bot or statistic does not.
"""

import hashlib
import json
from dataclasses import replace
from functools import cache

from cityscape import version
from cityscape.balance.plan import describe
from cityscape.balance.studies.study import Study
from cityscape.book.tables_file import to_data
from cityscape.bots.names import BOTS, SLOW_BOTS
from cityscape.engine.game import Cityscape
from cityscape.play.loop import ask, roll
from cityscape.play.luck import Luck
from cityscape.play.protocol import CHANCE, OVER

_GAMES = 6
_SLOW_CHOICES = 3


def _digest(*parts: object) -> str:
    text = json.dumps(parts, ensure_ascii=True, default=str)
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _weights(value: object) -> object:
    """Every public number of a bot, and of its style, guide and policy."""
    if isinstance(value, int):
        return value
    parts = {name: getattr(value, name) for name in dir(value) if not name.startswith("_")}
    return {name: _weights(part) for name, part in parts.items() if not callable(part)}


def _choices(name: str, game: Cityscape, number: int) -> list[str]:
    """A bot's choices in one game. Of a slow bot, just its first few after the set-up."""
    bot, slow, luck = BOTS[name](), name in SLOW_BOTS, Luck(0, number)
    state, rng = game.start(luck), luck.bot(0)
    chosen: list[str] = []
    while state.actor() != OVER and not (slow and len(chosen) == _SLOW_CHOICES):
        action, *others = actions = state.legal_actions()
        if state.actor() == CHANCE:
            action = roll(state, rng)
        elif others and not (slow and state.turn() < 1):
            action = ask(bot, state, actions, rng)
            chosen.append(state.describe(action))
        state.apply(action)
    return chosen


@cache
def bots_mark() -> str:
    """The shipped bots: their weights, and how they play the rulebook, in words."""
    game, bots = Cityscape(), []
    for name, make in sorted(BOTS.items()):
        games = range(1 if name in SLOW_BOTS else _GAMES)
        bots.append((name, _weights(make()), [_choices(name, game, it) for it in games]))
    return _digest(*bots)


def behaviour_mark(study: Study) -> str:
    """What a study plays, and the tables that its first games give."""
    setup = study._setup
    stand_in = "random" if "heuristic" in setup.bots else "heuristic"
    quick = tuple(stand_in if bot in SLOW_BOTS else bot for bot in setup.bots)
    probe = study._again(replace(setup, bots=quick, jobs=1, cluster=None, folder=None), _GAMES)
    plans = {label: describe(run.plan) for label, run in study.runs.items()}
    return _digest(study.games, plans, to_data(probe.play().tables()), bots_mark())


def code_mark(behaviour: str) -> str:
    """A study's ``behaviour_mark``, with the very code that is running."""
    return _digest(behaviour, version.running())
