"""Slow work on a thread, so that the page stays responsive."""

import threading
from collections.abc import Callable, Iterator

from cityscape.widgets.toolkit.prompting import unprompted

Cancelled = Callable[[], bool]
# Works out one result after another. Each comes as a call that keeps or shows it.
Job = Callable[[Cancelled], Iterator[Callable[[], object]]]


class Worker:
    """Runs one job at a time. Once ``start`` or ``cancel`` returns, no earlier job reports again.

    Reports are made while ``lock`` is held.
    """

    def __init__(self, fail: Callable[[Exception], None]) -> None:
        self._fail = fail
        self.lock = threading.RLock()
        self._stop = threading.Event()
        self._thread: threading.Thread | None = None

    def start(self, job: Job, *, in_turn: bool = False) -> None:
        """With ``in_turn``, the job begins only when the earlier one has let go of its files."""
        self.cancel()
        self._stop = stop = threading.Event()
        earlier = self._thread if in_turn else None
        self._thread = threading.Thread(target=self._run, args=(job, stop, earlier), daemon=True)
        self._thread.start()

    def cancel(self) -> None:
        with self.lock:
            self._stop.set()

    def locked(self, act: Callable[..., object]) -> Callable[..., None]:
        """The same callback, taking turns with the reports."""

        def in_turn(*arguments: object) -> None:
            with self.lock:
                act(*arguments)

        return in_turn

    def wait(self) -> None:
        """Return when the latest job has ended."""
        if self._thread is not None:
            self._thread.join()

    @unprompted()
    def _run(self, job: Job, stop: threading.Event, earlier: threading.Thread | None) -> None:
        if earlier is not None:
            earlier.join()
        try:
            for report in () if stop.is_set() else job(stop.is_set):
                with self.lock:
                    # What a stopped job found may be only part of the answer.
                    if stop.is_set():
                        return
                    report()
        except Exception as error:
            with self.lock:
                if not stop.is_set():
                    self._fail(error)
