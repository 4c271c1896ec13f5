"""A game's line-up under an edited ruleset, and what had to change for it."""

from dataclasses import replace

from cityscape.die import Die
from cityscape.engine.game import Cityscape
from cityscape.engine.restrictions import read_bans
from cityscape.errors import CityscapeError, UnknownNameError
from cityscape.names import either
from cityscape.play.luck import Luck
from cityscape.playtest.placing.arranging import board_of
from cityscape.playtest.placing.positions import map_of
from cityscape.playtest.placing.refitting import Refit
from cityscape.playtest.placing.retiling import retiled
from cityscape.rules import Ruleset
from cityscape.widgets.playtest.starting.line_up import LineUp


def under(rules: Ruleset, now: LineUp) -> tuple[LineUp, list[str]]:
    """As much of the same game as ``rules`` allow, with a remark on all that they do not."""
    if cause := _why_not_seated(rules, now):
        return replace(LineUp.opening(rules), seed=now.seed), [f"{cause}, so this is a new game."]
    teams = tuple(tuple(rules.city(name).name for name in team) for team in now.teams)
    old, new = Cityscape(now.rules, now.teams), Cityscape(rules, teams)
    luck = Luck(now.seed, now.number)
    remarks: list[str] = []
    was = old.deal_map(luck) if now.map is None else board_of(old, now.map)
    # With no pieces on it, a map that the seed dealt is simply dealt again.
    board = None
    if now.map is not None or now.position is not None:
        board, remarks = retiled(was, old, new, luck)
    refit = Refit(now.rules, old.lay_table(luck, was), rules, new.lay_table(luck, board))
    lapsed = {name for bans in now.forbid for name in bans if not _can_forbid(rules, name)}
    if lapsed:
        remarks.append(f"There is no {either(sorted(lapsed))} left to forbid.")
    bare = replace(
        now,
        rules=rules,
        teams=teams,
        players={rules.city(name).name: player for name, player in now.players.items()},
        dice={
            rules.city(name).name: Die.parse(refit.die(name, die.sides), rules)
            for name, die in now.dice.items()
        },
        map=None if board is None else map_of(board),
        position=None,
        forbid=[[name for name in bans if name not in lapsed] for bans in now.forbid],
    )
    if now.position is None:
        return bare, remarks + refit.remarks
    without_position = remarks + refit.remarks
    try:
        whole = replace(bare, position=refit.position(now.position, now.dice))
        whole.deal()
    except CityscapeError as error:
        lost = f"These rules cannot give the position, so play begins at the set-up. {error}"
        return bare, [lost, *without_position]
    return whole, list(dict.fromkeys(remarks + refit.remarks))


def _why_not_seated(rules: Ruleset, now: LineUp) -> str:
    for name in now.players:
        try:
            rules.city(name)
        except UnknownNameError:
            return f"The ruleset has no {name}"
    seating = {(each.settings.seats, each.settings.cities_per_seat) for each in (now.rules, rules)}
    return "The ruleset seats the Cities differently" if len(seating) > 1 else ""


def _can_forbid(rules: Ruleset, name: str) -> bool:
    try:
        read_bans(rules, 1, [[name]])
    except CityscapeError:
        return False
    return True
