"""Reaching a Dask cluster, which is an optional extra."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from cityscape.errors import CityscapeError
from cityscape.names import quote


@contextmanager
def client_of(cluster: Any) -> Iterator[Any]:
    try:
        from distributed import Client
    except ImportError:
        raise CityscapeError(
            'A cluster needs Dask. Install it: pip install "dask[distributed]"'
        ) from None
    if isinstance(cluster, Client):
        yield cluster
        return
    try:
        client = Client(cluster, set_as_default=False, timeout=5)
    except (OSError, ValueError, TypeError) as error:
        raise CityscapeError(
            f"No Dask scheduler answers at {quote(cluster)} ({error}). Give a Client, or an "
            "address such as 'tcp://127.0.0.1:8786'."
        ) from None
    with client:
        yield client


def threads_of(client: Any) -> int:
    """At least one, since a cluster may start its workers only once there is work."""
    return max(1, sum(client.nthreads().values()))
