"""In set-up mode: the Cities' statuses, their used cards, and what they did in the last turns."""

from html import escape
from typing import Any

from cityscape.draw.pieces import token_svg
from cityscape.playtest.placing import statuses
from cityscape.playtest.placing.deeds import deed_text
from cityscape.playtest.summary import initials
from cityscape.widgets.playtest.starting.draft import PositionDraft
from cityscape.widgets.toolkit.banner import Banner
from cityscape.widgets.toolkit.form import Form
from cityscape.widgets.toolkit.markup import button, field, grouped_menu, menu

_TITLES = {
    "statuses": "Status",
    "used": "Used",
    "last_turn": "Last turn",
    "this_turn": "This turn",
}


class Memories:
    """A row for each entry, and a menu that adds one. It is blank if the ruleset has none."""

    def __init__(self, draft: PositionDraft, banner: Banner) -> None:
        self._draft, self._city = draft, draft.turn
        self._cards = cards = statuses.cards_of(draft.pieces.rules)
        deeds = [deed_text(when, 1) for when in draft.pieces.rules.counted]
        self._offers: dict[str, list[Any]] = {
            key: [statuses.named(card, parts, it) for card, parts in table.items() for it in parts]
            for key, table in (("statuses", cards.statuses), ("used", cards.limits))
        }
        self._offers |= {"last_turn": deeds, "this_turn": deeds}
        # A key works for one state of the list, so that a double click cannot remove two rows.
        self._edition = 0
        self.view = Form(banner, "cs-memories", self._write, self._remove, self._enter)
        self.view.draw()

    def _write(self) -> str:
        if not any(self._offers.values()):
            return ""
        names = self._draft.names
        groups = {"Add": {f"none:{self._edition}": "Add…"}} | {
            _TITLES[key]: {f"{key}:{at}": _text(it) for at, it in enumerate(offers)}
            for key, offers in self._offers.items()
        }
        rows = (
            self._row(city, key, at, entry)
            for city, sheet in enumerate(self._draft.sheets)
            for key, entries in sheet.memory.items()
            for at, entry in enumerate(entries)
        )
        return (
            "<b>Statuses, used cards and past turns</b><div>"
            + menu("city", "City to add to", names[self._city], names)
            + grouped_menu("add", "Add to this City", f"none:{self._edition}", groups)
            + f"</div>{''.join(rows)}"
        )

    def _row(self, city: int, key: str, at: int, entry: Any) -> str:
        pieces, place = self._draft.pieces, f"{city}:{key}:{at}:{self._edition}"
        whose = self._draft.names[city]
        if isinstance(entry, str):
            label = f"{whose}: {_TITLES[key].lower()}"
            words = f"<span>{_TITLES[key]}</span>{field(f'text:{place}', label, entry)}"
        else:
            name = _text({it: entry[it] for it in ("card", "part") if it in entry})
            label = f"{whose}: {name}"
            words = f"<span>{escape(name)}{' used' * (key == 'used')}</span>"
            for role, said in (("by", "by {}"), ("target", "on {}")):
                if role in entry:
                    names = self._draft.names
                    words += menu(
                        f"{role}:{place}", f"{label}, {role}", entry[role], names, said.format
                    )
            for number, unit in (("turns", "turns"), ("amount", "in all")):
                if number in entry:
                    box = field(
                        f"{number}:{place}", f"{label}, {number}", str(entry[number]), size="1"
                    )
                    words += f"{box}<i>{unit}</i>"
        token = token_svg(pieces.cities[city].seat, initials(pieces)[city], 18)
        return f"<div>{token}{words}{button(f'remove:{place}', '×', name=f'Remove {label}')}</div>"

    def _entries(self, place: str) -> tuple[list[Any], int] | None:
        city, key, at, edition = place.split(":")
        entries = self._draft.sheets[int(city)].memory[key]
        return (entries, int(at)) if int(edition) == self._edition else None

    def _remove(self, _kind: str, place: str) -> None:
        if found := self._entries(place):
            del found[0][found[1]]
            self._edition += 1
            self._draft.changed()

    def _enter(self, name: str, text: str) -> None:
        kind, _, place = name.partition(":")
        if kind == "city":
            self._city = self._draft.names.index(text)
        elif kind == "add":
            key, _, at = text.partition(":")
            if key in self._offers:
                self._add(key, self._offers[key][int(at)])
        elif found := self._entries(place):
            entries, row = found
            entries[row] = text if kind == "text" else entries[row] | {kind: text}
        self._draft.changed()

    def _add(self, key: str, entry: Any) -> None:
        if key == "statuses":
            pieces = self._draft.pieces
            giving = self._cards.giving(statuses.UseTable(**entry))
            givers = statuses.likely_givers(pieces, pieces.cities[self._city], giving)
            rivals = [it for it in givers if it.seat != pieces.cities[self._city].seat]
            entry = entry | {"by": (rivals or givers)[0].name}
            if giving.lasting.keeps_target:
                entry["target"] = self._draft.names[self._city - 1]
            if statuses.counts_turns(giving):
                entry["turns"] = giving.lasting.span.turns
            if (modifier := giving.power and giving.power.modifier) and modifier.per is not None:
                entry["amount"] = modifier.amount
        self._draft.sheets[self._city].memory[key].append(entry)
        self._edition += 1


def _text(entry: Any) -> str:
    return entry if isinstance(entry, str) else statuses.entry_text(entry)
