"""Card text from clauses, in the rulebook's wording. What is printed parses back the same."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from cityscape.cardtext.arrows import Arrows
from cityscape.effects import clauses as c
from cityscape.effects.clauses import Amount, Clause, Range, Recipient, Variable, Whom
from cityscape.effects.parts.abilities import Ability, Trait, Trigger

_ARROWS = {
    Arrows.NONE: "",
    Arrows.ONE: "→",
    Arrows.CORNER: "↓→",
    Arrows.ACROSS: "←→",
    Arrows.THREE: "←↓→",
    Arrows.FOUR: "←↓↑→",
}
_ROUNDING = {Variable.HALF_X: " (rounded up)", Variable.HALF_DICE: " (rounded down)"}
_PLAIN: dict[type[Clause], str] = {
    c.Develop: "Develop",
    c.Collect: "Gain a resource die on current tile",
    c.LayTrack: "Lay track",
    c.RollAgain: "Refresh your City die and roll again",
}
_MODIFIERS = {
    Trait.DEVELOP_COST: "Develop costs {}",
    Trait.TAKEOVER_COST: "An opponent's tile costs {}",
    Trait.UPGRADE_COST: "Upgrade costs {}",
    Trait.DICE_CAP: "{:+} dice cap",
    Trait.REROLLS: "{:+} Reroll",
    Trait.RANGE: "{:+} Range",
    Trait.ATTACK_RANGE: "Its attacks have {:+} Range",
    Trait.INCOMING_RANGE: "Attacks on it have {:+} Range",
    Trait.DAMAGE: "{:+} Damage",
    Trait.MOVE: "Its Move is {}",
    Trait.TRACK_MOVE: "Its Move is {} along tracks",
    Trait.IGNORES_LAKES: "Ignores Lakes",
    Trait.IGNORES_MOUNTAINS: "Ignores Mountains",
    Trait.IGNORES_TERRAIN: "Ignores Lakes and Mountains",
    Trait.RAMS: "Its moves may Push Cities",
    Trait.RAMS_ON_TRACK: "Its moves may Push Cities on tracks",
    Trait.MUST_DEVELOP: "Must Develop every turn if possible",
}


def face_text(clauses: Sequence[Clause], arrows: Arrows, times: int) -> str:
    often = "twice" if times == 2 else f"{times} times"
    pieces = [
        clauses_text(clauses),
        " or ".join(f"({arrow})" for arrow in _ARROWS[arrows]),
        f"This side may be resolved {often} per turn" if times > 1 else "",
    ]
    return ", ".join(filter(None, pieces)) or "No effect"


def ability_text(ability: Ability) -> str:
    """An ability as a City card says it."""
    if isinstance(ability, Trigger):
        return f"{ability.when.value}: {clauses_text(ability.clauses)}"
    text = _MODIFIERS[ability.trait].format(ability.amount)
    return f"{text} at distance {ability.distance} or more" if ability.distance else text


def clauses_text(clauses: Sequence[Clause]) -> str:
    """Clauses as a card says them, such as ``Spend 1: Range 3-4, 4 Damage``."""
    text = ""
    last: Clause | None = None
    for clause in clauses:
        if isinstance(clause, c.Armor | c.Charge) and _is_shared(clause, last):
            text += f" and {_clause(replace(clause, recipient=Recipient.SELF))}"
            last = clause
            continue
        if isinstance(last, c.Spend) and not last.or_perish:
            text += ": "
        elif last is not None:
            text += "; " if isinstance(last, c.Either) else ", "
        reach = getattr(clause, "range", None)
        if reach is not None and reach != getattr(last, "range", None):
            text += f"{_range(reach)}, "
        if isinstance(clause, c.Either):
            alone = len(clauses) == 1 or (len(clauses) == 2 and text.endswith(": "))
            text += _choice(clause, alone)
        else:
            text += _optional(clause) if clause.optional else _clause(clause)
        last = clause
    return text


def _is_shared(gift: c.Armor | c.Charge, last: Clause | None) -> bool:
    """Whether it is the second gift of "Give an ally +2 Armor and Charge 1"."""
    alike = isinstance(last, c.Armor | c.Charge) and last.recipient is gift.recipient
    return gift.same and alike and not gift.optional


def _choice(choice: c.Either, alone: bool) -> str:
    text = clauses_text(choice.options[0])
    for before, option in pairwise(choice.options):
        text += f" or {_after_a_gift(before[-1], option)}"
    if choice.optional:
        return f"You may either {text}"
    plain = alone and all(len(option) == 1 for option in choice.options)
    return text if plain else f"Either {text}"


def _after_a_gift(last: Clause, option: Sequence[Clause]) -> str:
    """In "Give an ally Charge 1 or +2 Armor" the Armor would seem to be the ally's."""
    given = isinstance(last, c.Armor | c.Charge) and last.whom is not Whom.ANY
    own = isinstance(option[0], c.Armor | c.Charge) and option[0].range is None
    return "you gain " * (given and own and not option[0].optional) + clauses_text(option)


