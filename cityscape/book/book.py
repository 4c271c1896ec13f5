"""`Book`: what a decision notebook asks its questions through."""

from __future__ import annotations

import inspect
import math
from collections.abc import Mapping
from dataclasses import replace
from html import escape
from typing import Any

from IPython.display import HTML, Markdown, display

from cityscape.balance.plan import Bots, listed
from cityscape.balance.playable import Loaded, Rules, load_rules, playable
from cityscape.balance.studies.display import chart
from cityscape.balance.studies.figures import Figure
from cityscape.balance.studies.kinds.what_if import WhatIf
from cityscape.balance.studies.lab import Balance
from cityscape.balance.studies.samples import RATE
from cityscape.balance.studies.study import Study
from cityscape.balance.studies.tables import COLUMNS, COMPARISON, ESTIMATES, GRID, row_label, table
from cityscape.board.deals import SHARES
from cityscape.board.maps import Maps
from cityscape.book import proposal
from cityscape.book.claims import CLAIM_TYPE, Claim, Evidence, verdicts_html
from cityscape.book.decisions.decision import Decision, locate
from cityscape.book.doubts import Doubt, Log
from cityscape.book.mode import Mode
from cityscape.book.results import recall
from cityscape.book.words import ruleset_html
from cityscape.bots.names import label, usual_bot
from cityscape.draw.charts import Chart
from cityscape.engine.game import Teams
from cityscape.errors import CityscapeError
from cityscape.folder import can_write_in, usual_folder
from cityscape.names import NO_MATHS, either, literally
from cityscape.rules import Difference, Ruleset

_ROOM_FOR_BOTS = 64  # Characters. More would push the count of games out of a chart's caption.


class _StoredBalance(Balance):
    book: Book

    def _given(self, study: Study, play: bool) -> Study:
        # A change that the rules have made already cannot be measured, and no verdict has flipped.
        made = isinstance(study, WhatIf) and study._other == study._setup.rules
        if isinstance(study, WhatIf):
            self.book._note_what_if(study._setup.rules, study._other)
        if not play or (made and self.book._rules is not self.book._own):
            return study
        return recall(study, self.book._mode)


