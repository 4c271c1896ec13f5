from collections import Counter, defaultdict
from fractions import Fraction
from itertools import product
from xml.etree import ElementTree

import pytest
from support.conformance import check_game, walk

from cityscape import CityscapeError, Match, simulate
from cityscape.games import CHANCE
from cityscape.games.city_battle import CityBattle, battle_odds
from cityscape.play.luck import Luck
from cityscape.play.parsing import parse_action
from cityscape.widgets.games.city_battle import OddsPanel
from cityscape.widgets.toolkit.banner import Banner

USUAL = CityBattle()
GANG = {"Weakling": 3, "MEGA BOSS": 1}


def play(state, *texts):
    for text in texts:
        state.apply(parse_action(state, text if isinstance(text, str) else f"shows {text}"))
    return state


def legal(state):
    return [state.words(move) for move in state.legal_moves()]


def dealt(design=USUAL, *cards):
    """At the first Build. Everybody has the Cellar, The Big Cheese and ``cards``."""
    state = design.change(neighborhoods=2, starting_points=99).start(Luck(0))
    for _ in state.order:
        play(state, "Cellar", "The Big Cheese", *cards, "no more")
    return play(state, "Downtown", "Market")


def meeting(*forces, design=USUAL):
    """At the start of round 2, with these forces Downtown. Player 2 is the first player."""
    state = dealt(design.change(players=len(forces)))
    for army, force in zip(state.table.armies, forces, strict=True):
        army.waiting = tuple(Counter(force).elements())
    for seat, force in enumerate(forces):
        for name in Counter(force).elements():
            state.table.build(seat, name, "Downtown")
    return play(state, *["end the turn"] * len(forces))


def test_the_texts_five_dice_make_three_hits_and_two_damage():
    state = play(meeting({"Courier": 2}, GANG), 2, 3, 5, 5, 6)
    assert state.facts()["hits"] == [0, 3]
    play(state, 1, 1, 1, 3, 6)
    assert state.facts()["damage"] == [0, 2]
    play(state, "knock out Courier", "knock out Courier")
    assert state.facts()["control"]["Downtown"] == "controlled by Player 2"
    assert (state.scores(), state.facts()["on_cards"][0]) == ([0, 2], "2 Courier")


def test_the_big_cheese_rerolls_each_1_once():
    state = play(meeting({"Weakling": 1}, {"Rat": 3}), 1, 2, 1)
    assert "rerolls" in legal(state)[0]
    play(state, 1, 4)
    assert legal(state)[0].startswith("Player 1 attacks")
    assert legal(play(state, 1))[0].startswith("Defence against Player 2")


@pytest.mark.parametrize(
    ("knockout", "hits", "targets"),
    [("equal", 2, "W"), ("equal", 3, "MW"), ("exceed", 3, "W"), ("exceed", 4, "MW")],
)
def test_a_champion_takes_damage_only_if_it_is_enough(knockout, hits, targets):
    state = meeting(GANG, {"Moth": 1}, design=USUAL.change(knockout=knockout))
    play(state, *[4] * hits, *[2] * (10 - hits), *[1] * hits)
    assert "".join(move.name[0] for move in state.legal_moves()) == targets


def test_a_fallen_champion_still_deals_its_damage_and_never_returns():
    state = play(meeting({"MEGA BOSS": 1}, {"Gator": 1}), *[4] * 5, *[5] * 5)
    facts = play(state, "knock out MEGA BOSS", "wound Gator", "wound Gator").facts()
    assert (facts["units"][0], facts["on_cards"][0]) == ({}, "")
    assert facts["wounds"] == [{}, {"Gator": 2}]


def test_a_monsters_wounds_add_up_until_it_is_destroyed():
    state = play(meeting({"Gator": 1}, {"Moth": 1}), 4, 4, 4, *[2] * 5, 1, 1, 1, *["wound"] * 3)
    assert (state.facts()["control"]["Downtown"], state.scores()) == ("contested", [0, 0])
    play(state, "stay", "stay", "end", "end", 2, 2, 2, 4, 4, 4, 2, 2, 1, 1, 1, "wound", "wound")
    assert (state.facts()["units"][0], state.facts()["on_cards"][0]) == ({}, "")


def test_damage_may_be_split_among_opponents():
    state = play(meeting({"Courier": 1}, {"Robot": 1}, {"Weakling": 1}), 4, 4, 2, 2, 1, 1)
    play(state, "Courier of Player 1", "Weakling of Player 3")
    assert state.scores() == [0, 2, 0]