def _optional(clause: Clause) -> str:
    text = _clause(clause)
    if isinstance(clause, c.Custom):
        return f"You may {text}"
    if text.startswith("You and "):
        return text.replace(" gain ", " may gain ", 1)
    if text.startswith(("Gain", "Give", "Lay", "Refresh", "Remove")):
        return f"You may {text[0].lower()}{text[1:]}"
    if text.startswith(("Spend", "Charge", "Move", "Push", "Develop")):
        return f"You may {text}"
    return f"You may {'deal' if 'Damage' in text else 'gain'} {text}"


def _range(reach: Range) -> str:
    span = "1" if reach.high == 1 else f"{reach.low}-{reach.high}"
    return f"Range {span}{' in a line' * reach.line}"


def _counted(amount: Amount, wording: str) -> str:
    if isinstance(amount, Variable):
        return wording.format(amount.value) + _ROUNDING.get(amount, "")
    return wording.format(amount)


def _damage(amount: Amount, ignore_armor: bool) -> str:
    return _counted(amount, "{} Damage") + " ignoring Armor" * ignore_armor


def _whom(clause: c.Aimed) -> str:
    return "it" if clause.same else clause.whom.value


def _given(gift: str, clause: c.Armor | c.Charge) -> str:
    if clause.recipient is Recipient.SELF:
        return gift
    if clause.recipient is Recipient.OTHER:
        return f"Give {_whom(clause)} {gift}"
    return f"You and {_whom(clause)} gain {gift}"


def _move(move: c.Move) -> str:
    text = f"Move {move.hexes}{' in a line' * move.line}"
    text += ", Ignoring terrain" * move.ignore_terrain + ", Pushing Cities" * move.pushing
    if move.track_cost is not None:
        text += ", You may lay tracks along the way"
    return f"{text} spending {move.track_cost} each" if move.track_cost else text


def _clause(clause: Clause) -> str:
    match clause:
        case c.Spend(amount, on_opponents_tile, or_perish):
            tile = f" ({on_opponents_tile} on an opponent's tile)" if on_opponents_tile else ""
            return _counted(amount, "Spend {}") + tile + " or perish" * or_perish
        case c.Damage(amount, _, ignore_armor):
            return _damage(amount, ignore_armor) + " to it" * clause.same
        case c.Armor(amount):
            wording = "+{} Armor" if isinstance(amount, int) else "{} Armor"
            return _given(_counted(amount, wording), clause)
        case c.Charge(amount, one_die):
            return _given(_counted(amount, "Charge {}") + " to one die" * one_die, clause)
        case c.Move():
            return _move(clause)
        case c.FlyOver(hexes, damage, ignore_armor):
            return f"Move {hexes} in a line, {_damage(damage, ignore_armor)}"
        case c.Push(_, hexes):
            whom = _whom(clause).replace("another", "a")
            return f"Push {whom}" if hexes == 1 else f"Push {whom} {hexes} hexes"
        case c.Demolish(damage, ignore_armor):
            text = "Remove everything from an adjacent tile. If there was a City, Push it"
            return f"{text} and deal {_damage(damage, ignore_armor)}" if damage else text
        case c.Custom(wording, amount):
            text = wording if amount is None else _counted(amount, wording.replace("{n}", "{}"))
            return text if _whom(clause) == Whom.ANY.value else f"{text} on {_whom(clause)}"
        case c.GainDie(pips):
            return f"Gain a [{pips}]"
    return _PLAIN.get(type(clause)) or str(clause)
