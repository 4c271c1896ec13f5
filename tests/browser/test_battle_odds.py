from playwright.sync_api import expect
from support.browser import open_tab


def test_the_battle_odds_follow_a_slider(fresh_app):
    page = fresh_app
    open_tab(page, "Other games")
    page.locator('.cs-games [data-field="game"]').select_option("city-battle")
    page.get_by_role("button", name="Battle odds").click()
    damage = page.locator(".cs-battle-summary tr", has_text="Mean damage")
    expect(damage).to_contain_text("2.92 35/12")
    expect(page.locator(".cs-battle .cs-chart rect.bar").first).to_be_attached()
    # Without Big Cheese himself, four Rats roll four dice, and still reroll.
    page.get_by_role("slider", name="Big Cheese on side A").press("ArrowLeft")
    expect(damage).to_contain_text("1.94 35/18")
