"""A game on the table, dealt again after an edit of the ruleset."""

import pytest
from support.playtest_tab import Tab
from support.table import MOUNTAIN

from cityscape import Playtest, Ruleset
from cityscape.board import editing
from cityscape.widgets.playtest.model import PlaytestTable
from cityscape.widgets.playtest.starting.line_up import LineUp

RULES = Ruleset.load()
STRIP = RULES.layout("strip")
# The shipped scenarios' second tile is the sixth region, turned.
SIXTH = 5
# A place above the strip gives every row another letter.
ABOVE = min(editing.free_places(STRIP), key=lambda centre: centre[1])


def restarted(rules, game="faq-range"):
    table = PlaytestTable(LineUp.opening(RULES))
    table.show(Playtest.load(game) if isinstance(game, str) else game)
    table.restart(rules)
    return table.game, " ".join(table.remarks)


def pieces(game):
    """What lies where, by coordinates."""
    return {
        spot["axial"]: lying
        for _, spot in game.graph().nodes(data=True)
        if any(lying := [spot[key] for key in ("city", "development", "die", "track")])
    }


def duel(**position):
    tiles = Playtest.load("faq-range").map
    game = Playtest(["Sangfroid", "Ericston"], map=tiles, position={"phase": "Council", **position})
    game.title = "A duel"
    return game


@pytest.mark.parametrize("name", Playtest.scenarios())
def test_a_scenario_stays_as_it_lay_when_the_layout_grows(name):
    old = Playtest.load(name).go_to(0)
    game, said = restarted(editing.add_place(old.rules, STRIP, ABOVE), name)
    assert game.map[:7] == old.map
    assert said == "The map was filled out with region 8."
    if old.round:
        assert (pieces(game), game.title) == (pieces(old), old.title)


def test_an_edited_region_shows_where_and_as_it_lay():
    game, said = restarted(editing.paint(RULES, SIXTH, 2, 1))
    assert game.map == [it.replace("2 3 L 5 M 4 6", "2 3 L 5 M 1 6") for it in duel().map]
    assert game.map != duel().map
    assert said == "The map shows your edit of region 6."


def test_a_position_on_a_dealt_map_keeps_that_map_when_a_region_is_added():
    old = Playtest(["Sangfroid", "Ericston"], seed=4, position={"phase": "Council"})
    game, said = restarted(editing.add_region(RULES), old)
    assert (game.map, said) == (old.map, "")


def test_a_tile_that_is_no_region_stays_and_is_remarked_on():
    old = Playtest(["Sangfroid", "Ericston"], map=["1 2 3 4 5 6 1"] * 7)
    game, said = restarted(editing.paint(RULES, 0, 0, 6), old)
    assert game.map == old.map
    assert "keeps 7 tiles of its own" in said


def test_pieces_give_way_to_a_new_mountain():
    old = duel(dice={"C4": 3}, cities={"Sangfroid": {"hex": "C4", "developments": ["C4"]}})
    game, said = restarted(editing.paint(RULES, SIXTH, 2, MOUNTAIN), old)
    assert game.graph().nodes["C4"]["terrain"] == "Mountain"
    assert game.city("Sangfroid").hex in game.graph()["C4"]
    assert game.position()["dice"] == {}
    for words in ("can no longer stand on C4", "The die on C4", "Sangfroid’s Development on C4"):
        assert words in said


@pytest.mark.parametrize(
    "rules",
    [editing.remove_place(RULES, STRIP, 4), RULES.change(layout="flower")],
    ids=["smaller", "another"],
)
def test_a_city_whose_region_is_gone_moves_onto_the_map(rules):
    game, said = restarted(rules)
    assert game.title == "FAQ: more and less Range"
    assert "can no longer stand on" in said


def test_what_a_position_took_from_the_rules_follows_them():
    card = "Stockpile | Barriers | Barriers | Barriers | Barriers | Barriers"
    rules = RULES.with_city("Sangfroid", die=card).change(rerolls=3, starting_dice=[6, 6])
    game, _ = restarted(rules.rename_city("Sangfroid", "Coldblood"))
    city = game.city("Coldblood")
    assert str(city.die) == card.replace("Stockpile", "Artillery")
    assert (city.rerolls, list(city.generator)) == (3, [6, 6])


def test_a_bought_face_follows_its_new_name_or_gives_way_to_the_cards():
    game, said = restarted(RULES.rename_face("Artillery", "Mortar"))
    assert (game.city("Sangfroid").die[1].face.name, said) == ("Mortar", "")
    game, said = restarted(RULES.without_face("Artillery"))
    assert game.city("Sangfroid").die == duel().city("Sangfroid").die
    assert "Artillery is gone" in said


def test_a_position_is_brought_within_lowered_limits():
    old = duel(round=9, cities={"Sangfroid": {"generator": [6, 5, 4, 3]}})
    game, said = restarted(RULES.change(dice_cap=3, round_limit=5), old)
    assert (game.round, list(game.city("Sangfroid").generator)) == (5, [6, 5, 4])
    assert "round 5" in said
    assert "[6][5][4]" in said


def test_a_position_that_the_rules_cannot_give_is_left_with_the_cause():
    game, said = restarted(RULES.change(face_supply=1))
    assert not game.title
    assert "more Artillery than the supply has" in said


def test_a_game_without_one_of_its_cities_is_said_to_be_new():
    game, said = restarted(RULES.without_city("Aeres"))
    assert "Aeres" not in game.players
    assert said == "The ruleset has no Aeres, so this is a new game."


def test_the_die_tabs_die_is_played_under_the_edited_map_and_the_tab_says_so():
    tab = Tab()
    tab.panel.game = Playtest.load("faq-range")
    tab.app.bench.use_rules(editing.add_place(RULES, STRIP, ABOVE))
    tab.click("die on Aeres")
    assert tab.panel.game.city("Aeres").die == tab.app.bench.die
    assert "filled out with region 8" in tab.markup
    tab.click('"noted"')
    assert "filled out" not in tab.markup


def test_a_new_game_takes_the_edit_of_a_face_on_a_given_die():
    tab = Tab()
    tab.click("die on Aeres")
    tab.app.bench.load("Ericston")
    tab.app.bench.use_rules(RULES.with_face("Highrise", "+9 Armor"))
    tab.control("New game…").click()
    tab.control("Start").click()
    assert tab.app.banner.error is None
    assert tab.panel.game.city("Aeres").die[2].face.text == "+9 Armor"


def test_no_game_is_lost_by_going_back_and_dealing_another():
    tab = Tab()
    games = [tab.panel.game, Playtest(seed=2), Playtest(seed=3), Playtest(seed=4)]
    tab.panel.game, tab.panel.game = games[1:3]

    def walk(way):
        while tab.keys(f"{way} game"):
            tab.click(f"{way} game")
            yield games.index(tab.panel.game)

    assert [*walk("Previous"), *walk("Next"), *walk("Previous")] == [1, 0, 1, 2, 1, 0]
    tab.panel.game = games[3]
    assert [*walk("Next"), *walk("Previous")] == [0, 2, 1]
