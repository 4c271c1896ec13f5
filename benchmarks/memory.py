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


def resident(process: psutil.Process) -> int:
    with suppress(psutil.Error):
        return sum(it.memory_info().rss for it in [process, *process.children(recursive=True)])
    return 0


def measure(games: int, bot: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-c", STUDY, folder, str(games), bot]
        study, peak = psutil.Popen(command, cwd=folder), 0
        while study.poll() is None:
            peak = max(peak, resident(study))
            time.sleep(0.02)
        if study.returncode:
            raise subprocess.CalledProcessError(study.returncode, command)
        stored = sum(path.stat().st_size for path in Path(folder).rglob("*.parquet"))
    print(f"  peak {peak / 1e6:.0f} MB, Parquet {stored / 1e6:.1f} MB")
    return peak


def main() -> None:
    games = int(sys.argv[1]) if sys.argv[1:] else 1_000_000
    bot = sys.argv[2] if sys.argv[2:] else "random"
    short, long = measure(games // 100, bot), measure(games, bot)
    print(f"100 times the games take {long / short:.1f} times the memory.")


if __name__ == "__main__":
    main()
