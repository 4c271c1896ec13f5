import pytest
from support.pig import Pig

from cityscape import CityscapeError, Match
from cityscape.widgets.games.panel import GamesPanel
from cityscape.widgets.model import Workbench
from cityscape.widgets.toolkit.banner import Banner


@pytest.fixture
def panel(tmp_path):
    return GamesPanel(Workbench(folder=tmp_path), Banner(), Pig.game)


def press(panel, kind, detail=""):
    panel.play.press(f"{kind}:{panel.table.stamp}@{detail}")


def roll_a_six(panel):
    panel.play.fill("rolls", "true")
    press(panel, "play", 0)
    press(panel, "play", 5)


def test_a_move_is_made_by_clicking_its_spots_in_order(panel):
    roll_a_six(panel)
    assert (panel.table.open_spots(), panel.table.buttons()) == (["pot"], [0])
    press(panel, "spot", "bank")
    press(panel, "spot", "pot")
    assert (panel.table.open_spots(), panel.table.buttons()) == (["bank"], [])
    press(panel, "spot", "pot")
    assert panel.table.clicked == ()
    press(panel, "spot", "pot")
    press(panel, "spot", "bank")
    assert panel.match.scores == {"Player 1": 6, "Player 2": 0}
    assert panel.table.playing


def test_a_click_on_a_position_that_has_gone_does_nothing(panel):
    panel.play.fill("rolls", "true")
    key = f"play:{panel.table.stamp}@0"
    panel.play.press(key)
    panel.play.press(key)
    assert len(panel.match.log) == 1


def test_going_back_stops_the_bots(panel):
    panel.play.press("forward:game")
    panel.play.press("back:action")
    assert not panel.table.playing
    assert not panel.match.over


def test_a_match_is_saved_from_its_first_move_and_opens_again(panel):
    assert panel.shelf.names() == []
    roll_a_six(panel)
    (name,) = panel.shelf.names()
    panel.top.press("new")
    assert (panel.match.seed, len(panel.match.log)) == (2, 0)
    panel.top.fill("open", name)
    assert panel.match.position()["pot"] == 6


def test_edited_numbers_deal_a_new_game_and_never_overwrite_a_played_one(panel):
    roll_a_six(panel)
    panel.numbers.fill("setting:goal", "12")
    panel.numbers.fill("setting:players", "3")
    saved = [panel.shelf.open(name) for name in panel.shelf.names()]
    assert {(it.design.seats(), len(it.log)) for it in saved} == {(2, 2), (3, 0)}
    assert panel.match.design == Pig().change(goal=12, players=3)
    with pytest.raises(CityscapeError, match="goal must be a whole number"):
        panel.numbers.fill("setting:goal", "lots")
    assert "was 30" in panel.numbers.markup


def test_bots_compare_edited_numbers_and_the_results_go_with_the_next_edit(panel):
    panel.numbers.fill("setting:goal", "12")
    panel.numbers.fill("games", "20")
    panel.numbers.press("study")
    panel.numbers.worker.wait()
    assert "What if, from pig: goal: 30 → 12" in panel.numbers.markup
    panel.numbers.fill("setting:goal", "13")
    assert "What if" not in panel.numbers.markup


def test_notes_and_names_stay_text(panel):
    match = Match(Pig()).play("roll").annotate("<img src=x>").back().forward().play("shows 2")
    panel.match = match.back().play("shows 3").name_branch("<img src=y>")
    assert "<img" not in panel.play.markup
    assert panel.play.markup.count("&lt;img src=") >= 2


def test_stepping_by_hand_never_counts_out_a_bots_secret_moves(panel):
    panel.top.fill("game", "battleground-tactics")
    told = []
    for direction in ["forward"] * 30 + ["back"] * 29:
        panel.play.press(f"{direction}:action")
        told.append(len(panel.match.log_for("Player 1")))
    assert told == [*range(1, 31), *range(29, 0, -1)]


def test_a_played_game_is_not_overwritten_after_its_players_change(panel):
    roll_a_six(panel)
    panel.play.fill("player:Player 2", "person")
    panel.play.fill("player:Player 1", "random")
    panel.numbers.fill("setting:goal", "12")
    assert sorted(len(panel.shelf.open(name).log) for name in panel.shelf.names()) == [0, 2]
