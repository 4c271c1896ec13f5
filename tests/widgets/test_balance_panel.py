import os
import shutil
import threading
from pathlib import Path

import pytest

from cityscape import Balance, CityscapeError, Ruleset, clause
from cityscape.balance.fitting import search
from cityscape.balance.studies import Study
from cityscape.balance.studies import study as studying
from cityscape.balance.studies.wording import amount
from cityscape.playtest.records import PlaytestLog
from cityscape.playtest.records.store import LogStore
from cityscape.rules.settings import SETTINGS
from cityscape.widgets.app import Dashboard
from cityscape.widgets.balance import playing, question, shelf
from cityscape.widgets.balance.cards import key_of
from cityscape.widgets.balance.panel import BalancePanel
from cityscape.widgets.balance.playing import Pace
from cityscape.widgets.balance.question import Order, StudyQuestion, kinds
from cityscape.widgets.model import Workbench
from cityscape.widgets.toolkit.banner import Banner

SAMPLE = Path(__file__).with_name("balance-question-format-1.toml")


@pytest.fixture
def opened(tmp_path):
    """Opens the tab, as a new kernel would, on a question of few games."""
    panels = []

    def open_tab(**fields):
        if fields:
            shelf.StudyShelf(tmp_path).keep(StudyQuestion(**fields))
        bench, banner = Workbench(folder=tmp_path), Banner()
        panels.append(panel := BalancePanel(bench, banner))
        panel.sensor.shown = True
        return played(panel)

    yield open_tab
    for panel in panels:
        for player in (panel.player, panel.check.player):
            player.stop()
            player.worker.wait()
        assert isinstance(panel._banner.error, CityscapeError | None), panel._banner.view.markup


def played(panel, **fields):
    for name, text in fields.items():
        panel.varied.fill(name, text)
    panel.player.worker.wait()
    return panel


def click(picture, key):
    picture._handle_custom_msg({"key": key}, [])


def test_the_overview_plays_by_itself_and_draws_pythons_figures(opened):
    panel, study = opened(games="45"), Balance(bots="heuristic", jobs=1).overview(45)
    drawn = panel.results.charts["Win rate by City"]
    assert list(drawn.chart.own.dots.x) == list(study["Cities"]["value"])
    assert (
        drawn.chart.own.whiskers.x.tolist() == study["Cities"][["low", "high"]].to_numpy().tolist()
    )
    assert "heuristic · 30 games" in drawn.words.markup
    assert list(panel.results.charts["Length"].chart.bars.y) == list(study["Length"]["value"])
    click(panel.results.tabs, "Pairings")
    (grid,) = panel.results.charts.values()
    assert grid.words.markup.count("<button") == 2 * 45


@pytest.mark.parametrize("kind", kinds())
def test_every_figure_of_every_study_is_on_some_page(opened, kind):
    panel = opened(kind=kind, games="2", search_games="2")
    tables, shown = panel.study.tables(), set()
    for title, page in panel.study._pages(tables).items():
        click(panel.results.tabs, title)
        assert len(panel.results.charts) == sum(map(len, page))
        shown |= {(card.title, key) for row in page for card in row for key in card.table.index}
    every = {(title, key) for title, table in tables.items() for key in table.index}
    assert every - shown <= {("Game", "A City perishes")}


def test_every_setting_comes_with_values_that_can_be_played():
    # Only one layout seats three.
    for name in SETTINGS.keys() - {"three_player_layout"}:
        sweep = Order(StudyQuestion(kind="Sweep", first=name), Ruleset.load(), {}).study(None)
        what_if = Order(StudyQuestion(kind="What if", setting=name), Ruleset.load(), {}).study(None)
        assert len(sweep.runs) > 1, name
        assert name in what_if.title


def test_what_if_follows_the_forge_only_while_on_show(opened):
    panel = opened(kind="What if", games="20")
    before = panel.study
    panel.sensor.shown = False
    panel._bench.use_rules(Ruleset.load().change(round_limit=1))
    assert panel.study is before
    panel.sensor.shown = True
    assert played(panel).study["Game"].loc["Length", "after"] == 1
    assert ">lower<" in panel.results.charts["Means of a game"].words.markup
    played(panel, compare="one setting", setting="crash_damage", value="0")
    assert "Spoilt: 100% of games time out" in panel.findings.markup


