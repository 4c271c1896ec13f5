import math
from xml.etree import ElementTree

import pytest

from cityscape.draw import palette
from cityscape.draw.charts import chart_of
from cityscape.draw.plots import BarPlot, Dot, DotPlot, GridPlot, Histogram, Interval, LinePlot

ODD = '<b>"Tom" & co'


def drawn(plot, name):
    return [
        it for it in ElementTree.fromstring(chart_of(plot)).iter() if it.tag.endswith("}" + name)
    ]


def test_a_dot_that_is_not_clear_is_hollow_and_sits_at_its_value():
    ends = [(0.6, 0.55, 0.65), (0.5, 0.45, 0.55), (0.3, 0.2, 0.4)]
    dots = drawn(
        DotPlot("T", "", [Dot("a", Interval(*it, even=0.5), "Rate") for it in ends]), "circle"
    )
    assert [it.get("fill") for it in dots] == [palette.BLUE, palette.PAPER, palette.BLUE]
    a, b, c = (float(it.get("cx")) for it in dots)
    assert b - c == pytest.approx(2 * (a - b), abs=0.05)


def test_bars_are_as_tall_as_their_shares_and_the_real_game_is_marked():
    chart = Histogram(
        "T", "", {1: Interval(0.25, 0.2, 0.3), 2: Interval(0.75, 0.7, 0.8)}, "Rounds", 2
    )
    short, tall = (it for it in drawn(chart, "rect") if it.get("fill") == palette.SKY)
    assert float(tall.get("height")) == pytest.approx(3 * float(short.get("height")))
    (real,) = (it for it in drawn(chart, "line") if it.get("stroke") == palette.VERMILION)
    assert float(real.get("x1")) == float(tall.get("x")) + float(tall.get("width")) / 2


def test_a_grid_colours_each_side_of_even():
    cells = {
        ("a", "b"): Interval(0.7, 0.6, 0.8, even=0.5),
        ("b", "a"): Interval(0.3, 0.2, 0.4, even=0.5),
    }
    fills = [it.get("fill") for it in drawn(GridPlot("T", "", cells, ("x", "y")), "rect")]
    assert fills[1:] == [palette.SKY, palette.ORANGE]


def test_names_stay_text_and_missing_numbers_are_not_drawn():
    none = Interval(math.nan, math.nan, math.nan)
    for chart in (
        DotPlot("T", "", [Dot(ODD, none, "Rate")]),
        GridPlot("T", "", {(ODD, "b"): none}, ("x", "y")),
        Histogram(ODD, "", {}, "Rounds", 3),
    ):
        assert ODD in [it.text for it in drawn(chart, "text")]
        assert "nan" not in chart_of(chart)


def test_only_rows_with_an_even_value_have_its_line_and_a_check_has_its_own_dot():
    plain, rate = Interval(0.2, 0.1, 0.3), Interval(0.6, 0.4, 0.8, even=0.5)
    plot = DotPlot("T", "", [Dot("a", plain, "Rate"), Dot("b", rate, "Rate", check=plain)])
    (even,) = (it for it in drawn(plot, "line") if it.get("stroke") == palette.INK)
    a, check, b = drawn(plot, "circle")
    assert float(a.get("cy")) < float(even.get("y1")) < float(b.get("cy")) < float(even.get("y2"))
    assert (check.get("stroke"), check.get("cx")) == (palette.ORANGE, a.get("cx"))


def test_pale_bars_fit_the_axis_and_only_the_picked_place_has_colour():
    plot = BarPlot("T", {"A": {1: 0.1, 2: 0.2}}, "x", "y", pale={"A": {1: 1}}, picked=2)
    _, pale, one, two = drawn(plot, "rect")
    assert [float(it.get("height")) for it in (pale, one, two)] == [160, 16, 32]
    assert [it.get("fill") for it in (one, two)] == [palette.LINE, palette.BLUE]


def test_a_stepped_line_holds_its_value_until_the_next():
    plot = LinePlot("T", {"A": {0: 0, 5: 1}}, "x", "y", stepped=True, x_labels={5: "R1"})
    start, corner, end = (it.split(",") for it in drawn(plot, "polyline")[0].get("points").split())
    assert corner == [end[0], start[1]]
    assert "R1" in [it.text for it in drawn(plot, "text")]
