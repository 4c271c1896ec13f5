"""How the bench's ruleset differs from a shipped one, with a button to revert each change."""

from html import escape

from cityscape.rules import Ruleset
from cityscape.rules.difference import Change
from cityscape.widgets.model import Workbench
from cityscape.widgets.toolkit.banner import Banner
from cityscape.widgets.toolkit.form import Form
from cityscape.widgets.toolkit.markup import button, menu

MOST_LISTED = 200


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
