"""Counting decks, and dealing one a pick at a time."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from cityscape.games.battleground_tactics.settings import Settings


@lru_cache(maxsize=4096)
def _ways(classes: tuple[tuple[int, float], ...], cards: int) -> float:
    """The ways to pick some cards, given each class's room and the weight of one of its cards."""
    if not classes:
        return float(cards == 0)
    (room, weight), rest = classes[0], classes[1:]
    return sum(weight**n * _ways(rest, cards - n) for n in range(min(room, cards) + 1))


def count(settings: Settings) -> int:
    return round(_ways(((settings.copies, 1.0),) * len(settings.units), settings.deck_size))


def next_odds(settings: Settings, deck: Sequence[str], weights: Mapping[str, float]) -> list[float]:
    """The odds of picking each of these classes next, if a deck is dealt in the classes' order.

    With equal weights, every deck is then as likely as any other.
    """
    order = list(settings.units)
    start, left = max(map(order.index, deck), default=0), settings.deck_size - len(deck)
    names = [name for name in order[start:] if name in weights]
    classes = tuple((settings.copies - deck.count(name), weights[name]) for name in names)
    odds = {
        name: weight * _ways(((room - 1, weight), *classes[at + 1 :]), left - 1)
        for at, (name, (room, weight)) in enumerate(zip(names, classes, strict=True))
    }
    return [odds.get(name, 0.0) for name in weights]
