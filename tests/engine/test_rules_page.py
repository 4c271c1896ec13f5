"""docs/rules.md keeps up with the ruleset.

To write its table of settings again, run ``python tests/engine/test_rules_page.py``.
"""

import re
from pathlib import Path

from cityscape.files.toml import value_text
from cityscape.names import either
from cityscape.rules import Ruleset
from cityscape.rules.settings import SETTINGS

FILE = Path(__file__).parents[2] / "docs" / "rules.md"
PAGE = FILE.read_text(encoding="utf-8")
RULEBOOK = Ruleset.load()


def allowed(schema):
    if "anyOf" in schema:
        return " or ".join(map(allowed, schema["anyOf"]))
    if "const" in schema or "enum" in schema:
        return either(f"`{value_text(it)}`" for it in schema.get("enum") or [schema["const"]])
    if "items" in schema:
        most = f", up to {schema['maxItems']} long" if "maxItems" in schema else ""
        return f"A list of {allowed(schema['items'])}{most}"
    if "minimum" in schema:
        return f"{schema['minimum']} to {schema['maximum']:,}"
    return {"boolean": "`true` or `false`", "string": "A layout's name"}[schema["type"]]


def page_with_the_declared_settings():
    rows = "".join(
        f"| `{name}` | `{value_text(value)}` | {allowed(it.schema)} | {it.meaning} |\n"
        for (name, value), it in zip(RULEBOOK.settings, SETTINGS.values(), strict=True)
    )
    before, after = re.split(r"\| Setting \|.*\n(?:\|.*\n)+", PAGE)
    return f"{before}| Setting | Rulebook | Values | Meaning |\n|---|---|---|---|\n{rows}{after}"


def test_the_table_of_settings_is_as_they_are_declared():
    assert PAGE.splitlines() == page_with_the_declared_settings().splitlines()


def test_each_face_and_each_city_has_a_row():
    assert [name for name in (*RULEBOOK.faces, *RULEBOOK.cities) if f"| {name} |" not in PAGE] == []


def test_each_rule_is_marked_with_its_standing():
    rules = re.findall(r"^- .*", PAGE, re.MULTILINE)
    assert rules
    assert [r for r in rules if not re.match(r"- \*(Printed|Reconstructed|Assumed)\.\* ", r)] == []


if __name__ == "__main__":
    FILE.write_text(page_with_the_declared_settings(), encoding="utf-8")
