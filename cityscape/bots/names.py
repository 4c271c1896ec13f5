"""Bots by name."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from cityscape.bots import style
from cityscape.bots.expert.bot import EXPERT, LEVELS, Expert
from cityscape.bots.guide import CityscapeGuide
from cityscape.bots.heuristic import HeuristicBot
from cityscape.bots.novice import NoviceBot
from cityscape.bots.random_bot import RandomBot
from cityscape.bots.search import SearchBot
from cityscape.names import look_up
from cityscape.play.protocol import Bot

Makers = Mapping[str, Callable[[], Bot]]

# Steps for each action that it weighs.
ROLLOUT_BUDGET = 5000

# Those that take seconds for a game.
SLOW_BOTS = ("search", "rollout")

STYLES = ("aggressive", "defensive", "push", "farmer", "support")

_WEAKER = {
    **dict.fromkeys(("search", EXPERT, "regular"), "newcomer"),
    **dict.fromkeys(("rollout", "heuristic"), "novice"),
}

BOTS: dict[str, Callable[[], Bot]] = {
    EXPERT: Expert,
    "heuristic": HeuristicBot,
    **{level: partial(Expert, level) for level in LEVELS if level != EXPERT},
    "rollout": lambda: SearchBot(ROLLOUT_BUDGET, CityscapeGuide()),
    "novice": NoviceBot,
    "random": RandomBot,
    "aggressive": lambda: HeuristicBot(style.aggressive()),
    "defensive": lambda: HeuristicBot(style.defensive()),
    "push": lambda: HeuristicBot(style.push()),
    "farmer": lambda: HeuristicBot(style.farmer()),
    "support": lambda: HeuristicBot(style.support()),
}


def bots_of(game: object) -> Makers:
    """A design names its own bots. Cityscape's are here, since its engine knows of none."""
    return game.bots() if hasattr(game, "bots") else BOTS


def usual_bot(rules: object) -> str:
    """The one that plays a study of a ruleset or a design, unless another is named."""
    return EXPERT if bots_of(rules) is BOTS else "heuristic"


def weaker_bot(bots: Sequence[str | Bot], rules: object) -> str | None:
    """The one that shows whether a verdict of these bots holds for weaker players, if any does."""
    weaker = _WEAKER if bots_of(rules) is BOTS else {"search": "heuristic"}
    alike = isinstance(bots[0], str) and all(it == bots[0] for it in bots)
    return weaker.get(str(bots[0])) if alike else None


def make_bot(bot: str | Bot, known: Makers = BOTS) -> Bot:
    """The shipped bot of that name. A bot of your own is returned as it is."""
    return bot if isinstance(bot, Bot) else look_up("bot", bot, known)()


def bot_name(bot: str | Bot, known: Makers = BOTS) -> str:
    """Its proper name, however it was typed."""
    return label(bot if isinstance(bot, Bot) else look_up("bot", bot, {it: it for it in known}))


def label(bot: str | Bot) -> str:
    if isinstance(bot, Expert):
        return bot.label
    return type(bot).__name__ if isinstance(bot, Bot) else bot
