"""Installs the project as a user would, in a new environment outside the checkout, and tries it.

Run with the checkout's Python: python .ci/install.py {wheel,sdist,git} [--no-compiler] [--lowest]
"""

import argparse
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import tomllib
import venv
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from playwright.sync_api import Page, expect, sync_playwright

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "tests"))

from support.browser import Server, find_chromium, launch, open_dashboard, watched_page  # noqa: E402

from cityscape.cli import build_parser  # noqa: E402

PACKAGED = ("cityscape", "widgets", "data", "notebooks")
GAMES = ["-m", "cityscape", "simulate", "--seed", "5", "--json"]
# With no compiler the expert is slow, so it plays few games, and only rules that it ships with.
GAMES_BY_BOT = {"heuristic": 40, "expert": 6}
EDIT = '{"cells": [], "metadata": {"mine": true}, "nbformat": 4, "nbformat_minor": 5}'
# Every command but the two servers. Those in one string run in order, in a folder of their own.
COMMANDS = [
    """new "Is Aeres too strong?" --folder book
    check book --games 10
    export tour --run --out pages""",
    """study what-if develop_cost=4 --bots heuristic --games 20 --folder games --csv a.xlsx --jobs 2
    study what-if develop_cost=4 --bots heuristic --games 30 --jobs 2 --folder games
    study playtests --bots heuristic --games 10""",
    """faces cards.xlsx
    rules playtest-6 --faces cards.xlsx --toml
    print --only Aeres Highrise""",
    "why develop_cost --bots heuristic --games 10",
    "why",
    "tune --goal Length=3..20 --bots heuristic --games 20",
    "simulate --game city-battle --games 10",
    "odds Sangfroid --reroll --within 3 --at-least 6",
    "odds Sangfroid --against Aeres --kill [2][1] --within 2",
    "arrange Omni Pave Raze Support Secondaries Barriers",
    "optimize Sangfroid --upgrades 2",
    "maps --deals 20",
    "replay playtest-8-charge --log",
    "log",
]


