"""Open a scenario or a saved game, whichever game it is of."""

import os

from cityscape.games.catalogue import CITYSCAPE
from cityscape.play.script import LARGEST_FILE
from cityscape.playtest import document
from cityscape.playtest.game import Playtest
from cityscape.playtest.match import Match
from cityscape.playtest.match_file import game_in
from cityscape.rules.checking import fold_key
from cityscape.rules.files import read_bytes


def open_game(name_or_path: str | os.PathLike[str]) -> Playtest | Match:
    path = document.locate(name_or_path)
    game = game_in(read_bytes(path, limit=LARGEST_FILE), str(path))
    return Playtest.load(path) if fold_key(game) == CITYSCAPE else Match.load(path)
