"""Setting up, forcing rolls, branches and overlays, through the tab's own controls."""

import re
import threading
from fractions import Fraction

import pytest
from support.playtest_tab import Tab

from cityscape import CityscapeError, Die, Playtest
from cityscape.playtest import overlays
from cityscape.widgets.playtest.stepper import Pacer
from cityscape.widgets.toolkit.scripted import Beat

TEAMS = ["Ericston+Aeres", "Sangfroid+Nautingham"]
PLACES = {"Ericston": "E4", "Aeres": "G3", "Sangfroid": "E6", "Nautingham": "B8"}
MARKUP = '<img src=x "@1:'


@pytest.fixture(scope="module")
def one_tab():
    return Tab()


@pytest.fixture
def tab(one_tab):
    one_tab.table.stop_at_rolls(False)
    one_tab.app.banner.clear()
    one_tab.panel.game = moment("City Phase")
    one_tab.show("Overlays")
    one_tab.click("kind:Off")
    one_tab.show("Log")
    return one_tab


def moment(phase):
    cities = {name: {"hex": place, "generator": [4, 2]} for name, place in PLACES.items()}
    position = {"turn": "Sangfroid", "round": 3, "phase": phase, "cities": cities}
    return Playtest(TEAMS, map=["1 2 3 4 5 6 1"] * 7, position=position)


def use(tab, tool, *places):
    tab.click(f'aria-label="{re.escape(tool)}"')
    for place in places:
        tab.click(f'"spot:.*aria-label="{place}:')


def figures(tab):
    return dict(re.findall(r'data-figure="(\w+)"[^>]*>(.*?)<', tab.markup))


def poll(tab):
    beat = next(beat for beat in tab.widgets(Beat) if not isinstance(beat, Pacer))
    beat._handle_custom_msg({"beat": beat.stamp}, [])


def test_a_position_starts_as_it_was_clicked_and_typed(tab):
    old, before = tab.panel.game, tab.panel.game.position()
    tab.control("Set up…").click()
    use(tab, "Place Aeres", "E4")
    use(tab, "Place a [5]", "D5", "D6", "D6")
    use(tab, "Development of Aeres", "F5", "F6")
    use(tab, "Track", "F7")
    use(tab, "Erase", "F6")
    use(tab, "Make a hex a Lake", "A9")
    tab.control("Generator").value = "[1], 6 3"
    tab.control("Armor").value = 2
    tab.control("To play").label = "Ericston + Aeres"
    tab.control("Start of").value = "Survey"
    tab.click('"start"')
    game = tab.panel.game
    now, ericston = game.position(), game.city("Ericston")
    assert (now["dice"], now["tracks"], game.phase) == ({"D5": 5}, ["F7"], "Survey")
    assert (ericston.hex, ericston.generator, ericston.armor) == ("G3", (6, 3, 1), 2)
    assert (now["turn"], now["cities"]["Aeres"]["developments"]) == ("Ericston", ["F5"])
    assert game.graph().nodes["A9"]["terrain"].lower() == "lake"
    assert (tab.table.earlier[-1], old.position()) == (old, before)


@pytest.mark.parametrize("ending", ['"start"', '"correct"'])
@pytest.mark.parametrize(
    ("field", "value", "cause"),
    [
        ("Generator", "4 7", "1 to 6"),
        ("Generator", "1" * 20, "cap"),
        ("Armor", -1, "armor"),
        ("Rerolls", 5, "Reroll"),
        ("Die", MARKUP, "die"),
        ("Round", 0, "round"),
    ],
)
def test_a_refusal_gives_its_cause_and_keeps_the_edits(tab, ending, field, value, cause):
    game = tab.panel.game
    tab.control("Set up…").click()
    tab.control(field).value = value
    tab.click(ending)
    assert cause in re.search('role="alert">(.*?)</p>', tab.markup).group(1)
    assert (tab.control(field).value, tab.panel.game, tab.steps) == (value, game, 0)
    assert "<img" not in tab.markup


