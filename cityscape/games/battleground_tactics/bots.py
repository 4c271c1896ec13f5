"""The bots. They place alike, and differ in the decks that they build."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence

from cityscape.errors import CityscapeError
from cityscape.games.battleground_tactics import decks
from cityscape.games.battleground_tactics.pieces import Move, Target, units_of
from cityscape.games.battleground_tactics.settings import Settings, Unit
from cityscape.games.battleground_tactics.state import Battleground
from cityscape.games.players import MoveBot
from cityscape.names import one_of, quote
from cityscape.play.luck import Rng

# A placement that can be foreseen can be beaten, so each rating gets up to this much by chance.
_BLUFF = 0.8
_UNITS_FIRST = 100
_JOBS = {"defuse": 2, "repair": 1}

_STUN = 1.5
_KILL = 1.0
_SHELTER = 0.5
_DEFUSAL = 1.5
# How much likelier the enemy is to stand under a Cover, and on a Mine.
_COVERED, _MINED = 1.6, 0.15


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
        wanted = {one_of("class", unit, settings.units): n for unit, n in self.deck.items()}
        if sum(wanted.values()) != settings.deck_size or max(wanted.values()) > settings.copies:
            raise CityscapeError(
                f"A deck has {settings.deck_size} units, at most {settings.copies} of a class. "
                f"Change the counts of {self!r}."
            )
        return [wanted.get(name, 0) - deck.count(name) for name in names]

    def __repr__(self) -> str:
        return f"DeckBot({self.deck!r}, {self.label!r})"


class Tactics:
    """What a placement is worth, in points of damage, given where the enemy may stand."""

    def __init__(self, view: Battleground) -> None:
        self._settings, self._aims = view.design.settings, view.design.placing.aims
        self._own, self._enemy = view.sides[view.to_move], view.sides[1 - view.to_move]
        self._placed = units_of(self._own.plan)
        self._stunned = dict(self._enemy.stunned)
        self._chance = self._whereabouts()
        units = self._settings.units
        self._in_the_way = {
            target.zone: units[move.name].damage
            for move in self._placed.values()
            for target in self._reach(move)
            if not target.enemy
        }
        nursing = any(units[name].heals for name in self._own.alive())
        self._nursing = nursing and not self._placed

    def _reach(self, move: Move) -> tuple[Target, ...]:
        return self._aims[move.name][move.zone][move.facing]

    def _whereabouts(self) -> list[float]:
        """The chance of an enemy unit in each zone."""
        enemy, stunned = self._enemy, self._stunned
        liking = [
            (zone not in stunned) * (_COVERED if cover else 1) * (_MINED if mine else 1)
            for zone, (cover, mine) in enumerate(zip(enemy.covers, self._own.mines, strict=True))
        ]
        free = min(self._settings.most_placed, len(enemy.known) + len(enemy.unseen)) - len(stunned)
        share = free / (sum(liking) or 1)
        return [1 if zone in stunned else min(0.9, it * share) for zone, it in enumerate(liking)]

    def unit(self, move: Move) -> float:
        unit, zone = self._settings.units[move.name], move.zone
        worth = self._attack(unit, move) - 2 * self._in_the_way.get(zone, 0)
        if mine := self._enemy.mines[zone]:
            blast = self._settings.items[mine].strength
            worth += _DEFUSAL if "defuse" in unit.jobs else -blast - _KILL * (blast >= move.health)
        elif self._own.mines[zone] and "retrieve" in unit.jobs:
            worth -= _SHELTER
        if self._own.covers[zone]:
            worth += _SHELTER
        if self._nursing and unit.damage:
            # The wounded go down first, so that a Medic can join them.
            worth += 0.4 * (unit.health - move.health)
        return worth

    def _attack(self, unit: Unit, move: Move) -> float:
        worth, clear = 0.0, 1.0
        for enemy, zone in self._reach(move):
            if enemy:
                chance = self._chance[zone]
                worth += clear * chance * (self._blow(unit.damage, zone, unit.breaks))
                worth += clear * chance * _STUN * unit.stuns
                clear *= 1 - chance
            elif friend := self._placed.get(zone):
                wounds = self._settings.units[friend.name].health - friend.health
                return min(unit.heals, wounds) - 2.0 * (unit.damage + unit.stuns)
        return worth if unit.aim != "beside" else -1.0

    def _blow(self, damage: int, zone: int, breaks: str = "never") -> float:
        """What a hit on an enemy unit in that zone does. A Cover's health counts for half."""
        worth = 0.0
        if cover := self._enemy.covers[zone]:
            worth = (min(damage, cover.health) if breaks == "never" else cover.health) / 2
            if breaks != "first":
                passes = breaks == "never" and self._settings.damage_passes_cover
                damage = max(0, damage - cover.health) * passes
        if (card := self._stunned.get(zone)) and damage >= card.health:
            return worth + card.health + _KILL
        return worth + damage

    def item(self, move: Move) -> float:
        """Above 0 it is worth playing now."""
        item, zone = self._settings.items[move.name], move.zone
        if item.effect == "call":
            return 1
        if item.effect == "cover":
            return 0.3 if zone in self._placed and not self._enemy.mines[zone] else -1
        if item.effect == "mine":
            own = self._placed.get(zone)
            undone = own and "retrieve" in self._settings.units[own.name].jobs
            return -1 if undone else self._chance[zone] - 0.5
        if item.effect == "smoke":
            lane = [it for at, it in self._placed.items() if at // 2 == zone // 2]
            smoked = any(it.verb == "item" and it == move for it in self._own.plan)
            guns = any(self._settings.units[it.name].gun for it in lane)
            return -1 if guns or smoked or not lane else 0.4 * len(lane) - 0.5
        zones = (zone, zone + 1) if item.effect == "lane strike" else (zone,)
        hit = sum(self._chance[at] * self._blow(item.strength, at) for at in zones)
        # Tokens that are not placed with the first are lost.
        begun = sum(it.name == move.name for it in self._own.plan) % item.tokens
        return hit / (len(zones) * item.strength or 1) + (1 if begun else -0.6)
