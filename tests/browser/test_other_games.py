import pytest
from playwright.sync_api import expect
from support.browser import open_tab, scrolling_parts

from cityscape.games.catalogue import SHIPPED

CLICKABLE = '.cs-games :is([data-key^="spot:"], [data-key^="play:"])'


def open_game(page, name):
    open_tab(page, "Other games")
    page.get_by_label("Game", exact=True).select_option(name)
    expect(page.get_by_label(f"The table of {name}")).to_be_visible()


@pytest.mark.parametrize("name", SHIPPED)
def test_a_person_clicks_moves_and_bots_play_the_game_out(app, name):
    open_game(app, name)
    log = app.locator(".cs-games-log p", has_text="Player 1:")
    while log.count() < 2:
        key = app.locator(CLICKABLE).last.get_attribute("data-key")
        app.locator(CLICKABLE).last.press("Enter")
        expect(app.locator(f'[data-key="{key}"]')).to_have_count(0)
    app.locator(".cs-games").get_by_label("To the end").click()
    expect(app.locator(".cs-games-orders")).to_contain_text("wins")
    assert scrolling_parts(app.locator(".cs-games"), but=".cs-games-log") == []


def test_two_people_with_secrets_pass_the_screen(fresh_app):
    page = fresh_app
    open_game(page, "battleground-tactics")
    page.get_by_label("Who plays Player 2").select_option("person")
    expect(page.locator(".cs-games-orders")).to_contain_text("Pass the screen to Player 1")
    expect(page.locator(CLICKABLE)).to_have_count(0)
    page.get_by_role("button", name="I am Player 1: show my side").click()
    expect(page.locator(CLICKABLE).first).to_be_visible()