def test_a_rat_takes_one_cheese_and_a_resource_is_used_once_a_turn():
    state = play(dealt(USUAL, "Street Gang"), "build Rat")
    assert legal(state) == ["build Weakling", "end the turn"]
    assert legal(play(state, "Weakling", "Weakling")) == ["end the turn"]
    assert state.facts()["units"][0] == {"HQ": "1 Rat, 2 Weakling"}
    assert legal(play(state, "end", "MEGA BOSS")) == ["end the turn"]


def test_each_moves_once_and_then_each_builds_from_the_new_first_player():
    state = play(dealt(), "Rat", "end", "Rat", "end")
    turns = []
    for text in ("HQ to Market", "send", "HQ to Downtown", "send", "end", "end"):
        turns.append((state.phase(), state.to_move))
        play(state, text)
    assert turns == [*[("Move", 1)] * 2, *[("Move", 0)] * 2, ("Build", 1), ("Build", 0)]
    assert (state.first, state.scores()) == (0, [2, 1])
    assert state.facts()["income"] == [{"cash": 3, "cheese": 1}, {"cash": 2, "cheese": 3}]


def test_one_structure_a_turn_is_built_and_works_only_under_control():
    state = dealt(USUAL, "Street Gang", "Dairy", "Workshop")
    assert not any("Dairy" in it for it in legal(state))
    play(state, "Rat", "end", "end", "HQ to Market", "send", "end", "Dairy on Market")
    assert not any("Workshop" in it for it in legal(state))
    assert state.table.income(0)["cheese"] == 5
    play(state, "end", "Market to Downtown", "send")
    assert state.table.income(0)["cheese"] == 1


def test_abilities_add_dice_moves_and_points():
    state = meeting({"Weakling": 1, "Watchtower": 1}, {"Weakling": 1})
    assert state.battle.hand(0).attack.dice == 3
    state = meeting({"Courier": 2, "Monument": 1}, {})
    assert state.scores() == [3, 0]
    play(state, "Downtown to Market", "send one", "no more")
    assert (state.phase(), state.to_move) == ("Move", 0)


def test_a_player_brings_a_home_and_a_character_within_the_points():
    match = Match(USUAL.change(starting_points=4))
    assert len(match.legal()) == 3
    assert match.play("Lair").legal() == [
        f"Player 1: bring {it}" for it in ("Street Gang", "Giant Moth")
    ]
    assert match.play("Street Gang").legal()[0] == "Player 2: bring Cellar"


def test_the_goal_wins_but_a_tie_plays_on():
    state = meeting({"Rat": 1}, {}, design=USUAL.change(victory_points=2))
    assert state.result().winner == 0
    state = dealt(USUAL.change(victory_points=2))
    state.points = [2, 2]
    assert play(state, "end", "end").phase() == "Build"


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"neighborhoods": 10}, "only 9 locations"),
        ({"starting_points": 2}, "3 or more"),
        ({"characters.Giant Moth.units.Moth.count": 2}, "one health marker"),
        ({"homes": {"Lair": {"gives": {"gold": 1}}}}, "Lair gives 'gold'"),
        ({"homes": {"Lair": {"ability": {"fly": 1}}}}, "reroll"),
        ({"locations": {"hq!": {"score": 1, "gives": {}}}}, "is taken"),
    ],
)
def test_settings_that_cannot_be_played_are_refused(changes, message):
    with pytest.raises(CityscapeError, match=message):
        USUAL.change(changes)


def test_only_what_the_text_leaves_open_is_assumed():
    given = {path.split(".units.")[-1] for path in USUAL.values() if not USUAL.is_assumed(path)}
    assert given == {
        *("hit_on", "block_on", "moves", "characters.The Big Cheese.ability.reroll"),
        *("Rat.kind", "Rat.cost.cheese", "Weakling.count", "Weakling.attack"),
        *("MEGA BOSS.count", "MEGA BOSS.attack"),
    }


@pytest.mark.parametrize(
    "changes",
    [
        {"players": 4, "neighborhoods": 1, "round_limit": 8},
        {"starting_points": 3, "victory_points": 1},
        {"starting_points": 99, "neighborhoods": 2, "knockout": "exceed", "round_limit": 8},
    ],
)
def test_variants_keep_to_the_protocol_and_draw_every_spot(changes):
    design = USUAL.change(changes)
    check_game(design, Luck(1))
    for state in walk(design, Luck(2)):
        spots = {spot for move in state.legal_moves() for spot in state.spots(move)}
        assert not spots or spots <= set(state.draw(state.to_move).spots)
    ElementTree.fromstring(state.draw(None).to_svg("The end"))


def test_the_heuristic_bot_beats_random_play():
    assert simulate(bots=["heuristic", "random"], games=40, rules=USUAL, jobs=1).wins[0] >= 36


