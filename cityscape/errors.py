"""The errors that bad input raises. Each says what is wrong, where, and what would work."""


class CityscapeError(ValueError):
    """Bad input of any kind. Commands and panels show its message, with no traceback."""


class UnknownNameError(CityscapeError):
    """No face, City, hex, bot or ruleset has this name."""


class NotationError(CityscapeError):
    """Card text or die notation that cannot be read."""


class CardTextError(NotationError):
    """Card text that cannot be read or played. ``text[start:end]`` is the part at fault."""

    def __init__(self, message: str, text: str = "", start: int = 0, end: int = 0) -> None:
        super().__init__(message)
        self.text = text
        self.start = start
        self.end = end


class IllegalActionError(CityscapeError):
    """An action that the rules do not allow now."""


class AmbiguousActionError(CityscapeError):
    """Text that fits more than one legal action."""


class FileError(CityscapeError):
    """A file that cannot be read or written."""
