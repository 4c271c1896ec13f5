"""A ruleset as tables, for notebooks and the terminal."""

import json
from html import escape

from cityscape.draw.tables import Table
from cityscape.rules.difference import Difference
from cityscape.rules.notation import format_die
from cityscape.rules.ruleset import Ruleset
from cityscape.rules.settings import SETTINGS
from cityscape.rules.wording import wording


def cities_table(rules: Ruleset) -> Table:
    rows = [
        (city.name, city.level, format_die(city.die), "\n".join(map(wording, city.abilities)))
        for city in rules.cities.values()
    ]
    return Table(("City", "Level", "Starting die", "Abilities"), rows, labels=4)


def terrain_table(rules: Ruleset) -> Table:
    rows = [(it.name, it.letter, it.text) for it in rules._terrain]
    return Table(("Terrain", "Letter", "Text"), rows, labels=3)


def map_table(rules: Ruleset) -> Table:
    rows = [(f"Region {n}", str(region)) for n, region in enumerate(rules.regions, start=1)]
    rows += [(f"Layout {name}", f"{len(it.centres)} regions") for name, it in rules.layouts.items()]
    return Table(("Piece", "Hexes"), rows, labels=2)


def setting_rows(rules: Ruleset) -> list[tuple[str, str]]:
    return [(name, json.dumps(value, ensure_ascii=False)) for name, value in rules.settings]


def ruleset_html(rules: Ruleset) -> str:
    owners = rules._draft.owners()
    owners |= {name: [f"Common, {n} in the pile"] for name, n in rules._draft.supplies.items()}
    faces = [
        (n, wording(it), "\n".join(owners.get(n, ["Common"]))) for n, it in rules.faces.items()
    ]
    settings = [(name, value, SETTINGS[name].meaning) for name, value in setting_rows(rules)]
    notes = "".join(f"<p>⚠ {escape(f'{c.title}: {c.note}')}</p>" for c in rules.diff() if c.note)
    return (
        f"<div><p><strong>Ruleset: {escape(rules.name)}</strong> {escape(rules.description)}</p>"
        + notes
        + _folded(f"Cities ({len(rules.cities)})", cities_table(rules), shown=True)
        + _folded(f"Faces ({len(faces)})", Table(("Face", "Text", "Whose"), faces, labels=3))
        + _folded("Settings", Table(("Setting", "Value", "Meaning"), settings, labels=3))
        + _folded("Terrain", terrain_table(rules))
        + _folded("Map", map_table(rules))
        + "</div>"
    )


def difference_html(difference: Difference) -> str:
    if not difference:
        return f"<p>{escape(difference.title)}.</p>"
    rows = [
        (
            change.title,
            "(new)" if change.before is None else change.before,
            "(removed)" if change.after is None else f"{change.after}\n{change.note}".strip(),
        )
        for change in difference
    ]
    return _folded(difference.title, Table(("What", "Before", "After"), rows, labels=3), shown=True)


def _folded(title: str, table: Table, shown: bool = False) -> str:
    written = table.html(aligned=True, cells="white-space:pre-line", style="margin-left:0")
    return f"<details{' open' * shown}><summary>{escape(title)}</summary>{written}</details>"
