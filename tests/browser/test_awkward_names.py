"""A face, a City and a note named with markup, a formula and a path, in every tab of the Lab."""

from playwright.sync_api import expect
from support import awkward
from support.awkward import CITY, DIE, FACE, NOTE, RULES, SPRUNG
from support.browser import FEW_GAMES, open_tab, press

from cityscape.playtest.records.store import LogStore


def upload(page, part, name, text):
    file = {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
    with page.expect_file_chooser() as chooser:
        page.locator(".cs-app").get_by_role("button", name=part, exact=True).click()
    chooser.value.set_files(file)


def shows(page, words):
    expect(page.locator(".cs-page:visible").first).to_contain_text(words)
    expect(page.locator(SPRUNG)).to_have_count(0)
    expect(page.locator(".cs-banner [role=alert]")).to_have_count(0)


def visit_the_forge(page):
    open_tab(page, "Forge")
    upload(page, "Upload", "mine.toml", RULES.to_toml())
    press(page, FACE)
    shows(page, FACE)
    with page.expect_download() as download:
        press(page, "This face")
    assert "/" not in download.value.suggested_filename
    press(page, "Cities")
    press(page, CITY)
    shows(page, CITY)


def visit_the_table(page):
    open_tab(page, "Playtest")
    press(page, "Open…")
    upload(page, "Upload a game…", "game.toml", awkward.game().to_toml())
    shows(page, NOTE)
    expect(page.get_by_label(f"Who plays {CITY}")).to_be_visible()
    for pane, words in (("Overlays", "Danger"), ("Branches", FACE), ("Story", "By round")):
        open_tab(page, pane)
        shows(page, words)
    for opener, closer in (("New game…", "Cancel"), ("Set up…", "Cancel"), ("Save…", "Save")):
        press(page, opener)
        expect(page.get_by_role("button", name=closer, exact=True)).to_be_visible()
        shows(page, CITY)
        press(page, closer)
    shows(page, "Saved as")


def close_notebook(page):
    """It is saved once it has run, and then closes with no question."""
    tab = page.locator(".lm-DockPanel-tabBar .lm-mod-current")
    expect(tab).not_to_contain_class("jp-mod-dirty")
    tab.locator(".lm-TabBar-tabCloseIcon").click()
    expect(tab).to_have_text("dashboard.ipynb")


def test_awkward_names_stay_text(shared_lab, lab_server):
    games = lab_server.folder / "cityscape-notebooks" / "games"
    earlier = set(games.glob("*"))
    page = shared_lab.lend(fresh=True, code=FEW_GAMES)
    visit_the_forge(page)
    open_tab(page, "Die")
    page.get_by_label("Notation").fill(str(DIE))
    page.keyboard.press("Enter")
    press(page, "Pin to compare")
    shows(page, FACE)
    open_tab(page, "Best die")
    shows(page, "gain +")
    visit_the_table(page)
    open_tab(page, "Balance")
    shows(page, f"{FACE} is bought")
    open_tab(page, "Why")
    shows(page, f"{CITY} wins")
    open_tab(page, "Real games")
    page.get_by_label("Notes", exact=True).fill(NOTE)
    press(page, "Add")
    shows(page, NOTE)

    open_tab(page, "Die")
    press(page, "To notebook")
    notebook = page.locator(".jp-NotebookPanel:visible")
    expect(notebook.locator(".cs-claim").first).to_be_attached(timeout=60_000)
    expect(page.locator(SPRUNG)).to_have_count(0)
    close_notebook(page)
    LogStore(games.parent).path.unlink()  # Later tests start with no real games.
    shared_lab.check()
    (saved,) = set(games.glob("*")) - earlier
    assert saved.is_file()
