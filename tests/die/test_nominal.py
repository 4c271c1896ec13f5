from dataclasses import replace

import pytest

from cityscape.die import roles, yields
from cityscape.effects.armor import Armor
from cityscape.effects.charge import Charge
from cityscape.effects.damage import Damage
from cityscape.effects.flow.either import Either
from cityscape.effects.gain_die import GainDie
from cityscape.effects.lay_track import LayTrack
from cityscape.effects.parts.quantities import HALF_DICE
from cityscape.effects.parts.targets import Range, Whom
from cityscape.effects.roll_again import RollAgain
from cityscape.effects.spend import Spend
from cityscape.rules import Ruleset
from cityscape.rules.cards import Face

PRINTED = {
    "Open Fire": ("offense", {"damage": 3}),
    "Secondaries": ("offense", {"damage": 2}),
    "Artillery": ("offense", {"damage": 4, "spend": 1}),
    "Broadside": ("offense", {"damage": 5, "spend": 1}),
    "Barriers": ("defense", {"armor": 3}),
    "Highrise": ("defense", {"armor": 2}),
    "Stockpile": ("economy", {"charge": 2}),
    "Recycle": ("economy", {"charge": 2}),
    "Support": ("economy", {"charge": 2}),
    "Evict": ("push", {"push": 1}),
    "Raze": ("economy mobility", {"move": 1}),
    "Pave": ("mobility", {"move": 1}),
    "Omni": ("", {}),
    "Tracking Shot": ("offense", {"damage": 3}),
    "Burners": ("mobility", {"move": 2}),
    "Double Time": ("economy mobility", {"move": 1, "spend": 3}),
    "Pathfind": ("economy mobility push", {"move": 1, "push": 1, "charge": 1}),
    "Forcefield": ("defense", {"armor": 2, "spend": 2}),
    "Fusion": ("economy", {"charge": 3}),
    "Sunder": ("offense push", {"damage": 2, "push": 1, "spend": 3}),
    "Cloud Breaker": ("offense economy", {"damage": 4, "charge": 1, "spend": 4}),
    "Carpet Bomb": ("offense mobility", {"damage": 3, "move": 3, "spend": 2}),
    "Express": ("", {"spend": 6}),
    "Trail Blaze": ("mobility", {"move": 2, "spend": 2}),
}
NEAR = Range(1, 2)


def given(face, **assumed):
    face = Ruleset.load("rulebook").face(face) if isinstance(face, str) else Face("Test", face)
    return {kind: amount for kind, amount in yields(face, **assumed).items() if amount}


def test_every_printed_face_has_its_roles_and_yields():
    faces = Ruleset.load("rulebook").faces
    assert {name: (" ".join(roles(face)), given(name)) for name, face in faces.items()} == PRINTED


@pytest.mark.parametrize(
    ("face", "distance", "expected"),
    [
        ("Artillery", 2, {}),
        ("Artillery", 3, {"damage": 4, "spend": 1}),
        ("Artillery", 5, {}),
        ("Cloud Breaker", 5, {"charge": 1}),
        ("Carpet Bomb", 2, {"damage": 3, "move": 3, "spend": 2}),
        ("Carpet Bomb", 3, {"move": 3, "spend": 2}),
        ("Sunder", 2, {}),
        ("Evict", 3, {}),
        ("Pathfind", 2, {"move": 1, "charge": 1}),
        ("Support", 9, {"charge": 2}),
    ],
)
def test_an_opponent_out_of_range_is_not_hit_and_not_paid_for(face, distance, expected):
    assert given(face, distance=distance) == expected


def test_variable_amounts_follow_x_and_the_generator():
    assert given("Forcefield", x=5) == {"armor": 6, "spend": 5}
    assert given("Fusion", dice=6) == {"charge": 6}
    assert given((Charge(HALF_DICE),), dice=5) == {"charge": 2}


def test_a_choice_has_every_role_and_the_yields_of_its_best_option():
    choice = (Either(((Armor(3),), (Spend(1), Damage(1, NEAR)))),)
    assert roles(Face("Test", choice)) == ("offense", "defense")
    assert given(choice) == {"damage": 1, "spend": 1}
    assert given(choice, weights="damage=1,armor=1") == given(choice, distance=3) == {"armor": 3}


def test_an_express_that_does_not_fire_costs_nothing():
    assert given("Express", express=False) == {}
    assert given((Armor(1), Spend(2), Charge(1), RollAgain()), express=False) == {"armor": 1}


def test_a_choice_to_roll_again_is_taken_while_express_fires():
    choice = (Either(((Damage(1, NEAR),), (Spend(2), RollAgain()))),)
    assert (given(choice), given(choice, express=False)) == ({"spend": 2}, {"damage": 1})


def test_a_cost_that_cannot_be_declined_is_always_paid():
    assert given((Spend(1, or_perish=True), Damage(1, NEAR)), distance=3) == {"spend": 1}


def test_gaining_dice_and_laying_track_have_a_role_but_no_yield():
    face = Face("Test", (GainDie(2), LayTrack()))
    assert roles(face) == ("economy", "mobility")
    assert given(face.clauses) == {}


@pytest.mark.parametrize(
    ("text", "whom", "given", "its_roles"),
    [
        ("Range 1-2, Give another City +3 Armor", Whom.ALLY, {"armor": 3}, ("defense",)),
        ("Range 1-2, Give another City +3 Armor", Whom.OPPONENT, {}, ()),
        ("Range 1-2, You and another City gain 2 Armor", Whom.OPPONENT, {"armor": 2}, ("defense",)),
        ("Range 1-2, Push a City", Whom.ALLY, {"push": 1}, ("push",)),
    ],
)
def test_an_ally_is_always_in_range_and_a_gift_to_an_opponent_is_no_yield(
    text, whom, given, its_roles
):
    face = Ruleset.load().with_face("New", text).face("New")
    face = replace(face, clauses=(replace(face.clauses[0], whom=whom),))
    for distance in (None, 1, 5):
        assert {kind: n for kind, n in yields(face, distance=distance).items() if n} == given
    assert roles(face) == its_roles
