"""The endings that settings bring in: a finished round, a target, a last round, tie-breaks."""

import pytest
from support.table import Table, pips

from cityscape.engine.narration import verdict
from cityscape.play.protocol import NOBODY
from cityscape.table import sides

SEATS = ["Red E4", "Blue E8", "Gold E2"]


def turns_played(seats, failing, way, **settings):
    """From the turn ``failing`` on, every Survey finds no die, or no hex."""
    table = Table(*SEATS[:seats], phases=("survey",), survey_pips=1, round_limit=9, **settings)
    position = table.position

    def fail():
        if way == "die":
            position.pile = 0
        else:
            position.pips = [1] * len(position.pips)

    table.begin()
    while not table.over:
        if table.can("End turn") and position.turn + 1 == failing:
            fail()
        table.play(table.state.describe(table.state.legal_actions()[0 if table.rolling else -1]))
    return position.turn + 1, table


@pytest.mark.parametrize("way", ["die", "hex"])
@pytest.mark.parametrize(
    ("seats", "failing", "turns"),
    [(2, 1, 2), (2, 2, 4), (2, 3, 4), (3, 3, 6), (3, 4, 6), (3, 5, 6)],
)
def test_a_failed_survey_ends_the_game_once_all_have_had_as_many_turns(way, seats, failing, turns):
    played, table = turns_played(seats, failing, way, finish_round=True)
    assert (played, table.position.ending) == (turns, f"no {way} to Survey")
    assert table.log.count("End turn") == turns
    assert sum("The game will end after" in line for line in table.log) == 1


@pytest.mark.parametrize(
    ("way", "seats", "failing", "turns"),
    [("die", 2, 2, 4), ("die", 2, 3, 6), ("die", 3, 4, 6), ("die", 3, 5, 9), ("hex", 2, 3, 4)],
)
def test_the_round_that_is_finished_is_that_of_the_last_turn(way, seats, failing, turns):
    assert turns_played(seats, failing, way, finish_round=True, empty_pile="last turn")[0] == turns


def test_the_log_says_that_a_survey_failed_and_when_the_game_will_end():
    log = turns_played(2, 2, "hex", finish_round=True)[1].log
    assert "Red finds no hex to Survey." in log
    assert "The game will end after Blue's turn in round 2: no hex to Survey." in log


def test_a_city_that_perishes_still_ends_the_game_at_once():
    assert Table("Red E4", "Blue E5 [1]", finish_round=True).roll("Open Fire").over


@pytest.mark.parametrize("way", ["die", "hex"])
def test_a_failed_survey_can_be_made_harmless(way):
    played, table = turns_played(2, 1, way, survey_ends_game=False, last_round=4)
    assert (played, table.position.ending) == (8, "last round")


@pytest.mark.parametrize("seats", [2, 3])
def test_the_last_round_is_scored_even_past_the_round_limit(seats):
    table = Table(*SEATS[:seats], developed={"Blue": "C2"}, phases=(), last_round=3, round_limit=2)
    table.begin().play(*["End turn"] * 3 * seats)
    assert (table.outcome[0], table.state.result().timeout) == (1, False)


def race(**settings):
    tiles = {"Red": "C2", "Blue": "G2"}
    table = Table("Red E4 [3]", "Blue E8 [3]", developed=tiles, phases=(), **settings)
    return table.begin().play("Develop")


def test_the_target_score_ends_the_game_with_the_turn_that_reaches_it():
    table = race(target_score=2)
    assert not table.over
    assert table.play("End turn").outcome == (0, [2, 1])
    assert table.position.ending == "target score"
    assert not race(target_score=3).play("End turn").over


def test_with_a_finished_round_the_later_seats_may_catch_up():
    table = race(target_score=2, finish_round=True).play("End turn", "Develop", "End turn")
    assert (table.outcome, table.position.ending) == ((NOBODY, [2, 2]), "target score")


