"""The file of a scenario or a saved game, whichever game it is of.

It holds a timeline's tree of steps. Branches lie flat, so depth costs nothing.
"""

import os
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Final

from pydantic import BeforeValidator, Field

from cityscape.errors import CityscapeError, FileError
from cityscape.files.checking import FilePart, Keys, fold_key, under
from cityscape.files.decoding import decode
from cityscape.files.disk import find_file, packaged, read_bytes
from cityscape.files.toml import Document, Stacked, dumps, parse_toml
from cityscape.names import fold, quote, unknown
from cityscape.play.shorthand import Dialect, play_written
from cityscape.play.timeline import FIRST_BRANCH, LONGEST_NOTE, Branch, Step, Timeline, checked_text

FORMAT: Final = 1
LARGEST_FILE: Final = 6_000_000
MOST_STEPS: Final = 100_000
MOST_BRANCHES: Final = 2_000
LONGEST_TITLE: Final = 200


class WrittenStep(FilePart):
    """A step. With neither an action nor a correction, it speaks of the step before it."""

    play: str | None = None
    correct: dict[str, Any] | None = None
    note: str = Field(default="", max_length=LONGEST_NOTE)
    expect: dict[str, Any] | None = None


def _entry(value: object) -> object:
    return {"play": value} if isinstance(value, str) else value


class WrittenLine(FilePart):
    steps: list[Annotated[WrittenStep, BeforeValidator(_entry)]] = Field(default=[])
    expect: dict[str, Any] | None = None
    # How many random numbers each seat's bots had used by its end, so that they play on alike.
    bot_draws: list[Annotated[int, Field(ge=0, lt=2**40)]] = Field(default=[])


class WrittenBranch(WrittenLine):
    """A branch that shares the first ``after`` written steps of the branch it is ``from``."""

    origin: str | None = Field(default=None, alias="from")
    after: int = Field(default=0, ge=0)


class Bookmark(FilePart):
    branch: str | None = None
    step: int | None = Field(default=None, ge=0)


class Script(WrittenLine):
    """A game's own file model adds the keys that set that game up."""

    format: int = FORMAT
    # A saved game closes with [end], since TOML that is cut between two lines is still TOML.
    saved: bool = False
    end: FilePart | None = None
    game: str = "cityscape"
    title: str = Field(default="", max_length=LONGEST_TITLE)
    description: str = Field(default="", max_length=LONGEST_NOTE)
    reconstructed: bool = False
    seed: int = 1
    number: int = Field(default=0, ge=0)
    players: dict[str, str] = Field(default={})
    branch: str = FIRST_BRANCH
    branches: dict[str, WrittenBranch] = Field(default={})
    open: Bookmark | None = None


class Heading:
    """What a game says about itself. Each is checked as it is set, so that it can be saved."""

    _title = ""
    _description = ""
    _reconstructed = False

    @property
    def title(self) -> str:
        return self._title

    @title.setter
    def title(self, text: str) -> None:
        self._title = checked_text("title", text, LONGEST_TITLE)

    @property
    def description(self) -> str:
        return self._description

    @description.setter
    def description(self, text: str) -> None:
        self._description = checked_text("description", text)

    @property
    def reconstructed(self) -> bool:
        """Whether the position is made up to fit an account of it, and not a record."""
        return self._reconstructed

    @reconstructed.setter
    def reconstructed(self, value: bool) -> None:
        if value not in (True, False):
            raise CityscapeError(f"reconstructed must be True or False, not {quote(value)}.")
        self._reconstructed = bool(value)


def open_document(content: str | bytes, source: str) -> Document:
    """A file's contents, however they were saved, unless they are too large or cut short."""
    if not isinstance(content, str | bytes | bytearray | memoryview):
        raise FileError(f"{source}: give the file's text or bytes, not {quote(content)}.")
    raw = content.encode(errors="replace") if isinstance(content, str) else bytes(content)
    if len(raw) > LARGEST_FILE:
        raise FileError(f"{source} is too large. The limit is {LARGEST_FILE:,} bytes.")
    read = parse_toml(decode(raw, source), source, newest=FORMAT)
    keys = {fold_key(key): value for key, value in read.data.items()}
    if set(keys) == {"format"} or (keys.get("saved") is True and "end" not in keys):
        last = read.text.rstrip().count("\n") + 1
        cause = "a saved game closes with [end]" if "saved" in keys else "it holds no game"
        raise FileError(f"{source}, line {last}: the file is cut short: {cause}.")
    _check_counts(source, keys)
    return read


