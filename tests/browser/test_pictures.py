"""The scripts of pictures and forms, on a bare page with no kernel, so the test sets the pace."""

import pytest
from playwright.sync_api import expect
from support.browser import watched_page

from cityscape.widgets.toolkit.banner import Banner
from cityscape.widgets.toolkit.form import Form
from cityscape.widgets.toolkit.markup import button, field, labelled

MOUNT = """async script => {
  const listeners = [];
  let markup = "";
  window.sent = [];
  window.draw = (next) => { markup = next; listeners.forEach((each) => each()) };
  const model = {
    get: () => markup,
    on: (name, listener) => name === "change:markup" && listeners.push(listener),
    send: (message) => sent.push(message.key ?? `${message.field}=${message.value}`),
  };
  const module = await import(URL.createObjectURL(new Blob([script], {type: "text/javascript"})));
  const el = document.body.appendChild(document.createElement("main"));
  const host = { getModel: async () => model };
  await module.default.render({ model, el, host, signal: new AbortController().signal });
}"""


@pytest.fixture
def blank(browser):
    with watched_page(browser) as (page, problems):
        yield page
    assert problems == []


@pytest.fixture
def form(blank):
    blank.evaluate(MOUNT, Form._esm)
    return blank


def draw(page, *parts):
    page.evaluate("markup => draw(markup)", f"<div>{''.join(parts)}</div>")


def test_what_is_drawn_before_a_control_does_not_turn_it_into_its_neighbour(form):
    rows = [labelled(name, field(name, name, "")) for name in ("cost", "text")]
    hexes = [f'<p data-spot="{name}">{button(name, name)}</p>' for name in ("D2", "D4")]
    draw(form, *rows, *hexes)
    aimed = form.locator("[data-spot=D4] button").element_handle()
    form.get_by_label("text").press_sequentially("Mo")
    draw(form, labelled("name", field("name", "name", "")), *rows, "<p>Track</p>", *hexes)
    form.keyboard.type("ve")
    aimed.click()
    assert form.evaluate("sent") == ["text=Move", "D4"]


def test_any_redraw_leaves_just_what_was_asked_for(form):
    wrong = form.evaluate(
        """() => {
          let seed = 1;
          const below = (n) => (seed = (seed * 48271) % 2147483647) % n;
          const some = (depth) => Array.from({ length: below(5) }, () => [
            () => `text ${below(3)}`,
            () => `<button data-key="${below(5)}">${below(2)}</button>`,
            () => `<span data-hex="${below(3)}">${depth ? some(depth - 1) : ""}</span>`,
            () => `<div class="c${below(2)}">${depth ? some(depth - 1) : ""}</div>`,
          ][below(4)]()).join("");
          return Array.from({ length: 2000 }, () => some(2)).filter((markup) => {
            draw(markup);
            return document.querySelector("main").innerHTML !== markup;
          });
        }"""
    )
    assert wrong == []


def test_a_redraw_waits_for_a_press_that_began_as_the_last_one_ended(form):
    draw(form, button("old", "Old"))
    kept = form.evaluate(
        """async () => {
          const el = document.querySelector("main");
          el.dispatchEvent(new Event("pointerdown"));
          draw("<p>New</p>");
          el.dispatchEvent(new Event("pointerup"));
          el.dispatchEvent(new Event("pointerdown"));
          await new Promise((done) => setTimeout(done));
          return el.textContent;
        }"""
    )
    assert kept == "Old"


@pytest.mark.parametrize(
    ("classes", "then", "heard"),
    [("", "first", 2), ("cs-once", "first", 1), ("cs-primary", "first", 1), ("", "replace", 1)],
)
def test_a_press_repeats_only_on_the_same_button_if_that_acts_more_than_once(
    form, classes, then, heard
):
    def show(key):
        draw(form, button(key, "Press", classes=classes))
        form.locator("button").focus()

    show("first")
    form.locator("button").click()
    show(then)
    form.mouse.down(click_count=2)
    form.mouse.up(click_count=2)
    assert len(form.evaluate("sent.splice(0)")) == heard

    show("first")
    form.keyboard.down("Enter")
    show(then)
    form.keyboard.down("Enter")
    form.keyboard.up("Enter")
    assert len(form.evaluate("sent.splice(0)")) == heard

    form.locator("button").click()
    assert form.evaluate("sent") == [then]


def test_a_refusal_outlasts_the_press_that_caused_it(blank):
    blank.evaluate(MOUNT, Banner().view._esm)
    blank.mouse.move(300, 300)
    blank.mouse.down()
    blank.evaluate("draw('The seed is a whole number.')")
    blank.mouse.up()
    blank.evaluate("draw('')")
    assert blank.locator("main").text_content() == "The seed is a whole number."
    blank.mouse.click(300, 300)
    expect(blank.locator("main")).to_be_empty()
