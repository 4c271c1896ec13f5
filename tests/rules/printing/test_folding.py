"""Fold the nets in 3D, knowing only what the PDF shows."""

from collections import Counter

import numpy as np
import pytest
from support.paper import arrows, sheets, squeezed

from cityscape import Die, Ruleset
from cityscape.rules.cards import Side
from cityscape.rules.cube import SIDES, rotations

RULES = Ruleset.load().with_face("Crossroads", "(←) or (↓) or (↑) or (→)")
WAYS = (1, 1j, -1, -1j)
WHITE = (1, 1, 1)


def every_attachment():
    for name in ("Highrise", "Pave", "Support", "Omni", "Crossroads"):
        face = RULES.face(name)
        for turn in range(len(rotations(face.arrows, 1))):
            yield Die([Side(face, rotations(face.arrows, n)[turn]) for n in SIDES], RULES)


def nets(pages, cube):
    frame = round((cube - 2) * 26.2 / 28, 2)
    for page in pages:
        squares = page.boxes(frame, frame)
        for first in range(0, len(squares), 6):
            yield page, squares[first : first + 6]


def fold(page, squares, cube):
    """For each square, where its right, its down and its printed side face once folded."""
    creases = [figure.middle for figure in page.figures if figure.dashed]
    placed = {0: (np.array([1, 0, 0]), np.array([0, -1, 0]), np.array([0, 0, 1]))}
    queue = [0]
    for at in queue:
        right, down, out = placed[at]
        for way in WAYS:
            here = squares[at].middle
            creased = any(abs(crease - here - way * cube / 2) < 0.01 for crease in creases)
            for other, square in enumerate(squares):
                if (
                    creased
                    and other not in placed
                    and abs(square.middle - here - way * cube) < 0.01
                ):
                    along = towards(placed[at], way)
                    bent = [v - (v @ along) * (along + out) for v in (right, down)]
                    placed[other] = (*bent, along)
                    queue.append(other)
    return placed


def towards(frame, way):
    return int(way.real) * frame[0] + int(way.imag) * frame[1]


def corner_number(page, square):
    return int(max(page.inside(square), key=lambda c: abs(c.middle - square.middle)).text)


@pytest.mark.parametrize(("paper", "cube"), [("A4", 30), ("Letter", 45)])
def test_every_arrow_of_a_folded_net_points_at_its_side(paper, cube):
    dice = list(every_attachment())
    pages = sheets(RULES.print_and_play(paper, die=dice, cube=cube))
    assert len(dice) == 15
    for die, (page, squares) in zip(dice, nets(pages, cube), strict=True):
        placed = fold(page, squares, cube)
        number = {tuple(placed[at][2]): corner_number(page, squares[at]) for at in placed}
        assert sorted(number.values()) == [1, 2, 3, 4, 5, 6]
        assert all(n + number[tuple(-np.array(out))] == 7 for out, n in number.items())
        normal = {n: out for out, n in number.items()}
        assert tuple(np.cross(normal[1], normal[2])) == normal[3], "a right-handed die"
        for at, frame in placed.items():
            square, side = squares[at], die[number[tuple(frame[2])]]
            met = {way: number[tuple(towards(frame, way))] for way in arrows(page, square)}
            assert tuple(sorted(met.values())) == side.towards
            assert side.face.name in page.text(square)
            labels = [c for c in page.inside(square) if c.colour == WHITE]
            for way, target in met.items():
                nearest = min(labels, key=lambda c: abs(c.middle - square.middle - way * cube / 2))
                assert nearest.text == str(target)


def test_each_of_the_seven_seams_has_one_glue_tab():
    ((page, squares),) = nets(sheets(RULES.print_and_play(die="Sangfroid")), 30)
    tabs = [f for f in page.figures if f.fill and sorted(f.size) == [6, 30]]
    seams = Counter(
        frozenset((tuple(frame[2]), tuple(towards(frame, way))))
        for at, frame in fold(page, squares, 30).items()
        for way in WAYS
        for tab in tabs
        if abs(tab.middle - squares[at].middle - way * 18) < 0.01
    )
    hinges = {
        frozenset((tuple(a[2]), tuple(b[2])))
        for i, a in fold(page, squares, 30).items()
        for j, b in fold(page, squares, 30).items()
        if 29.9 < abs(squares[i].middle - squares[j].middle) < 30.1
    }
    assert list(seams.values()) == [1] * 7
    assert len(hinges | set(seams)) == 12


def test_the_whole_game_has_a_net_of_each_starting_die():
    found = nets(sheets(RULES.print_and_play(), slice(-2, None)), 30)
    for city, (page, squares) in zip(RULES.cities.values(), found, strict=True):
        for square in squares:
            face = city.die[corner_number(page, square) - 1].face
            assert page.text(square).startswith(squeezed(city.name + face.name))