def test_a_correction_is_a_marked_step_and_the_turn_goes_on(tab):
    tab.click("Sangfroid: move to E7")
    tab.control("Set up…").click()
    tab.click('"correct"')
    assert "Nothing has been changed" in tab.markup
    use(tab, "Make a hex a Lake", "A9")
    tab.click('"correct"')
    assert "cannot change the map" in tab.markup
    tab.click("Undo on the board")
    tab.control("Armor").value = 3
    tab.click('"correct"')
    game = tab.panel.game
    assert (game.log[-1].correction, len(game.log[-1].effects)) == (True, 1)
    assert game.city("Ericston").armor == 3
    assert not any("Sangfroid: move" in action for action in game.legal())
    assert '"cs-tag">Correction' in tab.markup


@pytest.mark.parametrize("name", Playtest.scenarios())
def test_every_scenario_can_be_set_up_again_as_it_opens(tab, name):
    game = Playtest.load(name)
    tab.panel.game = game if game.round else game.forward("phase", stand_in="heuristic")
    tab.control("Set up…").click()
    tab.click('"start"')
    assert tab.panel.game is not game
    assert str(tab.panel.game.graph().nodes.data()) == str(game.graph().nodes.data())


def test_the_die_tabs_die_plays_from_the_same_position(tab):
    old = tab.panel.game
    tab.click("die on Sangfroid")
    game = tab.panel.game
    assert game.city("Sangfroid").die == tab.app.bench.die != Die.parse("Sangfroid")
    assert (game.map, game.round, game.city("Sangfroid").hex) == (old.map, 3, "E6")


def test_play_stops_at_every_roll_when_asked_to(tab):
    tab.panel.game = game = moment("Generate")
    game.set_player("Nautingham", "heuristic")
    tab.click("rolls:stop")
    tab.click('"do:')
    stops = 0
    while not tab.table.awaits_person or game.phase == "Survey":
        stops += tab.table.at_a_roll
        tab.click('"chance' if tab.table.at_a_roll else '"hex:')
    assert stops == sum(bool(re.search(r"rolls? \d|finds", e.action)) for e in game.log) == 6


def test_a_changed_roll_is_a_branch_and_chance_gives_the_seeds_roll_again(tab):
    tab.panel.game = game = moment("Council")
    tab.click('"chance')
    rolled = game.log[0].action
    tab.click("Change Sangfroid")
    other = next(action for action in game.legal() if action != rolled)
    tab.click(re.escape(other))
    assert [end.path()[1].text for end in game.branches.values()] == [rolled, other]
    tab.click("Change Sangfroid")
    tab.click('"chance')
    assert (game.log[0].action, game.branch) == (rolled, "main")


def test_names_and_notes_reach_the_game_and_stay_text(tab):
    game = tab.panel.game
    tab.click("Sangfroid: move to E7")
    tab.click('"undo"')
    tab.click("Sangfroid: move to E5")
    tab.control("Note").value = MARKUP
    assert "&lt;img" in tab.markup
    tab.show("Branches")
    for field in ("Rename", "Title", "Description"):
        tab.control(field).value = MARKUP
    tab.control("Reconstructed from an account").value = True
    tab.click("Compare with main")
    assert re.findall("<mark>(.*?)</mark>", tab.markup) == ["E5", "E7"]
    assert {game.branch, game.title, game.description, game.log[0].note} == {MARKUP}
    assert game.reconstructed
    tab.control("Rename").value = "MAIN"
    assert "already" in str(tab.app.banner.error)
    for pane in ("Log", "Branches"):
        tab.show(pane)
        assert "<img" not in tab.markup
    tab.click('"parting')
    assert (tab.steps, tab.control("Note").value, "<mark>" in tab.markup) == (0, "", False)


