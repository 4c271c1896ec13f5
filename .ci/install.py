"""Installs the project as a user would, in a new environment outside the checkout, and tries it.

Run with the checkout's Python: python .ci/install.py {wheel,sdist,git} [--no-compiler]
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "tests"))

from support.browser import (  # noqa: E402
    Server,
    find_chromium,
    launch,
    open_dashboard,
    watched_page,
)

PACKAGED = ("cityscape", "widgets", "data", "notebooks")
GAMES = ["-m", "cityscape", "simulate", "--games", "40", "--seed", "5", "--json"]
EDIT = '{"cells": [], "metadata": {"mine": true}, "nbformat": 4, "nbformat_minor": 5}'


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


def check_files(python: Path, home: Path) -> None:
    found = run(python, "-c", "import cityscape; print(cityscape.__path__[0])", cwd=home)
    package = Path(found.strip())
    shipped = (it.removeprefix("cityscape/") for it in sources())
    missing = [name for name in shipped if not (package / name).exists()]
    assert not missing, f"The install lacks {missing}"


def check_games(python: Path, home: Path, compiler: bool) -> None:
    theirs, ours = (json.loads(run(it, *GAMES, cwd=home)) for it in (python, sys.executable))
    assert theirs.pop("compiled") == compiler
    ours.pop("compiled")
    assert theirs == ours, f"The games differ: {theirs} and {ours}"


def check_lab(python: Path, home: Path) -> None:
    notebooks = home / "cityscape-notebooks"
    notebooks.mkdir()
    (notebooks / "tour.ipynb").write_text(EDIT, encoding="utf-8")
    with (
        Server(home, "lab", python=python) as server,
        sync_playwright() as playwright,
        launch(playwright, find_chromium(playwright)) as browser,
        watched_page(browser) as (page, problems),
    ):
        open_dashboard(page, server.url)
        for tab in page.locator(".cs-tabs > .lm-TabBar [role=tab]").all():
            tab.click()
            expect(page.locator(".cs-page:visible > *")).to_be_visible(timeout=60_000)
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
    options = parser.parse_args()
    if options.no_compiler:
        os.environ["CC"] = "no-such-compiler"
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        (home := scratch / "a designer's folder").mkdir()
        venv.create(scratch / "env", with_pip=True)
        python = scratch / "env" / ("Scripts" if os.name == "nt" else "bin") / "python"
        wanted = requirement(options.route, scratch)
        run(python, "-m", "pip", "install", "-c", ROOT / "constraints.txt", wanted, cwd=home)
        check_files(python, home)
        check_games(python, home, not options.no_compiler)
        check_lab(python, home)
    print(f"The install from {options.route} works{' with no compiler' * options.no_compiler}.")


if __name__ == "__main__":
    main()
