import numpy as np
import pytest

from cityscape.names import counted


@pytest.mark.parametrize("kind", [int, np.int64])
def test_only_one_thing_is_singular_even_when_a_table_counted_it(kind):
    assert [counted(kind(n), "game") for n in (0, 1, 2000)] == ["0 games", "1 game", "2,000 games"]
