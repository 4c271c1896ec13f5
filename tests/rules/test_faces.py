"""Card text for faces: as printed, as noted in playtests, and as typed in a hurry."""

import pytest

from cityscape.effects.armor import Armor
from cityscape.effects.charge import Charge
from cityscape.effects.collect import Collect
from cityscape.effects.damage import Damage
from cityscape.effects.demolish import Demolish
from cityscape.effects.develop import Develop
from cityscape.effects.flow.either import Either
from cityscape.effects.fly_over import FlyOver
from cityscape.effects.gain_die import GainDie
from cityscape.effects.move import Move
from cityscape.effects.parts.gifts import Recipient
from cityscape.effects.parts.quantities import ALL_DICE, HALF_X, X
from cityscape.effects.parts.targets import Range
from cityscape.effects.push import Push
from cityscape.effects.roll_again import RollAgain
from cityscape.effects.spend import Spend
from cityscape.rules import CardTextError, Face, Ruleset, parse_face
from cityscape.rules.cube import Arrows

NONE, ONE, CORNER, ACROSS, THREE, _ = Arrows

GLOSSARY = [
    ("Open Fire: Range 1-3, 3 Damage", [Damage(3, Range(1, 3))], NONE),
    ("Barriers: +3 Armor", [Armor(3)], NONE),
    ("Stockpile: Charge 2", [Charge(2)], NONE),
    ("Secondaries: Range 1-3, 2 Damage, (→)", [Damage(2, Range(1, 3))], ONE),
    ("Artillery: Spend 1: Range 3-4, 4 Damage", [Spend(1), Damage(4, Range(3, 4))], NONE),
    ("Broadside: Spend 1: Range 1-2, 5 Damage", [Spend(1), Damage(5, Range(1, 2))], NONE),
    ("Highrise: +2 Armor, (→)", [Armor(2)], ONE),
    ("Evict: Range 2, Push a City, (→)", [Push(Range(1, 2))], ONE),
    ("Recycle: Charge 2 to one die, (→)", [Charge(2, one_die=True)], ONE),
    ("Raze: Move 1, Gain a resource die on current tile, (↓) or (→)", [Move(1), Collect()], CORNER),
    ("Pave: Move 1, Ignoring terrain, (↓) or (→)", [Move(1, ignore_terrain=True)], CORNER),
    (
        "Support: Range 1-3, Give another City Charge 2, (←) or (→)",
        [Charge(2, Recipient.OTHER, Range(1, 3))],
        ACROSS,
    ),
    (
        "Double Time: Move 1, Spend 3: Develop (spend 4 if developing an opponent’s tile), (→)",
        [Move(1), Spend(3, on_opponents_tile=4), Develop()],
        ONE,
    ),
    ("Pathfind: Move 1, Pushing Cities, Charge 1, (→)", [Move(1, pushing=True), Charge(1)], ONE),
    (
        "Forcefield: Spend X: Range 1-2, You and another City gain half X Armor (rounded up)",
        [Spend(X), Armor(HALF_X, Recipient.BOTH, Range(1, 2))],
        NONE,
    ),
    ("Fusion: Charge All", [Charge(ALL_DICE)], NONE),
    ("Omni: (←) or (↓) or (→), This side may be resolved twice per turn.", [], THREE),
    (
        "Sunder: Spend 3: Remove everything from an adjacent tile. If there was "
        "a City, Push it and "
        "deal 2 Damage ignoring armor.",
        [Spend(3), Demolish(2, ignore_armor=True)],
        NONE,
    ),
    (
        "Cloud Breaker: Charge 1, Spend 4: Range 4 in a line, 4 Damage ignoring armor.",
        [Charge(1), Spend(4), Damage(4, Range(1, 4, line=True), ignore_armor=True)],
        NONE,
    ),
    ("Tracking Shot: Range 2-3, 3 Damage, (↓) or (→)", [Damage(3, Range(2, 3))], CORNER),
    ("Carpet Bomb: Spend 2: Move 3 in a line, 3 Damage", [Spend(2), FlyOver(3, 3)], NONE),
    ("Burners: Move 2 in a line, (←) or (→)", [Move(2, line=True)], ACROSS),
    ("Express: Spend 6: Refresh your City die and roll again", [Spend(6), RollAgain()], NONE),
    (
        "Trail Blaze: Move 2, You may lay tracks along the way spending 1 each, (→)",
        [Move(2, track_cost=1)],
        ONE,
    ),
]

NOTES = [
    ("Open Fire – Range 5, Deal 3 Damage", [Damage(3, Range(1, 5))], NONE),
    ("Barrier – Defend against 3 Damage until start of next turn", [Armor(3)], NONE),
    ("Howitzer – Range 7, 3 Damage", [Damage(3, Range(1, 7))], NONE),
    ("Howitzer – Range 5, 2 Damage, (→)", [Damage(2, Range(1, 5))], ONE),
    ("Big Laser – Range 3, 5 Damage", [Damage(5, Range(1, 3))], NONE),
    (
        "Eviction – Range 2, Push 1, If onto an obstacle, deal 2 Damage, (→)",
        [Push(Range(1, 2))],
        ONE,
    ),
    ("Agile – Charge 1, Move 1, (←) or (→)", [Charge(1), Move(1)], ACROSS),
    ("Conversion – Spend 3: Get a [1] , (←) or (→)", [Spend(3), GainDie(1)], ACROSS),
    ("Conversion – Spend 3: gain [1]", [Spend(3), GainDie(1)], NONE),
    (
        "Raze – Move 1, pick up resource die on current tile, (↓) or (→)",
        [Move(1), Collect()],
        CORNER,
    ),
    ("Artillery – Spend 1: Range 4-5, 4 Damage", [Spend(1), Damage(4, Range(4, 5))], NONE),
]

