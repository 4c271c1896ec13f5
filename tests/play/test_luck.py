"""The random streams: repeatable, uniform, and unrelated to each other."""

from collections import Counter
from itertools import combinations, pairwise, permutations

import pytest

from cityscape.play.luck import Luck

DRAWS = 7200

# For each number of cells, chi-square's 0.01% and 99.99% points: too even is as bad as too uneven.
BOUNDS = {6: (0.082, 25.74), 24: (5.75, 57.07), 36: (12.06, 74.93)}


def assert_uniform(values, cells):
    counts = Counter(values)
    expected = counts.total() / cells
    low, high = BOUNDS[cells]
    assert len(counts) == cells
    assert low < sum((count - expected) ** 2 / expected for count in counts.values()) < high


def dice(rng):
    return [rng.below(6) for _ in range(DRAWS)]


def test_the_check_notices_a_slightly_loaded_die():
    with pytest.raises(AssertionError):
        assert_uniform(dice(Luck(0).rolls(0)) + [5] * 250, 6)


@pytest.mark.parametrize("seed", [0, 1, -1, 2**80])
def test_a_stream_is_uniform_and_forgets_its_earlier_draws(seed):
    drawn = dice(Luck(seed).rolls(0))
    assert_uniform(drawn, 6)
    for lag in (1, 2, 16, 256):
        assert_uniform(zip(drawn, drawn[lag:], strict=False), 36)


def test_the_streams_of_a_game_and_of_its_neighbours_are_independent():
    luck = Luck(5, 1)
    streams = [luck.rolls(0), luck.rolls(1), luck.rolls(3), luck.deal(0), luck.bot(0), luck.bot(1)]
    streams += [Luck(5, 2).rolls(0), Luck(6, 1).rolls(0), luck.rolls(0).fork()]
    for one, other in combinations(map(dice, streams), 2):
        assert_uniform(zip(one, other, strict=True), 36)


def test_the_first_rolls_of_successive_games_are_independent():
    games = [Luck(0, index) for index in range(DRAWS)]
    firsts = [luck.rolls(0).below(6) for luck in games]
    assert_uniform(pairwise(firsts), 36)
    assert_uniform(zip(firsts, (luck.rolls(1).below(6) for luck in games), strict=True), 36)


def test_a_shuffle_gives_every_order_equally():
    rng, decks = Luck(0).deal(0), [[1, 2, 3, 4] for _ in range(DRAWS)]
    for deck in decks:
        rng.shuffle(deck)
    assert set(map(tuple, decks)) == set(permutations([1, 2, 3, 4]))
    assert_uniform(map(tuple, decks), 24)


def test_random_fills_the_unit_interval():
    rng = Luck(0).bot(0)
    assert_uniform((int(rng.random() * 36) for _ in range(DRAWS)), 36)


def test_a_roll_depends_only_on_the_seed_the_stream_and_the_count():
    drawn = dice(Luck(3, 4).rolls(2))
    assert [Luck(3, 4).rolls(2, count).below(6) for count in range(50)] == drawn[:50]
