from fractions import Fraction

import pytest

from cityscape.die import Die
from cityscape.errors import CityscapeError
from cityscape.widgets import Workbench
from cityscape.widgets.model import MOST_PINNED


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
