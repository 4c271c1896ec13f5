"""What the face editor and the City editor share: a list, drafts, refusals and keeping a card."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from html import escape
from itertools import count
from typing import ClassVar

from cityscape.cardtext.parsing import LONGEST_NAME, clean_name
from cityscape.errors import CityscapeError, UnknownNameError
from cityscape.names import fold, quote
from cityscape.rules import CardTextError, Ruleset
from cityscape.rules.schema import CARDS
from cityscape.rules.wording import Card, notation, wording
from cityscape.widgets.carrying import renamed_cards
from cityscape.widgets.forge.words import Words
from cityscape.widgets.model import Workbench
from cityscape.widgets.toolkit.banner import Banner
from cityscape.widgets.toolkit.form import Form
from cityscape.widgets.toolkit.markup import button, field
from cityscape.widgets.toolkit.picture import Picture

MOST_LISTED = 200

Fields = dict[str, str]
_SHOWN_AROUND = 60


class CardEditor(ABC):
    """``opened`` is the key of the card in the form. Each card's unkept typing is held.

    A card of the ruleset has its name for a key, and keeps it after it leaves. A new one has a
    number after a ``|``, which no name holds. An editor that stands ``alone`` in a cell stays
    on its card when another editor of the bench starts on a different one.
    """

    kind: str
    table: str
    vocabulary: ClassVar[Mapping[str, Sequence[str]]]

    def __init__(
        self, bench: Workbench, banner: Banner, opened: str, example: Fields | None, alone: bool
    ) -> None:
        self.bench, self._alone = bench, alone
        self.opened = opened
        # Brings the editor into view.
        self.reveal: Callable[[], object] = lambda: None
        # What each card that is not in the ruleset started as, and the fields typed over any card.
        self._outside = {opened: example} if example else {}
        self._drafts: dict[str, Fields] = {}
        # The drafts as the bench last heard of them from here.
        self._told: dict[str, Fields] = {}
        self._rules = bench.rules
        self._search = ""
        self.shelf = Form(banner, "cs-card cs-card-list", self._list, self._pick, self._find)
        self.form = Form(banner, "cs-card cs-card-form", self.write, self.act, self._enter)
        self.views: list[Picture] = [self.shelf, self.form, Words(banner, self.vocabulary).view]
        bench.observe(banner.guard(self._follow), "rules")
        bench.unkept.observe(banner.guard(self._restore), "cards")
        if not alone:
            bench.unkept.editors[self.kind] = self._show
        self._restore()
        self._follow()

    @abstractmethod
    def cards(self, rules: Ruleset) -> Mapping[str, object]:
        """The cards of this kind by name."""

    @abstractmethod
    def named(self, name: str) -> str:
        """The name of the bench's card that answers to ``name``."""

    @abstractmethod
    def fields(self, rules: Ruleset, name: str | None) -> Fields:
        """A card of the ruleset, or with no name a blank one, as the form shows it."""

    @abstractmethod
    def entry(self, name: str) -> tuple[str, str]:
        """A card's colour in the list, and the words that it is found by."""

    @abstractmethod
    def read(self, field: str) -> Sequence[Card]:
        """What a field of card text says: a face, or one ability or more."""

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
    def text(self, name: str) -> str:
        """What a card of the bench's ruleset says. For a City, that is its abilities."""

    @abstractmethod
    def with_text(self, name: str, text: str) -> Ruleset:
        """The bench's ruleset, in which the card of this name says this."""

    @abstractmethod
    def portrait(self, name: str) -> tuple[str, Sequence[str]]:
        """A card of the bench's ruleset as SVG, and the sentences that explain it."""

    @abstractmethod
    def write(self) -> str:
        """The form's markup."""

    @property
    def typed(self) -> Fields:
        return self._typed(self.opened)

    @property
    def untyped(self) -> Fields:
        """The opened card as it was before anything was typed."""
        return self._untyped(self.opened)

    @property
    def is_new(self) -> bool:
        return self.opened not in self.cards(self.bench.rules)

    @property
    def name(self) -> str:
        """The typed name, as the ruleset spells it if it has that card."""
        return self._taken(self.typed["name"]) or clean_name(self.kind, self.typed["name"])

    def keeping(self) -> Ruleset:
        """The bench's ruleset with the form's card. Only Replace may put it over another card."""
        rules = self.with_card(self.bench.rules, self.name)
        if self.clash() and not rules._same_as_written(self.bench.rules):
            raise CityscapeError(self.clash())
        return rules

    def in_notation(self, field: str) -> str:
        """What a field says, in the glossary's notation where that can say it."""
        card, *more = self.read(field)
        return "" if more else one_line(notation(card))

    def notation_offer(self, field: str) -> str:
        """Where the glossary has other words for the field's text: those, and a button for them."""
        text = self.in_notation(field)
        if text in ("", one_line(wording(self.read(field)[0]))):
            return ""
        use = button(
            f"notation:{field}", "Use", name=f"Use “{text}”", tip="Print it in these words"
        )
        return f'<span class="cs-printed">{escape(text)}</span> {use}'

    def clash(self) -> str:
        """What to say if the typed name is another card's."""
        typed = self.typed["name"]
        if (taken := self._taken(typed)) in (None, self.opened):
            return ""
        return (
            f"{quote(typed)} is already a name of the {self.kind} {taken}. "
            f"Choose another name, or press Replace {taken}."
        )

    def act(self, kind: str, detail: str) -> None:
        if kind == "keep" or (kind == "replace" and detail == self.name):
            name = self.name
            rules = self.keeping() if kind == "keep" else self.with_card(self.bench.rules, name)
            self.bench.use_rules(rules)
            self.kept(name)
        elif kind == "rename" and self._may_rename():
            name = clean_name(self.kind, self.typed["name"])
            self.bench.use_rules(self.renamed(self.with_card(self.bench.rules, self.opened), name))
            self.kept(name)
        elif kind == "remove" and detail == self.opened and not self.is_new:
            self.bench.use_rules(self.without_card())
        elif kind == "copy":
            stem = self.typed["name"][: LONGEST_NAME - 5]
            name = next(name for n in count(2) if not self._taken(name := f"{stem} {n}"))
            self._start(self.typed | {"name": ""})
            self._enter("name", name)
        elif kind == "discard":
            self.discard(self.opened)
        elif kind == "notation":
            self._enter(detail, self.in_notation(detail) or self.typed[detail])
        elif kind == "mend":
            try:
                self.read(detail)
            except CityscapeError as error:
                if mend := mended(error):
                    self._enter(detail, mend[1])
            self.form.put_cursor_in(detail)

    def open(self, key: str) -> None:
        self.opened = key
        self._outside = {k: it for k, it in self._outside.items() if k == key or k in self._drafts}
        self._changed()
        self.form.draw()

    def discard(self, key: str) -> None:
        self._drafts.pop(key, None)
        self.open(self.opened)

    def kept(self, name: str) -> None:
        self._drafts.pop(self.opened, None)
        self.open(name)

    def buttons(self, understood: bool, *more: str) -> str:
        """What can be done with the card. Enter does what the first says, but never replaces."""
        taken, edited = self._taken(self.typed["name"]), self.opened in self._drafts
        ready = understood and bool(fold(self.typed["name"]))
        if not taken:
            key, label = "keep", f"Keep as a new {self.kind}"
        elif taken != self.opened:
            key, label = f"replace:{taken}", f"Replace {taken}"
        else:
            key, label = "keep", "Keep the changes" if edited else "Kept"
        enabled = ready and (edited or self.is_new)
        words = [button(key, escape(label), classes="cs-primary", enabled=enabled)]
        if self._may_rename():
            words.append(button("rename", escape(f"Rename {self.opened}"), enabled=ready))
        if edited:
            words.append(button("discard", "Discard", tip="Forget what has not been kept"))
        if not self.is_new and not edited:
            words += [button("copy", "Copy"), button(f"remove:{self.opened}", "Remove")]
        return f'<div class="cs-actions">{"".join([*words, *more])}</div>'

    def line(self, name: str, label: str, hint: str, *flags: str) -> str:
        text = self.typed.get(name, "")
        return field(name, label, text, "live", *flags, placeholder=hint, data_enter="keep")

    def _untyped(self, key: str) -> Fields:
        rules = self.bench.rules
        if key in self.cards(rules):
            return self.fields(rules, key)
        # Another form may draw this one before it has followed the change.
        return self._outside.get(key) or self.fields(self._rules, key)

    def _typed(self, key: str) -> Fields:
        return self._untyped(key) | self._drafts.get(key, {})

    def _may_rename(self) -> bool:
        typed = self.typed["name"].strip()
        is_free = self._taken(typed) in (None, self.opened)
        return not self.is_new and typed != self.opened and is_free

    def _taken(self, name: str) -> str | None:
        with suppress(UnknownNameError):
            return self.named(name)
        return None

    def _enter(self, field: str, text: str) -> None:
        self._hold(self.opened, self._drafts.get(self.opened, {}) | {field: text})
        self._changed()

    def _hold(self, key: str, typed: Fields) -> None:
        """Only what differs is held, so that keeping it undoes no edit from elsewhere."""
        card = self._untyped(key)
        self._drafts[key] = {name: text for name, text in typed.items() if text != card.get(name)}
        if all(text == card.get(name, "") for name, text in typed.items()):
            del self._drafts[key]

    def _changed(self) -> None:
        self._told = {key: self._typed(key) for key in self._drafts}
        cards = self.bench.unkept.cards | {self.kind: self._told}
        self.bench.unkept.cards = {kind: held for kind, held in cards.items() if held}
        self.shelf.draw()

    def _restore(self, _change: object = None) -> None:
        """Take up the cards of earlier work, or of another editor of the bench."""
        cards, rules = self.bench.unkept.cards.get(self.kind, {}), self.bench.rules
        if cards != self._told:
            self._drafts.clear()
            for key, fields in cards.items():
                self._outside[key] = self.fields(rules, None)
                self._hold(key, fields)
            stays = self._alone or self.opened in self._drafts
            self.open(self.opened if stays else next(iter(self._drafts), self.opened))

    def _show(self, key: str) -> None:
        self.open(key)
        self.reveal()

    def _follow(self, _change: object = None) -> None:
        """Drafts follow a new name. A card that leaves stays in the form, to be kept again."""
        old, new = self._rules, self.bench.rules
        renamed = renamed_cards(self.table, old, new) if self.table in CARDS else {}
        for key in dict.fromkeys((self.opened, *self._drafts)):
            if key in renamed and renamed[key] not in self._drafts:
                if key in self._drafts:
                    self._drafts[renamed[key]] = self._drafts.pop(key)
            elif key in self.cards(old) and key not in self.cards(new):
                self._outside[key] = self.fields(old, key)
        self._rules = new
        for key, draft in list(self._drafts.items()):
            self._hold(key, draft)
        self.open(renamed.get(self.opened, self.opened))

    def _start(self, fields: Fields) -> None:
        key = next(key for n in count() if (key := f"|{n}") not in self._drafts)
        self._outside[key] = fields
        self.open(key)
        self.form.put_cursor_in("name")

    def _pick(self, kind: str, key: str) -> None:
        if kind == "new":
            self._start(self.fields(self.bench.rules, None))
        else:
            self.open(key if key in self._drafts else self.named(key))

    def _find(self, _field: str, text: str) -> None:
        self._search = text

    def _list(self) -> str:
        cards, printed = self.cards(self.bench.rules), self.cards(Ruleset.load())
        # The designer's own cards come first.
        names = sorted(cards, key=lambda name: name in printed)
        if wanted := fold(self._search):
            names = [name for name in names if wanted in fold(name + self.entry(name)[1])]
        rows = [
            self._listed(key, self._typed(key)["name"].strip() or "Unnamed", "var(--cs-warning)")
            for key in self._drafts
            if key not in cards
        ]
        for name in names[:MOST_LISTED]:
            tag = "new" if name not in printed else "edited" * (cards[name] != printed[name])
            if not tag and self.fields(self.bench.rules, name) != self.fields(Ruleset.load(), name):
                tag = "reworded"
            rows.append(self._listed(name, name, *self.entry(name), tag))
        if len(names) > MOST_LISTED or not names:
            more = f"{len(names) - MOST_LISTED:,} more. Search for them." if names else "No match."
            rows.append(f'<p class="cs-note">{more}</p>')
        hint = f"Search all {len(cards):,}"
        return (
            button("new", f"+ New {self.kind}", name=f"New {self.kind}")
            + field("search", f"Find a {self.kind}", self._search, "live", placeholder=hint)
            + f'<div class="cs-cards">{"".join(rows)}</div>'
        )

    def _listed(self, key: str, name: str, colour: str, about: str = "", tag: str = "") -> str:
        tag, here = "not kept" if key in self._drafts else tag, key == self.opened
        words = f"<span>{escape(name)}</span><small>{tag}</small>"
        return button(f"open:{key}", words, name=name, tip=about, colour=colour, pressed=here)


