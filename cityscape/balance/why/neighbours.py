"""What to try in a value's place: one lower and one higher, or whatever comes nearest to that."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from cityscape.balance.why.value import VERSIONS, face_counts, numbers
from cityscape.effects.parts.abilities import Modifier, ability_text
from cityscape.effects.parts.clause import has_notation
from cityscape.errors import CityscapeError
from cityscape.rules import Ruleset
from cityscape.rules.cards import Face, Side
from cityscape.rules.notation import reattach
from cityscape.rules.reasons import CITY, DIE, FACE, LAYOUT, REGIONS, SETTING, TERRAIN, Subject
from cityscape.rules.settings import LAYOUT_SETTINGS, SETTINGS, setting_text
from cityscape.rules.wording import wording

LOWER, HIGHER, OTHER = "One lower", "One higher", "Instead"

# Card text has no zeros: such a clause is left out.
_NOTHING = re.compile(r"Spend 0(: | or perish)|(?<!City )(Charge 0( to one die)?|\+0 Armor)")
_WITHOUT = "Without it"
_MOST_OTHERS = 4


class Neighbour(NamedTuple):
    """``make`` gives the ruleset that has this ``value``, or says why there can be none."""

    role: str
    value: str
    make: Callable[[], Ruleset]


def stage(rules: Ruleset, subject: Subject) -> dict[str, object]:
    """The settings without which the value would not come into play."""
    kind, name = subject[:2]
    wanted: Mapping[str, object] = {}
    if kind == SETTING:
        wanted = SETTINGS[name].needs or {}
    elif kind == FACE and rules.faces[name] not in rules.common_faces:
        wanted = {"unique_faces": True}
    elif kind == LAYOUT:
        seats = 2 if rules.layouts[name].two_starts else 3
        wanted = {"seats": seats, LAYOUT_SETTINGS[seats]: name}
    with suppress(CityscapeError):
        rules.change(**wanted)
        return {
            key: value for key, value in wanted.items() if getattr(rules.settings, key) != value
        }
    return {}


def neighbours(rules: Ruleset, subject: Subject, number: int | None) -> list[Neighbour]:
    """``number`` is a place among ``numbers``, if there are any."""
    if number is None:
        return list(_others(rules, subject))[:_MOST_OTHERS]
    steps = ((LOWER, -1), (HIGHER, 1))
    if subject.part == DIE:
        return [_recounted(rules, subject.name, number, *step) for step in steps]
    found = numbers(rules, subject)[number]
    return [stepped(rules, subject, found, *step) for step in steps]


def stepped(
    rules: Ruleset, subject: Subject, found: re.Match[str], role: str, step: int
) -> Neighbour:
    amount, signed = int(found[0]) + step, found[0][0] in "+-"
    text = f"{found.string[: found.start()]}{amount:{'+' * signed}}{found.string[found.end() :]}"
    name = subject.name
    if subject.kind == SETTING:
        listed = isinstance(getattr(rules.settings, name), tuple)
        value = [int(pips) for pips in text.split(", ")] if listed else amount
        return Neighbour(role, text, partial(_set, rules, name, value))
    if subject.kind == TERRAIN:
        return Neighbour(role, text, partial(rules.with_terrain, name, text=text))
    # In a designer's own wording, the words round a clause could fall to its neighbour.
    shorter = re.sub(r"^, |(, | or )(?=, |$)", "", _NOTHING.sub("", text))
    if subject.kind == FACE:
        text = (shorter or "No effect") if has_notation(rules.faces[name].clauses) else text
        return Neighbour(role, text, partial(rules.with_face, name, text))
    ability = rules.cities[name].abilities[subject.number - 1]
    text = shorter if ability.has_notation() else text
    # A bonus of nothing, or a trigger with no clause left, is no ability at all.
    lone = isinstance(ability, Modifier) and not ability.others
    if text.endswith(": ") or (lone and signed and not amount):
        text = ""
    return Neighbour(
        role, text or _WITHOUT, partial(_reworded, rules, name, subject.number - 1, text)
    )


def _set(rules: Ruleset, name: str, value: object) -> Ruleset:
    return rules.change(**{name: value})


def _reworded(rules: Ruleset, city: str, place: int, text: str) -> Ruleset:
    texts = [wording(ability) for ability in rules.cities[city].abilities]
    texts[place] = text
    return rules.with_city(city, abilities=list(filter(None, texts)))


def _recounted(rules: Ruleset, city: str, number: int, role: str, step: int) -> Neighbour:
    """One side passes between this kind of face and the commonest other kind."""
    die: list[Side] = list(rules.cities[city].die)
    counts: Counter[Face] = Counter(side.face for side in die)
    face = sorted(counts, key=lambda it: it.name)[number]
    other = max((it for it in counts if it != face), key=counts.__getitem__)
    old, new = (face, other) if step < 0 else (other, face)
    place = [side.face for side in die].index(old)
    die[place] = reattach(new, place + 1, die[place])
    edited = rules.with_city(city, die=die)
    return Neighbour(role, face_counts(edited.cities[city]), lambda: edited)


def _other_settings(rules: Ruleset, name: str) -> Iterator[Neighbour]:
    now = getattr(rules.settings, name)
    setting = SETTINGS[name]
    values = setting.around(rules)
    if isinstance(now, tuple) and not setting.tries:
        values = [(*now[:at], now[at + 1], now[at], *now[at + 2 :]) for at in range(len(now) - 1)]
    elif not (setting.tries or setting.choices(rules)):
        # A word in a number's place is best set against the numbers that were once played.
        played = (getattr(Ruleset.load(version).settings, name) for version in VERSIONS)
        values = [it for it in dict.fromkeys(played) if it != now] or values
    for value in values:
        if value != now:
            yield Neighbour(OTHER, setting_text(value), partial(_set, rules, name, value))


def _others(rules: Ruleset, subject: Subject) -> Iterator[Neighbour]:
    kind, name, part, number = subject
    if kind == SETTING:
        yield from _other_settings(rules, name)
    elif kind == LAYOUT:
        yield from _other_settings(rules, LAYOUT_SETTINGS[rules.settings.seats])
    elif kind == FACE:
        starts = any(side.face.name == name for it in rules.cities.values() for side in it.die)
        if starts:
            yield Neighbour(OTHER, "No effect", partial(rules.with_face, name, "No effect"))
        else:
            yield Neighbour(OTHER, _WITHOUT, partial(rules.without_face, name))
    elif kind == TERRAIN:
        yield Neighbour(OTHER, "No effect", partial(rules.with_terrain, name, text="No effect"))
    elif kind == CITY and part != DIE:
        for at, ability in enumerate(rules.cities[name].abilities):
            if number in (0, at + 1):
                words = _WITHOUT if number else f"Without “{ability_text(ability)}”"
                yield Neighbour(OTHER, words, partial(_reworded, rules, name, at, ""))
    elif kind == REGIONS:
        latest = {Ruleset.load(version).regions: version for version in VERSIONS}
        for regions, version in latest.items():
            if regions != rules.regions and len(regions) >= len(rules.regions):
                yield Neighbour(OTHER, f"Those of {version}", partial(rules.with_regions, regions))
