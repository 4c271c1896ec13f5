"""The guard that keeps an old extension from beating an edited source.

It runs on a copy of the package, in which an empty file stands for the extension.
"""

import runpy
import shutil
import subprocess
import sys
from importlib.machinery import EXTENSION_SUFFIXES

import pytest

from cityscape import _compiled

PROBE = "import cityscape; print(cityscape.engine_status()); import cityscape.play.loop"


@pytest.fixture
def package(tmp_path, monkeypatch):
    monkeypatch.delenv("CITYSCAPE_PLAIN", raising=False)
    copy = tmp_path / "cityscape"
    built = shutil.ignore_patterns("__pycache__", *(f"*{end}" for end in EXTENSION_SUFFIXES))
    shutil.copytree(_compiled.PACKAGE, copy, ignore=built)
    (copy / "play" / f"loop{EXTENSION_SUFFIXES[0]}").touch()
    digest = runpy.run_path(str(copy / "_compiled.py"))["digest"]()
    (copy / _compiled.STAMP).write_text(digest, encoding="ascii")
    return copy


def probe(package):
    """The engine's status, and whether Python went for the stand-in extension."""
    done = subprocess.run(
        [sys.executable, "-c", PROBE], cwd=package.parent, capture_output=True, text=True
    )
    assert done.returncode == 0 or "ImportError" in done.stderr, done.stderr
    return done.stdout.strip(), done.returncode != 0


def edit(path):
    path.write_text(path.read_text(encoding="utf-8") + "\n# edited\n", encoding="utf-8")


def test_a_current_build_is_used_even_after_an_edit_to_a_plain_file(package):
    edit(package / "engine" / "wording.py")
    assert probe(package) == ("compiled engine", True)


@pytest.mark.parametrize("source", ["engine/turn.py", "play/luck.py", "effects/push.py"])
def test_an_edited_source_beats_the_build(package, source):
    edit(package / source)
    status, used = probe(package)
    assert ("its source has changed" in status, used) == (True, False)


def test_an_unfinished_build_is_not_used(package):
    (package / _compiled.STAMP).unlink()
    status, used = probe(package)
    assert ("C compiler" in status, used) == (True, False)


def test_the_plain_engine_can_be_asked_for(package, monkeypatch):
    monkeypatch.setenv("CITYSCAPE_PLAIN", "1")
    assert probe(package) == ("plain Python engine (CITYSCAPE_PLAIN is set)", False)
