from collections import Counter

import pytest
from support.conformance import check_game, walk

from cityscape import Balance, CityscapeError, Match, simulate
from cityscape.games import Design
from cityscape.games.battleground_tactics import DeckBot
from cityscape.play.loop import ask
from cityscape.play.luck import Luck
from cityscape.play.parsing import matching_actions, parse_action

GAME = Design.load("battleground-tactics")
ENGINEER = "Dog & Engineer"
GUNS = {"Assault": 3, "Shotgun": 3, "Sniper": 3, "Colt Lady": 1}


def table(first=(), second=(), design=GAME):
    """Round 1, with any decks at all. By default each has two of every class."""
    state = design.start(Luck(0))
    decks = (tuple(sorted(deck or [*design.settings.units] * 2)) for deck in (first, second))
    state.sides = [it._replace(unseen=deck) for it, deck in zip(state.sides, decks, strict=True)]
    state.round = 1
    return state


def play(state, *plans):
    """Each player's cards, parted by semicolons. Effects that leave no choice follow."""
    for plan in plans:
        for text in [*plan.split(";"), "Ready"]:
            state.apply(parse_action(state, text))
    while state.waiting and len(state.legal_actions()) == 1:
        state.apply(0)
    return state


def choose(state, text):
    state.apply(parse_action(state, text))
    return play(state)


def wounded(state):
    """For each player, the hurt units with their health, and then the dead."""
    units = state.design.settings.units
    return [
        [f"{it.name} {it.health}" for it in side.known if it.health < units[it.name].health]
        + [f"{name} dead" for name in side.dead]
        for side in state.sides
    ]


def options(state):
    return [state.words(move) for move in state.legal_moves()]


def test_there_are_6728_decks():
    assert GAME.count_decks() == 6728


def test_a_deck_has_ten_units_and_at_most_three_of_a_class():
    match = Match(GAME)
    for name, count in GUNS.items():
        for _ in range(count):
            assert match.legal()[0].startswith("Player 1")
            match.play(f"Pick {name}")
        assert f"Player 1: Pick {name}" not in match.legal()
    assert match.legal()[0].startswith("Player 2")
    assert Counter(match.position()["deck"][0]) == GUNS
    assert Counter(match.position()["items"][0]) == {"Cover": 3, "Mine": 2, "Smoke": 1, "Walkie": 1}


def test_one_to_three_units_are_placed_and_never_two_in_a_zone():
    state = table()
    assert "Ready" not in options(state)
    choose(state, "Assault A front")
    assert "Ready" in options(state)
    assert not matching_actions(state, "at A front")
    choose(choose(state, "Assault B front"), "Shotgun C front")
    assert not matching_actions(state, "at")


def test_a_zone_holds_one_item_of_a_kind():
    state = choose(table(), "Cover A front")
    assert "Cover on A front" not in options(state)
    play(state, "Mine A front; Stunner C back", "Stunner B back")
    assert not matching_actions(state, "on A front")


@pytest.mark.parametrize(
    ("first", "second", "after"),
    [
        # First hit: the nearest unit in reach, a friend too.
        ("Assault A back", "Medic A back", ["", "Medic 1"]),
        ("Assault A front", "Medic A back; Stunner A front", ["", "Stunner 2"]),
        ("Assault A back; Stunner A front", "Medic A front", ["Stunner 2", ""]),
        ("Shotgun A front", "Stunner A back", ["", "Stunner 1"]),
        ("Shotgun A back", "Stunner A back", ["", ""]),
        ("Assault A front", "Stunner B front", ["", ""]),
        # A set range ignores whatever stands between.
        ("Colt Lady A front", "Stunner A back; Medic A front", ["", "Stunner 1"]),
        (
            "Sniper A back range 2; Medic A front",
            "Medic A front; Stunner A back",
            ["", "Medic dead"],
        ),
        ("Sniper A back range 3", "Medic A front; Stunner A back", ["", "Stunner dead"]),
        # Units fire at once, so the dead fire too.
        ("Colt Lady A front", "Sniper A back range 2", ["Colt Lady dead", "Sniper dead"]),
        ("Assault A front", "Stunner A front; Cover A front", ["", ""]),
        ("Sniper A front", "Stunner A back; Cover A back", ["", "Stunner 3"]),
        ("Shotgun A front", "Stunner A front; Cover A front", ["", ""]),
        ("Demo'Man A front", "Stunner A back; Cover A back", ["", "Stunner 2"]),
        ("Medic C back; Mine A back", "Stunner A back; Cover A back", ["", "Stunner 2"]),
        ("Stunner A back; Mine A back", "Medic C back", ["", ""]),
        ("Demo'Man A front; Smoke A", "Assault A back", ["", "Assault 2"]),
    ],
)
def test_what_a_round_does(first, second, after):
    assert [", ".join(it) for it in wounded(play(table(), first, second))] == after


