"""A widget reports a change that the code made just as it does the user's. That is an echo."""


class Echo:
    """True within ``with echo:``, where the code sets widgets, so that observers can ignore it."""

    _depth = 0

    def __bool__(self) -> bool:
        return self._depth > 0

    def __enter__(self) -> None:
        self._depth += 1

    def __exit__(self, *_error: object) -> None:
        self._depth -= 1
