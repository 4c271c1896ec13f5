"""A setting is declared once. Run as a program, this declares one more and sees what follows."""

import importlib.machinery
import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[2]
LAST = "    round_limit: int"
NEW = """\
    sudden_death: Literal["never"] | Cost = setting(
        COMBAT, "The round of sudden death.", formerly="never", tries=(10, 20),
        needs={"seats": 3}, term="Sudden death", reminder={"never": "", ANY: "From round {}."},
    )
"""


def test_the_rulebooks_file_gives_every_setting():
    from cityscape.rules.settings import SETTINGS

    text = (ROOT / "data" / "rulesets" / "rulebook.toml").read_text(encoding="utf-8")
    assert tomllib.loads(text)["settings"].keys() == SETTINGS.keys()


def test_all_else_follows_a_new_declaration_and_older_files_still_open():
    done = subprocess.run([sys.executable, __file__], capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout) == (0, "followed\n"), done.stderr


def declare():
    get_code = importlib.machinery.SourceFileLoader.get_code

    def with_one_more(loader, name):
        if name != "cityscape.rules.settings":
            return get_code(loader, name)
        return compile(loader.get_source(name).replace(LAST, NEW + LAST), loader.path, "exec")

    importlib.machinery.SourceFileLoader.get_code = with_one_more


def follow():
    from support.variants import READINGS

    from cityscape import Playtest, Ruleset
    from cityscape.balance.why.neighbours import neighbours, stage
    from cityscape.rules.printing.reminders import terms_card
    from cityscape.rules.reasons import SETTING, Subject
    from cityscape.widgets import Workbench
    from cityscape.widgets.forge.settings import SettingsEditor
    from cityscape.widgets.toolkit.banner import Banner

    saved = Playtest.load(ROOT / "tests" / "playtest" / "samples" / "format-1-saved.toml")
    assert saved.rules.settings.sudden_death == "never"
    assert READINGS["sudden_death"] == ["never", 10, 20]

    bench = Workbench()
    form = SettingsEditor(bench, Banner()).view
    assert "The round of sudden death." in form.markup.split("Combat")[1].split("The end")[0]
    form.fill("sudden_death", "12")
    rules, subject = bench.rules, Subject(SETTING, "sudden_death")
    assert "sudden_death = 12" in rules.to_toml()
    assert "From round 12." in repr(terms_card(rules.settings))
    assert "Sudden" not in repr(terms_card(Ruleset.load().settings))
    assert [it.value for it in neighbours(rules, subject, None)] == ["10", "20"]
    assert stage(rules, subject) == {"seats": 3}
    print("followed")


if __name__ == "__main__":
    sys.path.append(str(ROOT / "tests"))
    declare()
    follow()
