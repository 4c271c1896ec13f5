"""A notebook as its readers get it: with no instructions to its author, and its decision as it is.

New notebooks keep their instructions in the cells' metadata, where no export finds them.
"""

from __future__ import annotations

import re
from pathlib import Path
from typing import TYPE_CHECKING

from cityscape.book import notebooks
from cityscape.book.decisions import card, record

if TYPE_CHECKING:
    from nbformat import NotebookNode

# What the notebooks of version 0.1.0 say in their text, and what a reader gets in its place.
_INSTRUCTIONS = {
    "Write here what you expect, and why, before you look at the result.": "",
    "Write here what you will do.": "",
    "Change the claim and its bounds to say what you believe.": "",
    "Change the claim to say what you believe.": "",
    "This is a guess from your question: any setting will do.": "",
    "To try a change on the same luck, write `what_if(develop_cost=2, games=2700)` in place of "
    "`overview`.": "",
    ": confirm a surprise with `book.lab(seed=1)`.": ".",
    "First define your own clauses here:": "The rules have clauses of the designer's own:",
}
_LAST_HEADING = re.compile(r"(?m)^## (The claim|Decision)\s*\Z")


def without_instructions(markdown: str) -> str:
    for instruction, instead in _INSTRUCTIONS.items():
        markdown = re.sub(r"\s+".join(map(re.escape, instruction.split())), instead, markdown)
    return markdown


def prepare(notebook: NotebookNode, path: Path) -> None:
    """Change the notebook, in place."""
    kept: list[NotebookNode] = []
    for cell in reversed(notebook.cells):
        cell.get("metadata", {}).pop(notebooks.HINT, None)
        if cell.cell_type == "markdown":
            cell.source = without_instructions(cell.source)
            if not kept or _ends_a_section(kept[-1]):
                cell.source = _LAST_HEADING.sub("", cell.source)
        if cell.source.strip():
            kept.append(cell)
    notebook.cells = kept[::-1]
    _refresh_decisions(notebook, path)


def _ends_a_section(cell: NotebookNode) -> bool:
    """The cell that opens the book has always stood under the claim's heading."""
    if cell.cell_type == "markdown":
        return bool(re.match(r"\s*##? ", cell.source))
    return cell.cell_type == "code" and "book = Book(" in cell.source


def _refresh_decisions(notebook: NotebookNode, path: Path) -> None:
    """A decision may be newer than the output that shows it. Each is shown once, at its last."""
    from nbformat import from_dict

    tried = dict(notebooks.decisions(notebook, path))
    for cell in reversed(notebook.cells):
        for output in [*reversed(cell.get("outputs", ()))]:
            if (about := output.get("data", {}).get(card.DECISION_TYPE)) is None:
                continue
            if (changes := tried.pop(file := path.with_name(about["file"]), None)) is None:
                cell.outputs = [it for it in cell.outputs if it is not output]
            # A notebook that was sent without its side files keeps what it last showed.
            elif (decided := record.read(file)) is not None:
                output.data = from_dict(card.bundle(file, decided, changes))
