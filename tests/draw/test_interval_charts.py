import math
from xml.etree import ElementTree

import pytest

from cityscape.draw import palette
from cityscape.draw.intervals import Mark, Panel, dot_chart, grid_chart, histogram

ODD = '<b>"Tom" & co'


def drawn(chart, name):
    return [it for it in ElementTree.fromstring(chart).iter() if it.tag.endswith("}" + name)]


def test_a_dot_within_noise_is_hollow_and_sits_at_its_value():
    marks = {"a": Mark(0.6, 0.55, 0.65), "b": Mark(0.5, 0.45, 0.55), "c": Mark(0.3, 0.2, 0.4)}
    dots = drawn(dot_chart("T", "", [Panel(marks, "Rate", even=0.5)]), "circle")
    assert [it.get("fill") for it in dots] == [palette.BLUE, palette.PAPER, palette.BLUE]
    a, b, c = (float(it.get("cx")) for it in dots)
    assert b - c == pytest.approx(2 * (a - b), abs=0.05)


def test_bars_are_as_tall_as_their_shares_and_the_real_game_is_marked():
    chart = histogram("T", "", {1: Mark(0.25, 0.2, 0.3), 2: Mark(0.75, 0.7, 0.8)}, "Rounds", 2)
    short, tall = (it for it in drawn(chart, "rect") if it.get("fill") == palette.SKY)
    assert float(tall.get("height")) == pytest.approx(3 * float(short.get("height")))
    (real,) = (it for it in drawn(chart, "line") if it.get("stroke") == palette.VERMILION)
    assert float(real.get("x1")) == float(tall.get("x")) + float(tall.get("width")) / 2


def test_a_grid_colours_each_side_of_even():
    cells = {("a", "b"): Mark(0.7, 0.6, 0.8), ("b", "a"): Mark(0.3, 0.2, 0.4)}
    fills = [it.get("fill") for it in drawn(grid_chart("T", "", cells, ("x", "y"), 0.5), "rect")]
    assert fills[1:] == [palette.SKY, palette.ORANGE]


def test_names_stay_text_and_missing_numbers_are_not_drawn():
    none = Mark(math.nan, math.nan, math.nan)
    for chart in (
        dot_chart("T", "", [Panel({ODD: none}, "Rate")]),
        grid_chart("T", "", {(ODD, "b"): none}, ("x", "y")),
        histogram(ODD, "", {}, "Rounds", 3),
    ):
        assert ODD in [it.text for it in drawn(chart, "text")]
        assert "nan" not in chart
