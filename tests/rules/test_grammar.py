"""The grammar's general rules, and the words that users' own clauses may take."""

import re

import pytest

from cityscape import clause
from cityscape.cardtext.first_words import FIRST_WORDS
from cityscape.cardtext.hints import words_of
from cityscape.cardtext.vocabulary import EFFECTS, PHRASES
from cityscape.cardtext.words import USUAL
from cityscape.effects.custom import Custom
from cityscape.effects.pull import Pull
from cityscape.rules import CardTextError, parse_face


def clauses(text):
    return parse_face("Zap", text).clauses


def own(wording):
    clause(wording, ranged=True)(lambda city, target, n=0: None)


@pytest.mark.parametrize(
    "text",
    [
        "Move 1, Charge 1 or +1 Armor",
        "Charge 3 costs 2, Move 1",
        "Move 1 then Charge 3 (cost 2)",
        "2 armor or 4 dmg r2 (cost 1)",
        "2 armor ally r3 charge 1",
    ],
)
def test_a_text_with_two_readings_is_refused_and_both_are_offered(text):
    with pytest.raises(CardTextError, match="two ways") as caught:
        clauses(text)
    first, second = re.search("Write '(.*)', or '(.*)'", str(caught.value)).groups()
    assert clauses(first) != clauses(second)


def test_no_two_declarations_share_a_name_or_a_spelling():
    declared = {it for effect in EFFECTS for it in (effect, *effect.qualifiers)}
    assert declared <= set(PHRASES.values())
    spellings = [word for it in declared for words in it.words.values() for word in words.split()]
    assert len(spellings) == len(set(spellings))


@pytest.mark.parametrize(
    ("text", "advice"),
    [("kb " * 201, "200 phrases"), ("kb " + "ap " * 99, "in a row"), ("Move 1\n" * 21, "20 lines")],
)
def test_a_text_past_the_limit_is_refused(text, advice):
    with pytest.raises(CardTextError, match=advice):
        clauses(text)


def test_any_word_that_is_newer_than_the_first_release_can_name_a_clause():
    known = words_of(*(say for it in PHRASES.values() for say in it.say)) | set(USUAL)
    newer = sorted(word for word in known - FIRST_WORDS if word.isalpha())
    assert {"pull", "drag"} <= set(newer)
    for word in newer:
        own(f"{word} {{n}}")
        assert clauses(f"Range 2, {word} 3")[0].wording == f"{word} {{n}}"


def test_an_own_pull_wins_and_a_stored_built_in_pull_still_reads():
    built_in = parse_face("Zap", "Range 2-4, Pull a City 2 hexes")
    own("Pull {n}")
    assert isinstance(clauses("Range 2-4, Pull 2")[0], Custom)
    assert isinstance(clauses("pull 2 on an enemy within 3")[0], Custom)
    assert parse_face("Zap", built_in.text) == built_in


def test_a_stored_own_pull_is_refused_until_its_clause_is_defined():
    for stored in ("Range 2-4, Pull 2", "Range 2-4, Pull"):
        with pytest.raises(CardTextError, match="run its @clause first"):
            clauses(stored)


def test_an_own_wording_takes_no_synonym_that_is_newer_than_it():
    own("Drag {n}")
    own("Pull {n}")
    assert [it.wording for it in clauses("r3 drag 2, pull 1")] == ["Drag {n}", "Pull {n}"]
    assert isinstance(clauses("r3 yank a city 2")[0], Pull)


def test_a_card_that_would_be_stored_as_an_own_clause_is_refused():
    own("Pull")
    with pytest.raises(CardTextError, match="a clause of your own takes a word"):
        clauses("r3 drag a city")


@pytest.mark.parametrize(
    "wording",
    ["Pull", "Pull a City", "Yank a City", "{n} Pull", "Pull {n} closer", "Gain {n} hp", "Blast"],
)
def test_an_own_wording_with_newer_words_wins_prints_and_reads_back(wording):
    own(wording)
    face = parse_face("Zap", f"r3 {wording.replace('{n}', '2')} ->")
    assert [it.wording for it in face.clauses] == [wording]
    assert parse_face("Zap", face.text) == face


def test_an_own_clause_that_follows_its_number_wins_only_with_one():
    own("{n} Pull")
    assert isinstance(clauses("Range 1-3, 2 Pull a City")[0], Custom)
    assert isinstance(clauses("Range 1-3, Pull a City")[0], Pull)
