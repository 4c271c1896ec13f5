"""Each seat's start and the other endings, at the playtest table, for bots and in studies."""

import pytest
from support.table import Table

from cityscape import Balance, CityscapeError, Playtest, Ruleset
from cityscape.bots.names import make_bot
from cityscape.bots.worth import lead_if_lost, rounds_left
from cityscape.play.luck import Luck

RULES = Ruleset.load()
DUEL = ["Sangfroid", "Ericston"]
LATE = RULES.change(second_seat_dice=[6, 2], second_seat_rerolls=3, second_seat_points=2)


def start_of(game, name):
    city = game.city(name)
    return city.generator, city.rerolls, game.scores[name]


def again(game, tmp_path):
    game.save(tmp_path / "game.toml")
    return Playtest.load(tmp_path / "game.toml")


@pytest.mark.parametrize(("number", "first", "second"), [(0, *DUEL), (1, *DUEL[::-1])])
def test_a_start_goes_with_the_place_in_the_turn_order(number, first, second):
    game = Playtest(DUEL, rules=LATE, number=number)
    assert (start_of(game, first), start_of(game, second)) == (((4, 3, 1), 1, 0), ((6, 2), 3, 2))
    assert Playtest(DUEL, rules=LATE, number=number, position=game.position()).scores == game.scores


def test_the_third_seat_has_a_start_too_and_a_forbidden_reroll_stays_forbidden():
    rules = LATE.change(third_seat_points=5, third_seat_rerolls=2)
    game = Playtest([*DUEL, "Aeres"], rules=rules, forbid=[[], ["Reroll"], []])
    assert (start_of(game, "Aeres"), game.city("Ericston").rerolls) == (((4, 3, 1), 2, 5), 0)


def test_the_order_can_be_drawn_after_the_placing_and_the_starts_follow_it(tmp_path):
    game = Playtest(DUEL, rules=LATE.change(draw_after_placing=True))
    while "turn order" not in game.legal()[0]:
        assert start_of(game, "Ericston") == ((4, 3, 1), 1, 0)
        game.play(game.legal()[0])
    assert sum("(Ericston, then Sangfroid)" in text for text in game.legal()) == 3
    game.play("Roll 2 for the turn order")
    placed = Playtest(DUEL, rules=game.rules, position=game.position())
    for it in (game, again(game, tmp_path), placed):
        assert (it.position()["turn"], start_of(it, "Sangfroid")) == ("Ericston", ((6, 2), 3, 2))


def test_a_position_in_the_first_turn_keeps_that_turn_short():
    position = {"phase": "City Phase", "cities": {"Sangfroid": {"done": ["Move"]}}}
    rules = RULES.change(first_seat_skips="develop")
    games = [Playtest(DUEL, rules=rules, position=position | {"round": n}) for n in (1, 2)]
    assert [any("Develop" in text for text in it.legal()) for it in games] == [False, True]


CLOSING = {"round": 3, "phase": "City Phase", "turns_left": 1, "ending": "no hex to Survey"}


def test_a_position_holds_that_the_game_is_about_to_end(tmp_path):
    game = Playtest(DUEL, rules=RULES.change(finish_round=True, phases=[]), position=CLOSING)
    assert CLOSING.items() <= game.position().items()
    game = again(game, tmp_path).correct({"round": 5, "turn": "Ericston"})
    assert "The game will end after this turn" in repr(game)
    assert game.play("End turn").result.ending == "no hex to Survey"


@pytest.mark.parametrize(
    ("position", "message"),
    [
        ({"turns_left": 1}, "needs both turns_left and ending"),
        ({"order": ["Ericston", "Ericston"]}, "one City of each team"),
        ({"round": 5}, "round must be from 1 to 4"),
    ],
)
def test_a_position_that_cannot_be_is_refused(position, message):
    with pytest.raises(CityscapeError, match=message):
        Playtest(DUEL, rules=RULES.change(last_round=4), position=position)


