"""docs/rules.md keeps up with the ruleset."""

import re
import tomllib
from pathlib import Path

from cityscape.rules import Ruleset

PAGE = (Path(__file__).parents[2] / "docs" / "rules.md").read_text(encoding="utf-8")
RULEBOOK = Ruleset.load()


def test_the_table_of_settings_has_each_setting_with_the_rulebooks_value():
    rows = re.findall(r"^\| `(\w+)` \| `(.+?)` \|", PAGE.partition("## Settings")[2], re.MULTILINE)
    listed = tomllib.loads("\n".join(f"{name} = {value}" for name, value in rows))
    assert listed == RULEBOOK.settings.model_dump(mode="json")


def test_each_face_and_each_city_has_a_row():
    assert [name for name in (*RULEBOOK.faces, *RULEBOOK.cities) if f"| {name} |" not in PAGE] == []


def test_each_rule_is_marked_with_its_standing():
    rules = re.findall(r"^- .*", PAGE, re.MULTILINE)
    assert rules
    assert [r for r in rules if not re.match(r"- \*(Printed|Reconstructed|Assumed)\.\* ", r)] == []
