"""Long use leaves nothing behind. `benchmarks/endurance.py` measures memory and time."""

import gc
import random

import ipywidgets.widgets.widget
from support.playtest_tab import Tab

from cityscape.widgets.app import PANELS


def use(tab, games, rng):
    """A little of everything that makes or replaces widgets."""
    bench = tab.app.bench
    for _ in range(5):
        bench.upgrade(rng.randint(1, 6), rng.choice(bench.rules.common_faces).name)
        tab.click("Forward one turn")
    bench.pin()
    bench.use_rules(bench.rules.with_face("Mortar", f"+{rng.randint(1, 9)} Armor"))
    bench.unpin(bench.pinned[0])
    for pane in ("Overlays", "Branches", "Story", "Log"):
        tab.show(pane)
    tab.control("Set up…").click()
    tab.click('"cancel"')
    tab.control("New game…").click()
    tab.control("Start").click()
    games.top.fill("game", "city-battle")
    games.match = type(games.match)(games.match.design.change(round_limit=rng.randint(9, 99)))
    games.top.press("page:Battle odds")


def alive():
    gc.collect()
    return len(ipywidgets.widgets.widget._instances)


def test_long_use_leaves_no_widget_behind():
    tab, rng = Tab(), random.Random(1)
    busy = ("Balance", "Why", "Maps")
    panels = {title: tab.app.open_tab(title) for title in PANELS if title not in busy}
    use(tab, panels["Other games"], rng)
    before = alive()
    for _ in range(4):
        use(tab, panels["Other games"], rng)
    assert (alive(), tab.app.banner.error) == (before, None)
