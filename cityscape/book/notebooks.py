"""Finding, reading and writing notebooks. nbformat takes seconds to import, so it waits for one."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from fnmatch import fnmatch
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cityscape.book.claims import CLAIM_TYPE, Claim
from cityscape.book.decisions.card import DECISION_TYPE
from cityscape.book.decisions.record import SUFFIX
from cityscape.errors import FileError
from cityscape.files.disk import read_text, write_atomically
from cityscape.folder import user_path
from cityscape.names import fold, unknown
from cityscape.rules import Change

if TYPE_CHECKING:
    from nbformat import NotebookNode

LARGEST_NOTEBOOK = 100_000_000
# In a cell's metadata, this key has advice for the author. The Lab's extension shows it.
HINT = "cityscape_hint"

# These open the book. The numbered chapters follow them.
_FIRST = ("00-five-changes", "tour", "arrow-chains", "playtest-8", "perfect-die")
_LIVE_ONLY = "dashboard"


def _home() -> Path:
    return Path(str(files("cityscape.notebooks")))


def is_shipped(path: Path) -> bool:
    return path.resolve().parent == _home().resolve()


def _inside(folder: Path) -> list[Path]:
    found = (it for it in folder.glob("*.ipynb") if it.stem != _LIVE_ONLY and it.name[0] != ".")
    order = {name: place for place, name in enumerate(_FIRST)}
    return sorted(found, key=lambda it: (order.get(it.stem, len(order)), it.name))


def find(names: Sequence[str]) -> list[Path]:
    """Files, the notebooks in folders, and shipped ones by name. With no names, the whole book."""
    found = [] if names else _inside(_home())
    for name in names:
        path = user_path(name)
        if path.is_dir():
            if not _inside(path):
                raise FileError(f"{name} holds no notebook.")
            found += _inside(path)
        elif not path.exists() and (matches := _matching(path)):
            found += matches
        elif path.exists() or path.suffix == ".ipynb":
            found.append(path)
        else:
            found.append(_shipped(name))
    return list({path.resolve(): path for path in found}.values())


def _matching(pattern: Path) -> list[Path]:
    """Windows' shells leave ``*.ipynb`` for the command to expand."""
    wild = "*" in pattern.name or "?" in pattern.name
    return [it for it in _inside(pattern.parent) if wild and fnmatch(it.name, pattern.name)]


def _shipped(name: str) -> Path:
    known = {it.stem: it for it in _inside(_home())}
    for stem, path in known.items():
        if fold(name) in (fold(stem), fold(stem.lstrip("0123456789-"))):
            return path
    raise FileError(f"{unknown('notebook', name, known)} Or give the path of a file or folder.")


def read(path: Path) -> NotebookNode:
    import nbformat

    text = read_text(path, limit=LARGEST_NOTEBOOK)
    try:
        problems: dict[str, Any] = {}
        notebook: NotebookNode = nbformat.reads(text, 4, capture_validation_error=problems)
        for cell in notebook.cells:
            _ = cell.cell_type, cell.source
    except (
        ValueError,
        TypeError,
        AttributeError,
        RecursionError,
        nbformat.ValidationError,
    ) as error:
        cause = error.__cause__
        where = f" at line {cause.lineno}" if isinstance(cause, json.JSONDecodeError) else ""
        raise FileError(
            f"{path} is not a notebook, or it is cut short or damaged{where}."
        ) from None
    return notebook


def write(notebook: NotebookNode, path: Path) -> None:
    import nbformat

    write_atomically(path, nbformat.writes(notebook) + "\n")


def outputs(notebook: NotebookNode) -> Iterator[NotebookNode]:
    return (output for cell in notebook.cells for output in cell.get("outputs", ()))


def carried(notebook: NotebookNode, kind: str) -> list[Any]:
    """What the outputs hold under one media type."""
    return [it["data"][kind] for it in outputs(notebook) if kind in it.get("data", ())]


def claims(notebook: NotebookNode, path: Path) -> list[Claim]:
    shown = (it for it in outputs(notebook) if CLAIM_TYPE in it.get("data", ()))
    try:
        return [
            Claim.from_data(it["data"][CLAIM_TYPE], it.get("metadata", {}).get(CLAIM_TYPE))
            for it in shown
        ]
    except (KeyError, TypeError, ValueError):
        raise FileError(f"{path} holds a damaged claim. Run the notebook again.") from None


def decisions(notebook: NotebookNode, path: Path) -> list[tuple[Path, list[Change]]]:
    """The file of each decision that it shows, and the change that it tried then."""
    try:
        found = [
            (path.with_name(it["file"]), [Change(**change) for change in it["changes"]])
            for it in carried(notebook, DECISION_TYPE)
        ]
        if all(file.name.endswith(SUFFIX) for file, _ in found):
            return found
    except (KeyError, TypeError, ValueError):
        pass
    raise FileError(f"{path} holds a damaged decision. Run the notebook again.")


def errors(notebook: NotebookNode) -> list[str]:
    return [f"{it.ename}: {it.evalue}" for it in outputs(notebook) if it.output_type == "error"]
