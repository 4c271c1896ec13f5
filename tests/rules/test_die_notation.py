"""The notation of a die."""

import itertools
import re

import pytest

from cityscape.errors import CityscapeError
from cityscape.rules import Ruleset, format_die
from cityscape.rules.cube import SIDES, rotations

RULES = Ruleset.load()
DIE = "Open Fire | Highrise>4 | Open Fire | Barriers | Support>3,4 | Stockpile"


@pytest.mark.parametrize(
    "typed",
    [
        DIE,
        "openfire|HIGHRISE > 4|open  fire|barrier|support>4, 3|stockpile",
        "| Open Fire | Highrise -> 4 | Open Fire | Barriers | Support → 3 and 4 | Stockpile |",
    ],
)
def test_case_spacing_and_aliases_are_free(typed):
    assert format_die(RULES.parse_die(typed)) == DIE


def test_a_citys_name_means_its_starting_die():
    assert RULES.parse_die(" cassandra ") == RULES.cities["The Cassandra"].die


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ("Highrise>5", "Highrise cannot point at side 5, which is opposite. Choose 1, 3, 4 or 6."),
        ("Highrise>2", "Highrise cannot point at side 2, its own side. Choose 1, 3, 4 or 6."),
        ("Highrise>7", "Highrise cannot point at '7': no such side. Choose 1, 3, 4 or 6."),
        (
            "Highrise",
            "Highrise has an arrow: say where to, as in 'Highrise>1'. Choose 1, 3, 4 or 6.",
        ),
        ("Highrise>1,3", "Highrise has 1 arrow, not 2. Choose 1, 3, 4 or 6."),
        ("Support>1,3", "Support cannot be turned to point at 1 and 3. Choose 1,6 or 3,4."),
        ("Barriers>1", "Barriers has no arrow."),
        ("Hihgrise>1", "Unknown face 'Hihgrise'. Did you mean 'Highrise'?"),
        ("", "The face's name is missing."),
    ],
)
def test_a_wrong_side_is_refused_with_what_would_work(entry, message):
    with pytest.raises(CityscapeError, match=re.escape(f"Side 2: {message}")):
        RULES.parse_die(DIE.replace("Highrise>4", entry))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Open Fire | Barriers", "has 2"),
        (f"{DIE} | Barriers", "has 7"),
        ("Open Fire, Barriers, Stockpile", r"split by '\|'"),
        ("Sangfriod", "Did you mean 'Sangfroid'"),
        ("", "City's name or six faces"),
        (None, "City's name or six faces"),
        ("|" * 5000, "at most 2000"),
    ],
)
def test_a_wrong_die_is_refused(text, message):
    with pytest.raises(CityscapeError, match=message):
        RULES.parse_die(text)


@pytest.mark.parametrize("name", ["Highrise", "Raze", "Support", "Omni"])
def test_exactly_the_rotations_of_a_face_are_accepted(name):
    for side in SIDES:
        accepted = set()
        for size in range(1, 5):
            for towards in itertools.combinations(SIDES, size):
                entries = ["Barriers"] * 6
                entries[side - 1] = f"{name}>{','.join(map(str, towards))}"
                try:
                    accepted.add(RULES.parse_die("|".join(entries))[side - 1].towards)
                except CityscapeError:
                    continue
        assert accepted == set(rotations(RULES.face(name).arrows, side))
