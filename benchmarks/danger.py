"""Exact odds in a position: the search beside one that skips nothing, and every overlay's time.

Run: python benchmarks/danger.py
"""

import time

import cityscape
from cityscape import Playtest
from cityscape.playtest.danger.search import DangerSearch
from cityscape.playtest.overlays import danger_by_hex
from cityscape.playtest.stepping import timeline_of
from cityscape.playtest.values import state_at
from cityscape.table.position import Position


def positions(scenario: str) -> list[Position]:
    line = (state_at(step).position for step in timeline_of(Playtest.load(scenario)).line())
    return [position for position in line if position.turn >= 0 and not position.ending]


def overlay_time(position: Position, city: int, at_least: int | None) -> float:
    start = time.process_time()
    list(danger_by_hex(position, city, at_least))
    return time.process_time() - start


def main() -> None:
    print(f"Exact odds in a position, with the {cityscape.engine_status()}")
    first = positions("playtest-8-charge")[0]
    times, answers = [], set()
    for shortcuts in (True, False):
        start = time.process_time()
        answers.add(DangerSearch(first, 0, 0, True, lambda: False, shortcuts).chance(first.clone()))
        times.append(time.process_time() - start)
    assert len(answers) == 1
    print(f"Playtest 8, one hex: {times[1] / times[0]:.0f} times as fast as skipping nothing")
    overlays = sorted(
        (overlay_time(position, city.index, at_least), scenario)
        for scenario in Playtest.scenarios()
        for position in positions(scenario)
        for city in position.cities
        for at_least in (None, 1, 2, 3, 4, 5, 6, 8)
    )
    median, (slowest, scenario) = overlays[len(overlays) // 2][0], overlays[-1]
    print(f"{len(overlays):,} whole overlays, for every step and City of every scenario")
    print(f"Median {1000 * median:.1f} ms; slowest {slowest:.2f} s ({scenario})")


if __name__ == "__main__":
    main()
