"""How card text was understood, in plain sentences that leave nothing to the notation."""

from collections.abc import Sequence
from dataclasses import replace

from cityscape.cardtext.arrows import Arrows
from cityscape.cardtext.custom import definition
from cityscape.cardtext.face import Face
from cityscape.cardtext.printing import clauses_text
from cityscape.effects import clauses as c
from cityscape.effects.clauses import Amount, Clause, Range, Recipient, Variable, Whom
from cityscape.effects.parts.abilities import Ability, Modifier, Trait, Trigger, When
from cityscape.errors import CityscapeError
from cityscape.names import quote

_ARROWS = {
    Arrows.ONE: "One arrow: the side that it points at resolves next.",
    Arrows.CORNER: "Two arrows at a right angle: choose which side resolves next.",
    Arrows.ACROSS: "Two arrows in opposite directions: choose which side resolves next.",
    Arrows.THREE: "Three arrows: choose which side resolves next.",
    Arrows.FOUR: "Four arrows: choose which side resolves next.",
}
_WHEN = {
    When.START_OF_TURN: "This happens at the start of each of the City's turns.",
    When.END_OF_TURN: "This happens at the end of each of the City's turns.",
    When.AFTER_DEVELOP: "This happens each time that the City has Developed.",
    When.DAMAGED: "This happens when Damage gets past the City's Armor, and it lives.",
    When.CITY_PHASE: "The City may do this in its City Phase, any number of times.",
}
_TRAITS = {
    Trait.DEVELOP_COST: "Developing an empty tile costs the City {n}.",
    Trait.TAKEOVER_COST: "Developing an opponent's tile costs the City {n}.",
    Trait.UPGRADE_COST: "An Upgrade costs the City {n}.",
    Trait.DICE_CAP: "The cap on the dice in its Generator is {size} {higher}.",
    Trait.REROLLS: "Its number of Rerolls in a game is {size} {higher}.",
    Trait.RANGE: "Every Range of its own is {size} {longer}, for attacks and gifts alike.",
    Trait.ATTACK_RANGE: "The Range of its attacks is {size} {longer}.",
    Trait.INCOMING_RANGE: "The Range of attacks on it is {size} {longer}.",
    Trait.DAMAGE: "The Damage of its attacks is {size} {higher}{far}.",
    Trait.MOVE: "Its Move in the City Phase is up to {hexes}.",
    Trait.TRACK_MOVE: "Its Move is up to {hexes} when every hex that it enters has track.",
    Trait.IGNORES_LAKES: "It may enter Lakes, and does not crash into them.",
    Trait.IGNORES_MOUNTAINS: "It may enter Mountains, and does not crash into them.",
    Trait.IGNORES_TERRAIN: "It may enter Lakes and Mountains, and does not crash into them.",
    Trait.RAMS: "Any of its moves may enter another City's hex and Push that City.",
    Trait.RAMS_ON_TRACK: "Any of its moves may Push a City that stands on track.",
    Trait.MUST_DEVELOP: "Its turn cannot end while it can Develop.",
}
_PLAIN: dict[type[Clause], str] = {
    c.Develop: "Develop the hex that you stand on, at no further cost",
    c.Collect: "take the resource die that lies on your hex",
    c.LayTrack: "lay track on an adjacent open hex with no City",
    c.RollAgain: "clear the used marks of your City die, and roll it again",
}
_ONE = {Whom.ANY: "another City", Whom.ALLY: "one ally", Whom.OPPONENT: "one opponent"}
_VARIABLES = {
    Variable.X: "X",
    Variable.HALF_X: "half of X, rounded up",
    Variable.ALL_DICE: "the number of your dice",
    Variable.HALF_DICE: "half the number of your dice, rounded down",
}


def explain(card: Face | Ability) -> list[str]:
    """A sentence for each clause of a face or an ability, and for its trigger or its arrows."""
    if isinstance(card, Modifier):
        return [_modifier(card)]
    if isinstance(card, Trigger):
        return [_WHEN[card.when], *_sentences(card.clauses)]
    if not isinstance(card, Face):
        raise CityscapeError(
            f"Give a face or an ability, such as rules.face('Pave'), not {quote(card)}."
        )
    sentences = _sentences(card.clauses) or ["It has no effect of its own."]
    if card.arrows in _ARROWS:
        sentences.append(_ARROWS[card.arrows])
    if card.times > 1:
        sentences.append(f"This side can resolve {card.times} times in a turn.")
    return sentences


def _modifier(modifier: Modifier) -> str:
    up = modifier.amount >= 0
    return _TRAITS[modifier.trait].format(
        n=modifier.amount,
        size=abs(modifier.amount),
        hexes=_hexes(modifier.amount),
        higher="higher" if up else "lower",
        longer="longer" if up else "shorter",
        far=f" at {_hexes(modifier.distance)} or more" if modifier.distance else "",
    )


