"""Real playtests, read as people write them down."""

from cityscape.playtest.records.log import PlaytestLog

__all__ = ["PlaytestLog"]
