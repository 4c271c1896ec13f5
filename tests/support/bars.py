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


def expect_drawn(card, measure, wanted):
    """Two readings in a row must agree. A chart may be laid out again between them."""
    deadline = time.monotonic() + 20
    while (read := [card.evaluate(measure) for _ in range(2)]) != [wanted, wanted]:
        assert time.monotonic() < deadline, f"The chart reads {read}, not {wanted}."
        card.page.wait_for_timeout(50)


def expect_bars(page, chart, values, within=0.5):
    expect_drawn(page.locator(f".cs-odds-{chart}"), READ_BARS, pytest.approx(values, abs=within))