def test_a_die_may_lie_on_an_obstacle_only_where_a_survey_can_put_it():
    hexes = Playtest(DUEL).graph().nodes
    position = {"dice": {next(it for it in hexes if hexes[it]["terrain"] == "Lake"): 3}}
    game = Playtest(DUEL, rules=RULES.change(survey_on_obstacles=True), position=position)
    assert game.position()["dice"] == position["dice"]
    with pytest.raises(CityscapeError, match="cannot lie on the Lake"):
        Playtest(DUEL, position=position)


def test_a_person_picks_the_surveyor_for_a_bot_ally():
    teams, rules = ["Ericston+Aeres", "Sangfroid+Nautingham"], RULES.change(one_survey=True)
    game = Playtest(teams, rules=rules, bots={"Aeres": "heuristic"}, position={"phase": "Survey"})
    with pytest.raises(CityscapeError, match="A person must choose"):
        game.forward("turn")
    assert game.legal() == ["Survey with Ericston", "Survey with Aeres"]


@pytest.mark.parametrize(
    ("settings", "safe"),
    [({}, False), ({"second_seat_skips": "council"}, True), ({"target_score": 1}, True)],
)
def test_danger_knows_of_a_turn_that_is_short_or_never_comes(settings, safe):
    game = Playtest(DUEL, rules=RULES.change(**settings), position={"phase": "City Phase"})
    own = game.city("Sangfroid").hex
    graph = game.graph()
    beside = next(it for it in graph[own] if graph.nodes[it]["number"])
    game.correct({"cities": {"Ericston": {"hex": beside}, "Sangfroid": {"developments": [own]}}})
    assert (game.danger("Sangfroid", at_least=2)[own] == 0) == safe


@pytest.mark.parametrize(
    ("settings", "lead"),
    [({}, 1), ({"second_seat_points": 1}, 0), ({"second_seat_points": 2}, -1)]
    + [
        ({"second_seat_points": 1, "tie_breaks": it}, n)
        for it, n in (("pips", 1), ("later seat", -1))
    ],
)
def test_a_bot_counts_points_and_tie_breaks_before_it_kills(settings, lead):
    table = Table("Red E4 [1]", "Blue E5 [2]", developed={"Red": "C2"}, **settings)
    assert lead_if_lost(table.position, 0, table["Blue"]) == lead


def test_a_bot_knows_how_many_rounds_are_left():
    def left(**settings):
        return rounds_left(Table("Red E4", "Blue E8", developed={"Red": "C2"}, **settings).position)

    assert (left(last_round=3), left(target_score=5)) == (2, 4)
    assert left() > 4


def turn_of(table):
    bot, state = make_bot("heuristic"), table.city_phase().state
    while state.turn() == 0 and not table.over:
        state.apply(bot.choose(state, state.legal_actions(), Luck(0).bot(0)))
    return table["Red"]


@pytest.mark.parametrize(
    ("settings", "tiles"), [({}, 0), ({"last_round": 1}, 1), ({"target_score": 1}, 1)]
)
def test_a_bot_spends_its_last_pips_on_a_tile_in_its_last_turn(settings, tiles):
    assert turn_of(Table("Red E4 [2][1]", "Blue I5", **settings)).developments == tiles


@pytest.mark.parametrize(("tie_breaks", "buys"), [("upgrades", True), ("pips, upgrades", False)])
def test_a_bot_buys_a_last_upgrade_only_if_that_breaks_a_tie(tie_breaks, buys):
    table = Table("Red E4 [6][5]", "Blue I5", last_round=1, tie_breaks=tie_breaks)
    assert bool(turn_of(table).bought) == buys


def test_a_study_reports_the_endings_that_its_rules_have():
    rules = RULES.change(last_round=1, develop_cost=99, tie_breaks="later seat").without_city(
        "Ericston"
    )
    tables = Balance(rules, bots="novice", jobs=1).overview(games=4).play().tables()
    assert tables["Endings"]["value"]["Last round"] == 1
    assert "Target score" not in tables["Endings"].index
    figures = tables["Game"]["value"]
    assert (figures["Wins on a tie-break"], figures["First turn wins"]) == (1, 0)
