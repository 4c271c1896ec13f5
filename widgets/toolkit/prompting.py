"""Tells what the user has just done from what merely follows, or happens by itself."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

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

    The code sets widgets within ``with echo:``, and ``on_entry`` ignores those changes.
    """

    _depth = 0

    def __bool__(self) -> bool:
        return self._depth > 0

    def on_entry(self, control: Any, callback: Callable[[Any], object]) -> None:
        """Call ``callback`` with each value that the user gives a control."""
        control.observe(lambda change: self or callback(change.new), "value")

    def __enter__(self) -> None:
        self._depth += 1

    def __exit__(self, *_error: object) -> None:
        self._depth -= 1
