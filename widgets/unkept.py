"""What has been typed into a form and is not in the ruleset, so that no file silently lacks it."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

import traitlets

from cityscape.errors import CityscapeError
from cityscape.names import quote

_MOST_NAMED = 5


class UnkeptEntry(NamedTuple):
    """``words`` say what it is and where, and ``show`` brings it into view."""

    words: str
    show: Callable[[], object] = lambda: None


class Unkept(traitlets.HasTraits):
    """A form that can hold a refused entry adds a function to ``sources``."""

    # By kind and key, the fields of each card that is not kept. They outlive the page.
    cards: "traitlets.Dict[str, dict[str, dict[str, str]]]" = traitlets.Dict()

    def __init__(self) -> None:
        super().__init__()
        self.sources: list[Callable[[], Iterable[UnkeptEntry]]] = [self._cards]
        # By kind, what brings the card with a key into view, once the Forge has been opened.
        self.editors: dict[str, Callable[[str], object]] = {}

    def refuse(self, outcome: str) -> None:
        """Raise if there is an entry, with a message that starts with the ``outcome``."""
        if entries := [entry for source in self.sources for entry in source()]:
            entries[0].show()
            named = [entry.words for entry in entries[:_MOST_NAMED]]
            more = [f"There are {len(entries) - _MOST_NAMED} more."] * (len(entries) > _MOST_NAMED)
            advice = f"Keep, mend or discard {'them' if entries[1:] else 'it'} first."
            raise CityscapeError(" ".join([f"{outcome}.", *named, *more, advice]))

    def _cards(self) -> Iterator[UnkeptEntry]:
        for kind, cards in self.cards.items():
            show = self.editors.get(kind, lambda _key: None)
            for key, fields in cards.items():
                name = quote(fields.get("name", "").strip() or "Unnamed")
                yield UnkeptEntry(
                    f"The {kind} {name} in the Forge is not kept.", partial(show, key)
                )
