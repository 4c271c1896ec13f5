"""`Decisions`: all that a user has decided or left open, and what a recheck makes of it."""

from __future__ import annotations

import datetime
import os
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from html import escape, unescape
from pathlib import Path
from typing import overload

from cityscape.balance.workers import Cancelled, never
from cityscape.book import notebooks
from cityscape.book.checking import makes_claims
from cityscape.book.claims import Claim
from cityscape.book.decisions import card, rechecking
from cityscape.book.decisions import record as files
from cityscape.book.decisions.rechecking import FLIPPED, OUTCOMES, SAME, Finding, Rechecked
from cityscape.book.decisions.record import OPEN, Record
from cityscape.book.mode import PROGRESS
from cityscape.book.readers import without_instructions
from cityscape.book.words import sentences
from cityscape.draw.tables import Html, Table
from cityscape.errors import CityscapeError
from cityscape.folder import user_path, usual_folder
from cityscape.names import NO_MATHS, counted
from cityscape.rules import Change, Ruleset
from cityscape.rules.saved import written_at

# It is told the share of all the work that is done, and what is going on.
Progress = Callable[[float, str], object]


@dataclass(frozen=True)
class Listed:
    """A decision as its notebook was last saved. ``problem`` says what could not be read."""

    question: str
    notebook: Path | None
    changes: tuple[Change, ...] = ()
    claims: tuple[Claim, ...] = ()
    problem: str = ""
    # The name that its notebook asks for it by. A notebook with none decides only in ``_words``.
    _name: str | None = None
    _words: str = ""
    _makes_claims: bool = False
    _code: str = field(default="", repr=False)
    _path: Path | None = None
    _record: Record | None = field(default=None, repr=False)

    @property
    def status(self) -> str:
        return self._record.last.status if self._record else OPEN

    @property
    def date(self) -> datetime.date | None:
        return self._record.last.at.date() if self._record else None

    @property
    def reason(self) -> str:
        """With no status of its own, it is what the notebook says under its heading Decision."""
        return self._record.last.reason if self._record else self._words

    def __repr__(self) -> str:
        return f"{self.status.upper()}: {self.question} {self.reason}".strip()


@dataclass(frozen=True)
class Recheck:
    """What a recheck against ``rules`` found, by notebook."""

    rules: Ruleset
    notebooks: tuple[Rechecked, ...] = ()

    @property
    def findings(self) -> list[Finding]:
        return [finding for it in self.notebooks for finding in it.findings]

    @property
    def flipped(self) -> list[Finding]:
        """Those that held and now fail, or failed and now hold."""
        return [it for it in self.findings if it.outcome == FLIPPED]

    @property
    def summary(self) -> str:
        counts = Counter(it.outcome for it in self.findings)
        others = [f"{it.capitalize()}: {counts[it]}." for it in OUTCOMES[1:-1] if counts[it]]
        if lost := sum(not it.findings for it in self.notebooks):
            others.append(f"{counted(lost, 'notebook')} gave no verdict.")
        total = counted(len(self.findings), "verdict")
        same = [f"The same: {counts[SAME]}."] * bool(counts[SAME])
        head = f"{counts[FLIPPED]} of {total} flipped under {self.rules.name}."
        return " ".join([head, *others, *same])

    def __repr__(self) -> str:
        lines = [self.summary]
        for it in self.notebooks:
            lines += [it.notebook.name, *(f"  {line}" for line in (*it.findings, *it.notes))]
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        rows = [(it.notebook.name, Html(it._html())) for it in self.notebooks]
        table = Table((), rows, labels=2).html(aligned=True)
        return f'<div class="{NO_MATHS}"><p><b>{escape(self.summary)}</b></p>{table}</div>'


