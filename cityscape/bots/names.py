"""Bots by name."""

from collections.abc import Callable

from cityscape.bots import styles
from cityscape.bots.guide import CityscapeGuide
from cityscape.bots.heuristic import HeuristicBot
from cityscape.bots.novice import NoviceBot
from cityscape.bots.random_bot import RandomBot
from cityscape.bots.search import SearchBot
from cityscape.names import look_up
from cityscape.play.protocol import Bot

# Steps for each action that it weighs.
SEARCH_BUDGET = 5000

# Those that take seconds for a game.
SLOW_BOTS = ("search",)

STYLES = ("aggressive", "defensive", "push", "farmer", "support")

BOTS: dict[str, Callable[[], Bot]] = {
    "heuristic": HeuristicBot,
    "search": lambda: SearchBot(SEARCH_BUDGET, CityscapeGuide()),
    "novice": NoviceBot,
    "random": RandomBot,
    "aggressive": lambda: HeuristicBot(styles.aggressive()),
    "defensive": lambda: HeuristicBot(styles.defensive()),
    "push": lambda: HeuristicBot(styles.push()),
    "farmer": lambda: HeuristicBot(styles.farmer()),
    "support": lambda: HeuristicBot(styles.support()),
}


def make_bot(bot: str | Bot) -> Bot:
    """The shipped bot of that name. A bot of your own is returned as it is."""
    return bot if isinstance(bot, Bot) else look_up("bot", bot, BOTS)()


def bot_name(bot: str | Bot) -> str:
    if isinstance(bot, Bot):
        return type(bot).__name__
    return look_up("bot", bot, {name: name for name in BOTS})