def open_file(name_or_path: str | os.PathLike[str]) -> tuple[Document, Path]:
    """A shipped scenario or a file, and the folder that it is in."""
    path = find_file("scenario", name_or_path, shipped(), "quickstart")
    return open_document(read_bytes(path, limit=LARGEST_FILE), str(path)), path.parent


def _check_counts(source: str, data: Mapping[str, object]) -> None:
    """Before any step is looked at, so that the refusal is quick."""
    branches = data.get("branches")
    forks = list(branches.values()) if isinstance(branches, dict) else []
    steps = sum(
        len(value)
        for line in (data, *forks)
        if isinstance(line, dict)
        for key, value in line.items()
        if fold_key(key) == "steps" and isinstance(value, list)
    )
    for number, limit, things in (
        (steps, MOST_STEPS, "steps"),
        (len(forks), MOST_BRANCHES, "branches"),
    ):
        if number > limit:
            raise FileError(f"{source} has {number:,} {things}. The limit is {limit:,}.")


@cache
def shipped() -> Mapping[str, Path]:
    """The scenarios that come with the package, by name."""
    return {path.stem: path for path in sorted(packaged("scenarios").glob("*.toml"))}


def _check_size(steps: int, branches: int = 0) -> None:
    if steps > MOST_STEPS or branches > MOST_BRANCHES:
        raise CityscapeError(
            f"A file holds at most {MOST_STEPS:,} steps and {MOST_BRANCHES:,} "
            "branches, and this game has more."
        )


def read_tree(script: Script, heading: Heading, timeline: Timeline, dialect: Dialect) -> None:
    """Play a file's steps and branches on a new timeline, and go to where it opens."""
    heading.title, heading.description = script.title, script.description
    heading.reconstructed = script.reconstructed
    first = timeline.branches[0]
    with under("branch"):
        timeline.rename(first, script.branch)
    written = {fold(first.name): _read_line(script, timeline, dialect, (), "Step")}
    for name, fork in script.branches.items():
        keys = ("branches", name)
        with under(*keys, label=f"Branch {quote(name)}"):
            timeline.current = _fork_point(fork, timeline, written)
        ends = len(timeline.branches), timeline.size
        steps = _read_line(fork, timeline, dialect, keys, f"Branch {quote(name)}, step")
        with under(*keys, label=f"Branch {quote(name)}"):
            timeline.rename(_own_branch(timeline, *ends), name)
        written[fold(name)] = steps
    with under("open"):
        if (mark := script.open) is None:
            timeline.visit(first, 0)
        else:
            timeline.visit(timeline.find_branch(mark.branch or first.name), mark.step)


def _fork_point(fork: WrittenBranch, timeline: Timeline, written: Mapping[str, list[Step]]) -> Step:
    origin = timeline.branches[0].name if fork.origin is None else fork.origin
    if fold(origin) not in written:
        with under("from"):
            raise unknown("earlier branch", origin, (branch.name for branch in timeline.branches))
    steps = written[fold(origin)]
    if fork.after >= len(steps):
        with under("after"):
            raise CityscapeError(
                f"after must be from 0 to {len(steps) - 1}, the number of steps written for "
                f"{quote(origin)}, not {fork.after}."
            )
    return steps[fork.after]


def _own_branch(timeline: Timeline, branches: int, size: int) -> Branch:
    """The branch of the steps just played, given the timeline's counts before them."""
    if timeline.size == size:
        raise CityscapeError("It plays nothing differently. Give it a step of its own.")
    if len(timeline.branches) > branches:
        return timeline.branches[-1]
    # It went on from another branch's end, which stays that branch's end.
    step = timeline.current
    for _ in range(timeline.size - size):
        step = step.parent or step
    return timeline.split(step)


