"""All that a ruleset's settings change in the odds. The odds and the best die both ask here."""

from collections.abc import Iterator

from cityscape.die.assumptions import Assumptions
from cityscape.die.nominal import skips
from cityscape.rules.cards import Face
from cityscape.rules.settings import Settings

SETTINGS = ("phases", "rerolls", "arrow_after_skip")


def is_rolled(settings: Settings) -> bool:
    return "council" in settings.phases


def rerolls(settings: Settings, assumed: Assumptions) -> int:
    """The Rerolls in hand. They may all go on one roll."""
    return settings.rerolls if assumed.reroll else 0


def stops(face: Face, settings: Settings, assumed: Assumptions) -> bool:
    """Whether a face ends the chain although it has arrows."""
    return not settings.arrow_after_skip and skips(face, assumed)


def remarks(settings: Settings) -> Iterator[str]:
    """What the settings add to the assumptions, in words."""
    if not is_rolled(settings):
        yield "with no Council the die is never rolled"
    if not settings.arrow_after_skip:
        yield "a skipped clause ends the chain"
    if settings.shift_cost != "never":
        yield "nobody pays to turn the rolled die"
