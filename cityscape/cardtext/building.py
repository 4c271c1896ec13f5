"""Turn a card's joined parts into clauses, and refuse what the engine could not play."""

from dataclasses import dataclass, replace
from itertools import pairwise

from cityscape.cardtext.assembly import assemble
from cityscape.cardtext.grammar import Part
from cityscape.cardtext.qualifiers import EFFECTS
from cityscape.effects.armor import Armor
from cityscape.effects.charge import Charge
from cityscape.effects.collect import Collect
from cityscape.effects.custom import Custom
from cityscape.effects.damage import Damage
from cityscape.effects.demolish import Demolish
from cityscape.effects.develop import Develop
from cityscape.effects.either import Either
from cityscape.effects.fly_over import FlyOver
from cityscape.effects.gain_die import GainDie
from cityscape.effects.lay_track import LayTrack
from cityscape.effects.move import Move
from cityscape.effects.parts.clause import Aimed, Clause
from cityscape.effects.parts.gifts import Recipient
from cityscape.effects.parts.quantities import HALF_X, Amount, Quantity, X
from cityscape.effects.push import Push
from cityscape.effects.roll_again import RollAgain
from cityscape.effects.spend import Spend

LARGEST = 99
FARTHEST = 20

_EITHER_SIDE = "could be the cost of what is before or after it. Put it first, with a colon."
_PLAIN: dict[str, type[Clause]] = {
    "develop": Develop,
    "collect": Collect,
    "lay_track": LayTrack,
    "roll_again": RollAgain,
}

Run = list["Part | Choice"]


@dataclass
class Choice:
    """The options on either side of ``or``."""

    options: list[Run]
    optional: bool


def build(parts: list[Part]) -> tuple[Clause, ...]:
    """The clauses of a face or of a trigger."""
    sentences: list[list[Part]] = [[]]
    for part in assemble(parts):
        if part.kind == "stop":
            sentences.append([])
        elif _starts_a_sentence(part, sentences[-1]):
            sentences.append([part])
        elif part.kind == "or" and not sentences[-1] and len(sentences) > 1:
            sentences[-2:] = [[*sentences[-2], part]]
        else:
            sentences[-1].append(part)
    _check_cost_places([sentence for sentence in sentences if sentence])
    run = _cost_first([step for sentence in sentences for step in _sentence(sentence)])
    _check_costs(run, None)
    return _clauses(run)


def _starts_a_sentence(part: Part, sentence: list[Part]) -> bool:
    """A new line does, unless a choice or a cost that opens the sentence is waiting for it."""
    if not sentence or part.row == sentence[-1].row or "or" in {part.kind, sentence[-1].kind}:
        return False
    if sentence[-1].kind == "either" or (len(sentence) == 1 and _is_cost(sentence[0])):
        return False
    lists = [other for other in sentence if other.has("choose")]
    return not lists or sum(p.row == lists[0].row and p.kind in EFFECTS for p in sentence) > 1


def whole(part: Part, least: int, most: int) -> int:
    """The part's number, if it is one that can be played."""
    if not isinstance(part.amount, int) or not least <= part.amount <= most:
        raise part.refuse(f"cannot be played. Choose a number from {least} to {most}.")
    return part.amount


def _is_cost(step: "Part | Choice") -> bool:
    return isinstance(step, Part) and step.kind == "spend" and not step.has("or_perish")


def _check_cost_places(sentences: list[list[Part]]) -> None:
    """Refuse a cost that may be meant for the effect just before it, and would not gate only that.

    "Move 1 then Charge 3 (cost 2)" and "Charge 3 costs 2, Move 1" are such.
    """
    parts = [part for sentence in sentences for part in sentence]
    for before, cost in pairwise(parts):
        if not _is_cost(cost) or before.kind not in EFFECTS:
            continue
        if cost is parts[-1]:
            _check_last_cost(cost, sentences)
        elif cost.text[cost.end :].lstrip(" ").startswith((",", ";", ".", "\n")):
            attached = not (cost.joint or cost.marks or any(cost is it[0] for it in sentences))
            if attached or cost.typed.startswith("cost"):
                raise cost.refuse(_EITHER_SIDE)


