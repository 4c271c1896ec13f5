"""Clauses of the user's own, and a seventh City, from card text to whole games."""

import subprocess
import sys
import threading

import pytest
from support.table import Table, rules

from cityscape import CityscapeError, Die, Ruleset, clause, simulate
from cityscape.cardtext import words
from cityscape.die.nominal import roles, yields
from cityscape.effects.custom_code import DEFINED
from cityscape.engine.game import Cityscape
from cityscape.play.luck import Luck
from cityscape.rules import explain, parse_face
from cityscape.table import generator

SIPHON = {"damage": "n", "charge": 1}


@pytest.fixture(autouse=True)
def siphon():
    @clause("Siphon {n}", ranged=True, yields=SIPHON)
    def siphon(city, target, n):
        city.armor += target.drain(n)


def resolved(text, *seats):
    """The state just after Red has begun to resolve a face with this text."""
    table = Table(*seats or ("Red E4", "Blue E6"), ruleset=rules().with_face("New", text))
    return table.roll("New")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("siphon 2 r1-3 cost 1 ->", "Spend 1: Range 1-3, Siphon 2, (→)"),
        ("SIPHON: two from an enemy within 3", "Range 1-3, Siphon 2"),
        ("r2 push 2 siphon", "Range 1-2, Push a City, Siphon 2"),
        (
            "pay x: may siphon x, range 4 in a line",
            "Spend X: Range 1-4 in a line, You may Siphon X",
        ),
        ("pay x r2 siphon half x", "Spend X: Range 1-2, Siphon half X (rounded up)"),
        ("r2 siphon 1 or 2 armor", "Range 1-2, Siphon 1 or +2 Armor"),
        ("r1 steal 2 armour, steal 1 dice", "Range 1, Steal 2 Armor, Steal 1 die"),
        ("overclock, poison 3", "Overclock, 3 Poison"),
    ],
)
def test_an_own_clause_is_card_text_like_any_other(typed, meant):
    for wording in ("Steal {n} Armor", "Steal {n} die"):
        clause(wording, ranged=True)(lambda city, target, n: None)
    clause("Overclock")(lambda city: None)
    clause("{n} Poison")(lambda city, n: None)
    face = parse_face("Zap", typed)
    assert face.text == meant
    assert parse_face("Zap", meant) == face
    assert explain(face)


@pytest.mark.parametrize(
    ("typed", "advice"),
    [("siphon 2", "needs a Range"), ("r2, siphon", "needs a number"), ("r2 sipon 1", "'siphon'")],
)
def test_an_own_clause_is_refused_like_any_other(typed, advice):
    with pytest.raises(CityscapeError, match=advice):
        parse_face("Zap", typed)


@pytest.mark.parametrize(
    ("wording", "extra", "advice"),
    [
        ("Charge {n}", {}, "no word of its own"),
        ("Zap {x}", {}, "at most one"),
        ("Zap {n}", {"ranged": True}, r"must take \(city, target, n\)"),
        ("Zap {n}", {"yields": {"damge": 1}}, "Did you mean 'damage'"),
        ("Zap {n}", {"yields": {"damage": 0.5}}, "whole number"),
    ],
)
def test_a_bad_definition_is_refused(wording, extra, advice):
    with pytest.raises(CityscapeError, match=advice):
        clause(wording, **extra)(lambda city, n: None)


def test_odds_and_roles_come_from_its_yields():
    mine = Ruleset.load().with_face("Leech", "Spend 1: Range 2-3, Siphon 4")
    face = mine.face("Leech")
    assert roles(face) == ("offense", "economy")
    assert {k: v for k, v in yields(face).items() if v} == {"damage": 4, "charge": 1, "spend": 1}
    assert not any(yields(face, distance=1).values())
    die = Die.parse("Leech | Leech | Leech | Barriers | Barriers | Barriers", mine)
    assert die.odds().totals["damage"].mean == 2


def test_the_engine_plays_it_on_an_opponent_in_range():
    table = resolved("Range 2, Siphon 2", "Red E4 + Pink E3", "Blue E6 + Teal D4 + Gold E8")
    state = table.state
    texts = [state.describe(action) for action in state.legal_actions()]
    assert texts == ["Red: Siphon 2 on Blue", "Red: Siphon 2 on Teal"]
    log = state.narrate(state.legal_actions()[0])
    assert log == ["Red now has 2 Armor.", "Blue now has [4][2]."]


def test_running_the_cell_again_changes_rulesets_that_exist():
    assert resolved("Range 2, Siphon 2").position.cities[0].armor == 2

    @clause("Siphon {n}", ranged=True)
    def siphon(city, target, n):
        city.armor += 10 * target.damage(n)

    assert resolved("Range 2, Siphon 2").position.cities[0].armor == 20


def test_a_card_of_an_older_shape_is_refused():
    mine = rules().with_face("New", "Range 2, Siphon 2")
    clause("Siphon {n}")(lambda city, n: None)
    with pytest.raises(CityscapeError, match="gained or lost its Range"):
        Cityscape(mine)


