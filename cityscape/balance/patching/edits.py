"""The changes that a patch may be made of. Each fits on one line of a changelog."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import permutations

from cityscape.effects.parts.abilities import ability_text
from cityscape.errors import CityscapeError
from cityscape.rules import Ruleset
from cityscape.rules.cards import Face, Side
from cityscape.rules.cube import Arrows

_SWITCHES = ("own_turn_death_loses",)
_NUMBERS = ("develop_cost", "takeover_cost", "upgrade_cost", "dice_cap", "crash_damage")


@dataclass(frozen=True)
class Edit:
    """Two edits of one ``part`` of the rules cannot go into one patch."""

    words: str
    part: tuple[str, ...]
    apply: Callable[[Ruleset], Ruleset]


def _set(name: str, value: object, rules: Ruleset) -> Ruleset:
    return rules.change(**{name: value})


def _reword(city: str, old: str, new: str, rules: Ruleset) -> Ruleset:
    changed = [new if ability_text(it) == old else it for it in rules.city(city).abilities]
    return rules.with_city(city, abilities=[text for text in changed if text])


def _grant(city: str, text: str, rules: Ruleset) -> Ruleset:
    return rules.with_city(city, abilities=[*rules.city(city).abilities, text])


def _swap(city: str, old: Face, new: Face, rules: Ruleset) -> Ruleset:
    die = list(rules.city(city).die)
    die[[side.face for side in die].index(old)] = Side(new)
    return rules.with_city(city, die=die)


def _of_settings(rules: Ruleset) -> Iterator[Edit]:
    for name in (*_SWITCHES, *_NUMBERS):
        now = getattr(rules.settings, name)
        if isinstance(now, int):
            for value in [not now] if isinstance(now, bool) else [now - 1, now + 1]:
                words = f"{name} = {str(value).lower()}"
                yield Edit(words, (name,), partial(_set, name, value))


def _of_abilities(rules: Ruleset, city: str) -> Iterator[Edit]:
    for text in map(ability_text, rules.city(city).abilities):
        yield Edit(f"{city} loses “{text}”", (city, text), partial(_reword, city, text, ""))
        # The first number of a Range such as 1-2 is left alone.
        for number in re.finditer(r"\d+(?![-\d])", text):
            for value in (int(number[0]) - 1, int(number[0]) + 1):
                new = f"{text[: number.start()]}{value}{text[number.end() :]}"
                if value:
                    yield Edit(f"{city}: “{new}”", (city, text), partial(_reword, city, text, new))


def _of_die(rules: Ruleset, city: str) -> Iterator[Edit]:
    faces = dict.fromkeys(side.face for side in rules.city(city).die)
    for old, new in permutations((it for it in faces if it.arrows is Arrows.NONE), 2):
        words = f"{city} starts with {new.name} in place of one {old.name}"
        yield Edit(words, (city, "die"), partial(_swap, city, old, new))


def _of_discounts(rules: Ruleset, city: str, step: int) -> Iterator[Edit]:
    """A price of its own, for a City that has none yet."""
    settings, card = rules.settings, " ".join(map(ability_text, rules.city(city).abilities))
    prices = {
        "Upgrade costs": settings.upgrade_cost,
        "An opponent's tile costs": settings.takeover_cost,
    }
    for words, price in prices.items():
        if isinstance(price, int) and words not in card:
            text = f"{words} {price + step}"
            yield Edit(f"{city} gains “{text}”", (city, words), partial(_grant, city, text))


def edits_of(rules: Ruleset, weak: list[str], strong: list[str]) -> list[Edit]:
    """A cost, a switch, or an ability of any City. Weak and strong ones have more to try."""
    found = list(_of_settings(rules))
    for city in rules.cities:
        found += _of_abilities(rules, city)
        if city in weak or city in strong:
            found += [*_of_die(rules, city), *_of_discounts(rules, city, -1 if city in weak else 1)]
    valid = []
    for edit in found:
        with suppress(CityscapeError):
            if edit.apply(rules) != rules:
                valid.append(edit)
    return valid
