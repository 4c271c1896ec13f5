"""Every setting and switch, each with the control that its type calls for."""

from collections.abc import Callable, Iterator
from functools import partial
from html import escape
from typing import get_args

from cityscape.errors import CityscapeError
from cityscape.names import either, quote
from cityscape.rules import Ruleset
from cityscape.rules.settings import (
    END,
    GROUPS,
    PLACES,
    SEATS,
    SET_UP,
    SETTINGS,
    USUAL,
    SeatStart,
    Setting,
    Skip,
    as_typed,
)
from cityscape.widgets.model import Workbench
from cityscape.widgets.toolkit.banner import Banner
from cityscape.widgets.toolkit.form import Form
from cityscape.widgets.toolkit.markup import button, field, menu
from cityscape.widgets.unkept import UnkeptEntry

# All the groups together would need scrolling on a laptop.
_ENDS = (SET_UP, SEATS, END)
_PAGES = {"Play": tuple(it for it in GROUPS if it not in _ENDS), "Set-up and endings": _ENDS}


def _any_of(setting: Setting) -> str:
    words = setting.schema.get("items", {}).get("enum")
    return f"Any of {', '.join(words)}." if words else ""


class SettingsEditor:
    """An entry takes effect on Enter or on leaving its field.

    A refused one is put back, and its refusal stays beside it until it is mended or discarded.
    """

    def __init__(self, bench: Workbench, banner: Banner) -> None:
        self._bench = bench
        # Brings the editor into view.
        self.reveal: Callable[[], object] = lambda: None
        self._refused: dict[str, str] = {}
        self._page = next(iter(_PAGES))
        self.view = Form(banner, "cs-card cs-settings", self._write, self._act, self._enter)
        bench.observe(banner.guard(self._follow), "rules")
        bench.unkept.sources.append(self._unkept)
        self.view.draw()

    def _enter(self, name: str, text: str) -> None:
        try:
            rules = self._bench.rules.change(**{name: SETTINGS[name].read(text)})
        except CityscapeError as error:
            self._refused[name] = f"{quote(text)} was refused for {name}. {error}"
            raise
        self._refused.pop(name, None)
        self._bench.use_rules(rules)

    def _act(self, kind: str, name: str) -> None:
        if kind == "page":
            self._page = name
        else:
            self._refused.pop(name, None)

    def _show(self, name: str) -> None:
        self._page = next(it for it in _PAGES if SETTINGS[name].group in _PAGES[it])
        self.view.draw()
        self.reveal()

    def _unkept(self) -> list[UnkeptEntry]:
        return [
            UnkeptEntry(f"In the Forge, {words}", partial(self._show, name))
            for name, words in self._refused.items()
        ]

    def _follow(self, change: dict[str, Ruleset]) -> None:
        old, new = dict(change["old"].settings), dict(change["new"].settings)
        self._refused = {name: it for name, it in self._refused.items() if old[name] == new[name]}
        self.view.draw()

    def _write(self) -> str:
        switch = "".join(button(f"page:{it}", it, pressed=it == self._page) for it in _PAGES)
        return f'<div class="cs-switch">{switch}</div>' + "".join(
            f"<section{' hidden' * (page != self._page)}><h2>{escape(it)}</h2>"
            f"{self._starts() if it == SEATS else ''.join(self._rows(it))}</section>"
            for page, groups in _PAGES.items()
            for it in groups
        )

    def _starts(self) -> str:
        """A column for each place in the turn order."""
        cells, refusals = ["<i></i>", *(f"<b>{place}</b>" for place in PLACES)], ""
        for part in SeatStart._fields:
            cells.append(f"<b>{part}</b>")
            for name in (f"{place}_seat_{part}" for place in PLACES):
                value, usual = (
                    getattr(it.settings, name) for it in (self._bench.rules, Ruleset.load())
                )
                cells.append(
                    f'<label class="cs-setting{" cs-changed" * (value != usual)}"'
                    f' title="{escape(SETTINGS[name].meaning)}">'
                    f"{self._control(SETTINGS[name], as_typed(value))}</label>"
                )
                refusals += self._refusal(name)
        note = (
            "By place in the turn order. Dice and Rerolls are for each City, in place of the "
            "usual ones. Points are the seat's. Skips are what its first turn goes without: "
            f"{either(get_args(Skip))}."
        )
        return (
            f'<div class="cs-starts">{"".join(cells)}<span class="cs-note">{note}</span></div>'
            f"<div>{refusals}</div>"
        )

    def _rows(self, group: str) -> Iterator[str]:
        printed = Ruleset.load().settings
        for name, value in self._bench.rules.settings:
            if (setting := SETTINGS[name]).group != group:
                continue
            usual = getattr(printed, name)
            yield (
                f'<label class="cs-setting{" cs-changed" * (value != usual)}"'
                f' title="The rulebook has {escape(as_typed(usual))}"><b>{name}</b>'
                f"{self._control(setting, as_typed(value))}"
                f'<span class="cs-note">{escape(setting.meaning)} {_any_of(setting)}</span></label>'
                # Always there, so that no field changes its place and loses the cursor.
                f"<div>{self._refusal(name)}</div>"
            )

    def _refusal(self, name: str) -> str:
        if name not in self._refused:
            return ""
        discard = button(f"discard:{name}", "Discard", name=f"Discard the entry for {name}")
        return f'<p class="cs-refused">{escape(self._refused[name])} {discard}</p>'

    def _control(self, setting: Setting, value: str) -> str:
        name, schema = setting.name, setting.schema
        if schema.get("type") == "boolean":
            return field(name, name, value, type="checkbox")
        if choices := setting.choices(self._bench.rules):
            return menu(name, name, value, choices)
        if schema.get("type") == "integer":
            limits = {"min": str(schema["minimum"]), "max": str(schema["maximum"])}
            return field(name, name, value, type="number", **limits)
        if hint := _any_of(setting):
            return field(name, name, value, title=hint, placeholder="none")
        if any("items" in way for way in schema.get("anyOf", ())):
            return field(name, name, value, title=f"Dice such as 4, 3, 2, or {USUAL}")
        if "anyOf" in schema:
            word = next((way["const"] for way in schema["anyOf"] if "const" in way), "")
            hint = f"A number, or {word}"
            return field(name, name, value, title=hint, placeholder=word, size="5")
        return field(name, name, value, title="A list, split by commas")
