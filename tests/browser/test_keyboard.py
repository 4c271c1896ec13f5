"""Every control has a name, and the keyboard reaches it."""

import pytest
from playwright.sync_api import expect
from support.browser import FEW_GAMES, open_tab, press

from cityscape.widgets.app import PANELS

# A backdrop stands for Escape, and a drawing or a band repeats a button that is beside it.
OUT_OF_REACH = """app => {
  const controls = "button, input, select, textarea, [data-key], [role=slider], [role=button]";
  const named = it => it.ariaLabel || it.title || [...it.labels ?? []].some(l => l.textContent)
    || (!it.matches("input, select, textarea") && it.textContent.trim());
  const reached = it => it.disabled || it.tabIndex >= 0 || it.matches("[data-row]");
  return [...app.querySelectorAll(controls)]
    .filter(it => it.checkVisibility() && !it.matches(".cs-backdrop, .cs-drawing, .cs-band"))
    .filter(it => !named(it) || !reached(it))
    .map(it => it.outerHTML.slice(0, 200));
}"""
ESCAPE_AT_FIRST_SIGHT = """menu => new MutationObserver((_, observer) => {
  if (!menu.checkVisibility()) return;
  observer.disconnect();
  menu.dataset.seen = "";
  document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key: "Escape" }));
}).observe(menu, { attributes: true })"""
# What shows that a tab is drawn, and then each further view's button and what shows it.
VIEWS = {
    "Die": [".cs-comparison table"],
    "Best die": [".cs-build-order table"],
    "Forge": [".cs-trial table", ("Cities", ".cs-city-card svg"), ("Settings", ".cs-setting")],
    "Playtest": [
        ".cs-log p[data-row]",
        ("Overlays", "text=exact chance"),
        ("Branches", "text=Rename"),
        ("New game…", ".cs-entrant"),
        ("Save…", ".cs-save"),
        ("Save", ".cs-receipt"),
        ("Set up…", ".cs-setup .cs-board svg"),
    ],
    "Balance": [".cs-lines button", ("Pairings", ".cs-cells button"), ("Sweep", "text=Vary")],
    "Why": [".cs-why-results"],
    "Maps": [".cs-estimates table"],
    "Real games": ["text=From the designer"],
    "Other games": [".cs-games-play svg", ("Numbers", ".cs-games-scroll input")],
}


def test_every_control_of_every_tab_has_a_name_and_takes_the_focus(app_with):
    page = app_with(FEW_GAMES)
    # Charts that are left before they are drawn must come out right, and log no error.
    for title in ("Maps", "Best die", "Forge", "Real games"):
        open_tab(page, title)
    for title in PANELS:
        open_tab(page, title)
        first, *others = VIEWS[title]
        for button, drawn in [(None, first), *others]:
            if button in ("Overlays", "Branches"):
                open_tab(page, button)
            elif button:
                press(page, button)
            page.locator(f"{drawn} >> visible=true").first.wait_for()
            assert page.locator(".cs-app").evaluate(OUT_OF_REACH) == [], (title, button)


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
