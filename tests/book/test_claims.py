from fractions import Fraction

import pytest

from cityscape import Book, CityscapeError
from cityscape.balance.studies.figures import Figure
from cityscape.book.claims import CLAIM_TYPE, Claim


def rate(low, high, games=1000):
    return Figure((low + high) / 2, low, high, games, "heuristic")


def verdict(figure, above=None, below=None):
    return Claim.judge("It is so.", figure, above, below).verdict


@pytest.mark.parametrize(
    ("figure", "above", "below", "expected"),
    [
        (rate(0.51, 0.55), 0.5, None, "holds"),
        (rate(0.49, 0.55), 0.5, None, "undecided"),
        (rate(0.45, 0.49), 0.5, None, "fails"),
        (rate(0.45, 0.49), None, 0.5, "holds"),
        (rate(0.51, 0.55), None, 0.5, "fails"),
        (rate(0.46, 0.54), 0.45, 0.55, "holds"),
        (rate(0.46, 0.56), 0.45, 0.55, "undecided"),
        (rate(0.56, 0.60), 0.45, 0.55, "fails"),
        (rate(0.9, 1.0, games=4), 0.5, None, "undecided"),
        (Figure(), 0.5, None, "undecided"),
        (Fraction(5, 12), Fraction(1, 3), None, "holds"),
        (Fraction(1, 3), Fraction(1, 3), None, "fails"),
    ],
)
def test_a_verdict_comes_from_the_whole_interval(figure, above, below, expected):
    assert verdict(figure, above, below) == expected


def test_several_figures_hold_only_together():
    high, across, low = rate(0.6, 0.7), rate(0.4, 0.6), rate(0.3, 0.4)
    assert verdict({"a": high, "b": high}, 0.5) == "holds"
    assert verdict({"a": high, "b": across}, 0.5) == "undecided"
    assert verdict({"a": across, "b": low}, 0.5) == "fails"
    assert verdict({}, 0.5) == "undecided"


def test_a_claim_shows_its_figure_interval_games_and_bots():
    shown = Claim.judge("<b>Aeres</b> is strong.", rate(0.51, 0.55), 0.5, None, "Playtest 9")
    bundle = shown._repr_mimebundle_()
    for part in ("✓ holds", "53.0% (51.0% to 55.0%, 1,000 games)", "above 50.0%", "heuristic"):
        assert part in bundle["text/html"]
    assert "&lt;b&gt;Aeres" in bundle["text/html"]
    assert Claim.from_data(bundle[CLAIM_TYPE]) == shown


@pytest.mark.parametrize(
    ("figure", "above", "below", "cause"),
    [
        (rate(0.4, 0.6), None, None, "above=, below= or both"),
        (rate(0.4, 0.6), 0.6, 0.4, "No figure can be"),
        (rate(0.4, 0.6), 55, None, "write 0.55"),
        (True, 0, None, "needs a figure"),
        ("54%", 0, None, "needs a figure"),
    ],
)
def test_a_claim_that_cannot_be_judged_is_refused(figure, above, below, cause):
    with pytest.raises(CityscapeError, match=cause):
        verdict(figure, above, below)


def test_the_gap_between_two_figures_has_newcombes_interval():
    # His worked example: 56 of 70 against 48 of 80.
    gap = Figure(0.8, 0.6918, 0.8770, 70) - Figure(0.6, 0.4905, 0.7004, 80)
    assert (gap.low, gap.high) == pytest.approx((0.0524, 0.3339), abs=2e-4)
    assert f"{gap:short} from {gap:before}" == "+20.0 pp from 60.0%"


def test_a_trend_names_a_direction_only_if_it_is_clear():
    rate = Figure(0.6, 0.55, 0.64, 400)
    assert f"{rate - 0.5:trend}" == "rises from 50.0% to 60.0%"
    assert f"{rate - 0.7:trend}" == "falls from 70.0% to 60.0%"
    assert f"{rate - 0.58:trend}" == "moves from 58.0% to 60.0% (too few games)"
    assert f"{(rate - 0.7) - (rate - 0.5):trend}" == "falls by 20.0 pp"
    assert "too few games" in f"{Figure(1, 0.6, 1, 5) - 0.5:trend}"
    assert f"{Figure():trend}" == "is not measured"
    with pytest.raises(CityscapeError, match="Only a change"):
        format(rate, "trend")


def test_a_plain_number_is_subtracted_as_exact():
    edge = Figure(0.6, 0.55, 0.64, 400) - 0.5
    assert (edge.value, edge.low, edge.high) == pytest.approx((0.1, 0.05, 0.14))
    assert (edge.before, edge.after, edge.games) == (0.5, 0.6, 400)


def test_a_gap_between_changes_has_no_before_and_after():
    edge = Figure(0.6, 0.55, 0.64, 400) - 0.5
    assert f"{edge - edge:before} {edge - edge:after}" == "– –"


def test_a_long_list_of_bots_leaves_a_chart_its_count_of_games():
    bots = "defensive vs aggressive and push vs aggressive and defensive vs push"
    drawn = Book().chart("Turn", {"Today": Figure(0.6, 0.55, 0.64, 400, bots)})
    assert "(several bots), 400 games" in drawn
