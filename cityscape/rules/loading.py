"""Find ruleset files, and follow their ``extends`` and ``include``."""

import os
import unicodedata
from functools import cache
from pathlib import Path

from cityscape.errors import FileError
from cityscape.files.checking import DataError, check, fold_key, under
from cityscape.files.disk import find_file, packaged
from cityscape.files.toml import Document, read_toml
from cityscape.rules.draft import RulesetDraft
from cityscape.rules.schema import FORMAT, RulesetFile
from cityscape.rules.settings import SETTINGS, Settings

DEEPEST = 50
MOST_FILES = 200


@cache
def shipped() -> dict[str, Path]:
    """The rulesets that come with the package, by name. The playtests come last, in order."""

    def place(path: Path) -> tuple[bool, bool, bool, str]:
        name = path.stem
        return name != "rulebook", name != "latest", name.startswith("playtest-"), name

    return {path.stem: path for path in sorted(packaged("rulesets").glob("*.toml"), key=place)}


def locate(source: str | os.PathLike[str], folder: Path = Path()) -> Path:
    """The file of a shipped ruleset's name or a fitted variant's, or of a path from ``folder``."""
    fitted = {path.stem: path for path in packaged("fitted").glob("*.toml")}
    if isinstance(source, str) and source in fitted:
        return fitted[source]
    return find_file("ruleset", source, shipped(), "rulebook", folder)


def read_ruleset(path: Path) -> tuple[RulesetDraft, Document]:
    """The draft that a file and all that it builds on add up to, and the file itself."""
    draft = RulesetDraft()
    return draft, _Reader(draft).read(path, ())


class _Reader:
    def __init__(self, draft: RulesetDraft) -> None:
        self.draft = draft
        self.count = 0

    def read(self, path: Path, chain: tuple[Path, ...], included: bool = False) -> Document:
        self.count += 1
        if len(chain) > DEEPEST or self.count > MOST_FILES:
            raise FileError(f"A ruleset builds on at most {MOST_FILES} files, {DEEPEST} deep.")
        document = read_toml(path, newest=FORMAT)
        if (path := path.resolve()) in chain:
            loop = " -> ".join(link.name for link in (*chain[chain.index(path) :], path))
            raise FileError(f"These files build on each other in a loop: {loop}.")
        with document.blamed():
            _refuse_strays(document)
        changes = document.check(RulesetFile)
        with document.blamed():
            if changes.extends is not None:
                with under("extends"):
                    if included:
                        raise DataError("A file that is included cannot extend a ruleset.")
                    self.read(locate(changes.extends, path.parent), (*chain, path))
            elif not included and not changes.include and not (changes.cities and changes.regions):
                raise DataError(
                    'This is not a whole ruleset. To change one, start with extends = "rulebook".'
                )
            for at, name in enumerate(changes.include):
                with under("include", at):
                    self.read(_included(name, path.parent), (*chain, path), included=True)
            self.draft.apply(changes)
            if not included:
                with under("settings"):
                    check(Settings, self.draft.settings, noun="setting")
        name = unicodedata.normalize("NFC", changes.name or "")
        self.draft.name = " ".join(name.split()) or path.stem[:200]
        self.draft.description = changes.description or ""
        return document


def _included(name: str, folder: Path) -> Path:
    """A file beside the one that includes it, or else one of the package's."""
    name = name.replace("\\", "/")
    own, ours = folder / name, packaged(name)
    return ours if not os.path.exists(own) and os.path.exists(ours) else own


def _refuse_strays(document: Document) -> None:
    """The two usual slips with TOML's tables get more help than "unknown key"."""
    settings = set(map(fold_key, SETTINGS))
    first = {fold_key(name) for name in ("format", "extends", "include", "regions", "add_regions")}
    for key, value in document.data.items():
        if fold_key(key) in settings:
            raise DataError(f"{key} is a setting. Put it under a line [settings].", (key,))
        if isinstance(value, dict) and fold_key(key) in {"settings", "faces"}:
            for inner, entry in value.items():
                if fold_key(inner) in first and inner.islower() and not isinstance(entry, dict):
                    message = f"{inner} belongs at the top of the file, above [{key}]."
                    raise DataError(message, (key, inner))
