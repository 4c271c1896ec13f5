"""Every word of a card counts. What cannot count is refused, and never read as something else."""

import random
import re
from functools import partial

import pytest

from cityscape.rules import CardTextError, ability_text, explain, parse_ability, parse_face

# A word in capitals changes what the card does. Each # is a number.
EFFECTS = [
    "deal # damage to a City WITHIN #",
    "RANGE #, # DAMAGE IGNORING ARMOR",
    "RANGE EXACTLY #, # DAMAGE",
    "RANGE # in a LINE, # DAMAGE",
    "RANGE #, # DAMAGE and PUSH IT",
    "RANGE #, PUSH an OPPONENT # hexes",
    "PUSH an ADJACENT ALLY",
    "gain # ARMOR",
    "CHARGE # to ONE DIE",
    "CHARGE ALL your dice",
    "RANGE #, give an ALLY # ARMOR",
    "CHARGE # to an ENEMY WITHIN #",
    "RANGE #, YOU AND an ALLY gain # ARMOR",
    "you MAY MOVE #",
    "MOVE # in a LINE, IGNORING TERRAIN",
    "MOVE #, PUSHING Cities",
    "SPEND #: DEVELOP",
    "gain a [#]",
    "LAY TRACK",
]
OTHER_WORD = {"ALLY": "opponent", "OPPONENT": "ally", "ENEMY": "ally", "ARMOR": "Charge"}
TRIGGERS = ["", "", "When damaged: ", "End of turn: "]


def read(text, ability=False):
    try:
        return ability_text(parse_ability(text)) if ability else parse_face("Zap", text).text
    except CardTextError:
        return None


def cards(seed, count):
    """A trigger or none, and effects with their numbers filled in."""
    rng = random.Random(seed)
    for _ in range(count):
        effects = rng.sample(EFFECTS, rng.randint(1, 3))
        numbered = [re.sub("#", lambda _: str(rng.randint(2, 5)), effect) for effect in effects]
        yield rng.choice(TRIGGERS), numbered, rng.choice([", ", ". ", "\n", " then "])


def test_changing_or_removing_a_word_or_a_number_changes_the_reading_or_is_refused():
    tried = 0
    for trigger, effects, joint in cards(seed=1, count=60):
        text = joint.join(effects)
        reading = read(trigger + text, bool(trigger))
        assert reading, text
        for word in re.finditer(r"[A-Z]{2,}|\d", text):
            other = str(int(word[0]) + 1) if word[0].isdigit() else OTHER_WORD.get(word[0], "")
            for new in {"", other}:
                changed = text[: word.start()] + new + text[word.end() :]
                tried += 1
                assert read(trigger + changed, bool(trigger)) != reading, (text, changed)
    assert tried > 500


def test_effects_written_one_after_another_are_each_read_as_they_are_alone():
    for _, effects, joint in cards(seed=2, count=150):
        alone = [clause for text in effects for clause in parse_face("Zap", text).clauses]
        assert list(parse_face("Zap", joint.join(effects)).clauses) == alone, effects


@pytest.mark.parametrize(
    "rider",
    [
        "with 2 Armor",
        "that has 2 Armor",
        "for 1 Charge",
        "from 2 Armor",
        "on a [6]",
        "on your tile",
        "by 2 Armor",
        "of its 2 Armor",
        "adjacent to an ally",
        "if you Move 1",
        "and the enemy moves 1",
        "and gain a point",
    ],
)
def test_a_condition_or_a_price_is_never_skipped(rider):
    for trigger, effects, joint in cards(seed=3, count=25):
        text = trigger + joint.join([f"{effects[0]} {rider}", *effects[1:]])
        parse = parse_ability if trigger else partial(parse_face, "Zap")
        if read(text, bool(trigger)) is not None:
            assert parse(text) != parse(trigger + joint.join(effects)), text
            assert re.search("(?i)if |where |such that ", " ".join(explain(parse(text)))), text


@pytest.mark.parametrize(
    ("text", "culprit", "works"),
    [
        (
            "Range 1-3, 3 Damage, +1 Damage at distance 3",
            "+1 Damage",
            "+1 Damage at distance 3 or more",
        ),
        ("3 Damage, +1 Damage at distance 3", "+1 Damage", "+1 Damage at distance 3 or more"),
        (
            "Range 1-4, 2 Damage, 4 Damage at range 1",
            "4 Damage",
            "Range 1-2, 3 Damage or Range 3-4, 2 Damage",
        ),
        ("2 Damage at distance 3", "distance 3", "Range 3-3"),
        ("Range 2, 2 Damage, it moves 1", "moves 1", "Give it +2 Armor"),
        ("Give 2 Armor", "2 Armor", "Range 1-2, Give an ally +2 Armor"),
        ("Charge 1\nMove 2 (cost 1)", "cost 1", "Charge 1, Spend 1: Move 2"),
    ],
)
def test_a_refusal_points_at_the_words_and_offers_a_wording(text, culprit, works):
    with pytest.raises(CardTextError, match=re.escape(works)) as caught:
        parse_face("Zap", text)
    assert text[caught.value.start : caught.value.end] == culprit


def test_a_name_that_could_be_an_effect_is_not_read_as_one():
    with pytest.raises(CardTextError, match="name or one of its effects"):
        parse_face("Shove", "Shove: Range 1, Push a City")
    assert parse_face("Shield", "Shield: +2 Armor").text == "+2 Armor"
    assert read("Zap -1 Armor") is None


@pytest.mark.parametrize(
    "stored",
    [
        "Range 1-3, 3 Damage, 1 Damage",
        "Range 1-2, 2 Damage, Push a City",
        "Range 1-2, Give another City +2 Armor, Give another City Charge 1",
        "Range 1-2, Give another City +2 Armor or Charge 1",
        "+2 Armor or Range 1-2, Give another City Charge 1",
        "Spend 2: Move 2, Spend 1: Charge 3",
        "Move 2, Pushing Cities, Range 1-3, 2 Damage",
        "Remove everything from an adjacent tile. If there was a City, Push it, Charge 2",
    ],
)
def test_a_card_is_stored_as_it_prints_and_format_1_reads_as_it_did(stored):
    assert read(stored) == stored
    assert read(f"When damaged: {stored}", ability=True) == f"When damaged: {stored}"


def test_the_explanation_says_whom_an_effect_is_for():
    text = "Range 2, Give an ally Charge 1, Push an opponent, 1 Damage to it"
    assert explain(parse_face("Zap", text)) == [
        "Give one ally 1 to 2 hexes away: 1 pip on one die.",
        "Choose one opponent 1 to 2 hexes away, and Push it 1 hex from you.",
        "Deal 1 Damage to that same City.",
    ]
