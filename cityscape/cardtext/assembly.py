"""Join the parts of a card: each qualifier and each Range goes to its effect."""

from dataclasses import replace
from itertools import pairwise

from cityscape.cardtext.doubts import check_effects
from cityscape.cardtext.grammar import Part
from cityscape.cardtext.qualifiers import EFFECTS, GIFTS, add_mark, needs_range, qualify
from cityscape.cardtext.targets import aim, check_one_city, names_in
from cityscape.effects.parts.targets import Whom

_JOINTS = dict.fromkeys(["comma", "break", "colon", "dash"], ",")
_JOINTS |= {"plus": "and", "and": "and", "slash": "/"}


def without_joints(parts: list[Part]) -> list[Part]:
    """Commas and their kin leave the list, and are noted on the part that follows them."""
    kept: list[Part] = []
    joint, row = "", 0
    for part in parts:
        if part.kind in _JOINTS:
            row += part.kind == "break" and joint != "and"
            joint = _JOINTS[part.kind] if joint in {"", ","} else joint
        else:
            if kept and not joint and part.typed.startswith("+ "):
                joint = "and"
            part.joint, part.row, joint = joint, row, ""
            kept.append(part)
    return kept


def assemble(parts: list[Part]) -> list[Part]:
    """Effects that carry all that is said of them, among ``either``, ``or`` and ``stop``."""
    check_one_city(parts)
    parts = _demolitions(qualify(parts))
    check_effects(parts)
    parts = _give_ranges(_fly_overs(parts))
    aim(parts)
    for before, part in pairwise(parts):
        if part.joint == "/" and {before.kind, part.kind} <= EFFECTS - {"spend"}:
            raise part.refuse("follows a '/'. Write 'or' for a choice, or a comma for both.")
    return parts


def _demolitions(parts: list[Part]) -> list[Part]:
    """What is done to a City on a cleared tile is part of clearing it."""
    kept: list[Part] = []
    about_the_city = False
    for part in parts:
        solid = [other for other in kept if other.kind != "stop"]
        cleared = solid[-1] if solid and solid[-1].kind == "demolish" else None
        if cleared and (part.kind == "if_city" or part.has("push_it")):
            about_the_city = True
        if cleared and about_the_city and part.kind in {"if_city", "push", "damage"}:
            if part.kind == "push" and part.amount not in {None, 1}:
                raise part.refuse("cannot be played: a City on a cleared tile is Pushed 1 hex.")
            if part.has("optional") or part.has("line"):
                raise part.refuse("is part of clearing the tile, and cannot be changed apart.")
            if any(word.whom is not Whom.ANY for word in names_in(part)):
                raise part.refuse(
                    "cannot be kept to one side: any City on the tile is hit. Write 'it'."
                )
            add_mark(cleared, part)
            del kept[kept.index(cleared) + 1 :]
        elif part.kind == "if_city":
            raise part.refuse("only follows 'Remove everything from an adjacent tile'.")
        elif cleared and "if_city" in cleared.marks and part.joint == "and":
            raise part.refuse("cannot depend on a City being there. Start a new sentence for it.")
        else:
            about_the_city = False
            kept.append(part)
    for part in kept:
        if "if_city" in part.marks and "push" not in part.marks:
            raise part.marks["if_city"].refuse("can only lead to 'Push it and deal 2 Damage'.")
    return kept


def _pairs(parts: list[Part]) -> list[tuple[Part, Part]]:
    """Each Range with its effect, if every effect has one of its own beside it."""
    ranged = [part for part in parts if part.kind == "range" or needs_range(part)]
    pairs = list(zip(ranged[::2], ranged[1::2], strict=False))
    if len(ranged) % 2 or any(needs_range(a) == needs_range(b) for a, b in pairs):
        return []
    return [(a, b) if a.kind == "range" else (b, a) for a, b in pairs]


def _fly_overs(parts: list[Part]) -> list[Part]:
    """A Move in a line, then Damage with no Range of its own, is a fly-over."""
    if _pairs(parts):
        return parts
    kept: list[Part] = []
    for part in parts:
        move = kept[-1] if kept else part
        if part.kind == "damage" and move.kind == "move" and move.has("line"):
            for mark in [*move.marks.values(), *part.marks.values()]:
                if mark.kind in {"pushing", "trail", "no_terrain"} or (
                    mark is part.marks.get("optional")
                ):
                    raise mark.refuse("does not go with a fly-over. Give the Damage a Range.")
            if move.has("up_to") or names_in(part):
                raise part.refuse(
                    "needs a Range. With none it makes a fly-over, which goes the whole way and "
                    "hits each opponent passed: 'Move 3 in a line, 3 Damage'."
                )
            move.kind, move.marks["damage"] = "fly_over", part
        else:
            kept.append(part)
    return kept


def _give_ranges(parts: list[Part]) -> list[Part]:
    """A Range holds until the next one. Written after effects that have none, it is theirs."""
    given = {effect: reach for reach, effect in _pairs(parts)}
    if not given:
        current: Part | None = None
        effects = [part for part in parts if needs_range(part)]
        seen: list[Part] = []
        for part in parts:
            if part.kind == "range":
                current = part
                waiting = [effect for effect in seen if effect not in given]
                if not waiting and len(seen) == len(effects) > 1:
                    waiting = seen[-1:]
                given.update(dict.fromkeys(waiting, part))
            elif needs_range(part):
                seen.append(part)
                if current is not None:
                    given[part] = current
    for part in parts:
        if part.kind == "range" and part not in given.values():
            raise part.refuse(
                "is the Range of nothing. Add Damage, a Push or 'Give another City Charge 2'."
            )
        if needs_range(part):
            if part not in given:
                raise part.refuse("needs a Range. Put one before it, such as 'Range 1-3'.")
            reach = given[part]
            if reach.range is None or not 1 <= reach.range.low <= reach.range.high <= 99:
                raise reach.refuse("is no Range. Write the nearest distance first, from 1 to 99.")
            first = next(effect for effect in parts if given.get(effect) is reach)
            if reach.has("adjacent") and (first.kind in GIFTS) != (part.kind in GIFTS):
                raise part.refuse("needs a Range of its own, such as 'Range 1-3'.")
            part.range = replace(reach.range, line=reach.has("line") or part.has("line"))
    for before, part, after in zip(parts, parts[1:], [*parts[2:], None], strict=False):
        if before.has("pushing") and part.kind == "damage" and given[part] is not after:
            raise part.refuse("cannot be dealt to the City that a move Pushes. Give it a Range.")
    for before, part in pairwise(parts):
        if before.kind == "range" and before.joint == "and":
            part.joint = before.joint
    return [part for part in parts if part.kind != "range"]
