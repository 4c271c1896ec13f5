import os
import random
import subprocess
import sys
from pathlib import Path

import pytest
from support import table as support
from support.generated import check_play, generated_game
from support.table import Table, at

import cityscape
from cityscape import Balance, CityscapeError, Expert, Playtest, Ruleset, simulate
from cityscape.balance.plan import Plan
from cityscape.bots.expert import kernel, shelf, twin
from cityscape.bots.expert.bot import EFFORT
from cityscape.bots.expert.chances import ONCE, in_six_rolls, shape_of
from cityscape.bots.expert.lookahead import picks_dice
from cityscape.bots.expert.ways import CLOSE
from cityscape.bots.expert.weights import layout_of
from cityscape.engine.game import Cityscape
from cityscape.engine.translate import mount_die
from cityscape.engine.turn import ORDERS
from cityscape.play.loop import ask, play_out, roll
from cityscape.play.luck import Luck
from cityscape.play.protocol import CHANCE
from cityscape.table.actions import city_of

SAMPLE = Path(__file__).parent / "samples" / "weights-format-1.npz"
TEAMS = ["Ericston+Aeres", "Sangfroid+The Cassandra"]
TRAIN = "Broadside | Broadside | Broadside | Stockpile | Barriers | Broadside"
compiled = pytest.mark.skipif(not cityscape.is_compiled(), reason="it plays too many games")


def taught(level="expert", **directions):
    return Expert(level, weights=shelf.shipped("rulebook"), **directions)


@pytest.mark.parametrize("name", Ruleset.shipped())
def test_every_shipped_ruleset_has_nets_that_know_all_its_inputs(name):
    game = Cityscape(name)
    found, same = shelf.nearest(game)
    table = game.lay_table(Luck(0))
    assert same, "Train the shipped nets again."
    assert {it.inputs for it in shelf.shipped(found)} == {
        layout_of(table.rules, True).inputs(table)
    }
    assert len(set(shelf.shipped(found))) == 4


@pytest.mark.parametrize(
    ("name", "changes", "teams", "nets"),
    [
        ("rulebook", {"target_score": 10}, None, "rulebook"),
        ("latest", {"target_score": 6, "cities_per_seat": 1}, None, "rulebook-duel-race"),
        ("rulebook", {"target_score": 6, "cities_per_seat": 1}, None, "rulebook-duel-race"),
        ("rulebook", {"target_score": 6}, ["Aeres", "Ericston"], "rulebook-duel-race"),
        ("rulebook", {"cities_per_seat": 1}, None, "rulebook-duel"),
    ],
)
def test_a_race_starts_from_nets_that_have_raced_with_those_seats(name, changes, teams, nets):
    assert shelf.nearest(Cityscape(Ruleset.load(name).change(**changes), teams)) == (nets, False)


@compiled
def test_it_wins_most_games_against_heuristic():
    wins = simulate("all", ["expert", "heuristic"], 135, jobs=1).wins
    assert wins[0] > 3 * wins[1]


@pytest.mark.parametrize("level", ["expert", "newcomer"])
def test_a_card_that_nobody_can_hold_changes_no_game(level):
    rules = Ruleset.load()
    unused = rules.with_face(
        "Odd", "Range 2-4, 3 Damage, or 5 if the target has no Armor", supply=0
    )
    plain, lively = (Cityscape(it, "all") for it in (rules, unused))
    assert lively.table_rules.lively
    games = [Plan.of(it, taught(level), 0).choices(range(6)) for it in (plain, lively)]
    assert games[0] == games[1]


def with_ability(city, text):
    rules = Ruleset.load()
    return rules.with_city(
        city, abilities=[*(it.text() for it in rules.city(city).abilities), text]
    )