def test_a_logged_game_is_marked_on_the_bots_distribution(opened, tmp_path):
    panel = opened(kind="Real playtests", games="5")
    panel.sensor.shown = False
    line_up = "Ericston+Aeres vs Sangfroid+Nautingham"
    LogStore(tmp_path).merge(PlaytestLog().add(cities=line_up, rounds=7))
    panel.sensor.shown = True
    click(played(panel).results.tabs, "Real game 4")
    assert panel.results.charts["Length"].chart.real.x.tolist() == [7, 7]
    assert not panel.results.charts["Margin"].chart.real.visible


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"games": "<lots>"}, "&lt;lots&gt;"),
        ({"seed": "-1"}, "seed is a whole number"),
        ({"teams": "Ericstun vs Aeres"}, "Ericston"),
        ({"kind": "What if", "value": "-4"}, "develop_cost"),
        ({"kind": "Worth", "card": "Mortar"}, "Pick another card"),
        ({"kind": "Sweep", "second": "develop_cost"}, "named twice"),
    ],
)
def test_a_slip_is_explained_where_the_charts_were(opened, fields, message):
    panel = played(opened(games="2"), **fields)
    assert 'role="alert"' in panel.results.message.markup
    assert message in panel.results.message.markup
    assert panel.downloads["csv"].disabled


def test_a_stopped_study_resumes_in_a_new_kernel(opened, monkeypatch):
    first, batches, reached = opened(games="20"), Study.batches, threading.Event()

    def held(study, cancelled):
        reached.set()
        while not cancelled():
            threading.Event().wait(0.01)
        yield from batches(study, cancelled)

    with monkeypatch.context() as patch:
        patch.setattr(Study, "batches", held)
        first.kinds.fill("games", "50")
        assert reached.wait(20)
        first.transport.press("stop")
        first.player.worker.wait()
    assert "Stopped at 20 of 50" in first.transport.markup
    assert ">Resume<" in first.transport.markup
    assert opened().study["Game"].equals(Balance(bots="heuristic", jobs=1).overview(50)["Game"])


def test_a_check_stands_beside_the_figure_until_the_question_changes(opened):
    panel, seen = opened(games="30"), []
    panel.checking.observe(lambda change: seen.append(change["new"]), "markup")
    click(panel.results.charts["Means of a game"].words, key_of("Game", "Length"))
    panel.checking.fill("games", "60")
    panel.checking.press("check")
    panel.check.player.worker.wait()
    means = Balance(bots="expert", jobs=1).overview(60)["Game"]["value"]
    assert any(" s left" in markup for markup in seen)
    assert amount(means["Length"], "rounds") in panel.checking.markup
    assert panel.checking.markup.count("cs-reading") == 2
    assert "expert · " in panel.results.charts["Means of a game"].words.markup
    assert panel.results.charts["Means of a game"].chart.checked.dots.x[0] == means["Length"]
    assert played(panel, seed="1").checking.markup.count("cs-reading") == 1
    assert len(panel.results.charts["Means of a game"].chart.checked.dots.x) == 0


def test_a_decided_study_ends_and_games_that_are_added_after_a_look_are_watched(
    opened, monkeypatch
):
    monkeypatch.setattr(studying, "_FIRST_LOOK", 30)
    panel = opened(kind="Restricted play", banned="Develop", side="seat 1", games="99")
    assert "Decided: " in panel.transport.markup
    assert panel.study.done < 99
    panel.transport.press("play")
    assert (played(panel).study.done, panel.study._setup.watched) == (99, True)
    monkeypatch.setattr(playing, "_ENOUGH_GAMES", 10)
    assert not played(panel, kind="Overview", games="12").study._setup.watched
    assert played(panel, games="14").study._setup.watched
    assert not played(panel, seed="1").study._setup.watched


def test_one_click_in_the_forge_keeps_a_face_and_asks_its_worth(tmp_path):
    shelf.StudyShelf(tmp_path).keep(StudyQuestion(games="2", bots="heuristic"))
    app = Dashboard(Workbench(folder=tmp_path))
    app.open_tab("Forge").faces.form.press("worth")
    assert (app.autosave.tab, app.banner.error) == ("Balance", None)
    assert played(app.open_tab("Balance")).study.title.startswith("The worth of Mortar")


def test_a_picked_exploit_opens_the_game_that_shows_it(opened):
    panel, games = opened(kind="Exploits", games="10"), []
    panel.watch = games.append
    panel.games.view.press("open")
    number = panel.study["Exploits"].loc["First turn wins", "example"]
    assert games[0].title == f"Bot game {number} of seed 0"


def test_the_time_left_leaves_out_a_slow_start():
    pace = Pace(None, now=0)
    assert pace.seconds(1000, now=30) is None
    assert pace.seconds(600, now=34) == 6
    forecast = Pace(100, now=0)
    assert [forecast.seconds(*it) for it in ((50, 5), (49, 10), (30, 45))] == [95, 90, 60]


