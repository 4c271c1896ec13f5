"""Open a scenario or a saved game, whichever game it is of."""

import os

from cityscape.playtest.game import Playtest
from cityscape.playtest.match import Match
from cityscape.playtest.saved.document import open_file
from cityscape.playtest.saved.match_file import other_game_in


def open_game(name_or_path: str | os.PathLike[str]) -> Playtest | Match:
    document, folder = open_file(name_or_path)
    kind = Playtest if other_game_in(document) is None else Match
    return kind._read(document, folder)
