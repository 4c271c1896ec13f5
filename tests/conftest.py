import os
import uuid

import pytest

from cityscape.cardtext import words
from cityscape.effects.custom_code import DEFINED

# The browser tests' fixtures that take long to start, by the name of the tests that share them.
SHARED = {"lab": {"lab", "lab_server"}, "app": {"app", "app_server"}}


@pytest.fixture(autouse=True, scope="session")
def _work_folder(tmp_path_factory):
    """A dashboard saves as it goes, and must not do so among the real work of whoever runs this."""
    folder = tmp_path_factory.mktemp("work")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CITYSCAPE_FOLDER", str(folder))
        patch.setenv("CITYSCAPE_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield folder


@pytest.fixture(autouse=True)
def _own_folder(monkeypatch, _work_folder):
    monkeypatch.setenv("CITYSCAPE_FOLDER", str(_work_folder / uuid.uuid4().hex))


@pytest.fixture(autouse=True)
def _no_clause_stays_defined():
    yield
    DEFINED.clear()
    words.OWN_WORDINGS.clear()


def pytest_configure():
    """The notebooks must find their stored results current, and not play for minutes instead."""
    os.environ["CITYSCAPE_BOOK"] = '{"play": "none"}'


def group_of(item):
    """One worker runs all the tests of the shared Lab, of the shared app, or else of a file."""
    used = set()
    if item.path.parent.name == "browser":
        # A test that runs in both has the fixture's name as a parameter.
        given = item.callspec.params if hasattr(item, "callspec") else {}
        used = {*item.fixturenames, given.get("page"), given.get("server")}
    file = item.nodeid.partition("::")[0]
    return next((name for name, fixtures in SHARED.items() if used & fixtures), file)


def pytest_collection_modifyitems(items):
    """Browser tests go last: Playwright leaves an event loop running, which others would see.

    The two long groups lead them, so that the short ones can keep every worker busy to the end.
    """
    groups = {item: group_of(item) for item in items}
    for item, group in groups.items():
        item.add_marker(pytest.mark.xdist_group(group))
    places = {name: at - len(SHARED) for at, name in enumerate(SHARED)}
    items.sort(key=lambda item: (item.path.parent.name == "browser", places.get(groups[item], 0)))
