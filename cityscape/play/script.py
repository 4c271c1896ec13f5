"""What the file of a scenario or a saved game holds, whichever game it is of."""

from typing import Annotated, Any, Final

from pydantic import BeforeValidator, Field

from cityscape.errors import CityscapeError
from cityscape.files.checking import FilePart
from cityscape.names import quote
from cityscape.play.timeline import FIRST_BRANCH, LONGEST_NOTE, checked_text

FORMAT: Final = 1
LARGEST_FILE: Final = 6_000_000
MOST_STEPS: Final = 100_000
MOST_BRANCHES: Final = 2_000
LONGEST_TITLE: Final = 200


class Entry(FilePart):
    """A step. With neither an action nor a correction, it speaks of the step before it."""

    play: str | None = None
    correct: dict[str, Any] | None = None
    note: str = Field(default="", max_length=LONGEST_NOTE)
    expect: dict[str, Any] | None = None


def _entry(value: object) -> object:
    return {"play": value} if isinstance(value, str) else value


class Line(FilePart):
    steps: list[Annotated[Entry, BeforeValidator(_entry)]] = Field(
        default=[], max_length=MOST_STEPS
    )
    expect: dict[str, Any] | None = None
    # How many random numbers each seat's bots had used by its end, so that they play on alike.
    bot_draws: list[Annotated[int, Field(ge=0, lt=2**40)]] = Field(default=[])


class Fork(Line):
    """A branch that shares the first ``after`` written steps of the branch it is ``from``."""

    origin: str | None = Field(default=None, alias="from")
    after: int = Field(default=0, ge=0)


class Bookmark(FilePart):
    branch: str | None = None
    step: int | None = Field(default=None, ge=0)


class Script(Line):
    """A game's own file model adds the keys that set that game up."""

    format: int = FORMAT
    # A saved game closes with [end], since TOML that is cut between two lines is still TOML.
    saved: bool = False
    end: FilePart | None = None
    game: str = "cityscape"
    title: str = Field(default="", max_length=LONGEST_TITLE)
    description: str = Field(default="", max_length=LONGEST_NOTE)
    reconstructed: bool = False
    seed: int = 1
    number: int = Field(default=0, ge=0)
    players: dict[str, str] = Field(default={})
    branch: str = FIRST_BRANCH
    branches: dict[str, Fork] = Field(default={}, max_length=MOST_BRANCHES)
    open: Bookmark | None = None


class Heading:
    """What a game says about itself. Each is checked as it is set, so that it can be saved."""

    _title = ""
    _description = ""
    _reconstructed = False

    @property
    def title(self) -> str:
        return self._title

    @title.setter
    def title(self, text: str) -> None:
        self._title = checked_text("title", text, LONGEST_TITLE)

    @property
    def description(self) -> str:
        return self._description

    @description.setter
    def description(self, text: str) -> None:
        self._description = checked_text("description", text)

    @property
    def reconstructed(self) -> bool:
        """Whether the position is made up to fit an account of it, and not a record."""
        return self._reconstructed

    @reconstructed.setter
    def reconstructed(self, value: bool) -> None:
        if value not in (True, False):
            raise CityscapeError(f"reconstructed must be True or False, not {quote(value)}.")
        self._reconstructed = bool(value)
