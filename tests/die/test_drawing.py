import itertools
import re
from dataclasses import replace
from xml.etree import ElementTree

import numpy
import pytest

from cityscape.die import Die
from cityscape.die.drawing import chain_graph_svg, die_svg
from cityscape.rules.cards import Side
from cityscape.rules.cube import RING, SIDES

DIE = Die.parse("Open Fire | Highrise>4 | Open Fire | Barriers | Support>3,4 | Stockpile")
STEPS = {0: (0, -1), 90: (1, 0), 180: (0, 1), 270: (-1, 0)}


def tiles(drawing):
    found = ElementTree.fromstring(drawing).iterfind(".//*[@data-side]")
    return {int(tile.get("data-side")): tile for tile in found}


def numbers(element):
    return [int(number) for number in re.findall(r"\d+", element.get("transform"))]


def words(element):
    return [text.text for text in element.iterfind(".//{*}text")]


def fold(drawing):
    """For each side, where it faces in space and where each of its edges leads, once folded."""
    places = {side: numpy.array(numbers(tile)) for side, tile in tiles(drawing).items()}
    pitch = min(abs(a - b).sum() for a, b in itertools.combinations(places.values(), 2))
    frames = {1: tuple(numpy.eye(3, dtype=int))}
    for _ in SIDES:
        for side, other in itertools.product(list(frames), SIDES):
            right, down, out = frames[side]
            dx, dy = (places[other] - places[side]) // pitch
            if abs(dx) + abs(dy) == 1 and other not in frames:
                bent = (-dx * out if dx else right, -dy * out if dy else down)
                frames[other] = (*bent, dx * right + dy * down)
    return frames


def test_the_net_folds_into_a_cube_whose_opposite_sides_sum_to_seven():
    facing = {side: tuple(frame[2]) for side, frame in fold(die_svg(DIE.sides)).items()}
    assert len(set(facing.values())) == 6
    assert all(facing[side] == tuple(-numpy.array(facing[7 - side])) for side in SIDES)


@pytest.mark.parametrize(("side", "target"), [(s, t) for s in SIDES for t in RING[s]])
def test_an_arrow_crosses_the_edge_that_meets_its_target_once_folded(side, target):
    drawing = die_svg(DIE.upgrade(side, "Highrise", towards=target).sides)
    (arrow,) = tiles(drawing)[side].iterfind("*[@data-towards]")
    dx, dy = STEPS[numbers(arrow.find("{*}polygon"))[0]]
    frames = fold(drawing)
    right, down, _ = frames[side]
    assert tuple(dx * right + dy * down) == tuple(frames[target][2])
    assert words(arrow) == [str(target)]


def test_a_chain_numbers_its_sides_in_order():
    drawn = tiles(die_svg(DIE.sides, chain=[5, 3, 5]))
    badges = {n: [word for word in words(tile) if word[0] == "#"] for n, tile in drawn.items()}
    assert badges == {1: [], 2: [], 3: ["#2"], 4: [], 5: ["#1,3"], 6: []}


def test_sides_are_buttons_only_when_given_a_key():
    assert "data-key" not in die_svg(DIE.sides)
    drawn = tiles(die_svg(DIE.sides, key="side", selected=2))
    assert [tile.get("data-key") for tile in drawn.values()] == [f"side:{n}" for n in SIDES]
    assert [n for n, tile in drawn.items() if tile.get("aria-pressed") == "true"] == [2]


def test_the_graph_draws_each_arrow_once():
    edges = ElementTree.fromstring(chain_graph_svg(DIE.graph())).iterfind("*[@data-edge]")
    assert [edge.get("data-edge") for edge in edges] == ["2>4", "5>3", "5>4"]


def test_a_name_with_markup_stays_text():
    name = '<b x="1">&'
    die = Die([Side(replace(DIE[1].face, name=name + "\x00")), *DIE.sides[1:]])
    for drawing in (die_svg(die.sides, key="side"), chain_graph_svg(die.graph())):
        assert name in words(ElementTree.fromstring(drawing))
