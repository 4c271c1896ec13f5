"""Other designs on the workbench, and the parts from which to build one more."""

from cityscape.games.canvas import Canvas
from cityscape.games.design import Design
from cityscape.games.numbers import Numbers
from cityscape.games.players import MoveBot, Search
from cityscape.games.state import DesignState
from cityscape.play.protocol import CHANCE

__all__ = ["CHANCE", "Canvas", "Design", "DesignState", "MoveBot", "Numbers", "Search"]
