import pytest

from cityscape import Bot, CityscapeError, Die, Playtest, Ruleset
from cityscape.bots.names import make_bot
from cityscape.engine.game import Cityscape
from cityscape.errors import AmbiguousActionError, IllegalActionError
from cityscape.play.loop import play_out
from cityscape.play.luck import Luck

TEAMS = ["Ericston+Aeres", "Sangfroid+Nautingham"]
RING = "Secondaries>2 | Highrise>3 | Recycle>6 | Secondaries>1 | Highrise>4 | Recycle>5"


def after_turns(turns, **options):
    game = Playtest(TEAMS, bots="heuristic", **options)
    for _ in range(turns + 1):
        game.forward("turn")
    return game


def test_a_played_action_shows_in_the_city_the_graph_and_the_log():
    game = Playtest(TEAMS)
    action = game.legal()[0]
    place = action.removeprefix("Ericston: start on ")
    assert game.city("ericston").hex is None
    game.play(place.lower())
    assert game.city("Ericston").hex == place
    assert game.city("Ericston").generator == (4, 3, 1)
    assert game.graph().nodes[place]["city"] == "Ericston"
    assert [entry.action for entry in game.log] == [action]


def test_an_illegal_or_ambiguous_action_changes_nothing():
    game = Playtest(TEAMS)
    with pytest.raises(IllegalActionError, match="You can play: Ericston: start on"):
        game.play("move to Z9")
    with pytest.raises(AmbiguousActionError):
        game.play("start")
    assert not game.log


@pytest.mark.parametrize("bot", ["heuristic", "random"])
def test_stepping_gives_the_game_that_a_simulation_plays(bot):
    luck = Luck(5)
    state = Cityscape("rulebook", TEAMS).start(luck)
    play_out(state, [make_bot(bot), make_bot(bot)], luck)
    game = Playtest(TEAMS, seed=5, bots=bot).forward("game")
    assert list(game.scores.values()) == state.result().scores
    assert game.round == state.position.round()
    assert game.result.ending == state.result().ending


def test_the_result_names_the_team_with_most_points():
    game = Playtest(TEAMS, bots="heuristic")
    assert game.result is None
    result = game.forward("game").result
    best = [team for team, score in game.scores.items() if score == max(game.scores.values())]
    assert result.winner == (best[0] if len(best) == 1 else None)
    assert str(result) in game.log[-1].effects
    assert game.legal() == []


@pytest.mark.parametrize("unit", ["action", "phase", "turn", "game"])
def test_back_and_forward_again_replays_the_same_steps(unit):
    game = after_turns(3).forward(unit)
    log, diagram = game.log, str(game)
    assert len(game.back(unit).log) < len(log)
    assert (game.forward(unit).log, str(game)) == (log, diagram)


def test_forward_says_so_when_a_person_must_choose():
    game = Playtest(TEAMS)
    with pytest.raises(CityscapeError, match=r"Ericston must choose.*stand_in"):
        game.forward("turn")
    assert game.forward("turn", stand_in="random").round == 1


@pytest.mark.parametrize("seed", range(4))
def test_forward_to_a_choice_never_stops_at_a_lone_option_or_another_citys(seed):
    others = dict.fromkeys(["Ericston", "Aeres", "Nautingham"], "heuristic")
    game = Playtest(TEAMS, seed=seed, bots=others)
    while not game.forward("choice").over:
        own = [text for text in game.legal() if text.startswith(("Sangfroid", "End turn"))]
        assert len(own) > 1
        asked = game.legal()
        game.play(own[seed % len(own)]).forward("choice")
        assert game.back("choice").legal() == asked
        assert game.forward("choice").legal() == asked
        game.forward()


def test_a_given_die_is_the_one_that_rolls():
    game = after_turns(2, dice={"sangfroid": Die.parse(RING)})
    assert sorted(game.city("Sangfroid").chain) == [1, 2, 3, 4, 5, 6]
    assert game.back("game").city("Sangfroid").die == Die.parse(RING)


def test_a_die_with_another_rulesets_face_is_refused():
    die = Die.parse("Sangfroid", Ruleset.load().with_face("Open Fire", "Range 1-3, 9 Damage"))
    with pytest.raises(CityscapeError, match="different face"):
        Playtest(TEAMS, dice={"Sangfroid": die})


def test_a_new_bot_plays_its_own_line_after_going_back():
    game = after_turns(6)
    old = game.log
    game.back("game").set_player("Ericston", "random")
    assert game.forward("game").log[: len(old)] != old


def test_a_bot_of_ones_own_can_play():
    class Last(Bot):
        def choose(self, view, actions, rng):
            return actions[-1]

    game = Playtest(TEAMS, bots={"Ericston": Last()})
    last = game.legal()[-1]
    assert game.forward().log[0].action == last
    assert game.players["Ericston"] == "Last"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"bots": "heurstic"}, "Did you mean 'heuristic'"),
        ({"bots": ["heuristic", "random"]}, "say whose it is: bots="),
        ({"bots": {"Biome 7": "random"}}, "Biome 7 is not in this game"),
        ({"dice": {"Biome 7": RING}}, "Biome 7 is not in this game"),
        ({"dice": RING}, "whose die"),
        ({"seed": "one"}, "whole number"),
    ],
)
def test_bad_input_names_its_cause(options, message):
    with pytest.raises(CityscapeError, match=message):
        Playtest(TEAMS, **options)


def test_a_misspelt_unit_gets_a_near_match():
    with pytest.raises(CityscapeError, match="Did you mean 'turn'"):
        Playtest(TEAMS).forward("turns")


def test_the_graph_the_cities_and_the_diagram_agree():
    game = after_turns(8)
    hexes = game.graph().nodes
    for name in game.players:
        city = game.city(name)
        assert hexes[city.hex]["city"] == name
        assert sum(hexes[at]["development"] == name for at in hexes) == city.developments
        assert str(game).count(f"+{name[:2]}") == city.developments
        assert f"{name} on {city.hex}" in str(game)
    assert all(f"{at}:" in str(game) for at in hexes)


def test_the_log_reads_by_turn_and_tabulates():
    log = after_turns(2).log
    headings = [line for line in str(log).splitlines() if not line.startswith(" ")]
    assert headings == ["Set-up", "Round 1: Ericston + Aeres", "Round 1: Sangfroid + Nautingham"]
    assert list(log.to_frame()["action"]) == [entry.action for entry in log]
