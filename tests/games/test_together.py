"""Solo and co-operative games, which are won or lost against the game itself."""

import json

import pytest

from cityscape import Balance, CityscapeError, Match, simulate
from cityscape.cli import main
from cityscape.games import CHANCE, Design, DesignState, Numbers, catalogue
from cityscape.widgets.games.panel import GamesPanel
from cityscape.widgets.model import Workbench
from cityscape.widgets.toolkit.banner import Banner


class Climb(DesignState):
    """Each player helps or rests. Then a d4 must not beat the helpers plus ``ease``."""

    def __init__(self, design, luck):
        super().__init__(design, luck)
        self.helped = [0] * design.seats()

    def moves(self):
        return [1, 2, 3, 4] if self.to_move == CHANCE else ["rest", "help"]

    def play(self, move):
        if self.to_move == CHANCE:
            self.end(move <= sum(self.helped) + self.design.settings.ease)
        else:
            self.helped[self.to_move] = int(move == "help")
            self.to_move = CHANCE if self.to_move == self.order[-1] else self.after(self.to_move)

    def end(self, won):
        self.finish("game over", won=won)

    def scores(self):
        return self.helped

    def traits(self, seat):
        return ["Helped"] * self.helped[seat]


class Climbers(Numbers):
    players: int = 2
    ease: int = 0


class Rope(Design):
    Settings, State, cooperative = Climbers, Climb, True

    def traits(self):
        return ["Helped"]


Rope.game = "rope"


@pytest.fixture(autouse=True)
def known(monkeypatch):
    monkeypatch.setitem(catalogue.DEFINED, "rope", Rope)


def ending(call, players=1, cooperative=False):
    state = type("Ended", (Climb,), {"end": lambda self, won: call(self, won)})
    design = type(
        "Ending", (Design,), {"Settings": Climbers, "State": state, "traits": Rope.traits}
    )
    design.cooperative = cooperative
    return design().change(players=players)


@pytest.mark.parametrize("players", [1, 2, 3])
def test_a_game_is_won_or_lost_by_all_and_never_drawn(players):
    design = Rope().change(players=players)
    run, study = simulate(rules=design, games=200, jobs=1), Balance(design, jobs=1).overview(200)
    assert run.wins == [200 - run.losses] * players
    assert run.draws == 0
    assert run.wins[0] / 200 == pytest.approx(players / 4, abs=0.08)
    (won,) = study.figures("Players").values()
    assert won.value == pytest.approx(run.wins[0] / 200)
    assert study.figure("Game", "Losses").value == pytest.approx(run.losses / 200)
    assert study.figure("Picks and winning", "Helped").value == won.value
    assert not any(word in study._repr_html_() + run._repr_html_() for word in ("Draw", "Margin"))


def test_one_seat_needs_no_telling_and_loses_to_nobody():
    design = ending(lambda state, won: state.finish("game over", 0 if won else -1))
    run = simulate(rules=design, games=200, jobs=1)
    assert (run.draws, run.wins[0] + run.losses) == (0, 200)
    assert run.losses == pytest.approx(150, abs=16)


def test_a_time_out_is_no_win():
    design = ending(lambda state, _: state.finish("time-out"))
    assert Balance(design, jobs=1).overview(20).figure("Players", "Player 1").value == 0
    assert simulate(rules=design, games=20, jobs=1).timeouts == 20


def test_the_command_counts_losses(capsys):
    main(["simulate", "--game", "rope", "--games", "20", "--jobs", "1", "--json"])
    said = json.loads(capsys.readouterr().out)
    assert (said["draws"], said["wins"][0] + said["losses"]) == (0, 20)


def test_every_study_measures_the_whole_side():
    lab = Balance(Rope(), jobs=1)
    easier, idle = lab.what_if(ease=2, games=80), lab.forbid("help", 80)
    assert easier.figure("Players", "Everyone").value == pytest.approx(0.5, abs=0.15)
    assert idle["Win rate"].loc["help", "after"] == 0
    styles = lab.styles(80)
    assert styles["Styles"]["value"].idxmax() == "heuristic"
    assert styles.figure("Style against style", "heuristic to random").high < 0
    swept, both = lab.sweep({"players": [1, 2]}, 20), lab.compare({"usual": "rope"}, 20)
    assert swept.figure("Players", "Everyone", 2).value == both["Players"]["value"].item()
    assert swept["Players"].attrs["even"] is both["Players"].attrs["even"] is None
    for study in (easier, idle, styles, swept, both):
        assert "equal share" not in study._repr_html_()


def test_the_search_bot_plays_for_the_side_from_any_seat():
    wins = [
        simulate(rules="rope", bots=it, games=20, jobs=1).wins for it in ("search", "heuristic")
    ]
    assert wins[0] == wins[1]


@pytest.mark.parametrize(
    ("roll", "winner", "said"),
    [("2", "Everyone", "Everyone wins"), ("3", None, "Everyone loses")],
)
def test_a_match_its_file_and_the_tab_say_won_or_lost(tmp_path, roll, winner, said):
    match = Match.from_toml(Match("rope").play("help").play("help").play(roll).to_toml())
    assert (match.result.winner, str(match.result)) == (winner, f"{said}: game over. Score 1 + 1.")
    steps = f'game = "rope"\nsteps = ["help", "help", "{roll}"]\n'
    assert Match.from_toml(f'{steps}expect.winner = "{winner or "nobody"}"').failures() == []
    panel = GamesPanel(Workbench(folder=tmp_path), Banner(), "rope")
    panel.match = match
    assert said in panel.play.markup


@pytest.mark.parametrize(
    ("design", "message"),
    [
        (ending(lambda it, won: it.finish("game over", won=won), 2), "Set cooperative = True"),
        (ending(lambda it, _: it.finish("game over"), 2, True), "won=True or won=False"),
        (ending(lambda it, won: it.finish("game over", won)), r"Write finish\(ending, won="),
        (ending(lambda it, _: it.finish("game over", 2), 2), "has the seats 0 to 1"),
    ],
    ids=["competitive", "unsaid", "a bool", "no seat"],
)
def test_an_ending_that_could_be_misread_is_refused(design, message):
    with pytest.raises(CityscapeError, match=message):
        simulate(rules=design, games=1, jobs=1)
