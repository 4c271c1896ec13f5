"""A game on the table: played, stepped through and read in plain values."""

from cityscape.playtest.game import Playtest

__all__ = ["Playtest"]
