import time

import psutil
import pytest
from playwright.sync_api import expect
from support.browser import PATIENCE_S, Server, open_dashboard, open_tab, watched_page

from cityscape import Playtest

TEAMS = ["Ericston+Aeres", "Sangfroid+Nautingham"]
SAY_WHO = "import os, pathlib; pathlib.Path({!r}).write_text(str(os.getpid()))"


@pytest.fixture(scope="module")
def finished():
    return Playtest(TEAMS, seed=5, bots="heuristic").forward("game")


def button(page, name):
    return page.locator(".cs-app").get_by_role("button", name=name, exact=True)


def upload(page, name, content=None):
    """With no content, ``name`` is a file on the disk, which is quicker for a large one."""
    if not button(page, "Upload a game…").is_visible():
        button(page, "Open…").click()
    with page.expect_file_chooser() as chooser:
        button(page, "Upload a game…").click()
    file = content and {"name": name, "mimeType": "text/plain", "buffer": content.encode()}
    chooser.value.set_files(file or name)


def save(page, name):
    button(page, "Save…").click()
    field = page.locator(".cs-save").get_by_label("Name")
    expect(field).to_be_visible()
    field.fill(name)
    field.press("Enter")


def shows(page, game):
    expect(page.locator(".cs-standing h2")).to_have_text(f"Round {game.round}")
    expect(page.locator(".cs-score b")).to_have_text([str(n) for n in game.scores.values()])


def download(page):
    button(page, "Save…").click()
    with page.expect_download() as started:
        page.locator(".cs-save").get_by_role("button", name="Download").click()
    return started.value


def test_a_game_is_uploaded_saved_opened_and_downloaded(page, finished, tmp_path):
    open_tab(page, "Playtest")
    for _ in range(2):  # The same file must work twice.
        upload(page, "night.toml", finished.to_toml())
        shows(page, finished)
        save(page, f"../Night <{_}>")
        expect(page.locator(".cs-receipt")).to_contain_text(f"Night -{_}.toml")
        button(page, "Back to the start").click()
        expect(page.locator(".cs-standing h2")).to_have_count(0)

    button(page, "Open…").click()
    page.locator(".cs-entry", has_text="Night -0").click()
    shows(page, finished)

    upload(page, "cut.toml", 'seed = 1\ntitle = "Cut sh')
    expect(page.locator(".cs-banner")).to_contain_text("cut.toml, line 2")
    (tmp_path / "film.toml").write_text("#" * 12_000_000)
    upload(page, tmp_path / "film.toml")
    expect(page.locator(".cs-refusal")).to_contain_text("film.toml is too large")
    page.locator(".cs-refusal button").click()
    file = download(page)
    assert file.suggested_filename == "Night -0.toml"
    assert Playtest.load(file.path()).log == finished.log

    name, title = next(iter(Playtest.scenarios().items()))
    button(page, "Open…").click()
    page.locator(".cs-entry", has_text=title).first.click()
    shows(page, Playtest.load(name))
    open_tab(page, "Die")


def test_a_click_on_the_story_goes_to_that_step(app, finished):
    open_tab(app, "Playtest")
    upload(app, "night.toml", finished.to_toml())
    shows(app, finished)
    open_tab(app, "Story")
    upgrades = [entry for entry in finished.log if ": attach" in entry.action]
    dots = app.locator(".cs-story-upgrades .dot")
    expect(dots).to_have_count(len(upgrades))
    dots.nth(2).click()
    expect(app.locator(".cs-standing h2")).to_have_text(f"Round {upgrades[2].round}")
    app.wait_for_function(
        """dot => {
          const middle = mark => (box => box.x + box.width / 2)(mark.getBoundingClientRect());
          const cursor = dot.closest("svg").querySelector(".curve .line");
          return Math.abs(middle(cursor) - middle(dot)) < 1;
        }""",
        arg=dots.nth(2).element_handle(),
    )
    assert Playtest.load(download(app).path()).log[-1] == upgrades[2]
    open_tab(app, "Log")
    open_tab(app, "Die")