def test_a_game_of_a_run_opens_in_the_playtest_tab(tmp_path):
    (tmp_path / "balance").mkdir()
    shutil.copy(SAMPLE, tmp_path / "balance" / "question.toml")
    app = Dashboard(Workbench(folder=tmp_path))
    panel = played(app.open_tab("Balance"))
    panel.games.view.fill("run", "After")
    panel.games.view.fill("number", "12")
    with pytest.raises(CityscapeError, match="numbered 0 to 11"):
        panel.games.view.press("open")
    panel.games.view.fill("number", "7")
    panel.games.view.press("open")
    assert (app.autosave.tab, app.banner.error) == ("Playtest", None)
    game, row = app.open_tab("Playtest").game, panel.study.runs["After"].frame().iloc[7]
    assert game.rules.settings.round_limit == 2
    assert list(game.forward("game").result.scores.values()) == [row["score_0"], row["score_1"]]


def test_the_tables_download_as_one_sheet(opened, monkeypatch, tmp_path):
    panel, sent = opened(kind="The box", games="5"), []
    monkeypatch.setattr(panel.downloads["csv"], "send", lambda *file: sent.append(file))
    panel.downloads["csv"]._handle_custom_msg({"clicked": True}, [])
    panel.study.save(tmp_path / "box.csv")
    assert sent == [("the-box.csv", (tmp_path / "box.csv").read_bytes(), "text/csv")]


def test_old_games_make_room_and_all_can_be_cleared(opened, monkeypatch, tmp_path):
    panel, games = opened(games="5"), tmp_path / "balance" / "games"
    (old,) = games.iterdir()
    for path in (old, *old.rglob("*")):
        os.utime(path, (0, 0))
    monkeypatch.setattr(shelf, "MOST_BYTES", 1)
    played(panel, seed="1")
    assert len(list(games.iterdir())) == 1
    assert not old.exists()
    panel.disk.press("clear")
    assert played(panel).study is None
    assert not games.exists()
    panel.transport.press("play")
    assert played(panel).study.done == 5


@pytest.mark.parametrize("text", ["format = 2", 'kind = "Other"', "games = [", "games = 5"])
def test_a_damaged_question_is_refused_by_name(tmp_path, text):
    (tmp_path / "balance").mkdir()
    (tmp_path / "balance" / "question.toml").write_text(text)
    with pytest.raises(CityscapeError, match=r"question\.toml"):
        shelf.StudyShelf(tmp_path).question()


def test_a_folder_that_cannot_be_written_still_gives_figures(opened, tmp_path):
    panel = opened(games="3")
    shutil.rmtree(tmp_path / "balance")
    (tmp_path / "balance").write_text("in the way")
    assert played(panel, seed="2").study.done == 3
    assert "Not kept" in panel.disk.markup


def test_until_something_is_asked_an_edited_ruleset_is_compared_with_the_rulebook(
    opened, monkeypatch
):
    monkeypatch.setattr(question, "read_games", lambda _text: 2)
    panel = opened()
    assert panel.study.title == "Overview of rulebook"
    panel._bench.use_rules(Ruleset.load().change(dice_cap=5))
    assert played(panel).study.title.startswith("What if, from rulebook: dice_cap")
    assert opened().study.title == "Overview of rulebook"
    assert played(panel, kind="Overview", games="10").study.title.startswith("Overview")


def test_the_figures_follow_a_clause_that_changed_while_the_tab_was_away(opened):
    panel, hit = opened(games="10"), {"damage": 0}
    clause("Lob", ranged=True, yields={"damage": 9})(lambda _city, it: it.damage(hit["damage"]))
    panel._bench.use_rules(Ruleset.load().with_face("Open Fire", "Range 1-9, Lob"))
    assert played(panel).study.figure("Game", "Length").value > 4
    panel.sensor.shown, hit["damage"] = False, 99
    panel.sensor.shown = True
    assert played(panel).study.figure("Game", "Length").value < 2


def test_a_fitted_reading_becomes_the_benchs_ruleset(opened, monkeypatch):
    every = search.alternatives
    one = "survey_on_obstacles = true"
    monkeypatch.setattr(
        search,
        "alternatives",
        lambda rules: {at: it for at, it in every(rules).items() if at == one},
    )
    panel = opened(kind="Real playtests", games="100", fit="playtest-5")
    assert f"playtest-5 to 1 real game: {one}" in panel.findings.markup
    assert "novice · 100 games" in panel.results.charts["Total score when fitted"].words.markup
    click(panel.offers, "use:0")
    assert panel._bench.rules == Ruleset.load("playtest-5-fitted")
    assert "playtest-5-fitted to 1 real game: no change" in played(panel).findings.markup