@pytest.mark.parametrize("gun", ["Sniper", "Assault", "Shotgun", "Colt Lady"])
def test_smoke_stops_either_players_gun_in_its_lane_for_one_round(gun):
    shot, target = f"{gun} A front", "Medic A back"
    assert wounded(play(table(), f"{shot}; Smoke A", target)) == [[], []]
    assert wounded(play(table(), shot, f"{target}; Smoke B"))[1]
    state = play(table(), shot, f"{target}; Smoke A")
    assert wounded(state) == [[], []]
    assert "Smoke" not in state.facts()["items"][1]
    assert wounded(play(state, shot, target))[1]


@pytest.mark.parametrize(
    ("unit", "left"), [("Assault", ["A back 1"]), ("Shotgun", []), ("Demo'Man", [])]
)
def test_a_cover_keeps_its_wounds_and_break_destroys_it_whatever_its_health(unit, left):
    design = GAME if left else GAME.change({"items.Cover.strength": 20})
    state = play(table(design=design), f"{unit} A front", "Stunner A back; Cover A back")
    assert state.facts()["covers"] == [[], left]


def test_a_cover_can_be_set_to_take_a_whole_hit():
    state = table(design=GAME.change(damage_passes_cover=False))
    assert wounded(play(state, "Sniper A front", "Stunner A back; Cover A back")) == [[], []]


def test_a_mine_stays_and_hurts_each_round():
    state = play(table(), "Medic C back; Mine A back", "Stunner A back")
    play(state, "Medic C back", "Stunner 2 health A back")
    assert (wounded(state)[1], state.facts()["mines"]) == (["Stunner dead"], [["A back"], []])


def test_a_stunned_unit_keeps_its_zone_for_one_round_but_may_turn():
    state = play(table(), "Sniper B back range 3", "Stunner B front")
    assert options(state) == ["Sniper at B back, range 2", "Sniper at B back, range 3"]
    play(state, "Sniper range 2", "Stunner A front")
    assert "Sniper at C front, range 2" in options(state)


def test_a_medic_heals_the_side_it_faces_before_damage_and_only_up_to_full():
    def second_round(facing, enemy):
        state = play(table(), "Stunner A front", "Shotgun A front")
        return play(state, f"Stunner 1 health A front; Medic B front {facing}", enemy)

    assert wounded(second_round("left", "Assault A front"))[0] == ["Stunner 1"]
    assert wounded(second_round("right", "Assault A front"))[0] == ["Stunner dead"]
    state = second_round("left", "Medic C back")
    play(state, "Stunner 3 health A front; Medic B front left", "Medic C back")
    assert ("Stunner", 4) in state.sides[0].known


def test_an_engineer_must_defuse_a_mine_before_it_hurts_and_still_bites():
    state = play(table(), f"{ENGINEER} A front", "Medic A back; Mine A front")
    assert (wounded(state), state.facts()["mines"]) == ([[], ["Medic 2"]], [[], []])


def test_an_engineers_player_chooses_among_its_jobs():
    state = play(table(), f"{ENGINEER} A front; Mine A front", "Medic C back; Mine A front")
    assert options(state) == ["Defuse Mine at A front", "Retrieve Mine at A front"]
    choose(state, "Retrieve")
    assert state.facts()["items"][0].count("Mine") == 2
    assert wounded(state)[0] == [f"{ENGINEER} 2"]


@pytest.mark.parametrize("owner", [0, 1])
def test_of_two_engineers_in_a_zone_the_items_owner_acts_first(owner):
    plans = [f"{ENGINEER} A front" + "; Mine A front" * (seat == owner) for seat in (0, 1)]
    assert play(table(), *plans).facts()["items"][owner].count("Mine") == 2


def test_an_engineer_repairs_its_cover():
    state = play(table(), "Medic A back; Cover A back", "Assault A front")
    assert state.facts()["covers"][0] == ["A back 1"]
    assert play(state, f"{ENGINEER} A back", "Medic C back").facts()["covers"][0] == ["A back 3"]


def called(item, design=GAME):
    state = play(table(design=design), "Medic C back; Use Walkie", "Medic C back")
    assert options(state) == ["Call Air Strike", "Call Pack of Dogs"]
    return choose(state, item)


def test_an_air_strike_deals_three_to_both_rows_of_a_lane():
    enemy = "Stunner A front; Stunner A back; Medic B front left"
    state = play(called("Air Strike"), "Medic A back; Air Strike A", enemy)
    assert wounded(state) == [[], ["Stunner 1", "Stunner 1"]]
    assert not {"Walkie", "Air Strike"} & set(state.facts()["items"][0])


def test_a_pack_of_dogs_is_three_bites_in_one_round():
    state = called("Dogs")
    for zone in ("A front", "B back"):
        choose(state, f"Pack {zone}")
    assert "Pack of Dogs on A front" not in options(state)
    assert not matching_actions(choose(state.clone(), "Dogs C back"), "Pack")
    play(state, "Medic C back", "Stunner A front; Assault B back")
    assert wounded(state) == [[], ["Assault 3", "Stunner 3"]]
    assert not matching_actions(state, "Pack")


