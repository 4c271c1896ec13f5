"""A ruleset as tables, for notebooks."""

import json
from collections.abc import Sequence
from html import escape

from cityscape.cardtext.printing import ability_text
from cityscape.draw.tables import Table
from cityscape.rules.difference import Difference
from cityscape.rules.notation import format_die
from cityscape.rules.ruleset import Ruleset
from cityscape.rules.settings import Settings


def ruleset_html(rules: Ruleset) -> str:
    faces = [
        (
            face.name,
            face.text,
            "\n".join(c.name for c in rules.cities.values() if face in c.unique_faces) or "Common",
        )
        for face in rules.faces.values()
    ]
    cities = [
        (city.name, city.level, format_die(city.die), "\n".join(map(ability_text, city.abilities)))
        for city in rules.cities.values()
    ]
    settings = [
        (name, json.dumps(value, ensure_ascii=False), Settings.model_fields[name].description or "")
        for name, value in rules.settings.model_dump(mode="json").items()
    ]
    tiles = [(f"Region {n}", str(region)) for n, region in enumerate(rules.regions, start=1)]
    tiles += [
        (f"Layout {name}", f"{len(it.centres)} regions") for name, it in rules.layouts.items()
    ]
    notes = "".join(f"<p>⚠ {escape(f'{c.title}: {c.note}')}</p>" for c in rules.diff() if c.note)
    return (
        f"<div><p><strong>Ruleset: {escape(rules.name)}</strong> {escape(rules.description)}</p>"
        + notes
        + _table(
            f"Cities ({len(cities)})", ("City", "Level", "Starting die", "Abilities"), cities, True
        )
        + _table(f"Faces ({len(faces)})", ("Face", "Text", "Whose"), faces)
        + _table("Settings", ("Setting", "Value", "Meaning"), settings)
        + _table("Map", ("Piece", "Hexes"), tiles)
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
    return _table(difference.title, ("What", "Before", "After"), rows, True)


def _table(
    title: str, header: Sequence[str], rows: Sequence[Sequence[str]], shown: bool = False
) -> str:
    table = Table(header, rows, labels=len(header))
    written = table.html(aligned=True, cells="white-space:pre-line", style="margin-left:0")
    return f"<details{' open' * shown}><summary>{escape(title)}</summary>{written}</details>"
