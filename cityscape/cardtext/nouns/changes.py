"""Changed rules: "You cannot be Pushed", "Your next Upgrade this turn costs 2 less"."""

from dataclasses import dataclass, replace
from typing import Any, Final

from cityscape.cardtext.nouns.conditions import is_among, within
from cityscape.cardtext.nouns.time import IT, YOU, Subject
from cityscape.effects.flow.lasting import Span, Until
from cityscape.effects.parts.abilities import Modifier, Often, Period
from cityscape.effects.parts.chain import Arrival, Sides, Which
from cityscape.effects.parts.conditions import Both, Compare, Condition, Relation
from cityscape.effects.parts.measures import Has, Stat
from cityscape.effects.parts.phrases import FARTHEST, LARGEST, NOTHING, Picked, Rules
from cityscape.effects.parts.quantities import MOST, Bounded, Per, Quantity
from cityscape.effects.parts.sets import BESIDE, EVERY, Cities
from cityscape.effects.parts.targets import Whom
from cityscape.table.abilities import Trait

Mods = tuple[Modifier, ...]
# These are worked out when both Cities are known.
AIMED: Final = (
    *(Trait.DAMAGE, Trait.DOUBLE_ATTACK, Trait.PIERCES, Trait.NO_ATTACK, Trait.UNTARGETABLE),
    *(
        Trait.ATTACK_DAMAGE_TAKEN,
        Trait.HALF_ATTACK_TAKEN,
        Trait.MOST_TAKEN,
        Trait.COVER,
        Trait.GUARDS,
    ),
)


@dataclass(frozen=True)
class Change:
    """Some modifiers, for a ``subject`` if one is named. With a ``span`` they are a status."""

    modifiers: Mods
    subject: Subject | None = None
    span: Span | None = None


def _is(*traits: Trait, amount: int = 1) -> Mods:
    return tuple(Modifier(trait, amount) for trait in traits)


def _by(trait: Trait, sign: int = 1, least: int = 0) -> Any:
    def modifiers(amount: int, against: Condition | None = None) -> Mods | None:
        playable = least <= abs(amount) <= LARGEST
        return (Modifier(trait, sign * amount, against=against),) if playable else None

    return modifiers


def _towards(trait: Trait) -> Any:
    return lambda against: (Modifier(trait, against=against),)


def _halved(trait: Trait, up: bool | None, against: Condition | None = None) -> Mods:
    return (Modifier(trait, int(bool(up)), against=against),)


def _on_sides(so: Condition, modifiers: Mods) -> Change | None:
    """For as long as such a side is resolving."""
    return _each(Change(modifiers, YOU), condition=so)


def _about_terrain(trait: Trait) -> Any:
    return lambda ignored: (replace(ignored[0], trait=trait),)


def _price(whole: Trait | None, change: Trait) -> Any:
    """A new price, or a change to the old one."""

    def modifiers(price: tuple[bool, int, int]) -> Mods | None:
        is_whole, amount, least = price
        # A free Develop is free on an opponent's tile too.
        if is_whole and not amount and whole in (None, Trait.DEVELOP_COST):
            return _is(change, amount=-MOST)
        if is_whole and whole:
            return _is(whole, amount=amount)
        return None if is_whole else (Modifier(change, amount, least=least),)

    return modifiers


def _each(change: Change | None, **fields: Any) -> Change | None:
    if change is None or any(getattr(it, name) for it in change.modifiers for name in fields):
        return None
    return replace(change, modifiers=tuple(replace(it, **fields) for it in change.modifiers))


def _while(change: Change, so: Condition) -> Change | None:
    """On Damage, a condition about the other City says against whom."""
    aimed = so.is_about_it() and all(it.trait in AIMED for it in change.modifiers)
    if aimed and change.subject in (None, YOU):
        return _each(change, against=so)
    old = change.modifiers[0].condition
    return replace(
        change,
        modifiers=tuple(
            replace(it, condition=Both(old, so) if old else so) for it in change.modifiers
        ),
    )


