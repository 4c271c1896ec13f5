"""The values of a ruleset that are assumed, and what else each of them might have been.

A *reading* is a ruleset with some of those alternatives. None contradicts the designer's notes.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from cityscape.errors import CityscapeError
from cityscape.rules import Ruleset
from cityscape.rules.settings import SETTINGS, setting_text
from cityscape.rules.tiles import Region

FITTED = "-fitted"
REGIONS = "regions"

_MARKED = re.compile(r"\W*((a|an|my|our) )?(assum|guess)", re.I)
_RULEBOOK: dict[str, tuple[object, ...]] = {
    "survey_on_obstacles": (True,),
    "resource_dice": (28, 48),
    "face_supply": (1, 12),
    "arrow_after_skip": (False,),
    "optional_effects": (True,),
    "optional_upkeep": (True,),
    "shortfall": ("chosen",),
    "draw_after_placing": (True,),
    "tie_breaks": (("pips",),),
}
# What the notes leave open in some playtests only: a setting or a face, and its other value.
_PLAYTESTS: tuple[tuple[Iterable[int], str, object], ...] = (
    ((1, 7), "phases", ("generate", "survey", "council")),
    ((4,), "survey_pips", 1),
    (range(6, 10), "empty_pile", "ends game"),
    (range(7, 10), "perished_score", "half up"),
    ((6,), "Artillery", "Range 4-5, 4 Damage"),
    ((8, 9), "Artillery", "Spend 1: Range 3-4, 4 Damage"),
    ((8, 9), "Broadside", "Spend 1: Range 1-2, 5 Damage"),
)
# Besides the tiles and the layout, these decide how a map fills and when the game ends.
_OF_THE_MAP = ("survey_on_obstacles", "resource_dice", "survey_pips")

# For each of our layouts, others of as many regions: the regions in each row, and the two starts.
_LAYOUTS: dict[str, dict[str, tuple[tuple[range, ...], tuple[int, int]]]] = {
    "horseshoe": {
        "two rows of three": ((range(3), range(3)), (0, 5)),
        "a triangle": ((range(3), range(2), range(1)), (0, 2)),
    },
    "flower": {"a lopsided flower": ((range(3), range(3), range(1)), (2, 6))},
    "strip": {"rows of five and two": ((range(5), range(1, 3)), (0, 4))},
}


@dataclass(frozen=True)
class Alternative:
    """Another value for an assumed ``subject``: a setting, a face, or the regions."""

    name: str
    subject: str
    apply: Callable[[Ruleset], Ruleset]

    @property
    def is_of_the_map(self) -> bool:
        return self.subject in (REGIONS, "layout", *_OF_THE_MAP)


def origin(rules: Ruleset) -> str:
    """Its name before it was fitted or edited."""
    return rules.name.removesuffix(" (edited)").removesuffix(FITTED)


def _setting(name: str, value: object) -> Alternative:
    return Alternative(
        f"{name} = {setting_text(value)}", name, lambda it: it.change(**{name: value})
    )


def _settings_and_faces(rules: Ruleset) -> Iterator[Alternative]:
    """Ours count only while they have the value that we assumed."""
    printed = Ruleset.load().settings
    for name, others in _RULEBOOK.items():
        if getattr(rules.settings, name) == getattr(printed, name):
            yield from (_setting(name, value) for value in others)
    for numbers, name, value in _PLAYTESTS:
        if origin(rules) in (f"playtest-{it}" for it in numbers):
            ours = Ruleset.load(origin(rules))
            if name not in SETTINGS and rules.faces.get(name) == ours.faces[name]:
                reworded = partial(Ruleset.with_face, name=name, text=str(value))
                yield Alternative(f"{name} = {value}", name, reworded)
            elif name in SETTINGS and getattr(rules.settings, name) == getattr(ours.settings, name):
                yield _setting(name, value)
    for name, reason in rules.reasons.items():
        if (
            name in SETTINGS
            and _MARKED.match(reason)
            and reason != Ruleset.load().reasons.get(name)
        ):
            yield from (_setting(name, value) for value in SETTINGS[name].around(rules))


def _centred(hexes: list[str]) -> list[str]:
    return [hexes[1], hexes[0], *hexes[2:]]


def _opposite(hexes: list[str]) -> list[str]:
    others = [it for it in hexes if it != "L"]
    return [*others[:4], "L", *others[4:]]


def _up_to_five(hexes: list[str]) -> list[str]:
    missing = next(it for it in "123456" if it not in hexes)
    return [missing if it == "6" else it for it in hexes]


# For the tiles of each of these rulesets, others with as many obstacles. All have the Mountain
# second. Those of the rulebook keep it apart from the Lake.
_TILES: dict[str, dict[str, Callable[[list[str]], list[str]]]] = {
    "playtest-4": {"tiles with the Mountain at the centre": _centred},
    "playtest-9": {
        "tiles with the Mountain at the centre": _centred,
        "tiles without a 6": _up_to_five,
    },
    "rulebook": {"tiles with opposite obstacles": _opposite, "tiles without a 6": _up_to_five},
}


def _retiled(rules: Ruleset, redraw: Callable[[list[str]], list[str]]) -> Ruleset:
    return rules.with_regions(
        Region.parse(" ".join(redraw(str(it).split()))) for it in rules.regions
    )


def _laid_out(rules: Ruleset, name: str, rows: Iterable[range], starts: tuple[int, int]) -> Ruleset:
    centres = [(3 * at + row, 2 * row - at) for row, places in enumerate(rows) for at in places]
    return rules.with_layout(name, centres, two_starts=starts).change(layout=name)


def _maps(rules: Ruleset) -> Iterator[Alternative]:
    for owner, others in _TILES.items():
        if set(rules.regions) <= set(Ruleset.load(owner).regions):
            for name, redraw in others.items():
                yield Alternative(name, REGIONS, partial(_retiled, redraw=redraw))
            break
    used = rules.layout(rules.settings.layout)
    ours = Ruleset.load("playtest-5").layouts.get(used.name) or Ruleset.load().layouts.get(
        used.name
    )
    if ours and (used.centres, used.two_starts) == (ours.centres, ours.two_starts):
        for name, (rows, starts) in _LAYOUTS[used.name].items():
            laid = partial(_laid_out, name=name, rows=rows, starts=starts)
            yield Alternative(f"layout = {name}", "layout", laid)


def _is_known(rules: Ruleset, subject: str) -> bool:
    """A reason of the user's own says that the value is no guess, unless it says that it is."""
    reason = rules.reasons.get(subject, "")
    return reason not in ("", Ruleset.load().reasons.get(subject)) and not _MARKED.match(reason)


def alternatives(rules: Ruleset) -> dict[str, Alternative]:
    """By name, each one that changes these rules and leaves them playable."""
    found = {}
    for it in (*_settings_and_faces(rules), *_maps(rules)):
        with suppress(CityscapeError):
            if (
                it.name not in found
                and not _is_known(rules, it.subject)
                and it.apply(rules) != rules
            ):
                found[it.name] = it
    return found


def read(rules: Ruleset, changes: Iterable[Alternative]) -> Ruleset:
    for it in changes:
        rules = it.apply(rules)
    return rules


def as_variant(rules: Ruleset, changes: list[Alternative], games: str) -> Ruleset:
    """The reading under a name of its own, with each change marked as assumed still."""
    if not changes:
        return rules
    fitted = read(rules, changes)
    for it in changes:
        fitted = fitted.with_reason(it.subject, f"Assumed, to fit {games}.")
    about = f"{origin(rules)}, with its assumed values fitted to {games}."
    return Ruleset.from_data(
        fitted.to_data() | {"name": origin(rules)[:190] + FITTED, "description": about}
    )
