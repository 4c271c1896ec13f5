"""One random game in full, kept as text so that a change of rules or wording shows as a diff.

To write it again, run ``python tests/engine/test_playthrough.py``. Saved games are made of these
action texts, so a text that changes must still be accepted in its old form.
"""

from pathlib import Path

from cityscape.bots.random_bot import RandomBot
from cityscape.engine.game import Cityscape
from cityscape.engine.narration import seat_name
from cityscape.play.luck import Luck
from cityscape.play.timeline import Timeline
from cityscape.rules import Ruleset

STORED = Path(__file__).with_name("playthrough.txt")
TEAMS = ["Ericston+Aeres+Biome 7", "The Cassandra+Nautingham+Sangfroid"]
SEED = 19


def new_timeline(seed=SEED):
    rules = Ruleset.load().change(unique_faces=True, layout="flower")
    return Timeline(Cityscape(rules, TEAMS), Luck(seed))


def playthrough():
    timeline = new_timeline()
    timeline.forward("game", RandomBot())
    lines, turn = ["# Set-up"], -1
    for step in timeline.past()[1:]:
        position = step.parent.state.position
        if position.turn != turn:
            turn = position.turn
            lines += ["", f"# Round {position.round()}: {seat_name(position, position.seat)}"]
        lines += [step.text, *(f"    {line}" for line in step.lines)]
    return "\n".join(lines) + "\n"


def test_the_game_goes_as_it_is_stored():
    assert playthrough().splitlines() == STORED.read_text(encoding="utf-8").splitlines()


def test_the_stored_actions_replay_to_the_end():
    timeline = new_timeline()
    for line in STORED.read_text(encoding="utf-8").splitlines():
        if line and line[0] not in "# ":
            timeline.play(line)
    assert timeline.over


if __name__ == "__main__":
    STORED.write_text(playthrough(), encoding="utf-8")
