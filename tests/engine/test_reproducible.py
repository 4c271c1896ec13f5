"""The same seed gives the same games in any process, compiled or not."""

import os
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest
from support.variants import digest_of_games

from cityscape import engine_status

here = cache(digest_of_games)


def elsewhere(**environment):
    done = subprocess.run(
        [sys.executable, "-m", "support.variants"],
        cwd=Path(__file__).parents[1],
        env={**os.environ, **environment},
        capture_output=True,
        text=True,
        check=True,
    )
    return done.stdout.strip().split(" ", 1)


@pytest.mark.parametrize("hash_seed", ["1", "2"])
def test_another_process_with_another_hash_seed_plays_the_same_games(hash_seed):
    assert elsewhere(PYTHONHASHSEED=hash_seed)[0] == here()


def test_the_compiled_and_the_plain_engine_play_the_same_games():
    if engine_status() != "compiled engine":
        reason = f"This needs the compiled engine, and the {engine_status()} is running."
        if os.environ.get("CI"):
            pytest.fail(reason)
        pytest.skip(reason)
    digest, status = elsewhere(CITYSCAPE_PLAIN="1")
    assert status.startswith("plain")
    assert digest == here()
