"""Many widgets' changes in one message, so that the browser repaints once and not for each."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import ipywidgets


@contextmanager
def in_one_message(carrier: ipywidgets.Widget) -> Iterator[None]:
    """Gather what changes in any widget, and send it through a ``Picture``.

    ipywidgets can hold back one widget's changes, but has no public way to join several. Other
    threads' changes are gathered too, or a worker's answer could overtake "Searching…".
    """
    send = ipywidgets.Widget._send
    lock, gathering = threading.RLock(), True
    updates: list[dict[str, Any]] = []
    all_buffers: list[object] = []

    def gather(widget: ipywidgets.Widget, msg: dict[str, Any], buffers: Any = None) -> None:
        with lock:
            if msg["method"] != "update" or not gathering:
                send(widget, msg, buffers)
            elif widget.comm is not None:
                updates.append({"id": widget.model_id, "data": msg, "buffers": len(buffers or ())})
                all_buffers.extend(buffers or ())

    ipywidgets.Widget._send = gather
    try:
        yield
    finally:
        with lock:
            gathering = False
            try:
                if updates:
                    carrier.send({"updates": updates}, all_buffers)
            finally:
                ipywidgets.Widget._send = send
