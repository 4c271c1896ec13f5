"""What the face editor and the City editor share: a list, drafts, and keeping a card."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from contextlib import suppress
from html import escape
from itertools import count

from cityscape.errors import CityscapeError, UnknownNameError
from cityscape.names import fold
from cityscape.rules import Ruleset
from cityscape.rules.parsing import LONGEST_NAME, clean_name
from cityscape.widgets.banner import Banner
from cityscape.widgets.forge.reading import mended
from cityscape.widgets.form import Form
from cityscape.widgets.markup import button, field
from cityscape.widgets.model import Workbench

MOST_LISTED = 200
NEW = ""

Fields = dict[str, str]


class CardEditor(ABC):
    """``opened`` names the card in the form, or is ``NEW``. Each card's unkept typing is held."""

    kind: str

    def __init__(self, bench: Workbench, banner: Banner, opened: str, draft: Fields | None) -> None:
        self.bench = bench
        self.opened = opened
        self._drafts = {opened: draft} if draft else {}
        # An example or a removed card, which nobody typed and so need not be held.
        self._spare = draft
        self._search = ""
        self._last = self.typed
        self.shelf = Form(banner, "cs-card cs-card-list", self._list, self._pick, self._find)
        self.form = Form(banner, "cs-card cs-card-form", self._redraw, self.act, self._enter)
        bench.observe(banner.guard(self._follow), "rules")
        self._follow()

    @abstractmethod
    def cards(self, rules: Ruleset) -> Mapping[str, object]:
        """The cards of this kind by name."""

    @abstractmethod
    def named(self, name: str) -> str:
        """The name of the bench's card that answers to ``name``."""

    @abstractmethod
    def fields(self, name: str) -> Fields:
        """A card of the bench, or a ``NEW`` one, as the form shows it."""

    @abstractmethod
    def entry(self, name: str) -> tuple[str, str]:
        """A card's colour in the list, and the words that it is found by."""

    @abstractmethod
    def read(self, field: str) -> object:
        """What a field of card text says."""

    @abstractmethod
    def with_card(self, rules: Ruleset, name: str) -> Ruleset:
        """The ruleset with the form's card under this name."""

    @abstractmethod
    def renamed(self, rules: Ruleset, name: str) -> Ruleset:
        """The ruleset with the opened card under another name."""

    @abstractmethod
    def without_card(self) -> Ruleset:
        """The bench's ruleset without the opened card."""

    @abstractmethod
    def write(self) -> str:
        """The form's markup."""

    @property
    def typed(self) -> Fields:
        return self._drafts.get(self.opened) or self.fields(self.opened)

    @property
    def name(self) -> str:
        """The typed name, as the ruleset spells it if it has that card."""
        return self._taken(self.typed["name"]) or clean_name(self.kind, self.typed["name"])

    def act(self, kind: str, detail: str) -> None:
        if kind == "keep":
            name = self.name
            self.bench.use_rules(self.with_card(self.bench.rules, name))
            self.kept(name)
        elif kind == "rename" and self._may_rename():
            self._rename(clean_name(self.kind, self.typed["name"]))
        elif kind == "remove" and detail == self.opened != NEW:
            self.bench.use_rules(self.without_card())
        elif kind == "copy":
            stem = self.typed["name"][: LONGEST_NAME - 5]
            name = next(name for n in count(2) if not self._taken(name := f"{stem} {n}"))
            self._drafts[NEW] = self.typed | {"name": name}
            self.open(NEW)
            self.form.put_cursor_in("name")
        elif kind == "discard":
            self._drafts.pop(self.opened, None)
            self.shelf.draw()
        elif kind == "mend":
            try:
                self.read(detail)
            except CityscapeError as error:
                if mend := mended(error):
                    self._enter(detail, mend[1])
            self.form.put_cursor_in(detail)

    def open(self, name: str) -> None:
        self.opened = name
        self.shelf.draw()
        self.form.draw()

    def kept(self, name: str) -> None:
        for old in (self.opened, name):
            self._drafts.pop(old, None)
        self.open(name)

    def buttons(self, understood: bool) -> str:
        """What can be done with the card. The first button says what Enter does."""
        taken, edited = self._taken(self.typed["name"]), self.opened in self._drafts
        ready = understood and bool(fold(self.typed["name"]))
        if not taken:
            keep = f"Keep as a new {self.kind}"
        elif taken != self.opened:
            keep = f"Replace {taken}"
        else:
            keep = "Keep the changes" if edited else "Kept"
        words = [button("keep", escape(keep), classes="cs-primary", enabled=ready and edited)]
        if self._may_rename():
            words.append(button("rename", escape(f"Rename {self.opened}"), enabled=ready))
        if edited:
            words.append(button("discard", "Discard", tip="Forget what has not been kept"))
        if self.opened != NEW and not edited:
            words += [button("copy", "Copy"), button(f"remove:{self.opened}", "Remove")]
        return f'<div class="cs-actions">{"".join(words)}</div>'

    def line(self, name: str, label: str, hint: str, *flags: str) -> str:
        text = self.typed.get(name, "")
        return field(name, label, text, "live", *flags, placeholder=hint, data_enter="keep")

    def _rename(self, name: str) -> None:
        old, before = self.opened, self.bench.rules
        rules = self.renamed(self.with_card(before, old), name)
        self._drafts.pop(old, None)
        self.opened = name
        is_a_face = old in before.faces.keys() - rules.faces.keys()
        self.bench.use_rules(rules, renamed={old: name} if is_a_face else {})

    def _may_rename(self) -> bool:
        typed = self.typed["name"].strip()
        is_free = self._taken(typed) in (None, self.opened)
        return self.opened != NEW and typed != self.opened and is_free

    def _taken(self, name: str) -> str | None:
        with suppress(UnknownNameError):
            return self.named(name)
        return None

    def _redraw(self) -> str:
        self._last = self.typed
        return self.write()

    def _enter(self, field: str, text: str) -> None:
        self._drafts[self.opened] = self.typed | {field: text}
        if self.typed == self.fields(self.opened):
            del self._drafts[self.opened]
        self.shelf.draw()

    def _follow(self, _change: object = None) -> None:
        """A card that leaves the ruleset stays in the form, so that it can be kept again."""
        if self.opened != NEW and self.opened not in self.cards(self.bench.rules):
            edited = self._drafts.pop(self.opened, None)
            self.opened = self._taken(self.opened) or NEW
            if edited:
                self._drafts[self.opened] = edited
            elif self.opened == NEW and self._drafts.get(NEW, self._spare) is self._spare:
                self._drafts[NEW] = self._spare = self._last
        self.open(self.opened)

    def _pick(self, kind: str, name: str) -> None:
        if kind == "new":
            # A draft that was left for another card comes back; one in view is cleared.
            if self.opened == NEW or self._drafts.get(NEW) is self._spare:
                self._drafts.pop(NEW, None)
            self.open(NEW)
            self.form.put_cursor_in("name")
        else:
            self.open(self.named(name))

    def _find(self, _field: str, text: str) -> None:
        self._search = text

    def _list(self) -> str:
        cards, printed = self.cards(self.bench.rules), self.cards(Ruleset.load())
        # The designer's own cards come first.
        names = sorted(cards, key=lambda name: name in printed)
        if wanted := fold(self._search):
            names = [name for name in names if wanted in fold(name + self.entry(name)[1])]
        rows = []
        for name in names[:MOST_LISTED]:
            tag = "new" if name not in printed else "edited" * (cards[name] != printed[name])
            colour, about = self.entry(name)
            rows.append(
                f'<button class="cs-button" data-key="open:{escape(name)}" style="--role: {colour}"'
                f' aria-label="{escape(name)}" title="{escape(about)}"'
                f' aria-pressed="{str(name == self.opened).lower()}"><span>{escape(name)}</span>'
                f"<small>{'not kept' if name in self._drafts else tag}</small></button>"
            )
        if len(names) > MOST_LISTED or not names:
            more = f"{len(names) - MOST_LISTED:,} more. Search for them." if names else "No match."
            rows.append(f'<p class="cs-note">{more}</p>')
        hint = f"Search all {len(cards):,}"
        return (
            button("new", f"+ New {self.kind}", name=f"New {self.kind}")
            + field("search", f"Find a {self.kind}", self._search, "live", placeholder=hint)
            + f'<div class="cs-cards">{"".join(rows)}</div>'
        )
