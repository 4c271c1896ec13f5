"""Each fault of bqplot that widgets/toolkit/bqplot.js works round."""

from playwright.sync_api import expect
from support.bars import expect_bars
from support.browser import open_tab, renew

LENGTHS = [400 / 6, 200 / 6, 0, 0, 0, 0]


def test_a_chart_that_is_drawn_while_hidden_comes_out_right(fresh_app):
    hiding = fresh_app.add_style_tag(content=".cs-die { display: none !important }")
    try:
        renew(fresh_app)
    finally:
        hiding.evaluate("sheet => sheet.remove()")
    expect_bars(fresh_app, "length", LENGTHS)


def test_drawing_bars_again_leaves_no_group_behind(app):
    open_tab(app, "Die")
    for die in ("Aeres", "Sangfroid"):
        app.locator(".cs-die").get_by_label("Start from").select_option(die)
    expect_bars(app, "length", [100, 0, 0, 0, 0, 0])
    bars = app.locator(".cs-odds-length g:has(> .bargroup)").first
    expect(bars).to_be_attached()
    assert bars.locator("> g:empty").count() == 0
