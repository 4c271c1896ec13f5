"""A real Dask scheduler on this computer, with two worker processes."""

import os

import pandas as pd
import psutil
import pytest
from distributed import Client, LocalCluster

from cityscape import Balance, Bot, CityscapeError, simulate, version

LATE_IMPORT = """
class Moody(Bot):
    def choose(self, view, actions, rng):
        import sys
        sys.path.insert(0, FOLDER)
        import moods
        raise CityscapeError(moods.MOOD)
"""


@pytest.fixture(scope="module")
def client():
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    quiet = {"scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"}, "silence_logs": 60}
    with LocalCluster(n_workers=2, **options, **quiet) as cluster, Client(cluster) as connected:
        yield connected


def test_an_address_is_enough(client):
    there = simulate(bots="random", games=60, cluster=client.scheduler.address)
    assert there == simulate(bots="random", games=60, jobs=1)


def test_a_cluster_gives_the_same_games_though_a_worker_is_killed_midway(client):
    here = Balance(bots="random", jobs=1).overview(1500)
    there = Balance(bots="random", cluster=client).overview(1500, play=False)
    victim = next(iter(client.run(os.getpid).values()))
    playing = there.batches()
    assert next(playing) < 1500
    psutil.Process(victim).kill()
    list(playing)
    pd.testing.assert_frame_equal(there.runs["Games"].frame(), here.runs["Games"].frame())


def test_a_wrong_cluster_is_named():
    with pytest.raises(CityscapeError, match="No Dask scheduler answers at '7'"):
        simulate(games=5, cluster=7)


def test_a_clusters_workers_never_play_an_earlier_version_of_the_users_code(client, tmp_path):
    cell = {"Bot": Bot, "CityscapeError": CityscapeError, "__name__": "__main__"}
    cell["FOLDER"] = str(tmp_path)
    exec(LATE_IMPORT, cell)
    for mood in ("calm", "furious"):
        (tmp_path / "moods.py").write_text(f"MOOD = {mood!r}", encoding="utf-8")
        for _ in range(2):
            with pytest.raises(CityscapeError, match=mood):
                simulate(bots=cell["Moody"](), games=4, cluster=client)


def test_a_worker_with_other_code_is_refused(client, monkeypatch):
    monkeypatch.setattr(version, "LOADED", "later")
    with pytest.raises(CityscapeError, match="another version"):
        simulate(bots="random", games=4, cluster=client)
