"""How long the rest of a study will take."""

_TIMED_FOR_S = 2.0
# A forecast holds until this share of it has passed.
_TRUSTED_SHARE = 0.2


class Pace:
    """Games are timed from the first report, so that starting the workers does not count."""

    def __init__(self, forecast: float | None, now: float) -> None:
        self._forecast, self._began = forecast, now
        self._first: tuple[int, float] | None = None

    def seconds(self, left: int, now: float) -> float | None:
        """Given how many games are left."""
        before, then = self._first = self._first or (left, now)
        forecast, spent = self._forecast, now - self._began
        timed = left < before and now - then >= _TIMED_FOR_S
        if forecast is not None and (not timed or spent < forecast * _TRUSTED_SHARE):
            return max(0.0, forecast - spent)
        return (now - then) / (before - left) * left if timed else None
