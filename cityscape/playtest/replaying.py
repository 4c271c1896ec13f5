"""A game from a run of bot games, put on the table."""

from collections.abc import Sequence

from cityscape.engine.game import Cityscape
from cityscape.games import Design
from cityscape.play.luck import Luck
from cityscape.play.protocol import Bot, Game
from cityscape.playtest.game import Playtest
from cityscape.playtest.match import Match
from cityscape.playtest.stepping import timeline_of


def replayed(
    game: Game, bots: Sequence[str | Bot], seed: int, number: int, choices: Sequence[int]
) -> Playtest | Match:
    """The bots' ``choices`` are played again, and the rolls come from the game's own luck."""
    players = game.players(game.start(Luck(seed, number)))
    table: Playtest | Match
    if isinstance(game, Design):
        table = Match(game, seed=seed, number=number)
    else:
        assert isinstance(game, Cityscape)
        teams = [[name for name, at in players if at == seat] for seat in range(game.seats())]
        table = Playtest(
            teams, seed=seed, rules=game.rules, dice=game.dice, number=number, forbid=game.forbid
        )
    timeline, chosen = timeline_of(table), iter(choices)
    while not timeline.over:
        if timeline.play_on() is None:
            timeline.play(next(chosen))
    for name, seat in players:
        table.set_player(name, bots[seat])
    table.title = f"Bot game {number:,} of seed {seed}"
    return table.go_to(0)
