"""What has been typed into a form and is not in the ruleset, so that no file silently lacks it."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from cityscape.errors import CityscapeError

_MOST_NAMED = 5


class Entry(NamedTuple):
    """``words`` say what it is and where, and ``show`` brings it into view."""

    words: str
    show: Callable[[], object] = lambda: None


class Unkept:
    """Every form that can hold such an entry adds a function to ``sources``."""

    def __init__(self) -> None:
        self.sources: list[Callable[[], Iterable[Entry]]] = []

    def refuse(self, outcome: str) -> None:
        """Raise if there is an entry, with a message that starts with the ``outcome``."""
        if entries := [entry for source in self.sources for entry in source()]:
            entries[0].show()
            named = [entry.words for entry in entries[:_MOST_NAMED]]
            more = [f"There are {len(entries) - _MOST_NAMED} more."] * (len(entries) > _MOST_NAMED)
            advice = f"Keep, mend or discard {'them' if entries[1:] else 'it'} first."
            raise CityscapeError(" ".join([f"{outcome}.", *named, *more, advice]))
