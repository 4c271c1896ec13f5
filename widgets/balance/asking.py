"""The two rows of controls: which study, who plays it, and what it varies."""

from cityscape.balance.studies.declaring import Control
from cityscape.bots.names import BOTS
from cityscape.rules import Ruleset
from cityscape.widgets.balance.question import Question, kinds
from cityscape.widgets.toolkit.markup import button, field, labelled, menu, note


def kinds_row(asked: Question) -> str:
    titles = "".join(button(f"kind:{it}", it, pressed=it == asked["kind"]) for it in kinds())
    controls = [
        labelled("Games", field("games", "Games", asked["games"], size="7", title="In each run")),
        labelled("Seed", field("seed", "Seed", asked["seed"], size="2")),
    ]
    if not asked.kind.compares_bots:
        controls.insert(0, labelled("Bots", menu("bots", "Bots", asked["bots"], BOTS)))
    return (
        f'<div class="cs-kinds" role="group" aria-label="Study">{titles}</div>{"".join(controls)}'
    )


def question_row(asked: Question, rules: Ruleset) -> str:
    parts = [f'<div class="cs-varied">{"".join(map(_markup, asked.controls(rules)))}</div>']
    if asked.kind.has_teams:
        hint = "One line-up, as Ericston+Aeres vs Sangfroid+Nautingham"
        teams = field("teams", "Line-up", asked["teams"], placeholder="all pairings", title=hint)
        parts.append(labelled("Line-up", teams))
    return "".join(parts)


def _markup(it: Control | str) -> str:
    if isinstance(it, str):
        return note(it)
    if it.options is None:
        return labelled(it.label, field(it.field, it.spoken, it.text, size="12", title=it.hint))
    return labelled(it.label, menu(it.field, it.spoken, it.text, it.options))
