"""Where a Survey puts its die."""

import pytest
from support.table import GRID, Table


def survey(number, **position):
    return Table("Red E4", "Blue E7", **position).phases("survey").play(f"Survey rolls {number}")


def test_the_first_roll_picks_the_closest_hex_and_the_second_the_pips():
    table = survey(3, numbers={3: "E2 E8", 2: "E5"}).play("Survey finds [5]")
    assert (table.loose, table.position.pile) == ({"E2": 5}, 36 - 6 - 1)


def test_the_surveyor_breaks_ties():
    table = survey(3, numbers={3: "E2 E6 E8"})
    assert (table.state.actor(), table.reach("Survey on")) == (0, "E2 E6")


def test_closest_is_hex_distance_whatever_lies_between():
    table = survey(3, numbers={3: "E2 H4"}, mountains="E3 D3 F3").play("Survey finds [1]")
    assert table.loose == {"E2": 1}


@pytest.mark.parametrize(
    "cover", [{"loose": {"E5": 1}}, {"developed": {"Red": "E5"}}, {"developed": {"Blue": "E5"}}]
)
def test_dice_and_developments_cover_a_number(cover):
    assert survey(3, numbers={3: "E5 E8"}, **cover).play("Survey finds [4]").loose["E8"] == 4


def test_cities_cover_a_number():
    assert survey(3, numbers={3: "E4 E7 E8"}).play("Survey finds [4]").loose == {"E8": 4}


def test_a_track_does_not_cover_a_number():
    assert survey(3, numbers={3: "E5 E8"}, tracks="E5").play("Survey finds [4]").loose == {"E5": 4}


def test_with_no_match_the_farthest_hex_takes_the_die():
    assert survey(3).reach("Survey on") == "B7 C8 F8 G8"
    table = survey(3, lakes="B7", loose={"C8": 1}, developed={"Blue": "F8"})
    assert table.play("Survey finds [2]").loose == {"C8": 1, "G8": 2}


def test_a_surveyed_die_shows_a_fixed_number_under_the_setting():
    table = survey(3, numbers={3: "E2"}, survey_pips=1)
    assert (table.loose, table.rolling) == ({"E2": 1}, False)


def test_with_every_hex_covered_the_game_ends():
    table = survey(6, developed={"Red": " ".join(GRID.names[:30])}, lakes=" ".join(GRID.names[30:]))
    assert table.outcome == (0, [30, 0])
    assert table.state.result().ending == "no hex to Survey"


def test_both_rolls_are_fair():
    table = Table("Red E4", "Blue E7", numbers={3: "E2"}).phases("survey")
    for _ in range(2):
        assert [6 * chance for _, chance in table.state.chances()] == [1] * 6
        table.play("Survey 3")