@pytest.mark.parametrize(("unit", "low"), [("Weakling", 0), ("Rat", 1)])
def test_the_odds_of_damage_equal_a_count_of_every_roll(unit, low):
    rolls = list(product(range(1, 7), repeat=3))
    hurts = [(again if die <= low else die) >= 4 and block != 6 for die, again, block in rolls]
    counted = Counter(map(sum, product(hurts, repeat=2)))
    damage = battle_odds({unit: 2}, GANG).a.damage
    assert dict(damage) == {n: Fraction(ways, 216**2) for n, ways in counted.items()}


def after_battle(state):
    """Each way that the engine's battle can end, with its chance. The bot aims."""
    bot, ends, layer = USUAL.Heuristic(), [], [(state, Fraction(1))]
    while layer:
        states, chances = {}, defaultdict(Fraction)
        for now, chance in layer:
            if now.phase() != "Battle":
                ends.append((now, chance))
                continue
            aim = now.to_move != CHANCE and [
                (bot.choose(now, now.legal_actions(), Luck(0).bot(0)), 1)
            ]
            for action, share in aim or now.chances():
                later = now.clone()
                later.apply(action)
                key = position(later)
                states[key] = later
                chances[key] += chance * share
        layer = [(states[key], chance) for key, chance in chances.items()]
    return ends


def position(state):
    """Rolls that differ only in ways that no rule reads are merged, or there would be millions."""
    rules = state.design.settings
    dice = [
        (
            *map(len, (it.rolled, it.rerolled, it.defence)),
            it.rolled.count(1) * it.attack.reroll,
            it.hits(rules),
            it.damage(rules),
            it.applied,
        )
        for it in state.battle.hands
    ]
    return repr((dice, state.table.armies))


@pytest.mark.parametrize(
    ("a", "b", "battles", "changes"),
    [
        ({"Rat": 1, "Big Cheese": 1}, {"Weakling": 1, "Watchtower": 1}, 1, {}),
        ({"Rat": 2}, {"Robot": 1, "Courier": 1}, 1, {"knockout": "exceed", "hit_on": 3}),
        ({"Rat": 2}, {"Gator": 1}, 2, {"characters.Sewer Gator.units.Gator.health": 3}),
    ],
)
def test_the_odds_equal_the_engines_own_chance_moves(a, b, battles, changes):
    design = USUAL.change(changes)
    ends = after_battle(meeting(a, b, design=design))
    for _ in range(battles - 1):
        merged = {}
        for state, chance in ends:
            key = repr(state.table.armies)
            merged[key] = state, chance + merged.get(key, (0, 0))[1]
        ends = []
        for state, chance in merged.values():
            while state.phase() != "Battle" and state.round == 2:
                state.make(state.legal_moves()[-1])
            ends += [(end, chance * share) for end, share in after_battle(state)]
    control, left = defaultdict(Fraction), [defaultdict(Fraction), defaultdict(Fraction)]
    for state, chance in ends:
        control[state.facts()["control"]["Downtown"]] += chance
        for seat, army in enumerate(state.table.armies):
            left[seat][len(army.units.get("Downtown", ()))] += chance
    odds = battle_odds(a, b, design, battles=battles)
    names = ("controlled by Player 1", "contested", "controlled by Player 2", "empty")
    assert list(odds.control.values()) == [control[name] for name in names]
    for side, counted in zip((odds.a, odds.b), left, strict=True):
        assert dict(side.losses) == {max(counted) - n: it for n, it in counted.items()}


@pytest.mark.parametrize(
    ("a", "more", "message"),
    [
        ({"Ratt": 1}, {}, "Did you mean 'Rat'"),
        ({"Rat": -1}, {}, "whole numbers"),
        ({"Rat": 10**9}, {}, "at most 40"),
        ({"Moth": 17}, {}, "85 dice"),
        ({"Watchtower": 1}, {}, "at least one Character"),
        (["Rat"], {}, "as counts"),
        (GANG, {"battles": 0}, "from 1 to 10"),
    ],
)
def test_a_force_that_cannot_fight_is_refused(a, more, message):
    with pytest.raises(CityscapeError, match=message):
        battle_odds(a, GANG, **more)


def test_the_panel_asks_for_a_character_when_a_side_is_emptied():
    view = OddsPanel(banner := Banner())
    view.show(USUAL)
    for name in USUAL.cards.units:
        view.roster.fill(f"B:{name}", "0")
    assert "Side B needs at least one Character" in view.summary.markup
    view.roster.fill("B:Moth", "1")
    view.dice.fill("block_on", "7")
    assert ("7/2" in view.summary.markup, banner.error) == (True, None)