def test_a_seats_own_points_count_towards_the_target_and_are_never_halved():
    assert race(target_score=3, first_seat_points=1).play("End turn").outcome == (0, [3, 1])
    table = Table("Red E4", "Blue E5 [1]", developed={"Blue": "G2 G3"}, second_seat_points=4)
    assert table.roll("Open Fire").outcome == (1, [0, 5])


def tied(*tie_breaks, seats=("Red E4 [6]", "Blue E8 [1][1]"), **more):
    table = Table(*seats, phases=(), last_round=1, tie_breaks=tie_breaks, **more).begin()
    table.play(*["End turn"] * (len(seats) - 1))
    table["Blue"].bought, table["Blue"].rerolls, table["Red"].armor = sides.only(2), 0, 2
    return table.play("End turn")


@pytest.mark.parametrize(
    ("tie_breaks", "winner"),
    [
        *((["pips"], 0), (["dice"], 1), (["upgrades"], 1), (["armor"], 0), (["rerolls"], 0)),
        *((["later seat"], 1), (["earlier seat"], 0), (["developments", "survivors"], NOBODY)),
        *((["pips", "dice"], 0), (["survivors", "dice", "pips"], 1)),
    ],
)
def test_the_first_tie_break_that_parts_the_seats_decides(tie_breaks, winner):
    assert tied(*tie_breaks).outcome == (winner, [0, 0])


def test_the_verdict_names_the_tie_break_only_where_it_decided():
    assert verdict(tied("survivors", "dice").position).endswith("on the tie-break (dice).")
    ahead = tied("dice", developed={"Red": "C2"})
    assert verdict(ahead.position).endswith("Victory for Red, 1 to 0.")


def test_a_seat_that_is_behind_takes_no_part_in_a_tie_break():
    table = tied("later seat", seats=SEATS, developed={"Red": "C2", "Blue": "C3"})
    assert table.outcome == (1, [1, 1, 0])


@pytest.mark.parametrize(("tie_break", "winner"), [("survivors", 0), ("developments", 1)])
def test_a_perished_city_keeps_its_tokens_for_a_tie_break(tie_break, winner):
    tiles = {"Red": "C2", "Blue": "G2 G3"}
    table = Table("Red E4", "Blue E5 [1]", developed=tiles, tie_breaks=tie_break)
    assert table.roll("Open Fire").outcome == (winner, [1, 1])


def test_no_tie_break_wins_a_time_out():
    table = Table(*SEATS[:2], phases=(), round_limit=1, tie_breaks="later seat").begin()
    assert table.play("End turn", "End turn").outcome[0] == NOBODY


def test_an_alliance_picks_the_city_for_its_one_survey():
    table = Table("Red E2 + Pink E6", "Blue I5", numbers={1: "E3 E7"}, one_survey=True)
    table.phases("survey")
    assert table.legal() == ["Survey with Pink", "Survey with Red"]
    table.play("Survey with Pink", "Survey rolls 1", "Survey finds [2]")
    assert (table.loose, table.state.phase()) == ({"E7": 2}, "City Phase")


@pytest.mark.parametrize(("allowed", "lands"), [(False, False), (True, True)])
def test_the_farthest_hex_of_a_survey_may_be_an_obstacle(allowed, lands):
    table = Table("Red D1", "Blue E4", mountains="F8 G8 E8 C8 I6", survey_on_obstacles=allowed)
    table.phases("survey").play("Survey rolls 1")
    assert ("G8" in (table.reach("Survey on") or table.log[-1])) == lands


def test_a_first_turn_goes_without_what_its_seat_skips_and_later_turns_do_not():
    table = Table(
        *("Red E4 [6][3]", "Blue E8 [6][3]"),
        phases=("generate",),
        first_seat_skips=("generate", "develop"),
        second_seat_skips=("move", "upgrade"),
    ).begin()
    assert table["Red"].dice == pips("[6][3]")
    assert [table.can(it) for it in ("move to E5", "Develop", "Upgrade")] == [True, False, True]
    table.play("End turn", "Generate")
    assert "This first turn has no Move or Upgrade." in table.log
    assert table.legal() == ["Develop E8", "End turn"]
    assert table.play("End turn", "Generate").can("Develop")
