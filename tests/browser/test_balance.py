import pytest
from playwright.sync_api import expect
from support.bars import expect_drawn
from support.browser import open_tab, scrolling_parts

from cityscape import Balance

# What the axis's own ticks make of each dot and whisker, and the row that each dot lies in.
MEASURE = """card => {
  const boxes = (selector) =>
    [...card.querySelectorAll(selector)].map((it) => it.getBoundingClientRect());
  const ticks = [...card.querySelectorAll(".tick")].filter((it) => it.textContent).map((it) => [
    it.querySelector("line").getBoundingClientRect().x,
    parseFloat(it.textContent.replace("−", "-")) / 100,
  ]);
  if (ticks.length < 2) return "no axis yet";
  const [[x0, v0], [x1, v1]] = [ticks[0], ticks.at(-1)];
  const read = (x) => v0 + ((x - x0) * (v1 - v0)) / (x1 - x0);
  const rows = boxes(".cs-lines button");
  return {
    dots: boxes(".dot").map((it) => read(it.x + it.width / 2)),
    rows: boxes(".dot").map((it) => rows.findIndex((row) => row.bottom > it.y + it.height / 2)),
    whiskers: boxes("path.line").filter((it) => it.width > 3)
      .flatMap((it) => [read(it.left), read(it.right)]),
  };
}"""
HEIGHTS = "bars => bars.map(bar => bar.getBoundingClientRect().height)"


def assert_drawn(card, table):
    wanted = {
        "rows": list(range(len(table))),
        "dots": pytest.approx(list(table["value"]), abs=0.006),
        "whiskers": pytest.approx(list(table[["low", "high"]].to_numpy().ravel()), abs=0.008),
    }
    expect_drawn(card, MEASURE, wanted)


def test_studies_are_drawn_to_scale_and_a_game_opens(fresh_app):
    page = fresh_app
    open_tab(page, "Balance")
    tab = page.locator(".cs-balance")
    status, cities = tab.locator(".cs-transport"), tab.locator(".cs-dots").first

    def press(name):
        tab.get_by_role("button", name=name, exact=True).click()

    def enter(label, text):
        tab.get_by_label(label, exact=True).fill(text)
        tab.get_by_label(label, exact=True).press("Enter")

    expect(cities.locator(".dot")).to_have_count(6)
    enter("Games", "1,000,000")
    expect(status).to_contain_text("of 1,005,000")  # Weaker players play 5,000 more.
    press("Stop")
    expect(status).to_contain_text("Stopped at")
    enter("Games", "90")
    expect(status).to_contain_text("Done: 90 games")
    study = Balance(bots="heuristic", jobs=1).overview(90)
    assert_drawn(cities, study["Cities"])
    heights = tab.locator(".cs-spread").first.locator("rect.bar").evaluate_all(HEIGHTS)
    shares = list(study["Length"]["value"])
    assert [height / sum(heights) for height in heights] == pytest.approx(shares, abs=0.005)
    assert scrolling_parts(tab, but=".cs-findings") == []
    assert tab.bounding_box()["y"] + tab.bounding_box()["height"] <= 768

    press("Pairings")
    expect(tab.locator(".cs-cells button")).to_have_count(2 * 45)
    tab.locator(".cs-cells button").last.click()
    expect(tab.locator(".cs-check")).to_contain_text(" vs ".join(study["Pairings"].index[-1]))
    widths = (tab.locator(it).bounding_box()["width"] for it in (".cs-grid", ".cs-cards"))
    assert next(widths) == pytest.approx(next(widths), abs=1)

    press("What if")
    tab.get_by_label("Setting", exact=True).select_option("round_limit")
    expect(tab.locator(".cs-findings h2")).to_contain_text("round_limit")
    enter("New value", "3")
    expect(tab.locator(".cs-findings h2")).to_contain_text("⇒ 3")
    expect(status).to_contain_text("Done: 180 games")
    assert_drawn(
        cities, Balance(bots="heuristic", jobs=1).what_if(games=90, round_limit=3)["Cities"]
    )
    with page.expect_download() as download:
        press("CSV")
    assert '"Game","Length"' in download.value.path().read_text(encoding="utf-8-sig")

    press("Open")
    expect(page.locator(".cs-playtest")).to_be_visible()