def _per(change: Change, per: tuple[int, Quantity], most: int | None) -> Change | None:
    every, counted = per
    size = abs(change.modifiers[0].amount)
    if len(change.modifiers) > 1 or not size or (most or 0) % size:
        return None
    counted = counted if every == 1 else Per(1, counted, every)
    return _each(change, per=counted if most is None else Bounded(counted, most // size))


def _often(change: Change, often: Often) -> Change | None:
    countable = all(it.used_when() and not it.against for it in change.modifiers)
    return _each(change, often=often) if countable else None


def _lasting(change: Change, span: Span) -> Change | None:
    old = change.span
    if old is not None and not (old.once or old.side):
        return None
    if old is None:
        return replace(change, span=span)
    return replace(change, span=replace(span, once=old.once, side=old.side)) if old.of_it else None


def _next(subject: Subject | None, span: Span | None, modifiers: Mods) -> Change | None:
    """With no span yet it waits for ever, and ``of_it`` says that one may still follow."""
    if not all(it.used_when() and not it.against for it in modifiers):
        return None
    return Change(modifiers, subject, replace(span or Span(Until.GAME, of_it=True), once=True))


def _next_side(subject: Subject | None, span: Span | None, modifiers: Mods) -> Change | None:
    usual = Span(Until.THIS_TURN if subject in (None, YOU) else Until.GAME, of_it=True)
    whole = {Trait.DAMAGE: Trait.ALL_DAMAGE}
    modifiers = tuple(
        it if it.against else replace(it, trait=whole.get(it.trait, it.trait)) for it in modifiers
    )
    return Change(modifiers, subject, replace(span or usual, side=True))


def _first(subject: Subject | None, often: Often, modifiers: Mods) -> Change | None:
    return _often(Change(modifiers, subject), often)


_NOT: Final = "(may|deal not | never | may no longer)"
_PER_TURN: Final = "(each turn | a turn | in|during your|each? city phase)?"
_INSTEAD: Final = "(instead of #)?"
_HIGHEST: Final = "highest resource? die first? (instead of your|its? lowest)?"
_KEPT: Final = "(between turns | at start of your|its turn | from turn to turn)?"
_TAKES: Final = "<=take|takes|receive|receives|suffer|suffers>"

# What a City does or has, after its name.
_DOES: Final[dict[str, Any]] = {
    "<gets> <by> (to all? your|its?)? range": _by(Trait.RANGE),
    "<gets> <by> (attack range | range on|to|for|with all? your|its? attack)": _by(
        Trait.ATTACK_RANGE
    ),
    "<gets> <by> damage (on|to|with all? your|its? attack)? <against>?": _by(Trait.DAMAGE),
    "deal double damage": _is(Trait.DOUBLE_DAMAGE),
    "deal double damage <against>": _towards(Trait.DOUBLE_ATTACK),
    f"{_TAKES} half damage <rounding>?": lambda up: _halved(Trait.HALF_TAKEN, up),
    f"{_TAKES} half damage from attack <rounding>?": lambda up: _halved(
        Trait.HALF_ATTACK_TAKEN, up
    ),
    "(halve|halves all? (incoming damage | damage that? you|it gain)) <rounding>?": lambda up: (
        _halved(Trait.HALF_TAKEN, up)
    ),
    f"({_NOT} gain more than | gain (at most"
    f" | no more than)) {{n}}"
    " damage (from|in|each) single|any|1?"
    " single? attack|hit": _by(Trait.MOST_TAKEN, 1, 1),
    "may only be attacked|targeted <by_whom>": lambda so: _towards(Trait.UNTARGETABLE)(so.denied()),
    f"{_NOT} be attacked|targeted <by_whom>": _towards(Trait.UNTARGETABLE),
    f"{_NOT} attack|target <whom>": _towards(Trait.NO_ATTACK),
    "may only attack|target <whom>": lambda so: _towards(Trait.NO_ATTACK)(so.denied()),
    "(ignore | deal not follow) arrow|arrows": _is(Trait.NO_ARROWS),
    "gain <by> armor from all|each|any effect|effects|source|sources|side|sides|face|faces": _by(
        Trait.ARMOR
    ),
    f"may? hold|holds up to? {{n}} resource? die {_INSTEAD}": _by(Trait.CAP, 1, 1),
    f"(has | start|starts game? with) {{n}} reroll (each game)? {_INSTEAD}": _by(Trait.OWN_REROLLS),
    "start|starts game? with (a more | 1 more) reroll": _is(Trait.REROLLS),
    "has|gain a more reroll": _is(Trait.REROLLS),
    f"gain damage (from|on|to your|its {_HIGHEST})": _is(Trait.LOSES_HIGHEST),
    "deal no damage": _is(Trait.ALL_DAMAGE, amount=-MOST),
    "ignore all? opponent? armor": _is(Trait.PIERCES),
    f"{_TAKES} <by> damage (from all|any|each source|sources)?": _by(Trait.DAMAGE_TAKEN),
    f"{_TAKES} <by> damage from all|any|each? attack <from>?": _by(Trait.ATTACK_DAMAGE_TAKEN),
    f"{_TAKES} <by> damage <from>": _by(Trait.ATTACK_DAMAGE_TAKEN),
    f"{_TAKES} <by> {{crash_damage}}": _by(Trait.CRASH_DAMAGE_TAKEN),
    f"{_TAKES} no damage": _is(Trait.DAMAGE_TAKEN, amount=-MOST),
    f"{_TAKES} no damage from attack": _is(Trait.ATTACK_DAMAGE_TAKEN, amount=-MOST),
    "(gain no | ignore | is|are immune to | deal not gain) {crash_damage}": _is(
        Trait.CRASH_DAMAGE_TAKEN, amount=-MOST
    ),
    "(is|are immune to | ignore|block all) damage": _is(Trait.DAMAGE_TAKEN, amount=-MOST),
    (
        "reduce all? (incoming damage | damage (that? you|it gain"
        " | taken | dealt? to you|it)) by {n}"
    ): _by(Trait.DAMAGE_TAKEN, -1, 1),
    "<gets> ({positive} | {n}) armor against all? attack <from>?": _by(Trait.COVER, 1, 1),
    "gain {n} more armor (when you|it gain armor | from all? (side|sides|face|faces|sources))": _by(
        Trait.ARMOR
    ),
    "may? move <farther> (each turn | when you|it move)?": _by(Trait.SPEED),
    "<gets> <by> move": _by(Trait.SPEED),
    f"may move (up to)? {{n}} tile? (instead of 1)? {_PER_TURN} (instead of 1)?": lambda n: (
        _is(Trait.MOVE, amount=n) if 1 <= n <= FARTHEST else None
    ),
    "may? push city? <farther>": _by(Trait.PUSH),
    "may? (hold|holds|has) <by> resource? die (than (cap|limit|normal|usual))?": _by(
        Trait.DICE_CAP
    ),
    "<gets> <by> (resource? die cap|limit | max|maximum resource? die)": _by(Trait.DICE_CAP),
    "(has | gain)? <by> reroll (each game)?": _by(Trait.REROLLS),
    "generate|generates twice": _is(Trait.GENERATE),
    "generate|generates <by> (on each die)?": _by(Trait.GENERATE),
    "may? survey|surveys twice (each turn | a turn)?": _is(Trait.MORE_SURVEYS),
    "may? roll|rolls your|its? city die ({two:twice} | {n} times) (each turn)? ,? and"
    " (choose|pick|keep|resolve|chooses|keeps) (1 (of? result|results|them)? | either (result)?"
    " | which? result | which (1|side) to resolve)": lambda n: (
        _is(Trait.MORE_ROLLS, amount=n - 1) if 2 <= n <= 4 else None
    ),
    "may? roll|rolls twice ,? and choose|pick|keep|chooses 1? result?": _is(Trait.MORE_ROLLS),
    f"may <order> (twice | 1 more time | a more time | again | a second time) {_PER_TURN}": _is,
    (
        "may develop (adjacent tile | tile adjacent) (instead of"
        " your own tile? | as well as your own)?"
    ): _is(Trait.DEVELOPS_ADJACENT),
    "may? develop opponent tile|development|developments (for|at) spend? of? <price>": _price(
        Trait.TAKEOVER_COST, Trait.TAKEOVER_PRICE
    ),
    "may? develop for <price>": _price(Trait.DEVELOP_COST, Trait.DEVELOP_PRICE),
    "may? upgrade for <price>": _price(Trait.UPGRADE_COST, Trait.UPGRADE_PRICE),
    "must? spend <price> (to develop | for developments)": _price(
        Trait.DEVELOP_COST, Trait.DEVELOP_PRICE
    ),
    "must? spend <price> (to|for upgrade)": _price(Trait.UPGRADE_COST, Trait.UPGRADE_PRICE),
    "must? spend <price> to develop opponent tile": _price(
        Trait.TAKEOVER_COST, Trait.TAKEOVER_PRICE
    ),
    f"keep|keeps all? your|its|unused|unspent? armor {_KEPT} <at_most>?": lambda most: _is(
        Trait.KEEPS_ARMOR, amount=most or MOST
    ),
    f"keep|keeps up to {{n}} armor {_KEPT}": _by(Trait.KEEPS_ARMOR, 1, 1),
    (
        "(ignore | is|are? immune to | may move? enter|through|over|across|onto) <obstacles>"
    ): lambda it: it,
    "may push city (by moving into them | when you|it move)": _is(Trait.RAMS),
    "must develop (if possible|able)?": _is(Trait.MUST_DEVELOP),
    f"{_NOT} <bans>": lambda it: it,
    f"{_NOT} be <immunities>": lambda it: it,
    f"{_NOT} (enter | move into|onto) <obstacles>": _about_terrain(Trait.NO_ENTRY),
    f"(gain no | {_NOT} gain | ignore) damage from <obstacles>": _about_terrain(Trait.UNHARMED),
    f"{_NOT} <bans> or|nor be <immunities>": lambda bans, more: bans + more,
    "(is|are? immune to | ignore) being? <immunities>": lambda it: it,
    "skip|skips your|its? <phase> phase|step?": _is,
}

# What an attack or a side does, after its name.
_ATTACK_DOES: Final[dict[str, Any]] = {
    "<gets> <by> damage <against>?": _by(Trait.DAMAGE),
    "<gets> <by> max|maximum? range": _by(Trait.ATTACK_RANGE),
    "(deal double damage | is|are doubled) <against>?": _towards(Trait.DOUBLE_ATTACK),
    "ignore|pierce|pierces (up to | first)? {n} (point|points of)? armor": _by(Trait.SHREDS, 1, 1),
    f"(hit|hits|damage|target|targets | deal damage to) (its|target|opponent)? {_HIGHEST}": _is(
        Trait.HITS_HIGHEST
    ),
    "ignore|pierce|pierces all? armor <against>?": _towards(Trait.PIERCES),
}
_SIDE_DOES: Final[dict[str, Any]] = {
    "<gets> <by> damage <against>?": _by(Trait.DAMAGE),
    "<gets> <by> range": _by(Trait.RANGE),
    "(has|gain|give)? <by> armor": _by(Trait.ARMOR),
    "(has|gain|give)? <by> charge": _by(Trait.CHARGE),
    "charge <by>": _by(Trait.CHARGE),
    "deal double damage": _is(Trait.DOUBLE_DAMAGE),
    "ignore|pierce|pierces all? armor": _is(Trait.PIERCES),
    "(is? resolve twice | has its effect|effects doubled | happens twice)": _is(Trait.ECHO),
    "<costs>": _price(None, Trait.FACE_PRICE),
    "(has no|ignore its) spend spend?": _is(Trait.FACE_PRICE, amount=-MOST),
}
_ON_YOU: Final[dict[str, Any]] = {
    "<gets> <by> damage": _by(Trait.ATTACK_DAMAGE_TAKEN),
    "<gets> <by> range": _by(Trait.INCOMING_RANGE),
    "(deal half damage | is|are halved) <rounding>?": lambda up: _halved(
        Trait.HALF_ATTACK_TAKEN, up
    ),
    "deal no damage | misses|miss | is|are ignore|prevented|negated|blocked": _is(
        Trait.ATTACK_DAMAGE_TAKEN, amount=-MOST
    ),
}


def _listed(name: str) -> dict[str, Any]:
    return {f"<{name}>": lambda it: it, f"<{name}> ,? and|or|,|but <{name}s>": lambda a, b: a + b}


def _of(modifiers: Any) -> Any:
    return lambda subject, *said: (made := modifiers(*said)) and Change(made, subject)


def _said(subject: Subject | None, modifiers: Mods) -> Change:
    return Change(modifiers, subject)


def _both(one: Change, other: Change) -> Change | None:
    """Two things said of one City, the second with its name again."""
    same = one.span == other.span and other.subject and (one.subject or YOU) == other.subject
    return replace(one, modifiers=one.modifiers + other.modifiers) if same else None


def _rounded(change: Change | None, up: bool) -> Change | None:
    if change is None or [it.trait for it in change.modifiers] != [Trait.HALF_TAKEN]:
        return None
    return replace(change, modifiers=_halved(Trait.HALF_TAKEN, up))


def _guarding(crowd: Picked[Cities]) -> Change | None:
    allies = crowd.among
    if allies.whom is not Whom.ALLY or (allies != Cities(Whom.ALLY) and not is_among(allies)):
        return None
    return Change((Modifier(Trait.GUARDS, against=is_among(allies)),), YOU)


def _all_prices(who: Subject, span: Span | None, price: tuple[bool, int, int]) -> Change | None:
    whole, amount, _ = price
    traits = Trait.DEVELOP_PRICE, Trait.UPGRADE_PRICE, Trait.FACE_PRICE
    return None if whole else Change(_is(*traits, amount=amount), who, span)


_RESOLVING: Final = Compare(Has(False, Stat.RESOLVING))
_ATTACK: Final = "attack (that? you|it make|makes)?"
_AGAINST: Final = "attack (made? against|on|targeting | that target|targets)"
_SIDE: Final = "side|face (in this|your? chain)?"

RULES: Final[Rules] = {
    "by": {
        "{signed}": lambda n: n or None,
        "({n} more | more {n})": int,
        "{n} less|fewer": lambda n: -n,
    },
    # "Gains +1 Damage" is a bonus, and "takes +1 Damage" is not.
    "gets": {"has|deal?": NOTHING, "<=gain|gains|get|gets>": NOTHING},
    "against": {
        "against|to|vs (a | any)? <cities>": is_among,
        "<it_far>": lambda far: far if far.right <= LARGEST else None,
        "at range 1": lambda: is_among(Cities(range=BESIDE)),
    },
    "from": {"from (a | any)? <cities>": is_among, "from <it_far>": lambda far: far},
    "farther": {"<by> tile?": int, "{n} more? tile? farther|further | {n} tile more": int},
    "whom": {"any? <cities>": is_among, "(at|from)? <it_far>": lambda far: far},
    "by_whom": {
        "by any? <cities>": is_among,
        "from <it_far>": lambda far: far,
        "from <span>": within,
    },
    "at_most": {
        ",|[? (up to (max|maximum of?)? | to? max|maximum of|:? | capped at | no more than)"
        " {n}|{positive} (armor|damage)? ]?": int
    },
    "at_least": {",|[? (to|down? min|minimum of|:? | but at least) {n} ]?": int},
    # Whether it is a whole price, its number, and the least that it can come to.
    "price": {
        "only? {n} (instead (of #)?)?": lambda n: (True, n, 0) if n <= LARGEST else None,
        "free|nothing": (True, 0, 0),
        "<by> <at_least>?": lambda n, least: (False, n, least or 0),
    },
    "costs": {"only? spend you|it? <price> (for you)?": lambda it: it, "is|are free": (True, 0, 0)},
    "order": {
        "move": Trait.MORE_MOVES,
        "develop": Trait.MORE_DEVELOPS,
        "upgrade": Trait.MORE_UPGRADES,
    },
    "phase": {
        "generate": Trait.NO_GENERATE,
        "survey": Trait.NO_SURVEY,
        "council|roll": Trait.NO_ROLL,
    },
    "obstacles": {
        "all? terrain": _is(Trait.IGNORES),
        "<terrains> tile?": lambda names: (
            Modifier(Trait.IGNORES, terrain=tuple(sorted({*names}))),
        ),
    },
    "ban": {
        "move": _is(Trait.NO_MOVE),
        "develop": _is(Trait.NO_DEVELOP),
        "develop opponent tile": _is(Trait.NO_TAKEOVER),
        "upgrade": _is(Trait.NO_UPGRADE),
        "attack": _is(Trait.NO_ATTACK),
        "deal damage": _is(Trait.ALL_DAMAGE, amount=-MOST),
        "gain armor": _is(Trait.NO_ARMOR),
        "charge": _is(Trait.NO_CHARGE),
        "generate": _is(Trait.NO_GENERATE),
        "survey": _is(Trait.NO_SURVEY),
        "roll your|its city die": _is(Trait.NO_ROLL),
        "resolve? your|its? reroll": _is(Trait.NO_REROLL),
        "follow|resolve any? arrow|arrows": _is(Trait.NO_ARROWS),
        "(pick up | collect) resource? die": _is(Trait.NO_PICKUP),
    },
    "immunity": {
        "pushed|push": _is(Trait.UNPUSHABLE),
        "pulled|pull": _is(Trait.UNPULLABLE),
        "(moved (by other? city|opponent)? | swapped|teleported)": _is(Trait.UNMOVABLE),
        "attacked | targeted (by attack)?": _is(Trait.UNTARGETABLE),
        "damaged": _is(Trait.DAMAGE_TAKEN, amount=-MOST),
        "stolen from": _is(Trait.KEEPS_DICE),
    },
    "bans": _listed("ban"),
    "immunities": {
        "<immunity>": lambda it: it,
        "<immunity> ,? and|or|, <immunities>": lambda a, b: a + b,
    },
    "deed": _DOES,
    "deeds": _listed("deed"),
    "attack_deed": _ATTACK_DOES,
    "attack_deeds": _listed("attack_deed"),
    "side_deed": _SIDE_DOES,
    "side_deeds": _listed("side_deed"),
    "on_you": _ON_YOU,
    "whose": {"all? of? your": YOU, "all? of? {his}": IT, "<not_the> <crowd>": lambda it: it},
    # What follows "your", "your next" or "your first".
    "owned_rule": {
        "attack <attack_deeds>": lambda it: it,
        "upgrade <costs>": _price(Trait.UPGRADE_COST, Trait.UPGRADE_PRICE),
        "develop|development|developments action? <costs>": _price(
            Trait.DEVELOP_COST, Trait.DEVELOP_PRICE
        ),
        "push (move|push|go|goes city?) <farther>": _by(Trait.PUSH),
        "move (is|gain|has) <by> tile?": _by(Trait.SPEED),
    },
    "plain_rule": {
        "<subject>? <deeds>": _said,
        "<whose>? <owned_rule>": _said,
        f"all? {_ATTACK} <attack_deeds>": lambda it: Change(it),
        f"all? {_AGAINST} <subject> <on_you>": _said,
        "<whose> side|sides|face|faces <side_deeds>": _said,
        f"all? {_AGAINST} <subject> from <it_far> <on_you>": lambda who, far, it: (
            _each(Change(it, who), against=far) if all(m.trait in AIMED for m in it) else None
        ),
        "all? attack from <it_far> <on_you> (to you)": lambda far, it: (
            _each(Change(it, YOU), against=far) if all(m.trait in AIMED for m in it) else None
        ),
        "everything that? <subject> spend <duration>? <costs>": lambda who, span, price: (
            _all_prices(who, span, price)
        ),
        "<ability> all|each|any|your?"
        " side|sides|face|faces (that? you"
        " range|resolve|reached | {be}? reached)"
        " by|via|through arrow <side_deeds>": lambda it: _on_sides(Compare(Arrival()), it),
        "<ability> side|face that? you roll|rolled <side_deeds>": lambda it: _on_sides(
            Both(_RESOLVING, Compare(Arrival(), Relation.LESS)), it
        ),
        "<ability> your? <nth> side|face (that?"
        " you resolve)? (each|a"
        " turn | in (each | a)? turn|chain)"
        " <side_deeds>": lambda n, it: _on_sides(
            Both(_RESOLVING, Compare(Sides(Which.RESOLVED), Relation.EXACTLY, n)), it
        ),
        "<subject>? skip|skips <whose_turn> next <phase> phase|step?": lambda who, _, it: Change(
            _is(it), who, Span(Until.DURING, of_it=True)
        ),
        "<side_deeds> on|to|for your?"
        " next side|face"
        " (that? you resolve)? <duration>?": lambda it, span: _next_side(YOU, span, it),
        "<attack_deeds> on|to|for your next attack <duration>?": lambda it, span: _next(
            YOU, span, it
        ),
        "block all damage from next attack against|on <subject> <duration>?": lambda who, span: (
            _next(who, span, _is(Trait.ATTACK_DAMAGE_TAKEN, amount=-MOST))
        ),
        "<whose> range is|are (increased by {n} | {positive})": _of(_by(Trait.RANGE)),
        "<whose> range is|are reduced by {n}": _of(_by(Trait.RANGE, -1)),
        "<whose> move is {n}": _of(
            lambda n: _is(Trait.MOVE, amount=n) if 1 <= n <= FARTHEST else None
        ),
        "<whose> resource? die cap|limit is (increased by {n} | {n} higher)": _of(
            _by(Trait.DICE_CAP)
        ),
        "<whose> resource? die cap|limit is (reduced by {n} | {n} lower)": _of(
            _by(Trait.DICE_CAP, -1)
        ),
        (
            f"<whose>? armor ({_NOT} expire|expires | is kept | carries"
            f" over | persists) {_KEPT} <at_most>?"
        ): _of(lambda most: _is(Trait.KEEPS_ARMOR, amount=most or MOST)),
        "<whose> arrow|arrows (deal not (work|resolve|chain) | are ignore|disabled)": _of(
            lambda: _is(Trait.NO_ARROWS)
        ),
        "<whose> (push|crash|crashes|collisions) deal <by> {of_a_crash}? damage": _of(
            _by(Trait.CRASH_DAMAGE)
        ),
        "<whose> (development|developments|tile) may not be <taken>": _of(lambda it: it),
        "<whose> resource? die may not be stolen": _of(lambda: _is(Trait.KEEPS_DICE)),
        (
            "<whose> (development|developments|tile) spend opponent? <by>"
            " (for opponent)? to develop|gain over?"
        ): _of(_by(Trait.TILE_PRICE)),
        (
            "opponent must? spend <by> to develop|gain over? your tile|development|developments"
        ): lambda n: Change(_is(Trait.TILE_PRICE, amount=n), YOU),
        "opponent may not develop over? your tile|development|developments": Change(
            _is(Trait.HOLDS_TILES), YOU
        ),
        "damage (that? you gain | deal|dealt? to"
        f" you)? ({{be}} taken|removed"
        f" from | comes off | hits) your {_HIGHEST}": Change(_is(Trait.LOSES_HIGHEST), YOU),
        "(damage that? you deal | your damage)"
        f" ({{be}} taken from |"
        f" comes off | hits) its|target? {_HIGHEST}": Change(_is(Trait.HITS_HIGHEST), YOU),
        "all|any? damage (that would be)?"
        " deal|dealt? to <crowd> ({be}"
        " deal|dealt|redirected | goes) to you instead?": _guarding,
        "you? gain all|any? damage (deal|dealt to | meant? for) <crowd> instead?": _guarding,
        "you? gain all|any? damage that? <crowd> would gain instead?": _guarding,
        "<whose>? resource? die cap|limit is {n} (instead of #)?": _of(_by(Trait.CAP, 1, 1)),
        "<whose> charge (is|are {n} higher | gain {positive})": _of(_by(Trait.CHARGE)),
        "you and your? ally both|each? <deeds> while adjacent (to each other)?": lambda it: Change(
            tuple(replace(m, condition=Compare(Cities(Whom.ALLY, BESIDE))) for m in it),
            Picked(Cities(Whom.ALLY, you_too=True), EVERY),
        ),
        "opponent may not attack|target you": Change(_is(Trait.UNTARGETABLE), YOU),
        "develop opponent tile <costs>": lambda it: _of(
            _price(Trait.TAKEOVER_COST, Trait.TAKEOVER_PRICE)
        )(None, it),
        "city that? you push (gain|suffer) <by> {crash_damage}": lambda n: _of(
            _by(Trait.CRASH_DAMAGE)
        )(YOU, n),
        (
            "resource? die that? you (pick up | collect|gain) (gain|has|are|is) <by> pip|pips?"
        ): lambda n: _of(_by(Trait.PICKUP))(YOU, n),
        "when you gain armor ,? gain <by> armor?": lambda n: _of(_by(Trait.ARMOR))(YOU, n),
        "when you charge ,? charge <by>": lambda n: _of(_by(Trait.CHARGE))(YOU, n),
        "when you push city? ,? push it <farther>": lambda n: _of(_by(Trait.PUSH))(YOU, n),
        "(if|when you would perish) ,? <survival>": lambda it: Change(it, YOU),
        "first time you would perish (each game)? ,? <survival>": lambda it: _first(
            YOU, Often(1, Period.GAME), it
        ),
        # The next one, or the first.
        "<whose>? next <timed_rule>": lambda subject, it: _next(subject, *it),
        f"next {_AGAINST} <subject> <duration>? <on_you>": _next,
        "next attack that? <subject> make|makes <duration>? <attack_deeds>": _next,
        "(ignore|block|negate) next attack against|on <subject> <duration>?": lambda who, span: (
            _next(who, span, _is(Trait.ATTACK_DAMAGE_TAKEN, amount=-MOST))
        ),
        (
            "(ignore|block|negate) next damage that? <subject> would? gain <duration>?"
        ): lambda who, span: _next(who, span, _is(Trait.DAMAGE_TAKEN, amount=-MOST)),
        f"<whose>? next {_SIDE} (that? you? resolve)? <duration>? <side_deeds>": _next_side,
        f"next {_SIDE} that? {{him}} resolve <duration>? <side_deeds>": lambda *it: _next_side(
            IT, *it
        ),
        "resolve (your? next side|face) (that? you resolve)? <duration>? twice": lambda span: (
            _next_side(YOU, span, _is(Trait.ECHO))
        ),
        (
            "double (all? damage of|on) your? next side|face (that? you resolve)? <duration>?"
        ): lambda span: _next_side(YOU, span, _is(Trait.DOUBLE_DAMAGE)),
        "first time <struck> <each_period> ,? <reduced>": lambda it, often, by: _first(
            YOU, often, _is(it, amount=-by)
        ),
        "first time <each_period> that? <struck> ,? <reduced>": lambda often, it, by: _first(
            YOU, often, _is(it, amount=-by)
        ),
        "next time <struck> <duration>? ,? <reduced>": lambda it, span, by: _next(
            YOU, span, _is(it, amount=-by)
        ),
        "when|if <struck> ,? <reduced>": lambda it, by: Change(_is(it, amount=-by), YOU),
        "<whose>? first <first_rule>": lambda subject, it: _first(subject, *it),
        f"first {_AGAINST} <subject> <each_period> <on_you>": _first,
        (
            "(ignore|block|negate) first attack against|on <subject> <each_period>"
        ): lambda who, often: _first(who, often, _is(Trait.ATTACK_DAMAGE_TAKEN, amount=-MOST)),
    },
    "struck": {
        "you {be} attacked": Trait.ATTACK_DAMAGE_TAKEN,
        "you (would? gain damage | would? {be} damaged)": Trait.DAMAGE_TAKEN,
    },
    "reduced": {
        "reduce (it | that|its|this? damage) by {n}": lambda n: n or None,
        "gain {n} less damage": lambda n: n or None,
        (
            "(ignore|negate it | ignore|negate|block that|all|its|this?"
            " attack|damage | gain no damage)"
        ): MOST,
    },
    "loss": {
        "removed|destroyed|cleared": _is(Trait.KEEPS_TILES),
        "stolen|taken|developed|replaced over?": _is(Trait.HOLDS_TILES),
    },
    "taken": {
        "<loss> (by opponent)?": lambda it: it,
        "<loss> or <loss> (by opponent)?": lambda a, b: tuple(dict.fromkeys(a + b)),
    },
    "survival": {
        "you? instead? gain {pips} instead?": lambda n: (
            _is(Trait.SURVIVES, amount=n) if 1 <= n <= 6 else None
        ),
        "you? instead? (survive | deal not perish) instead? with"
        " (single|1 resource? die at|showing|on?)? {n}|{pips} resource? die? instead?": lambda n: (
            _is(Trait.SURVIVES, amount=n) if 1 <= n <= 6 else None
        ),
        "you? instead? (survive | deal not perish) (with no resource? die)? instead?": _is(
            Trait.SURVIVES, amount=0
        ),
    },
    "timed_rule": {
        "attack <duration>? <attack_deeds>": lambda *it: it,
        "upgrade (that? you buy)? <duration>? <costs>": lambda span, it: _pair(
            span, _price(Trait.UPGRADE_COST, Trait.UPGRADE_PRICE)(it)
        ),
        "develop|development action? <duration>? <costs>": lambda span, it: _pair(
            span, _price(Trait.DEVELOP_COST, Trait.DEVELOP_PRICE)(it)
        ),
    },
    "first_rule": {
        "attack (that? you make)? <each_period> <attack_deeds>": lambda *it: it,
        "upgrade (that? you buy)? <each_period> <costs>": lambda often, it: _pair(
            often, _price(Trait.UPGRADE_COST, Trait.UPGRADE_PRICE)(it)
        ),
        "upgrade <costs>": lambda it: _pair(
            Often(1, Period.GAME), _price(Trait.UPGRADE_COST, Trait.UPGRADE_PRICE)(it)
        ),
        "develop|development action? <each_period> <costs>": lambda often, it: _pair(
            often, _price(Trait.DEVELOP_COST, Trait.DEVELOP_PRICE)(it)
        ),
    },
    "rule": {
        "<plain_rule>": lambda it: it,
        "<plain_rule> <per> <at_most>?": _per,
        "<plain_rule> ,? (while | as long as) <condition>": _while,
        "<plain_rule> ,? and|but <rule>": _both,
    },
    "status": {
        "<rule>": lambda it: it if it.span else None,
        "<rule> ,? <duration>": _lasting,
        "<plain_rule> <duration> <per> <at_most>?": lambda it, span, *per: (
            (it := _per(it, *per)) and _lasting(it, span)
        ),
        "<plain_rule> <duration> <rounding>": lambda it, span, up: _rounded(_lasting(it, span), up),
        "<duration> ,|:? <rule>": lambda span, it: _lasting(it, span),
    },
    # A City's own ability.
    "standing": {
        "<rule>": lambda it: None if it.span else it,
        "<plain_rule> ,? if|when <condition>": _while,
        "<plain_rule> ,? unless <condition>": lambda it, so: _while(it, so.denied()),
        "(while|if|when | as long as) <condition> ,|:? <standing>": lambda so, it: _while(it, so),
        "<often> ,|:? <standing>": lambda often, it: _often(it, often),
        "<plain_rule> ,|[? <often> ]?": _often,
    },
}


def _pair(first: object, modifiers: Mods | None) -> tuple[object, Mods] | None:
    return (modifiers and (first, modifiers)) or None
