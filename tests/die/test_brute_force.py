"""The odds beside a brute force that lists every turn, and shares no code with them."""

import random
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from cityscape import Die
from cityscape.die import POLICIES, ROLES, YIELDS
from cityscape.rules.cube import rotations

FACES = {
    "Open Fire": ({"offense"}, {"damage": 3}),
    "Broadside": ({"offense"}, {"damage": 5, "spend": 1}),
    "Barriers": ({"defense"}, {"armor": 3}),
    "Secondaries": ({"offense"}, {"damage": 2}),
    "Highrise": ({"defense"}, {"armor": 2}),
    "Evict": ({"push"}, {"push": 1}),
    "Raze": ({"economy", "mobility"}, {"move": 1}),
    "Support": ({"economy"}, {"charge": 2}),
    "Tracking Shot": ({"offense"}, {"damage": 3}),
    "Omni": (set(), {}),
    "Express": (set(), {}),
}
WEIGHTS = [{"damage": 1}, {"damage": 1, "spend": -1}, {"armor": Fraction(1, 3), "move": -1}]


def mix(lists):
    return [(p / len(lists), chain, got) for turns in lists for p, chain, got in turns]


def mean(turns, weights):
    return sum(p * got[kind] * weight for p, _, got in turns for kind, weight in weights.items())


def turns_from(die, side, used, express, aim):
    """(chance, chain, yields) of every way that the turn goes on from this side."""
    name, used = die[side].face.name, [*used, side]
    gain = Counter(FACES[name][1], length=1)
    if name == "Express" and express:
        gain["spend"] = 6
        ways = [turns_from(die, s, [], express - 1, aim) for s in range(1, 7)]
    else:
        left = [t for t in die[side].towards if used.count(t) < 1 + (die[t].face.name == "Omni")]
        ways = [turns_from(die, t, used, express, aim) for t in left]
        means = [mean(way, aim) if len(ways) > 1 else 0 for way in ways]
        ways = [way for way, m in zip(ways, means, strict=True) if m == max(means)]
    rest = mix(ways) or [(Fraction(1), (), Counter())]
    return [(p, (side, *chain), gain + got) for p, chain, got in rest]


def first_rolls(die, policy, weights, express):
    aim = {"uniform": {}, "longest": {"length": 1}, "best": weights}[policy]
    return [turns_from(die, side, [], express, aim) for side in range(1, 7)]


def reach(die, role, side, used, express):
    name, used = die[side].face.name, [*used, side]
    if role in FACES[name][0]:
        return Fraction(1)
    if name == "Express" and express:
        return sum(reach(die, role, s, [], express - 1) for s in range(1, 7)) / 6
    left = [t for t in die[side].towards if used.count(t) < 1 + (die[t].face.name == "Omni")]
    return max((reach(die, role, t, used, express) for t in left), default=Fraction(0))


def spread(turns, key):
    chances = Counter()
    for p, chain, got in turns:
        chances[key(chain, got)] += p
    return dict(chances)


def generated(seed):
    """A die, weights and a number of Expresses. Half the dice have Omni, and half Express."""
    rng, die = random.Random(seed), Die.parse("Sangfroid")
    names = rng.choices(list(FACES), k=6)
    names[0] = "Omni" if seed & 1 else names[0]
    names[1] = "Express" if seed & 2 else names[1]
    for side, name in zip(rng.sample(range(1, 7), 6), names, strict=True):
        die = die.upgrade(side, name, rng.choice(rotations(die.rules.face(name).arrows, side)))
    # Each Express multiplies the turns that the brute force must list.
    most = {0: 2, 1: 1}.get(names.count("Omni"), 0)
    return die, rng.choice(WEIGHTS), min(rng.choice([0, 1, 1, 2]), most)


@pytest.mark.parametrize("reroll", [False, True])
@pytest.mark.parametrize("policy", POLICIES)
def test_every_figure_agrees_with_the_brute_force(policy, reroll):
    for seed in range(36):
        die, weights, express = generated(seed)
        odds = die.odds(policy, weights, reroll, express=express)
        rolls = first_rolls(die, policy, weights, express)
        means = [mean(roll, weights) for roll in rolls]
        again = [reroll and m < sum(means) / 6 for m in means]
        turns = mix([mix(rolls) if bad else roll for bad, roll in zip(again, rolls, strict=True)])

        assert odds.chains == spread(turns, lambda chain, _: chain), odds
        assert odds.length == spread(turns, lambda chain, _: len(chain)), odds
        assert odds.value == mean(turns, weights), odds
        assert odds.sides == {s: sum(p for p, c, _ in turns if s in c) for s in range(1, 7)}, odds
        for kind in YIELDS:
            assert odds.totals[kind] == spread(turns, lambda _, got, k=kind: got[k]), odds
        for role in ROLES:
            having = {s for s in range(1, 7) if role in FACES[die[s].face.name][0]}
            best = [reach(die, role, s, [], express) for s in range(1, 7)]
            reached = sum(sum(best) / 6 if bad else p for bad, p in zip(again, best, strict=True))
            resolved = sum(p for p, chain, _ in turns if having & set(chain))
            assert odds.roles[role] == (resolved, reached / 6), odds


def totals_from(rolls, turns, reroll, weights):
    """Every run of turns. After each first roll, it tries both rerolling and not."""
    if not turns:
        return [(Fraction(1), (), Counter())]

    def then(now, later):
        sums = Counter()
        for (p, _, got), (q, _, more) in product(now, later):
            sums[frozenset((got + more).items())] += p * q
        return [(p, (), Counter(dict(got))) for got, p in sums.items()]

    later = totals_from(rolls, turns - 1, reroll, weights)
    spent = [then(mix(rolls), totals_from(rolls, turns - 1, False, weights))] if reroll else []
    return mix([max([then(r, later), *spent], key=lambda way: mean(way, weights)) for r in rolls])


@pytest.mark.parametrize("reroll", [False, True])
def test_totals_over_several_turns_agree_with_the_brute_force(reroll):
    for seed in range(8):
        die, weights, express = generated(seed)
        policy, kinds = POLICIES[seed % 3], {"damage", *weights}
        rolls = [
            [(p, (), Counter({kind: got[kind] for kind in kinds})) for p, _, got in roll]
            for roll in first_rolls(die, policy, weights, express)
        ]
        expected = spread(totals_from(rolls, 3, reroll, weights), lambda _, got: got["damage"])
        assert die.odds(policy, weights, reroll, express=express).within(3) == expected
