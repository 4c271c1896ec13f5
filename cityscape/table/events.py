"""What the rules report as they run. Logs and statistics listen here, outside the rules."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Final

from mypy_extensions import i64, mypyc_attr

if TYPE_CHECKING:
    from cityscape.table.position import City, Position


class Event:
    """Something that befalls a City, with two numbers. The rule that tells of it declares it.

    ``sentence`` gives its line in the log, or "".
    """

    def __init__(self, sentence: "Callable[[Position, City, i64, i64], str] | None" = None) -> None:
        self.sentence = sentence


TURN_BEGAN: Final = Event()
ACTING: Final = Event()  # the action that is about to be taken for the top job


@mypyc_attr(allow_interpreted_subclasses=True)
class Watcher:
    """Set one as a position's ``watcher``. A clone of the position has none."""

    def notice(self, position: "Position", event: Event, city: "City", a: i64, b: i64) -> None:
        raise NotImplementedError
