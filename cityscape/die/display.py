"""How dice and their odds appear in a notebook: plain tables and pictures, which need no kernel."""

from collections.abc import Iterable
from html import escape

from cityscape.die import tables
from cityscape.die.city_die import Die
from cityscape.die.distribution import Distribution
from cityscape.die.odds import Odds

_MOST_ROWS = 24
_MOST_BARS = 40


def die_html(die: Die) -> str:
    from cityscape.draw.charts import image_html

    return f"{image_html(die._repr_svg_(), str(die))}<p><code>{escape(str(die))}</code></p>"


def distribution_svg(distribution: Distribution) -> str:
    from cityscape.draw.charts import bar_chart, line_chart

    label, low, high = distribution.label, min(distribution), max(distribution)
    title = f"{label}: mean {tables.mean_text(distribution.mean)}"
    if high - low < _MOST_BARS:
        chances = {n: distribution.exactly(n) for n in range(low, high + 1)}
        return bar_chart(title, {"Chance": chances}, label, "Chance")
    return line_chart(title, {"Chance": distribution}, label, "Chance")


def distribution_html(distribution: Distribution) -> str:
    from cityscape.draw.charts import image_html

    chart = image_html(distribution_svg(distribution), f"Chart of {distribution.label}")
    return _side_by_side([chart, table_html(tables.distribution_table(distribution))])


def odds_html(odds: Odds) -> str:
    parts = tables.sides_table(odds), tables.roles_table(odds), tables.yields_table(odds)
    return (
        f"<p><code>{escape(str(odds.die))}</code><br>{escape(odds.assumptions)}</p>"
        + distribution_html(odds.length)
        + _side_by_side(map(table_html, parts))
    )


def _side_by_side(parts: Iterable[str]) -> str:
    style = "display:inline-block;vertical-align:top;margin-right:20px;max-width:100%"
    return "<div>" + "".join(f'<div style="{style}">{part}</div>' for part in parts) + "</div>"


def table_html(table: tables.Table) -> str:
    def row(cells: tuple[str, ...], tag: str) -> str:
        sides = ["left"] * table.labels + ["right"] * (len(cells) - table.labels)
        written = (
            f'<{tag} style="text-align:{side}">{escape(cell)}</{tag}>'
            for side, cell in zip(sides, cells, strict=True)
        )
        return f"<tr>{''.join(written)}</tr>"

    rows, note = table.rows, ""
    if len(rows) > _MOST_ROWS:
        note = f"<p>{_MOST_ROWS} of {len(rows):,} rows. <code>to_frame</code> has them all.</p>"
        step = 1 if table.ranked else (len(rows) - 1) / (_MOST_ROWS - 1)
        rows = [rows[round(n * step)] for n in range(_MOST_ROWS)]
    body = "".join(row(cells, "td") for cells in rows)
    return f"<table><thead>{row(table.header, 'th')}</thead><tbody>{body}</tbody></table>{note}"
