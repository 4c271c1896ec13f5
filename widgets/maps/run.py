"""Deal many maps on a worker thread."""

import threading
import time
from collections.abc import Callable

from cityscape.board.dealer import Dealer
from cityscape.board.deals import Deals
from cityscape.board.figures import Figures, Gauge

_FIRST_REPORT_S, _REPORT_EVERY_S = 0.15, 0.35
# The worker lets go of the interpreter this often, so that a click need not wait for it.
_BREATH_EVERY = 8


class Runner:
    """Runs one job at a time. Once ``start`` or ``cancel`` returns, no earlier job reports again.

    ``show`` gets the deals so far, if any, and whether more are coming. ``fail`` gets an error.
    """

    def __init__(
        self, show: Callable[[Deals | None, bool], None], fail: Callable[[Exception], None]
    ) -> None:
        self._show, self._fail = show, fail
        self._lock = threading.RLock()
        self._job: tuple[Dealer, list[Figures]] | None = None
        self._thread: threading.Thread | None = None

    def start(self, dealer: Dealer, seeds: range) -> None:
        job: tuple[Dealer, list[Figures]] = dealer, []
        with self._lock:
            self._job = job
            self._show(None, True)
        self._thread = threading.Thread(target=self._work, args=(job, seeds), daemon=True)
        self._thread.start()

    def cancel(self) -> None:
        """Stop, and show what was dealt."""
        with self._lock:
            if (job := self._job) is not None:
                self._job = None
                self._show(Deals(*job) if job[1] else None, False)

    def wait(self) -> None:
        """Return when the latest job has ended."""
        if self._thread is not None:
            self._thread.join()

    def _work(self, job: tuple[Dealer, list[Figures]], seeds: range) -> None:
        dealer, dealt = job
        try:
            gauge, due = Gauge(dealer), time.monotonic() + _FIRST_REPORT_S
            for seed in seeds:
                if self._job is not job:
                    return
                dealt.append(gauge.measure(seed))
                if len(dealt) % _BREATH_EVERY == 0:
                    time.sleep(0)
                if (began := time.monotonic()) > due:
                    with self._lock:
                        if self._job is job:
                            self._show(Deals(*job), True)
                    # A long run's reports cost more, so they come less often.
                    due = time.monotonic() + max(_REPORT_EVERY_S, 5 * (time.monotonic() - began))
            with self._lock:
                if self._job is job:
                    self.cancel()
        except Exception as error:
            with self._lock:
                if self._job is job or self._job is None:
                    self._fail(error)
                    self.cancel()
