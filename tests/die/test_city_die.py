import pytest

from cityscape import CityscapeError, Die
from cityscape.rules import Ruleset

PLAIN = "Open Fire | Open Fire | Open Fire | Barriers | Stockpile | Stockpile"


@pytest.fixture
def die():
    return Die.parse(PLAIN)


def test_an_upgrade_makes_a_new_die(die):
    new = die.upgrade(2, "highrise", towards=4).upgrade(5, "Support", towards=[4, 3])
    assert str(new) == "Open Fire | Highrise>4 | Open Fire | Barriers | Support>3,4 | Stockpile"
    assert str(die) == PLAIN
    assert new[2].face.name == "Highrise"


def test_a_citys_name_is_its_starting_die():
    assert Die.parse("sangfroid").sides == Ruleset.load("rulebook").city("Sangfroid").die


def test_equal_dice_hash_alike(die):
    assert len({die, Die.parse(PLAIN.upper()), die.upgrade(1, "Barriers")}) == 2


def test_turning_goes_clockwise_and_comes_back_round(die):
    die, seen = die.upgrade(1, "Highrise"), []
    for _ in range(5):
        seen += die[1].towards
        die = die.turn(1)
    assert seen == [2, 4, 5, 3, 2]
    assert die.turn(2) == die


def test_the_graph_has_an_edge_for_each_arrow(die):
    graph = die.upgrade(5, "Support", (3, 4)).graph()
    assert (list(graph), list(graph.edges)) == ([1, 2, 3, 4, 5, 6], [(5, 3), (5, 4)])
    assert graph.nodes[5] == {"face": "Support"}


def test_repr_pastes_back_even_with_the_designers_own_faces(die):
    rules = die.rules.with_face("Mortar", "Spend 1: Range 2-4, 4 Damage, (→)")
    own = Die.parse(PLAIN, rules.with_face("Barriers", "+4 Armor")).upgrade(1, "Mortar")
    assert repr(die) == f"Die.parse('{PLAIN}')"
    assert eval(repr(own)) == own
    assert eval(repr(own.odds("best", {"armor": 0.5}, True))).value == (
        own.odds("best", "armor=1/2", True).value
    )


@pytest.mark.parametrize(
    ("upgrade", "message"),
    [
        ((2, "Highrise", 5), "Side 2: Highrise cannot point at side 5, .* Choose 1, 3, 4 or 6"),
        ((5, "Support", (1, 3)), r"Choose \(1, 6\) or \(3, 4\)"),
        ((1, "Barriers", 2), "has no arrows"),
        ((1, "Highrize"), "Did you mean 'Highrise'"),
        ((0, "Highrise"), "no side '0'. Use a number from 1 to 6"),
        ((1, "Highrise", 7), "no side '7'"),
        (("2", "Highrise"), "Use a number"),
    ],
)
def test_a_bad_upgrade_says_what_would_work(die, upgrade, message):
    with pytest.raises(CityscapeError, match=message):
        die.upgrade(*upgrade)


def test_a_die_needs_six_sides(die):
    with pytest.raises(CityscapeError, match="six Sides"):
        Die(die.sides[:5], die.rules)
