"""Stored results: a study is played once, and read back for as long as its fingerprint holds."""

import sys
from importlib.resources import files
from pathlib import Path

from cityscape.balance.studies.study import Study
from cityscape.book import tables_file
from cityscape.book.marks import study_mark
from cityscape.book.mode import Mode
from cityscape.errors import CityscapeError
from cityscape.folder import usual_folder

_SECONDS_WORTH_A_NOTICE = 10


def shipped_results() -> Path:
    return Path(str(files("cityscape.data"))) / "book"


def recall(study: Study, mode: Mode) -> Study:
    """The study with its tables: stored ones if they are current, or else from fresh games."""
    if mode.games is not None and study.games > mode.games:
        study = study._again(study._setup, mode.games)
    mark = study_mark(study)
    own = (Path(mode.results) if mode.results else usual_folder() / "results") / f"{mark}.json"
    for path in (own, shipped_results() / own.name):
        if (tables := tables_file.read(path, mark)) is not None:
            if mode.results and path == own:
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
    if not mode.quiet and (seconds := study.seconds()) > _SECONDS_WORTH_A_NOTICE:
        print(
            f"“{study.title}” has no current results. Playing it takes about {seconds:,.0f} s.",
            file=sys.stderr,
        )
    tables_file.write(own, mark, study.title, study.play().tables())
    # Read back, so that a first run rounds its figures as every later one does.
    study._recall(tables_file.read(own, mark) or study.tables())
    return study
