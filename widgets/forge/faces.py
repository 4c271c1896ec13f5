"""The face editor: card text, how it was understood, and the face as it would be printed."""

from collections.abc import Callable, Mapping, Sequence
from html import escape

from cityscape.die import roles, yields
from cityscape.die.nominal import varies
from cityscape.draw import palette
from cityscape.errors import CityscapeError
from cityscape.files.checking import check
from cityscape.names import either, fold
from cityscape.rules import Face, Ruleset, explain, parse_face
from cityscape.rules.printing.inks import face_colour
from cityscape.rules.printing.screen import face_svg, type_size
from cityscape.rules.schema import FaceEntry
from cityscape.rules.settings import USUAL
from cityscape.rules.wording import wording
from cityscape.widgets.forge.editor import CardEditor, Fields, one_line, refusal
from cityscape.widgets.forge.words import FOR_FACES
from cityscape.widgets.model import Workbench
from cityscape.widgets.toolkit.banner import Banner
from cityscape.widgets.toolkit.markup import button

_READABLE_POINTS = 5
_LONG_TEXT = 55
_EXAMPLE = {"name": "Mortar", "text": "Spend 1: deal 4 Damage at Range 2-4, ->"}


class FaceEditor(CardEditor):
    kind, table = "face", "faces"
    vocabulary = FOR_FACES
    # In the dashboard, this asks the Balance tab what the face of that name is worth.
    weigh: Callable[[str], object] | None = None

    def __init__(self, bench: Workbench, banner: Banner, *, alone: bool = False) -> None:
        super().__init__(bench, banner, _EXAMPLE["name"], _EXAMPLE, alone)

    def cards(self, rules: Ruleset) -> Mapping[str, Face]:
        return rules.faces

    def named(self, name: str) -> str:
        return self.bench.rules.face(name).name

    def fields(self, rules: Ruleset, name: str | None) -> Fields:
        fields = {"name": name or "", "text": one_line(wording(rules.face(name))) if name else ""}
        own = rules._draft.supplies.get(name or "")
        return fields if own is None else fields | {"supply": str(own)}

    def entry(self, name: str) -> tuple[str, str]:
        face = self.bench.rules.face(name)
        return face_colour(face), wording(face)

    def read(self, field: str) -> list[Face]:
        return [self._face(field)]

    def _face(self, field: str = "text") -> Face:
        name = self.typed["name"]
        terrain = self.bench.rules._terrain_names
        return parse_face(name if fold(name) else "Unnamed", self.typed[field], terrain)

    def _supply(self) -> int | str | None:
        return check(FaceEntry, {"supply": self.typed.get("supply", "").strip() or USUAL}).supply

    def with_card(self, rules: Ruleset, name: str) -> Ruleset:
        return rules.with_face(name, self._face().wording, supply=self._supply())

    def renamed(self, rules: Ruleset, name: str) -> Ruleset:
        return rules.rename_face(self.opened, name)

    def without_card(self) -> Ruleset:
        return self.bench.rules.without_face(self.opened)

    def text(self, name: str) -> str:
        return wording(self.bench.rules.face(name))

    def with_text(self, name: str, text: str) -> Ruleset:
        return self.bench.rules.with_face(name, text)

    def portrait(self, name: str) -> tuple[str, Sequence[str]]:
        face = self.bench.rules.face(name)
        return face_svg(face), explain(face)

    def act(self, kind: str, detail: str) -> None:
        if kind != "worth":
            super().act(kind, detail)
        elif self.weigh is not None:
            name = self.name
            super().act("keep", "")
            self.weigh(name)

    def _worth_button(self, understood: bool) -> str:
        ready = understood and bool(fold(self.typed["name"])) and not self.clash()
        tip = "Keep it, and have bots find what it is worth in wins and what would be fair"
        return button("worth", "Its worth", tip=tip, enabled=ready) * (self.weigh is not None)

    def write(self) -> str:
        drawn = ""
        if not self.typed["text"].strip():
            reading = (
                '<p class="cs-note">Type the card’s text as you would say it, such as '
                "“spend 1: 4 damage at range 2-4, arrow”, or click a phrase below.</p>"
            )
        else:
            try:
                face = self._face()
                self._supply()
                reading, drawn = _too_long(face) + self._understood(face), face_svg(face)
            except CityscapeError as error:
                reading = refusal(error, "text")
        if clash := self.clash():
            reading = f'<p class="cs-caution">{escape(clash)}</p>{reading}'
        hint = "Spend 1: Range 2-4, 4 Damage, ->"
        long = ["long"] * (len(self.typed["text"]) > _LONG_TEXT)
        rules, copies = self.bench.rules, ""
        if self.opened not in rules._draft.owners():
            usual = f"{rules.settings.face_supply}, as usual"
            copies = f"<b>Supply</b>{self.line('supply', 'Copies in the pile', usual)}"
        return (
            f'<div class="cs-line"><b>Name</b>{self.line("name", "Face name", "Name the face")}'
            f"{self.buttons(bool(drawn), self._worth_button(bool(drawn)))}</div>"
            '<div class="cs-line cs-card-text"><b>Text</b>'
            f"{self.line('text', 'Card text', hint, 'card-text', *long)}{copies}</div>"
            f'<div class="cs-outcome"><div class="cs-reading" role="status">{reading}</div>'
            f'<div class="cs-drawn">{drawn}</div></div>'
        )

    def _understood(self, face: Face) -> str:
        sentences = "".join(f"<li>{escape(sentence)}</li>" for sentence in explain(face))
        tags = "".join(
            f'<i class="cs-role" style="--role: {palette.ROLES[role]}">{role}</i>'
            for role in roles(face)
        )
        given = " · ".join(f"{kind} <b>{n}</b>" for kind, n in yields(face).items() if n)
        given += ", on the odds' assumptions" * (bool(given) and varies(face))
        rules = self.bench.rules
        owners = [
            city.name
            for city in rules.cities.values()
            if any(fold(own.name) == fold(face.name) for own in city.unique_faces)
        ]
        own = self._supply()
        whose = f"Common, {rules.settings.face_supply if own == USUAL else own} in the pile"
        return (
            f'<p><span class="cs-note">Understood as</span> {self.notation_offer("text")}</p>'
            f'<ul>{sentences}</ul><p class="cs-yields">{tags}'
            f"<span>{f'Yields {given}' if given else 'Yields nothing that the odds count'}</span>"
            '<span class="cs-note">'
            f"{escape('Unique to ' + either(owners, 'and')) if owners else whose}</span></p>"
        )


def _too_long(face: Face) -> str:
    points = type_size(face)
    words = f"This fits a face only in {points:.1f}-point type, which is hard to read. Shorten it."
    return f'<p class="cs-caution">{words}</p>' * (points < _READABLE_POINTS)
