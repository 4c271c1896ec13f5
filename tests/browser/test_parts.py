"""The small widgets in a user's own notebook, in a plain JupyterLab and in Notebook 7."""

import shutil
from contextlib import suppress

import nbformat
import pytest
from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import expect
from support.browser import PlainJupyter, watched_page

CELLS = [
    """\
import ipywidgets
from cityscape.widgets import *
bench = Workbench()
sliders = what_if("develop_cost", bench, bots="heuristic", games=20)
sliders""",
    'card_editor("Highrise", bench)',
    """\
def say(rules):
    print("Now", rules.face("Highrise").text, "and", rules.settings.develop_cost)
ipywidgets.interactive_output(say, {"rules": sliders})""",
    'stepper("playtest-8-charge")',
    'display(die_editor(bench), odds_chart(bench, charts="length", controls=False))',
]
OVERFLOWING = """parts => parts
  .filter(it => it.scrollWidth > it.parentElement.offsetWidth + 1)
  .map(it => it.innerText.slice(0, 40))"""


@pytest.fixture(scope="module")
def jupyter(tmp_path_factory):
    folder = tmp_path_factory.mktemp("plain")
    notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, CELLS)])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, folder / "mine.ipynb")
    with PlainJupyter(folder) as server:
        yield server


def choose(page, menu, item):
    page.locator(".lm-MenuBar").get_by_text(menu, exact=True).click()
    page.locator(".lm-Menu-itemLabel").get_by_text(item, exact=True).click()


def open_notebook(page, address):
    page.goto(address)
    page.wait_for_selector('.jp-Notebook-ExecutionIndicator[data-status="idle"]', state="attached")


def run_all(page):
    """Jupyter shows a kernel as idle before it is ready, and then declines to run any cell."""
    running = page.locator(".jp-InputPrompt", has_text="[*]").first
    for _ in range(10):
        choose(page, "Run", "Run All Cells")
        with suppress(PlaywrightTimeout):
            return running.wait_for(state="attached", timeout=5000)
    pytest.fail("The notebook never ran.")


def run_and_use_every_widget(page):
    run_all(page)
    sliders, editor, stepper, die, odds = (page.locator(".cs-part").nth(at) for at in range(5))
    odds.locator("rect.bar").first.wait_for()
    means = odds.locator(".cs-comparison")
    before = means.text_content()
    die.locator('[data-key="turn"]').click()
    expect(means).not_to_have_text(before)
    stepper.get_by_role("button", name="Forward one action").click()
    expect(stepper.locator(".cs-log")).to_contain_text("move to C8")
    expect(page.locator(".cs-still:visible")).to_have_count(0)

    # The Lab would take these keys as its own shortcuts, and cut or delete the cell.
    editor.get_by_label("Card text").clear()
    editor.get_by_label("Card text").press_sequentially("add 5 Armor")
    editor.get_by_label("Card text").press("Enter")
    sliders.get_by_role("slider").press("ArrowLeft")
    expect(page.get_by_text("Now +5 Armor and 2")).to_be_visible()
    expect(die.locator(".cs-about")).to_contain_text("5 Armor")
    expect(sliders.locator(".cs-findings")).to_contain_text("develop_cost: 3 ⇒ 2; Face Highrise")
    expect(sliders.get_by_text("Done: 80 games")).to_be_visible()
    expect(sliders.locator(".cs-findings")).to_contain_text("played by heuristic")
    expect(sliders.locator(".cs-chart .dot").first).to_be_visible()
    assert page.locator(".cs-part").evaluate_all(OVERFLOWING) == []
    return sliders


def test_they_work_in_both_and_a_saved_notebook_shows_their_stills(browser, jupyter):
    with watched_page(browser) as (page, problems):
        open_notebook(page, jupyter.address("/lab/tree/mine.ipynb"))
        sliders = run_and_use_every_widget(page)

        # While the slider is held, Python has heard nothing of where it is.
        slider, verdicts = sliders.get_by_role("slider"), sliders.locator(".cs-verdicts")
        slider.hover(position={"x": slider.bounding_box()["width"] - 9, "y": 10})
        page.mouse.down()
        expect(sliders.locator("output")).to_have_text("6")
        expect(verdicts).to_have_css("opacity", "0")
        page.mouse.up()
        expect(verdicts).to_have_css("opacity", "1")
        assert "3 ⇒ 2" not in verdicts.inner_text()

        with page.expect_response(lambda it: it.request.method == "PUT" and "ipynb" in it.url):
            choose(page, "File", "Save Notebook")
        assert problems == []

    # A copy is still trusted, and its new kernel knows none of its widgets.
    shutil.copy(jupyter.folder / "mine.ipynb", jupyter.folder / "copy.ipynb")
    with watched_page(browser) as (page, problems):
        open_notebook(page, jupyter.address("/notebooks/copy.ipynb"))
        expect(page.locator(".cs-spare:visible")).to_have_count(5)
        expect(page.get_by_role("img", name="Highrise: +2 Armor").first).to_be_visible()
        lost = page.get_by_text("model not found")
        expect(lost).to_have_count(6)
        expect(lost.filter(visible=True)).to_have_count(1)  # The stock widget's.
        problems.clear()  # Those models, and two errors that Notebook logs at every start.
        run_and_use_every_widget(page)
        assert problems == []
