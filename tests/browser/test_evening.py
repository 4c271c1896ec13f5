"""The README's tour, from a new face to its printed tile, with every click and wait counted.

With CITYSCAPE_PICTURES set to a folder, it also takes the tour's pictures. Only then does it wait
for the expert's practice: otherwise it picks `heuristic` and fewer games once the quick look
is on show.
"""

import os
import time
from pathlib import Path

import pdfplumber
import pytest
from playwright.sync_api import expect
from support.browser import PATIENCE_S, Server, open_dashboard, watched_page

from cityscape import Balance, Die, Ruleset
from cityscape.book import notebooks

PICTURES = os.environ.get("CITYSCAPE_PICTURES")
BOT, GAMES, WAIT_S = ("expert", 2000, 900) if PICTURES else ("heuristic", 200, PATIENCE_S)
NAME, TEXT = "Siege Gun", "spend 1: 3 damage at range 2-4, or 5 if the target has no armor, arrow"
QUESTION = "What does Siege Gun do to the game?"
RULES = Ruleset.load().with_face(NAME, TEXT)


class Designer:
    def __init__(self, page, folder):
        self.page, self.folder = page, folder
        self.clicks = self.waits = 0

    def click(self, name, role="button"):
        self.clicks += 1
        self.page.get_by_role(role, name=name, exact=True).first.click()

    def wait_until(self, done):
        self.waits += 1
        deadline = time.monotonic() + WAIT_S
        while not done():
            assert time.monotonic() < deadline
            self.page.wait_for_timeout(200)

    def written(self):
        """The notebook is made empty, and then filled in."""
        found = (self.folder / "cityscape-notebooks").glob("what-does-siege-gun*.ipynb")
        return [path for path in found if path.stat().st_size]

    def download(self, name):
        with self.page.expect_download() as download:
            self.click(name)
        download.value.save_as(file := self.folder / download.value.suggested_filename)
        return file

    def look(self, name, page=None):
        if PICTURES:
            self.page.mouse.move(0, 0)
            self.page.wait_for_timeout(1500)
            (page or self.page).screenshot(path=Path(PICTURES, f"tour-{name}.png"))


@pytest.fixture
def designer(browser, tmp_path):
    with Server(tmp_path, "lab") as server, watched_page(browser) as (page, problems):
        open_dashboard(page, server.url)
        yield Designer(page, tmp_path)
    assert problems == []


def invent_a_face_and_read_its_odds(me):
    me.click("Forge", "tab")
    me.click("New face")
    expect(me.page.get_by_label("Face name")).to_be_focused()
    expect(me.page.get_by_label("Face name")).to_have_value("")
    me.page.keyboard.type(NAME)
    me.click("Card text", "textbox")
    me.page.keyboard.type(TEXT)
    expect(me.page.locator(".cs-reading:visible")).to_contain_text("5 if that City has no Armor")
    me.click("Put it on side 6")
    side = me.page.get_by_label("Put it on side 6")
    expect(side).to_contain_text(NAME)
    die = Die.parse(me.page.get_by_label("Notation").input_value(), RULES)
    assert die[6].face.name == NAME
    mean = die.odds().totals["damage"].mean
    expect(me.page.locator(".cs-trial tr", has_text="This die")).to_contain_text(str(mean))
    me.look("forge")


def step_through_a_scenario(me):
    me.click("Playtest", "tab")
    me.click("Open…")
    me.click("FAQ: more and less Range")
    expect(me.page.locator(".cs-title")).to_contain_text("FAQ")
    me.click("Play the Die tab’s die on Sangfroid")
    expect(me.page.locator(".cs-cities")).to_contain_text(NAME)
    expect(me.page.locator(".cs-title")).to_contain_text("FAQ: more and less Range")
    me.click("Sangfroid: roll 6 (Siege Gun)")
    me.click("Sangfroid: resolve side 6 (Siege Gun)")
    me.click("Sangfroid: Spend 1 from [1]")
    me.click("Sangfroid: attack Ericston for 6 Damage")
    expect(me.page.locator(".cs-log")).to_contain_text("Ericston takes 6")
    me.look("playtest")


def compare_it_with_the_rulebook(me):
    me.click("Balance", "tab")
    expect(me.page.locator(".cs-findings")).to_contain_text("Provisional")
    expect(me.page.locator(".cs-transport")).to_contain_text("Practising")
    if not PICTURES:
        me.page.get_by_label("Bots", exact=True).select_option(BOT)
        me.page.get_by_label("Games", exact=True).fill(str(GAMES))
        me.page.keyboard.press("Enter")
    # Three runs, and half as many games again by weaker players.
    me.wait_until(me.page.get_by_text(f"Done: {GAMES * 9 // 2:,} games").is_visible)
    me.look("balance")
    return me.page.locator(".cs-findings").inner_text()


def write_it_up(me):
    me.click("To notebook")
    me.wait_until(lambda: any(notebooks.claims(notebooks.read(it), it) for it in me.written()))
    return me.download("Export page")


def print_the_face(me):
    me.clicks += 1
    me.page.locator(".lm-DockPanel-tabBar").get_by_text("dashboard.ipynb").click()
    me.click("Forge", "tab")
    return me.download("This face")


def test_a_designers_evening(designer):
    me = designer
    invent_a_face_and_read_its_odds(me)
    step_through_a_scenario(me)
    findings = compare_it_with_the_rulebook(me)
    exported = write_it_up(me)
    tile = print_the_face(me)
    assert (me.clicks, me.waits) == (18, 2)

    study = Balance(bots=BOT).what_if(RULES, games=GAMES)
    assert f"{NAME} is bought: from 0.0% to {study.figure('Pick rates', NAME):after}" in findings
    (path,) = me.written()
    saved = notebooks.read(path)
    assert (len(notebooks.claims(saved, path)), notebooks.errors(saved)) == (2, [])

    reader = me.page.context.new_page()
    reader.set_content(exported.read_text(encoding="utf-8"))
    expect(reader.get_by_role("heading", level=1)).to_have_text(QUESTION)
    expect(reader.locator("main")).to_contain_text(f"{study.figure('Game', 'Length')}")
    me.look("page", reader)
    with pdfplumber.open(tile) as pdf:
        assert NAME in pdf.pages[0].extract_text()
        if PICTURES:
            top = pdf.pages[0].crop((0, 0, pdf.pages[0].width, 190))
            top.to_image(165, antialias=True).save(Path(PICTURES, "tour-print.png"))
