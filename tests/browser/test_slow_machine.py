"""A page that stalls for longer than anywidget waits for a widget's script."""

from contextlib import contextmanager

from playwright.sync_api import expect
from support.browser import open_dashboard, open_tab, press, watched_page

STALLING = """{
  const address = URL.createObjectURL;
  URL.createObjectURL = (blob) => {
    if (blob.type === "text/javascript" && sessionStorage.stall) {
      delete sessionStorage.stall;
      for (const end = performance.now() + 2100; performance.now() < end; );
    }
    return address(blob);
  };
}"""
NO_EXTENSION = """(window._JUPYTERLAB ??= {}).cityscape_patience = {
  init() {}, get: async () => () => ({ __esModule: true, default: [] }) };"""


@contextmanager
def stalled(page):
    """The next widget to load its script keeps the page busy meanwhile."""
    page.evaluate("sessionStorage.stall = true")
    yield
    assert page.evaluate("sessionStorage.stall") is None


def expect_answers_after_a_slow_start(page, server):
    page.add_init_script(STALLING)
    with stalled(page):
        open_dashboard(page, server.url)
    open_tab(page, "Die")
    for side in (5, 6):
        page.locator(f'.cs-die [data-key="side:{side}"]').click()
        expect(page.locator(".cs-about")).to_contain_text(f"Side {side}")


def test_an_app_that_is_slow_to_open_still_answers(browser, app_server):
    with watched_page(browser) as (page, problems):
        page.goto(app_server.url.partition("?")[0] + "login")
        expect_answers_after_a_slow_start(page, app_server)
    assert not problems


def test_a_lab_that_is_slow_to_open_still_answers(lab, lab_server):
    expect_answers_after_a_slow_start(lab, lab_server)


def test_a_panel_that_is_slow_to_open_still_answers_without_our_extension(browser, app_server):
    with watched_page(browser) as (page, problems):
        page.route(
            "**/static/patience.js*",
            lambda route: route.fulfill(body=NO_EXTENSION, content_type="text/javascript"),
        )
        page.add_init_script(STALLING)
        open_dashboard(page, app_server.url)
        open_tab(page, "Playtest")
        expect(page.locator(".cs-score").first).to_be_visible()
        with stalled(page):
            press(page, "Story")
            expect(page.locator(".cs-story-chart h2")).to_have_count(4)
    assert not problems
