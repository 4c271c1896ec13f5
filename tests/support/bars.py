"""Measure the bars of a chart in the browser."""

import time

import pytest

# Each bar's height on the screen, read against the y axis's own labels as a person would.
READ_BARS = """card => {
  const middle = line => line.getBoundingClientRect().y + line.getBoundingClientRect().height / 2;
  const ticks = [...card.querySelectorAll(".tick")]
    .filter(tick => Number(tick.querySelector("line").getAttribute("x2")) !== 0)
    .map(tick => [parseFloat(tick.textContent), middle(tick.querySelector("line"))]);
  if (ticks.length < 2) return "no axis yet";
  const [low, high] = [ticks[0], ticks.at(-1)];
  const perPixel = (high[0] - low[0]) / (low[1] - high[1]);
  const groups = [...card.querySelectorAll(".bargroup")];
  return groups.flatMap(group => [...group.querySelectorAll("rect.bar")])
    .map(bar => bar.getBoundingClientRect().height * perPixel);
}"""


def expect_bars(page, chart, values, within=0.5):
    card = page.locator(f".cs-odds-{chart}")
    wanted = pytest.approx(values, abs=within)
    deadline = time.monotonic() + 20
    # Two readings in a row must agree. A chart may be laid out again between them.
    while (read := [card.evaluate(READ_BARS) for _ in range(2)]) != [wanted, wanted]:
        assert time.monotonic() < deadline, f"The bars read {read}, not {values}."
        page.wait_for_timeout(50)
