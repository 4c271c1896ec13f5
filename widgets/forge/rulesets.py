"""The Ruleset menu: unsaved work, the variants in the user's folder, and the shipped rulesets."""

from functools import lru_cache
from html import escape

from cityscape.rules import Ruleset
from cityscape.widgets.model import Workbench, as_shipped

# No shipped name holds a colon.
_NOW, _ASIDE, _FILE = "now:", "aside:", "file:"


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
        listed = "".join(
            f'<optgroup label="{title}">{"".join(map(_option, group, group.values()))}</optgroup>'
            for title, group in groups.items()
            if group
        )
        # Files also come from other tabs and other programs, so it is listed afresh.
        named = f'data-field="rules" aria-label="Ruleset" data-value="{escape(picked)}"'
        return f"<select {named} data-fresh>{listed}</select>"

    def _aside(self) -> dict[str, Ruleset]:
        return {f"{_ASIDE}{at}": it for at, it in enumerate(self._bench.state.set_aside, 1)}


def _option(key: str, label: str) -> str:
    return f'<option value="{escape(key)}">{escape(label)}</option>'


@lru_cache(maxsize=64)
def _changes(rules: Ruleset, base: str) -> str:
    titles = [change.title for change in rules.diff(base)]
    return ", ".join(titles[:2]) + f" and {len(titles) - 2:,} more" * (len(titles) > 2)


def _about(rules: Ruleset) -> str:
    """Edits of one ruleset share its name, so their changes tell them apart."""
    origin = rules.name.partition(" ")[0]
    changes = _changes(rules, origin if origin in Ruleset.shipped() else "rulebook")
    return f"{rules.name}: {changes}" if changes else rules.name
