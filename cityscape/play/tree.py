"""A timeline's tree of steps, to and from its file. Branches lie flat, so depth costs nothing."""

from collections.abc import Mapping

from cityscape.errors import CityscapeError
from cityscape.files.checking import Keys, under
from cityscape.files.toml import Column, dumps
from cityscape.names import fold, quote, unknown
from cityscape.play import script as limits
from cityscape.play.script import Entry, Fork, Heading, Line, Script
from cityscape.play.shorthand import Dialect, play_written
from cityscape.play.timeline import Branch, Step, Timeline, checked_text


def _check_size(steps: int, branches: int = 0) -> None:
    if steps > limits.MOST_STEPS or branches > limits.MOST_BRANCHES:
        raise CityscapeError(
            f"A file holds at most {limits.MOST_STEPS:,} steps and {limits.MOST_BRANCHES:,} "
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


def _fork_point(fork: Fork, timeline: Timeline, written: Mapping[str, list[Step]]) -> Step:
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
    line: Line, timeline: Timeline, dialect: Dialect, keys: Keys, label: str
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
        _read_entry(Entry(expect=line.expect), timeline, dialect)
    draws = {("bot", seat): drawn for seat, drawn in enumerate(line.bot_draws)}
    timeline.current.draws = {**timeline.current.draws, **draws}
    return written


def _read_entry(entry: Entry, timeline: Timeline, dialect: Dialect) -> None:
    if entry.play is not None and entry.correct is not None:
        raise CityscapeError("A step is an action or a correction. Write two steps.")
    if entry.play is not None:
        play_written(timeline, entry.play, dialect)
    elif entry.correct is not None:
        timeline.correct(*dialect.corrected(timeline, entry.correct))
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
        "format": limits.FORMAT,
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
        line["steps"] = Column(entry for step in steps for entry in _entries(step))
    text = dumps(top, depth=0) + dumps({"branches": forks or None}) + tables + dumps({"end": {}})
    if len(text.encode()) > limits.LARGEST_FILE:
        raise CityscapeError(f"A file holds at most {limits.LARGEST_FILE:,} bytes. Cut some notes.")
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