@compiled
@pytest.mark.parametrize(
    "rules",
    [
        lambda: Ruleset.load().with_terrain("Ruins", "U", "If you end your turn here, Charge 2"),
        lambda: with_ability("Aeres", "When you are Pulled, Charge 1"),
        lambda: with_ability("Aeres", "At the end of your turn, if you have a die, +1 Armor"),
        lambda: with_ability("Ericston", "At the end of your turn, if you have 9 Armor, +1 Armor"),
    ],
)
def test_a_card_that_has_no_bearing_on_it_costs_aeres_no_early_win(rules):
    game = Cityscape(rules(), TEAMS)
    assert game.table_rules.lively
    for state, bots, luck in Plan.of(game, taught(), 0).deal(range(0, 60, 2)):
        assert state.position.order[0] == 0
        play_out(state, bots, luck, 3)
        assert state.position.ending
        assert state.result().winner == 0


@compiled
@pytest.mark.parametrize(("effect", "goes"), [("Charges 1", True), ("takes 12 Damage", False)])
@pytest.mark.parametrize("team", ["{} + Pink A4", "Pink A4 + {}"])
@pytest.mark.parametrize("net", range(4))
def test_either_ally_sees_what_terrain_will_do_as_the_turn_ends(effect, goes, team, net):
    rules = support.rules().with_terrain("Lake", text=f"A City that ends its turn here {effect}")
    seats = team.format("Red E4 [5][4][3]"), "Blue I5 + Teal I6"
    table = Table(*seats, ruleset=rules, lakes="E5", loose={"E5": 6})
    state = table.city_phase().state
    play_out(state, [taught(never="Dying").player(table.game, (), net)] * 2, Luck(0), 1)
    assert (state.position.city_at(at("E5")) is not None) == goes


@compiled
def test_search_leaves_the_experts_line_in_the_same_way_each_time(monkeypatch):
    monkeypatch.setitem(EFFORT, "budget", 100)
    game, luck = Cityscape(teams=TEAMS[::-1]), Luck(4)
    state = game.start(luck)
    play_out(state, [taught().player(game, ())] * 2, luck, 6)
    assert not state.position.ending

    def round_of(level):
        played = state.clone()
        play_out(played, [taught(level).player(game, ())] * 2, luck, 8)
        return played.key()

    assert round_of("search") == round_of("search") != round_of("expert")


@compiled
def test_it_still_plans_an_upgrade_after_its_move_on_terrain_that_acts():
    rules = Ruleset.load().with_terrain(
        "Lake", text="A City that ends its turn here takes 2 Damage"
    )
    wins = Balance(rules, taught(), TEAMS, jobs=1).overview(40).figure("Game", "Wins by dying")
    assert wins.value > 0.3  # Aeres goes first in half of them.


@compiled
def test_a_newcomer_loses_to_the_expert():
    wins = simulate("all", ["newcomer", "expert"], 45, jobs=1).wins
    assert wins[1] > 3 * wins[0]


@pytest.mark.parametrize(
    ("own", "rival", "settings", "left"),
    [(6, 0, {}, -2), (6, 0, {"finish_round": True}, 2), (4, 5, {}, 2), (5, 4, {}, 6)],
)
def test_a_target_score_is_a_clock_to_it(own, rival, settings, left):
    game = Cityscape(Ruleset.load().change(target_score=6, **settings), ["Aeres", "Ericston"])
    state = game.start(Luck(0))
    while state.job().task is not ORDERS or any(it.waiting for it in state.position.cities):
        state.apply(state.legal_actions()[0])
    for city, score in zip(state.position.cities, (own, rival), strict=True):
        city.developments, city.has_developed = score, True
    reader = taught().player(game, ()).ahead.judge.reader
    reader.parts(state.position, 0)
    assert reader.left == left


@compiled
def test_a_city_that_may_starve_does_not_leave_its_dice_to_its_tastes():
    game = Cityscape(teams=TEAMS)
    bot = taught().player(game, ())
    state, rolls = game.start(Luck(0)), Luck(0).rolls(0)
    judged = {}
    while state.turn() < 1:
        actions, judge = state.legal_actions(), bot.ahead.judge
        if state.actor() == CHANCE:
            state.apply(roll(state, rolls))
            continue
        judge.allies = 0
        action = bot.choose(state, actions, rolls)
        if len(actions) > 1 and all(map(picks_dice, actions)):
            judged[state.position.cities[city_of(action)].name] = judge.allies != 0
        state.apply(action)
    assert judged == {"Aeres": True, "Ericston": False}


