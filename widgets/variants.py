"""The ruleset as a variant file: saving it, downloading it and uploading one."""

import re
import tempfile
from html import escape
from pathlib import Path

import ipywidgets

from cityscape.errors import CityscapeError, FileError
from cityscape.folder import make_folder
from cityscape.names import quote
from cityscape.rules import Ruleset
from cityscape.rules.files import read_bytes
from cityscape.widgets.banner import Banner
from cityscape.widgets.model import Workbench, as_shipped
from cityscape.widgets.transfer import Download, Upload


class VariantFiles:
    """Saves into the bench's folder. Replacing a file from elsewhere takes a second click."""

    def __init__(self, bench: Workbench, banner: Banner, name: str) -> None:
        self._bench = bench
        # What each file held when it was written here, or when the user was asked about it.
        self._replaceable: dict[Path, bytes] = {}
        self.name = ipywidgets.Text(name, description="Variant file")
        self.note = ipywidgets.HTML(_dom_classes=["cs-grow", "cs-status"])
        save = ipywidgets.Button(description="Save")
        download, upload = Download("Download"), Upload("Upload", ".toml")
        self.controls = (self.note, self.name, save, download, upload)
        save.on_click(banner.guard(lambda _: self.save()))
        download.on_click(
            banner.guard(
                lambda: download.send(self._filename(), bench.rules.to_toml(), "application/toml")
            )
        )
        upload.on_file(banner.guard(self.open))
        bench.observe(banner.guard(self._follow), "rules")
        self._follow()

    def _filename(self) -> str:
        stem = re.sub(r"(?i)\.toml$", "", self.name.value.strip())
        if not re.fullmatch(r"\w[\w ().,'+-]{0,79}", stem):
            raise CityscapeError(
                f"{quote(stem)} cannot name a file. Use up to 80 letters, digits and dashes."
            )
        return f"{stem}.toml"

    def save(self) -> None:
        path = make_folder(self._bench.folder) / self._filename()
        held = read_bytes(path) if path.is_file() else None
        if held is not None and self._replaceable.get(path) != held:
            self._replaceable[path] = held
            raise FileError(f"{path.name} exists already. Press Save again to replace it.")
        self._bench.rules.save(path)
        self._replaceable[path] = read_bytes(path)
        self._say(f"Saved as {path.name} in {path.parent}")

    def open(self, filename: str, content: bytes) -> None:
        """Put an uploaded ruleset on the bench."""
        name = re.sub(r"[^\w ().,'+-]", "_", Path(filename).stem)[:80].strip(". ") or "uploaded"
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, f"{name}.toml")
            path.write_bytes(content)
            try:
                rules = Ruleset.load(path)
            except CityscapeError as error:
                raise FileError(str(error).replace(str(path), filename)) from None
        self._bench.use_rules(rules)
        self.name.value = name

    def _follow(self, _change: object = None) -> None:
        rules = self._bench.rules
        # An edited ruleset keeps its description, which may no longer be true.
        self._say(f"New games use {rules.name}. {rules.description * as_shipped(rules)}".strip())

    def _say(self, words: str) -> None:
        self.note.value = f'<span class="cs-note" title="{escape(words)}">{escape(words)}</span>'
