import random
from fractions import Fraction

import pytest

from cityscape.die import Die
from cityscape.errors import CityscapeError
from cityscape.rules import Ruleset
from cityscape.widgets import Workbench
from cityscape.widgets.model import MOST_PINNED
from cityscape.widgets.playtest.saving.autosave import Autosave
from cityscape.widgets.playtest.saving.work import read_work
from cityscape.widgets.toolkit.banner import Banner


def test_it_opens_on_a_die_with_arrows():
    assert Workbench().odds().length == {1: Fraction(2, 3), 2: Fraction(1, 3)}


def test_every_change_can_be_undone_and_redone():
    bench = Workbench(die="Sangfroid")
    states = [(bench.rules, bench.die, bench.pinned)]
    for change in (
        lambda: bench.upgrade(2, "Highrise", towards=4),
        bench.pin,
        lambda: bench.turn(2),
        lambda: bench.use_rules(bench.rules.with_face("Highrise", "9 Armor, (→)")),
        lambda: setattr(bench, "die", Die.parse("Aeres")),
        lambda: bench.unpin(bench.pinned[0]),
    ):
        change()
        states.append((bench.rules, bench.die, bench.pinned))
    for state in reversed(states[:-1]):
        bench.undo()
        assert (bench.rules, bench.die, bench.pinned) == state
    assert (bench.can_undo, bench.can_redo) == (False, True)
    for state in states[1:]:
        bench.redo()
        assert (bench.rules, bench.die, bench.pinned) == state
    assert (bench.can_undo, bench.can_redo) == (True, False)


def test_an_edit_after_undo_ends_redo():
    bench = Workbench()
    bench.turn(2)
    bench.undo()
    bench.load("Aeres")
    bench.redo()
    assert bench.die == Die.parse("Aeres")


def test_a_change_that_changes_nothing_is_not_an_undo_step():
    bench = Workbench(die="Aeres")
    bench.load("aeres")
    bench.turn(1)
    assert not bench.can_undo


def test_new_rules_reach_the_die_and_the_pinned_dice():
    bench = Workbench(die="Sangfroid")
    bench.pin()
    bench.use_rules(bench.rules.with_face("Open Fire", "Range 1-2, 8 Damage"))
    assert [bench.odds(die).totals["damage"].mean for die in (bench.die, *bench.pinned)] == [4, 4]


@pytest.mark.parametrize(
    "mistake",
    [
        lambda bench: bench.load("Sangfriod"),
        lambda bench: bench.upgrade(2, "Highrise", towards=5),
        lambda bench: bench.pin("Open Fire"),
        lambda bench: bench.assume(policy="longest", weights="damge=1"),
        lambda bench: bench.use_rules("no-such-rules"),
    ],
)
def test_bad_input_changes_nothing(mistake):
    bench = Workbench()
    before = bench.trait_values()
    with pytest.raises(CityscapeError):
        mistake(bench)
    assert bench.trait_values() == before


def test_a_die_is_pinned_once_and_pins_are_limited():
    bench = Workbench(die="Aeres")
    for side in range(1, MOST_PINNED + 1):
        bench.upgrade(side, "Broadside")
        bench.pin()
        bench.pin()
    assert len(bench.pinned) == MOST_PINNED
    with pytest.raises(CityscapeError, match="Unpin one"):
        bench.pin("Sangfroid")


def test_a_pinned_die_never_shows_a_side_from_another_dies_past():
    bench = Workbench(die="Sangfroid")
    bench.upgrade(2, "Highrise")
    bench.pin()
    bench.load("Aeres")
    bench.upgrade(2, "Broadside")
    bench.upgrade(3, "Pave")
    bench.pin(bench.die.upgrade(2, "Highrise"))
    bench.use_rules(bench.rules.without_face("Highrise"))
    assert [die[2].face.name for die in bench.pinned] == ["Open Fire", "Barriers"]


def test_a_die_that_is_loaded_under_another_ruleset_gains_no_face_on_the_way_back():
    bench = Workbench(die="Sangfroid")
    bench.upgrade(2, "Pave")
    bench.use_rules("playtest-4")
    bench.load("Biome 7")
    loaded = str(bench.die)
    bench.use_rules("rulebook")
    assert str(bench.die) == loaded


def test_a_die_from_outside_the_ruleset_outlives_edits_and_switches():
    other = Ruleset.load().with_face("Zap", "Move 1").with_face("Barriers", "+9 Armor")
    bench = Workbench(die=(die := Die.parse("Aeres", other).upgrade(1, "Zap")))
    bench.use_rules(bench.rules.change(dice_cap=5))
    assert bench.die == die


@pytest.mark.parametrize("seed", range(3))
def test_only_the_users_own_edits_of_a_die_change_what_it_was_built_of(seed, tmp_path):
    """``built`` is the plain account of each die: a face's name and its arrows for each side."""
    luck, bench = random.Random(seed), Workbench(folder=tmp_path)
    autosave = Autosave(bench, Banner())
    bench.unobserve_all("state")  # It saves only when the test asks, which is quicker.
    bench.use_rules(bench.rules.with_face("Zap", "Move 1, (→)"))
    texts = {name: face.text for name, face in bench.rules.faces.items()}

    def account(die):
        return [(side.face.name, side.towards) for side in die]

    def look_elsewhere():
        home = bench.rules
        for _ in range(2):
            bench.switch(luck.choice(["playtest-1", "playtest-2", "playtest-5", "latest"]))
            bench.use_rules(bench.rules.with_face("Open Fire", "Move 1, (←) or (→)"))
        autosave.flush()
        state = read_work(autosave.file).state()
        assert home in state.set_aside
        bench.take(state)
        bench.switch(home)

    def remove_and_make_again(name):
        rules = bench.rules
        bench.use_rules(rules.without_face(name))
        assert all(side.face.name != name for die in (bench.die, *bench.pinned) for side in die)
        assert bool(bench.state.stand_ins()) == any(name in dict(die) for die in built)
        bench.use_rules(bench.rules.with_face(name, texts[name]))

    built = [account(bench.die)]
    on_starting_dice = {"Open Fire", "Barriers", "Stockpile"}
    for step in range(25):
        before, side = bench.state, luck.randint(1, 6)
        name = luck.choice([it for it, _ in luck.choice(built)] + ["Zap"] * ("Zap" in texts))
        action = luck.choice(["upgrade", "turn", "pin", "rename", "shape", "remove", "look"])
        if action == "upgrade":
            bench.upgrade(side, luck.choice(list(texts)))
            built[0][side - 1] = account(bench.die)[side - 1]
        elif action == "turn":
            bench.turn(side)
            built[0][side - 1] = account(bench.die)[side - 1]
        elif action == "pin" and len(built) <= MOST_PINNED and built[0] not in built[1:]:
            bench.pin()
            built.append(list(built[0]))
        elif action == "rename" and name not in on_starting_dice:
            bench.use_rules(bench.rules.rename_face(name, new := f"Face {step}"))
            texts[new] = texts.pop(name)
            built = [[(new if it == name else it, to) for it, to in die] for die in built]
        elif action == "shape":
            for text in ("No effect", texts[name]):
                bench.use_rules(bench.rules.with_face(name, text))
        elif action == "remove" and name not in on_starting_dice:
            remove_and_make_again(name)
        elif action == "look":
            look_elsewhere()
        after, undone = bench.state, 0
        while bench.state is not before:
            bench.undo()
            undone += 1
        for _ in range(undone):
            bench.redo()
        assert bench.state is after
        assert [account(die) for die in (bench.die, *bench.pinned)] == built, (step, action)