@compiled
def test_the_plain_engine_plays_the_same_games():
    program = (
        "from cityscape import Expert, simulate\n"
        "from cityscape.balance.plan import Plan\n"
        "from cityscape.bots.expert.shelf import shipped\n"
        "from cityscape.engine.game import Cityscape\n"
        "games = [Plan.of(Cityscape(it), Expert(weights=shipped(it)), 3).choices(range(1))"
        " for it in ('rulebook', 'expansion')]\n"
    )
    plain = subprocess.run(
        [sys.executable, "-c", program + "print(games)"],
        env=os.environ | {"CITYSCAPE_PLAIN": "1"},
        capture_output=True,
        text=True,
        check=True,
    )
    here = {}
    exec(program, here)
    assert plain.stdout.strip() == str(here["games"])


@compiled
def test_the_kernel_counts_the_land_as_its_twin_does():
    rng = random.Random(1)
    for _ in range(300):
        hexes, cities = rng.randint(1, 90), rng.randint(2, 6)
        places = rng.sample(range(hexes + 6), cities)  # A City may be beside the map.
        ways = [
            bytes(0 if at == place else rng.choice([1, 2, 3, 4, 99]) for at in range(hexes))
            for place in places
        ]
        table = (
            [rng.choice([-1, -1, *range(cities)]) for _ in range(hexes)],
            [rng.choice([0, 0, rng.randint(1, 6)]) for _ in range(hexes)],
            [rng.random() < 0.2 for _ in range(hexes)],
            bytes(rng.choice([0, 129, 129, 137, 2]) for _ in range(hexes)),
            [way + bytes(at for at, steps in enumerate(way) if steps <= CLOSE) for way in ways],
            [rng.randrange(3) + 4 * rng.randrange(4) for _ in range(cities)],
        )
        assert kernel.census(*table) == twin.census(*table)


@compiled
def test_the_kernel_judges_as_its_twin_does_whatever_it_judged_before():
    rng, (weights, *_) = random.Random(2), shelf.shipped("rulebook")
    width = len(weights.inputs)
    nets = [it.Net(weights.numbers, width) for it in (kernel, twin)]
    kept = rng.randbytes(40)
    for _ in range(200):
        cities, parts = rng.randint(2, 6), []
        for _ in range(cities):
            cut, rest = rng.randrange(width - 47), bytes(rng.choices([0, 0, 16, 255], k=width - 47))
            parts += [rest[:cut], kept, rng.getrandbits(56), rest[cut:]]
        allies = rng.randrange(1, 2**cities - 1)
        assert nets[0].judge(parts, cities, allies) == nets[1].judge(parts, cities, allies)
    with pytest.raises(ValueError, match="do not fit"):
        nets[0].judge([b"short", b"rows"], 2, 1)


def test_a_side_resolves_as_often_as_the_exact_odds_say():
    game, die = Cityscape(), cityscape.Die.parse("Sangfroid")
    die = die.upgrade(1, "Highrise", towards=2).upgrade(2, "Secondaries", towards=3)
    shape = sum(map(shape_of, mount_die(game.table_rules, die.sides)))
    assert in_six_rolls(shape) == [0, ONCE, 2 * ONCE, 3 * ONCE, ONCE, ONCE, ONCE]
    assert sum(in_six_rolls(shape)) == 6 * ONCE * die.odds().length.mean


@compiled
@pytest.mark.parametrize("level", ["expert", "search"])
def test_it_leaves_the_table_as_it_is_and_picks_a_legal_action(level):
    game, luck = Cityscape(teams=TEAMS), Luck(0)
    state, rolls, whims = game.start(luck), luck.rolls(0), luck.bot(0)
    bot = taught(level).player(game, ())
    while state.turn() < 1:
        if state.actor() == CHANCE:
            state.apply(roll(state, rolls))
            continue
        before = state.key()
        action = ask(bot, state, state.legal_actions(), whims)
        assert state.key() == before
        assert action in state.legal_actions()
        state.apply(action)


