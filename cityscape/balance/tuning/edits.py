"""The changes that an answer may be made of. Each fits on one line of a changelog."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import Any

from cityscape.effects.parts.abilities import Ability, Modifier
from cityscape.engine.game import Cityscape
from cityscape.errors import CityscapeError
from cityscape.rules import Ruleset
from cityscape.rules.notation import format_die, reattach
from cityscape.rules.reasons import ABILITY, CITY, DIE, FACE, SETTING, Subject
from cityscape.rules.settings import END, LAYOUT_SETTINGS, SETTINGS, USUAL, setting_text
from cityscape.rules.wording import wording
from cityscape.table.abilities import Trait

# These would make another game of it, or cut its games off.
_LEFT_ALONE = {
    *("seats", "cities_per_seat", "phases", "survey_ends_game", "round_limit"),
    *LAYOUT_SETTINGS.values(),
}
# A number is tried at these multiples of itself, each at least 1 beyond the last.
_DOWN, _UP = (5 / 6, 2 / 3, 1 / 2, 1 / 4), (7 / 6, 4 / 3, 3 / 2, 2)
_FOR_A_WORD = (2, 4)
# How harsh each kind of change is, on top of 1 for being a change at all. The values are assumed.
_SWITCH, _NEW_RULE, _LAST_OF_A_KIND, _STRIKE, _PER_LOG = 0.5, 1.0, 0.3, 2.5, 1.5
# The dash of a Range such as 1-3 is no sign.
_NUMBER = re.compile(r"((?<!\d)[+-])?(\d+)")
_REACH = re.compile(r"(?i)(range (\d+ *(-|–|to) *)?|distance |within )$")
# What a City has in place of each of these abilities: a setting, or a number.
_WITHOUT: dict[Trait, str | int] = {
    Trait.DEVELOP_COST: "develop_cost",
    Trait.TAKEOVER_COST: "takeover_cost",
    Trait.UPGRADE_COST: "upgrade_cost",
    Trait.CAP: "dice_cap",
    Trait.OWN_REROLLS: "rerolls",
    Trait.MOVE: 1,
    Trait.TRACK_MOVE: 1,
    Trait.TILE_WORTH: 1,
}


@dataclass(frozen=True)
class Edit:
    """It gives a ``subject`` a new ``value``. Two edits of one subject cannot go together.

    It turns a ``dial`` by so many ``steps``, up or down. One that is ``large`` changes how the
    game ends or is won, which a learned player must practise before it says anything.
    """

    words: str
    subject: Subject
    value: Any
    dial: str
    harshness: float
    steps: float = 1
    large: bool = False
    # For a starting die, the face that it loses and the face that it gains.
    swap: tuple[str, ...] = ()

    @property
    def cost(self) -> float:
        return 1 + self.harshness


def edited(rules: Ruleset, edits: Iterable[Edit]) -> Ruleset:
    changes: dict[str, Any] = defaultdict(dict)
    abilities: dict[str, list[str]] = {}
    for edit in edits:
        kind, name, part, number = edit.subject
        if kind == SETTING:
            changes["settings"][name] = edit.value
        elif kind == FACE:
            changes["faces"][name] = {"text": edit.value}
        elif part == DIE:
            changes["cities"].setdefault(name, {})["die"] = edit.value
        else:
            texts = abilities.setdefault(name, [*map(wording, rules.cities[name].abilities)])
            texts[number - 1] = edit.value
    for name, texts in abilities.items():
        changes["cities"].setdefault(name, {})["abilities"] = [*filter(None, texts)]
    return rules._edited(dict(changes)) if changes else rules


def game_with(game: Cityscape, edits: Iterable[Edit]) -> Cityscape:
    return Cityscape(edited(game.rules, edits), game.teams_as_given, game.seats())


def _edge(rules: Ruleset, ability: Ability) -> int:
    """Whether a number that replaces the usual one is above it, at 1, or below it, at -1."""
    if not isinstance(ability, Modifier) or ability.trait not in _WITHOUT:
        return 0
    usual = _WITHOUT[ability.trait]
    usual = getattr(rules.settings, usual) if isinstance(usual, str) else usual
    return (ability.amount > usual) - (ability.amount < usual) if isinstance(usual, int) else -1


def _still_has(before: Ruleset, after: Ruleset, it: Subject) -> bool:
    """A discount is gone as soon as it is the usual price, whichever of the two was changed."""
    old, new = before.cities[it.name].abilities, after.cities[it.name].abilities
    own = old[it.number - 1]
    if len(old) == len(new):
        return _edge(before, own) in (0, _edge(after, new[it.number - 1]))
    return own in new and _edge(before, own) == _edge(after, own)


def _ladder(number: int, rungs: int, least: int) -> Iterator[tuple[int, float]]:
    """Other values, each with its distance in first steps."""
    for sign, multiples in ((-1, _DOWN), (1, _UP)):
        gaps = [0]
        for multiple in multiples[:rungs]:
            gaps.append(max(gaps[-1] + 1, round(abs(multiple - 1) * number)))
            if (value := number + sign * gaps[-1]) >= least:
                yield value, sign * gaps[-1] / gaps[1]


def _harshness(old: int, new: int) -> float:
    return round(_PER_LOG * abs(math.log((new + 1) / (old + 1))), 3)


def _with_pips(dice: Sequence[int], total: int) -> tuple[int, ...]:
    """The lowest die gains each pip, or the highest loses it."""
    pips = sorted(dice)
    while gap := total - sum(pips):
        pips[0 if gap > 0 else -1] += 1 if gap > 0 else -1
        pips.sort()
    return tuple(reversed(pips))


def _of_setting(rules: Ruleset, name: str) -> Iterator[Edit]:
    setting, now = SETTINGS[name], getattr(rules.settings, name)
    printed = getattr(Ruleset.load().settings, name)
    large = name == "unique_faces" or (setting.group == END and name != "tie_breaks")

    def edit(value: object, dial: str, harshness: float, steps: float = 1) -> Edit:
        words = f"{name}: {setting_text(now)} ⇒ {setting_text(value)}"
        return Edit(words, Subject(SETTING, name), value, dial, harshness, steps, large)

    held = now
    if now == USUAL:
        held = rules.settings.starting_dice if name.endswith("dice") else rules.settings.rerolls
    tries = [tuple(it) if isinstance(it, list) else it for it in setting.tries]
    if name in _LEFT_ALONE:
        tries = []
    elif type(held) is int:
        for value, steps in _ladder(held, len(_UP), 0):
            yield edit(value, name, _harshness(held, value), steps)
        tries = []
    elif isinstance(held, tuple) and name.endswith("dice"):
        for steps in (-3, -2, -1, 1, 2, 3):
            if len(held) <= (total := sum(held) + steps) <= 6 * len(held):
                yield edit(_with_pips(held, total), name, _harshness(sum(held), total), steps)
        tries = []
    else:
        tries = tries or setting.choices(rules) or list(_FOR_A_WORD)
    # Whatever the designer has changed may also go back to what the rulebook says.
    back = [printed] if name not in _LEFT_ALONE or name == "round_limit" else []
    for other in (*tries, *back):
        if other != now:
            new_rule = type(other) is int and other != printed
            yield edit(other, f"{name}={other}", _NEW_RULE if new_rule else _SWITCH)


def _of_text(subject: Subject, text: str) -> Iterator[Edit]:
    """No number falls to nothing or changes its sign, but a price may go."""
    for place, found in enumerate(_NUMBER.finditer(text)):
        before, number, after = text[: found.start(2)], int(found[2]), text[found.end() :]
        rungs = 1 if _REACH.search(before) else 2 if number < 4 else len(_UP)
        is_price = before.endswith("Spend ") and after.startswith(": ")
        for value, steps in _ladder(number, rungs, 0 if is_price else 1):
            new = f"{before}{value}{after}" if value else before.removesuffix("Spend ") + after[2:]
            words, dial = f"{subject.name}: “{text}” ⇒ “{new}”", f"{subject.in_full} #{place}"
            yield Edit(words, subject, new, dial, _harshness(number, value), steps)


def _of_die(rules: Ruleset, city: str) -> Iterator[Edit]:
    """One or two more of a face that it has, in place of another."""
    sides, subject = rules.cities[city].die, Subject(CITY, city, DIE)
    faces = [side.face for side in sides]
    for old, new in permutations(dict.fromkeys(faces), 2):
        die, places = list(sides), [at for at, it in enumerate(faces) if it == old]
        dial = f"{city} starts with {new.name} in place of"
        for count, (at, word) in enumerate(zip(places, ("one", "two"), strict=False), 1):
            die[at] = reattach(new, at + 1, die[at])
            words, swap = f"{dial} {word} {old.name}", (old.name, new.name)
            # Without the last of its kind, the City cannot do that at all.
            harshness = _SWITCH * count + _LAST_OF_A_KIND * (count == len(places))
            yield Edit(
                words, subject, format_die(die), f"{dial} {old.name}", harshness, count, swap=swap
            )


def edits_of(game: Cityscape, cities: Sequence[str], may_remove: bool) -> list[Edit]:
    """Of all that these Cities play with. Reading a card is slow, so some may prove invalid."""
    rules, found = game.rules, list[Edit]()
    holds = dict(rules.settings) | {"seats": game.seats()}
    for name, setting in SETTINGS.items():
        if all(holds[it] == value for it, value in (setting.needs or {}).items()):
            found += _of_setting(rules, name)
    cards = [rules.cities[it] for it in cities]
    faces = {*rules.common_faces, *(side.face for it in cards for side in it.die)}
    faces |= {face for it in cards for face in it.unique_faces if rules.settings.unique_faces}
    for name, face in rules.faces.items():
        if face in faces:
            found += _of_text(Subject(FACE, name), wording(face))
    for card in cards:
        found += _of_die(rules, card.name)
        for number, text in enumerate(map(wording, card.abilities), 1):
            subject = Subject(CITY, card.name, ABILITY, number)
            found += _of_text(subject, text)
            if may_remove:
                words = f"{card.name} loses “{text}”"
                found.append(Edit(words, subject, "", words, _STRIKE))
    first: dict[str, Edit] = {}
    return [it for it in found if first.setdefault(it.words, it) is it]


def playable_with(game: Cityscape, edits: Iterable[Edit], staying: Iterable[Subject]) -> bool:
    """Whether they make another game, in which the ``staying`` abilities still count."""
    try:
        rules = game_with(game, edits).rules
    except CityscapeError:
        return False
    return rules != game.rules and all(_still_has(game.rules, rules, it) for it in staying)
