"""What the commands that play bot games share: their flags, and a progress bar."""

import argparse
import signal
from contextlib import closing
from typing import TYPE_CHECKING, Any

from cityscape.cli._output import remark
from cityscape.cli._parser import Parser

if TYPE_CHECKING:
    from cityscape.balance.playable import Loaded
    from cityscape.balance.studies import Balance, Study


def add_worker_flags(parser: Parser) -> None:
    flag = parser.add_argument
    flag("--seed", type=int, default=0, metavar="S", help="default: 0")
    parser.add_number("--jobs J", (1, 256), "processes (default: all cores)")
    flag("--cluster", metavar="ADDRESS", help="a Dask scheduler to play on")


def add_run_flags(parser: Parser, bots: str = "", teams: bool = True, games: str = "") -> None:
    """Add the flags that ``balance_of`` reads, and ``--games``.

    ``bots`` and ``games`` are those flags' help. With its own help, ``--games`` has no default.
    """
    flag = parser.add_argument
    parser.add_number("--games N", (1, 10_000_000), games or "in each run", None if games else 1000)
    bots = (
        bots or "one for each seat, or one for all (default: expert; heuristic in another design)"
    )
    flag("--bots", nargs="+", metavar="BOT", help=bots)
    if teams:
        about = 'one for each seat, as "Ericston+Aeres"; or random (default: all pairings)'
        flag("--teams", nargs="+", metavar="TEAM", help=about)
    add_worker_flags(parser)
    flag("--folder", metavar="F", help="keep the games here, and resume from them")


def _teams(words: list[str] | None) -> Any:
    if not words or len(words) > 1:
        return words or "all"
    return None if words[0].strip().lower() == "random" else words[0]


def balance_of(rules: "Loaded", options: argparse.Namespace) -> "Balance":
    from cityscape.balance.studies import Balance

    return Balance(
        rules,
        options.bots,
        _teams(getattr(options, "teams", None)),
        options.seed,
        options.jobs,
        options.cluster,
        options.folder,
    )


def play_with_progress(study: "Study") -> bool:
    """Play with a progress bar, and say whether Ctrl-C stopped it. A second one stops at once."""
    from rich import progress
    from rich.console import Console

    stopped = False

    def stop(*_: object) -> None:
        nonlocal stopped
        stopped = True
        signal.signal(signal.SIGINT, signal.default_int_handler)

    if practice_left := study.practice[1] - study.practice[0]:
        remark(
            f"The expert first practises these rules, for {practice_left:,} games. "
            "For a quick look, give --bots heuristic."
        )
    console = Console(stderr=True)
    columns = (progress.BarColumn(), progress.MofNCompleteColumn(), progress.TimeRemainingColumn())
    bar = progress.Progress(
        "{task.description}",
        *columns,
        console=console,
        transient=True,
        disable=not console.is_terminal,
    )
    usual = signal.signal(signal.SIGINT, stop)
    try:
        with bar, closing(study.batches(lambda: stopped)) as batches:
            practice = bar.add_task("Practice", total=study.practice[1], visible=False)
            task = bar.add_task("Bot games", total=study.progress[1])
            for _ in batches:
                done, games = study.practice
                bar.update(practice, completed=done, total=games, visible=done < games)
                played, wanted = study.progress
                bar.update(task, completed=played, total=wanted)
    except KeyboardInterrupt:
        stopped = True
    finally:
        signal.signal(signal.SIGINT, usual)
    return stopped and not study.finished


def where_stopped(study: "Study") -> str:
    practised, practice = study.practice
    if practised < practice:
        return f"cityscape: stopped in the expert's practice, at {practised:,} of {practice:,}."
    if study.done == study.games:
        later = "fit" if study.proposals() else "games of the weaker players"
        return f"cityscape: stopped in the {later}."
    return f"cityscape: stopped at {study.done:,} of {study.games:,}."
