"""The designer's worked examples, and figures that can be derived on paper."""

from collections import Counter
from fractions import Fraction as F  # noqa: N817
from itertools import permutations, product
from math import prod

import networkx as nx
import pytest

from cityscape import Die
from cityscape.rules import Ruleset
from cityscape.rules.cards import Side
from cityscape.rules.cube import RING, SIDES, rotations


@pytest.mark.parametrize(
    ("second", "expected"),
    [
        ("Open Fire", (F(1, 2), F(1, 6), F(1, 3))),
        ("Highrise>4", (F(1, 3), F(1, 3), F(1, 3))),
        ("Highrise>1", (F(1, 2), F(1, 3), F(1, 3))),
    ],
)
def test_the_designers_thirds_need_highrise_to_point_at_barriers(second, expected):
    roles = Die.parse(f"Open Fire|{second}|Open Fire|Barriers|Stockpile|Stockpile").odds().roles
    assert tuple(roles[role].resolve for role in ("offense", "defense", "economy")) == expected


def test_the_designers_halves_with_support_are_reach_and_not_resolve():
    roles = Die.parse("Open Fire|Highrise>4|Open Fire|Barriers|Support>3,4|Stockpile").odds().roles
    assert roles["offense"] == roles["defense"] == (F(5, 12), F(1, 2))
    assert roles["economy"] == (F(1, 3), F(1, 3))
    assert roles["mobility"] == roles["push"] == (0, 0)


def test_a_loop_through_all_six_sides_always_resolves_them_all():
    odds = Die.parse("Secondaries>2|Highrise>3|Recycle>6|Secondaries>1|Highrise>4|Recycle>5").odds()
    assert odds.length == {6: 1}
    assert odds.totals["damage"] == {4: 1}


def test_omni_counts_twice_in_a_chains_length():
    die = Die.parse("Omni>2,3,4 | Secondaries>1 | Highrise>1 | Broadside | Pave>1,3 | Support>2,5")
    assert die.odds().length.mean == F(67, 18)
    assert die.odds().length.exactly(7) == F(1, 48)
    assert die.odds("longest").length.mean == F(14, 3)


def test_only_the_hamiltonian_cycles_always_resolve_all_six_sides():
    rules = Ruleset.load("rulebook")
    face = rules.face("Highrise")
    dice = [Die((Side(face, (t,)) for t in ways), rules) for ways in product(*RING.values())]
    lengths = {die: die.odds().length for die in dice}
    always = [die for die, length in lengths.items() if length == {6: 1}]
    assert (len(lengths), len(always)) == (4096, 32)
    assert all(nx.is_strongly_connected(die.graph()) for die in always)
    assert sum(length.mean for length in lengths.values()) / 4096 == F(437, 128)
    assert sum(max(length) == 2 for length in lengths.values()) == 8


def turnings_of_the_cube():
    """The permutations of the sides that keep each side's neighbours in clockwise order."""
    for order in permutations(SIDES):
        to = dict(zip(SIDES, order, strict=True))
        clockwise = {(s, RING[s][k - 1], RING[s][k]) for s in SIDES for k in range(4)}
        if all((to[s], to[a], to[b]) in clockwise for s, a, b in clockwise):
            yield to


def test_the_number_of_dice_of_common_faces_by_burnsides_lemma():
    rules = Ruleset.load("rulebook")
    shapes = Counter(face.arrows for face in rules.common_faces)

    def unchanged_dice(to):
        counts = []
        for cycle in nx.simple_cycles(nx.DiGraph(to.items())):
            # One side decides its whole cycle, and must come back round as it left.
            side, back = cycle[0], dict(zip(SIDES, SIDES, strict=True))
            for _ in cycle:
                back = {s: to[t] for s, t in back.items()}
            ways = [(n, way) for shape, n in shapes.items() for way in rotations(shape, side)]
            counts.append(sum(n for n, way in ways if {back[t] for t in way} == set(way)))
        return prod(counts)

    fixed = [unchanged_dice(to) for to in turnings_of_the_cube()]
    assert len(fixed) == 24
    assert max(fixed) == 31**6 == 887_503_681
    assert F(sum(fixed), 24) == 36_993_168