def test_dogs_can_be_set_to_share_a_zone():
    state = called("Dogs", GAME.change(tokens_share_zones=True))
    play(state, "Dogs A front;" * 3 + "Medic C back", "Stunner A front")
    assert wounded(state)[1] == ["Stunner 1"]


@pytest.mark.parametrize(
    ("first", "second", "winner", "ending"),
    [
        (["Assault"], [], 0, "no units left"),
        (["Assault"], ["Medic", "Stunner"], 0, "no damaging units left"),
        ([], ["Medic"], 1, "no units left"),
        (["Stunner"], ["Medic", "Medic"], -1, "both lose"),
        ([], [], -1, "both lose"),
    ],
)
def test_the_win_conditions(first, second, winner, ending):
    state = table(["Sniper", *first], ["Sniper", *second])
    result = play(state, "Sniper A back range 3", "Sniper A back range 3").result()
    assert (result.winner, result.ending, result.scores) == (winner, ending, [1, 1])


def test_the_round_limit_is_a_time_out():
    state = table(design=GAME.change(round_limit=1))
    assert play(state, "Medic A back", "Medic A back").result().timeout


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"copies": 1}, "at most 8"),
        ({"most_placed": 7}, "6 zones"),
        ({"fewest_placed": 4}, "between fewest_placed"),
        ({"lanes": 99}, "lanes"),
        ({"units.Sniper.reach": []}, "needs a reach"),
        ({"units.Sniper.reach": [2, 2]}, "once"),
        ({"items.Cover.strength": 0}, "at least 1"),
        ({"items.Mine.tokens": 2}, "tokens = 1"),
        ({"items.Air Strike.special": False, "items.Pack of Dogs.special": False}, "call for"),
        ({"items": {"medic": GAME.to_data()["items"]["Mine"]}}, "name of its own"),
        ({f"units.{name}.damage": 0 for name in GAME.settings.units}, "must deal damage"),
    ],
)
def test_bad_settings_are_refused(change, message):
    with pytest.raises(CityscapeError, match=message):
        GAME.change(change)


def test_only_what_the_text_leaves_open_is_assumed():
    assert GAME.is_assumed("units.Sniper.damage")
    assert not any(map(GAME.is_assumed, ["units.Sniper.reach", "items.Air Strike.strength"]))


KNIFE = GAME.to_data()["units"]["Colt Lady"] | {"reach": [1], "stuns": True}
SHORT = GAME.change(deck_size=4, round_limit=5)


@pytest.mark.parametrize(
    "change",
    [
        {"lanes": 2, "fewest_placed": 4, "most_placed": 4, "items.Walkie.count": 2},
        {"units": {"<Knife>": KNIFE}, "lanes": 4, "tokens_share_zones": True},
        {"deck_size": 1, "items.Air Strike.count": 1, "units.Sniper.reach": [1, 3]},
    ],
)
def test_variants_keep_the_protocol_and_draw_every_spot(change):
    design = SHORT.change(change)
    check_game(design, Luck(1))
    assert sum(simulate(rules=design, games=4, jobs=1).wins) <= 4
    for state in walk(design, Luck(2, 1)):
        if state.actor() >= 0:
            canvas = state.view(state.actor()).draw(state.actor())
            assert {it for move in state.legal_moves() for it in state.spots(move)} <= {
                *canvas.spots
            }
            assert "<Knife>" not in canvas.to_svg("")


def test_the_heuristic_bot_beats_random():
    wins = simulate(rules=GAME, bots=["heuristic", "random"], games=30, jobs=1).wins
    assert wins[0] >= 0.75 * sum(wins)
    assert sum(wins) >= 21


def test_any_deck_deals_each_deck_equally_often():
    design = GAME.change(deck_size=2, copies=2)
    bot, rng, dealt = design.bots()["any-deck"](), Luck(0).bot(0), Counter()
    for _ in range(100 * design.count_decks()):
        state = design.start(Luck(0))
        for _ in range(2):
            state.apply(ask(bot, state, state.legal_actions(), rng))
        dealt[state.sides[0].unseen] += 1
    assert len(dealt) == 36
    assert 65 < min(dealt.values()) <= max(dealt.values()) < 135


def test_a_deck_bot_builds_its_deck_and_goes_by_its_label():
    bot = DeckBot(GUNS, "guns")
    match = Match(GAME, bots={"Player 1": bot, "Player 2": "random"}).forward("turn")
    assert Counter(match.position()["deck"][0]) == GUNS
    study = Balance(GAME, jobs=1).styles(2, [bot, DeckBot(GUNS, "twin")])
    assert set(study["Styles"].index) == {"guns", "twin"}


@pytest.mark.parametrize(
    ("deck", "message"),
    [({"Sniper": 10}, "at most 3"), ({}, "10 units"), ({"Snipr": 3}, "Sniper"), ("x", "a dict")],
)
def test_an_illegal_deck_is_refused(deck, message):
    with pytest.raises(CityscapeError, match=message):
        Match(GAME, bots=DeckBot(deck)).forward()