@compiled
@pytest.mark.parametrize("seed", range(6))
def test_it_keeps_the_rules_with_cards_that_it_has_never_met(seed):
    game, luck = generated_game(seed), Luck(seed)
    check_play(game, luck, taught().player(game, ()))


@compiled
def test_a_game_does_not_depend_on_those_played_before_it():
    plan = Plan.of(Cityscape(teams="all"), taught("casual"), 5)
    assert plan.choices(range(12))[8:] == [
        plan.choices(range(it, it + 1))[0] for it in range(8, 12)
    ]


@compiled
def test_it_never_does_what_it_is_told_not_to():
    def games(**directions):
        study = Balance(bots=[Expert(**directions), "heuristic"], teams=TEAMS, jobs=1).overview(40)
        return next(iter(study.runs.values())).frame()

    free, told = games(), games(never=["Dying", "pave"])
    died = [
        it.query("own_turn_death and winner == 0 and (perished_0 or perished_1)")
        for it in (free, told)
    ]
    assert len(died[0]) > 5
    assert len(died[1]) == 0
    assert told["bought_0_Pave"].sum() == 0
    assert games(never="Upgrade")[["upgrades_0", "upgrades_1"]].sum().sum() == 0


@compiled
def test_it_goes_for_the_die_that_it_is_given():
    bots = ["heuristic", Expert(aim={"the cassandra": TRAIN})]
    study = Balance(bots=bots, teams=["Ericston+Biome 7", TEAMS[1]], jobs=1).overview(20)
    frame = next(iter(study.runs.values())).frame()
    assert frame["bought_1_Broadside"].mean() > 2
    assert study.bots == "heuristic vs expert (going for a die)"


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Expert("grandmaster"), "Unknown level 'grandmaster'"),
        (lambda: Expert(never=3), "a name or a list of names"),
        (lambda: Expert(weights=3), "a run's weights or their file"),
        (lambda: Expert(weights="nowhere.npz"), "nowhere.npz cannot be read"),
        (lambda: Expert(weights=__file__), "holds no weights"),
        (lambda: simulate(bots=Expert(never="Dance")), "Unknown face or action 'Dance'"),
        (lambda: Playtest(bots=Expert(aim={"Atlantis": TRAIN})), "Atlantis"),
        (lambda: simulate(bots=Expert(), rules="logistics"), "only Cityscape"),
    ],
)
def test_a_wrong_direction_is_refused_before_any_game(make, message):
    with pytest.raises(CityscapeError, match=message):
        make()


def test_weights_in_format_1_open_whole_and_play(tmp_path):
    (net,) = nets = shelf.load(SAMPLE)
    assert net.digest == "c982b8637aa49b7e"
    shelf.save(tmp_path / "again.npz", nets)
    assert shelf.load(tmp_path / "again.npz") == nets
    assert Playtest(bots=Expert(weights=SAMPLE)).forward("game").over


def test_weights_from_a_later_version_or_out_of_range_are_refused(tmp_path, monkeypatch):
    (net,) = shelf.load(SAMPLE)
    shelf.save(
        tmp_path / "huge.npz",
        [type(net)(net.inputs, net.first * 9999, net.second, net.third, net.tastes)],
    )
    with pytest.raises(CityscapeError, match="damaged"):
        shelf.load(tmp_path / "huge.npz")
    with monkeypatch.context() as patch:
        patch.setattr(shelf, "FORMAT", 2)
        shelf.save(tmp_path / "later.npz", [net])
    with pytest.raises(CityscapeError, match="format 2"):
        shelf.load(tmp_path / "later.npz")


def test_a_card_is_known_by_its_meaning_and_not_by_its_name_or_wording():
    def inputs(name, text):
        game = Cityscape(Ruleset.load().with_face(name, text))
        return layout_of(game.table_rules, True).inputs(game.lay_table(Luck(0)))

    assert inputs("Gun", "Range 2-4, 5 Damage") == inputs("Lance", "5 damage at range 2-4")
    assert inputs("Gun", "Range 2-4, 5 Damage") != inputs("Gun", "Range 2-4, 6 Damage")
