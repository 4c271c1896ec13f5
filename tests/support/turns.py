"""A `Table` that plays on through several turns, for cards that last or remember."""

from support.table import Table, rules

from cityscape.engine.turn import ORDERS
from cityscape.rules.cube import rotations
from cityscape.table import generator, sides


def _with(face, other, abilities, blues):
    ruleset = rules(face, abilities)
    ruleset = ruleset.with_face("Other", other) if other else ruleset
    return ruleset.with_city("Blue", abilities=blues.split(" / ")) if blues else ruleset


class Turns(Table):
    """It begins in the City Phase, and so do the turns after it: no die Generates or rolls.

    ``face`` is the text of New and ``other`` that of Other. ``red`` and ``blue`` are abilities.
    """

    def __init__(self, *seats, face=None, other=None, red=None, blue=None, **changes):
        seats = seats or ("Red E4 [6][6]", "Blue E6 [6][6]")
        super().__init__(*seats, ruleset=_with(face, other, red, blue), **changes)
        self.city_phase()

    def resolve(self, face="New", *then, city=None):
        """A City on turn resolves a side with this face. Its arrows lead to Barriers."""
        city = self[city] if city else self.position.movers()[0]
        towards = rotations(self._ruleset.face(face).arrows, 1)[0]
        arrows = ">" + ",".join(map(str, towards)) if towards else ""
        self.fit(city.name, face + arrows + " | Barriers" * 5)
        city.clear_marks()
        city.waiting = sides.only(1)
        return self._start().play(f"{city.name}: resolve side 1", *then)

    def next_turn(self, turns=1):
        for _ in range(turns):
            self.play("end turn")
            while not self.over and not self.state.job().task.phase:
                (only,) = self.state.legal_actions()
                self._take(only)
            if self.over:
                break
            while self.position.agenda.task is not ORDERS:
                self.position.agenda = self.position.agenda.later
            self._start()
        return self

    def pips(self, *names):
        totals = [generator.total(self[name].dice) for name in names]
        return totals if names[1:] else totals[0]
