"""Fingerprints that tell whether stored results still describe the game and the bots.

A user's results are tied to the code that made them. The shipped ones are tied to behaviour alone:
a few games on fixed seeds are played afresh. So a comment or a faster engine keeps the book
current, and a changed rule, bot or statistic does not.
"""

import hashlib
import json
from dataclasses import replace
from functools import cache
from typing import cast

from cityscape import version
from cityscape.balance.plan import Plan, describe
from cityscape.balance.practice.practice import Practice
from cityscape.balance.studies.study import Setup, Study
from cityscape.book.tables_file import to_data
from cityscape.bots.expert.bot import CARE, EFFORT, LEVELS, SEARCH, Expert
from cityscape.bots.names import BOTS, SLOW_BOTS, bots_of
from cityscape.engine.game import Cityscape
from cityscape.play.loop import ask, roll
from cityscape.play.luck import Luck
from cityscape.play.protocol import CHANCE, OVER, Bot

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


def _choices(bot: Bot, slow: bool, game: Cityscape, number: int) -> list[str]:
    """A bot's choices in one game. Of a slow bot, just its first few after the set-up."""
    luck = Luck(0, number)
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
def bots_mark(learnt: bool = False, search: bool = False) -> str:
    """The shipped bots that learn, or the others: their numbers, and how they play the rulebook.

    The expert's ``search`` counts only for a study that it plays.
    """
    game, bots = Cityscape(), []
    for name in sorted(it for it in BOTS if (it in LEVELS) == learnt and (search or it != SEARCH)):
        bot, slow = BOTS[name](), name in SLOW_BOTS
        numbers = (LEVELS[name], EFFORT if slow else CARE) if learnt else _weights(bot)
        if isinstance(bot, Expert):
            bot = bot.player(game, Practice(game, 0).nets)
        # The levels differ only in their numbers, so one game each makes several of one bot.
        games = range(1 if slow or learnt else _GAMES)
        bots.append((name, numbers, [_choices(bot, slow, game, it) for it in games]))
    return _digest(*bots)


def _with_new_cards(plan: Plan) -> list[list[str]]:
    """The rulebook's games do not show how the expert plays cards that the glossary cannot say."""
    game = cast(Cityscape, plan.game)
    if not game.table_rules.lively:
        return []
    bot = Expert().player(game, Practice(plan.lessons, 0).nets)
    return [_choices(bot, False, game, it) for it in range(_GAMES // 2)]


def _is_quick(bot: str | Bot) -> bool:
    return not isinstance(bot, Expert) and bot not in (*SLOW_BOTS, *LEVELS)


def with_stand_ins(setup: Setup) -> tuple[str | Bot, ...]:
    """Each bot that is slow, or may have to practise, gives way to a quick one that is not there.

    Bots that differ get different ones while those last, since a study may need them to differ.
    """
    known = dict.fromkeys(["heuristic", "random", *bots_of(setup.rules)])
    spare = (it for it in known if _is_quick(it) and it not in setup.bots)
    seated = {
        it: it if _is_quick(it) else next(spare, "random") for it in dict.fromkeys(setup.bots)
    }
    return tuple(seated[it] for it in setup.bots)


def behaviour_mark(study: Study) -> str:
    """What a study plays, and the tables that its first games give between quick bots."""
    quick = replace(study._setup, bots=with_stand_ins(study._setup))
    probe = study._again(replace(quick, jobs=1, cluster=None, folder=None), _GAMES)
    plans = {label: describe(run.plan) for label, run in study._every_run.items()}
    taught = [run.plan for run in study.runs.values() if run.plan.learns]
    learnt: list[object] = [bots_mark(True, any(it.slow for it in taught))] if taught else []
    learnt += [choices for it in taught for choices in _with_new_cards(it)]
    size = study.games, study._setup.until, study._weaker_games
    return _digest(size, plans, to_data(probe.play().tables()), bots_mark(), *learnt)


def code_mark(behaviour: str) -> str:
    """A study's ``behaviour_mark``, with the very code that is running."""
    return _digest(behaviour, version.running())
