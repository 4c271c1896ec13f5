import pytest

from cityscape import CityscapeError, Die, Ruleset, clause

FORKED = "Pave>2,4 | Broadside | Barriers | Artillery | Barriers | Stockpile"


@pytest.mark.parametrize("alike", [1.0, True, [1]])
def test_a_value_that_only_looks_like_a_remembered_one_is_refused(alike):
    die = Die.parse(FORKED)
    die.odds(distance=1)
    with pytest.raises(CityscapeError, match="distance must be a whole number"):
        die.odds(distance=alike)


@pytest.mark.parametrize("policy", ["uniform", "longest", "best"])
def test_damage_by_distance_is_the_damage_at_each_distance(policy):
    die = Die.parse(FORKED)
    for distance, damage in die.odds(policy).damage_by_distance().items():
        assert damage == die.odds(policy, distance=distance).totals["damage"]


def test_the_odds_follow_a_clause_that_is_defined_again():
    clause("Scald {n}", yields=lambda n: {"damage": n})(lambda city, n: None)
    die = Die.parse(" | ".join(["Kettle"] * 6), Ruleset.load().with_face("Kettle", "Scald 2"))
    assert die.odds().totals["damage"].mean == 2
    clause("Scald {n}", yields=lambda n: {"damage": 3 * n})(lambda city, n: None)
    assert die.odds().totals["damage"].mean == 6
