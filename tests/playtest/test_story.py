import re
from xml.etree import ElementTree

import pytest

from cityscape import Playtest

TEAMS = ["Ericston+Aeres", "Sangfroid+Nautingham"]


def total(pattern, game):
    return sum(map(int, re.findall(pattern, repr(game.log))))


def test_damage_is_what_the_log_reports_and_not_the_pips_lost():
    damage = absorbed = 0
    for seed in range(6):
        game = Playtest(TEAMS, seed=seed, bots="heuristic").forward("game")
        for name, rows in game.story().to_frame().groupby("city"):
            last = rows.iloc[-1]
            taken = rf"{name}(?:'s Armor absorbs \d+, and it)? takes (\d+) Damage"
            assert last.damage == total(taken, game)
            assert last.absorbed == total(rf"{name}'s Armor absorbs (\d+)", game)
            assert last.upgrades == len(re.findall(rf"{name}: attach", repr(game.log)))
            assert ((rows.generator.diff() < 0) & (rows.damage.diff() == 0)).any()
            damage, absorbed = damage + last.damage, absorbed + last.absorbed
    assert damage > 0
    assert absorbed > 0


def test_each_row_is_the_city_after_that_step():
    game = Playtest(TEAMS, bots="heuristic").forward("game")
    frame = game.story().to_frame().set_index(["step", "city"])
    while game.log:
        for name in game.players:
            row, city = frame.loc[game.log[-1].step, name], game.city(name)
            assert (row.developments, row.generator) == (city.developments, sum(city.generator))
            assert row["round"] == game.log[-1].round
        game.back("turn")


def test_the_story_follows_the_present_line_to_its_end():
    game = Playtest(TEAMS, bots="heuristic").forward("game")
    whole = game.story()
    assert game.back("game").story() == whole
    other = next(action for action in game.legal() if action != whole.moments[1].action)
    assert [moment.action for moment in game.play(other).story().moments] == ["", other]


def test_by_round_has_each_city_once_a_round():
    game = Playtest(TEAMS, bots="heuristic").forward("game")
    table = game.story().by_round().pivot(index="round", columns="city", values="developments")
    assert list(table.index) == list(range(game.log[-1].round + 1))
    assert table.iloc[-1].to_dict() == {name: game.city(name).developments for name in game.players}


@pytest.mark.parametrize("played", [False, True])
def test_the_picture_has_a_line_for_each_city_in_four_charts(played):
    game = Playtest(TEAMS, bots="heuristic")
    story = (game.forward("game") if played else game).story()
    assert len(ElementTree.fromstring(story._repr_svg_()).findall(".//{*}polyline")) == 16


def test_a_correction_changes_the_generator_but_is_no_damage():
    game = Playtest(TEAMS, bots="heuristic").forward("turn").forward("turn")
    game.correct({"cities": {"Aeres": {"generator": [1]}}})
    before, after = (moment.cities[1] for moment in game.story().moments[-2:])
    assert before.generator > after.generator == 1
    assert after.damage == before.damage
