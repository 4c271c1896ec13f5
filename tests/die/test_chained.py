"""The odds of faces that depend on the chain, against every turn that the engine plays."""

import random
from collections import Counter
from fractions import Fraction
from functools import cache

import pytest
from support.best_die_cases import random_die
from support.table import Table, pips, rules

from cityscape import Die
from cityscape.engine.turn import ORDERS
from cityscape.table import actions, generator

FACES = {
    "Amplifier": "The next side you resolve this turn has +2 Damage, (→)",
    "Mirror": "Resolve the opposite side of your City die",
    "Battery": "+1 Armor for each adjacent side that has an arrow",
    "Finale": "Range 1-3, 1 Damage for each side resolved this turn",
    "Doomsday": "Once per game: Range 1-5, 8 Damage",
    "Jab": "Range 1-2, 1 Damage, (←) or (→)",
    "Volley": "Spend 2: Range 2-3, 3 Damage, (↓) or (→)",
    "Plate": "+2 Armor, (→)",
    "Bash": "Range 1-3, Damage equal to your Armor, (→)",
    "Subsidy": "The next side you resolve costs 2 less, (←) or (→)",
    "Echo": "Resolve the next side twice, (→)",
    "Fury": "Your attacks deal +1 Damage this turn, (→)",
    "Scope": "Your attacks have +1 Range this turn, (→)",
    "Double": "Double the Damage of your next side, (→)",
    "Switch": "Spend 1: Resolve any side adjacent to this one",
    "Encore": "Resolve the previous side again, (→)",
    "Mimic": "Copy the opposite side without paying its cost, (→)",
    "Rally": "Refresh all used sides, (→)",
    "Opener": "If this is the first side resolved this turn, Range 1-4, 3 Damage, (→)",
    "Relay": "Range 1-3, 1 Damage. If you arrived here by an arrow, deal 3 instead, (→)",
    "Brake": "+1 Armor. If you have 3 or more Armor, end the chain, (→)",
    "Leech": "Range 1-2, 2 Damage. If this dealt Damage, gain that much Armor, (→)",
    "Snipe": "Once per turn: Range 1-4, 2 Damage, (→)",
    "Loop": "Spend 1: Roll again",
    "Dynamo": "Whenever you follow an arrow this turn, +1 Armor, (→)",
    "Mark": "Range 1-3, Target takes 1 more Damage from attacks this turn, (→)",
}


@cache
def ruleset(**settings):
    if settings:
        return ruleset().change(**settings)
    found = rules()
    for name, text in FACES.items():
        found = found.with_face(name, text)
    return found


class Engine:
    """Plays a turn with all paid for and nothing declined but a second roll again."""

    def __init__(self, die, distance, armor=0):
        table = Table("Red E3", f"Blue E{3 + distance}", ruleset=die.rules).fit("Red", str(die))
        table["Blue"].armor = armor
        self.start = table.phases("council").state

    def ways(self, state, again):
        legal = state.legal_actions()
        verbs = [actions.verb_of(it) for it in legal]
        if state.job().task is ORDERS:
            return [it for it, verb in zip(legal, verbs, strict=True) if verb == actions.RESOLVE]
        task = state.job().task
        if again and getattr(task, "then", None) and task.then.profile.rolls_again:
            return legal[-1:]
        forks = actions.ROLL in verbs or "side" in state.describe(legal[0])
        return legal if forks else legal[:1]

    def turns(self, pick=None, state=None, again=False):
        """The chance of each chain with its Damage, Armor and Spend. ``pick`` ranks a fork."""
        state = state or self.start
        ways = []
        for action in self.ways(state, again):
            after = state.clone()
            red, blue = after.position.cities
            red.dice = blue.dice = pips("[6]" * 6)
            armor, shield, before = red.armor, blue.armor, red.chain
            rolls_again = state.describe(action).endswith("refresh the City die")
            after.apply(action)
            side = (red.resolved_sides()[-1],) * (red.chain != before) if red.chain else ()
            damage = 36 - generator.total(blue.dice) + shield - blue.armor
            gave = damage, red.armor - armor, 36 - generator.total(red.dice)
            found = Counter()
            for (chain, *rest), p in self.turns(pick, after, again or rolls_again).items():
                found[(side + chain, *map(sum, zip(gave, rest, strict=True)))] += p
            ways.append(found)
        if not ways:
            return {((), 0, 0, 0): Fraction(1)}
        if pick and len(ways) > 1 and actions.verb_of(action) != actions.ROLL:
            means = [sum(pick(turn) * p for turn, p in it.items()) for it in ways]
            ways = [it for it, mean in zip(ways, means, strict=True) if mean == max(means)]
        found = Counter()
        for way in ways:
            found.update({turn: p / len(ways) for turn, p in way.items()})
        return found


PICKS = {"uniform": None, "longest": lambda turn: len(turn[0]), "best": lambda turn: turn[1]}


def spread(turns, place):
    found = Counter()
    for turn, chance in turns.items():
        found[turn[place]] += chance
    return found


def check(die, distance, policy, armor=0):
    turns = Engine(die, distance, armor).turns(PICKS[policy])
    odds = die.odds(policy, distance=distance, assume={"target's Armor": armor})
    assert dict(odds.chains) == spread(turns, 0)
    for place, kind in enumerate(("damage", "armor", "spend"), 1):
        assert dict(odds.totals[kind]) == spread(turns, place), kind
    assert odds.value == odds.totals["damage"].mean
    assert odds.length.mean == sum(len(turn[0]) * p for turn, p in turns.items())
    for side, chance in odds.sides.items():
        assert chance == sum(p for turn, p in turns.items() if side in turn[0])


def dice(seed):
    rng = random.Random(seed)
    chosen = ruleset(arrow_after_skip=False) if seed % 4 == 3 else ruleset()
    die = random_die(rng, chosen, [chosen.face(name) for name in rng.sample(list(FACES), 8)])
    return die, rng.randint(1, 4), list(PICKS)[seed % 3], rng.choice([0, 0, 2])


@pytest.mark.parametrize("policy", PICKS)
def test_the_chain_faces_of_an_expansion_have_the_engines_odds(policy):
    text = "Amplifier>2 | Jab>3,4 | Mirror | Finale | Doomsday | Battery"
    check(Die.parse(text, ruleset()), 2, policy)


@pytest.mark.parametrize("seed", range(24))
def test_random_dice_of_chain_faces_have_the_engines_odds(seed):
    check(*dice(seed))
