"""One notebook's questions, put to the present rules."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from cityscape.balance.workers import Cancelled
from cityscape.book import notebooks
from cityscape.book.checking import by_text, rerun
from cityscape.book.claims import OPEN, UNDECIDED, Claim, badge
from cityscape.book.mode import Mode
from cityscape.rules import Ruleset

if TYPE_CHECKING:
    from cityscape.book.running import Report

FLIPPED = "flipped"
BLURRED = "cannot tell any more"
CLEARED = "clear now"
DRIFTED = "changed, but not by the rules"
UNASKED = "not asked"
SAME = "the same"
# From the most pressing to the least.
OUTCOMES = FLIPPED, BLURRED, CLEARED, DRIFTED, UNASKED, SAME


@dataclass(frozen=True)
class Finding:
    """What became of a claim. ``before`` and ``after`` are verdicts, where there are any."""

    claim: str
    outcome: str
    before: str | None
    after: str | None
    # Its figures then and now, and whatever else bears on the outcome.
    notes: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"{self.outcome}: {self.claim} {' '.join(self.notes)}".strip()

    def _html(self) -> str:
        verdicts = " → ".join(map(badge, dict.fromkeys(filter(None, (self.before, self.after)))))
        notes = "".join(f"<br><small>{escape(it)}</small>" for it in self.notes)
        return f"<b>{self.outcome.capitalize()}.</b> {verdicts} {escape(self.claim)}{notes}"


@dataclass(frozen=True)
class Rechecked:
    """``notes`` bear on all of a notebook's ``findings``."""

    notebook: Path
    findings: tuple[Finding, ...] = ()
    notes: tuple[str, ...] = ()

    def _html(self) -> str:
        findings = "".join(f"<div>{it._html()}</div>" for it in self.findings)
        return findings + "".join(f"<div><small>{escape(it)}</small></div>" for it in self.notes)


def recheck(
    path: Path,
    decided: Mapping[str, str],
    rules: Ruleset,
    report: Report,
    cancelled: Cancelled,
    advance: Callable[[float], object],
) -> Rechecked:
    """``decided`` has the verdicts that a decision was made on, which come before saved ones.

    A verdict may also change with the notebook's code, the bots or the version. So where one has,
    the notebook runs on its own rules too, and only a difference between the two runs is a flip.
    """
    from cityscape.book.running import Watch

    saved = notebooks.read(path)
    shown = by_text(notebooks.claims(saved, path))
    recorded = {key: it.verdict for key, it in shown.items()}
    recorded |= {(text, 0): it for text, it in decided.items() if (text, 1) not in shown}
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        rules.save(file := Path(scratch, "rules.toml"))
        mode = Mode(rules=str(file), scratch=scratch)
        watch = Watch(cancelled, lambda share: advance(0.8 * share))
        fresh = rerun(saved, path, mode, report, watch, lone_what_if=True)
        now, own = by_text(notebooks.claims(fresh, path)), dict[tuple[str, int], Claim]()
        if any(_is_asked(it) and recorded.get(key) != it.verdict for key, it in now.items()):
            report("Running it on its own rules, to compare.")
            watch = Watch(cancelled, lambda share: advance(0.8 + 0.2 * share))
            again = rerun(saved, path, replace(mode, rules=None), report, watch)
            own = by_text(notebooks.claims(again, path))
    errors = notebooks.errors(fresh)
    # With no error, a claim that has gone was taken out of the notebook, or is worded anew.
    keys = [key for key in recorded | now if key in now or errors or key in shown]
    findings = [_finding(key[0], recorded.get(key), own.get(key), now.get(key)) for key in keys]
    notes = dict.fromkeys(note for it in now.values() for note in it.notes)
    failure = [f"A cell failed on these rules. {it}" for it in errors[:1]]
    findings.sort(key=lambda it: OUTCOMES.index(it.outcome))
    return Rechecked(path, tuple(findings), (*failure, *notes))


def _is_asked(claim: Claim) -> bool:
    return claim.measured and claim.follows


def _finding(text: str, recorded: str | None, own: Claim | None, now: Claim | None) -> Finding:
    if now is None or not _is_asked(now):
        why = (
            "The notebook did not come to this claim."
            if now is None
            else "It does not use the present rules: it keeps a game or a ruleset of its own."
            if now.measured
            else "These rules lack what it is about, or have its what-if's change already."
        )
        return Finding(text, UNASKED, recorded, None, (why,))
    figures = f"Now: {'; '.join(now.evidence)}." + f" Bot results ({now.bots})." * bool(now.bots)
    if recorded == now.verdict:
        return Finding(text, SAME, recorded, now.verdict, (figures,))
    if own is None or not own.measured:
        why = "The notebook does not come to this claim on its own rules, so the cause is unknown."
        outcome = UNASKED if recorded is None else _outcome(recorded, now.verdict)
        return Finding(text, outcome, recorded, now.verdict, (figures, why))
    notes = [f"On its own rules: {'; '.join(own.evidence)}.", figures]
    if own.test != now.test:
        notes.append(f"To hold it had to be {own.test}, and now must be {now.test}.")
    if recorded not in (None, own.verdict):
        notes.append(
            f"Its verdict was “{recorded}”, but on its own rules it is now “{own.verdict}”: the "
            "notebook, its bots or the version of Cityscape has changed."
        )
    if own.verdict == now.verdict:
        return Finding(text, DRIFTED if recorded else SAME, recorded, now.verdict, tuple(notes))
    if (outcome := _outcome(own.verdict, now.verdict)) != FLIPPED:
        notes.append(
            "The figure has clearly moved."
            if now.differs_from(own)
            else "The games are too few to tell the two figures apart, so this may be chance."
        )
    if now.verdict == UNDECIDED:
        notes.append("More games might settle it.")
    return Finding(text, outcome, own.verdict, now.verdict, tuple(notes))


def _outcome(before: str, after: str) -> str:
    """Only a whole interval that has gone from one side of a bound to the other is a flip."""
    return BLURRED if after in OPEN else CLEARED if before in OPEN else FLIPPED
