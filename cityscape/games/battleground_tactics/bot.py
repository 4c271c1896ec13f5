"""The bots. They place alike, and differ in the decks that they build."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence

from cityscape.errors import CityscapeError
from cityscape.games.battleground_tactics import decks
from cityscape.games.battleground_tactics.pieces import Move
from cityscape.games.battleground_tactics.settings import Settings, Unit
from cityscape.games.battleground_tactics.state import Battleground
from cityscape.games.battleground_tactics.tactics import Tactics
from cityscape.games.players import MoveBot
from cityscape.names import look_up, quote
from cityscape.play.luck import Rng

# A placement that can be foreseen can be beaten, so each rating gets up to this much by chance.
_BLUFF = 0.8
_UNITS_FIRST = 100
_JOBS = {"defuse": 2, "repair": 1}


class Commander(MoveBot[Battleground]):
    """Deals itself a deck that leans to damage, and aims where the enemy is likeliest to stand."""

    def ratings(self, view: Battleground, moves: Sequence[Move], rng: Rng) -> list[float]:
        if not view.round:
            deck = view.sides[view.to_move].unseen
            return self._picks(view.design.settings, deck, [move.name for move in moves], rng)
        if view.waiting:
            return [_JOBS.get(move.verb, 0) for move in moves]
        tactics, ratings = Tactics(view), []
        for move in moves:
            if move.verb == "unit":
                worth = tactics.unit(move) + _BLUFF * rng.random()
                ratings.append(worth + _UNITS_FIRST * (worth > 0))
            elif move.verb == "item":
                worth = tactics.item(move) + _BLUFF * rng.random() / 3
                ratings.append(worth - _UNITS_FIRST * (worth <= 0))
            else:
                ratings.append(0)
        return ratings

    def _liking(self, unit: Unit) -> float:
        return 0.5 + unit.damage

    def _picks(
        self, settings: Settings, deck: Sequence[str], names: list[str], rng: Rng
    ) -> list[float]:
        liking = {name: self._liking(settings.units[name]) for name in names}
        # Of these races, each is won in proportion to its odds.
        return [
            it / -math.log(rng.random() or 0.5) for it in decks.next_odds(settings, deck, liking)
        ]


class AnyDeck(Commander):
    """Deals itself any of the legal decks, each as likely as the next."""

    def _liking(self, unit: Unit) -> float:
        return 1


class DeckBot(Commander):
    """Builds the deck that it is given, as in ``DeckBot({"Sniper": 3, ...}, "snipers")``.

    The bot holds the deck, and the settings do not, so its opponent has no way to read it.
    """

    def __init__(self, deck: Mapping[str, int], label: str = "") -> None:
        if not isinstance(deck, Mapping) or not all(
            isinstance(it, int) and it >= 0 for it in deck.values()
        ):
            raise CityscapeError(f"A deck is a dict of classes and counts, not {quote(deck)}.")
        self.deck = {str(unit): count for unit, count in deck.items() if count}
        self.label = str(label) or ", ".join(f"{count} {unit}" for unit, count in self.deck.items())

    def _picks(
        self, settings: Settings, deck: Sequence[str], names: list[str], rng: Rng
    ) -> list[float]:
        classes = {name: name for name in settings.units}
        wanted = {look_up("class", unit, classes): count for unit, count in self.deck.items()}
        if sum(wanted.values()) != settings.deck_size or max(wanted.values()) > settings.copies:
            raise CityscapeError(
                f"A deck has {settings.deck_size} units, at most {settings.copies} of a class. "
                f"Change the counts of {self!r}."
            )
        return [wanted.get(name, 0) - deck.count(name) for name in names]

    def __repr__(self) -> str:
        return f"DeckBot({self.deck!r}, {self.label!r})"
