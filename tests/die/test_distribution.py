from fractions import Fraction

import pytest

from cityscape import CityscapeError, Distribution

SPREAD = Distribution({5: 1, 0: 2, 3: 3, 9: 0})


def test_outcomes_ascend_and_chances_sum_to_one():
    assert list(SPREAD.items()) == [(0, Fraction(1, 3)), (3, Fraction(1, 2)), (5, Fraction(1, 6))]


def test_exactly_at_least_and_at_most_answer_for_any_outcome():
    assert [SPREAD.exactly(n) * 6 for n in (-1, 3, 4)] == [0, 3, 0]
    assert [SPREAD.at_least(n) * 6 for n in (-1, 3, 4, 6)] == [6, 4, 1, 0]
    assert [SPREAD.at_most(n) * 6 for n in (-1, 3, 4, 6)] == [0, 5, 5, 6]
    assert SPREAD.mean == Fraction(7, 3)


def test_repr_pastes_back():
    assert {eval(repr(SPREAD)), SPREAD} == {SPREAD}


def test_the_frame_has_fractions_and_floats():
    assert SPREAD.to_frame().loc[3].tolist() == [Fraction(1, 2), 1 / 2, 2 / 3, 5 / 6]


@pytest.mark.parametrize("chances", [{}, {1: 0}, {1: -1}, {"a": 1}, {1: "1/0"}, {1: 0.5}])
def test_impossible_chances_are_refused(chances):
    with pytest.raises(CityscapeError, match="chance"):
        Distribution(chances)
