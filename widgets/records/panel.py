"""The Real games tab, put together."""

import functools
from collections.abc import Callable
from html import escape

import ipywidgets

from cityscape.errors import CityscapeError, FileError
from cityscape.playtest.records import PlaytestLog
from cityscape.playtest.records.entry import FieldError, Record
from cityscape.playtest.records.store import LogStore
from cityscape.rules import Ruleset
from cityscape.rules.sheets import LARGEST_SHEET, MIME
from cityscape.widgets.banner import Banner
from cityscape.widgets.model import Workbench
from cityscape.widgets.picture import Picture
from cityscape.widgets.records.form import Form
from cityscape.widgets.records.table import table_html
from cityscape.widgets.style import box
from cityscape.widgets.transfer import Download, Upload


class LogPanel(ipywidgets.Box):  # type: ignore[misc]
    """The table on the left, and on the right a form that adds a record or edits one."""

    def __init__(self, bench: Workbench, banner: Banner) -> None:
        self._bench, self._banner = bench, banner
        self._store = LogStore(bench.folder)
        self._shipped = PlaytestLog.shipped()
        self._own = PlaytestLog()
        self._editing: Record | None = None
        self._said = ""
        # A new record that was being typed when an edit began, to be given back after it.
        self._draft: dict[str, str] = {}
        # Keys outlive a redraw, so that a click never lands on another record.
        self._keys: dict[Record, str] = {}

        self.form = Form(Ruleset.shipped())
        self.table = Picture(_dom_classes=["cs-card", "cs-records-table"])
        self.table.on_key(self._action(self._edit))
        self.message = Picture(_dom_classes=["cs-records-message"])
        self._title = ipywidgets.HTML()
        self._place = Picture(_dom_classes=["cs-note", "cs-grow", "cs-records-place"])
        self.buttons = {
            "Add": self._button("Add", self._add, "primary"),
            "Clear": self._button("Clear", lambda: self.form.fill({})),
            "Save": self._button("Save", self._save, "primary"),
            "Save as new": self._button("Save as new", self._add),
            "Delete": self._button("Delete", self._delete),
            "Cancel": self._button("Cancel", self._cancel),
            "Undo": self._button("Undo", self._undo),
            "Refresh": self._button("Refresh", lambda: None),
        }
        self.buttons["Refresh"].tooltip = "Show what was saved in another tab or program"
        upload = Upload("Upload CSV or xlsx", ".csv,.tsv,.txt,.xlsx", LARGEST_SHEET)
        upload.on_file(self._action(self.upload))
        downloads = {"csv": Download("Download CSV"), "xlsx": Download("Download xlsx")}
        for kind, button in downloads.items():
            button.on_click(self._action(functools.partial(self._download, button, kind)))
        self._actions = box("cs-row")
        tools = (self.buttons["Undo"], self.buttons["Refresh"], upload, *downloads.values())
        children = [
            box("cs-column", box("cs-row", *tools, self._place), self.table),
            box(
                "cs-card cs-column cs-records-form",
                self._title,
                self.form.view,
                self.message,
                self._actions,
            ),
        ]
        super().__init__(children, _dom_classes=["cs-records"])
        self._action(lambda: None)()

    @property
    def log(self) -> PlaytestLog:
        """The shipped records and then the user's own, as a download has them."""
        return self._shipped.merge(self._store.read())

    def upload(self, name: str, content: bytes) -> str:
        """Add a sheet's records, or none if a row is refused, and say what came of it."""
        theirs = PlaytestLog.from_bytes(content, name)
        added = self._store.merge(theirs)
        words = [f"{name}: added {added} record{'s' * (added != 1)}."]
        if skipped := len(theirs) - added:
            words.append(f"{skipped} {'was' if skipped == 1 else 'were'} here already.")
        return " ".join([*words, *theirs.remarks])

    def _button(
        self, label: str, callback: Callable[[], str | None], style: str = ""
    ) -> ipywidgets.Button:
        button = ipywidgets.Button(description=label, button_style=style)
        button.on_click(self._action(lambda _button: callback()))
        return button

    def _action(self, callback: Callable[..., str | None]) -> Callable[..., None]:
        """Runs a callback, shows what it says or refuses, and redraws from the file."""

        def act(*arguments: object) -> None:
            if self._store.path.parent != self._bench.folder:
                self._store = LogStore(self._bench.folder)
            refusal: CityscapeError | None = None
            try:
                self._said = callback(*arguments) or ""
            except CityscapeError as error:
                self._said, refusal = "", error
            try:
                self._own = self._store.read()
            except FileError as error:
                refusal = FileError(f"{error} Mend or move the file: it will not be overwritten.")
            self.form.point_at(refusal.field if isinstance(refusal, FieldError) else "")
            role, text = ("alert", f"⚠ {refusal}") if refusal else ("status", self._said)
            self.message.markup = text and f'<p role="{role}">{escape(text)}</p>'
            self._draw()

        return self._banner.guard(act)

    def _draw(self) -> None:
        own = [(self._keys.setdefault(it, str(len(self._keys))), it) for it in self._own][::-1]
        editing = self._keys.get(self._editing, "") if self._editing else ""
        self.table.markup = table_html(own, self._shipped.records, editing)
        path = self._store.path
        self._place.markup = (
            f'<span title="{escape(str(path))}">Saved at once in {path.name}</span>'
        )
        title = "Edit this playtest" if self._editing else "Record a playtest"
        self._title.value = f'<h2>{title} <span class="cs-note">Any field may be blank</span></h2>'
        shown = ("Save", "Save as new", "Delete", "Cancel") if self._editing else ("Add", "Clear")
        self._actions.children = [self.buttons[label] for label in shown]
        self.buttons["Undo"].disabled = not self._store.can_undo

    def _typed(self) -> tuple[Record, list[str]]:
        """The form's record. The Cities of the dashboard's ruleset need no ``(new)``."""
        known = Record(teams=(tuple(self._bench.rules.cities),))
        return PlaytestLog([*self._own, known])._read(self.form.cells())

    def _add(self) -> str | None:
        if self._said.startswith("Added.") and not any(self.form.cells().values()):
            return self._said  # The second half of a double click.
        return self._keep(None, "Added.")

    def _save(self) -> str | None:
        return self._keep(self._editing, "Saved.") if self._editing else None

    def _keep(self, old: Record | None, done: str) -> str:
        record, remarks = self._typed()
        self._store.replace(old, record)
        self._stop_editing()
        return " ".join([done, *remarks])

    def _delete(self) -> str | None:
        if self._editing is None:
            return None
        self._store.replace(self._editing, None)
        self._stop_editing()
        return "Deleted. Undo brings it back."

    def _undo(self) -> str:
        self._store.undo()
        return "Undone."

    def _edit(self, key: str) -> None:
        if self._editing is None:
            self._draft = self.form.cells()
        elif self.form.cells() != self._editing.cells() | dict(self._editing.extras):
            raise CityscapeError("Save or cancel the changes in the form first.")
        self._editing = next(record for record, its in self._keys.items() if its == key)
        self.form.show(self._editing)

    def _cancel(self) -> None:
        if self._editing:
            self._stop_editing()

    def _stop_editing(self) -> None:
        self.form.fill(self._draft)
        self._editing, self._draft = None, {}

    def _download(self, button: Download, kind: str) -> None:
        name = f"playtests.{kind}"
        button.send(name, self.log.to_bytes(name), MIME[kind])
