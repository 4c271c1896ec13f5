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


class Echo:
    """A widget reports a change that the code made just as it does the user's. That is an echo.

    This is true within ``with echo:``, where the code sets widgets, so observers can ignore it.
    """

    _depth = 0

    def __bool__(self) -> bool:
        return self._depth > 0

    def __enter__(self) -> None:
        self._depth += 1

    def __exit__(self, *_error: object) -> None:
        self._depth -= 1
