"""Every setting and switch, each with the control that its type calls for."""

from collections.abc import Callable, Iterator
from html import escape

from cityscape.errors import CityscapeError
from cityscape.names import quote
from cityscape.rules import Ruleset, Settings
from cityscape.widgets.model import Workbench
from cityscape.widgets.toolkit.banner import Banner
from cityscape.widgets.toolkit.form import Form
from cityscape.widgets.toolkit.markup import button, field, menu
from cityscape.widgets.typed import as_typed, read_setting
from cityscape.widgets.unkept import Entry

# Each group starts at a setting and runs to the next, so that a new setting is never left out.
_GROUPS = {
    "seats": "Set-up",
    "phases": "The turn",
    "develop_cost": "Develop and Upgrade",
    "dice_cap": "The Generator",
    "range_penalty": "Combat",
    "empty_pile": "The end",
}


class SettingsEditor:
    """An entry takes effect on Enter or on leaving its field.

    A refused one is put back, and its refusal stays beside it until it is mended or discarded.
    """

    def __init__(self, bench: Workbench, banner: Banner) -> None:
        self._bench = bench
        # Brings the editor into view.
        self.reveal: Callable[[], object] = lambda: None
        self._schemas = Settings.model_json_schema()["properties"]
        self._refused: dict[str, str] = {}
        self.view = Form(banner, "cs-card cs-settings", self._write, self._discard, self._enter)
        bench.observe(banner.guard(self._follow), "rules")
        bench.unkept.sources.append(self._unkept)
        self.view.draw()

    def _enter(self, name: str, text: str) -> None:
        try:
            rules = self._bench.rules.change(**{name: read_setting(text, self._schemas[name])})
        except CityscapeError as error:
            self._refused[name] = f"{quote(text)} was refused for {name}. {error}"
            raise
        self._discard("", name)
        self._bench.use_rules(rules)

    def _discard(self, _kind: str, name: str) -> None:
        self._refused.pop(name, None)

    def _unkept(self) -> list[Entry]:
        return [Entry(f"In the Forge, {words}", self.reveal) for words in self._refused.values()]

    def _follow(self, change: dict[str, Ruleset]) -> None:
        old, new = dict(change["old"].settings), dict(change["new"].settings)
        self._refused = {name: it for name, it in self._refused.items() if old[name] == new[name]}
        self.view.draw()

    def _write(self) -> str:
        return f"<section>{''.join(self._rows())}</section>"

    def _rows(self) -> Iterator[str]:
        printed = Ruleset.load().settings
        for name, value in self._bench.rules.settings:
            if name in _GROUPS:
                yield f"</section><section><h2>{_GROUPS[name]}</h2>"
            usual = getattr(printed, name)
            yield (
                f'<label class="cs-setting{" cs-changed" * (value != usual)}"'
                f' title="The rulebook has {escape(as_typed(usual))}"><b>{name}</b>'
                f"{self._control(name, as_typed(value))}"
                f'<span class="cs-note">{escape(self._schemas[name]["description"])}</span></label>'
                # Always there, so that no field changes its place and loses the cursor.
                f"<div>{self._refusal(name)}</div>"
            )

    def _refusal(self, name: str) -> str:
        if name not in self._refused:
            return ""
        discard = button(f"discard:{name}", "Discard", name=f"Discard the entry for {name}")
        return f'<p class="cs-refused">{escape(self._refused[name])} {discard}</p>'

    def _control(self, name: str, value: str) -> str:
        schema = self._schemas[name]
        if name.endswith("layout"):
            return menu(name, name, value, self._bench.rules.layouts)
        if "enum" in schema:
            return menu(name, name, value, schema["enum"])
        if schema.get("type") == "boolean":
            return field(name, name, value, type="checkbox")
        if schema.get("type") == "integer":
            limits = {"min": str(schema["minimum"]), "max": str(schema["maximum"])}
            return field(name, name, value, type="number", **limits)
        if "anyOf" in schema:
            word = next((way["const"] for way in schema["anyOf"] if "const" in way), "")
            hint = f"A number, or {word}"
            return field(name, name, value, title=hint, placeholder=word, size="5")
        return field(name, name, value, title="A list, split by commas")
