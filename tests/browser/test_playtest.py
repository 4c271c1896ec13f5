import re

from playwright.sync_api import expect
from support.browser import open_tab

from cityscape import Playtest

TEAMS = ["Ericston+Aeres", "Sangfroid+Nautingham"]
OVERFLOWING = """() => [document.documentElement, ...document.querySelectorAll(
    ".cs-playtest, .cs-cities, .cs-options")]
  .filter(box => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1
    || box.getBoundingClientRect().bottom > innerHeight + 1)
  .map(box => box.className)"""
# The faces are drawn between the two clicks, however slow the machine is.
DOUBLE_CLICK_INTO_THE_FACES = """async upgrade => {
  const [one, two] = [1, 2].map(detail => new MouseEvent("click", {bubbles: true, detail}));
  const face = () => document.querySelector(".cs-market .cs-option");
  upgrade.dispatchEvent(one);
  for (let frame = 0; frame < 1200 && !face(); frame++) await new Promise(requestAnimationFrame);
  face().dispatchEvent(two);
}"""


def button(page, name):
    return page.locator(".cs-playtest").get_by_role("button", name=name).first


def act(page, target):
    """Click, and wait for every part of the page to show the next moment of the game."""
    stamp = page.locator(".cs-offer [data-key*='@']").first.get_attribute("data-key").split("@")[1]
    target.click()
    expect(page.locator(f".cs-playtest [data-key$='@{stamp}']")).to_have_count(0)


def marked(page):
    return page.locator("[data-mark] [data-key]")


def test_a_person_plays_a_turn_by_clicking(fresh_app):
    page = fresh_app
    open_tab(page, "Playtest")
    start = page.locator("[data-mark]").first.get_attribute("data-mark")
    act(page, marked(page).first)
    expect(page.locator(f"[data-hex={start}] [data-city=Sangfroid]")).to_be_visible()
    expect(page.locator(".cs-orders h2")).to_contain_text("place a [1]")
    act(page, marked(page).first)
    button(page, "Skip to my next choice").click()
    expect(page.locator(".cs-orders h2")).to_contain_text("Sangfroid:")
    while not button(page, "Sangfroid: Develop").count():
        options = page.locator(".cs-option")
        act(page, (options if options.count() else marked(page)).first)

    act(page, button(page, "Sangfroid: Develop"))
    expect(page.locator(f"[data-hex={start}] [data-development=Sangfroid]")).to_be_visible()
    payment = page.locator(".cs-option").first
    leaves = payment.locator("svg").get_attribute("aria-label")
    act(page, payment)
    card = page.locator(".cs-city", has=page.locator("[data-name=Sangfroid]"))
    expect(card.locator(".cs-generator svg")).to_have_attribute("aria-label", leaves)

    move = button(page, "Sangfroid: move to")
    goal = move.get_attribute("aria-label").split()[-1]
    act(page, move)
    expect(page.locator(f"[data-hex={goal}] [data-city=Sangfroid]")).to_be_visible()
    if button(page, "End turn").count():
        act(page, button(page, "End turn"))
    expect(page.locator(".cs-standing h2")).to_have_text("Round 2")

    button(page, "Pause").click()
    expect(button(page, re.compile("^Play$"))).to_be_visible()
    while not marked(page).count() or "Sangfroid" not in page.inner_text(".cs-orders h2"):
        act(page, button(page, "Take back"))
    expect(page.locator(f"[data-hex={start}] [data-city=Sangfroid]")).to_be_visible()
    button(page, "Sangfroid: Upgrade").evaluate(DOUBLE_CLICK_INTO_THE_FACES)
    expect(page.locator(".cs-market .cs-option")).to_have_count(12)
    assert page.evaluate(OVERFLOWING) == []
    act(page, button(page, "take Highrise"))
    page.locator(".cs-chain [data-side='2']").click()
    expect(page.locator(".cs-chain [data-side='2']")).to_contain_text("Highrise")
    act(page, button(page, "Attach to side 2"))
    expect(card).to_contain_text("Highrise")


def test_a_die_edited_in_the_die_tab_plays_a_whole_game(fresh_app):
    page = fresh_app
    page.locator(".cs-editor [data-side='6']").click()
    page.locator(".cs-editor").get_by_role("button", name="Artillery").click()
    expect(page.get_by_label("Notation")).to_have_value(re.compile("Artillery$"))
    die = page.get_by_label("Notation").input_value()
    open_tab(page, "Playtest")
    act(page, button(page, "Play the Die tab’s die on Sangfroid"))
    expect(page.locator(".cs-chain [data-side='6']")).to_contain_text("Artillery")
    page.get_by_label("Who plays Sangfroid").select_option("heuristic bot")
    expect(page.locator(".cs-orders h2")).to_contain_text("Sangfroid (heuristic)")

    for name in ("turn", "phase", "action", "turn", "turn"):
        act(page, button(page, f"Forward one {name}"))
    expect(page.locator(".cs-standing h2")).to_have_text("Round 2")
    act(page, button(page, "Back one turn"))
    expect(page.locator(".cs-standing h2")).to_have_text("Round 1")
    page.get_by_label("Speed").select_option("By turns")
    button(page, re.compile("^Play$")).click()

    same = Playtest(TEAMS, bots="heuristic", dice={"Sangfroid": die}).forward("game")
    expect(page.locator(".cs-log p").last).to_contain_text(same.result.verdict, timeout=60_000)
    expect(page.locator(".cs-verdict")).to_contain_text(same.result.winner or "A draw")
    expect(page.locator(".cs-score b")).to_have_text([str(n) for n in same.scores.values()])
    expect(page.locator(".cs-log p").last).to_be_in_viewport()
    assert page.evaluate(OVERFLOWING) == []


def test_all_six_cities_of_3v3_are_in_view(fresh_app):
    page = fresh_app
    open_tab(page, "Forge")
    page.locator(".cs-forge").get_by_label("Ruleset", exact=True).select_option("3v3")
    expect(page.locator(".cs-changes")).to_contain_text("Layout wide")
    page.get_by_label("Compare with").select_option("latest")
    expect(page.locator(".cs-changes")).to_contain_text("dice_cap")
    open_tab(page, "Playtest")
    expect(page.locator(".cs-city")).to_have_count(6)
    button(page, re.compile("to the end")).click()
    expect(page.locator(".cs-verdict")).to_be_visible()
    assert page.evaluate(OVERFLOWING) == []
