"""The errors that bad input raises. Each says what is wrong, where, and what would work."""


class CityscapeError(ValueError):
    """Bad input of any kind. Commands and panels show its message, with no traceback."""


class UnknownNameError(CityscapeError):
    """No face, City, hex, bot or ruleset has this name."""


class NotationError(CityscapeError):
    """Card text or die notation that cannot be read."""


class IllegalActionError(CityscapeError):
    """An action that the rules do not allow now."""


class AmbiguousActionError(CityscapeError):
    """Text that fits more than one legal action."""


class FileError(CityscapeError):
    """A file that cannot be read or written."""