def restore(page):
    page.get_by_role("button", name="Restore work from").click()


def test_work_survives_a_reload_a_second_tab_and_a_killed_kernel(browser, tmp_path, finished):
    who, folder = tmp_path / "kernel", tmp_path / "cityscape-notebooks"
    with (
        Server(tmp_path, "dashboard", kernel_startup=SAY_WHO.format(str(who))) as server,
        watched_page(browser) as (one, problems),
    ):
        open_dashboard(one, server.url)
        assert not folder.exists()
        one.get_by_label("Notation").fill("Aeres")
        one.get_by_label("Notation").press("Enter")
        open_tab(one, "Playtest")
        upload(one, "night.toml", finished.to_toml())
        shows(one, finished)
        save(one, "Night")
        expect(one.locator(".cs-receipt")).to_be_visible()

        first = psutil.Process(int(who.read_text()))
        one.reload()
        restore(one)
        shows(one, finished)
        first.wait(PATIENCE_S)  # A page that closes takes its kernel with it.
        kernel = psutil.Process(int(who.read_text()))
        assert server.process.pid in [parent.pid for parent in kernel.parents()]

        two = one.context.new_page()
        open_dashboard(two, server.url)
        restore(two)
        shows(two, finished)
        button(two, "Back to the start").click()
        expect(two.locator(".cs-recovery")).to_contain_text("Autosaved")
        save(two, "Night")
        expect(two.locator(".cs-save")).to_contain_text("Night.toml already exists")
        button(two, "Keep both").click()
        expect(two.locator(".cs-receipt")).to_contain_text("Night (2).toml")
        assert Playtest.load(folder / "games/Night.toml").over
        two.close()

        button(one, "Back one turn").click()
        expect(one.locator(".cs-recovery")).to_contain_text("Autosaved")
        assert problems == []
        kernel.kill()
        one.reload()
        button(one, "Earlier work").click()
        earlier = Playtest.from_toml(finished.to_toml(), "a copy").back("turn")
        for place, stage in enumerate([f"round {earlier.round}", "set-up", "finished"]):
            expect(one.locator(".cs-recovery .cs-entry").nth(place)).to_contain_text(stage)
        one.locator(".cs-recovery .cs-entry").first.click()
        shows(one, earlier)
        assert Playtest.load(download(one).path()).log == earlier.log
        open_tab(one, "Die")
        expect(one.get_by_label("Notation")).to_have_value(str(Playtest(TEAMS).city("Aeres").die))


def test_the_lab_is_live_again_after_a_reload_and_offers_the_work(lab, lab_server, shared_lab):
    open_tab(lab, "Die")
    before = lab.get_by_label("Notation").input_value()
    die = " | ".join(["Artillery"] * 6)
    lab.get_by_label("Notation").fill(die)
    lab.get_by_label("Notation").press("Enter")
    # The header may be offering other tests' work, and then does not say that this is saved.
    deadline, folder = time.monotonic() + PATIENCE_S, lab_server.folder / "cityscape-notebooks"
    while not any(die in file.read_text(encoding="utf-8") for file in folder.glob("*/2*.json")):
        assert time.monotonic() < deadline
        lab.wait_for_timeout(100)
    lab.reload()
    lab.wait_for_selector(".cs-app .cs-chart rect.bar", state="attached")
    # If the notebook was saved meanwhile, the same dashboard is still there and needs no offer.
    if lab.get_by_label("Notation").input_value() != die:
        restore(lab)
    expect(lab.get_by_label("Notation")).to_have_value(die)
    lab.get_by_label("Notation").fill(before)
    lab.get_by_label("Notation").press("Enter")
    lab.locator('.cs-die [data-key="side:6"]').click()
    expect(lab.locator(".cs-about")).to_contain_text("Side 6")
    # The Lab may have saved the notebook with an earlier test's dashboard, as in test_opening.py.
    shared_lab.problems[:] = [it for it in shared_lab.problems if "model not found" not in it]
