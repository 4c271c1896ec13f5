from playwright.sync_api import expect
from support.browser import open_tab

from cityscape import PlaytestLog

OVERFLOWING = """() => [document.documentElement, ...document.querySelectorAll(
    ".cs-records, .cs-records-form, .cs-records-message, .cs-records-fields")]
  .filter(box => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1
    || box.getBoundingClientRect().bottom > innerHeight + 1)
  .map(box => box.className)"""
MARKUP = "<img src=x onerror=alert(1)> $1 and $2"


def test_a_playtest_is_recorded_mended_downloaded_and_uploaded(app, tmp_path):
    open_tab(app, "Real games")
    tab = app.locator(".cs-records")
    own, message = tab.locator(".cs-records-own"), tab.locator(".cs-records-message")

    def field(label):
        return tab.get_by_label(label, exact=True)

    def click(label):
        tab.get_by_role("button", name=label, exact=True).first.click()

    expect(tab.locator(".cs-records-shipped")).to_have_count(3)
    field("Cities").fill("Ericston + Aeres vs Sangfroid + Nautingam")
    field("Scores").fill("12-11")
    field("Notes").fill(MARKUP)
    click("Add")
    expect(message).to_contain_text("Did you mean 'Nautingham'?")
    expect(field("Cities")).to_be_focused()
    expect(field("Notes")).to_have_value(MARKUP)
    assert app.evaluate(OVERFLOWING) == []

    field("Cities").fill("Ericston + Aeres vs Sangfroid + Nautingham")
    click("Add")
    expect(own).to_contain_text("12 to 11")
    expect(own).to_contain_text(MARKUP)
    expect(field("Notes")).to_have_value("")

    with app.expect_download() as download:
        click("Download xlsx")
    file = tmp_path / download.value.suggested_filename
    download.value.save_as(file)
    assert [record.notes for record in PlaytestLog.load(file)][3:] == [MARKUP]

    click("Edit")
    click("Delete")
    expect(own).to_have_count(0)
    for said in ("added 1 record. 3 were here", "added 0 records. 4 were here"):
        with app.expect_file_chooser() as chooser:
            click("Upload CSV or xlsx")
        chooser.value.set_files(file)
        expect(message).to_contain_text(said)
    expect(own).to_have_count(1)
    click("Undo")
    expect(own).to_have_count(0)

    (file := tmp_path / "club.csv").write_bytes("notes\nFlèche\n".encode("cp1252"))
    with app.expect_file_chooser() as chooser:
        click("Upload CSV or xlsx")
    chooser.value.set_files(file)
    dialog = app.get_by_role("dialog", name="Choose an encoding")
    dialog.get_by_text("Flиche").click()
    dialog.get_by_role("button", name="Read").click()
    expect(own).to_contain_text("Flиche")
    click("Undo")
    expect(own).to_have_count(0)
    open_tab(app, "Die")