def _check_last_cost(cost: Part, sentences: list[list[Part]]) -> None:
    *others, sentence = sentences
    choice = any(part.kind in {"or", "either"} for part in sentence)
    costs = sum(map(_is_cost, sentence))
    if not choice and costs + sum(_is_cost(part) for it in others for part in it) > 1:
        raise cost.refuse("is last, after another cost. Put each cost before what it buys.")
    if len(sentence) == 1:
        return
    apart = cost.text[: cost.start].rstrip(" ").endswith((",", "\n"))
    own_line = bool(others) and others[-1][-1].row < sentence[0].row
    # Develop has a price of its own, so "Move 1, Develop (cost 2)" may be about that.
    doubtful = (
        others or (choice and costs == 1) or (sentence[2:] and sentence[-2].kind == "develop")
    )
    if own_line or (doubtful and not apart):
        raise cost.refuse(
            "could be the cost of all or of the last part. Put it before what it buys, as in "
            "'Charge 1, Spend 1: Move 2'."
        )


def _sentence(parts: list[Part]) -> Run:
    """The effects of one sentence, with its choice, if it has one, gathered."""
    opened = [part for part in parts if part.kind == "either"]
    ors = [part for part in parts if part.kind == "or"]
    if not opened and not ors:
        return list(parts)
    if len(opened) > 1:
        raise opened[1].refuse("starts a choice inside a choice. End the first with ';'.")
    if opened and ors and parts.index(opened[0]) > parts.index(ors[0]):
        raise ors[0].refuse("comes before the choice has started.")
    before: Run = []
    after: Run = []
    if opened:
        at = parts.index(opened[0])
        before, parts = list(parts[:at]), parts[at + 1 :]
    # One cost at the edge of a choice is the cost of all its options.
    if sum(map(_is_cost, parts)) == 1:
        if _is_cost(parts[-1]):
            parts, after = parts[:-1], [parts[-1]]
        elif _is_cost(parts[0]) and not opened:
            parts, before = parts[1:], [parts[0]]
    options = _options(parts, listed=bool(opened) and opened[0].has("choose"))
    if len(options) < 2 or not all(options):
        raise (ors or opened)[0].refuse("needs two options, with 'or' between them.")
    if not opened and any(sum(not _is_cost(step) for step in run) > 1 for run in options):
        raise ors[0].refuse(
            "could join more or fewer effects. Start the choice with 'either' and end it with "
            "';', as in 'Move 1, either Charge 1 or +1 Armor; Develop'."
        )
    optional = bool(opened) and opened[0].has("optional")
    return [*before, Choice([_cost_first(run) for run in options], optional), *after]


def _options(parts: list[Part], listed: bool) -> list[Run]:
    """The runs between each ``or``. After "Choose one" so is a new line, or else a comma."""
    options: list[Run] = [[]]
    by_line = len({part.row for part in parts}) > 1
    for last, part in zip([None, *parts], parts, strict=False):
        if part.kind not in EFFECTS:
            options.append([])
        elif (
            listed
            and last
            and options[-1]
            and (part.row > last.row if by_line else part.joint != "and")
            and not (_is_cost(last) and (len(options[-1]) == 1 or not by_line))
        ):
            options.append([part])
        else:
            options[-1].append(part)
    return options


def _cost_first(run: Run) -> Run:
    """A cost written last is the cost of all of it."""
    for step, following in pairwise(run[1:]):
        if isinstance(step, Part) and _is_cost(step) and not _is_cost(following):
            rest = step.text[step.words[-1].end :].lstrip()
            if rest.startswith(")") and not rest[1:].lstrip().startswith(":"):
                raise step.refuse(_EITHER_SIDE)
    return [run[-1], *run[:-1]] if run and _is_cost(run[-1]) else run


def _effects(run: Run) -> list[Part]:
    found: list[Part] = []
    for step in run:
        if isinstance(step, Choice):
            found += [part for option in step.options for part in _effects(option)]
        else:
            found += [step, *([step.marks["damage"]] if step.kind == "fly_over" else [])]
    return found


