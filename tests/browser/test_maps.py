import pytest
from playwright.sync_api import expect
from support.browser import open_tab, scrolling_parts

from cityscape import Maps, Ruleset

HEIGHTS = "bars => bars.map(bar => bar.getBoundingClientRect().height)"


def test_edit_measure_and_download_a_map(fresh_app, tmp_path):
    page = fresh_app
    open_tab(page, "Maps")
    tab = page.locator(".cs-maps")
    status = tab.locator(".cs-many .cs-status")
    count = tab.get_by_label("Maps", exact=True)

    def press(name):
        tab.get_by_role("button", name=name, exact=True).click()

    def deal(maps):
        count.fill(str(maps))
        count.press("Tab")
        press("Deal")

    deal(100_000)
    expect(status).to_contain_text("of 100,000")
    expect(tab.locator(".cs-estimates")).to_contain_text("95% interval")
    press("Cancel")
    expect(status).to_contain_text("Stopped at")
    deal(200)
    expect(status).to_contain_text("200 maps on the layout strip")
    assert scrolling_parts(tab) == []
    assert tab.bounding_box()["y"] + tab.bounding_box()["height"] <= 768

    press("Lake")
    press("Region 1, centre: 5")
    expect(tab.locator(".cs-habits")).to_contain_text("obstacles touch")
    press("Remove this region, at 0, 0")
    expect(page.get_by_role("alert")).to_contain_text("a start for 2 seats")
    press("Add a region at -3, 1")
    expect(tab.locator(".cs-tile")).to_have_count(8)
    tab.get_by_label("Name", exact=True).fill("long")
    tab.get_by_label("Name", exact=True).press("Enter")
    expect(status).to_contain_text("200 maps on the layout long")

    with page.expect_download() as download:
        press("Download")
    download.value.save_as(tmp_path / "mine.toml")
    rules = Ruleset.load(tmp_path / "mine.toml")
    assert (str(rules.regions[0]), rules.settings.layout) == ("L M 1 2 L 3 4", "long")

    deals = Maps(rules).many(200)
    press("Open the worst map: Narrowest cut")
    expect(tab.get_by_label("Seed", exact=True)).to_have_value(str(deals.worst().seed))
    expect(tab.locator(f'[data-cut="{deals.worst().cut[0]}"]')).to_be_visible()
    shares = [share.value for share in deals._shares("narrowest_cut").values()]
    heights = tab.locator(".cs-share-narrowest_cut rect.bar").evaluate_all(HEIGHTS)
    assert [height / sum(heights) for height in heights] == pytest.approx(shares, abs=0.02)

    press("Undo")
    expect(tab.get_by_label("Name", exact=True)).to_have_value("strip")

    open_tab(page, "Playtest")
    page.get_by_role("button", name="New game…").click()
    page.get_by_role("button", name="Start", exact=True).click()
    expect(page.locator("[data-ground]")).to_have_count(8 * 7)
