"""The order of upgrades that is worth most on the way to a target die."""

from fractions import Fraction
from functools import cache

from cityscape.die.assumptions import Assumptions, Weights, read_weights
from cityscape.die.city_die import Die
from cityscape.die.plans import BuildOrder, Upgrade
from cityscape.rules.cube import SIDES


def build_order(start: Die, target: Die, weights: Weights | None) -> BuildOrder:
    @cache
    def built(waiting: frozenset[int]) -> tuple[Die, Fraction]:
        die = Die((start[n] if n in waiting else target[n] for n in SIDES), target.rules)
        return die, die.odds("best", weights).value

    @cache
    def best_from(waiting: frozenset[int]) -> tuple[Upgrade, ...]:
        orders = []
        for side in sorted(waiting):
            die, value = built(waiting - {side})
            step = Upgrade(die, side, target[side].face, value, value - built(waiting)[1])
            orders.append((step, *best_from(waiting - {side})))
        return max(orders, key=lambda steps: sum(step.value for step in steps), default=())

    weights_text = Assumptions(weights=read_weights(weights)).weights_text
    steps = best_from(frozenset(n for n in SIDES if start[n] != target[n]))
    return BuildOrder(start, weights_text, steps)
