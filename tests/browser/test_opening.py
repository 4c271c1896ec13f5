"""The dashboard comes up alive on a page that stalls, and from whatever its notebook has saved."""

import re
from contextlib import contextmanager

from playwright.sync_api import expect
from support.browser import open_dashboard, open_tab, watched_page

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


@contextmanager
def stalled(page):
    """The next widget to load its script keeps the page busy meanwhile."""
    page.evaluate("sessionStorage.stall = true")
    yield
    assert page.evaluate("sessionStorage.stall") is None


def choose_side(page, side):
    open_tab(page, "Die")
    page.locator(f'.cs-die [data-key="side:{side}"]').click()
    expect(page.locator(".cs-about")).to_contain_text(f"Side {side}")


def save_notebook(lab):
    """Returns the request that saved it."""
    with lab.expect_response(
        lambda reply: reply.request.method == "PUT" and "/api/contents/" in reply.url
    ) as saved:
        lab.get_by_role("button", name="Save and create checkpoint").click()
    return saved.value.request


def test_an_app_that_is_slow_to_open_still_answers(browser, app_server):
    with watched_page(browser) as (page, problems):
        page.add_init_script(STALLING)
        page.goto(app_server.url.partition("?")[0] + "login")
        with stalled(page):
            open_dashboard(page, app_server.url)
        choose_side(page, 5)
    assert not problems


def test_a_lab_that_is_slow_to_reload_keeps_its_dashboard(lab, lab_server):
    choose_side(lab, 5)
    save_notebook(lab)
    lab.add_init_script(STALLING)
    with stalled(lab):
        open_dashboard(lab, lab_server.url)
    expect(lab.locator(".cs-about")).to_contain_text("Side 5")
    choose_side(lab, 6)


def test_a_reload_replaces_the_saved_dashboard_of_an_earlier_evening(lab, shared_lab, lab_server):
    request = save_notebook(lab)
    stored = lab.request.get(request.url, headers=request.headers).text()
    earlier, found = re.subn(r'"model_id": "\w+"', '"model_id": "gone"', stored)
    assert found == 1
    assert lab.request.put(request.url, headers=request.headers, data=earlier).ok
    open_dashboard(lab, lab_server.url)
    choose_side(lab, 5)
    save_notebook(lab)
    # ipywidgets looks for the old widget for two seconds, and then says so on the console.
    lab.wait_for_timeout(2200)
    _, problems = shared_lab
    problems[:] = [problem for problem in problems if "widget model not found" not in problem]


def test_a_panel_that_is_slow_to_open_still_answers(browser, app_server):
    with watched_page(browser) as (page, problems):
        page.add_init_script(STALLING)
        open_dashboard(page, app_server.url)
        open_tab(page, "Playtest")
        expect(page.locator(".cs-score").first).to_be_visible()
        with stalled(page):
            open_tab(page, "Story")
            expect(page.locator(".cs-story-chart h2")).to_have_count(4)
    assert not problems
