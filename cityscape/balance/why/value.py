"""All that can be said about a value without playing a game."""

from dataclasses import dataclass
from typing import Self

from cityscape.balance.why.history import Era, history, value_text
from cityscape.balance.why.neighbours import numbers, usual_number
from cityscape.errors import CityscapeError
from cityscape.names import quote
from cityscape.rules import Ruleset
from cityscape.rules.reasons import ABILITY, CITY, SETTING, Reason, Subject
from cityscape.rules.settings import SETTINGS


def earlier_reasons(rules: Ruleset, subject: Subject) -> tuple[Reason, ...]:
    """Newest first. An ability has no name, so its City and all its abilities show its reasons."""
    about = [subject._replace(number=0)]
    if subject.kind == CITY and not subject.part:
        about.append(subject._replace(part=ABILITY))
    if not rules.earlier_reasons:
        return ()
    keys = map(rules._subjects(numbered=False).key, about)
    told = (rules.earlier_reasons.get(key, {}) for key in keys)
    return tuple(Reason(*it) for each in told for it in reversed(list(each.items())))


@dataclass(frozen=True)
class Value:
    """``numbers`` are the spans of the numbers in ``text``, and ``varied`` a place among them."""

    subject: Subject
    name: str
    text: str
    reason: str
    earlier_reasons: tuple[Reason, ...]
    history: tuple[Era, ...]
    numbers: tuple[tuple[int, int], ...]
    varied: int | None

    @classmethod
    def of(cls, rules: Ruleset, name: str, number: int | None = None) -> Self:
        """``number`` picks one of several in a card's text, counting from 1."""
        known = rules._subjects()
        subject = known.find(name)
        key, text, found = known.key(subject), value_text(rules, subject), numbers(rules, subject)
        if number is None:
            varied = usual_number(found, subject) if found else None
        elif type(number) is int and 1 <= number <= len(found):
            varied = number - 1
        else:
            has = {0: "no number to vary", 1: "one number"}.get(len(found), f"{len(found)} numbers")
            advice = f"Choose 1 to {len(found)}" if len(found) > 1 else "Leave the number out"
            raise CityscapeError(f"{key} has {has}: {quote(text)}. {advice}, not {quote(number)}.")
        spans = tuple(it.span() for it in found)
        reason, earlier = rules.reasons.get(key, ""), earlier_reasons(rules, subject)
        return cls(subject, key, text, reason, earlier, history(rules, subject), spans, varied)

    @property
    def meaning(self) -> str:
        return SETTINGS[self.subject.name].meaning if self.subject.kind == SETTING else ""

    @property
    def unexplained(self) -> str:
        """What to say for want of a reason. The last value that had one may help."""
        words = "No reason is recorded for this value."
        for era in () if self.earlier_reasons else reversed(self.history):
            if era.reason and era.value != self.text:
                return f"{words} For {quote(era.value)}, in {era.versions[-1]}: {era.reason}"
        return words