def test_range_and_survey_show_the_picked_citys_figures(tab):
    position = tab.table.position
    tab.show("Overlays")
    tab.click("kind:Range")
    tab.click("Figures for Aeres")
    damage = overlays.range_by_hex(position, 1)
    assert figures(tab) == {position.grid.names[at]: str(n) for at, n in damage.items()} != {}
    tab.click("kind:Survey")
    assert set(figures(tab)) == {
        position.grid.names[at] for at in overlays.survey_by_hex(position, 1)
    }


class SlowSearch:
    """Gives one hex each time that it is let go on, whether or not it has been cancelled."""

    def __init__(self):
        self.runs = []
        self.begun = threading.Semaphore(0)

    def __call__(self, position, city, at_least, rerolls, cancelled):
        go, gone = threading.Semaphore(0), threading.Semaphore(0)
        self.runs.append((go, gone, cancelled, (at_least, rerolls)))
        self.begun.release()
        for place in range(2):
            go.acquire(timeout=20)
            yield place, Fraction(1, 2)
            gone.release()

    def begin(self):
        assert self.begun.acquire(timeout=20)
        return self.runs[-1][3]

    def give(self, run):
        go, gone, cancelled, _ = self.runs[run]
        go.release()
        assert gone.acquire(timeout=20)
        return cancelled()


def test_danger_fills_in_can_be_cancelled_and_never_shows_another_positions_figures(
    tab, monkeypatch
):
    monkeypatch.setattr(overlays, "danger_by_hex", search := SlowSearch())
    tab.show("Overlays")
    tab.click("kind:Danger")
    assert search.begin() == (1, True)
    assert not search.give(0)
    poll(tab)
    assert list(figures(tab).values()) == ["50%"]

    tab.click("Sangfroid: move to E7")
    search.begin()
    assert figures(tab) == {}
    assert search.give(0)
    poll(tab)
    assert figures(tab) == {}

    search.give(1)
    tab.click('"cancel"')
    assert "Stopped after 1 hex" in tab.markup
    assert search.give(1)
    for key, asked in [
        ("damage:1", (2, True)),
        ("rerolls:", (2, False)),
        ("perishes:", (None, False)),
    ]:
        tab.click(key)
        assert search.begin() == asked


def test_the_workers_refusal_reaches_the_banner(tab, monkeypatch):
    workers = []

    def refuse(*_):
        workers.append(threading.current_thread())
        begun.set()
        raise CityscapeError("too many positions")

    begun = threading.Event()
    monkeypatch.setattr(overlays, "danger_by_hex", refuse)
    tab.show("Overlays")
    tab.click("kind:Danger")
    assert begun.wait(20)
    workers[0].join(20)
    poll(tab)
    assert "too many positions" in tab.app.banner.view.markup
    assert "Stopped after 0 hexes" in tab.markup


def test_an_expectation_that_fails_is_shown_at_its_step(tab):
    tab.panel.game = Playtest.from_toml("""
        teams = ["Sangfroid", "Ericston"]
        position.phase = "City Phase"
        steps = [{ expect.round = 2 }, "Develop", { expect = { score = [5, 0], over = false } }]
    """)
    assert re.findall("✗ ([^<]*)", tab.markup) == [
        "The scenario expected round to be 2, but it is 1."
    ]
    tab.panel.game = tab.panel.game.go_to()
    assert re.findall(r"✗ The scenario expected (\w+)", tab.markup) == ["round", "score"]


def test_a_scenario_given_another_die_keeps_its_words_and_waits_at_the_roll(tab):
    tab.panel.game = scenario = Playtest.load("faq-range")
    tab.click("Play the Die tab’s die on Sangfroid")
    game = tab.panel.game
    assert (game.title, game.description) == (scenario.title, scenario.description)
    assert (game.reconstructed, tab.steps) == (True, 0)
    assert game.city("Sangfroid").die == tab.app.bench.die != scenario.city("Sangfroid").die
