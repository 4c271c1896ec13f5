"""A claim, and the verdict that figures give on it."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from html import escape
from numbers import Real
from typing import Any

from cityscape.balance.intervals import newcombe
from cityscape.balance.studies.figures import Figure
from cityscape.balance.studies.samples import FEWEST_FOR_A_VERDICT, RATE
from cityscape.balance.studies.tables import row_label
from cityscape.balance.studies.wording import amount
from cityscape.draw import palette
from cityscape.draw.tables import Html, Table
from cityscape.errors import CityscapeError
from cityscape.names import NO_MATHS, quote

# More games would settle an undecided claim, and none would settle one that they cannot tell.
VERDICTS = HOLDS, FAILS, UNDECIDED, CANNOT_TELL = "holds", "fails", "undecided", "cannot tell"
OPEN = UNDECIDED, CANNOT_TELL

# A notebook's output carries each claim under this type too, for `check` and `export` to read.
CLAIM_TYPE = "application/vnd.cityscape.claim+json"

Evidence = Figure | Real | float

_WORDS = ("text", "verdict", "test", "bots", "source")
_MOST_LINES = 9  # Any more are folded away.
_LOOKS = {
    HOLDS: ("✓", palette.BLUE),
    FAILS: ("✗", palette.VERMILION),
    UNDECIDED: ("?", palette.MUTED),
    CANNOT_TELL: ("–", palette.MUTED),
}


def _verdict(evidence: Evidence, above: float, below: float) -> str:
    if isinstance(evidence, Figure):
        if evidence.doubt:
            return CANNOT_TELL
        if evidence.games < FEWEST_FOR_A_VERDICT:
            return UNDECIDED
        low, high = evidence.low, evidence.high
    else:
        low = high = evidence  # type: ignore[assignment]
    if above < low and high < below:
        return HOLDS
    return FAILS if high <= above or low >= below else UNDECIDED


def _together(verdicts: Iterable[str]) -> str:
    found = set(verdicts)
    return next((it for it in (FAILS, CANNOT_TELL, UNDECIDED, HOLDS) if it in found), UNDECIDED)


def _among_weaker(figures: Sequence[Evidence], verdict: str, above: float, below: float) -> str:
    weaker = [it.weaker for it in figures if isinstance(it, Figure) and it.weaker]
    if not weaker or len(weaker) < len(figures) or verdict == CANNOT_TELL:
        return ""
    said = _together(_verdict(it, above, below) for it in weaker)
    words = {HOLDS: "it holds", FAILS: "it fails", UNDECIDED: "it is undecided"}
    figure = f": {weaker[0]}" * (len(weaker) == 1)
    lead = "Skill reverses this. " * ({said, verdict} == {HOLDS, FAILS})
    told = words.get(said, "the games cannot tell") + " too" * (said == verdict)
    return f"{lead}For weaker players ({weaker[0].bots}) {told}{figure}."


def _span(evidence: Evidence) -> list[float]:
    """Empty if it has no interval."""
    if isinstance(evidence, Figure):
        span = [evidence.value, evidence.low, evidence.high]
    else:
        span = [float(evidence)] * 3
    return span if all(map(math.isfinite, span)) else []


def _said(evidence: Evidence) -> str:
    if not isinstance(evidence, Figure):
        return f"{evidence:g}" if isinstance(evidence, float) else f"{evidence} (exact)"
    doubt = f", but it is {evidence.doubt}" * bool(evidence.doubt)
    if not evidence.games or math.isnan(evidence.before):
        return f"{evidence}{doubt}"
    return f"from {evidence:before} to {evidence:after}, {evidence}{doubt}"


def _test(evidence: Evidence, above: float | None, below: float | None) -> str:
    def shown(bound: float) -> str:
        if isinstance(evidence, Figure):
            return amount(float(bound), evidence.unit, signed=evidence.change)
        return str(bound)

    bounds = {"above": above, "below": below}
    return " and ".join(f"{side} {shown(it)}" for side, it in bounds.items() if it is not None)


def badge(verdict: str) -> str:
    sign, colour = _LOOKS[verdict]
    return (
        f'<b style="background:{colour};color:#fff;border-radius:4px;padding:1px 7px;'
        f'white-space:nowrap">{sign} {verdict}</b>'
    )


@dataclass(frozen=True)
class Claim:
    """``evidence`` has a line for each figure, and ``test`` says where the figures must lie."""

    text: str
    verdict: str
    evidence: tuple[str, ...]
    test: str
    bots: str
    source: str = ""
    measured: bool = True
    # Only a recheck is told these: each figure with its interval, whether the notebook had used
    # the rules that it was given, and what the book had to do about them.
    spans: Mapping[str, Sequence[float]] = field(default_factory=dict, compare=False)
    follows: bool = field(default=True, compare=False)
    notes: Sequence[str] = field(default=(), compare=False)

    @classmethod
    def judge(
        cls,
        text: str,
        figures: Evidence | Mapping[Any, Evidence],
        above: float | None,
        below: float | None,
        source: str = "",
        doubt: str = "",
    ) -> Claim:
        named = dict(figures) if isinstance(figures, Mapping) else {"": figures}
        _check(named, above, below)
        bounds = -math.inf if above is None else above, math.inf if below is None else below
        verdicts = {name: _verdict(it, *bounds) for name, it in named.items()}
        verdict = CANNOT_TELL if doubt else _together(verdicts.values())
        lines = [
            _said(it) if name == "" else f"{row_label(name)}: {_said(it)}: {verdicts[name]}"
            for name, it in named.items()
        ]
        bots = dict.fromkeys(it.bots for it in named.values() if isinstance(it, Figure) and it.bots)
        test = _test(next(iter(named.values()), Figure()), above, below)
        lines = lines or [_said(Figure())]
        lines += filter(
            None, [str(doubt or ""), _among_weaker([*named.values()], verdict, *bounds)]
        )
        measured = any(not isinstance(it, Figure) or it.games for it in named.values())
        spans = {row_label(name): span for name, it in named.items() if (span := _span(it))}
        said = str(text), verdict, tuple(lines), test, ", ".join(bots), str(source)
        return cls(*said, measured, spans)

    @classmethod
    def from_data(cls, data: Mapping[str, Any], told: Mapping[str, Any] | None = None) -> Claim:
        """A claim as a notebook's output holds it, with what its metadata ``told`` a recheck."""
        if data["verdict"] not in VERDICTS:
            raise ValueError(data["verdict"])
        words: dict[str, Any] = {name: str(data[name]) for name in _WORDS}
        evidence = tuple(map(str, data["evidence"]))
        return cls(**words, evidence=evidence, measured=bool(data["measured"]), **(told or {}))

    def differs_from(self, other: Claim) -> bool:
        """Whether any of its figures is clear of the other's, as if their games were unrelated."""
        pairs = ((it, other.spans[name]) for name, it in self.spans.items() if name in other.spans)
        gaps = (newcombe(Figure(*a[:3]), Figure(*b[:3])) for a, b in pairs)  # type: ignore[arg-type]
        return any(low > 0 or high < 0 for low, high in gaps)

    def __repr__(self) -> str:
        return f"{self.verdict.upper()}: {self.text} {'; '.join(self.evidence)}"

    def _repr_mimebundle_(self, **_: object) -> dict[str, object]:
        data = {name: getattr(self, name) for name in (*_WORDS, "measured")}
        data["evidence"] = list(self.evidence)
        return {"text/plain": repr(self), "text/html": self._html(), CLAIM_TYPE: data}

    def _html(self) -> str:
        source = f" <i>({escape(self.source)})</i>" if self.source else ""
        about = f"It holds if {self.test}." + (f" Bot results ({self.bots})." if self.bots else "")
        evidence = "<br>".join(map(escape, self.evidence)) + "<br>"
        if len(self.evidence) > _MOST_LINES:
            evidence = f"<details><summary>Each figure</summary>{evidence}</details>"
        return (
            f'<div class="cs-claim {NO_MATHS}" style="max-width:720px;'
            "margin:6px 0;padding:6px 12px;line-height:1.6;"
            f'border-left:4px solid {_LOOKS[self.verdict][1]}">'
            f"{badge(self.verdict)} <b>{escape(self.text)}</b>{source}<br>"
            f"{evidence}<small>{escape(about)}</small></div>"
        )


def _check(named: Mapping[Any, object], above: object, below: object) -> None:
    for it in named.values():
        if isinstance(it, bool) or not isinstance(it, Figure | Real):
            raise CityscapeError(
                f"A claim needs a figure, such as study.figure('Game', 'Length'), a number, or a "
                f"dict of them, not {quote(it)}."
            )
    bounds = [it for it in (above, below) if it is not None]
    if not bounds or not all(isinstance(it, Real) for it in bounds):
        raise CityscapeError("Say when the claim holds, with numbers: above=, below= or both.")
    if len(bounds) == 2 and not above < below:  # type: ignore[operator]
        raise CityscapeError(f"No figure can be above {above} and below {below}.")
    rates = [it for it in named.values() if isinstance(it, Figure) and it.unit == RATE and it.games]
    if rates and any(abs(it) > 1 for it in bounds):  # type: ignore[arg-type]
        raise CityscapeError("A rate is a share of 1: for 55%, write 0.55.")


def verdicts_html(claims: Sequence[Claim]) -> str:
    rows = [(Html(badge(it.verdict)), it.text) for it in claims]
    return Table((), rows, labels=2).html(aligned=True, class_=NO_MATHS)
