"""The order of upgrades that is worth most on the way to a target die."""

from fractions import Fraction
from functools import cache

from cityscape.die.assumptions import Assumptions
from cityscape.die.city_die import Die
from cityscape.die.odds import Odds
from cityscape.die.plans import BuildOrder, Upgrade
from cityscape.rules.cube import SIDES


def build_order(start: Die, target: Die, assumed: Assumptions) -> BuildOrder:
    @cache
    def built(waiting: frozenset[int]) -> tuple[Die, Fraction]:
        die = Die((start[n] if n in waiting else target[n] for n in SIDES), target.rules)
        return die, Odds(die, assumed).value

    @cache
    def best_from(waiting: frozenset[int]) -> tuple[Upgrade, ...]:
        orders = []
        for side in sorted(waiting):
            die, value = built(waiting - {side})
            step = Upgrade(die, side, target[side].face, value, value - built(waiting)[1])
            orders.append((step, *best_from(waiting - {side})))
        return max(orders, key=lambda steps: sum(step.value for step in steps), default=())

    steps = best_from(frozenset(n for n in SIDES if start[n] != target[n]))
    return BuildOrder(start, assumed, steps)
