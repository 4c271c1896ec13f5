"""Edit to repaint in the Die tab, beside a bare bqplot bar update. Exits 1 over four times that.

Both run in the same page of the same Chromium, in alternating rounds. Each is timed from the click
to the frame that follows the page's last change, so an edit counts every chart and picture.

    python benchmarks/repaint.py [dashboard | lab]
"""

import statistics
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))
from support.browser import Server, find_chromium, launch, open_dashboard, open_tab, watched_page

TARGET = 4.0
ROUNDS = 5
# With and without arrows, and of every role, so that each edit moves several charts.
FACES = ("Secondaries", "Barriers", "Support", "Artillery", "Pave", "Broadside", "Recycle", "Evict")

BARE_TAB = """
import bqplot, ipywidgets, numpy
from cityscape.widgets.app import PANELS

def bare(bench, banner):
    scales = {"x": bqplot.OrdinalScale(), "y": bqplot.LinearScale(min=0, max=1)}
    bars = bqplot.Bars(x=list("123456"), y=numpy.arange(1, 7) / 7, scales=scales)
    axes = [bqplot.Axis(scale=scales["x"]), bqplot.Axis(scale=scales["y"], side="left")]
    button = ipywidgets.Button(description="Update").add_class("bare")
    button.on_click(lambda _: setattr(bars, "y", numpy.roll(bars.y, 1)))
    return ipywidgets.VBox([button, bqplot.Figure(marks=[bars], axes=axes)])

PANELS["Bare"] = bare
"""

TIME_A_CLICK = """selector => new Promise(resolve => {
  let painted, quiet, barsMoved = false;
  const finish = () => { watcher.disconnect(); resolve(painted - start); };
  const watcher = new MutationObserver(changes => {
    barsMoved ||= changes.some(change => change.target.matches?.("rect.bar"));
    requestAnimationFrame(() => setTimeout(() => painted = performance.now()));
    clearTimeout(quiet);
    if (barsMoved) quiet = setTimeout(finish, 400);
  });
  const changes = { subtree: true, childList: true, characterData: true };
  watcher.observe(document.querySelector(".cs-app"), { ...changes, attributeFilter: ["height"] });
  const start = performance.now();
  document.querySelector(selector).click();
})"""


def time_clicks(page: Page, tab: str, selectors: list[str]) -> list[float]:
    open_tab(page, tab)
    page.wait_for_selector(selectors[0])
    page.wait_for_timeout(1000)
    return [page.evaluate(TIME_A_CLICK, selector) for selector in selectors]


def measure(page: Page) -> tuple[list[float], list[float]]:
    edits, bare = [], []
    for round_ in range(ROUNDS + 1):
        edit_times = time_clicks(page, "Die", [f'[data-key="face:{face}"]' for face in FACES])
        bare_times = time_clicks(page, "Bare", ["button.bare"] * len(FACES))
        if round_:  # The first round only warms up.
            edits += edit_times
            bare += bare_times
    return edits, bare


def main(command: str = "dashboard") -> int:
    with (
        tempfile.TemporaryDirectory() as folder,
        sync_playwright() as playwright,
        launch(playwright, find_chromium(playwright)) as browser,
        Server(folder, command, kernel_startup=BARE_TAB) as server,
        watched_page(browser) as (page, problems),
    ):
        open_dashboard(page, server.url)
        edits, bare = measure(page)
    for name, times in (("Edit a face", edits), ("Bare bar update", bare)):
        low, median, high = statistics.quantiles(times, n=4)
        print(f"{name:16} median {median:4.0f} ms, quartiles {low:.0f}-{high:.0f}, n={len(times)}")
    ratio = statistics.median(edits) / statistics.median(bare)
    print(f"Ratio {ratio:.2f}, target at most {TARGET:g}: {'met' if ratio <= TARGET else 'missed'}")
    for problem in problems:
        print(problem)
    return int(ratio > TARGET or bool(problems))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
