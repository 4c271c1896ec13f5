"""Cards that nobody has read: they parse or are refused, and their games keep every invariant."""

import random

import pytest
from support import generated
from support.conformance import check_game

from cityscape.play.luck import Luck


@pytest.mark.parametrize("part", ["face", "ability"])
def test_most_generated_texts_are_read_and_stored_as_themselves(part):
    rng = random.Random(0)
    read = [generated.read(part, generated.text_of(part, rng)) for _ in range(30)]
    assert sum(map(bool, read)) >= 24


def test_a_mutated_text_is_read_or_refused_and_nothing_else():
    assert 0 < sum(map(generated.check_mutated, range(30))) < 60


@pytest.mark.parametrize(("seed", "bot"), [(0, "heuristic"), (1, "random"), (3, "novice")])
def test_a_game_of_generated_cards_keeps_the_table_sound_and_replays(seed, bot):
    generated.check_play(generated.generated_game(seed), Luck(seed), bot)


def test_a_game_of_generated_cards_keeps_the_protocol():
    check_game(generated.generated_game(3), Luck(3))


def test_a_saved_game_of_generated_cards_opens_as_it_was():
    generated.check_saved(1)
