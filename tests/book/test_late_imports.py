import subprocess
import sys

LISTING = """
import pathlib, sys
from cityscape import Book, Decisions
from cityscape.cli.lab import copy_notebooks
copy_notebooks(pathlib.Path.cwd())
assert not Decisions(".")
assert "jsonschema" not in sys.modules
"""


def test_a_folder_with_no_decision_is_listed_without_the_slow_imports_of_jupyter(tmp_path):
    subprocess.run([sys.executable, "-c", LISTING], cwd=tmp_path, check=True)
