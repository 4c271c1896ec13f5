"""The two rows of controls: which study, who plays it, and what it varies."""

from collections.abc import Iterable, Iterator

from cityscape.bots.names import BOTS
from cityscape.engine.restrictions import ACTIONS
from cityscape.rules import Ruleset
from cityscape.widgets.balance import question as q
from cityscape.widgets.toolkit.markup import button, field, labelled, menu, note
from cityscape.widgets.typed import as_typed

_ABOUT = {
    q.OVERVIEW: "Who wins, how, and how long it takes, in {}.",
    q.STYLES: "Each of the five styles meets each other one, from both seats, in {}.",
    q.REAL: "Each game of the Real games tab, among bot games of the same line-up.",
    q.BOX: "How many faces, dice, tokens and tracks games of {} really use.",
}


def kinds_row(asked: q.Question) -> str:
    kinds = "".join(button(f"kind:{it}", it, pressed=it == asked.kind) for it in q.KINDS)
    controls = [
        labelled("Games", field("games", "Games", asked.games, size="7", title="In each run")),
        labelled("Seed", field("seed", "Seed", asked.seed, size="2")),
    ]
    if asked.kind != q.STYLES:
        controls.insert(0, labelled("Bots", menu("bots", "Bots", asked.bots, BOTS)))
    return f'<div class="cs-kinds" role="group" aria-label="Study">{kinds}</div>{"".join(controls)}'


def question_row(asked: q.Question, rules: Ruleset) -> str:
    parts = [f'<div class="cs-varied">{"".join(_varied(asked.filled(rules), rules))}</div>']
    if asked.kind != q.REAL:
        hint = "One line-up, as Ericston+Aeres vs Sangfroid+Nautingham"
        teams = field("teams", "Line-up", asked.teams, placeholder="all pairings", title=hint)
        parts.append(labelled("Line-up", teams))
    return "".join(parts)


def _varied(asked: q.Question, rules: Ruleset) -> Iterator[str]:
    def pick(label: str, name: str, spoken: str, options: Iterable[str]) -> str:
        return labelled(label, menu(name, spoken, getattr(asked, name), options))

    def enter(label: str, name: str, spoken: str, hint: str) -> str:
        return labelled(label, field(name, spoken, getattr(asked, name), size="12", title=hint))

    def meaning(setting: str) -> str:
        return note(q.SCHEMAS.get(setting, {}).get("description", ""))

    if asked.kind == q.WHAT_IF:
        yield pick("Try", "compare", "What to try", (q.SETTING, q.EDITS, q.RULESET))
        if asked.compare == q.EDITS:
            changes = "; ".join(map(str, rules.diff("rulebook")[:20]))
            unchanged = "Nothing differs from the rulebook yet. Edit it in the Forge."
            yield note(f"Against the rulebook. {changes}" if changes else unchanged)
        elif asked.compare == q.RULESET:
            yield pick("", "other", "Other ruleset", Ruleset.shipped())
            yield note(f"Against {rules.name}, on the same luck.")
        else:
            now = as_typed(getattr(rules.settings, asked.setting, ""))
            yield pick("", "setting", "Setting", q.SCHEMAS)
            yield enter(f"from {now} to", "value", "New value", "Press Enter to play")
            yield meaning(asked.setting)
    elif asked.kind == q.SWEEP:
        hint = "Values such as 2, 3, 4, or a range such as 2..5"
        yield pick("Vary", "first", "First setting", q.SCHEMAS)
        yield enter("over", "first_values", "First values", hint)
        yield pick("and", "second", "Second setting", (q.NOTHING, *q.SCHEMAS))
        if asked.second != q.NOTHING:
            yield enter("over", "second_values", "Second values", hint)
        else:
            yield meaning(asked.first)
    elif asked.kind == q.FORBID:
        yield pick(
            "Forbid", "banned", "Forbid", (q.EACH_ACTION, q.EACH_FACE, *ACTIONS, *rules.faces)
        )
        yield pick("to", "side", "Side", q.SIDES[: rules.settings.seats + 1])
        yield note("What the side loses is what the thing is worth.")
    else:
        yield note(_ABOUT[asked.kind].format(rules.name))
