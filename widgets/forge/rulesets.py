"""Whole rulesets: the menu that picks one, and how it differs from a shipped one."""

from functools import lru_cache
from html import escape

from cityscape.rules import Ruleset
from cityscape.rules.difference import Change
from cityscape.widgets.model import Workbench, as_shipped
from cityscape.widgets.toolkit.banner import Banner
from cityscape.widgets.toolkit.form import Form
from cityscape.widgets.toolkit.markup import button, grouped_menu, menu

# No shipped name holds a colon.
_NOW, _ASIDE, _FILE = "now:", "aside:", "file:"
MOST_LISTED = 200


class RulesetMenu:
    def __init__(self, bench: Workbench) -> None:
        self._bench = bench

    def choose(self, key: str) -> str:
        """Put an entry on the bench. Returns the name of its file, if it has one."""
        bench = self._bench
        if key in Ruleset.shipped():
            bench.switch(key)
        elif key in self._aside():
            bench.switch(self._aside()[key])
        elif key.startswith(_FILE):
            path = bench.folder / key.removeprefix(_FILE)
            bench.switch(bench.variants.load(path))
            return path.stem
        return ""

    def markup(self) -> str:
        rules, variants = self._bench.rules, self._bench.variants
        saved = {f"{_FILE}{path.name}": path.stem for path in variants.files()}
        unsaved = {key: _about(it) for key, it in reversed(self._aside().items())}
        file = variants.holding(rules)
        if as_shipped(rules):
            picked = rules.name
        elif file is None or (picked := f"{_FILE}{file.name}") not in saved:
            picked = _NOW
            unsaved = {
                _NOW: rules.name + " (a variant)" * (rules.name in Ruleset.shipped())
            } | unsaved
        groups = {
            "Not saved in your folder": unsaved,
            "Your variants": saved,
            "Shipped": {name: name for name in Ruleset.shipped()},
        }
        # Files also come from other tabs and other programs, so it is listed afresh.
        return grouped_menu("rules", "Ruleset", picked, groups, fresh=True)

    def _aside(self) -> dict[str, Ruleset]:
        return {f"{_ASIDE}{at}": it for at, it in enumerate(self._bench.state.set_aside, 1)}


@lru_cache(maxsize=64)
def _changes(rules: Ruleset, base: str) -> str:
    titles = [change.title for change in rules.diff(base)]
    return ", ".join(titles[:2]) + f" and {len(titles) - 2:,} more" * (len(titles) > 2)


def _about(rules: Ruleset) -> str:
    """Edits of one ruleset share its name, so their changes tell them apart."""
    origin = rules.name.partition(" ")[0]
    changes = _changes(rules, origin if origin in Ruleset.shipped() else "rulebook")
    return f"{rules.name}: {changes}" if changes else rules.name


class Changes:
    def __init__(self, bench: Workbench, banner: Banner) -> None:
        self._bench = bench
        self._base = "rulebook"
        self._changes: dict[str, Change] = {}
        self.view = Form(banner, "cs-card cs-changes", self._write, self._revert, self._choose)
        bench.observe(banner.guard(self._compare), "rules")
        self._compare()

    def _compare(self, _change: object = None) -> None:
        # Keys name the change and not its row, so a double click cannot revert the next one.
        changes = self._bench.rules.diff(self._base)
        self._changes = {f"{c.kind}:{c.field}:{c.name}": c for c in changes}
        self.view.draw()

    def _choose(self, _field: str, name: str) -> None:
        if name in Ruleset.shipped():
            self._base = name
            self._compare()

    def _revert(self, _kind: str, key: str) -> None:
        if change := self._changes.get(key):
            self._bench.use_rules(self._bench.rules.revert(change, self._base))

    def _write(self) -> str:
        count = len(self._changes)
        base = menu("base", "Compare with", self._base, Ruleset.shipped())
        title = f"<h2>{f'{count:,}' if count else 'No'} change{'s' * (count != 1)} from {base}</h2>"
        if not count:
            return (
                f'{title}<p class="cs-note">Whatever you keep is listed here, and each change '
                "can be reverted by itself.</p>"
            )
        rows = "".join(_row(*item) for item in list(self._changes.items())[:MOST_LISTED])
        if count > MOST_LISTED:
            rows += f'<li class="cs-note">{count - MOST_LISTED:,} more, in the variant file.</li>'
        return f"{title}<ul>{rows}</ul>"


def _marked(text: str, other: str | None) -> str:
    """In a list of abilities or regions, what the other list lacks is bold."""
    items, others = text.split("; "), (other or "").split("; ")
    if not set(items) & set(others):
        return escape(text)
    return "; ".join(escape(it) if it in others else f"<b>{escape(it)}</b>" for it in items)


def _row(key: str, change: Change) -> str:
    fate = "new" if change.before is None else "removed" if change.after is None else ""
    lines = "".join(
        f"<{tag}>{_marked(text, other)}</{tag}>"
        for tag, text, other in (
            ("del", change.before, change.after),
            ("ins", change.after, change.before),
        )
        if text is not None
    )
    note = f'<p class="cs-caution">{escape(change.note)}</p>' if change.note else ""
    revert = button(f"revert:{key}", "Revert", name=f"Revert {change.title}")
    return (
        f'<li><span><b>{escape(change.title)}</b> <span class="cs-note">{fate}</span></span>'
        f"{revert}{lines}{note}</li>"
    )
