"""Seeded questions for the best-die search, with invented faces of every shape."""

from math import comb

from cityscape import Die, Ruleset
from cityscape.die import YIELDS
from cityscape.rules.cards import Side
from cityscape.rules.cube import SIDES, rotations

ARROWS = ["", "(→)", "(↓) or (→)", "(←) or (→)", "(←) or (↓) or (→)", "(←) or (↓) or (→) or (↑)"]
WEIGHTS = [0, 0, 0, 1, 1, 2, 3, -1, -1, -2, "1/2", "-1/3", "0.37"]


def card_text(rng, twice=0.25, again=0.15):
    n = rng.randint(1, 6)
    effects = [f"Range 1-3, {n} Damage", f"+{n} Armor", f"Charge {n}", f"Move {n}"]
    parts = rng.sample(effects, rng.randint(1, 2))
    if rng.random() < again:
        parts.append(rng.choice(["", "Spend 1: ", "Spend 3: "]) + "Roll again")
    elif rng.random() < 0.3:
        parts[0] = f"Spend {rng.randint(1, 3)}: {parts[0]}"
    parts.append(rng.choice(ARROWS))
    if rng.random() < twice:
        parts.append(f"This side may be resolved {rng.choice([2, 2, 3])} times per turn")
    return ", ".join(filter(None, parts))


def invented_rules(rng, count, **chances):
    rules = Ruleset.load()
    for number in range(count):
        rules = rules.with_face(f"Trial {number}", card_text(rng, **chances))
    return rules


def random_die(rng, rules, faces):
    chosen = [rng.choice(faces) for _ in SIDES]
    if rng.random() < 0.4:
        chosen = chosen[:3] + chosen[2::-1]
    sides = zip(SIDES, chosen, strict=True)
    return Die([Side(face, rng.choice(rotations(face.arrows, n))) for n, face in sides], rules)


def random_weights(rng):
    return {kind: rng.choice(WEIGHTS) for kind in YIELDS}


def small_case(rng, rules, most_dice):
    """A start, upgrades, weights, supply, top and faces that give at most ``most_dice`` dice."""
    everything = list(rules.faces.values())
    upgrades = rng.randint(0, 6)
    while True:
        faces = rng.sample(everything, rng.randint(1, 8))
        options = sum(len(rotations(face.arrows, 1)) for face in faces)
        if sum(comb(6, k) * options**k for k in range(upgrades + 1)) <= most_dice:
            break
    start = random_die(rng, rules, faces + rng.sample(everything, 2))
    supply, top = rng.choice([0, 1, 1, 2, 2, 3, 6]), rng.choice([1, 5, 40, 200])
    return start, upgrades, random_weights(rng), supply, top, faces
