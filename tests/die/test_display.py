from fractions import Fraction
from xml.etree import ElementTree

import pytest

from cityscape import CityscapeError, Die, Distribution
from cityscape.die.display import chance_text
from cityscape.draw import palette
from cityscape.draw.charts import bar_chart, line_chart
from cityscape.rules.cards import Face


def elements(picture, name):
    return ElementTree.fromstring(picture).findall(f".//{{*}}{name}")


def test_bars_are_as_tall_as_their_chances():
    picture = Distribution({1: 1, 3: 3})._repr_svg_()
    bars = [bar for bar in elements(picture, "rect") if bar.get("fill") == palette.SERIES[0]]
    one, two, three = (float(bar.get("height")) for bar in bars)
    assert (two, three / one) == (0, pytest.approx(3))


def test_numbered_bars_ascend_across_series():
    picture = bar_chart("Order", {"A": {11: 1, 33: 1}, "B": {22: 1}}, "Damage", "Chance")
    assert [t.text for t in elements(picture, "text") if t.text.isdigit()] == ["11", "22", "33"]


def test_a_long_distribution_is_a_line_and_says_that_its_table_is_cut():
    total = Die.parse("Sangfroid").odds().within(100)
    assert len(elements(total._repr_svg_(), "polyline")[0].get("points").split()) == 101
    assert "24 of 101 rows" in total._repr_html_()


@pytest.mark.parametrize("chart", [bar_chart, line_chart])
def test_a_chart_shows_its_titles_and_series_as_text(chart):
    picture = chart("<b>", {"A & B": {1: -2, 2: 3}, "C": {2: 0}}, "Turns", "Damage", percent=False)
    assert {"<b>", "A & B", "C", "Turns", "Damage"} <= {t.text for t in elements(picture, "text")}
    with pytest.raises(CityscapeError, match="at least one value"):
        chart("Empty", {}, "Turns", "Damage")


def test_a_faces_name_stays_text():
    die = Die.parse("Sangfroid").upgrade(1, Face("<i>Odd</i>", ()))
    for page in (die._repr_html_(), die._repr_svg_(), die.odds()._repr_html_()):
        assert "&lt;i&gt;Odd" in page
        assert "<i>" not in page


def test_each_part_of_the_odds_shows_as_a_table():
    odds = Die.parse("Sangfroid").upgrade(1, "Highrise", 5).odds()
    assert "1 Highrise → 5 Barriers" in odds.chains._repr_html_()
    for part in (odds.sides, odds.roles, odds.totals, odds.damage_by_distance()):
        assert "33.3% (1/3)" in part._repr_html_()


def test_a_near_certainty_never_reads_as_certain():
    chances = Fraction(0), Fraction(1, 10**9), Fraction(5, 12), Fraction(9999, 10000), Fraction(1)
    shown = ["0%", "<0.1%", "41.7% (5/12)", ">99.9% (9999/10000)", "100%"]
    assert list(map(chance_text, chances)) == shown
