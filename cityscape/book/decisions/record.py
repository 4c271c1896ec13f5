"""A decision's file, which lies beside its notebook. A kernel cannot write the notebook itself."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from functools import cached_property, lru_cache
from itertools import islice
from pathlib import Path
from typing import Any, Final, Literal, Self

from pydantic import AwareDatetime, Field, field_validator

from cityscape.errors import FileError
from cityscape.files.checking import FilePart
from cityscape.files.disk import write_atomically
from cityscape.files.stored import read_stored
from cityscape.rules import Change, Difference, Ruleset
from cityscape.rules.saved import written_at
from cityscape.rules.schema import KINDS, LONGEST_REASON

FORMAT: Final = 1
SUFFIX: Final = ".decision.json"
LARGEST: Final = 20_000_000

Status = Literal["open", "adopted", "rejected"]
OPEN: Final = "open"
ADOPTED: Final = "adopted"
REJECTED: Final = "rejected"

# The workbench fills these with thousands of files, and none is a notebook.
_OUR_FOLDERS = frozenset({"autosave", "balance", "results", "__pycache__"})
_MOST_FOLDERS = 200
_CALL = re.compile(r"""\.decision\(\s*(?:name\s*=\s*)?(?:\\?["']([^"'\\]+))?""")


class Entry(FilePart):
    status: Status
    at: AwareDatetime
    reason: str = Field(default="", max_length=LONGEST_REASON)
    by: Literal["controls", "Python"] = "Python"


class Ends(FilePart):
    """Two whole rulesets."""

    before: dict[str, Any]
    after: dict[str, Any]

    @classmethod
    def of(cls, before: Ruleset, after: Ruleset, *, reasons: bool) -> Self:
        return cls(before=before.to_data(reasons=reasons), after=after.to_data(reasons=reasons))

    @cached_property
    def changes(self) -> Difference:
        return Ruleset.from_data(self.after).diff(Ruleset.from_data(self.before))


class Adoption(FilePart):
    """``tried`` is the notebook's change, and ``made`` is what that did to the ``file``.

    While the file's text has the ``checksum``, taking it back puts the ``earlier_text`` there.
    """

    file: str = Field(pattern=r"(?i)^(\.\./)*[^/\\]+\.toml$")
    tried: Ends
    made: Ends
    earlier_text: str | None = None
    checksum: str = ""


class Record(FilePart):
    """The last of its ``history`` stands. ``verdicts`` are those of that time, by claim."""

    format: int = FORMAT
    notebook: str = Field(pattern=r"^[^/\\]+$")
    history: list[Entry] = Field(min_length=1)
    changes: list[Change] = Field(default=[])
    verdicts: dict[str, Literal["holds", "fails", "undecided", "cannot tell"]] = Field(default={})
    adoption: Adoption | None = None

    @field_validator("changes")
    @classmethod
    def _known(cls, changes: list[Change]) -> list[Change]:
        for it in changes:
            if it.kind not in ("setting", "regions", *KINDS):
                raise ValueError(f"nothing of the kind {it.kind!r} can change")
        return changes

    @property
    def last(self) -> Entry:
        return self.history[-1]


def day(when: date) -> str:
    return f"{when.day} {when:%B %Y}"


def name_of(path: Path) -> str:
    return path.name.removesuffix(SUFFIX)


def read(path: Path) -> Record | None:
    """None if nothing has been decided."""
    try:
        stat = path.stat()
    except OSError:
        return None
    return _read(path, stat.st_mtime_ns, stat.st_size, stat.st_ino)


@lru_cache(maxsize=256)
def _read(path: Path, *_stamp: int) -> Record:
    return read_stored(path, Record, "a decision", FORMAT, LARGEST)


def write(path: Path, record: Record) -> None:
    data = record.model_dump(mode="json")
    write_atomically(path, json.dumps(data, indent=1, ensure_ascii=False) + "\n")


def files_in(folder: Path, suffix: str) -> Iterator[Path]:
    """In a folder and those inside it. Hidden ones are passed over."""
    for here, inside, names in islice(os.walk(folder), _MOST_FOLDERS):
        inside[:] = sorted(it for it in inside if it[0] != "." and it not in _OUR_FOLDERS)
        yield from (Path(here, it) for it in sorted(names) if it.endswith(suffix) and it[0] != ".")


def records(folder: Path) -> dict[Path, Record]:
    """Those that can be read, newest first. The list of decisions reports the others."""
    found = {}
    for path in files_in(folder, SUFFIX):
        with suppress(FileError):
            if (record := read(path)) is not None:
                found[path] = record
    return dict(sorted(found.items(), key=lambda it: it[1].last.at, reverse=True))


def rules_file(path: Path, adoption: Adoption) -> Path:
    return Path(os.path.normpath(path.parent / adoption.file))


def own_rules(folder: Path) -> Path | None:
    """The user's ruleset: the file that the latest adopted decision went into."""
    files = (rules_file(at, it.adoption) for at, it in records(folder).items() if it.adoption)
    return next((file for file in files if file.is_file()), None)


def path_for(name: str, notebook: Path) -> Path:
    """The file of the decision that a notebook asks for by ``name``.

    A notebook that was renamed keeps its decision, and a copy gets one of its own.
    """
    named, own = (notebook.with_name(f"{it}{SUFFIX}") for it in (name, notebook.stem))
    owner = f"{name}.ipynb"
    with suppress(FileError):
        owner = record.notebook if (record := read(named)) else owner
    if owner == notebook.name:
        return named
    return own if own.exists() or _asks_for(notebook.with_name(owner)) == name else named


def asked_for(code: str, notebook: Path) -> str | None:
    """The name in a notebook's last call of ``book.decision``, if it has one."""
    return (names[-1] or notebook.stem) if (names := _CALL.findall(code)) else None


def _asks_for(notebook: Path) -> str | None:
    return _asked_in(notebook, written_at(notebook))


@lru_cache(maxsize=1024)
def _asked_in(notebook: Path, _written: int) -> str | None:
    try:
        return asked_for(notebook.read_text(encoding="utf-8", errors="replace"), notebook)
    except OSError:
        return None


def notebook_of(path: Path, record: Record) -> Path | None:
    """A decision's notebook, even if it has been renamed since."""
    if (known := path.with_name(record.notebook)).is_file():
        return known
    others = sorted(path.parent.glob("*.ipynb"))
    return next((it for it in others if _asks_for(it) == name_of(path)), None)
