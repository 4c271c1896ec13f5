"""Running notebooks again, to see which of their verdicts no longer stand."""

from __future__ import annotations

import re
from copy import deepcopy
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, NamedTuple

from cityscape.book import notebooks
from cityscape.book.claims import Claim
from cityscape.book.mode import Mode

if TYPE_CHECKING:
    from nbformat import NotebookNode

    from cityscape.book.running import Report, Watch


class Rerun(NamedTuple):
    """A claim as it was saved and as it is now. Either may be missing."""

    text: str
    before: Claim | None
    after: Claim | None

    @property
    def measured(self) -> bool:
        return self.after is not None and self.after.measured

    @property
    def flipped(self) -> bool:
        if self.before is None or self.after is None or not self.measured:
            return False
        return self.before.verdict != self.after.verdict


@dataclass(frozen=True)
class Checked:
    path: Path
    claims: list[Rerun]
    errors: list[str]


def _calling(notebook: NotebookNode, method: str) -> list[int]:
    """The place of the cell of each call."""
    code = ((at, it.source) for at, it in enumerate(notebook.cells) if it.cell_type == "code")
    return [at for at, text in code for _ in re.findall(rf"\.{method}\(", text)]


def makes_claims(notebook: NotebookNode) -> bool:
    return bool(_calling(notebook, "claim"))


def rerun(
    notebook: NotebookNode,
    path: Path,
    mode: Mode,
    report: Report,
    watch: Watch | None = None,
    lone_what_if: bool = False,
) -> NotebookNode:
    """As `run`. On other rules, its kernel first rehearses the cells up to its proposal.

    With ``lone_what_if``, a notebook that proposes nothing and has one what-if proposes that.
    """
    from nbformat.v4 import new_code_cell

    from cityscape.book.running import run

    what_ifs = _calling(notebook, "what_if")
    places = _calling(notebook, "propose") or what_ifs * (lone_what_if and len(what_ifs) == 1)
    if not (mode.rules and places):
        return run(notebook, path, mode, report, watch)
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        mode = replace(mode, scratch=scratch)
        first = [it for it in notebook.cells[: places[-1] + 1] if it.cell_type == "code"]
        # If a cell then fails, the later ones must not go on with the rehearsal's values.
        switch = f"import os\nos.chdir(_dh[0])\nos.environ.update({mode.environment()!r})"
        before = [*(it.source for it in first), switch, "%reset -f"]
        both = deepcopy(notebook)
        both.cells[:0] = map(new_code_cell, before)
        fresh = run(both, path, replace(mode, rules=None, play="rehearsal"), report, watch)
    del fresh.cells[: len(before)]
    return fresh


def by_text(claims: list[Claim]) -> dict[tuple[str, int], Claim]:
    """Claims with one text are told apart by their order."""
    found: dict[tuple[str, int], Claim] = {}
    for claim in claims:
        found[claim.text, sum(text == claim.text for text, _ in found)] = claim
    return found


def check(path: Path, mode: Mode, report: Report, save: bool = False) -> Checked:
    """With ``save``, a notebook that ran to its end keeps its new outputs."""
    saved = notebooks.read(path)
    fresh = rerun(saved, path, mode, report)
    before, after = (by_text(notebooks.claims(it, path)) for it in (saved, fresh))
    errors = notebooks.errors(fresh)
    if save and not errors:
        if notebooks.read(path) == saved:
            notebooks.write(fresh, path)
        else:
            errors = ["It was edited while it ran, so its new outputs were not saved."]
    reruns = [Rerun(key[0], before.get(key), after.get(key)) for key in before | after]
    return Checked(path, reruns, errors)
