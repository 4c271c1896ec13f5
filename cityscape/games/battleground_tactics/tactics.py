"""What a placement is worth, in points of damage, against a guess at where the enemy stands."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cityscape.games.battleground_tactics.pieces import Move, Target, units_of
from cityscape.games.battleground_tactics.settings import Unit

if TYPE_CHECKING:
    from cityscape.games.battleground_tactics.state import Battleground

_STUN = 1.5
_KILL = 1.0
_SHELTER = 0.5
_DEFUSAL = 1.5
# How much likelier the enemy is to stand under a Cover, and on a Mine.
_COVERED, _MINED = 1.6, 0.15


class Tactics:
    """One look at the table by the seat that is placing."""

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
