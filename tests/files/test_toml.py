import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cityscape.files.toml import Inline, Stacked, dumps, parse_toml

VALUES = st.recursive(
    st.text() | st.booleans() | st.integers() | st.floats(allow_nan=False),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=6,
)

TEXT = """\
title = '''a
steps = [ # ]
'''
when = 1979-05-27 07:32:00
Steps = [  # one, two
    "a, ]", "a",
    { play = "a", more = [
        1,
        2 ] },
]
[cities."Biome 7"]
die . side = 1
[[lines]]
[[lines]]
[lines.expect]
pile = 3
"""


@settings(derandomize=True, max_examples=100)
@given(st.dictionaries(st.text(), VALUES, max_size=3), st.integers(0, 2))
def test_what_is_written_reads_back(data, depth):
    assert tomllib.loads(dumps(data, depth=depth)) == data


def test_a_file_is_laid_out_for_people():
    data = {"t": {"u": {"v": {"w": 1}}}, "a": Stacked([[1, 2]]), "b": None, "c": Inline(d="\xa0")}
    assert dumps(data, depth=2).splitlines() == [
        *("a = [", "    [1, 2],", "]", 'c = { d = "\\u00a0" }'),
        *("", "[t.u]", "v = { w = 1 }"),
    ]


@pytest.mark.parametrize(
    ("keys", "line"),
    [
        (("steps",), 5),
        (("steps", 1), 6),
        (("steps", 2, "more", 1), 9),
        (("cities", "biome 7", "die", "side"), 12),
        (("cities", "Biome 7", "level"), 11),
        (("lines", 1), 14),
        (("lines", 1, "expect", "pile"), 16),
        (("seed",), None),
    ],
)
def test_a_value_is_found_by_its_keys_or_else_the_table_that_would_hold_it(keys, line):
    assert parse_toml(TEXT, "a.toml", newest=1).line(keys) == line
