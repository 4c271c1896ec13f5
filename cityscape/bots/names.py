"""Bots by name."""

from collections.abc import Callable

from cityscape.bots.heuristic import HeuristicBot
from cityscape.bots.random_bot import RandomBot
from cityscape.names import look_up
from cityscape.play.protocol import Bot

BOTS: dict[str, Callable[[], Bot]] = {"heuristic": HeuristicBot, "random": RandomBot}


def make_bot(bot: str | Bot) -> Bot:
    """The shipped bot of that name. A bot of your own is returned as it is."""
    return bot if isinstance(bot, Bot) else look_up("bot", bot, BOTS)()


def bot_name(bot: str | Bot) -> str:
    if isinstance(bot, Bot):
        return type(bot).__name__
    return look_up("bot", bot, {name: name for name in BOTS})
