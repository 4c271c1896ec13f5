"""Worker processes on this computer, kept warm between runs."""

from __future__ import annotations

import atexit
import os
import signal
import sys
import threading
import time
from concurrent.futures import Executor
from contextlib import suppress

_IDLE_SECONDS = 60
# Windows cannot wait on more processes at once.
_MOST_ON_WINDOWS = 60

_pools: dict[tuple[int, bool], Executor] = {}
_pools_lock = threading.Lock()
# A pool that is dropped only as Python tears its modules down prints a traceback.
atexit.register(_pools.clear)


def processes(jobs: int | None) -> int:
    """How many workers to start. With no ``jobs``, one for each core."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    wanted = jobs or cores or 1
    return min(wanted, _MOST_ON_WINDOWS) if sys.platform == "win32" else wanted


def pool_of(jobs: int, slow: bool) -> Executor:
    """Workers stay for a while, so that the next run starts at once."""
    from loky import ProcessPoolExecutor

    with _pools_lock:
        if (jobs, slow) not in _pools:
            _pools[jobs, slow] = ProcessPoolExecutor(
                jobs, timeout=_IDLE_SECONDS, initializer=_start_worker, initargs=(os.getpid(),)
            )
        return _pools[jobs, slow]


def discard(pool: Executor) -> None:
    """Forget a broken pool, unless another thread has replaced it already."""
    with _pools_lock:
        for key in [key for key, kept in _pools.items() if kept is pool]:
            del _pools[key]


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
