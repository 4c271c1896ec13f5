"""pyproject.toml names all that the package needs, whatever its dependencies happen to bring."""

import ast
import sys
import tomllib
from importlib.metadata import packages_distributions

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from support.manual import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
NEEDED = [Requirement(line) for line in PROJECT["dependencies"]]
OPTIONAL = {"distributed"}  # The dask extra.


def imported():
    for file in (it for top in ("cityscape", "widgets") for it in (ROOT / top).rglob("*.py")):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield node.module.partition(".")[0]


def test_every_library_that_the_source_imports_is_declared():
    declared, homes = {canonicalize_name(it.name) for it in NEEDED}, packages_distributions()
    libraries = set(imported()) - sys.stdlib_module_names - OPTIONAL - {"cityscape"}
    assert "numpy" in libraries
    assert not {it for it in libraries if declared.isdisjoint(map(canonicalize_name, homes[it]))}


def test_every_dependency_has_a_floor_and_a_tested_version_within_its_bounds():
    lines = (ROOT / "constraints.txt").read_text(encoding="utf-8").splitlines()
    pins = (line.split("==") for line in lines if not line.startswith("#"))
    tested = {canonicalize_name(name): version for name, version in pins}
    for needed in NEEDED:
        assert ">=" in str(needed.specifier), needed
        assert tested[canonicalize_name(needed.name)] in needed.specifier, needed


def test_the_libraries_whose_scripts_the_dashboard_leans_on_have_a_ceiling():
    capped = {it.name for it in NEEDED if "<" in str(it.specifier)}
    assert capped >= {"anywidget", "bqplot", "ipywidgets", "jupyterlab", "voila"}
