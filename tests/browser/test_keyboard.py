"""The keyboard works the dashboard, and not the notebook around it."""

import pytest
from playwright.sync_api import expect
from support.browser import open_tab, press

ESCAPE_AT_FIRST_SIGHT = """menu => new MutationObserver((_, observer) => {
  if (!menu.checkVisibility()) return;
  observer.disconnect();
  menu.dataset.seen = "";
  document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key: "Escape" }));
}).observe(menu, { attributes: true })"""


@pytest.fixture
def table(lab):
    open_tab(lab, "Playtest")
    yield lab
    open_tab(lab, "Die")


def test_arrow_keys_move_in_a_menu_and_not_to_the_next_cell(table):
    speed = table.get_by_label("Speed")
    speed.select_option("Normal")
    speed.press("ArrowDown")
    expect(speed).to_have_value("Fast")
    expect(speed).to_be_focused()
    speed.select_option("Normal")


def test_a_letter_typed_on_a_button_is_no_command_to_the_notebook(table):
    for letter in "xmb":
        table.get_by_role("button", name="Open…").press(letter)
    expect(table.locator(".jp-NotebookPanel:visible .jp-Cell")).to_have_count(2)
    expect(table.locator(".cs-app")).to_be_visible()


@pytest.mark.parametrize(("opener", "part"), [("Open…", ".cs-open"), ("New game…", ".cs-new-game")])
def test_escape_closes_what_is_open(table, opener, part):
    table.get_by_role("button", name=opener).press("Enter")
    expect(table.locator(part)).to_be_visible()
    table.keyboard.press("Escape")
    expect(table.locator(part)).to_be_hidden()


def test_escape_works_from_the_moment_that_a_menu_shows(table):
    menu = table.locator(".cs-open")
    menu.evaluate(ESCAPE_AT_FIRST_SIGHT)
    table.get_by_role("button", name="Open…").press("Enter")
    expect(menu).to_have_attribute("data-seen", "")
    expect(menu).to_be_hidden()


def test_a_turn_is_played_and_taken_back_by_keys_alone(table):
    open_tab(table, "Log")
    press(table, "Open…")
    press(table, "FAQ: more and less Range")
    lines = table.locator(".cs-log [data-row]")
    expect(lines).to_have_count(0)
    table.get_by_role("button", name="Sangfroid: roll 1").press("Enter")
    expect(lines).to_have_count(2)
    expect(table.locator(".cs-playtest .cs-orders:focus-within")).to_be_visible()
    lines.last.press("ArrowUp")
    table.keyboard.press("Enter")
    expect(lines).to_have_count(1)
