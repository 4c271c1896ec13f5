"""The Real games tab, put together."""

import functools
from collections.abc import Callable
from html import escape

import ipywidgets

from cityscape.errors import CityscapeError, FileError
from cityscape.files.decoding import reading
from cityscape.files.disk import read_bytes
from cityscape.files.sheets.cells import LARGEST_SHEET
from cityscape.files.sheets.sheet import MIME
from cityscape.playtest.records import PlaytestLog
from cityscape.playtest.records.entry import FieldError, Record
from cityscape.playtest.records.store import FILE_NAME, LogStore, Pair
from cityscape.rules import Ruleset
from cityscape.widgets.model import Workbench
from cityscape.widgets.records.form import RecordForm
from cityscape.widgets.records.markup import notice_html, table_html
from cityscape.widgets.toolkit.banner import Banner
from cityscape.widgets.toolkit.markup import heading, message
from cityscape.widgets.toolkit.picture import Picture
from cityscape.widgets.toolkit.style import Panel, box
from cityscape.widgets.toolkit.transfer import Download, Upload

_CHOOSE = "press Choose its encoding"


class LogPanel(Panel):
    """The table on the left, and on the right a form that adds a record or edits one."""

    def __init__(self, bench: Workbench, banner: Banner) -> None:
        self._bench, self._banner = bench, banner
        self._store = LogStore(bench.folder)
        self._shipped = PlaytestLog.shipped()
        self._own = PlaytestLog()
        self._editing: Record | None = None
        self._said = self._doubt = ""
        # A new record that was being typed when an edit began, to be given back after it.
        self._draft: dict[str, str] = {}
        # What the form was just refilled with, as Add and Clear took other buttons' places.
        self._refilled: dict[str, str] | None = None
        # Rows of an upload that look like other versions of logged games, until the user says.
        self._changed: list[Pair] = []
        # Keys outlive a redraw, so that a click never lands on another record.
        self._keys: dict[Record, str] = {}

        self.form = RecordForm(Ruleset.shipped())
        self.table = Picture("cs-card cs-records-table")
        self.table.on_key(self._action(self._edit))
        self.message = Picture("cs-records-message")
        self.notice = Picture("cs-records-notice")
        self.notice.on_key(self._action(self._answer))
        self._title = ipywidgets.HTML()
        self._place = Picture("cs-note cs-grow cs-records-place")
        actions: dict[str, Callable[[], str | None]] = {
            "Add": self._add,
            "Clear": self._clear,
            "Save": self._save,
            "Save as new": self._add,
            "Delete": self._delete,
            "Cancel": self._cancel,
            "Undo": self._undo,
            "Refresh": lambda: None,
        }
        self.buttons = {it: banner.button(it, self._action(act)) for it, act in actions.items()}
        self.buttons["Add"].button_style = self.buttons["Save"].button_style = "primary"
        self.buttons["Refresh"].tooltip = "Show what was saved in another tab or program"
        upload = self.uploader = Upload("Upload CSV or xlsx", ".csv,.tsv,.txt,.xlsx", LARGEST_SHEET)
        upload.on_file(self._action(self.upload))
        downloads = {"csv": Download("Download CSV"), "xlsx": Download("Download xlsx")}
        for kind, button in downloads.items():
            button.on_click(self._action(functools.partial(self._download, button, kind)))
        self._actions = box("cs-row")
        tools = (self.buttons["Undo"], self.buttons["Refresh"], upload, *downloads.values())
        table = box("cs-column", box("cs-row", *tools, self._place), self.notice, self.table)
        form = (self._title, self.form.view, self.message, self._actions)
        super().__init__(
            "cs-window cs-records", table, box("cs-card cs-column cs-records-form", *form)
        )
        self._action(lambda: None)()

    @property
    def log(self) -> PlaytestLog:
        """The shipped records and then the user's own, as a download has them."""
        return self._shipped.merge(self._store.read())

    def upload(self, name: str, content: bytes) -> str:
        """Add a sheet's records, or none if a row is refused, and say what came of it."""
        theirs = PlaytestLog.from_bytes(content, name)
        added, known, edited, self._changed = self._store.merge(theirs)
        words = [f"{name}: added {added} record{'s' * (added != 1)}."]
        if known:
            words.append(f"{known} {'was' if known == 1 else 'were'} here already.")
        if edited:
            words.append(f"Your later edits of {edited} stay.")
        if self._changed:
            words.append(f"Say above the table what to do with {len(self._changed)} more.")
        return " ".join([*words, *theirs.remarks])

    def _answer(self, key: str) -> str | None:
        """Settle the rows that look like changed games, or ask for the log's own encoding."""
        if key == "encoding":
            content = read_bytes(self._store.path, limit=LARGEST_SHEET)
            self.uploader.with_encoding(
                FILE_NAME, content, self._action(self._store.save_as_unicode)
            )
            return None
        changed, self._changed = self._changed, []
        if not changed:
            return self._said
        if key == "add":
            self._store.replace_all([(None, new) for _, new in changed])
            return f"Added {len(changed)} as new."
        own = set(self._store.read())
        if key == "update" and (pairs := [pair for pair in changed if pair[0] in own]):
            self._store.replace_all(pairs)
            return f"Updated {len(pairs)}. Undo takes it back."
        return "The games here stay as they were."

    def _action(self, callback: Callable[..., str | None]) -> Callable[..., None]:
        """Runs a callback, shows what it says or refuses, and redraws from the file."""

        def act(*arguments: object) -> None:
            if self._store.path.parent != self._bench.folder:
                self._store = LogStore(self._bench.folder)
            refusal: CityscapeError | None = None
            try:
                with reading(advice=_CHOOSE):
                    self._said = callback(*arguments) or ""
            except CityscapeError as error:
                self._said, refusal = "", error
            try:
                with reading(advice=_CHOOSE):
                    self._own = self._store.read()
                self._doubt = "".join(self._own._doubts).replace(str(self._store.path), FILE_NAME)
            except FileError as error:
                # A wrong guess at the encoding may be the very fault.
                self._doubt = "Its accents may have been misread." * (_CHOOSE in str(error))
                refusal = FileError(f"{error} Mend or move the file: it will not be overwritten.")
            self.form.point_at(refusal.field if isinstance(refusal, FieldError) else "")
            role, text = ("alert", f"⚠ {refusal}") if refusal else ("status", self._said)
            self.message.markup = message(text, role)
            self._draw()

        return self._banner.guard(act)

    def _draw(self) -> None:
        own = [(self._keys.setdefault(it, str(len(self._keys))), it) for it in self._own][::-1]
        editing = self._keys.get(self._editing, "") if self._editing else ""
        self.table.markup = table_html(own, self._shipped.records, editing)
        self.notice.markup = notice_html(self._changed, self._own, self._doubt)
        path = self._store.path
        self._place.markup = (
            f'<span title="{escape(str(path))}">Saved at once in {path.name}</span>'
        )
        title = "Edit this playtest" if self._editing else "Record a playtest"
        self._title.value = heading(title, "Any field may be blank")
        shown = ("Save", "Save as new", "Delete", "Cancel") if self._editing else ("Add", "Clear")
        self._actions.children = [self.buttons[label] for label in shown]
        self.buttons["Undo"].disabled = not self._store.can_undo

    def _typed(self) -> tuple[Record, list[str]]:
        """The form's record. The Cities of the dashboard's ruleset need no ``(new)``."""
        known = Record(teams=(tuple(self._bench.rules.cities),))
        return PlaytestLog([*self._own, known])._read(self.form.cells())

    def _is_second_click(self) -> bool:
        """Whether a click may have been meant for the button that was here a moment ago."""
        refilled, self._refilled = self._refilled, None
        return refilled == self.form.cells()

    def _ask_again(self, label: str) -> str:
        if not any(self.form.cells().values()):
            return self._said
        advice = f"To {label.lower()} it, press {label} again."
        return f"{self._said} Your unfinished record is back in the form. {advice}".strip()

    def _add(self) -> str:
        return self._ask_again("Add") if self._is_second_click() else self._keep(None, "Added.")

    def _clear(self) -> str | None:
        if self._is_second_click():
            return self._ask_again("Clear")
        self.form.fill({})
        return None

    def _save(self) -> str | None:
        return self._keep(self._editing, "Saved.") if self._editing else self._said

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
        self._refilled = None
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
        self._editing, self._draft, self._refilled = None, {}, self.form.cells()

    def _download(self, button: Download, kind: str) -> None:
        name = f"playtests.{kind}"
        button.send(name, self.log.to_bytes(name), MIME[kind])
