"""Clicks that come faster than the kernel answers."""

import random

import pytest
from playwright.sync_api import expect
from support.bars import expect_bars
from support.browser import PATIENCE_S, open_tab, press

from cityscape import Ruleset
from cityscape.widgets import Workbench
from cityscape.widgets.toolkit.markup import rounded

BURST = """keys => keys.forEach(key => document.querySelector(`.cs-die [data-key="${key}"]`)
  .dispatchEvent(new MouseEvent("click", { bubbles: true })))"""
FACES = [face.name for face in Ruleset.load().common_faces]


def test_after_a_burst_of_edits_every_figure_is_that_of_the_last_die(fresh_app):
    page, rng = fresh_app, random.Random(8)
    open_tab(page, "Best die")
    page.wait_for_selector(".cs-advice table")
    edits = [(rng.randint(1, 6), rng.choice(FACES)) for _ in range(60)]
    page.evaluate(BURST, [key for n, face in edits for key in (f"side:{n}", f"face:{face}")])
    bench = Workbench()
    for side, face in edits:
        if bench.die[side].face.name != face:
            bench.upgrade(side, face)
    notation = page.locator(".cs-best").get_by_label("Notation")
    expect(notation).to_have_value(str(bench.die), timeout=PATIENCE_S * 1000)
    best = bench.die.optimize(2, policy="uniform")[0].value
    expect(page.locator(".cs-builds header b").first).to_contain_text(rounded(best))
    expect(page.locator(".cs-advice figcaption")).to_contain_text(rounded(bench.odds().value))
    open_tab(page, "Die")
    length = bench.odds().length
    expect_bars(page, "length", [100 * float(length.exactly(n)) for n in range(1, 7)])


def test_a_double_click_or_twenty_take_one_action(app):
    page = app
    open_tab(page, "Playtest")
    open_tab(page, "Log")
    press(page, "Open…")
    press(page, "FAQ: more and less Range")
    lines = page.locator(".cs-log [data-row]")
    # The next choice is drawn under the pointer between the two clicks.
    page.get_by_role("button", name="Sangfroid: roll 1").dblclick(delay=150)
    expect(lines).to_have_count(2)
    resolve = page.get_by_role("button", name="Sangfroid: resolve side 1")
    resolve.evaluate("it => { for (let n = 0; n < 20; n++) it.click() }")
    # The kernel has heard every click by the time that it opens a menu.
    press(page, "Open…")
    expect(page.locator(".cs-open")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator(".cs-open")).to_be_hidden()
    expect(lines).to_have_count(3)


def test_a_refusal_is_still_there_a_second_later(app):
    open_tab(app, "Other games")
    seed, banner = app.locator(".cs-games").get_by_label("Seed"), app.locator(".cs-banner")
    seed.fill("many")
    app.locator(".cs-games").get_by_role("button", name="New game").click(delay=200)
    expect(banner).to_contain_text("The seed is a whole number")
    app.wait_for_timeout(1000)
    assert "The seed is a whole number" in banner.text_content()
    press(app, "Dismiss")
    expect(banner).to_be_empty()


def test_a_double_click_on_save_does_not_answer_its_own_question(app):
    open_tab(app, "Playtest")
    menu = app.locator(".cs-save")
    for _ in range(2):
        press(app, "Open…")
        press(app, "FAQ: more and less Range")
        press(app, "Save…")
        menu.get_by_label("Name").fill("Twice")
        expect(menu).to_contain_text("Twice.toml")
        menu.get_by_role("button", name="Save").click()
        app.locator(".cs-receipt, .cs-save [role=alert]").wait_for()
    app.mouse.down(click_count=2)
    app.mouse.up(click_count=2)
    press(app, "Replace it")
    expect(app.locator(".cs-receipt")).to_contain_text("Twice.toml")


CLICK = 'menu.querySelector("[data-key=save]").click()'
ENTER = """name.dispatchEvent(
  new KeyboardEvent("keypress", { key: "Enter", keyCode: 13, bubbles: true }))"""


@pytest.mark.parametrize(
    ("typed", "then"), [("Hasty", CLICK), ("Hastier", ENTER)], ids=["click", "Enter"]
)
def test_a_click_does_not_overtake_what_was_typed_before_it(app, typed, then):
    open_tab(app, "Playtest")
    press(app, "Save…")
    expect(app.locator(".cs-save .cs-answer [data-key=save]")).to_be_visible()
    # All in one go, so that the kernel can answer none of it meanwhile.
    app.locator(".cs-save").evaluate(
        """(menu, typed) => {
          const name = menu.querySelector("input");
          for (name.value of ["H", "Ha", typed]) {
            name.dispatchEvent(new Event("input", { bubbles: true }));
          }
          THEN;
        }""".replace("THEN", then),
        typed,
    )
    expect(app.locator(".cs-receipt")).to_contain_text(f"{typed}.toml")
