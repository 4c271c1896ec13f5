"""The fields of one record."""

import ipywidgets

from cityscape.playtest.records.entry import Record
from cityscape.widgets.toolkit.style import box, styled

# Each field's label, an example, and how many of the two columns it spans.
_FIELDS = {
    "date": ("Date", "3 Feb 2019", 1),
    "ruleset": ("Ruleset", "rulebook", 1),
    "cities": ("Cities", "Ericston + Aeres vs. Sangfroid + Nautingham", 2),
    "winner": ("Winner", "Aeres, or draw", 1),
    "scores": ("Scores", "12 to 11", 1),
    "minutes": ("Minutes", "45 min or 1h", 1),
    "rounds": ("Rounds", "9", 1),
    "ending": ("Ending", "Sangfroid perished, out of dice, conceded", 2),
    "experience": ("Players' experience", "two new, two on their third game", 2),
    "final dice": ("Final dice", "Aeres: Open Fire | Highrise>4 | …", 2),
    "notes": ("Notes", "", 2),
}
# A one-line box would lose the line breaks of an uploaded record.
_LONG = ("experience", "final dice", "notes")


class RecordForm:
    """Text boxes. What a record holds beyond them, such as own columns, is carried along."""

    def __init__(self, rulesets: tuple[str, ...]) -> None:
        self.boxes: dict[str, ipywidgets.Widget] = {}
        self._carried: dict[str, str] = {}
        for field, (label, example, width) in _FIELDS.items():
            settings = {"description": label, "placeholder": example and f"e.g. {example}"}
            if field in _LONG:
                self.boxes[field] = ipywidgets.Textarea(rows=2, **settings)
            elif field == "ruleset":
                self.boxes[field] = ipywidgets.Combobox(options=rulesets, **settings)
            else:
                self.boxes[field] = ipywidgets.Text(**settings)
            styled(f"cs-records-field cs-records-span-{width}", self.boxes[field])
        self.view = box("cs-records-fields", *self.boxes.values())

    def cells(self) -> dict[str, str]:
        return self._carried | {field: text.value for field, text in self.boxes.items()}

    def fill(self, cells: dict[str, str]) -> None:
        self._carried = {field: text for field, text in cells.items() if field not in self.boxes}
        for field, text in self.boxes.items():
            text.value = cells.get(field, "")
        self.point_at("")

    def show(self, record: Record) -> None:
        self.fill(record.cells() | dict(record.extras))

    def point_at(self, wrong: str) -> None:
        """Mark the field that was refused, and no other."""
        for field, text in self.boxes.items():
            (text.add_class if field == wrong else text.remove_class)("cs-records-wrong")
        if wrong in self.boxes:
            self.boxes[wrong].focus()