class Decisions(Sequence[Listed]):
    """The decisions of the notebooks in your folder, or in another. The newest come first."""

    def __init__(self, folder: str | os.PathLike[str] | None = None) -> None:
        self._folder = usual_folder() if folder is None else user_path(folder).absolute()
        shipped = {it.name for it in notebooks.find([])} | {"dashboard.ipynb"}
        rows = []
        for path in files.files_in(self._folder, ".ipynb"):
            # A quick look, since the first notebook that is read in full takes seconds.
            if path.name in shipped and not files._asks_for(path):
                continue
            row = _with_record(_read(path, written_at(path)))
            own = path.name not in shipped and (row._makes_claims or row._words or row.problem)
            rows += [row] * bool(own or row._name)
        lone = {*files.files_in(self._folder, files.SUFFIX)} - {it._path for it in rows}
        rows += [_with_record(Listed(files.name_of(it), None, _path=it)) for it in sorted(lone)]
        self._rows = sorted(rows, key=_when, reverse=True)

    @overload
    def __getitem__(self, at: int) -> Listed: ...
    @overload
    def __getitem__(self, at: slice) -> Sequence[Listed]: ...
    def __getitem__(self, at: int | slice) -> Listed | Sequence[Listed]:
        return self._rows[at]

    def __len__(self) -> int:
        return len(self._rows)

    @property
    def rules(self) -> Ruleset:
        """Your ruleset: the one that you last adopted a change into, or else the rulebook."""
        return Ruleset.load(files.own_rules(self._folder) or "rulebook")

    def recheck(self, rules: Ruleset | str | os.PathLike[str] | None = None) -> Recheck:
        """Put every notebook's claims to your ruleset, or to another. No file of yours changes."""
        loaded = self.rules if rules is None else Ruleset.load(rules)

        def tell(_share: float, words: str) -> None:
            print(f"{PROGRESS}{words[:99]:99}", end="", file=sys.stderr, flush=True)

        found = Recheck(loaded, tuple(rechecked(self, loaded, tell)))
        tell(1, "")
        return found

    def __repr__(self) -> str:
        return "\n".join(map(repr, self)) or f"No decisions in {self._folder}"

    def _repr_html_(self) -> str:
        rows = [
            (
                it.question,
                " ".join(sentences(it.changes)),
                Html(card.headline(it._record)),
                it.problem or it.reason,
            )
            for it in self
        ]
        table = Table(("Question", "Change", "Decision", "Reason"), rows, labels=4)
        return table.html(aligned=True, class_=NO_MATHS)


def can_recheck(row: Listed) -> bool:
    return row.notebook is not None and row._makes_claims


def rechecked(
    rows: Iterable[Listed], rules: Ruleset, progress: Progress, cancelled: Cancelled = never
) -> Iterator[Rechecked]:
    """One notebook after another, each in a kernel of its own. One that fails stops no other."""
    from cityscape.book.running import StoppedError

    due = [(it.notebook, it) for it in rows if it.notebook and can_recheck(it)]
    for place, (path, row) in enumerate(due):
        teller = _Teller(progress, place, len(due), row.question)
        teller.advance(0)
        decided = row._record.verdicts if row._record and row.status != OPEN else {}
        try:
            yield rechecking.recheck(path, decided, rules, teller.say, cancelled, teller.advance)
        except StoppedError:
            return
        except CityscapeError as error:
            yield Rechecked(path, notes=(str(error),))


@dataclass
class _Teller:
    progress: Progress
    place: int
    count: int
    question: str
    share: float = 0
    words: str = ""

    def say(self, words: str) -> None:
        self.words = words.strip()
        self.advance(self.share)

    def advance(self, share: float) -> None:
        self.share = share
        said = f"{self.place + 1} of {self.count}: {self.question} {self.words}".strip()
        self.progress((self.place + share) / self.count, said)


@lru_cache(maxsize=1024)
def _read(path: Path, _written: int) -> Listed:
    try:
        notebook = notebooks.read(path)
        claims = tuple(notebooks.claims(notebook, path))
        tried = [changes for _, changes in notebooks.decisions(notebook, path)]
    except CityscapeError as error:
        return Listed(path.stem, path, problem=str(error))
    prose, code = (
        "\n\n".join(it.source for it in notebook.cells if it.cell_type == kind)
        for kind in ("markdown", "code")
    )
    title = re.search(r"(?m)^# +(.+)", prose)
    ending = re.search(r"(?ims)^#+ +(?:the )?decision *$(.*?)(?=^#|\Z)", prose)
    return Listed(
        unescape(re.sub("</?span>", "", title[1])).strip() if title else path.stem,
        path,
        tuple(tried[-1]) if tried else (),
        claims,
        _name=files.asked_for(code, path),
        _words=without_instructions(ending[1]).strip() if ending else "",
        _makes_claims=makes_claims(notebook),
        _code=code,
    )


def _with_record(row: Listed) -> Listed:
    if row.notebook and row._name and Path(row._name).name == row._name:
        row = replace(row, _path=files.path_for(row._name, row.notebook))
    try:
        record = files.read(row._path) if row._path else None
    except CityscapeError as error:
        return replace(row, problem=str(error))
    if record is None:
        return row
    stands = record.last.status != OPEN or not row.changes
    return replace(row, changes=tuple(record.changes) if stands else row.changes, _record=record)


def _when(row: Listed) -> float:
    if row._record:
        return row._record.last.at.timestamp()
    return written_at(row.notebook or row._path or Path()) / 1e9