def one_line(text: str) -> str:
    """A field holds no line break, so it shows the sign that card text reads as one."""
    return text.replace("\n", "¶")


def mended(error: CityscapeError) -> tuple[str, str] | None:
    """The word that the error offers, and the whole text with it in place of the unknown one."""
    offer = re.search(r"Did you mean '([^']+)'\?$", str(error))
    if not offer or not isinstance(error, CardTextError):
        return None
    return offer[1], error.text[: error.start] + offer[1] + error.text[error.end :]


def refusal(error: CityscapeError, field: str = "") -> str:
    """The text with the part at fault marked, the cause, and a button that mends ``field``."""
    marked = offer = ""
    if isinstance(error, CardTextError) and error.text[error.start : error.end].strip():
        text, start, end = error.text, error.start, error.end
        before = "…" * (start > _SHOWN_AROUND) + text[:start][-_SHOWN_AROUND:]
        after = text[end:][:_SHOWN_AROUND] + "…" * (len(text) - end > _SHOWN_AROUND)
        marked = (
            f'<p class="cs-printed">{escape(before)}<mark>{escape(text[start:end])}</mark>'
            f"{escape(after)}</p>"
        )
    if field and (mend := mended(error)):
        offer = button(f"mend:{field}", f"Use “{escape(mend[0])}”")
    return f'<div class="cs-refused">{marked}<p>{escape(str(error))} {offer}</p></div>'
