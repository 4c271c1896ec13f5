"""The one model that every panel shows and edits."""

from collections import deque
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from string import ascii_uppercase
from typing import Any, NamedTuple

import traitlets

from cityscape.die import Die, Odds
from cityscape.draw.palette import SERIES
from cityscape.errors import CityscapeError
from cityscape.folder import usual_folder
from cityscape.rules import Ruleset
from cityscape.widgets.carrying import carried_over

Rules = Ruleset | str | PathLike[str] | None

# The die being edited takes the first colour of the charts, and each pinned die another.
MOST_PINNED = len(SERIES) - 1
MOST_UNDONE = 1000

_OPENING_DIE = "Open Fire | Highrise>4 | Open Fire | Barriers | Support>3,4 | Stockpile"


class _Snapshot(NamedTuple):
    rules: Ruleset
    die: Die
    pinned: tuple[Die, ...]


class Workbench(traitlets.HasTraits):
    """A ruleset, the die being edited, dice pinned beside it, and how their odds are read.

    Panels follow its traits, so ``bench.load("Aeres")`` in a notebook redraws the dashboard.
    Any change to the rules, the die or the pinned dice can be undone.
    """

    rules = traitlets.Instance(Ruleset, read_only=True)
    die = traitlets.Instance(Die)
    pinned: "traitlets.Instance[tuple[Die, ...]]" = traitlets.Instance(tuple, (), read_only=True)
    can_undo = traitlets.Bool(False, read_only=True)
    can_redo = traitlets.Bool(False, read_only=True)
    # Keywords for ``Die.odds``. Change them with ``assume``.
    assumptions: "traitlets.Dict[str, Any]" = traitlets.Dict(read_only=True)

    def __init__(
        self,
        rules: Rules = None,
        die: Die | str | None = None,
        *,
        folder: str | PathLike[str] | None = None,
    ) -> None:
        super().__init__()
        self.folder = usual_folder() if folder is None else folder
        self.set_trait("rules", _load(rules))
        self.die = self._opening_die() if die is None else self._read(die)
        self._past: deque[_Snapshot] = deque(maxlen=MOST_UNDONE)
        self._future: list[_Snapshot] = []
        self._now = _Snapshot(self.rules, self.die, self.pinned)
        self.observe(self._record, list(_Snapshot._fields))

    def __repr__(self) -> str:
        return f"<Workbench: {self.die}; {len(self.pinned)} pinned>"

    @property
    def folder(self) -> Path:
        """Where games, records and variants are kept. Whatever first writes there creates it."""
        return self._folder

    @folder.setter
    def folder(self, folder: str | PathLike[str]) -> None:
        self._folder = Path(folder).expanduser().absolute()

    def load(self, die: Die | str) -> None:
        """Edit another die, given as a ``Die``, its notation or a City's name."""
        self.die = self._read(die)

    def upgrade(self, side: int, face: str, towards: int | tuple[int, ...] | None = None) -> None:
        """Attach a face of the ruleset to a side."""
        self.die = self.die.upgrade(side, self.rules.face(face), towards=towards)

    def turn(self, side: int) -> None:
        """Turn the face on a side to its next rotation, clockwise."""
        self.die = self.die.turn(side)

    def pin(self, die: Die | str | None = None) -> None:
        """Keep a die in the charts to compare with: by default, the one being edited."""
        kept = self.die if die is None else self._read(die)
        if kept in self.pinned:
            return
        if len(self.pinned) == MOST_PINNED:
            raise CityscapeError(f"At most {MOST_PINNED} dice can be pinned. Unpin one first.")
        self.set_trait("pinned", (*self.pinned, kept))

    def unpin(self, die: Die | str) -> None:
        """Take a pinned die out of the charts."""
        gone = self._read(die)
        self.set_trait("pinned", tuple(kept for kept in self.pinned if kept != gone))

    def use_rules(self, rules: Rules, *, renamed: Mapping[str, str] | None = None) -> None:
        """Change the ruleset. The dice take up its faces of the same names, or as ``renamed``.

        A side whose face is gone goes back to the face that it had before.
        """
        loaded = _load(rules)
        earlier = [snapshot.die for snapshot in reversed(self._past)]
        die, *pinned = (
            carried_over(old, self.rules, loaded, renamed, earlier)
            for old in (self.die, *self.pinned)
        )
        self._show(_Snapshot(loaded, die, tuple(dict.fromkeys(pinned))))

    def restore(self, rules: Ruleset, die: Die, pinned: tuple[Die, ...]) -> None:
        """Change the ruleset and all the dice at once, as one step that can be undone."""
        self._show(_Snapshot(rules, die, pinned))

    def assume(self, **assumptions: Any) -> None:
        """Change how odds are read, with the keywords of ``Die.odds``."""
        merged = {**self.assumptions, **assumptions}
        self.die.odds(**merged)  # Refuses a bad value before any panel sees it.
        self.set_trait("assumptions", merged)

    def odds(self, die: Die | None = None, **overrides: Any) -> Odds:
        """The odds that the charts show: by default, of the die being edited."""
        keywords: Mapping[str, Any] = {**self.assumptions, **overrides}
        return (self.die if die is None else die).odds(**keywords)

    def undo(self) -> None:
        """Take back the last change, if there is one."""
        if self._past:
            self._future.append(self._now)
            self._now = self._past.pop()
            self._show(self._now)

    def redo(self) -> None:
        """Make again the last change that was undone, if there is one."""
        if self._future:
            self._past.append(self._now)
            self._now = self._future.pop()
            self._show(self._now)

    def _read(self, die: Die | str) -> Die:
        return die if isinstance(die, Die) else Die.parse(die, self.rules)

    def _opening_die(self) -> Die:
        """The designer's example of Sangfroid with two upgrades, if the ruleset can build it."""
        try:
            return self._read(_OPENING_DIE)
        except CityscapeError:
            return self._read(next(iter(self.rules.cities)))

    def _show(self, snapshot: _Snapshot) -> None:
        old, new = self.rules, snapshot.rules
        with self.hold_trait_notifications():
            for name, value in snapshot._asdict().items():
                self.set_trait(name, value)
        # Rulesets that differ only in their reasons are equal, so traitlets would tell nobody.
        if old == new and old.reasons != new.reasons:
            change = {"name": "rules", "old": old, "new": new, "owner": self, "type": "change"}
            self.notify_change(traitlets.Bunch(change))
        self._record()

    def _record(self, _change: object = None) -> None:
        latest = _Snapshot(self.rules, self.die, self.pinned)
        if latest != self._now or latest.rules.reasons != self._now.rules.reasons:
            self._past.append(self._now)
            self._future.clear()
            self._now = latest
        self.set_trait("can_undo", bool(self._past))
        self.set_trait("can_redo", bool(self._future))


def named_pins(bench: Workbench) -> dict[str, Die]:
    pins = zip(ascii_uppercase, bench.pinned, strict=False)
    return {f"Pin {letter}": die for letter, die in pins}


def as_shipped(rules: Ruleset) -> bool:
    return rules.name in Ruleset.shipped() and rules == Ruleset.load(rules.name)


def _load(rules: Rules) -> Ruleset:
    return Ruleset.load("rulebook" if rules is None else rules)