def run(*command: object, cwd: Path) -> str:
    done = subprocess.run([*map(str, command)], cwd=cwd, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def sources() -> list[str]:
    """The files of the packages, without what building or running them leaves behind."""
    found = (it.relative_to(ROOT) for top in PACKAGED for it in (ROOT / top).rglob("*.*"))
    return [
        it.as_posix()
        for it in found
        if (ROOT / it).is_file()
        and it.suffix not in (".pyc", ".so", ".pyd")
        and it.name != "_built_from.txt"
        and not any(part.startswith((".", "cityscape-")) for part in it.parts)
    ]


def requirement(route: str, scratch: Path) -> str:
    """What to give pip. A build starts from a copy, so that no old build product helps it."""
    if route == "git":
        return f"git+{ROOT.as_uri()}"
    for name in (*sources(), "pyproject.toml", "setup.py", "README.md"):
        (scratch / "source" / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, scratch / "source" / name)
    run(sys.executable, "-m", "build", f"--{route}", "--outdir", "dist", "source", cwd=scratch)
    return str(next((scratch / "dist").iterdir()))


def floors() -> list[str]:
    """Each dependency at the very version that pyproject.toml names as its lowest."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return [re.sub(r">=([^,]+).*", r"==\1", it) for it in project["dependencies"]]


def install(python: Path, wanted: str, lowest: bool, home: Path) -> None:
    pins = ROOT / "constraints.txt"
    if lowest:
        (pins := home.parent / "floors.txt").write_text("\n".join(floors()), encoding="utf-8")
    # uv fetches the dependencies in a fraction of pip's time. pip installs the project itself.
    uv = [sys.executable, "-m", "uv", "pip", "install", "--python", python, "--compile-bytecode"]
    run(*uv, "-c", pins, "-r", ROOT / "pyproject.toml", cwd=home)
    run(python, "-m", "pip", "install", "-c", pins, wanted, cwd=home)


def check_files(python: Path, home: Path) -> None:
    found = run(python, "-c", "import cityscape; print(cityscape.__path__[0])", cwd=home)
    package = Path(found.strip())
    shipped = (it.removeprefix("cityscape/") for it in sources())
    missing = [name for name in shipped if not (package / name).exists()]
    assert not missing, f"The install lacks {missing}"


def check_games(python: Path, home: Path, compiler: bool) -> None:
    for bot, games in GAMES_BY_BOT.items():
        words = [*GAMES, "--bots", bot, "--games", games]
        theirs, ours = (json.loads(run(it, *words, cwd=home)) for it in (python, sys.executable))
        assert theirs.pop("compiled") == compiler
        ours.pop("compiled")
        assert theirs == ours, f"The games of {bot} differ: {theirs} and {ours}"


def check_commands(python: Path, home: Path) -> None:
    scripts = [[shlex.split(line) for line in script.splitlines()] for script in COMMANDS]
    tried = {words[0] for script in scripts for words in script} | {"lab", "dashboard"}
    offered = set(re.findall(r"^    (\w+)", build_parser().format_help(), re.M))
    assert tried == offered, f"COMMANDS is out of step over {tried ^ offered}"

    def follow(script: list[list[str]]) -> None:
        folder = Path(tempfile.mkdtemp(dir=home))
        for words in script:
            run(python.with_name("cityscape"), *words, cwd=folder)

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(follow, scripts))
    (index,) = home.glob("*/pages/index.html")
    assert "this notebook failed" not in index.read_text(encoding="utf-8"), "The tour failed"


def check_kernel_answers(page: Page, url: str) -> None:
    open_dashboard(page, url)
    page.locator('.cs-die [data-key="side:6"]').click()
    expect(page.locator(".cs-about")).to_contain_text("Side 6", timeout=60_000)


def check_servers(python: Path, home: Path) -> None:
    notebooks = home / "cityscape-notebooks"
    notebooks.mkdir()
    (notebooks / "tour.ipynb").write_text(EDIT, encoding="utf-8")
    with (
        Server(home, "lab", python=python) as server,
        # In a folder of its own, so that it finds nothing that the Lab has set up.
        Server(tempfile.mkdtemp(dir=home), "dashboard", python=python) as app,
        sync_playwright() as playwright,
        launch(playwright, find_chromium(playwright)) as browser,
        watched_page(browser) as (page, problems),
    ):
        check_kernel_answers(page, app.url)
        check_kernel_answers(page, server.url)
        for tab in page.locator(".cs-tabs > .lm-TabBar [role=tab]").all():
            tab.click()
            expect(page.locator(".cs-page:visible > *").first).to_be_visible(timeout=60_000)
        expect(page.locator(".cs-banner [role=alert]")).to_have_count(0)
        page_url = server.url.replace("lab/tree/dashboard", "nbconvert/cityscape/arrow-chains")
        assert 'content="Cityscape workbench"' in page.request.get(page_url).text()
        assert not problems, problems
    assert (notebooks / "tour.ipynb").read_text(encoding="utf-8") == EDIT
    copied, shipped = (
        {it.name for it in at.glob("*.ipynb")} for at in (notebooks, ROOT / "notebooks")
    )
    assert copied == shipped


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("route", choices=("wheel", "sdist", "git"))
    parser.add_argument("--no-compiler", action="store_true")
    parser.add_argument("--lowest", action="store_true", help="of the versions that are allowed")
    options = parser.parse_args()
    if options.no_compiler:
        os.environ["CC"] = "no-such-compiler"
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        os.environ["CITYSCAPE_CACHE"] = str(scratch / "cache")
        (home := scratch / "a designer's folder").mkdir()
        venv.create(scratch / "env", with_pip=True)
        python = scratch / "env" / ("Scripts" if os.name == "nt" else "bin") / "python"
        install(python, requirement(options.route, scratch), options.lowest, home)
        check_files(python, home)
        check_games(python, home, not options.no_compiler)
        check_commands(python, home)
        check_servers(python, home)
    how = " with no compiler" * options.no_compiler + " on the lowest versions" * options.lowest
    print(f"The install from {options.route} works{how}.")


if __name__ == "__main__":
    main()
