"""Every setting and switch, each with the control that its type calls for."""

from collections.abc import Iterator
from html import escape

from cityscape.rules import Ruleset, Settings
from cityscape.widgets.banner import Banner
from cityscape.widgets.form import Form
from cityscape.widgets.markup import field, menu
from cityscape.widgets.model import Workbench
from cityscape.widgets.typed import as_typed, read_setting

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
    """An entry takes effect on Enter or on leaving its field. A refused one is put back."""

    def __init__(self, bench: Workbench, banner: Banner) -> None:
        self._bench = bench
        self._schemas = Settings.model_json_schema()["properties"]
        self.view = Form(banner, "cs-card cs-settings", self._write, enter=self._enter)
        bench.observe(banner.guard(self.view.draw), "rules")
        self.view.draw()

    def _enter(self, name: str, text: str) -> None:
        value = read_setting(text, self._schemas[name])
        self._bench.use_rules(self._bench.rules.change(**{name: value}))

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
            )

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