def test_an_error_inside_names_the_clause_and_the_line():
    @clause("Fizzle")
    def fizzle(city):
        city.armour += 1

    with pytest.raises(CityscapeError, match=r"'Fizzle' failed on line \d+: .*armour"):
        resolved("Fizzle")


def test_no_verb_breaks_the_count_of_dice():
    @clause("Havoc {n}", ranged=True, targets="any")
    def havoc(city, target, n):
        city.generator = [*city.generator, *target.generator, 9, 0, -1]
        target.drain(n)
        target.gain_die(6)
        target.charge(2)
        city.charge(3, one_die=True)
        for opponent in city.opponents:
            opponent.damage(1, ignore_armor=True)

    mine = Ruleset.load().change(resource_dice=22).with_face("Open Fire", "Range 9, Havoc 2")
    played = 0
    for number in range(6):
        state = Cityscape(mine).start(Luck(1, number))
        for step in range(600):
            if not (actions := state.legal_actions()):
                break
            action, position = actions[step * 7 % len(actions)], state.position
            played += "Havoc 2 on" in state.describe(action)
            state.apply(action)
            held = [generator.count(city.dice) for city in position.cities]
            assert sum(held) + sum(map(bool, position.pips)) + position.pile == 22
            assert position.pile >= 0
            assert all(n <= c.rules.dice_cap for n, c in zip(held, position.cities, strict=True))
    assert played > 5


def test_a_file_with_an_undefined_clause_says_so(tmp_path):
    mine = Ruleset.load().with_face("Leech", "Range 2, Siphon 2")
    mine.save(tmp_path / "mine.toml")
    mine.save_faces(tmp_path / "mine.csv")
    assert Ruleset.load(tmp_path / "mine.toml") == Ruleset.from_data(mine.to_data()) == mine
    DEFINED.clear()
    words.OWN_WORDINGS.clear()
    with pytest.raises(CityscapeError, match=r"line \d+: The clause 'Siphon \{n\}' is not defined"):
        Ruleset.load(tmp_path / "mine.toml")
    with pytest.raises(CityscapeError, match=r"row 14: .*'Siphon'.* is not defined"):
        Ruleset.load().with_sheet(tmp_path / "mine.csv")


NOTEBOOK = """
from cityscape import Ruleset, clause, simulate
for extra in (0, 6):
    @clause("Siphon {n}", ranged=True, yields={"damage": "n"})
    def siphon(city, target, n):
        city.charge(target.damage(n + extra))
    rules = Ruleset.load().with_face("Open Fire", "Range 5, Siphon 1")
    runs = [simulate(None, ["random"], 6, 3, rules=rules, jobs=j) for j in (1, 2)]
    print(*(run.steps for run in runs))
"""


def test_workers_play_a_notebooks_clause_as_it_is_now():
    done = subprocess.run([sys.executable, "-c", NOTEBOOK], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    mild, mild_in_workers, harsh, harsh_in_workers = done.stdout.split()
    assert mild == mild_in_workers != harsh == harsh_in_workers


def test_a_clause_that_cannot_travel_is_played_here():
    lock = threading.Lock()
    clause("Jam")(lambda city: lock.locked())
    assert simulate(games=2, bots=["random"], rules=rules().with_face("New", "Jam"), jobs=2).games


SEVENTH = """
extends = "rulebook"
[settings]
unique_faces = true
[cities.Ferrovia]
extends = "Sangfroid"
abilities = ["when hit: charge 1", "sot: 1 armor", "+1 rng"]
unique_faces = { Overdrive = "pay 2: charge all ->" }
"""


def test_a_seventh_city_is_the_same_from_a_file_and_from_python(tmp_path):
    (tmp_path / "seven.toml").write_text(SEVENTH)
    mine = Ruleset.load().change(unique_faces=True).copy_city("Sangfroid", "Ferrovia")
    mine = mine.with_city(
        "Ferrovia",
        abilities=["When damaged: Charge 1", "Start of turn: +1 Armor", "+1 Range"],
        unique_faces=["Overdrive: Spend 2: Charge All, (→)"],
    )
    assert Ruleset.load(tmp_path / "seven.toml") == mine
    assert mine.city("Sangfroid") == Ruleset.load().city("Sangfroid")

    teams = ["Ferrovia", "Ericston"]
    here, there = (simulate(teams, ["heuristic"], 4, 1, rules=mine, jobs=j) for j in (1, 2))
    assert (here.wins, here.steps) == (there.wins, there.steps)

    assert "image/svg" in Die.parse("Ferrovia", mine)._repr_html_()
    ferrovia = Table("Ericston E4", "Ferrovia E6", ruleset=mine)
    ferrovia.roll("Open Fire")
    state = ferrovia.state
    assert [state.describe(action) for action in state.legal_actions()] == [
        "Ferrovia: Charge [1]",
        "Ferrovia: Charge [4]",
    ]
