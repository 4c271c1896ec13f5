"""Tells what the user has just done from what merely follows, or happens by itself."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_UNPROMPTED = ContextVar("unprompted", default=False)


@contextmanager
def unprompted() -> Iterator[None]:
    """Within it, on this thread, no callback counts as a new action of the user's."""
    token = _UNPROMPTED.set(True)
    try:
        yield
    finally:
        _UNPROMPTED.reset(token)


def is_prompted() -> bool:
    return not _UNPROMPTED.get()
