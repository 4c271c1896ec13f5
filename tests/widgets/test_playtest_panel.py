import random
import re

import pytest
from support.playtest_tab import Tab

from cityscape import Bot, Die, Playtest, Ruleset
from cityscape.widgets.toolkit.form import Form
from cityscape.widgets.toolkit.picture import Picture

TEAMS = ["Ericston+Aeres", "Sangfroid+Nautingham"]


@pytest.fixture
def tab():
    return Tab()


def test_it_opens_on_a_persons_choice_marked_on_the_board(tab):
    assert len(tab.keys('"hex:')) == len(tab.panel.game.legal()) > 1
    assert tab.panel.game.city("Aeres").hex


@pytest.mark.parametrize(
    ("teams", "bots"),
    [
        (["Nautingham+The Cassandra", "Sangfroid+Ericston"], None),
        (TEAMS, {"Aeres": "heuristic", "Sangfroid": "random"}),
        (["Biome 7", "Aeres", "The Cassandra"], {"Aeres": "heuristic"}),
    ],
)
def test_clicks_alone_play_a_whole_game_and_never_meet_a_lone_option(teams, bots):
    rules = Ruleset.load().change(unique_faces=True, unique_requires=0, round_limit=4)
    tab, rng = Tab(rules), random.Random(2)
    tab.panel.game = Playtest(teams, rules=rules, bots=bots)
    tab.table.carry_on()
    while not tab.panel.game.over:
        if tab.table.playing:
            tab.click('"skip"')
            continue
        assert len(tab.table.choices) > 1
        assert not any(re.search(r"rolls? \d|finds", choice.text) for choice in tab.table.choices)
        tab.send(*rng.choice(tab.keys('"(do|hex|side):')))
    assert any("cs-verdict" in picture.markup for picture in tab.widgets(Picture))


def test_a_late_or_repeated_click_does_nothing(tab):
    first, second, *_ = tab.keys('"hex:')
    tab.send(*first)
    steps = tab.steps
    tab.send(*first)
    assert tab.steps == steps
    tab.click('"undo"')
    steps = tab.steps
    tab.send(*second)
    assert tab.steps == steps


def test_back_stays_back_even_with_a_beat_on_its_way(tab):
    tab.reach("place [1]")
    tab.click('"hex:')
    assert tab.table.playing
    late, steps = tab.table.stamp, tab.steps
    tab.click('"back:action"')
    tab.beat(late)
    tab.beat()
    assert (tab.steps, tab.table.playing) == (steps - 1, False)


def test_the_bots_turn_plays_beat_by_beat_up_to_a_persons_choice(tab):
    tab.reach("place [1]")
    tab.click('"hex:')
    stamp, steps = tab.table.stamp, tab.steps
    tab.beat(stamp)
    tab.beat(stamp)
    assert tab.steps == steps + 1
    while tab.table.playing:
        tab.beat()
    assert {choice.text.split(":")[0] for choice in tab.table.choices} == {"Sangfroid"}


def test_forward_stops_at_a_persons_choice_before_it_chooses_for_them(tab):
    for _ in range(3):
        tab.click('"on:turn"')
    assert (tab.panel.game.round, tab.table.awaits_person) == (1, True)
    tab.click('"on:turn"')
    assert tab.panel.game.round == 2


def test_an_upgrade_is_tried_and_turned_before_it_is_attached(tab):
    tab.reach("Upgrade")
    tab.click("Sangfroid: Upgrade")
    tab.click("take Highrise")
    steps = tab.steps
    tab.click("Side 2: ")
    tab.click("Turn the face")
    assert tab.steps == steps
    tab.click('cs-primary" data-key="do:')
    expected = Die.parse("Sangfroid").upgrade(2, "Highrise").turn(2)
    assert tab.panel.game.city("Sangfroid").die == expected


def test_one_click_plays_the_die_tabs_die_and_keeps_the_old_game(tab):
    old = tab.panel.game
    tab.app.bench.upgrade(6, "Artillery")
    tab.click("die on Aeres")
    assert tab.panel.game.city("Aeres").die == tab.app.bench.die
    assert (tab.panel.game.seed, tab.panel.game.players) == (old.seed, old.players)
    tab.click("Previous game")
    assert tab.panel.game is old


def test_the_form_deals_three_players_and_never_one_city_twice(tab):
    tab.control("New game…").click()
    tab.control("Game").label = "Three players"
    tab.control("City 1").value = "Sangfroid"
    tab.control("Player 1").label = "random bot"
    tab.control("Die 2").label = "The Die tab’s die"
    tab.control("Seed").value = 7
    tab.control("Start").click()
    game = tab.panel.game
    assert game.players == {"Sangfroid": "random", "Aeres": "heuristic", "Ericston": "person"}
    assert (game.seed, len(game.scores)) == (7, 3)
    assert game.city("Aeres").die == tab.app.bench.die


def test_a_player_changes_mid_game_without_moving_it(tab):
    tab.click('"on:turn"')
    steps = tab.steps
    next(it for it in tab.widgets(Form) if "Who plays Aeres" in it.markup).fill("player", "person")
    assert (tab.panel.game.players["Aeres"], tab.steps) == ("person", steps)


def test_a_bots_error_pauses_the_game_and_shows(tab):
    class Broken(Bot):
        def choose(self, view, actions, rng):
            raise RuntimeError("no idea")

    tab.panel.game = Playtest(TEAMS, bots={"Ericston": "random", "Aeres": Broken()})
    tab.click('"play"')
    tab.beat()
    assert "no idea" in tab.app.banner.view.markup
    assert not tab.table.playing


def test_a_citys_name_stays_text():
    odd = '<img src=x "@1'
    tab = Tab(Ruleset.load().with_city(odd, die="Aeres"))
    tab.panel.game = Playtest([[odd], ["Aeres"]], rules=tab.app.bench.rules)
    for key in ('"hex:', '"give:0', '"on:turn"', '"on:turn"', '"end"'):
        tab.click(key)
        markup = "".join(picture.markup for picture in tab.widgets(Picture))
        assert "<img" not in markup
        assert "&lt;img" in markup
