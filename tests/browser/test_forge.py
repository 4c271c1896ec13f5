from playwright.sync_api import expect
from support.bars import expect_bars
from support.browser import open_tab, scrolling_parts

from cityscape import Die, Ruleset

RULES = Ruleset.load()


def test_forge_a_face_and_a_city_and_play_them(fresh_app, app_server, tmp_path):
    page = fresh_app
    open_tab(page, "Forge")
    tab = page.locator(".cs-forge")
    reading, changes = tab.locator(".cs-reading:visible"), tab.locator(".cs-changes")

    def press(name, within=tab):
        within.get_by_role("button", name=name, exact=True).click()

    def field(label):
        return tab.get_by_label(label, exact=True)

    def expect_no_scrolling():
        assert scrolling_parts(tab, but=".cs-cards, input") == []
        assert tab.bounding_box()["y"] + tab.bounding_box()["height"] <= 768

    def upload(text):
        (tmp_path / "sheet.csv").write_text(text)
        with page.expect_file_chooser() as chooser:
            press("Upload a sheet")
        chooser.value.set_files(tmp_path / "sheet.csv")

    def download(name):
        with page.expect_download() as saving:
            press(name)
        saving.value.save_as(path := tmp_path / saving.value.suggested_filename)
        return path

    # Keys arrive while Python redraws, and some of them in the middle of the text.
    press("New face")
    text = field("Card text")
    expect(text).to_have_value("")
    field("Face name").fill("<b Zap")
    text.press_sequentially("rng 2-4 5 damge", delay=15)
    text.press("Home")
    text.press_sequentially("cost 1 ", delay=15)
    expect(reading).to_contain_text("cost 1 rng 2-4 5 damge")
    expect(reading.locator("mark")).to_have_text("damge")
    assert text.evaluate("e => [e.value, e.selectionStart]") == ["cost 1 rng 2-4 5 damge", 7]
    press("Use “damage”")
    expect(text).to_have_value("cost 1 rng 2-4 5 damage")
    press("Arrows")
    press("(→)")
    expect(reading).to_contain_text("Spend 1: Range 2-4, 5 Damage, (→)")
    expect(tab.locator(".cs-outcome svg").first).to_contain_text("Zap")

    press("Put it on side 6")
    expect(changes).to_contain_text("Face <b Zap")
    expect_no_scrolling()
    rules = RULES.with_face("<b Zap", "Spend 1: Range 2-4, 5 Damage, (→)")
    before = Die.parse("Open Fire|Highrise>4|Open Fire|Barriers|Support>3,4|Stockpile", rules)
    after, before = (die.odds().totals["damage"] for die in (before.upgrade(6, "<b Zap"), before))
    totals = range(max(6, *after) + 1)
    expect_bars(page, "trial", [100 * die.exactly(n) for n in totals for die in (after, before)], 1)
    open_tab(page, "Die")
    expect(page.locator(".cs-die").get_by_role("button", name="<b Zap", exact=True)).to_be_visible()
    expect_bars(page, "total", [100 * after.exactly(n) for n in totals])
    open_tab(page, "Playtest")
    expect(page.get_by_role("button", name="New game…")).to_be_visible()
    open_tab(page, "Forge")

    press("Cities")
    for city in RULES.cities:
        press(city)
        expect(field("City name")).to_have_value(city)
        expect_no_scrolling()
    press("New City")
    expect(field("City name")).to_have_value("")
    field("City name").fill("Ashfall")
    field("Ability 1").press_sequentially("when damaged chrg 1", delay=15)
    expect(tab.locator(".cs-city-card")).to_contain_text("when damaged chrg 1")
    press("Use “When damaged: Charge 1”")
    expect(tab.locator(".cs-city-card")).to_contain_text("When damaged")
    press("Keep as a new City")
    expect(changes).to_contain_text("City Ashfall")

    press("Settings")
    field("dice_cap").fill("0")
    field("dice_cap").press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("dice_cap")
    expect(field("dice_cap")).to_have_value(str(RULES.settings.dice_cap))
    press("Save")
    expect(page.get_by_role("alert")).to_contain_text("Not saved")
    press("Discard the entry for dice_cap")
    field("city_collisions").click()
    expect(changes).to_contain_text("3 changes")
    expect_no_scrolling()
    press("Revert city_collisions")
    expect(changes).to_contain_text("2 changes")
    expect(field("city_collisions")).to_be_checked(checked=RULES.settings.city_collisions)
    press("Set-up and endings")
    expect(field("second_seat_points")).to_be_visible()
    expect_no_scrolling()

    upload("Name;Text\nWall;9 armor\nOops;3 damge\n")
    expect(page.get_by_role("alert")).to_contain_text("row 3", ignore_case=True)
    expect(changes).to_contain_text("2 changes")
    upload("Name;Text\nWall;9 armor\n")
    expect(changes).to_contain_text("Face Wall")
    assert RULES.with_sheet(download("xlsx")).face("Wall").text == "+9 Armor"
    assert download("This face").read_bytes().startswith(b"%PDF")
    press("Undo")
    expect(changes).to_contain_text("2 changes")
    saved = Ruleset.load(download("Download"))
    assert [change.name for change in saved.diff()] == ["<b Zap", "Ashfall"]

    theirs = app_server.folder / "cityscape-notebooks" / "by-hand.toml"
    theirs.write_text('extends = "latest"')
    field("Ruleset").hover()
    expect(field("Ruleset")).to_contain_text("by-hand")
    field("Variant file").fill("by-hand")
    tab.get_by_role("button", name="Save", exact=True).dblclick(delay=150)
    expect(page.get_by_role("alert")).to_contain_text("Press Save again")

    open_tab(page, "Playtest")
    press("Rules differ: restart", page)
    expect(page.get_by_role("button", name="Rules differ: restart")).to_have_count(0)
    press("New game…", page)
    page.get_by_label("City 1").select_option("Ashfall")
    press("Start", page)
    expect(page.get_by_role("button", name="Play the Die tab’s die on Ashfall")).to_be_visible()
    expect(page.locator(".cs-playtest")).to_contain_text("Ashfall: ")
    assert theirs.read_text() == 'extends = "latest"'
