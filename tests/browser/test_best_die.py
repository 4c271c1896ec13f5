import pytest
from playwright.sync_api import expect
from support.browser import open_tab

from cityscape import Die

SANGFROID = Die.parse("Sangfroid")
OVERFLOWING = """tab => [...tab.querySelectorAll(".cs-card, .cs-table, article")]
  .filter(e => e.scrollHeight > e.clientHeight + 1 || e.scrollWidth > e.clientWidth + 1)
  .map(e => e.className)"""


def test_find_the_best_die_and_build_it(fresh_app):
    page = fresh_app
    open_tab(page, "Best die")
    tab = page.locator(".cs-best")
    best = tab.get_by_role("article", name="Die 1").locator("header")
    notation, bars = tab.get_by_label("Notation"), tab.locator("rect.bar")

    def press(name):
        tab.get_by_role("button", name=name, exact=True).click()

    expect(best).to_be_visible()
    tab.get_by_label("Start from").select_option("Sangfroid")
    expect(best).to_contain_text("7/2")
    expect(bars).to_have_count(7)
    bars.last.click()
    expect(best).to_contain_text("29/3")
    expect(tab.locator(".cs-build-order tr")).to_have_count(1 + 6)
    heights = [bar.bounding_box()["height"] for bar in bars.all()]
    shares = [heights[count] / heights[6] * 29 / 3 for count in range(3)]
    assert shares == pytest.approx([3 / 2, 7 / 3, 7 / 2], abs=0.05)
    assert tab.evaluate(OVERFLOWING) == []
    assert tab.bounding_box()["y"] + tab.bounding_box()["height"] <= 768

    press("1")
    expect(best).to_contain_text("7/3")
    press("Load die 1")
    expect(notation).to_have_value(str(SANGFROID.optimize(1)[0].die))
    press("Undo")
    expect(notation).to_have_value(str(SANGFROID))

    press("Defense")
    expect(tab.get_by_label("Armor", exact=True)).to_have_value("1")
    expect(tab.locator(".cs-advice tr").nth(1)).to_contain_text("Highrise")
    open_tab(page, "Die")
    weights = page.locator(".cs-die").get_by_label("Weights")
    expect(weights).to_have_value("armor=1")
    weights.fill("damage=2")
    weights.press("Enter")
    open_tab(page, "Best die")
    expect(best).to_contain_text("14/3")
    tab.get_by_label("Reroll").check()
    expect(best).to_contain_text("56/9")
    press("Load die 1")
    expect(tab.locator(".cs-build-order")).to_contain_text("✓")
    open_tab(page, "Die")
    expect(page.locator(".cs-comparison td").last).to_contain_text("56/9")
    expect(page.get_by_role("alert")).to_have_count(0)