def _sentences(clauses: Sequence[Clause]) -> list[str]:
    return [f"{text[0].upper()}{text[1:]}." for text in map(_phrase, clauses)]


def _phrase(clause: Clause) -> str:
    return "you may " * clause.optional + _effect(clause)


def _hexes(count: int) -> str:
    return f"{count} hex{'es' * (count != 1)}"


def _amount(amount: Amount, noun: str) -> str:
    if isinstance(amount, int) or amount is Variable.X:
        return f"{getattr(amount, 'value', amount)} {noun}"
    return f"{noun} equal to {_VARIABLES[amount]}{',' * (',' in _VARIABLES[amount])}"


def _away(reach: Range) -> str:
    span = f"{reach.low} to " * (reach.low < reach.high) + _hexes(reach.high)
    return f"{span} away" + ", the first along a straight line" * reach.line


def _damage(amount: Amount, whom: str, ignore_armor: bool) -> str:
    return f"deal {_amount(amount, 'Damage')} to {whom}" + ", ignoring Armor" * ignore_armor


def _target(clause: c.Aimed, reach: Range, whom: Whom | None = None) -> str:
    if clause.same:
        return "that same City"
    return f"{_ONE[whom or clause.whom]} {_away(reach)}"


def _gift(gift: str, clause: c.Armor | c.Charge) -> str:
    if clause.range is None:
        return f"gain {gift}"
    both = clause.recipient is Recipient.BOTH
    text = f"give {'yourself and ' * both}{_target(clause, clause.range)}: {gift}"
    return text if clause.whom is Whom.ALLY else f"{text} (you need not help an opponent)"


def _charge(charge: c.Charge) -> str:
    amount = charge.amount
    if charge.one_die:
        return f"{_amount(amount, 'pips').replace('1 pips', '1 pip')} on one die"
    if isinstance(amount, int):
        return f"1 pip on each of {amount} different dice" if amount > 1 else "1 pip on one die"
    if amount is Variable.ALL_DICE:
        return "1 pip on every die"
    return f"1 pip on as many different dice as {_VARIABLES[amount]}"


def _spend(spend: c.Spend) -> str:
    if spend.amount is Variable.X:
        text = "pay any number of pips, called X"
    else:
        text = f"pay {spend.amount} pip{'s' * (spend.amount != 1)}"
    if spend.on_opponents_tile:
        text += f", or {spend.on_opponents_tile} on an opponent's tile"
    return text + (", or perish" if spend.or_perish else ", or skip the effects that follow")


def _move(move: c.Move) -> str:
    text = f"move {'up to ' * (move.hexes > 1)}{_hexes(move.hexes)}"
    text += " in a straight line" * move.line + ", onto any terrain" * move.ignore_terrain
    text += ", Pushing a City that is in the way" * move.pushing
    if move.track_cost is None:
        return text
    price = f"for {move.track_cost} each" if move.track_cost else "for free"
    return f"{text}, and lay track on the hexes entered if you wish, {price}"


def _own(clause: c.Custom) -> str:
    made = definition(clause)
    said = clauses_text([replace(clause, range=None, optional=False, whom=Whom.ANY, same=False)])
    whom = made.whom if clause.whom is Whom.ANY else clause.whom
    text = f"play your own clause “{said}”"
    return text if clause.range is None else f"{text} on {_target(clause, clause.range, whom)}"


def _effect(clause: Clause) -> str:
    match clause:
        case c.Spend():
            return _spend(clause)
        case c.Damage(amount, reach, ignore_armor):
            return _damage(amount, _target(clause, reach), ignore_armor)
        case c.Armor(amount, recipient):
            gift = f"{_amount(amount, 'Armor')} until the start of the owner's next turn"
            own = recipient is Recipient.SELF
            return _gift(gift.replace("the owner's", "your") if own else gift, clause)
        case c.Charge():
            return _gift(_charge(clause), clause)
        case c.Move():
            return _move(clause)
        case c.FlyOver(hexes, damage, ignore_armor):
            hit = _damage(damage, "each opponent flown over", ignore_armor)
            return f"fly exactly {_hexes(hexes)} in a straight line, and {hit}"
        case c.Push(reach, hexes):
            whom = "that same City" if clause.same else "it"
            chosen = "" if clause.same else f"choose {_target(clause, reach)}, and "
            return f"{chosen}Push {whom} {_hexes(hexes)} from you"
        case c.Demolish(damage, ignore_armor):
            text = "clear an adjacent hex of its Development, die and track, and Push a City there"
            return f"{text} and {_damage(damage, 'it', ignore_armor)}" if damage else text
        case c.GainDie(pips):
            return f"take a die showing {pips} from the pile"
        case c.Custom():
            return _own(clause)
        case c.Either(options):
            runs = (", then ".join(map(_phrase, option)) for option in options)
            return f"choose one: {'; or '.join(runs)}"
    return _PLAIN[type(clause)]
