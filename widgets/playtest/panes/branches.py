"""The Branches pane: what the scenario says of itself, and each line of play."""

from functools import partial
from html import escape

import ipywidgets

from cityscape.play.timeline import Branch
from cityscape.playtest.values import state_at
from cityscape.table.score import scores
from cityscape.widgets.playtest.comparing import TwoBranches
from cityscape.widgets.playtest.model import PlaytestTable
from cityscape.widgets.playtest.view import View, text_box
from cityscape.widgets.toolkit.banner import Banner
from cityscape.widgets.toolkit.markup import button
from cityscape.widgets.toolkit.prompting import Echo
from cityscape.widgets.toolkit.style import box


class Branches(View):
    def __init__(self, table: PlaytestTable, banner: Banner, comparison: TwoBranches) -> None:
        self._comparison = comparison
        self._name, self._echo = text_box("Rename"), Echo()
        self._echo.on_entry(self._name, banner.guard(self._rename))
        self._heading = {
            "title": text_box("Title", "Name this scenario"),
            "description": ipywidgets.Textarea(
                description="Description", placeholder="What it shows", continuous_update=False
            ),
            "reconstructed": ipywidgets.Checkbox(
                description="Reconstructed from an account", indent=False
            ),
        }
        for key, control in self._heading.items():
            self._echo.on_entry(control, banner.guard(partial(self._describe, key)))
        super().__init__(table, banner, "cs-branches")
        comparison.view.observe(self._draw, "markup")
        self.box = box(
            "cs-column",
            box("cs-card cs-column cs-lines", self.view, self._name),
            box("cs-card cs-column cs-scenario", *self._heading.values()),
        )

    def markup(self) -> str:
        game, timeline = self.table.game, self.table.timeline
        here = timeline.branch
        with self._echo:
            self._name.value = here.name
            for key, control in self._heading.items():
                control.value = getattr(game, key)
        advice = (
            '<p class="cs-note">Go back and play differently, or change a roll in the log. '
            "Both lines are kept.</p>"
        )
        rows = (
            self._row(at, branch, branch is here) for at, branch in enumerate(timeline.branches)
        )
        return "".join(rows) + advice * (len(timeline.branches) == 1)

    def act(self, kind: str, detail: str) -> None:
        branch = self.table.timeline.branches[int(detail)]
        if kind == "visit":
            self.table.visit(branch.name)
        else:
            self._comparison.open(branch)

    def _row(self, place: int, branch: Branch, present: bool) -> str:
        first, position = branch.end, state_at(branch.end).position
        while first.parent is not None and first.parent.branch is branch:
            first = first.parent
        origin = ""
        if first.parent is not None:
            parting = f"Leaves {first.parent.branch.name} at step {first.number}: {first.text}"
            origin = f"<small>{escape(parting)}</small>"
        when = f"Round {position.round()}" if position.round() else "Set-up"
        score = " to ".join(map(str, scores(position)))
        visit = button(
            self.stamped(f"visit:{place}"),
            f"<b>{escape(branch.name)}</b>{origin}"
            f"<small>{when}, {score}{', game over' * bool(position.ending)}</small>",
            name=f"Go to {branch.name}",
            pressed=present,
        )
        compare = button(
            self.stamped(f"compare:{place}"),
            "Compare",
            name=f"Compare with {branch.name}",
            tip="Show it beside the branch that you are on",
            pressed=branch is self._comparison.other,
        )
        return f"<div>{visit}{compare * (not present)}</div>"

    def _rename(self, name: str) -> None:
        self.table.game.name_branch(name)
        self.table.changed()

    def _describe(self, key: str, value: object) -> None:
        setattr(self.table.game, key, value)
        self.table.changed()
