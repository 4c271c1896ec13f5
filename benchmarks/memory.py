"""The memory of a long run, streamed to Parquet and then analysed, beside that of a short one.

Run: python benchmarks/memory.py [games] [bot]
Each run has a process of its own. Its peak is that of the process and its workers together.
"""

import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

STUDY = """
import sys
from cityscape import Balance
folder, games, bot = sys.argv[1:]
print(Balance(bots=bot, folder=folder).overview(int(games)).summary()[0])
"""


def in_use(process: psutil.Process) -> tuple[int, int, int]:
    """All the processes with shared pages counted once, and once for each; then the first alone."""
    with suppress(psutil.Error):
        each = [it.memory_full_info() for it in [process, *process.children(recursive=True)]]
        shared_once = sum(getattr(it, "pss", it.rss) for it in each)
        return shared_once, sum(it.rss for it in each), each[0].rss
    return 0, 0, 0


def measure(games: int, bot: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-c", STUDY, folder, str(games), bot]
        study, peak = psutil.Popen(command, cwd=folder), (0, 0, 0)
        while study.poll() is None:
            peak = tuple(map(max, peak, in_use(study)))
            time.sleep(0.05)
        if study.returncode:
            raise subprocess.CalledProcessError(study.returncode, command)
        stored = sum(path.stat().st_size for path in Path(folder).rglob("*.parquet"))
    together, summed, alone = (round(it / 1e6) for it in peak)
    print(f"  peak {together} MB (PSS), {summed} MB (RSS summed), {alone} MB without the workers")
    print(f"  Parquet {stored / 1e6:.1f} MB")
    return together


def main() -> None:
    games = int(sys.argv[1]) if sys.argv[1:] else 1_000_000
    bot = sys.argv[2] if sys.argv[2:] else "random"
    short, long = measure(games // 100, bot), measure(games, bot)
    print(f"100 times the games take {long / short:.1f} times the memory.")


if __name__ == "__main__":
    main()
