"""The one page: as rows of text for a terminal, and as HTML for a notebook and the dashboard."""

from collections.abc import Sequence
from html import escape
from typing import Any, NamedTuple

from cityscape.balance.studies.kinds.why import CHANGES, FIGURES, Why, change_text
from cityscape.balance.studies.samples import RATE
from cityscape.balance.studies.tables import Tables
from cityscape.balance.studies.verdicts import CLEAR
from cityscape.balance.studies.wording import BLANK, interval, number
from cityscape.balance.why.value import Value
from cityscape.draw.tables import Cell, Html, Table
from cityscape.names import NO_MATHS

ABSENT = "not in the game"
KEY = "Brackets hold 95% intervals. Changes are against the value as it is, on the same luck."

# Its own sheet, since a saved notebook has none of the dashboard's.
STYLE = """<style>
div.cs-why-page table{border-collapse:collapse;margin:0;font-size:12px;table-layout:auto;
 font-variant-numeric:tabular-nums;color:inherit}
div.cs-why-page table :is(th,td){padding:3px 6px;text-align:left;vertical-align:baseline;
 max-width:none}
div.cs-why-page table tbody tr{border-top:1px solid #8883;background:none}
div.cs-why-page table tbody th{font-weight:400;white-space:nowrap}
div.cs-why-page small{font-size:11px;font-weight:400;opacity:.75}
div.cs-why-page table .cs-now{background:#0072b21c}
div.cs-why-page table.cs-why-results td{white-space:nowrap}
div.cs-why-page table.cs-why-results thead th{vertical-align:bottom;overflow-wrap:anywhere}
div.cs-why-page table .cs-number{text-align:right;white-space:nowrap}
div.cs-why-page table .cs-first{border-left:1px solid #8883}
</style>"""


class Finding(NamedTuple):
    """A figure in one run. The ``interval`` is of its ``change``, if it has one."""

    level: str = BLANK
    change: str = ""
    interval: str = ""
    clear: bool = False


class Findings(NamedTuple):
    figure: str
    cells: list[Finding]
    games: str


def rows(labels: Sequence[str], tables: Tables) -> list[Findings]:
    """A row for each figure, with a cell for each run."""
    levels: dict[Any, Any] = {row.Index: row for row in tables[FIGURES].itertuples()}
    changes: dict[Any, Any] = {row.Index: row for row in tables[CHANGES].itertuples()}

    def cell(key: tuple[str, str]) -> Finding:
        if (level := levels.get(key)) is None or not level.games:
            return Finding()
        shown = number(level.value, level.unit)
        if (change := changes.get(key)) is None or not change.games:
            return Finding(shown, "", f"({interval(level)})")
        clear = change.verdict in CLEAR
        between = f"({interval(change, signed=True)})".replace(f"({BLANK})", "")
        return Finding(shown, change_text(change), between, clear)

    found = []
    for name, unit in {key[1]: row.unit for key, row in levels.items()}.items():
        counts = [levels[label, name].games for label in labels if (label, name) in levels]
        games = "–".join(dict.fromkeys(f"{it:,}" for it in (min(counts), max(counts))))
        title = name if unit in (RATE, name.lower()) else f"{name}, in {unit}"
        found.append(Findings(title, [cell((label, name)) for label in labels], games))
    return found


def history_html(value: Value) -> str:
    eras = []
    for era in value.history:
        shown = f"<i>{ABSENT}</i>" if era.value is None else escape(era.value)
        note = f"<br><small>{escape(era.note)}</small>" * bool(era.note)
        now = "cs-now" * (era.value == value.text)
        eras.append([Cell(era.when, now), Cell(Html(shown + note), now)])
    return Table((), eras).html(headed=True, class_="cs-why-history")


def earlier_html(value: Value) -> str:
    return "".join(
        f"<p><small>When it was</small> <b>{escape(it.value)}</b><br>{escape(it.words)}</p>"
        for it in value.earlier_reasons
    )


def results_html(study: Why, tables: Tables) -> str:
    def small(text: str, bold: bool = False) -> Html:
        return Html(f"<b>{escape(text)}</b>" if bold else f"<small>{escape(text)}</small>")

    own = [label == next(iter(study.runs)) for label in study.roles]
    # With more neighbours than two, there is room only for their changes.
    brief = len(own) > 3
    header = [Cell("", heading=False)]
    for (label, role), now in zip(study.roles.items(), own, strict=True):
        name = Html(f"{small(role)}<br>{escape(label)}")
        header.append(Cell(name, "cs-first" + " cs-now" * now, 2 if now or brief else 3))
    header.append(Cell(small("Games"), "cs-first cs-number"))
    body = []
    for row in rows(list(study.roles), tables):
        line = [Cell(row.figure)]
        for it, now in zip(row.cells, own, strict=True):
            change = small(it.change, it.clear)
            first = change if brief and it.change else it.level
            line.append(Cell(first, "cs-first cs-number" + " cs-now" * now))
            line += [] if now or brief else [Cell(change, "cs-number")]
            line.append(Cell(small(it.interval), "cs-now" * now))
        body.append([*line, Cell(small(row.games), "cs-first cs-number")])
    return (
        Table(header, body).html(headed=True, class_="cs-why-results")
        + f"<p><small>{KEY} Bold is a clear change. pp is percentage points.</small></p>"
    )


def page_html(study: Why) -> str:
    value, (label, *findings) = study.value, study.summary()
    sentences = "".join(f"<li>{escape(it)}</li>" for it in (*study.notes, *findings))
    return (
        # The other classes stop Jupyter from typesetting the text between two dollar signs.
        f'<div class="cs-why-page {NO_MATHS}">{STYLE}'
        f"<p><b>{escape(value.name)}: {escape(value.text)}</b><br>{escape(value.meaning)}</p>"
        f"<p><b>Reason.</b> {escape(value.reason or value.unexplained)}</p>"
        f"{earlier_html(value)}<p><b>History</b></p>{history_html(value)}"
        f"<p><br><b>Results.</b> {escape(label)}</p><ul>{sentences}</ul>"
        f"{results_html(study, study.tables()) if study.done else ''}</div>"
    )
