"""The dice of one battle, rolled one at a time."""

from __future__ import annotations

from typing import NamedTuple

from cityscape.games.city_battle.cards import Attack
from cityscape.games.city_battle.settings import Settings

FACES = range(1, 7)
ATTACK, REROLL, DEFENCE = "attack", "reroll", "defence"


class Hand(NamedTuple):
    """One side's dice. ``defence`` has the rolls that were made against its hits."""

    seat: int
    attack: Attack
    rolled: tuple[int, ...] = ()
    rerolled: tuple[int, ...] = ()
    defence: tuple[int, ...] = ()
    applied: int = 0

    def hits(self, rules: Settings) -> int:
        return sum(face >= rules.hit_on for face in self.rolled + self.rerolled)

    def damage(self, rules: Settings) -> int:
        """What has passed the defence, and is not yet applied."""
        return sum(face < rules.block_on for face in self.defence) - self.applied

    def attack_due(self) -> str:
        if len(self.rolled) < self.attack.dice:
            return ATTACK
        low = sum(face <= self.attack.reroll for face in self.rolled)
        return REROLL if len(self.rerolled) < low else ""

    def showing(self, die: str, face: int) -> Hand:
        if die == ATTACK:
            return self._replace(rolled=(*self.rolled, face))
        if die == REROLL:
            return self._replace(rerolled=(*self.rerolled, face))
        return self._replace(defence=(*self.defence, face))


class Battle(NamedTuple):
    """Every side's dice are counted before any unit falls, which makes the steps simultaneous."""

    location: str
    hands: tuple[Hand, ...]

    def next_die(self, rules: Settings) -> tuple[int, str] | None:
        """Whose die is rolled next, and in which step."""
        for hand in self.hands:
            if die := hand.attack_due():
                return hand.seat, die
        for hand in self.hands:
            if len(hand.defence) < hand.hits(rules):
                return hand.seat, DEFENCE
        return None

    def hand(self, seat: int) -> Hand:
        return next(hand for hand in self.hands if hand.seat == seat)

    def having(self, new: Hand) -> Battle:
        return Battle(self.location, tuple(new if it.seat == new.seat else it for it in self.hands))