def _read_line(
    line: WrittenLine, timeline: Timeline, dialect: Dialect, keys: Keys, label: str
) -> list[Step]:
    """Play a line. Returns the step that it starts from, and then each one that is written."""
    written = [timeline.current]
    for index, entry in enumerate(line.steps):
        with under(*keys, "steps", index, label=f"{label} {index + 1}"):
            _read_entry(entry, timeline, dialect)
            _check_size(timeline.size)
        if timeline.current is not written[-1]:
            written.append(timeline.current)
    with under(*keys):
        _read_entry(WrittenStep(expect=line.expect), timeline, dialect)
    draws = {("bot", seat): drawn for seat, drawn in enumerate(line.bot_draws)}
    timeline.current.draws = {**timeline.current.draws, **draws}
    return written


def _read_entry(entry: WrittenStep, timeline: Timeline, dialect: Dialect) -> None:
    if entry.play is not None and entry.correct is not None:
        raise CityscapeError("A step is an action or a correction. Write two steps.")
    if entry.play is not None:
        play_written(timeline, entry.play, dialect)
    elif entry.correct is not None:
        dialect.correct(timeline, entry.correct)
    step = timeline.current
    if entry.note.strip() not in ("", step.note):
        step.note = checked_text("note", f"{step.note}\n{entry.note.strip()}")
    if entry.expect is not None:
        with under("expect"):
            expected = dialect.expectation(step.state, entry.expect)
        if not isinstance(step.expectations, list):
            step.expectations = []
        step.expectations.append(expected)


def own_steps(branch: Branch) -> list[Step]:
    """The steps that a branch played first, in order."""
    steps: list[Step] = []
    step: Step | None = branch.end
    while step is not None and step.branch is branch:
        steps.append(step)
        step = step.parent
    return steps[::-1]


def write_tree(
    heading: Heading, timeline: Timeline, keys: Mapping[str, object], tables: str = ""
) -> str:
    """A saved game. The game adds its own top-level ``keys``, and the text of its ``tables``."""
    _check_size(timeline.size + 1, len(timeline.branches) - 1)
    top = {
        "format": FORMAT,
        "saved": True,
        "title": heading.title or None,
        "description": heading.description or None,
        "reconstructed": heading.reconstructed or None,
        "seed": timeline.luck.seed,
        "number": timeline.luck.index or None,
        **keys,
        "open": {"branch": timeline.branch.name, "step": timeline.current.number},
        "branch": timeline.branches[0].name,
    }
    starts: dict[Branch, int] = {}
    forks: dict[str, dict[str, object]] = {}
    for branch in timeline.branches:
        steps = own_steps(branch)
        fork, line = steps[0].parent, top
        starts[branch] = 0 if fork is None else fork.number
        if fork is not None:
            after = fork.number - starts[fork.branch]
            line = forks[branch.name] = {"from": fork.branch.name, "after": after}
        drawn = [branch.end.draws.get(("bot", seat), 0) for seat in range(timeline.game.seats())]
        line["bot_draws"] = drawn if any(drawn) else None
        line["steps"] = Stacked(entry for step in steps for entry in _entries(step))
    text = dumps(top, depth=0) + dumps({"branches": forks or None}) + tables + dumps({"end": {}})
    if len(text.encode()) > LARGEST_FILE:
        raise CityscapeError(f"A file holds at most {LARGEST_FILE:,} bytes. Cut some notes.")
    return text


def _entries(step: Step) -> list[object]:
    if step.action is not None and not step.note and not step.expectations:
        return [step.text]
    entry = {
        "play": None if step.action is None else step.text,
        "correct": step.correction,
        "note": step.note or None,
        "expect": step.expectations[0] if step.expectations else None,
    }
    said = any(value is not None for value in entry.values())
    return [entry, *({"expect": more} for more in step.expectations[1:])] if said else []
