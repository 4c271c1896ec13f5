"""Stored results: a study is played once, and read back for as long as its fingerprint holds."""

import sys
from contextlib import closing, suppress
from importlib.resources import files
from pathlib import Path

from cityscape.balance.studies.study import Study
from cityscape.book import tables_file
from cityscape.book.marks import behaviour_mark, code_mark
from cityscape.book.mode import PROGRESS, Mode
from cityscape.errors import CityscapeError
from cityscape.folder import can_write_in, usual_folder

_SECONDS_WORTH_A_NOTICE = 10


def shipped_results() -> Path:
    return Path(str(files("cityscape.data"))) / "book"


def recall(study: Study, mode: Mode) -> Study:
    """The study with its tables: stored ones if they are current, or else from fresh games."""
    if mode.play == "rehearsal":
        return study
    if mode.games is not None and study.games > mode.games:
        study = study._again(study._setup, mode.games)
        study._cut_short = True
    places = _places(study, mode)
    for path in places:
        if (tables := tables_file.read(path, path.stem)) is not None:
            if mode.results and path == places[0]:
                with suppress(OSError):
                    path.touch()  # A rebuild drops the files that it did not use.
            study._recall(tables)
            return study
    if mode.play == "none":
        raise CityscapeError(
            f"The stored results of “{study.title}” are missing or stale: the rules, the bots or "
            "the statistics have changed. Rebuild them with cityscape check --rebuild."
        )
    if mode.play == "quick" and any(run.plan.slow for run in study.runs.values()):
        return study
    tables = tables_file.rounded(_played(study).tables())
    if places and (mode.results or can_write_in(places[0].parent)):
        tables_file.write(places[0], study.title, tables)
    study._recall(tables)
    return study


def _played(study: Study) -> Study:
    """A long one says how long it will take, and then says when it has done each tenth."""
    if (seconds := study.seconds()) <= _SECONDS_WORTH_A_NOTICE:
        return study.play()

    def tell(line: str, end: str = "") -> None:
        print(PROGRESS + line, end=end, file=sys.stderr, flush=True)

    def games_left() -> int:
        practised, practice = study.practice
        played, wanted = study.progress
        return practice - practised + wanted - played

    notice = f"“{study.title}” has no current results. Playing it takes about {seconds:,.0f} s."
    if practice := study.practice[1] - study.practice[0]:
        notice += (
            f" The expert first practises for {practice:,} games. For a quick look, give "
            'bots="heuristic" to Book or to lab.'
        )
    tell(notice, "\n")
    whole, told = games_left(), 0
    with closing(study.batches()) as batches:
        for _ in batches:
            if (tenths := 10 * (whole - games_left()) // whole) > told:
                tell(f"{tenths}0% done.", "\n" * (tenths == 10))
                told = tenths
    return study


def _places(study: Study, mode: Mode) -> list[Path]:
    """The files that may hold its results. New ones go to the first.

    There is no telling what the user's code reads, so what it played is never stored.
    """
    if any(run.plan.has_own_code for run in study.runs.values()):
        return []
    folder = Path(mode.results) if mode.results else usual_folder() / "results"
    mark = behaviour_mark(study)
    shipped = shipped_results() / f"{mark}.json"
    if folder.resolve() == shipped.parent.resolve():
        return [shipped]
    return [folder / f"{code_mark(mark)}.json", shipped]
