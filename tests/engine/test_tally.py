from collections import Counter

import pytest
from support.table import Table
from support.turns import Turns

from cityscape import Balance, CityscapeError, Playtest, Ruleset
from cityscape.balance.plan import Plan
from cityscape.balance.runs import Run
from cityscape.balance.workers import Workers
from cityscape.engine.game import Cityscape
from cityscape.engine.tally import Tally
from cityscape.play.luck import Luck
from cityscape.playtest.stepping import timeline_of
from cityscape.table.generator import total


def played(games, bots="heuristic", **game):
    run = Run(Plan.of(Cityscape(**game), bots, 1), games, Workers(1))
    list(run.batches())
    return run


def test_all_pairings_come_once_before_any_comes_again():
    def pairings(game, count):
        for number in range(count):
            players = game.players(game.start(Luck(1, number)))
            teams = (frozenset(n for n, at in players if at == s) for s in range(game.seats()))
            yield frozenset(teams)

    assert list(Counter(pairings(Cityscape(teams="all"), 90)).values()) == [2] * 45
    assert len(set(pairings(Cityscape(teams="all", seats=3), 20))) == 20
    seven = Ruleset.load().copy_city("Aeres", "Zephyr")
    assert len(set(pairings(Cityscape(seven, "all"), 105))) == 105


def test_a_row_agrees_with_the_states_of_its_game():
    run = played(6, "random", teams=["The Cassandra+Aeres", "Ericston+Nautingham"])
    for number, row in run.frame().iterrows():
        steps = timeline_of(run.replay(number)).line()
        seen = [step.state.position for step in steps]
        assert row["peak_dice"] == 36 - min(it.pile for it in seen)
        assert row["peak_tracks"] == max(sum(it.tracks) for it in seen)
        assert row["peak_tokens"] == max(sum(at >= 0 for at in it.owners) for it in seen)
        for face in ("Open Fire", "Evict"):
            mounted = ([m.face.name for c in it.cities for m in c.sides] for it in seen)
            assert row[f"peak_{face}"] == max(names.count(face) for names in mounted)
        taken = [step.text for step in steps if ": take " in step.text and "Evict" in step.text]
        assert row["bought_0_Evict"] + row["bought_1_Evict"] == len(taken)
        half = next(it for it in seen if it.round() == row["rounds"] // 2 + 1)
        assert row["halfway_1"] == sum(c.developments for c in half.cities if c.seat == 1)
        assert row["pips_1"] == sum(total(c.dice) for c in half.cities if c.seat == 1)


@pytest.mark.parametrize(
    ("cities", "side", "who", "counts"),
    [
        (("Sangfroid E4", "Blue E6"), "Open Fire", 0, [0, 0, 0]),
        (("Sangfroid E4", "Blue E7"), "Open Fire", 0, [0, 1, 0]),
        (("Sangfroid E3", "Blue E7"), "Open Fire", 0, [1, 1, 0]),
        (("Red E4", "Aeres E6"), "Open Fire", 1, [0, 0, 0]),
        (("Red E4", "Aeres E7"), "Open Fire", 1, [1, 0, 0]),
    ],
)
def test_a_standing_ability_counts_only_when_it_makes_a_difference(cities, side, who, counts):
    table = Table(*cities)
    tally = Tally(table.position)
    table.roll(side)
    state = table.state
    while state.phase() == "Council":
        state.apply(state.legal_actions()[0])
    assert tally.uses.counts[who] == counts


@pytest.mark.parametrize(
    ("name", "word"),
    [("Upgrade", "Upgrade"), ("develop", "Develop"), ("Reroll", "Reroll"), ("eviction", "Evict")],
)
def test_only_the_restricted_seat_does_without(name, word):
    teams = ["Ericston+Aeres", "Sangfroid+Nautingham"]
    run = played(8, "random", teams=teams, forbid=[[name], []])
    texts = [step.text for n in range(8) for step in timeline_of(run.replay(n)).line()]
    users = {text.partition(":")[0] for text in texts if word in text}
    assert users
    assert users <= {"Sangfroid", "Nautingham"}


def test_a_forbidden_starting_face_does_nothing():
    def armor(forbid):
        position = {"turn": "Aeres", "phase": "council"}
        game = Playtest(["Aeres", "Ericston"], position=position, forbid=forbid)
        game.play("roll 2").play("resolve")
        return game.forward("phase", stand_in="heuristic").city("Aeres").armor

    assert (armor([]), armor([["Barriers"], []])) == (3, 0)


def test_a_city_without_its_abilities_uses_none():
    frame = played(4, teams=["Ericston", "Biome 7"], forbid=[["Abilities"], []]).frame()
    assert not frame.filter(like="ability_0").to_numpy().any()
    assert frame["ability_1_1"].all()


def test_a_misspelt_ban_gets_a_near_match():
    with pytest.raises(CityscapeError, match="Did you mean 'Upgrade'"):
        Cityscape(forbid=[["Upgade"], []])
    with pytest.raises(CityscapeError, match="for each of the 2 seats"):
        Cityscape(forbid=["Upgrade"])


@pytest.mark.parametrize(
    ("text", "face", "counts"),
    [
        ("You take 1 less Damage", "Open Fire", 1),
        ("You take 1 less Damage", "Barriers", 0),
        ("You have +1 Armor against attacks", "Open Fire", 1),
        ("You take 1 less Damage from adjacent opponents", "Open Fire", 0),
        ("You cannot be Pushed", "Evict", 1),
        ("You cannot be Pulled", "Evict", 0),
        ("Once per game, if you would perish, gain a [3] instead", "Open Fire", 1),
        ("Allies take 1 less Damage", "Open Fire", 0),
    ],
)
def test_a_defense_counts_when_it_makes_a_difference(text, face, counts):
    table = Turns("Red E4", "Blue E6 [1]", blue=text)
    assert counted(table, face)[1] == [counts]


def counted(table, face):
    tally = Tally(table.position)
    table.resolve(face)
    while table.state.phase() == "Council":
        table.state.apply(table.state.legal_actions()[0])
    return tally.uses.counts


def test_an_aura_counts_for_the_city_that_has_it():
    table = Turns("Red E4", "Blue A4 + Teal E6", blue="Allies take 1 less Damage")
    assert counted(table, "Open Fire") == [[], [1], []]


def test_an_ability_that_cannot_be_counted_has_no_figure():
    rules = Ruleset.load().with_city(
        "Aeres", abilities=["You cannot be attacked", "Upgrades cost 4 less"]
    )
    teams = ["Aeres", "Ericston"]
    listed = Balance(rules, "random", teams, jobs=1).overview(4)["Abilities"]["value"]["Aeres"]
    assert list(listed.index) == ["Upgrades cost 4 less"]
    assert listed.iloc[0] > 0
    assert set(played(2, "random", rules=rules, teams=teams).frame()["ability_0_0"]) == {-1}


def test_no_status_or_new_ability_brings_back_what_is_forbidden():
    abilities = ["At the start of your turn, you have +2 Move this turn", "You may Develop twice"]
    rules = Ruleset.load().with_city("Aeres", abilities=abilities).change(round_limit=3)
    forbid = [["Move", "Develop", "Pave", "Raze"], ["Move", "Develop", "Upgrade"]]
    run = played(2, "random", rules=rules, teams=["Aeres", "Biome 7"], forbid=forbid)
    texts = [step.text for n in range(2) for step in timeline_of(run.replay(n)).line()]
    assert "Aeres: gain the status" in texts
    assert not [text for text in texts if "move to" in text or "Develop" in text]
