"""Runs ruff on all code, then strict mypy and the import contracts on the source.

The last two cannot follow the mapping of widgets/ into cityscape.widgets, and would pass without
reading it. So they run on a copy laid out as it is installed, and must find a planted error there.
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CONFIG = str(ROOT / "pyproject.toml")
MYPY = ["-m", "mypy", "--config-file", CONFIG, "--cache-dir", str(ROOT / ".mypy_cache" / "lint")]
LINT_IMPORTS = ["-c", "from importlinter.cli import lint_imports_command as run; run()"]


def run(folder: Path, *arguments: str, quiet: bool = False) -> bool:
    done = subprocess.run([sys.executable, *arguments], cwd=folder, capture_output=quiet)
    return done.returncode == 0


def lay_out(tree: Path) -> None:
    junk = shutil.ignore_patterns("__pycache__", "*.so", "*.pyd", "*.ipynb", ".*")
    shutil.copytree(ROOT / "cityscape", tree / "cityscape", ignore=junk)
    for mapped in ("widgets", "data", "notebooks"):
        shutil.copytree(ROOT / mapped, tree / "cityscape" / mapped, ignore=junk)


def check_source(tree: Path, quiet: bool = False) -> list[bool]:
    return [
        run(tree, *MYPY, "cityscape", quiet=quiet),
        run(tree, *LINT_IMPORTS, CONFIG, "--no-cache", "--no-logo", quiet=quiet),
    ]


def main() -> int:
    passed = [
        run(ROOT, "-m", "ruff", "check", "."),
        run(ROOT, "-m", "ruff", "format", "--check", "."),
    ]
    with tempfile.TemporaryDirectory() as folder:
        tree = Path(folder)
        lay_out(tree)
        passed += check_source(tree)
        planted = tree / "cityscape" / "widgets" / "planted.py"
        planted.write_text("import cityscape.cli\n\nwrong: int = 'text'\n", encoding="utf-8")
        if any(check_source(tree, quiet=True)):
            print("An error planted in widgets/ went unnoticed.", file=sys.stderr)
            return 1
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
