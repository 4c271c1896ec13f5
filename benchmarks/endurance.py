"""A thousand edits and a thousand steps in Chromium. Exits 1 if memory or repaint time climbs.

Each round is 100 random edits in the Die tab, then 100 steps of a new game in the Playtest tab.
Memory after ten rounds is compared with that after a first, which warms up. Then that page and
a new one take short turns, so that both are timed under the same load.

    python benchmarks/endurance.py [dashboard | lab]
"""

import random
import statistics
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import psutil
from playwright.sync_api import Browser, CDPSession, Page, sync_playwright

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))
from support.browser import (
    Server,
    find_chromium,
    launch,
    open_dashboard,
    open_tab,
    press,
    watched_page,
)

from cityscape import Ruleset

FLAT = 1.15
ROUNDS, CLICKS = 10, 100
TURNS, CLICKS_A_TURN = 8, 20
FACES = [face.name for face in Ruleset.load().common_faces]
COLUMNS = ("Kernel MB", "Page heap MB", "Page nodes", "Listeners", "Edit ms", "Step ms")

# From the click to the frame after the last change, once the watched part has answered.
TIME_A_CLICK = """([selector, watched]) => new Promise(resolve => {
  let painted, quiet, answered = false;
  const finish = () => { watcher.disconnect(); resolve(painted - start); };
  const watcher = new MutationObserver(changes => {
    answered ||= changes.some(change => document.querySelector(watched).contains(change.target));
    clearTimeout(quiet);
    requestAnimationFrame(() => setTimeout(() => {
      painted = performance.now();
      clearTimeout(quiet);
      if (answered) quiet = setTimeout(finish, 40);
    }));
  });
  const all = { subtree: true, childList: true, characterData: true, attributes: true };
  watcher.observe(document.querySelector(".cs-app"), all);
  const start = performance.now();
  document.querySelector(selector).dispatchEvent(new MouseEvent("click", { bubbles: true }));
})"""


def edit(page: Page, rng: random.Random, clicks: int) -> list[float]:
    open_tab(page, "Die")
    times, side = [], 0
    for _ in range(clicks):
        side = side % 6 + 1
        page.locator(f'.cs-die [data-key="side:{side}"]').dispatch_event("click")
        # A handle on the element, as wait_for_selector gives, would keep it alive.
        page.locator(f'.cs-die [data-key="side:{side}"][aria-pressed="true"]').wait_for()
        there = page.get_by_label("Notation").first.input_value().split("|")[side - 1]
        face = rng.choice([name for name in FACES if name not in there])
        times.append(page.evaluate(TIME_A_CLICK, [f'[data-key="face:{face}"]', ".cs-comparison"]))
    return times


def step(page: Page, clicks: int) -> list[float]:
    """Every round plays the same game, so that its steps are the same work."""
    open_tab(page, "Playtest")
    press(page, "New game…")
    page.locator(".cs-new-game").get_by_label("Seed").fill("1")
    press(page, "Start")
    page.wait_for_timeout(500)
    forward = ['[aria-label="Forward one action"]', ".cs-log"]
    return [page.evaluate(TIME_A_CLICK, forward) for _ in range(clicks)]


def memory(server: Server, tools: CDPSession) -> Sequence[float]:
    children = psutil.Process(server.process.pid).children()
    kernel = next(it for it in children if "ipykernel_launcher" in it.cmdline())
    tools.send("HeapProfiler.collectGarbage")
    heap, page = tools.send("Runtime.getHeapUsage"), tools.send("Memory.getDOMCounters")
    megabytes = kernel.memory_info().rss / 1e6, heap["usedSize"] / 1e6
    return *megabytes, page["nodes"], page["jsEventListeners"]


def show(name: object, row: Sequence[float], digits: int = 0) -> None:
    print(f"{name:>6}", *(f"{value:13,.{digits}f}" for value in row), flush=True)


@contextmanager
def warmed_up(browser: Browser, command: str) -> Iterator[tuple[Server, Page]]:
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder, command) as server,
        watched_page(browser) as (page, problems),
    ):
        open_dashboard(page, server.url)
        edit(page, random.Random(0), CLICKS)
        step(page, CLICKS)
        yield server, page
        assert not problems, problems


def race(*pages: Page) -> list[list[float]]:
    """Each page's median edit and step."""
    times: list[tuple[list[float], list[float]]] = [([], []) for _ in pages]
    for turn in range(TURNS):
        for page, (edits, steps) in zip(pages, times, strict=True):
            edits += edit(page, random.Random(turn), CLICKS_A_TURN)
            steps += step(page, CLICKS_A_TURN)
    return [list(map(statistics.median, both)) for both in times]


def main(command: str = "dashboard") -> int:
    print(" Round", *(f"{name:>13}" for name in COLUMNS))
    with (
        sync_playwright() as playwright,
        launch(playwright, find_chromium(playwright)) as browser,
        warmed_up(browser, command) as (server, page),
    ):
        tools, rng = page.context.new_cdp_session(page), random.Random(1)
        show(0, first := memory(server, tools))
        for number in range(1, ROUNDS + 1):
            edit(page, rng, CLICKS)
            step(page, CLICKS)
            show(number, last := memory(server, tools))
        with warmed_up(browser, command) as (_, other):
            new, used = race(other, page)
    show("New", before := [*first, *new])
    show("Used", after := [*last, *used])
    show("Ratio", ratios := [b / a for a, b in zip(before, after, strict=True)], 2)
    print(f"Target, at most {FLAT} each: {'met' if max(ratios) <= FLAT else 'missed'}")
    return int(max(ratios) > FLAT)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