# What each way of typing is understood as.
HURRIED = {
    "Spend 1: Range 2-4, 4 Damage, (→)": [
        "spend 1 range 2-4 4 damage ->",
        "4dmg rng2–4 cost 1 -->",
        "4 dmg @ 2-4, pay 1, arrow",
        "SPEND ONE:RANGE 2 TO 4,FOUR DAMAGE=>",
        "Damage: 4, Range: 2 - 4, Cost: 1, right",
        "Spend 1 — Range 2−4 — 4 Damage — ➡️",
        "pay 1 to deal 4 points of damage to an enemy 2 to 4 hexes away (right arrow)",
        "-> 1 cost; r2..4; attack for 4.",
        "ｓｐｅｎｄ\u00a01\nrange\u200b 2-4\n4 damage [→]",
        "4 damage / 2-4 range / (costs 1) / >",
    ],
    "+2 Armor, (←) or (→)": [
        "2 armor <- ->",
        "2 armour <->",
        "armor +2 left/right",
        "block 2 ↑ ↓",
        "2 shields ↔",
    ],
    "+2 Armor, (↓) or (→)": ["+2 def v or >", "armor 2, up or left", "+ 2 Armor (↓)/(→)"],
    "Charge 2": ["charge +2", "charge two dice", "gain 2 charge", "chg2", '"Charge 2."'],
    "Charge 2 to one die": ["charge one die by 2", "charge 2 on the same die"],
    "Charge 2, (←) or (↓) or (→)": ["charge 2 3 arrows"],
    "Charge All": ["charge all your dice", "charge each die"],
    "Move 2 in a line": ["move up to 2 hexes in a straight line"],
    "Move 1, Ignoring terrain": ["mv 1 space over obstacles", "move 1 flying"],
    "Range 1, 3 Damage": [
        "3 damage to an adjacent enemy",
        "melee 3 dmg",
        "r1 enemy takes 3 damage",
    ],
    "Range 3-3, 1 Damage": ["range exactly 3, 1 damage"],
    "Range 1-3, 2 Damage ignoring Armor": [
        "2 unblocked damage, range 3",
        "r3 2 armor-piercing damage",
        "within 3 tiles: 2 damage (ignores armour)",
    ],
    "Range 1-2, Push a City 2 hexes": ["push 2 range 2"],
    "Range 1-2, Push an opponent 2 hexes": ["range 2 push an enemy back 2"],
    "Range 1, Push a City, 2 Damage": ["range 1 push 2 damage", "push and deal 2 dmg, range 1"],
    "Range 1-2, 3 Damage, +4 Armor": ["3 damage range 2 4 armor", "damage 3 armor 4 range 2"],
    "Range 1-2, 1 Damage, Range 1-3, Push a City": ["1 damage range 2, push range 3"],
    "Range 1-3, Give an ally Charge 2": [
        "charge 2 to an ally within 3",
        "r3 ally gains 2 charge",
    ],
    "+1 Armor, Range 1-2, Give another City Charge 1": ["r2 +1 armor give another city charge 1"],
    "Range 1-2, Give another City +2 Armor and Charge 1": [
        "range 2: another city gains 2 armor and charge 1"
    ],
    "Move 3 in a line, Range 1-2, 3 Damage": ["Move 3 in a line, 3 damage, range 2"],
    "You may Move 1": ["can move 1", "move 1 (optional)"],
    "Spend X: half X Armor (rounded up)": ["pay x, x/2 armor", "spend X: ½X armor"],
    "Spend 1: Range 1-2, 1 Damage or +1 Armor": ["1 damage or +1 armor, range 2, cost 1"],
    "Move 1, Either Charge 1 or +1 Armor": ["move 1 then charge 1 or +1 armor"],
    "Move 1 or Charge 1 or +1 Armor": ["choose one: move 1, charge 1 or +1 armor"],
    "Spend 3: Gain a [2]": ["spend 3 to gain 1 die showing 2"],
    "No effect": ["blank"],
}

