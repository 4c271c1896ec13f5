"""One Chromium, one app and one Lab for the whole run.

``app`` and ``lab`` are pages showing a live dashboard. They are shared, so a test sets up what it
needs; ``fresh_app`` has a kernel of its own. Each fails its test on any JavaScript error or any
request that leaves this computer.
"""

import os
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright
from support.browser import Server, find_chromium, launch, open_dashboard, watched_page

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        # The shell builds no window around each page, which saves a sixth of the processor time.
        chromium = find_chromium(playwright, "chromium-headless-shell")
        if chromium is None:
            give_up = pytest.fail if os.environ.get("CI") else pytest.skip
            give_up(
                "No Chromium found. Put it on PATH, name it in CITYSCAPE_CHROMIUM, "
                "or run `playwright install chromium`."
            )
        with launch(playwright, chromium) as running:
            yield running


@pytest.fixture(scope="session")
def app_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("app"), "dashboard") as server:
        yield server


@pytest.fixture(scope="session")
def lab_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("lab"), "lab") as server:
        yield server


@contextmanager
def _opened(browser, server):
    with watched_page(browser) as (page, problems):
        open_dashboard(page, server.url)
        yield page, problems


def _checked(page, problems):
    yield page
    found = problems.copy()
    problems.clear()
    assert not found, "\n".join(found)


@pytest.fixture(scope="session")
def shared_app(browser, app_server):
    with _opened(browser, app_server) as watched:
        yield watched


@pytest.fixture(scope="session")
def shared_lab(browser, lab_server):
    with _opened(browser, lab_server) as watched:
        yield watched


@pytest.fixture
def app(shared_app):
    yield from _checked(*shared_app)


@pytest.fixture
def lab(shared_lab):
    yield from _checked(*shared_lab)


@pytest.fixture
def fresh_app(browser, app_server):
    with _opened(browser, app_server) as watched:
        yield from _checked(*watched)


@pytest.fixture(params=["app", "lab"])
def page(request):
    """Runs a test in the app and again in the Lab."""
    return request.getfixturevalue(request.param)
