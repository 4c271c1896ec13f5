"""How a game ends, and who wins."""

import pytest
from support.table import Table

from cityscape.errors import IllegalActionError
from cityscape.play.protocol import NOBODY


def kill(developed, **settings):
    table = Table("Red E4 + Pink E2", "Blue E5 [1] + Teal E8", developed=developed, **settings)
    return table.roll("Secondaries")


def test_the_game_ends_at_once_when_a_city_perishes():
    table = kill({"Red": "C2"})
    assert (table.outcome, table.legal()) == ((0, [1, 0]), [])
    assert table.state.result().ending == "a City perished"
    with pytest.raises(IllegalActionError, match="the game is over"):
        table.play("resolve")


def test_allies_add_their_tiles_and_only_the_perished_city_is_halved():
    tiles = {"Red": "C2 C3", "Pink": "C4", "Blue": "G2 G3 G4 G5", "Teal": "H2 H3"}
    assert kill(tiles).outcome == (1, [3, 4])


@pytest.mark.parametrize(("rule", "points"), [("half up", 2), ("half down", 1), ("full", 3)])
def test_what_a_perished_citys_three_tiles_count_for(rule, points):
    assert kill({"Blue": "G2 G3 G4"}, perished_score=rule).outcome == (1, [0, points])


def test_equal_scores_are_a_draw():
    table = kill({"Red": "C2", "Teal": "G2"})
    assert (table.outcome, table.state.result().timeout) == ((NOBODY, [1, 1]), False)


def test_the_current_effect_finishes_and_each_perished_city_is_halved():
    tiles = {"Blue": "G2 G3", "Teal": "H2 H3"}
    table = Table("Red E4", "Blue E5 [1] + Teal E6 [1]", developed=tiles).roll("Evict")
    assert table.play("Push Blue to E6").outcome == (1, [0, 2])


@pytest.mark.parametrize(("gold", "winner"), [("H2", 0), ("H2 H3", NOBODY), ("H2 H3 H4", 2)])
def test_with_three_players_the_one_with_most_tiles_wins_alone(gold, winner):
    table = Table("Red E4", "Blue E5 [1]", "Gold E8", developed={"Red": "C2 C3", "Gold": gold})
    assert table.roll("Open Fire").outcome[0] == winner


def last_die(**settings):
    table = Table("Red E4", "Blue E8", numbers={1: "E2"}, phases=("survey",), **settings)
    table.position.pile = 1
    return table.begin().play("Survey rolls 1", "Survey finds [1]")


def test_the_game_ends_when_a_survey_finds_no_die_and_not_when_the_last_is_taken():
    table = last_die()
    assert not table.over
    assert table.play("End turn").state.result().ending == "no die to Survey"
    assert table.over


def test_an_empty_pile_gives_one_more_turn_under_the_switch():
    table = last_die(empty_pile="last turn").play("End turn", "End turn")
    assert table.state.actor() == 0
    assert table.play("End turn").state.result().ending == "no die to Survey"
    assert table.over


@pytest.mark.parametrize("seats", [["Red E4", "Blue E8"], ["Red E4", "Blue E8", "Gold E2"]])
def test_the_round_limit_is_a_time_out_that_nobody_wins(seats):
    table = Table(*seats, developed={"Red": "C2"}, phases=(), round_limit=3).begin()
    table.play(*["End turn"] * 3 * len(seats))
    assert (table.outcome[0], table.state.result().timeout) == (NOBODY, True)


AHEAD = {"Aeres": "C2 C3 C4", "Blue": "G2"}


@pytest.mark.parametrize(("cure", "winner"), [(False, 0), (True, 1)])
def test_aeres_can_win_by_failing_its_upkeep_unless_that_loses(cure, winner):
    table = Table("Aeres E4 no dice", "Blue E8", developed=AHEAD, own_turn_death_loses=cure)
    assert table.city_phase().play("End turn").outcome == (winner, [2, 1])


@pytest.mark.parametrize(("cure", "winner"), [(False, 0), (True, 1)])
def test_pushing_an_ally_into_a_mountain_can_win_unless_that_loses(cure, winner):
    position = {"developed": {"Red": "C2"}, "mountains": "E6", "own_turn_death_loses": cure}
    table = Table("Red E4 + Pink E5 [1]", "Blue E8", **position).roll("Evict")
    assert table.play("Push Pink to E6").outcome[0] == winner


def test_the_cure_spares_a_seat_that_loses_a_city_in_anothers_turn():
    assert kill({"Teal": "G2"}, own_turn_death_loses=True).outcome[0] == 1


def test_with_three_players_the_cure_leaves_the_other_two_to_compare():
    seats = ["Aeres E4 no dice", "Blue E8", "Gold E2"]
    table = Table(*seats, developed=AHEAD, own_turn_death_loses=True)
    assert table.city_phase().play("End turn").outcome == (1, [2, 1, 0])
