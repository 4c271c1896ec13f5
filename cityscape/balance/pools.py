"""Where workers come from: this computer's processes, or a Dask cluster, an optional extra."""

from __future__ import annotations

import atexit
import os
import signal
import sys
import threading
import time
import warnings
from collections import Counter
from collections.abc import Hashable, Iterator
from concurrent.futures import BrokenExecutor, Executor
from contextlib import contextmanager, suppress
from typing import Any

from cityscape.errors import CityscapeError
from cityscape.names import quote

_IDLE_SECONDS = 60
# Windows cannot wait on more processes at once.
_MOST_ON_WINDOWS = 60

_pools: dict[tuple[int, Hashable], Executor] = {}
_users: Counter[Executor] = Counter()
_pools_lock = threading.RLock()
# A pool that is dropped only as Python tears its modules down prints a traceback.
atexit.register(_pools.clear)


def processes(jobs: int | None) -> int:
    """How many workers to start. With no ``jobs``, one for each core."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    wanted = jobs or cores or 1
    return min(wanted, _MOST_ON_WINDOWS) if sys.platform == "win32" else wanted


def _new_pool(jobs: int) -> Executor:
    from loky import ProcessPoolExecutor

    # Loky renews a worker that has grown by 300 MB, as one does that has played many rulesets with
    # the expert. No game is lost, and there is nothing for the user to do.
    warnings.filterwarnings("ignore", "A worker was restarted", UserWarning, "loky")
    pool: Executor = ProcessPoolExecutor(
        jobs, timeout=_IDLE_SECONDS, initializer=_start_worker, initargs=(os.getpid(),)
    )
    return pool


@contextmanager
def pool_of(jobs: int, kind: Hashable, keep: bool) -> Iterator[Executor]:
    """The workers that all work of this ``kind`` shares.

    With ``keep`` they stay for a while, so that the next run starts at once. Otherwise they end
    with the last run that uses them.
    """
    key = (jobs, kind)
    with _pools_lock:
        if key not in _pools:
            _pools[key] = _new_pool(jobs)
        pool = _pools[key]
        _users[pool] += 1
    broken = False
    try:
        yield pool
    except BrokenExecutor:
        broken = True
        raise
    finally:
        with _pools_lock:
            _users.subtract([pool])
            if not _users[pool]:
                del _users[pool]
            if (broken or not (keep or pool in _users)) and _pools.get(key) is pool:
                _pools.pop(key).shutdown(wait=False)


def _start_worker(parent: int) -> None:
    """A worker leaves Ctrl-C to its parent, yields to it, and does not outlive it."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(1)
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.name == "posix":
        with suppress(OSError):
            os.nice(2)
        threading.Thread(target=watch, daemon=True).start()


@contextmanager
def client_of(cluster: Any) -> Iterator[Any]:
    try:
        from distributed import Client
    except ImportError:
        raise CityscapeError(
            'A cluster needs Dask. Install it: pip install "dask[distributed]"'
        ) from None
    if isinstance(cluster, Client):
        yield cluster
        return
    try:
        client = Client(cluster, set_as_default=False, timeout=5)
    except (OSError, ValueError, TypeError) as error:
        raise CityscapeError(
            f"No Dask scheduler answers at {quote(cluster)} ({error}). Give a Client, or an "
            "address such as 'tcp://127.0.0.1:8786'."
        ) from None
    with client:
        yield client


def threads_of(client: Any) -> int:
    """At least one, since a cluster may start its workers only once there is work."""
    return max(1, sum(client.nthreads().values()))
