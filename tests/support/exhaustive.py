"""A plain exhaustive search for the best dice, which shares only ``Die.odds`` with the real one."""

from collections import Counter
from itertools import combinations, permutations, product

from cityscape import Die
from cityscape.die import YIELDS, yields
from cityscape.die.assumptions import read_weights
from cityscape.rules.cards import Side
from cityscape.rules.cube import SIDES, rotations

SYMMETRIES = [
    dict(zip(SIDES, order, strict=True))
    for order in permutations(SIDES)
    if all(order[n] + order[5 - n] == 7 for n in range(3))
]


def image(sides, to):
    placed = {
        to[n]: Side(side.face, tuple(sorted(to[t] for t in side.towards)))
        for n, side in zip(SIDES, sides, strict=True)
    }
    return tuple(placed[n] for n in SIDES)


def every_die(start, upgrades, supply, faces):
    """Each die within reach, with what was bought for each upgraded side."""
    unique = {face for card in start.rules.cities.values() for face in card.unique_faces}
    most_unique = 0 if any(side.face in unique for side in start) else 1
    options = {
        n: [
            Side(face, way)
            for face in faces
            for way in rotations(face.arrows, n)
            if Side(face, way) != start[n]
        ]
        for n in SIDES
    }
    for count in range(upgrades + 1):
        for numbers in combinations(SIDES, count):
            for sides in product(*(options[n] for n in numbers)):
                copies = Counter(side.face for side in sides)
                if sum(copies[face] for face in unique & copies.keys()) > most_unique:
                    continue
                if all(copies[face] <= supply for face in copies.keys() - unique):
                    new = dict(zip(numbers, sides, strict=True))
                    yield Die([new.get(n, start[n]) for n in SIDES], start.rules), new


def exhaustive(start, upgrades, weights, supply, top, faces, policy="best", **assumed):
    """The best dice as (die, value, upgrades), in the manual's order of ties."""

    def worth(face):
        amounts = yields(face, weights=weights, express=False, distance=assumed.get("distance"))
        return sum(w * amounts[kind] for kind, w in zip(YIELDS, read_weights(weights), strict=True))

    rank = {face: n for n, face in enumerate(sorted(faces, key=worth, reverse=True))}
    found = []
    for die, new in every_die(start, upgrades, supply, faces):
        ranks = [rank[new[n].face] if n in new else len(rank) for n in SIDES]
        arrows = [side.towards[::-1] for side in die]
        loss = -die.odds(policy, weights, **assumed).value
        found.append((loss, len(new), sorted(ranks), ranks, arrows, die))
    found.sort(key=lambda row: row[:-1])
    keeping = [to for to in SYMMETRIES if image(start, to) == start.sides]
    best, seen = [], set()
    for loss, count, *_, die in found:
        if len(best) < top and die.sides not in seen:
            seen.update(image(die, to) for to in keeping)
            best.append((die, -loss, count))
    return best