class Book:
    """One notebook's studies and claims, about ``rules`` or the ruleset of ``check --rules``.

    ``bots`` play each study that names none, in place of those that `Balance` would choose.
    """

    def __init__(self, rules: Rules = "rulebook", bots: Bots | None = None) -> None:
        self._mode = Mode.current()
        self._rules = self._own = load_rules(rules)
        self._bots = None if bots is None else listed(bots, self._own)
        self._claims: dict[str, Claim] = {}
        self._proposed: Difference | None = None
        self._what_ifs: list[Difference] = []
        # For a recheck: the change that its rehearsal found, and what the claims will tell it.
        self._rehearsed: Difference | None = None
        self._follows = False
        self._notes: list[str] = []
        if self._mode.rules:
            checked = playable(load_rules(self._mode.rules))
            same_game = checked.game_name == playable(self._own).game_name
            if checked.rules is not self._own and same_game:
                self._rules = self._before_the_change(checked.as_checked())

    def _before_the_change(self, rules: Loaded) -> Loaded:
        if self._mode.scratch and isinstance(rules, Ruleset) and isinstance(self._own, Ruleset):
            self._rehearsed = proposal.rehearsed(self._own, self._mode.scratch)
            if self._rehearsed:
                rules, self._notes = proposal.without(rules, self._rehearsed)
        return rules

    @property
    def rules(self) -> Loaded:
        """Its ruleset. In a recheck it is the present one, less the change that it proposes."""
        self._follows = self._rules is not self._own
        return self._rules

    @rules.setter
    def rules(self, rules: Loaded) -> None:
        self._rules = rules

    def propose(self, change: Difference | Rules | None = None, /, **settings: object) -> Ruleset:
        """Say in words what the notebook would change, and give its ruleset with that change.

        Name settings, or give an edit of ``book.rules``, another ruleset or a ``diff``.
        """
        rules = playable(self.rules).ruleset("A proposal")
        if change is None and not settings:
            raise CityscapeError("Propose a change, as in book.propose(dice_cap=5).")
        if change is None or isinstance(change, Difference):
            changed = rules.change(change, **settings)
        else:
            other = load_rules(change, rules)
            other = self._rechecked(other) if playable(rules).checked else other
            changed = playable(other).ruleset("A proposal").change(**settings)
        self._proposed = changed.diff(rules)
        self._rehearse(self._proposed)
        display(proposal.Proposal(self._proposed))
        return changed

    def decision(self, name: str | None = None, *, since: Rules | None = None) -> Decision:
        """The notebook's decision, which is kept beside it under its name or this ``name``.

        It is about the proposed change. With none, it is about the one that all the what-ifs
        try, or else what the notebook's own ruleset has changed ``since`` another.
        """
        tried = {it.changes: it for it in self._what_ifs}
        change, caution = self._proposed, ""
        if change is None and len(tried) == 1:
            (change,) = tried.values()
        elif change is None and since is not None:
            own = playable(self._own).ruleset("A change since another ruleset")
            change = own.diff(playable(load_rules(since, own)).ruleset("A change"))
        elif change is None and tried:
            caution = "It tries several changes. Name the one to adopt with book.propose()."
        elif change and tried and change.changes not in tried:
            caution = "None of this notebook's what-ifs tries just the change that it proposes."

        def verdicts() -> dict[str, str]:
            return {text: it.verdict for text, it in self._claims.items() if it.measured}

        return Decision(*locate(name), change, verdicts, caution)

    def _rehearse(self, changes: Difference) -> None:
        if self._mode.play == "rehearsal" and self._mode.scratch:
            proposal.remember(changes, self._mode.scratch)

    def _note_what_if(self, before: Loaded, after: Loaded) -> None:
        own = self._own
        if not (isinstance(before, Ruleset) and isinstance(after, Ruleset)) or before == after:
            return
        self._what_ifs.append(changes := after.diff(before))
        if self._proposed is None and before == own:
            self._rehearse(changes)
        if before is self._rules is not own and isinstance(own, Ruleset) and not self._rehearsed:
            titles = {it.title for it in before.diff(own)}
            if moved := [it.title for it in changes if it.title in titles]:
                self._notes.append(
                    f"A what-if now starts from these rules' {either(moved, 'and')}, and not from "
                    "the notebook's own, so it asks another question."
                )

    def lab(
        self,
        rules: Rules | None = None,
        bots: Bots | None = None,
        teams: Teams | None = "all",
        seed: int = 0,
    ) -> Balance:
        """A `Balance` whose results are stored, and played again only when they are stale."""
        games = usual_folder() / "balance" / "games"
        folder = games if can_write_in(games) else None
        bots = self._bots if bots is None else bots
        lab = _StoredBalance(
            self.rules if rules is None else rules, bots, teams, seed, folder=folder
        )
        lab.book = self
        if playable(lab._setup.rules).checked:
            lab._setup = replace(lab._setup, other_side=self._rechecked)
        return lab

    def _rechecked(self, other: Loaded) -> Loaded:
        """Under ``check --rules``, a fixed ruleset stands for its changes from the notebook's."""
        if playable(other).checked:
            return other
        ends = (self.rules, self._own, other)
        checked, own, fixed = (playable(it).ruleset("This what-if") for it in ends)
        return checked.change(fixed.diff(own))

    def maps(self, rules: Rules | None = None, deals: int = 1000) -> dict[str, Figure]:
        """The estimates of `Maps.many`, as figures for a claim or a chart. No game is played."""
        loaded = self.rules if rules is None else load_rules(rules)
        dealt = Maps(playable(loaded).ruleset("A hex map")).many(deals)
        return {
            name: Figure(
                it.value,
                math.nan if it.low is None else it.low,
                math.nan if it.high is None else it.high,
                it.n,
                unit=RATE if name in SHARES else "hexes",
                noun="map",
            )
            for name, it in dealt.estimates.items()
        }

    def claim(
        self,
        text: str,
        figure: Evidence | Mapping[Any, Evidence],
        *,
        above: float | None = None,
        below: float | None = None,
        source: str = "",
        doubt: str | Doubt = "",
    ) -> None:
        """Show whether a figure's whole interval lies in the bounds, outside them, or across one.

        A dict of figures holds only if each of them does. A ``doubt`` is a reason why the games
        cannot speak for the claim. With one, or on a figure that is spoilt or not tested, the
        verdict is "cannot tell".
        """
        doubt = doubt(above, below) if isinstance(doubt, Doubt) else doubt
        claim = self._claims[str(text)] = Claim.judge(text, figure, above, below, source, doubt)
        follows = self._follows or not self._mode.rules
        told = {"spans": claim.spans, "follows": follows, "notes": self._notes}
        display(claim, metadata={CLAIM_TYPE: told} if self._mode.scratch else None)

    def doubt(self, study: Study, *figure: object, log: Log = None) -> Doubt:
        """For `claim`: whether a study's games are unlike the real ones of the same ruleset.

        Given the claim's table and row, also whether its verdict turns on the map that we assumed.
        The real games are those of ``log``, or else the designer's.
        """
        return Doubt(study, figure, log, self._mode)

    def say(self, text: str) -> None:
        """Show Markdown, so that an f-string can put the run's own figures in the prose."""
        display(Markdown(inspect.cleandoc(text)))

    def chart(
        self,
        title: str,
        figures: Mapping[Any, Figure],
        *,
        even: float | None = None,
        axes: tuple[str, str] | None = None,
    ) -> Chart:
        """Figures from any studies as dots with whiskers. With ``axes``, as a grid's cells."""
        if not isinstance(figures, Mapping) or not all(
            isinstance(it, Figure) for it in figures.values()
        ):
            raise CityscapeError("Give the chart a dict of labels and figures.")
        if axes and not all(isinstance(key, tuple) and len(key) == 2 for key in figures):
            raise CityscapeError("With axes, each figure's key is a pair: its row and its column.")
        rows = {
            key if axes else row_label(key, ": "): [getattr(it, name) for name in COLUMNS]
            for key, it in figures.items()
        }
        change = any(it.change for it in figures.values())
        kind = GRID if axes else COMPARISON if change else ESTIMATES
        even = 0.0 if change and even is None else even
        bots = list(dict.fromkeys(it.bots for it in figures.values() if it.bots))
        frame = table(rows, axes or "figure", kind=kind, even=even)
        frame.attrs["maps"] = all(it.noun == "map" for it in figures.values())
        named = ", ".join(bots)
        fits = len(bots) < 4 and len(named) <= _ROOM_FOR_BOTS
        return chart(title, frame, named if fits else "several bots")

    def verdicts(self) -> None:
        """Show the verdict on every claim so far."""
        display(HTML(verdicts_html(list(self._claims.values()))))

    def __repr__(self) -> str:
        return f"<Book on {self._rules.name}>"

    def _caution(self) -> str:
        usual = usual_bot(self._rules)
        named = dict.fromkeys(map(label, self._bots or [usual]))
        if [*named] == [usual]:
            return ""
        return (
            f" Unless other bots are named, they are those of <b>{escape(' vs '.join(named))}</b>, "
            f"and may not hold for <b>{usual}</b>, which plays studies by default."
        )

    def _repr_mimebundle_(self, **_: object) -> dict[str, object]:
        html = (
            f'<p class="{NO_MATHS}">Ruleset: <b>{escape(self._rules.name)}</b>. '
            "Simulated figures are bot results, each with its 95% interval and its count of games."
            f"{self._caution()} People may play differently.</p>"
        )
        if isinstance(self._rules, Ruleset) and (changes := ruleset_html(self._rules)):
            html += literally(changes)
        return {"text/plain": repr(self), "text/html": html}
