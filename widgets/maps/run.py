"""Deal many maps on a worker thread."""

import time
from collections.abc import Callable, Iterator
from functools import partial

from cityscape.board.dealer import MapDealer
from cityscape.board.deals import Deals
from cityscape.board.figures import Gauge, MapFigures
from cityscape.widgets.toolkit.worker import Cancelled, Worker

_FIRST_REPORT_S, _REPORT_EVERY_S = 0.15, 0.35
# The worker lets go of the interpreter this often, so that a click need not wait for it.
_BREATH_EVERY = 8


class Runner:
    """``show`` gets the deals so far, if any, and whether more are coming."""

    def __init__(
        self, show: Callable[[Deals | None, bool], None], fail: Callable[[Exception], None]
    ) -> None:
        self._show, self._fail = show, fail
        self.worker = Worker(self._give_up)
        self._job: tuple[MapDealer, list[MapFigures]] | None = None

    def start(self, dealer: MapDealer, seeds: range) -> None:
        with self.worker.lock:
            self._job = dealer, []
            self.worker.start(partial(self._deal, *self._job, seeds))
            self._show(None, True)

    def cancel(self) -> None:
        """Stop, and show what was dealt."""
        with self.worker.lock:
            self.worker.cancel()
            self._finish()

    def _finish(self) -> None:
        if (job := self._job) is not None:
            self._job = None
            self._show(Deals(*job) if job[1] else None, False)

    def _give_up(self, error: Exception) -> None:
        self._fail(error)
        self.cancel()

    def _deal(
        self, dealer: MapDealer, dealt: list[MapFigures], seeds: range, cancelled: Cancelled
    ) -> Iterator[Callable[[], object]]:
        gauge, due = Gauge(dealer), time.monotonic() + _FIRST_REPORT_S
        for seed in seeds:
            if cancelled():
                return
            dealt.append(gauge.measure(seed))
            if len(dealt) % _BREATH_EVERY == 0:
                time.sleep(0)
            if (began := time.monotonic()) > due:
                yield partial(self._show, Deals(dealer, dealt), True)
                # A long run's reports cost more, so they come less often.
                due = time.monotonic() + max(_REPORT_EVERY_S, 5 * (time.monotonic() - began))
        yield self._finish