# The text, the words that the error points at, and what it says.
REFUSED = [
    ("3 damge range 2", "damge", "Did you mean 'damage'"),
    ("heal 3", "heal", "Did you mean 'Charge 2'"),
    ("ﬁre… xyzzy", "xyzzy", "at character 6"),
    ("Zap: charge 2 🎲", "🎲", "at character 15"),
    ("move 1 along", "along", "only in a phrase"),
    ("X Armor", "X Armor", "needs 'Spend X' before it"),
    ("Spend X: Charge 2", "Spend X", "uses X"),
    ("Spend X: X Armor, Spend X: Charge X", "Spend X", "second X"),
    ("3 Damage", "3 Damage", "needs a Range"),
    ("Give another City Charge 2", "Charge 2", "needs a Range"),
    ("Range 3, Charge 2", "Range 3", "Range of nothing"),
    ("Range 3-1, 2 Damage", "Range 3-1", "nearest distance first"),
    ("Range 100, 2 Damage", "Range 100", "from 1 to 99"),
    ("Range 4+ 3 Damage", "+", "Range 4-9"),
    ("100 Armor", "100 Armor", "from 1 to 99"),
    ("Charge 0", "Charge 0", "from 1 to 99"),
    ("-1 Armor", "-1 Armor", "from 1 to 99"),
    ("1.5 Armor", "1.5", "whole number"),
    ("Move 21", "Move 21", "from 1 to 20"),
    ("Range 1, Push 21", "Push 21", "from 1 to 20"),
    ("Gain a [7]", "[7]", "from 1 to 6"),
    ("resolves 4 times", "resolves 4 times", "from 1 to 3"),
    ("All Armor", "All Armor", "only a Charge"),
    ("Range 2, half your dice Damage", "half your dice Damage", "only a Charge"),
    ("Spend 1", "Spend 1", "buys nothing"),
    ("Charge 2, 3", "3", "belongs to nothing"),
    ("Charge, Move 1", "Charge", "Charge 2"),
    ("Charge 2, ignoring terrain", "ignoring terrain", "does not fit"),
    ("Spend 1 -> Charge 3", "->", "arrows together"),
    ("Charge 2, 2 arrows", "2 arrows", "direction"),
    ("Charge 2 -> ->", "->", "direction"),
    ("Move 1 / Charge 1", "Charge 1", "'or' for a choice"),
    ("Move 1, Charge 1 or +1 Armor", "or", "or 'Move 1, Either Charge 1 or +1 Armor'"),
    ("Range 3, 2 Damage (cost 1), +1 Armor", "cost 1", "'Spend 1: Range 1-3, 2 Damage, +1"),
    ("Range 1, you take 2 Damage", "Range 1", "Range of nothing"),
    ("Range 2, 1 Damage to you", "Range 2", "Range of nothing"),
    ("Range 2, Push you", "Push you", "Push a City"),
    ("Gain a die", "die", "Gain a [1]"),
    (" , ", " , ", "empty"),
]


@pytest.mark.parametrize(("line", "clauses", "arrows"), GLOSSARY)
def test_each_glossary_face_is_read_as_printed_and_shipped(line, clauses, arrows):
    name, text = line.split(": ", 1)
    face = Face(name, tuple(clauses), arrows, 2 if "twice" in text else 1)
    assert parse_face(name, text) == parse_face(name, line) == face
    assert Ruleset.load().faces[name] == face


def test_faces_are_in_glossary_order():
    names = [line.split(":")[0] for line, _, _ in GLOSSARY]
    assert list(Ruleset.load().faces) == names
    assert [face.name for face in Ruleset.load().common_faces] == names[:12]


@pytest.mark.parametrize(("line", "clauses", "arrows"), NOTES)
def test_faces_are_read_as_the_playtest_notes_write_them(line, clauses, arrows):
    name = line.split(" – ")[0]
    assert parse_face(name, line) == Face(name, tuple(clauses), arrows)


@pytest.mark.parametrize(
    ("typed", "meant"), [(typed, meant) for meant, ways in HURRIED.items() for typed in ways]
)
def test_hurried_text_is_understood(typed, meant):
    assert parse_face("Zap", typed).text == meant


@pytest.mark.parametrize(("text", "culprit", "advice"), REFUSED)
def test_a_refusal_points_at_the_words_and_says_why(text, culprit, advice):
    with pytest.raises(CardTextError) as caught:
        parse_face("Zap", text)
    error = caught.value
    assert (error.text, error.text[error.start : error.end]) == (text, culprit)
    assert advice in str(error)


def test_a_cost_written_last_gates_the_whole_face():
    assert parse_face("Zap", "Move 1, Charge 2, Spend 3").clauses == (Spend(3), Move(1), Charge(2))


def test_each_option_may_have_its_own_cost():
    options = ((Spend(1), Charge(3)), (Spend(2), Armor(5)))
    for text in ("Spend 1: Charge 3 or Spend 2: +5 Armor", "charge 3 cost 1 or 5 armor cost 2"):
        assert parse_face("Zap", text).clauses == (Either(options),)


def test_a_name_that_is_card_text_is_not_taken_for_a_title():
    assert parse_face("Spend 1", "Spend 1: Charge 2").clauses == (Spend(1), Charge(2))


def test_very_long_text_is_refused():
    with pytest.raises(CardTextError, match="at most 1000 characters"):
        parse_face("Zap", "Charge 1, " * 1000)


def test_text_that_would_print_too_long_to_read_back_is_refused():
    with pytest.raises(CardTextError, match="written out in full"):
        parse_face("Zap", "chg1 " * 150)