def _uses_x(part: Part) -> bool:
    return part.kind != "spend" and part.amount in {X, HALF_X}


def _check_costs(run: Run, x: Part | None) -> None:
    """Every cost buys something, and every X has been paid."""
    for at, step in enumerate(run):
        if isinstance(step, Choice):
            for option in step.options:
                _check_costs(option, x)
            continue
        if x is None and (unpaid := [part for part in _effects([step]) if _uses_x(part)]):
            raise unpaid[0].refuse("needs 'Spend X' before it.")
        if step.kind != "spend":
            continue
        later = _effects(run[at + 1 :])
        if _is_cost(step) and (not later or _is_cost(run[at + 1])):
            raise step.refuse("buys nothing. Put an effect after each cost: 'Spend 1: Charge 2'.")
        if step.has("opponents_tile") and not any(part.kind == "develop" for part in later):
            raise step.marks["opponents_tile"].refuse("is a cost of Develop, and none follows.")
        if step.amount == X:
            if x is not None:
                raise step.refuse("is a second X. A card has one.")
            if not any(map(_uses_x, later)):
                raise step.refuse("needs an effect that uses X after it, such as 'X Armor'.")
            x = step


def _clauses(run: Run) -> tuple[Clause, ...]:
    built: list[Clause] = []
    for step in run:
        if isinstance(step, Choice):
            built.append(Either(tuple(map(_clauses, step.options)), optional=step.optional))
        elif step.kind == "spend":
            built.append(_spend(step))
        else:
            clause = replace(_effect(step), optional=step.has("optional"))
            if isinstance(clause, Aimed):
                clause = replace(clause, whom=step.whom, same=step.same)
            if step.same and not (built and isinstance(built[-1], Aimed)):
                raise step.refuse("cannot be on the City of a choice. Write it in each option.")
            built.append(clause)
    return tuple(built)


def _spend(part: Part) -> Spend:
    """Any cost may be declined, so "may" adds nothing to one."""
    perish, tile = part.has("or_perish"), part.marks.get("opponents_tile")
    if perish and part.has("optional"):
        raise part.marks["optional"].refuse("is the setting optional_upkeep, not card text.")
    if part.amount == X and not perish and tile is None:
        return Spend(X)
    return Spend(whole(part, 1, LARGEST), whole(tile, 1, LARGEST) if tile else None, perish)


def _amount(part: Part) -> Amount:
    if not isinstance(part.amount, Quantity):
        return whole(part, 1, LARGEST)
    if not _uses_x(part) and part.kind != "charge":
        raise part.refuse("cannot be played: only a Charge counts your dice. Use a number or X.")
    return part.amount


def _effect(part: Part) -> Clause:
    hit = part.marks.get("damage")
    recipient = Recipient.SELF
    if part.range is not None:
        recipient = Recipient.BOTH if part.has("both") or part.has("to_both") else Recipient.OTHER
    match part.kind:
        case "damage" if part.range:
            return Damage(_amount(part), part.range, part.has("no_armor"))
        case "push" if part.range:
            return Push(part.range, 1 if part.amount is None else whole(part, 1, FARTHEST))
        case "armor":
            return Armor(_amount(part), recipient, part.range)
        case "charge":
            one_die = part.has("one_die") or part.has("charge_one")
            return Charge(_amount(part), recipient, part.range, one_die=one_die)
        case "move":
            each = part.marks.get("each")
            cost = whole(each, 0, LARGEST) if each else 0 if part.has("trail") else None
            hexes = whole(part, 1, FARTHEST)
            return Move(hexes, part.has("line"), part.has("no_terrain"), part.has("pushing"), cost)
        case "fly_over" if hit:
            return FlyOver(whole(part, 2, FARTHEST), _amount(hit), hit.has("no_armor"))
        case "demolish":
            return Demolish(whole(hit, 1, LARGEST), hit.has("no_armor")) if hit else Demolish()
        case "custom":
            amount = None if part.amount is None else _amount(part)
            return Custom(part.wording, amount, part.range)
        case "gain_die":
            return GainDie(whole(part, 1, 6))
    return _PLAIN[part.kind]()
